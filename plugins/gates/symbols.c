#include "gates.h"

#define TRIANGLE_HALF 11.0

void
paint_bubble (LwCanvas *canvas, double x, double y)
{
  cairo_arc (lw_canvas_get_cairo (canvas), x + BUBBLE_SIZE / 2, y, BUBBLE_SIZE / 2, 0, 2 * G_PI);
  lw_canvas_paint_body (canvas);
}

void
paint_triangle (LwCanvas *canvas, unsigned in, unsigned out, bool inverted)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double left = inverted ? -TRIANGLE_HALF - 2 : -TRIANGLE_HALF;
  double x;
  double y;

  /* An imported part's input need not be level with its output. */
  lw_canvas_get_pin_position (canvas, in, &x, &y);
  lw_canvas_draw_lead (canvas, in, (x + left) / 2, y);
  stroke_points (canvas, (double[]){ (x + left) / 2, y, (x + left) / 2, 0, left, 0 }, 3,
                 cairo_get_line_width (cr));
  lw_canvas_draw_lead (canvas, out, 0, 0);

  cairo_move_to (cr, left, -TRIANGLE_HALF);
  cairo_line_to (cr, left + 2 * TRIANGLE_HALF - 2, 0);
  cairo_line_to (cr, left, TRIANGLE_HALF);
  cairo_close_path (cr);
  lw_canvas_paint_body (canvas);
  if (inverted)
    paint_bubble (canvas, left + 2 * TRIANGLE_HALF - 2, 0);
}
