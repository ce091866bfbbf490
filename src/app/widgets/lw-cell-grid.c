#include "lw-cell-grid.h"

#include "lw-widgets.h"

#include <math.h>

#define MARGIN 12
#define WHEEL_ROWS 3

struct _LwCellGrid {
  GtkBox parent_instance;
  GtkWidget *area;
  GtkAdjustment *rows; /* The scroll bar's */
  const LwCellFuncs *funcs;
  gpointer data;
  guint32 n_rows, cursor;
  guint32 anchor; /* The other end of the selection */
  guint n_columns;
  int title_width, cell_width, row_height, gap;
};

G_DEFINE_FINAL_TYPE (LwCellGrid, lw_cell_grid, GTK_TYPE_BOX)

static guint32
get_top_row (LwCellGrid *self)
{
  return (guint32)round (gtk_adjustment_get_value (self->rows));
}

static void
draw_text (PangoLayout *layout, cairo_t *cr, const char *text, double right, double middle)
{
  int width, height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, right - width, round (middle - height / 2.0));
  pango_cairo_show_layout (cr, layout);
}

static void
set_color (LwCellGrid *self, cairo_t *cr, const char *name, double alpha)
{
  GdkRGBA color = { 0.5F, 0.5F, 0.5F, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (self->area), name, &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static void
draw_cell (LwCellGrid *self, PangoLayout *layout, cairo_t *cr, guint32 cell, double left, double top)
{
  LwCellStyle style = LW_CELL_PLAIN;
  g_autofree char *text = self->funcs->get_cell (cell, &style, self->data);
  guint32 first, end;

  lw_cell_grid_get_selection (self, &first, &end);
  if (style == LW_CELL_MARKED || (end - first > 1 && cell >= first && cell < end)) {
    set_color (self, cr, "accent_bg_color", style == LW_CELL_MARKED ? 1 : 0.25);
    cairo_rectangle (cr, left, top, self->cell_width, self->row_height);
    cairo_fill (cr);
  }
  if (cell == self->cursor) {
    set_color (self, cr, "view_fg_color", gtk_widget_is_focus (self->area) ? 1 : 0.3);
    cairo_rectangle (cr, left + 1, top + 1, self->cell_width - 2, self->row_height - 2);
    cairo_stroke (cr);
  }
  set_color (self, cr, style == LW_CELL_MARKED ? "accent_fg_color" : "view_fg_color",
             style == LW_CELL_DIM ? 0.55 : 1);
  draw_text (layout, cr, text, left + self->cell_width - self->gap / 2.0, top + self->row_height / 2.0);
}

static void
draw_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LwCellGrid *self = data;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, NULL);
  g_autofree char *corner = self->funcs->get_corner (self->data);

  set_color (self, cr, "view_fg_color", 0.06);
  cairo_rectangle (cr, 0, 0, width, self->row_height);
  cairo_rectangle (cr, 0, self->row_height, self->title_width - self->gap / 2.0, height);
  cairo_fill (cr);
  set_color (self, cr, "view_fg_color", 0.75);
  draw_text (layout, cr, corner, self->title_width - self->gap * 1.5, self->row_height / 2.0);
  for (guint i = 0; i < self->n_columns; i++) {
    g_autofree char *title = self->funcs->get_column_title (i, self->data);
    draw_text (layout, cr, title, self->title_width + (i + 1.0) * self->cell_width - self->gap / 2.0,
               self->row_height / 2.0);
  }

  int top = self->row_height;
  for (guint32 row = get_top_row (self); row < self->n_rows && top < height; row++, top += self->row_height) {
    g_autofree char *title = self->funcs->get_row_title (row, self->data);

    set_color (self, cr, "view_fg_color", 0.75);
    draw_text (layout, cr, title, self->title_width - self->gap * 1.5, top + self->row_height / 2.0);
    for (guint i = 0; i < self->n_columns; i++)
      draw_cell (self, layout, cr, row * self->n_columns + i,
                 self->title_width + (double)i * self->cell_width, top);
  }
}

void
lw_cell_grid_redraw (LwCellGrid *self)
{
  gtk_widget_queue_draw (self->area);
}

static void
moved (LwCellGrid *self)
{
  if (self->funcs->moved)
    self->funcs->moved (self->data);
  lw_cell_grid_redraw (self);
}

static void
update_range (LwCellGrid *self)
{
  int page = MAX (gtk_widget_get_height (self->area) / self->row_height - 1, 1);

  gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0, self->n_rows, 1, page,
                            MIN ((guint32)page, self->n_rows));
  moved (self);
}

void
lw_cell_grid_set_size (LwCellGrid *self, guint32 n_rows, guint n_columns, guint cell_characters)
{
  g_autofree char *corner = self->funcs->get_corner (self->data);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, "0");

  pango_layout_get_pixel_size (layout, &self->gap, &self->row_height);
  self->row_height += 6;
  self->title_width = MARGIN + (int)(g_utf8_strlen (corner, -1) + 2) * self->gap;
  self->cell_width = (int)(cell_characters + 1) * self->gap;
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  self->anchor = self->cursor = MIN (self->cursor, n_rows * n_columns - 1);
  gtk_widget_set_size_request (self->area, self->title_width + (int)n_columns * self->cell_width + MARGIN,
                               5 * self->row_height);
  update_range (self);
}

void
lw_cell_grid_get_visible (LwCellGrid *self, guint32 *first, guint32 *n_cells)
{
  *first = get_top_row (self) * self->n_columns;
  *n_cells = ((guint32)gtk_adjustment_get_page_size (self->rows) + 1) * self->n_columns;
}

