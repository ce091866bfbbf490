#include "builtin.h"

enum { LENGTH, LATE_SAMPLING };
enum { IN, OUT };

static const LwParamSpec params_spec[] = {
  [LENGTH] = TICKS_PARAM ("length", N_ ("Length"), 50, 0),
  [LATE_SAMPLING] = LATE_SAMPLING_PARAM,
  { 0 },
};

static void
shape_pulse (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_pulse (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT,
                  lw_build_pulse (builder, lw_build_pin (builder, IN), lw_params_get (params, LENGTH),
                                  storage_flag (params, LATE_SAMPLING, LW_STORAGE_LATE_SAMPLING)));
}

static void
draw_pulse (LwCanvas *canvas)
{
  paint_box (canvas);
  lw_canvas_set_ink (canvas, get_drawn_level (canvas, OUT) == LW_HIGH ? LW_INK_HIGH : LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -13, 7, -4, 7, -4, -7, 3, -7, 3, 7, 13, 7 }, 6, 2);
}

const LwChipType pulse_type = {
  sizeof (LwChipType),
  .id = "pulse",
  .name = N_ ("Pulse"),
  .category = N_ ("Input"),
  .description = N_ ("Goes high for a set time when its input rises"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_pulse,
  .build = build_pulse,
  .draw = draw_pulse,
};
