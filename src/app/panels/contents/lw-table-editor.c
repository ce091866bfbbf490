/* The outputs of a truth-table part, row by row. */
#include "lw-cell-grid.h"
#include "lw-contents.h"
#include "lw-widgets.h"

typedef struct {
  LwContents contents;
  LwMemorySize size;
  LwPart *part; /* As it was at the start, for its pins */
  LwCellGrid *grid;
} TableEditor;

static const char *
get_pin_name (const TableEditor *self, LwDirection direction, guint position)
{
  for (guint i = 0; i < self->part->shape->n_pins; i++) {
    const LwPin *pin = &self->part->shape->pins[i];

    if (pin->direction == direction && position-- == 0)
      return pin->name;
  }
  return "";
}

/* The inputs' names or, with a @row, their bits, each under its name. */
static char *
list_inputs (const TableEditor *self, const guint32 *row)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->size.address_width; i++) {
    const char *name = get_pin_name (self, LW_DIRECTION_IN, i);

    if (row)
      g_string_append_printf (text, " %*u", (int)g_utf8_strlen (name, -1),
                              (*row >> (self->size.address_width - 1 - i)) & 1);
    else
      g_string_append_printf (text, " %s", name);
  }
  return g_string_free (text, FALSE);
}

static char *
get_corner (gpointer self)
{
  return list_inputs (self, NULL);
}

static char *
get_row_title (guint32 row, gpointer self)
{
  return list_inputs (self, &row);
}

static char *
get_column_title (guint column, gpointer self)
{
  return g_strdup (get_pin_name (self, LW_DIRECTION_OUT, column));
}

static guint64
get_word (const TableEditor *self, guint32 cell)
{
  const LwPart *part = lw_contents_get_part (&self->contents);

  return part ? lw_memory_image_get_word (lw_params_get_memory (part->params, self->contents.param),
                                          cell / self->size.width)
              : 0;
}

static bool
get_bit (const TableEditor *self, guint32 cell)
{
  return (get_word (self, cell) >> (cell % self->size.width)) & 1;
}

static char *
get_cell (guint32 cell, LwCellStyle *style, gpointer self)
{
  *style = get_bit (self, cell) ? LW_CELL_MARKED : LW_CELL_DIM;
  return g_strdup (get_bit (self, cell) ? "1" : "0");
}

static void
flip (guint32 cell, gpointer data)
{
  TableEditor *self = data;
  LwValue word = lw_value_from_bits (get_word (self, cell) ^ ((guint64)1 << (cell % self->size.width)));

  if (lw_contents_get_part (&self->contents))
    lw_contents_set_words (&self->contents, cell / self->size.width, &word, 1);
}

/* Digits fill a column downwards, as one copies a table. */
static bool
typed (guint32 cell, gunichar character, gpointer data)
{
  TableEditor *self = data;

  if (character != ' ' && character != '0' && character != '1')
    return false;
  if (character == ' ' || get_bit (self, cell) != (character == '1'))
    flip (cell, self);
  if (character != ' ' && cell / self->size.width + 1 < 1U << self->size.address_width)
    lw_cell_grid_set_cursor (self->grid, cell + self->size.width);
  return true;
}

static void
free_editor (gpointer data)
{
  TableEditor *self = data;

  lw_part_unref (self->part);
  g_free (self);
}

void
lw_show_table_editor (const LwContents *contents)
{
  static const LwCellFuncs funcs = { get_corner, get_column_title, get_row_title, get_cell, typed, flip };
  TableEditor *self = g_new0 (TableEditor, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *hint = lw_caption_new (_ ("Click an output to flip it, or type 0 and 1 down a column."));

  self->contents = *contents;
  self->part = lw_part_ref (lw_contents_get_part (contents));
  lw_contents_measure (contents, &self->size);
  self->grid = lw_cell_grid_new (_ ("Truth table"), &funcs, self);
  g_object_set_data_full (G_OBJECT (self->grid), "lw-editor", self, free_editor);
  lw_widget_set_margins (hint, 9);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (box), hint);

  GtkWidget *dialog =
      lw_dialog_new (lw_workspace_get_window (contents->workspace), lw_contents_get_title (contents), box,
                     360, self->size.address_width > 3 ? 540 : 340);
  lw_cell_grid_set_size (self->grid, 1U << self->size.address_width, self->size.width,
                         self->size.width > 10 ? 3 : 2);
  lw_workspace_follow (contents->workspace, "project-changed", lw_cell_grid_redraw, self->grid);
  gtk_window_present (GTK_WINDOW (dialog));
  lw_cell_grid_focus (self->grid);
}