void
lw_cell_grid_reveal (LwCellGrid *self, guint32 cell)
{
  guint32 row = cell / self->n_columns;

  gtk_adjustment_clamp_page (self->rows, row, row + 1.0);
}

guint32
lw_cell_grid_get_cursor (LwCellGrid *self)
{
  return self->cursor;
}

void
lw_cell_grid_get_selection (LwCellGrid *self, guint32 *first, guint32 *end)
{
  *first = MIN (self->anchor, self->cursor);
  *end = MAX (self->anchor, self->cursor) + 1;
}

static void
move_cursor (LwCellGrid *self, gint64 cell, GdkModifierType state)
{
  LwCellStyle style = LW_CELL_PLAIN;

  self->cursor = CLAMP (cell, 0, (gint64)self->n_rows * self->n_columns - 1);
  if (!(state & GDK_SHIFT_MASK) || !self->funcs->has_selection)
    self->anchor = self->cursor;
  lw_cell_grid_reveal (self, self->cursor);
  moved (self);

  g_autofree char *row = self->funcs->get_row_title (self->cursor / self->n_columns, self->data);
  g_autofree char *column = self->funcs->get_column_title (self->cursor % self->n_columns, self->data);
  g_autofree char *text = self->funcs->get_cell (self->cursor, &style, self->data);
  g_autofree char *spoken = g_strdup_printf ("%s, %s: %s", row, column, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spoken,
                                  -1);
}

void
lw_cell_grid_set_cursor (LwCellGrid *self, gint64 cell)
{
  move_cursor (self, cell, 0);
}

void
lw_cell_grid_focus (LwCellGrid *self)
{
  gtk_widget_grab_focus (self->area);
}

/* How far a key moves the cursor. */
static bool
get_stride (LwCellGrid *self, guint key, bool far, gint64 *stride)
{
  gint64 row = self->n_columns;
  gint64 page = row * (gint64)gtk_adjustment_get_page_size (self->rows);
  gint64 column = self->cursor % row;
  const struct {
    guint key;
    gint64 stride;
  } strides[] = {
    { GDK_KEY_Left, -1 },
    { GDK_KEY_Right, 1 },
    { GDK_KEY_Return, 1 },
    { GDK_KEY_Up, -row },
    { GDK_KEY_Down, row },
    { GDK_KEY_Page_Up, -page },
    { GDK_KEY_Page_Down, page },
    { GDK_KEY_Home, far ? G_MININT32 : -column },
    { GDK_KEY_End, far ? G_MAXINT32 : row - 1 - column },
  };

  for (guint i = 0; i < G_N_ELEMENTS (strides); i++) {
    *stride = strides[i].stride;
    if (strides[i].key == key)
      return true;
  }
  return false;
}

static gboolean
key_pressed_cb (LwCellGrid *self, guint key, guint code, GdkModifierType state)
{
  gint64 stride = 0;

  if (self->funcs->has_selection && state & GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_a) {
    move_cursor (self, 0, 0);
    self->anchor = self->n_rows * self->n_columns - 1;
    return TRUE;
  }
  if (!get_stride (self, key, state & GDK_CONTROL_MASK, &stride))
    return !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
           self->funcs->typed (self->cursor, gdk_keyval_to_unicode (key), self->data);
  move_cursor (self, self->cursor + stride, state);
  return TRUE;
}

static void
pressed_cb (LwCellGrid *self, int n_presses, double x, double y, GtkEventController *click)
{
  double column = floor ((x - self->title_width) / self->cell_width);
  double row = floor (y / self->row_height) - 1;

  lw_cell_grid_focus (self);
  if (column < 0 || column >= self->n_columns || row < 0 || row + get_top_row (self) >= self->n_rows)
    return;
  move_cursor (self, (gint64)((row + get_top_row (self)) * self->n_columns + column),
               gtk_event_controller_get_current_event_state (click));
  if (self->funcs->clicked)
    self->funcs->clicked (self->cursor, self->data);
}

static gboolean
scroll_cb (LwCellGrid *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  bool wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->rows, gtk_adjustment_get_value (self->rows) +
                                            (wheel ? dy * WHEEL_ROWS : dy / self->row_height));
  return TRUE;
}

static void
lw_cell_grid_class_init (LwCellGridClass *klass)
{
}

static void
add_controller (LwCellGrid *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self->area, controller);
}

static void
lw_cell_grid_init (LwCellGrid *self)
{
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_GRID, NULL);
  self->rows = gtk_adjustment_new (0, 0, 1, 1, 1, 1);
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  gtk_widget_add_css_class (self->area, "monospace");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw_cb, self, NULL);
  gtk_box_append (GTK_BOX (self), self->area);
  gtk_box_append (GTK_BOX (self), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->rows));

  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (update_range), self);
  g_signal_connect_swapped (self->area, "notify::has-focus", G_CALLBACK (lw_cell_grid_redraw), self);
  g_signal_connect_swapped (self->rows, "value-changed", G_CALLBACK (moved), self);
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed_cb));
  add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (pressed_cb));
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                  G_CALLBACK (scroll_cb));
}

LwCellGrid *
lw_cell_grid_new (const char *accessible_name, const LwCellFuncs *funcs, gpointer data)
{
  LwCellGrid *self = g_object_new (LW_TYPE_CELL_GRID, NULL);

  self->funcs = funcs;
  self->data = data;
  lw_widget_set_name (self->area, accessible_name);
  return self;
}
