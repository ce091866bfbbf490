#include "displays.h"

enum { COLOR };
enum { IN };

static const LwParamSpec params_spec[] = { [COLOR] = COLOR_PARAM ("color", N_ ("Colour"), 0xff4a3d), { 0 } };

static void
shape_led (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 20, 20);
  lw_shape_set_display_size (shape, 20, 20);
}

static void
set_lamp (LwCanvas *canvas)
{
  lw_canvas_set_lamp (canvas, lw_params_get (lw_canvas_get_params (canvas), COLOR),
                      get_drawn_level (canvas, IN));
}

/* Square, so that LEDs side by side on a face make a picture. */
static void
draw_led_display (LwCanvas *canvas, double width, double height)
{
  paint_backing (canvas, width, height);
  lw_canvas_add_rounded_rectangle (canvas, -width * 0.44, -height * 0.44, width * 0.88, height * 0.88,
                                   width * 0.2);
  set_lamp (canvas);
  cairo_fill (lw_canvas_get_cairo (canvas));
}

static void
draw_led (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double radius = MIN (lw_canvas_get_width (canvas), lw_canvas_get_height (canvas)) / 2;

  cairo_arc (cr, 0, 0, radius, 0, 2 * G_PI);
  lw_canvas_paint_body (canvas);
  cairo_arc (cr, 0, 0, radius - 0.75, 0, 2 * G_PI);
  set_lamp (canvas);
  cairo_fill (cr);
  if (get_drawn_level (canvas, IN) == LW_HIGH) {
    cairo_arc (cr, -radius * 0.25, -radius * 0.25, radius * 0.3, 0, 2 * G_PI);
    cairo_set_source_rgba (cr, 1, 1, 1, 0.7);
    cairo_fill (cr);
  }
}

const LwChipType led_type = {
  sizeof (LwChipType),
  .id = "led",
  .name = N_ ("LED"),
  .category = N_ ("Displays"),
  .description = N_ ("Lights up at 1"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_led,
  .draw = draw_led,
  .draw_display = draw_led_display,
};
