/* Small pictures of library items, and dragging those items about. */
#pragma once

#include "lw-style.h"
#include "lw-workspace.h"

/* It shows its "item", which may be NULL, of its "workspace". */
#define LW_TYPE_PREVIEW (lw_preview_get_type ())
G_DECLARE_FINAL_TYPE (LwPreview, lw_preview, LW, PREVIEW, GtkDrawingArea)

/* The type of a dragged item. It is not a string, so that text from elsewhere cannot pass for one. */
#define LW_TYPE_DRAGGED_ITEM GTK_TYPE_STRING_OBJECT
const char *lw_dragged_item_get (const GValue *value);
/* Dragging @widget carries the item that @preview shows. */
void lw_preview_make_draggable (GtkWidget *preview, GtkWidget *widget);
