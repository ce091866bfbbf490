#include "lw-table.h"

LwTable *
lw_table_new (const char *name, const char *const *columns)
{
  LwTable *self = g_atomic_rc_box_new0 (LwTable);

  self->name = g_strdup (name);
  self->columns = g_strdupv ((GStrv)columns);
  self->n_columns = g_strv_length (self->columns);
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify)g_strfreev);
  self->lines = g_array_new (FALSE, FALSE, sizeof (guint));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  return self;
}

LwTable *
lw_table_ref (const LwTable *self)
{
  return g_atomic_rc_box_acquire ((LwTable *)self);
}

static void
clear_table (gpointer data)
{
  LwTable *self = data;

  g_free (self->name);
  g_strfreev (self->columns);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->lines);
  g_array_unref (self->numbers);
}

void
lw_table_unref (LwTable *self)
{
  g_atomic_rc_box_release_full (self, clear_table);
}

void
lw_table_add_row (LwTable *self, const char *const *cells)
{
  GStrv row = g_new0 (char *, self->n_columns + 1);

  for (guint i = 0; i < self->n_columns; i++)
    row[i] = g_strdup (*cells ? *cells++ : "");
  g_ptr_array_add (self->rows, row);
}

guint
lw_table_get_row_number (const LwTable *self, guint row)
{
  return row < self->numbers->len ? g_array_index (self->numbers, guint, row) : row + 1;
}

guint
lw_table_count_rows (const LwTable *self)
{
  guint count = 0;

  for (guint row = 0; row < self->rows->len; row++)
    count = MAX (count, lw_table_get_row_number (self, row));
  return count;
}
