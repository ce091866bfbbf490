/* The dialogs that turn a chip into logic, and logic into a chip. */
#pragma once

#include "lw-debug-private.h"
#include "lw-logic-jobs.h"

/* @equations, to start with, may be NULL. */
void lw_show_chip_maker (LwWorkspace *workspace, const char *equations);

/* A scrolled text view for equations, which is its child. */
GtkWidget *lw_equations_view_new (const char *name, bool editable);
GtkTextBuffer *lw_equations_view_get_buffer (GtkWidget *view);
