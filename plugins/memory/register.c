#include "storage.h"

enum { WIDTH = N_STORAGE_PARAMS, INITIAL };

static const LwParamSpec params_spec[] = {
  STORAGE_PARAMS (triggers),
  [WIDTH] = WIDTH_PARAM (8),
  [INITIAL] = { .id = "value", .name = N_ ("Value at power-on"), .kind = LW_PARAM_BITS },
  { 0 },
};

static void
shape_register (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  lw_shape_add_pin (shape, "d", "D", LW_DIRECTION_IN, width, 0);
  add_clock_pin (shape);
  add_enable_pin (shape);
  add_clear_pin (shape);
  lw_shape_add_pin (shape, "q", "Q", LW_DIRECTION_OUT, width, 0);
  lw_shape_set_size (shape, measure_word_box (width), 80);
}

static void
build_register (const LwParams *params, LwBuilder *builder)
{
  LwStorage inputs = get_storage_inputs (params, builder);

  inputs.data = get_pin (builder, "d");
  drive_pin (builder, "q", lw_build_flip_flop (builder, &inputs, lw_params_get (params, INITIAL)));
}

static void
draw_register (LwCanvas *canvas)
{
  draw_word_box (canvas, "REG", lw_params_get (lw_canvas_get_params (canvas), WIDTH));
}

const LwChipType register_type = {
  sizeof (LwChipType),
  .id = "register",
  .name = N_ ("Register"),
  .category = N_ ("Storage"),
  .description = N_ ("Stores a word at each clock edge while enabled"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_register,
  .build = build_register,
  .draw = draw_register,
};
