#include "lw-grid.h"

#include <math.h>

#define WHEEL_STEPS 3
#define SIDEWAYS_STEP 44

G_DEFINE_TYPE (LwGrid, lw_grid, LW_TYPE_DRAWN_AREA)

static int
get_top (LwGrid *self)
{
  double top = gtk_adjustment_get_value (self->view.down);

  return self->whole_rows ? (int)round (top / self->row_height) * self->row_height : (int)top;
}

GdkRectangle
lw_grid_get_box (LwGrid *self, guint row, guint column)
{
  return (GdkRectangle){ self->edges[column] - (int)gtk_adjustment_get_value (self->view.across),
                         (int)(row + 1) * self->row_height - get_top (self),
                         self->edges[column + 1] - self->edges[column], self->row_height };
}

void
lw_grid_get_visible (LwGrid *self, guint *first, guint *end)
{
  *first = get_top (self) / self->row_height;
  *end =
      MIN ((guint)(get_top (self) + MAX (gtk_widget_get_height (self->view.area), self->row_height + 1) - 1) /
               self->row_height,
           self->n_rows);
}

void
lw_grid_find_cell (LwGrid *self, double x, double y, gint64 *row, gint64 *column)
{
  *row = y < self->row_height ? -1 : (gint64)((y + get_top (self)) / self->row_height) - 1;
  *column = x < self->edges[0] ? -1 : 0;
  while (*column >= 0 && *column < self->n_columns &&
         x + gtk_adjustment_get_value (self->view.across) >= self->edges[*column + 1])
    ++*column;
}

bool
lw_grid_follow_key (LwGrid *self, guint key, GdkModifierType state, gint64 *row, gint64 *column)
{
  gint64 page = MAX ((gint64)gtk_adjustment_get_page_size (self->view.down) / self->row_height, 1);

  *row = (gint64)self->row + (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
         page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  *column = (gint64)self->column + (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  if (key != GDK_KEY_Home && key != GDK_KEY_End)
    return *row != self->row || *column != self->column;
  *column = key == GDK_KEY_Home ? 0 : self->n_columns - 1;
  if (state & GDK_CONTROL_MASK)
    *row = key == GDK_KEY_Home ? 0 : self->n_rows - 1;
  return true;
}

static void
moved (LwGrid *self)
{
  g_signal_emit_by_name (self, "moved");
  lw_drawn_area_redraw (self);
}

void
lw_grid_reveal_row (LwGrid *self, guint row)
{
  gtk_adjustment_clamp_page (self->view.down, (double)row * self->row_height, (row + 1.0) * self->row_height);
}

void
lw_grid_select (LwGrid *self, gint64 row, gint64 column)
{
  if (self->n_rows == 0)
    return;
  self->row = CLAMP (row, 0, self->n_rows - 1);
  self->column = CLAMP (column, 0, self->n_columns - 1);
  lw_grid_reveal_row (self, self->row);
  if (gtk_widget_get_width (self->view.area) > 0)
    gtk_adjustment_clamp_page (self->view.across, self->edges[self->column] - self->edges[0],
                               self->edges[self->column + 1]);
  moved (self);
}

void
lw_grid_focus (LwGrid *self)
{
  gtk_widget_grab_focus (self->view.area);
}

static void
configure (GtkAdjustment *adjustment, double extent, double step, double page)
{
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, MAX (extent, page), step,
                            page, page);
}

static void
update_scrolling (LwGrid *self)
{
  int page = MAX (gtk_widget_get_height (self->view.area) - self->row_height, self->row_height);

  configure (self->view.across, self->whole_rows ? 0 : self->edges[self->n_columns], SIDEWAYS_STEP,
             gtk_widget_get_width (self->view.area));
  configure (self->view.down, (double)self->n_rows * self->row_height, self->row_height,
             self->whole_rows ? page - page % self->row_height : page);
  moved (self);
}

void
lw_grid_set_size (LwGrid *self, guint n_rows, guint n_columns, int *edges)
{
  g_free (self->edges);
  self->edges = edges;
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  self->row_height = lw_get_row_height (self->view.area);
  self->row = MIN (self->row, MAX (n_rows, 1) - 1);
  self->column = MIN (self->column, MAX (n_columns, 1) - 1);
  update_scrolling (self);
}

static void
nudge (GtkAdjustment *adjustment, double amount, bool smooth)
{
  double step = smooth ? 1 : WHEEL_STEPS * gtk_adjustment_get_step_increment (adjustment);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + amount * step);
}

static gboolean
scroll_cb (LwGrid *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  bool smooth = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE;
  bool sideways =
      !self->whole_rows &&
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_SHIFT_MASK;

  nudge (self->view.across, sideways ? dx + dy : dx, smooth);
  nudge (self->view.down, sideways ? 0 : dy, smooth);
  return TRUE;
}

static void
lw_grid_finalize (GObject *object)
{
  g_free (LW_DRAWN_GRID (object)->edges);
  G_OBJECT_CLASS (lw_grid_parent_class)->finalize (object);
}

static void
lw_grid_class_init (LwGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_grid_finalize;
  lw_class_add_signal (klass, "moved", 0);
}

static void
lw_grid_init (LwGrid *self)
{
  lw_grid_set_size (self, 0, 0, g_new0 (int, 1));
  lw_follow (self->view.area, "resize", update_scrolling, self);
  lw_follow (self->view.across, "value-changed", moved, self);
  lw_follow (self->view.down, "value-changed", moved, self);
  lw_widget_listen (self->view.area, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK (scroll_cb), self);
}
