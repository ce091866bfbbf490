/* The layout of an open project: its tabs, and the panels around them. */
#pragma once

#include "lw-workspace.h"

#include <adwaita.h>

#define LW_TYPE_WORKBENCH (lw_workbench_get_type ())
G_DECLARE_FINAL_TYPE (LwWorkbench, lw_workbench, LW, WORKBENCH, GtkBox)

/* It must be in its window by now. */
void lw_workbench_show (LwWorkbench *self, LwWorkspace *workspace);
/* It lies over the sheet, clear of every control. */
AdwToastOverlay *lw_workbench_get_toasts (LwWorkbench *self);
