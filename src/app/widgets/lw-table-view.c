#include "lw-table-view-private.h"

#define PADDING 20
#define MIN_COLUMN_WIDTH 44
#define MAX_COLUMN_WIDTH 640

G_DEFINE_FINAL_TYPE (LwTableView, lw_table_view, ADW_TYPE_BIN)

guint
lw_table_view_count_rows (LwTableView *self)
{
  return self->table ? self->table->rows->len + (self->mode == LW_TABLE_VIEW_FREE) : 0;
}

const char *
lw_table_view_get_cell (LwTableView *self, guint row, guint column)
{
  return row < self->table->rows->len ? lw_table_get_cell (self->table, row, column) : "";
}

GdkRectangle
lw_table_view_get_cell_box (LwTableView *self, guint row, guint column)
{
  return (GdkRectangle){ self->edges[column] - (int)gtk_adjustment_get_value (self->across),
                         (int)(row + 1) * self->row_height - (int)gtk_adjustment_get_value (self->down),
                         self->edges[column + 1] - self->edges[column], self->row_height };
}

/* The first at or after the cell, if that is in the same row. */
static const LwMismatch *
find_mismatch (LwTableView *self, guint row, guint column)
{
  const LwMismatch *all = self->mismatches ? (LwMismatch *)self->mismatches->data : NULL;
  guint low = 0;

  if (!all)
    return NULL;
  for (guint high = self->mismatches->len; low < high;) {
    guint middle = (low + high) / 2;

    if (all[middle].row < row || (all[middle].row == row && all[middle].column < column))
      low = middle + 1;
    else
      high = middle;
  }
  return low < self->mismatches->len && all[low].row == row ? &all[low] : NULL;
}

bool
lw_table_view_row_fails (LwTableView *self, guint row)
{
  return find_mismatch (self, row, 0) != NULL;
}

char *
lw_table_view_format_actual (LwTableView *self, guint row, guint column)
{
  const LwMismatch *mismatch = find_mismatch (self, row, column);
  const char *expected = lw_table_view_get_cell (self, row, column);

  if (!mismatch || mismatch->column != column)
    return NULL;
  return lw_value_format (mismatch->actual, mismatch->width,
                          g_ascii_strncasecmp (expected, "0x", 2) == 0   ? LW_RADIX_HEX
                          : g_ascii_strncasecmp (expected, "0b", 2) == 0 ? LW_RADIX_BINARY
                          : *expected == '-'                             ? LW_RADIX_SIGNED
                                                                         : LW_RADIX_UNSIGNED);
}

static int
measure_column (LwTableView *self, PangoLayout *layout, guint column)
{
  const char *longest = "";
  g_autofree char *longest_actual = NULL;

  for (guint row = 0; row < self->table->rows->len; row++) {
    char *actual = lw_table_view_format_actual (self, row, column);

    if (strlen (lw_table_get_cell (self->table, row, column)) > strlen (longest))
      longest = lw_table_get_cell (self->table, row, column);
    if (actual && (!longest_actual || strlen (actual) > strlen (longest_actual))) {
      g_free (longest_actual);
      longest_actual = g_steal_pointer (&actual);
    }
    g_free (actual);
  }

  g_autofree char *both = longest_actual ? g_strdup_printf (_ ("%s, got %s"), longest, longest_actual) : NULL;
  int cells = lw_measure_text (layout, both ? both : longest);
  int width = MAX (cells, lw_measure_text (layout, self->table->columns[column]) * 11 / 10) + PADDING;
  return CLAMP (width, MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
}

static void
update_scrolling (LwTableView *self)
{
  double width = gtk_widget_get_width (self->area);
  double height = MAX (gtk_widget_get_height (self->area) - self->row_height, self->row_height);

  gtk_adjustment_configure (self->across, gtk_adjustment_get_value (self->across), 0,
                            MAX (self->table ? self->edges[self->table->n_columns] : 0, width),
                            MIN_COLUMN_WIDTH, width, width);
  gtk_adjustment_configure (self->down, gtk_adjustment_get_value (self->down), 0,
                            MAX ((double)lw_table_view_count_rows (self) * self->row_height, height),
                            self->row_height, height, height);
  gtk_widget_queue_draw (self->area);
}

static void
update_spoken (LwTableView *self)
{
  if (lw_table_view_count_rows (self) == 0) {
    lw_widget_set_name (self->area, _ ("Empty table"));
    return;
  }

  const char *cell = lw_table_view_get_cell (self, self->row, self->column);
  g_autofree char *actual = lw_table_view_format_actual (self, self->row, self->column);
  /* Translators: the value that a test expects, and the one that the circuit gave. */
  g_autofree char *value = actual ? g_strdup_printf (_ ("%s, got %s"), cell, actual) : g_strdup (cell);
  /* Translators: a cell for a screen reader: its row, the name of its column, and its value. */
  g_autofree char *spoken =
      g_strdup_printf (_ ("Row %u of %u, %s: %s"), self->row + 1, lw_table_view_count_rows (self),
                       self->table->columns[self->column], value);
  lw_widget_set_name (self->area, spoken);
  lw_widget_set_name (self->entry, self->table->columns[self->column]);
}

static void
lay_out (LwTableView *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, "0");
  g_autofree char *last_number = g_strdup_printf ("%02u", lw_table_view_count_rows (self));
  guint n_columns = self->table ? self->table->n_columns : 0;

  pango_layout_get_pixel_size (layout, NULL, &self->row_height);
  self->row_height += 6;
  self->edges = g_renew (int, self->edges, n_columns + 1);
  self->edges[0] = lw_measure_text (layout, last_number) + PADDING +
                   (self->mode == LW_TABLE_VIEW_FREE ? self->row_height : 0);
  for (guint i = 0; i < n_columns; i++)
    self->edges[i + 1] = self->edges[i] + measure_column (self, layout, i);
  self->row = MIN (self->row, MAX (lw_table_view_count_rows (self), 1) - 1);
  self->column = MIN (self->column, MAX (n_columns, 1) - 1);
  update_scrolling (self);
  update_spoken (self);
}

