#include "storage.h"

enum { WIDTH = N_STORAGE_PARAMS, LENGTH, PARALLEL };

static const LwParamSpec params_spec[] = {
  STORAGE_PARAMS (edges),
  [WIDTH] = WIDTH_PARAM (1),
  [LENGTH] = NUMBER_PARAM ("length", N_ ("Stages"), 4, 1, 64),
  [PARALLEL] = FLAG_PARAM ("parallel", N_ ("Parallel pins"), true, N_ ("Every stage can be loaded and read")),
  { 0 },
};

static void
shape_shift_register (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);
  unsigned n_taps = lw_params_get (params, PARALLEL) ? lw_params_get (params, LENGTH) : 0;

  lw_shape_add_pin (shape, "in", "IN", LW_DIRECTION_IN, width, 0);
  add_clock_pin (shape);
  add_enable_pin (shape);
  lw_shape_add_pin (shape, "clear", "CLR", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "out", "OUT", LW_DIRECTION_OUT, width, 0);
  if (n_taps > 0)
    lw_shape_add_pin (shape, "load", "LD", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  for (unsigned i = 0; i < n_taps; i++) {
    double offset = 20.0 * i - 10.0 * (n_taps - 1);

    lw_shape_place_pin (shape,
                        add_numbered_pin (shape, "d", "D", i, LW_DIRECTION_IN, width, LW_PIN_DEFAULT_LOW),
                        LW_SIDE_TOP, offset);
    lw_shape_place_pin (shape, add_numbered_pin (shape, "q", "Q", i, LW_DIRECTION_OUT, width, 0),
                        LW_SIDE_BOTTOM, offset);
  }
  lw_shape_set_title (shape, "SHIFT");
  lw_shape_set_size (shape, MAX (20 * n_taps + 60, 120), n_taps > 0 ? 100 : 80);
}

static void
build_shift_register (const LwParams *params, LwBuilder *builder)
{
  LwStorage inputs = get_storage_inputs (params, builder);
  LwSignal load = get_optional_pin (builder, "load", lw_params_get (params, STORAGE_PULLED), LW_LOW);
  LwSignal stage = get_pin (builder, "in");

  if (load)
    inputs.enable = lw_build_gate2 (builder, LW_GATE_OR, inputs.enable, load);
  for (unsigned i = 0; i < lw_params_get (params, LENGTH); i++) {
    inputs.data = load ? build_choice (builder, load, stage, get_numbered_pin (builder, "d", i)) : stage;
    stage = lw_build_flip_flop (builder, &inputs, 0);
    if (load)
      drive_numbered_pin (builder, "q", i, stage);
  }
  drive_pin (builder, "out", stage);
}

const LwChipType shift_register_type = {
  sizeof (LwChipType),
  .id = "shift-register",
  .name = N_ ("Shift register"),
  .category = N_ ("Storage"),
  .description = N_ ("Moves its input along one stage at each clock edge, or loads all stages at once"),
  .params = params_spec,
  .shape = shape_shift_register,
  .build = build_shift_register,
};
