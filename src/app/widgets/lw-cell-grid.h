/* Rows of short, equally wide cells, with a cursor. Only what is on screen is asked for, so there may be
 * millions. Cells are numbered along the rows. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef enum { LW_CELL_PLAIN, LW_CELL_DIM, LW_CELL_MARKED } LwCellStyle;

typedef struct {
  char *(*get_corner) (gpointer data); /* As wide as the widest row title */
  char *(*get_column_title) (guint column, gpointer data);
  char *(*get_row_title) (guint32 row, gpointer data);
  char *(*get_cell) (guint32 cell, LwCellStyle *style, gpointer data);
  bool (*typed) (guint32 cell, gunichar character, gpointer data);
  void (*clicked) (guint32 cell, gpointer data); /* These two may be NULL */
  void (*moved) (gpointer data);                 /* The cursor or the view */
  bool has_selection;                            /* Shift extends one, and Ctrl+A takes all */
} LwCellFuncs;

#define LW_TYPE_CELL_GRID (lw_cell_grid_get_type ())
G_DECLARE_FINAL_TYPE (LwCellGrid, lw_cell_grid, LW, CELL_GRID, GtkBox)

LwCellGrid *lw_cell_grid_new (const char *accessible_name, const LwCellFuncs *funcs, gpointer data);
void lw_cell_grid_set_size (LwCellGrid *self, guint32 n_rows, guint n_columns, guint cell_characters);
guint32 lw_cell_grid_get_cursor (LwCellGrid *self);
/* The cells from @first up to @end. With nothing selected, that is the one under the cursor. */
void lw_cell_grid_get_selection (LwCellGrid *self, guint32 *first, guint32 *end);
/* Stops at the last cell, and ends the selection. */
void lw_cell_grid_set_cursor (LwCellGrid *self, gint64 cell);
void lw_cell_grid_reveal (LwCellGrid *self, guint32 cell);
void lw_cell_grid_get_visible (LwCellGrid *self, guint32 *first, guint32 *n_cells);
void lw_cell_grid_redraw (LwCellGrid *self);
void lw_cell_grid_focus (LwCellGrid *self);
