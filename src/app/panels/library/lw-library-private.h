#pragma once

#include "lw-panel.h"
#include "lw-row.h"

extern const LwAction lw_library_actions[];

/* The widget for a row of the library. Its key is an item if it is active, and otherwise a section. Its group
 * is the collection that it is in, or empty. */
GtkWidget *lw_library_row_new (gpointer row, gpointer panel);
/* The menu of an item or a collection. @list is where it is shown: a collection's name, "" for the stars, or
 * NULL for neither. */
GMenu *lw_library_make_menu (const LwProject *project, const char *item, const char *list);

#define LW_TYPE_INSTANCE_TREE (lw_instance_tree_get_type ())
G_DECLARE_FINAL_TYPE (LwInstanceTree, lw_instance_tree, LW, INSTANCE_TREE, AdwBin)
