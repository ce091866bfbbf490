/* Rows and columns of drawn cells below a header, with a cursor. There may be millions, so a subclass paints
 * just the rows that are in view. It emits "moved" when the cursor or the view has. */
#pragma once

#include "lw-drawn-area.h"

#define LW_TYPE_DRAWN_GRID (lw_grid_get_type ())
LW_DECLARE_BASE_TYPE (LwGrid, lw_grid, LW, DRAWN_GRID, LwDrawnArea)

struct _LwGrid {
  LwDrawnArea view;
  guint n_rows, n_columns;
  guint row, column; /* The cursor */
  int row_height;
  int *edges;      /* Where each column starts, and one more. The rows' titles come before the first. */
  bool whole_rows; /* It scrolls a row at a time, and never sideways */
};

/* Takes @edges. */
void lw_grid_set_size (LwGrid *self, guint n_rows, guint n_columns, int *edges);
GdkRectangle lw_grid_get_box (LwGrid *self, guint row, guint column);
/* The rows from @first up to @end are in view. */
void lw_grid_get_visible (LwGrid *self, guint *first, guint *end);
/* The row is -1 in the header and the column -1 among the titles; either may be past the last. */
void lw_grid_find_cell (LwGrid *self, double x, double y, gint64 *row, gint64 *column);
/* Where a key leads from the cursor, which may be outside the grid. Fails if it is no key that moves. */
bool lw_grid_follow_key (LwGrid *self, guint key, GdkModifierType state, gint64 *row, gint64 *column);
/* Moves the cursor to the nearest cell that there is. */
void lw_grid_select (LwGrid *self, gint64 row, gint64 column);
void lw_grid_reveal_row (LwGrid *self, guint row);
void lw_grid_focus (LwGrid *self);
