/* Changed copies of a table. */
#pragma once

#include "lw-table.h"

/* @row may be one past the last. */
LwTable *lw_table_with_cell (const LwTable *table, guint row, guint column, const char *text);
/* Takes out @n_removed rows at @row, and puts @cells there unless that is NULL. */
LwTable *lw_table_splice_rows (const LwTable *table, guint row, guint n_removed, const char *const *cells);
/* Likewise, and the cells of the new column are empty. */
LwTable *lw_table_splice_columns (const LwTable *table, guint column, guint n_removed, const char *name);
LwTable *lw_table_with_name (const LwTable *table, const char *name);
LwTable *lw_table_with_header (const LwTable *table, guint column, const char *header);
