/* The dialogs that turn a chip into logic, and logic into a chip. */
#pragma once

#include "lw-logic-jobs.h"
#include "lw-panel.h"

/* For the chip on screen. */
void lw_show_truth_table (gpointer parent, LwWorkspace *workspace);
/* @equations, to start with, may be NULL. */
void lw_show_chip_maker (gpointer parent, LwWorkspace *workspace, const char *equations);
