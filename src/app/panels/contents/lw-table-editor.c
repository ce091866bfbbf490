/* The outputs of a truth-table part, row by row. */
#include "lw-cell-grid.h"
#include "lw-contents.h"

#define LW_TYPE_TABLE_EDITOR (lw_table_editor_get_type ())
G_DECLARE_FINAL_TYPE (LwTableEditor, lw_table_editor, LW, TABLE_EDITOR, AdwWindow)

struct _LwTableEditor {
  AdwWindow parent_instance;
  LwContents contents;
  LwMemorySize size;
  LwPart *part; /* As it was at the start, for its pins */
  LwCellGrid *grid;
};

G_DEFINE_FINAL_TYPE (LwTableEditor, lw_table_editor, ADW_TYPE_WINDOW)

static const char *
get_pin_name (const LwTableEditor *self, LwDirection direction, guint position)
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
list_inputs (const LwTableEditor *self, const guint32 *row)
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
get_word (const LwTableEditor *self, guint32 cell)
{
  const LwPart *part = lw_contents_get_part (&self->contents);

  return part ? lw_memory_image_get_word (lw_params_get_memory (part->params, self->contents.param),
                                          cell / self->size.width)
              : 0;
}

static bool
get_bit (const LwTableEditor *self, guint32 cell)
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
  LwTableEditor *self = data;
  LwValue word = lw_value_from_bits (get_word (self, cell) ^ ((guint64)1 << (cell % self->size.width)));

  if (lw_contents_get_part (&self->contents))
    lw_contents_set_words (&self->contents, cell / self->size.width, &word, 1);
}

/* Digits fill a column downwards, as one copies a table. */
static bool
typed (guint32 cell, gunichar character, gpointer data)
{
  LwTableEditor *self = data;

  if (character != ' ' && character != '0' && character != '1')
    return false;
  if (character == ' ' || get_bit (self, cell) != (character == '1'))
    flip (cell, self);
  if (character != ' ' && cell / self->size.width + 1 < 1U << self->size.address_width)
    lw_cell_grid_set_cursor (self->grid, cell + self->size.width);
  return true;
}

static void
lw_table_editor_finalize (GObject *object)
{
  lw_part_unref (LW_TABLE_EDITOR (object)->part);
  G_OBJECT_CLASS (lw_table_editor_parent_class)->finalize (object);
}

static void
lw_table_editor_class_init (LwTableEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_table_editor_finalize;
  g_type_ensure (LW_TYPE_CELL_GRID);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-table-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwTableEditor, grid);
}

static void
lw_table_editor_init (LwTableEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lw_show_table_editor (gpointer parent, const LwContents *contents)
{
  static const LwCellFuncs funcs = { get_corner, get_column_title, get_row_title, get_cell, typed, flip };
  LwTableEditor *self = g_object_new (LW_TYPE_TABLE_EDITOR, "transient-for", lw_widget_get_window (parent),
                                      "title", lw_contents_get_title (contents), NULL);

  self->contents = *contents;
  self->part = lw_part_ref (lw_contents_get_part (contents));
  lw_contents_measure (contents, &self->size);
  lw_cell_grid_set_source (self->grid, _ ("Truth table"), &funcs, self);
  lw_cell_grid_set_size (self->grid, 1U << self->size.address_width, self->size.width,
                         self->size.width > 10 ? 3 : 2);
  lw_follow (contents->workspace, "notify::project", lw_drawn_area_redraw, self->grid);
  g_object_set (self, "default-height", self->size.address_width > 3 ? 540 : 340, NULL);
  gtk_window_present (GTK_WINDOW (self));
  lw_grid_focus (LW_DRAWN_GRID (self->grid));
}
