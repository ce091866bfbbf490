/* Small pictures of library items, and dragging those items about. */
#pragma once

#include "lw-workspace.h"

GtkWidget *lw_preview_new (LwWorkspace *workspace, int width, int height);
/* @item may be NULL. */
void lw_preview_set_item (GtkWidget *preview, const char *item);

/* The type of a dragged item. It is not a string, so that text from elsewhere cannot pass for one. */
#define LW_TYPE_DRAGGED_ITEM GTK_TYPE_STRING_OBJECT
const char *lw_dragged_item_get (const GValue *value);
/* Dragging @widget carries the item that @preview shows. */
void lw_preview_make_draggable (GtkWidget *preview, GtkWidget *widget);
