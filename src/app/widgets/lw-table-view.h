/* Shows a table of any length, and lets it be typed in like a spreadsheet. Its owner makes the changes.
 *
 * Signals: "edited" (row, column and text; the row may be one past the last), "row-activated" (row), and
 * "menu" (x and y). */
#pragma once

#include "lw-vectors.h"
#include "lw-workspace.h"

typedef enum {
  LW_TABLE_VIEW_READ_ONLY,
  LW_TABLE_VIEW_OUTPUTS, /* Only they can change, and a click takes one through 0, 1 and - */
  LW_TABLE_VIEW_FREE,    /* Every cell can change, and typing below the last row adds one */
} LwTableViewMode;

#define LW_TYPE_TABLE_VIEW (lw_table_view_get_type ())
G_DECLARE_FINAL_TYPE (LwTableView, lw_table_view, LW, TABLE_VIEW, AdwBin)

LwTableView *lw_table_view_new (LwWorkspace *workspace, LwTableViewMode mode);
/* A line is drawn before the column @first_output. @table may be NULL. */
void lw_table_view_set_table (LwTableView *self, const LwTable *table, guint first_output);
/* Marks each row as right or wrong, and shows what was found beside what was expected. NULL clears that. */
void lw_table_view_set_result (LwTableView *self, const LwTestResult *result);
guint lw_table_view_get_row (LwTableView *self);
guint lw_table_view_get_column (LwTableView *self);
void lw_table_view_select (LwTableView *self, guint row, guint column);
void lw_table_view_focus (LwTableView *self);
