#include "lw-table-edits.h"

static void
copy_rows (LwTable *to, const LwTable *from, guint start, guint end)
{
  for (guint i = start; i < end; i++)
    lw_table_add_row (to, from->rows->pdata[i]);
}

LwTable *
lw_table_splice_rows (const LwTable *table, guint row, guint n_removed, const char *const *cells)
{
  LwTable *copy = lw_table_new (table->name, (const char *const *)table->columns);

  copy_rows (copy, table, 0, MIN (row, table->rows->len));
  if (cells)
    lw_table_add_row (copy, cells);
  copy_rows (copy, table, row + n_removed, table->rows->len);
  return copy;
}

LwTable *
lw_table_with_cell (const LwTable *table, guint row, guint column, const char *text)
{
  g_autofree const char **cells = g_new0 (const char *, table->n_columns + 1);

  for (guint i = 0; i < table->n_columns; i++)
    cells[i] = i == column ? text : row < table->rows->len ? lw_table_get_cell (table, row, i) : "";
  return lw_table_splice_rows (table, row, 1, cells);
}

/* The array borrows its strings. */
static const char **
splice_cells (GStrv cells, guint column, guint n_removed, const char *added)
{
  GPtrArray *spliced = g_ptr_array_new ();

  for (guint i = 0; i == 0 || cells[i - 1]; i++) {
    if (i == column && added)
      g_ptr_array_add (spliced, (gpointer)added);
    if (i < column || i >= column + n_removed || !cells[i])
      g_ptr_array_add (spliced, cells[i]);
  }
  return (const char **)g_ptr_array_free (spliced, FALSE);
}

LwTable *
lw_table_splice_columns (const LwTable *table, guint column, guint n_removed, const char *name)
{
  g_autofree const char **columns = splice_cells (table->columns, column, n_removed, name);
  LwTable *copy = lw_table_new (table->name, columns);

  for (guint i = 0; i < table->rows->len; i++) {
    g_autofree const char **cells = splice_cells (table->rows->pdata[i], column, n_removed, name ? "" : NULL);
    lw_table_add_row (copy, cells);
  }
  return copy;
}

LwTable *
lw_table_with_name (const LwTable *table, const char *name)
{
  LwTable *copy = table->script ? lw_table_new_script (name, table->script)
                                : lw_table_new (name, (const char *const *)table->columns);

  copy->is_hidden = table->is_hidden;
  copy_rows (copy, table, 0, table->rows->len);
  return copy;
}

LwTable *
lw_table_with_header (const LwTable *table, guint column, const char *header)
{
  g_autofree const char **columns = splice_cells (table->columns, column, 1, header);
  LwTable *copy = lw_table_new (table->name, columns);

  copy->is_hidden = table->is_hidden;
  copy_rows (copy, table, 0, table->rows->len);
  return copy;
}
