#include "gates.h"

#define TRIANGLE_HALF 11.0

char *
name_input (unsigned index)
{
  return index < 26 ? g_strdup_printf ("%c", 'A' + index) : g_strdup_printf ("A%c", 'A' + index - 26);
}

void
paint_bubble (LwCanvas *canvas, double x, double y)
{
  cairo_arc (lw_canvas_get_cairo (canvas), x + BUBBLE_SIZE / 2, y, BUBBLE_SIZE / 2, 0, 2 * G_PI);
  lw_canvas_paint_body (canvas);
}

void
paint_rectangle (LwCanvas *canvas, double left, double right, double half, const char *sign)
{
  lw_canvas_add_rounded_rectangle (canvas, left, -half, right - left, 2 * half, 1.5);
  lw_canvas_paint_body (canvas);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_monospace (canvas, sign, (left + right) / 2, 0, 14, LW_ALIGN_CENTER, right - left - 4);
}

void
paint_buffer (LwCanvas *canvas, unsigned in, unsigned out, bool inverted)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double bubble = inverted ? BUBBLE_SIZE : 0;
  double length = CLAMP (lw_canvas_get_width (canvas) - bubble - 2, 6, 2 * TRIANGLE_HALF - 2);
  double half = length / 2 + 1;
  double left = -(length + bubble) / 2;
  double x;
  double y;

  /* An imported part's input need not be level with its output. */
  lw_canvas_get_pin_position (canvas, in, &x, &y);
  lw_canvas_draw_lead (canvas, in, (x + left) / 2, y);
  stroke_points (canvas, (double[]){ (x + left) / 2, y, (x + left) / 2, 0, left, 0 }, 3,
                 cairo_get_line_width (cr));
  lw_canvas_draw_lead (canvas, out, 0, 0);

  if (lw_canvas_get_symbols (canvas) == LW_SYMBOLS_IEC) {
    paint_rectangle (canvas, left, left + length, half, "1");
  } else {
    cairo_move_to (cr, left, -half);
    cairo_line_to (cr, left + length, 0);
    cairo_line_to (cr, left, half);
    cairo_close_path (cr);
    lw_canvas_paint_body (canvas);
  }
  if (inverted)
    paint_bubble (canvas, left + length, 0);
}
