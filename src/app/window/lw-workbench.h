/* The layout of an open project: library, tabs, inspector, and the panels that rise from the bottom. */
#pragma once

#include "lw-page.h"

#define LW_TYPE_WORKBENCH (lw_workbench_get_type ())
G_DECLARE_FINAL_TYPE (LwWorkbench, lw_workbench, LW, WORKBENCH, GtkBox)

GtkWidget *lw_workbench_new (LwWorkspace *workspace);
/* @tab is what its button in the bottom bar shows. The action win.panel('ID') shows and hides it. */
void lw_workbench_add_panel (LwWorkbench *self, const char *id, GtkWidget *panel, GtkWidget *tab,
                             const char *accessible_name);
/* An empty @id hides them all. */
void lw_workbench_show_panel (LwWorkbench *self, const char *id);
