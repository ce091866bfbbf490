#include "displays.h"

enum { WIDTH, COLOR, SEPARATE };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8), [COLOR] = LAMP_COLOR_PARAM, [SEPARATE] = SEPARATE_PARAM, { 0 }
};

/* The highest bit is on the left, as in a written number. */
static void
shape_bar (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);
  bool separate = lw_params_get (params, SEPARATE);

  if (!separate)
    lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, width, LW_PIN_UNNAMED);
  for (unsigned bit = 0; separate && bit < width; bit++)
    lw_shape_place_pin (
        shape,
        add_numbered_pin (shape, "in", "A", bit, LW_DIRECTION_IN, 1, LW_PIN_UNNAMED | LW_PIN_DEFAULT_LOW),
        LW_SIDE_BOTTOM, 10.0 * (width - 1) - 20.0 * bit);
  lw_shape_set_size (shape, separate ? 20 * width : round_up_to_pitch (12 * width + 8), 40);
  lw_shape_set_display_size (shape, 12 * width, 30);
}

static void
draw_bar_display (LwCanvas *canvas, double width, double height)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  unsigned n_lamps = lw_params_get (params, WIDTH);
  double pitch = width / (n_lamps + 0.25);

  paint_backing (canvas, width, height);
  for (unsigned bit = 0; bit < n_lamps; bit++) {
    LwLevel level = lw_params_get (params, SEPARATE)
                        ? get_drawn_level (canvas, bit)
                        : lw_value_get_level (lw_canvas_get_value (canvas, 0), bit);

    lw_canvas_add_rounded_rectangle (canvas, pitch * ((n_lamps - 1) / 2.0 - bit - 0.36), -height * 0.4,
                                     pitch * 0.72, height * 0.8, 1.5);
    lw_canvas_set_lamp (canvas, lw_params_get (params, COLOR), level);
    cairo_fill (lw_canvas_get_cairo (canvas));
  }
}

static void
draw_bar (LwCanvas *canvas)
{
  paint_box (canvas);
  draw_bar_display (canvas, lw_canvas_get_width (canvas) - 8, lw_canvas_get_height (canvas) - 8);
}

const LwChipType led_bar_type = {
  sizeof (LwChipType),
  .id = "led-bar",
  .name = N_ ("LED bar"),
  .category = N_ ("Displays"),
  .description = N_ ("A row of lamps, one for each bit"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_bar,
  .draw = draw_bar,
  .draw_display = draw_bar_display,
};
