#include "displays.h"

#define N_CHANNELS 3

enum { DEPTH, ACTIVE_LOW };

static const LwParamSpec params_spec[] = {
  [DEPTH] = LW_WIDTH_PARAM ("depth", N_ ("Bits per colour"), 1, 8), [ACTIVE_LOW] = LIT_AT_ZERO_PARAM, { 0 }
};

static void
shape_rgb_led (const LwParams *params, LwShape *shape)
{
  LwPinFlags flags =
      LW_PIN_UNNAMED | (lw_params_get (params, ACTIVE_LOW) ? LW_PIN_DEFAULT_HIGH : LW_PIN_DEFAULT_LOW);

  lw_shape_add_pin (shape, "red", "R", LW_DIRECTION_IN, lw_params_get (params, DEPTH), flags);
  lw_shape_add_pin (shape, "green", "G", LW_DIRECTION_IN, lw_params_get (params, DEPTH), flags);
  lw_shape_add_pin (shape, "blue", "B", LW_DIRECTION_IN, lw_params_get (params, DEPTH), flags);
  lw_shape_set_size (shape, 40, 60);
  lw_shape_set_display_size (shape, 20, 20);
}

/* Returns whether it is lit. */
static bool
set_lamp (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  uint64_t full = lw_width_mask (lw_params_get (params, DEPTH));
  LwLevel level = LW_HIGH;
  uint32_t color = 0;

  for (unsigned pin = 0; pin < N_CHANNELS; pin++) {
    LwValue value = lw_canvas_get_value (canvas, pin);

    if (value.undefined)
      level = MAX (level, lw_value_has_error (value) ? LW_ERROR : LW_UNKNOWN);
    color = color << 8 | (lw_params_get (params, ACTIVE_LOW) ? full - value.bits : value.bits) * 255 / full;
  }
  lw_canvas_set_lamp (canvas, color, level);
  return level == LW_HIGH && color != 0;
}

static void
draw_rgb_display (LwCanvas *canvas, double width, double height)
{
  set_lamp (canvas);
  paint_square_lamp (canvas, width, height);
}

static void
draw_rgb_led (LwCanvas *canvas)
{
  static const uint32_t colors[N_CHANNELS] = { RED, 0x2ec27e, 0x2f9bff };

  paint_round_lamp (canvas, set_lamp (canvas));
  for (unsigned pin = 0; pin < N_CHANNELS; pin++) {
    double x;
    double y;

    lw_canvas_get_pin_position (canvas, pin, &x, &y);
    lw_canvas_set_color (canvas, colors[pin], 1);
    stroke_points (canvas, (double[]){ x, y, x * 0.75, y }, 2, 4);
  }
}

const LwChipType rgb_led_type = {
  sizeof (LwChipType),
  .id = "rgb-led",
  .name = N_ ("RGB LED"),
  .category = N_ ("Displays"),
  .description = N_ ("Mixes red, green and blue light"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_rgb_led,
  .draw = draw_rgb_led,
  .draw_display = draw_rgb_display,
};
