#include "gates.h"

enum { WIDTH, OUTPUT };
enum { IN, OUT };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (1), [OUTPUT] = OUTPUT_PARAM, { 0 } };

static void
shape_buffer (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 20);
}

static void
build_not (const LwParams *params, LwBuilder *builder)
{
  drive_output (builder, lw_build_not (builder, lw_build_pin (builder, IN)), lw_params_get (params, OUTPUT));
}

static void
build_buffer (const LwParams *params, LwBuilder *builder)
{
  LwSignal input = lw_build_pin (builder, IN);

  drive_output (builder, lw_build_gate (builder, LW_GATE_AND, &input, 1), lw_params_get (params, OUTPUT));
}

static void
draw_not (LwCanvas *canvas)
{
  paint_buffer (canvas, IN, OUT, true);
}

static void
draw_buffer (LwCanvas *canvas)
{
  paint_buffer (canvas, IN, OUT, false);
}

const LwChipType not_type = {
  sizeof (LwChipType),         .id = "not",
  .keywords = N_ ("inverter"), .name = N_ ("NOT"),
  .category = N_ ("Gates"),    .description = N_ ("The opposite of its input"),
  .params = params_spec,       .shape = shape_buffer,
  .build = build_not,          .draw = draw_not,
};

const LwChipType buffer_type = {
  sizeof (LwChipType),
  .id = "buffer",
  .name = N_ ("Buffer"),
  .category = N_ ("Gates"),
  .description = N_ ("The same as its input; with unit delay, a tick later"),
  .params = params_spec,
  .shape = shape_buffer,
  .build = build_buffer,
  .draw = draw_buffer,
};
