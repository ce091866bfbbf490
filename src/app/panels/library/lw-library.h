/* The library panel, and the bar of starred items. */
#pragma once

#include "lw-workspace.h"

#define LW_TYPE_LIBRARY (lw_library_get_type ())
G_DECLARE_FINAL_TYPE (LwLibrary, lw_library, LW, LIBRARY, GtkBox)

GtkWidget *lw_library_new (LwWorkspace *workspace);
void lw_library_focus_search (LwLibrary *self);

GtkWidget *lw_star_bar_new (LwWorkspace *workspace);

/* The menu of an item or a collection. @list is where it is shown: a collection's name, "" for the stars, or
 * NULL for neither. */
GMenu *lw_library_make_menu (const LwProject *project, const char *item, const char *list);
