#include "builtin.h"

enum { WIDTH };
enum { NET };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (1), { 0 } };

static void
shape_pull (const LwParams *params, LwShape *shape, LwSide side)
{
  lw_shape_add_pin (shape, "net", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_pin_side (shape, NET, side);
  lw_shape_set_size (shape, 20, 40);
}

static void
shape_pull_up (const LwParams *params, LwShape *shape)
{
  shape_pull (params, shape, LW_SIDE_BOTTOM);
}

static void
shape_pull_down (const LwParams *params, LwShape *shape)
{
  shape_pull (params, shape, LW_SIDE_TOP);
}

static void
build_pull_up (const LwParams *params, LwBuilder *builder)
{
  lw_build_pull (builder, lw_build_pin (builder, NET), LW_HIGH);
}

static void
build_pull_down (const LwParams *params, LwBuilder *builder)
{
  lw_build_pull (builder, lw_build_pin (builder, NET), LW_LOW);
}

/* A resistor that ends in the level it pulls to. @towards is 1 if the pin is below it, else -1. */
static void
draw_pull (LwCanvas *canvas, const char *level, double towards)
{
  lw_canvas_draw_lead (canvas, NET, 0, 14 * towards);
  stroke_points (canvas,
                 (double[]){ 0, 14 * towards, 5, 12 * towards, -5, 8 * towards, 5, 4 * towards, -5, 0, 0,
                             -2 * towards, 0, -7 * towards },
                 7, 1.5);
  stroke_points (canvas, (double[]){ -7, -7 * towards, 7, -7 * towards }, 2, 1.5);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_text (canvas, level, 0, -14.5 * towards, 11, LW_ALIGN_CENTER);
}

static void
draw_pull_up (LwCanvas *canvas)
{
  draw_pull (canvas, "1", 1);
}

static void
draw_pull_down (LwCanvas *canvas)
{
  draw_pull (canvas, "0", -1);
}

const LwChipType pull_up_type = {
  sizeof (LwChipType),
  .id = "pull-up",
  .name = N_ ("Pull-up"),
  .category = N_ ("Wiring"),
  .description = N_ ("Makes a wire 1 while nothing drives it"),
  .params = params_spec,
  .shape = shape_pull_up,
  .build = build_pull_up,
  .draw = draw_pull_up,
};

const LwChipType pull_down_type = {
  sizeof (LwChipType),
  .id = "pull-down",
  .name = N_ ("Pull-down"),
  .category = N_ ("Wiring"),
  .description = N_ ("Makes a wire 0 while nothing drives it"),
  .params = params_spec,
  .shape = shape_pull_down,
  .build = build_pull_down,
  .draw = draw_pull_down,
};
