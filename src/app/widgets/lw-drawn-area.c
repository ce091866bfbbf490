#include "lw-drawn-area.h"

G_DEFINE_TYPE (LwDrawnArea, lw_drawn_area, GTK_TYPE_GRID)

void
lw_drawn_area_redraw (gpointer self)
{
  gtk_widget_queue_draw (LW_DRAWN_AREA (self)->area);
}

static bool
can_scroll (GtkAdjustment *adjustment)
{
  return gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_lower (adjustment) >
         gtk_adjustment_get_page_size (adjustment);
}

/* They keep their room, so that the area never changes size. */
static void
fade_needless_bars (LwDrawnArea *self)
{
  gtk_widget_set_opacity (self->across_bar, can_scroll (self->across));
  gtk_widget_set_opacity (self->down_bar,
                          can_scroll (self->down) || !gtk_widget_get_visible (self->across_bar));
}

static void
lw_drawn_area_class_init (LwDrawnAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-drawn-area.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, overlay);
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, area);
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, across_bar);
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, down_bar);
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, across);
  gtk_widget_class_bind_template_child (widget_class, LwDrawnArea, down);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_queue_draw);
  gtk_widget_class_bind_template_callback (widget_class, fade_needless_bars);
  gtk_widget_class_bind_template_callback (widget_class, lw_drawn_area_redraw);
}

static void
lw_drawn_area_init (LwDrawnArea *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Time and columns run from the left in every language. */
  gtk_widget_set_direction (gtk_widget_get_first_child (self->across_bar), GTK_TEXT_DIR_LTR);
  fade_needless_bars (self);
}

int
lw_get_row_height (GtkWidget *area)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (area, "0");
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height + 6;
}

int
lw_measure_text (PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_width (layout, -1);
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
lw_draw_text (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y, double width,
              PangoAlignment alignment, guint32 color)
{
  int height;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment (layout, alignment);
  pango_layout_set_width (layout, (int)(MAX (width, 1) * PANGO_SCALE));
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, NULL, &height);
  lw_cairo_set_color (cr, color, 1);
  cairo_move_to (cr, (int)x, (int)(y - height / 2.0));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
lw_fill_rectangle (cairo_t *cr, double x, double y, double width, double height, guint32 color, double alpha)
{
  lw_cairo_set_color (cr, color, alpha);
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);
}
