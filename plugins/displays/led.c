#include "displays.h"

enum { COLOR, ACTIVE_LOW };
enum { IN };

static const LwParamSpec params_spec[] = {
  [COLOR] = LAMP_COLOR_PARAM, [ACTIVE_LOW] = LIT_AT_ZERO_PARAM, { 0 }
};

static void
shape_led (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 20, 20);
  lw_shape_set_display_size (shape, 20, 20);
}

/* Returns whether it is lit. */
static bool
set_lamp (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  LwLevel level = get_lamp_level (canvas, IN, lw_params_get (params, ACTIVE_LOW));

  lw_canvas_set_lamp (canvas, lw_params_get (params, COLOR), level);
  return level == LW_HIGH;
}

static void
draw_led_display (LwCanvas *canvas, double width, double height)
{
  set_lamp (canvas);
  paint_square_lamp (canvas, width, height);
}

static void
draw_led (LwCanvas *canvas)
{
  paint_round_lamp (canvas, set_lamp (canvas));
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
