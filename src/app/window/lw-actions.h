/* The window's actions on an open project, a file for each kind. */
#pragma once

#include "lw-page.h"

void lw_actions_add_chips (LwWorkspace *workspace);
void lw_actions_add_clipboard (LwWorkspace *workspace);
void lw_actions_add_edit (LwWorkspace *workspace);
void lw_actions_add_export (LwWorkspace *workspace);
void lw_actions_add_find (LwWorkspace *workspace);
void lw_actions_add_library (LwWorkspace *workspace);
void lw_actions_add_view (LwWorkspace *workspace);