void
lw_table_view_set_table (LwTableView *self, const LwTable *table, guint first_output)
{
  if (table == self->table && first_output == self->first_output)
    return;

  g_autoptr (LwTable) previous = self->table;
  self->table = table && table->n_columns > 0 ? lw_table_ref (table) : NULL;
  self->first_output = first_output;
  g_clear_pointer (&self->mismatches, g_array_unref);
  gtk_widget_set_visible (self->entry, FALSE);
  lay_out (self);
}

void
lw_table_view_set_result (LwTableView *self, const LwTestResult *result)
{
  if (self->mismatches == (result ? result->mismatches : NULL))
    return;
  g_clear_pointer (&self->mismatches, g_array_unref);
  self->mismatches = result ? g_array_copy (result->mismatches) : NULL;
  lay_out (self);
}

guint
lw_table_view_get_row (LwTableView *self)
{
  return self->row;
}

guint
lw_table_view_get_column (LwTableView *self)
{
  return self->column;
}

void
lw_table_view_select (LwTableView *self, guint row, guint column)
{
  if (lw_table_view_count_rows (self) == 0)
    return;
  self->row = MIN (row, lw_table_view_count_rows (self) - 1);
  self->column = MIN (column, self->table->n_columns - 1);
  gtk_adjustment_clamp_page (self->down, (double)self->row * self->row_height,
                             (self->row + 1.0) * self->row_height);
  if (gtk_widget_get_width (self->area) > 0)
    gtk_adjustment_clamp_page (self->across, self->edges[self->column] - self->edges[0],
                               self->edges[self->column + 1]);
  update_spoken (self);
  gtk_widget_queue_draw (self->area);
}

void
lw_table_view_focus (LwTableView *self)
{
  gtk_widget_grab_focus (self->area);
}

static void
lw_table_view_finalize (GObject *object)
{
  LwTableView *self = LW_TABLE_VIEW (object);

  g_clear_pointer (&self->table, lw_table_unref);
  g_clear_pointer (&self->mismatches, g_array_unref);
  g_free (self->edges);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_table_view_parent_class)->finalize (object);
}

static void
lw_table_view_class_init (LwTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_table_view_finalize;
  g_signal_new ("edited", LW_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                G_TYPE_UINT, G_TYPE_UINT, G_TYPE_STRING);
  g_signal_new ("row-activated", LW_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("menu", LW_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
lw_table_view_init (LwTableView *self)
{
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->area = lw_drawn_area_new (lw_table_view_draw, self);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 1, "xalign", 0.5, NULL);
  self->across = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->down = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  gtk_widget_add_css_class (self->entry, "cell");
  lw_widget_set_name (self->entry, _ ("Value"));
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->area);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->entry);
  adw_bin_set_child (ADW_BIN (self), lw_scrollbars_new (overlay, self->across, self->down));
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (update_scrolling), self);
  lw_table_view_setup_input (self);
}

LwTableView *
lw_table_view_new (LwWorkspace *workspace, LwTableViewMode mode)
{
  LwTableView *self = g_object_new (LW_TYPE_TABLE_VIEW, "hexpand", TRUE, "vexpand", TRUE, NULL);

  self->workspace = g_object_ref (workspace);
  self->mode = mode;
  lw_workspace_follow (workspace, "style-changed", lay_out, self);
  lay_out (self);
  return self;
}
