#include "builtin.h"

enum { HIGH, LOW, DELAY };
enum { OUT };

static const LwParamSpec params_spec[] = {
  [HIGH] = TICKS_PARAM ("high", N_ ("High time"), 500, 1),
  [LOW] = TICKS_PARAM ("low", N_ ("Low time"), 500, 1),
  [DELAY] = TICKS_PARAM ("delay", N_ ("Phase delay"), 0, 0),
  { 0 },
};

static void
shape_clock (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_clock (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT,
                  lw_build_clock (builder, lw_params_get (params, HIGH), lw_params_get (params, LOW),
                                  lw_params_get (params, DELAY)));
}

static void
draw_clock (LwCanvas *canvas)
{
  paint_box (canvas);
  lw_canvas_set_ink (canvas, get_drawn_level (canvas, OUT) == LW_HIGH ? LW_INK_HIGH : LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -13, 7, -8, 7, -8, -7, -1, -7, -1, 7, 6, 7, 6, -7, 13, -7 }, 8, 2);
}

const LwChipType clock_type = {
  sizeof (LwChipType),
  .id = "clock",
  .keywords = N_ ("clk;oscillator"),
  .name = N_ ("Clock"),
  .category = N_ ("Input"),
  .description = N_ ("Goes high and low by itself, at a steady pace"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_clock,
  .build = build_clock,
  .draw = draw_clock,
};
