#include "lw-csv.h"

#include "lw-vectors.h"

#include <string.h>

bool
lw_csv_looks_like_formula (const char *cell)
{
  cell += strspn (cell, " \t\r\n'");
  if (*cell == '-' && cell[1 + strspn (cell + 1, "0123456789")] == '\0')
    return false;
  return *cell && strchr ("=+-@", *cell) && !g_str_equal (cell, LW_CYCLES_COLUMN);
}

void
lw_csv_append_row (GString *text, const char *const *cells)
{
  for (guint i = 0; cells[i]; i++) {
    g_autoptr (GString) cell = g_string_new (lw_csv_looks_like_formula (cells[i]) ? "'" : "");
    /* Other separators too, since a spreadsheet may split at them and so start a formula. */
    const char *quote = strpbrk (cells[i], ",;|\"\t\r\n") ? "\"" : "";

    g_string_replace (g_string_append (cell, cells[i]), "\"", "\"\"", 0);
    g_string_append_printf (text, "%s%s%s%s", i > 0 ? "," : "", quote, cell->str, quote);
  }
  g_string_append_c (text, '\n');
}

GBytes *
lw_csv_write_vectors (const LwTable *table)
{
  GString *text = g_string_new (NULL);
  g_autofree const char **cells = g_new0 (const char *, table->n_columns + 1);

  lw_csv_append_row (text, (const char *const *)table->columns);
  for (guint row = 0; row < table->rows->len; row++) {
    /* Reading passes over a row of empty cells, but it still lets time go by in a test. */
    for (guint i = 0; i < table->n_columns; i++)
      cells[i] = *lw_table_get_cell (table, row, i) ? lw_table_get_cell (table, row, i) : "-";
    lw_csv_append_row (text, cells);
  }
  return g_string_free_to_bytes (text);
}
