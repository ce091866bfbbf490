/* The tools for finding out why a circuit does what it does. */
#pragma once

#include "lw-workbench.h"

/* Adds their commands, their panels and their items in the canvas's menu. */
void lw_debug_attach (LwWorkbench *workbench, LwWorkspace *workspace);
/* For the main menu. */
void lw_debug_fill_menu (GMenu *menu);
/* Only the ways to move through time. */
void lw_debug_fill_step_menu (GMenu *menu);
