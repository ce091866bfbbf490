#include "builtin.h"

enum { TRIGGER, HOLD };
enum { DATA, CLOCK, ENABLE, PRESET, CLEAR, Q, NOT_Q };

static const LwChoice triggers[] = {
  [LW_TRIGGER_RISING] = { "rising", N_ ("Rising edge") },
  [LW_TRIGGER_FALLING] = { "falling", N_ ("Falling edge") },
  [LW_TRIGGER_HIGH] = { "high", N_ ("While high") },
  [LW_TRIGGER_LOW] = { "low", N_ ("While low") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [TRIGGER] = { .id = "trigger", .name = N_ ("Trigger"), .kind = LW_PARAM_CHOICE, .choices = triggers },
  [HOLD] = HOLD_PARAM,
  { 0 },
};

static void
shape_flip_flop (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "d", "D", LW_DIRECTION_IN, 1, 0);
  lw_shape_add_pin (shape, "clock", N_ ("Clock"), LW_DIRECTION_IN, 1, LW_PIN_CLOCK | LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "enable", "EN", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_HIGH);
  lw_shape_add_pin (shape, "preset", "PRE", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "clear", "CLR", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "q", "Q", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "not_q", "~Q", LW_DIRECTION_OUT, 1, 0);
  lw_shape_set_pin_side (shape, PRESET, LW_SIDE_TOP);
  lw_shape_set_pin_side (shape, CLEAR, LW_SIDE_BOTTOM);
  lw_shape_place_pin (shape, Q, LW_SIDE_RIGHT, -20);
  lw_shape_place_pin (shape, NOT_Q, LW_SIDE_RIGHT, 20);
  lw_shape_set_title (shape, NULL);
  lw_shape_set_size (shape, 60, 80);
}

static void
build_flip_flop (const LwParams *params, LwBuilder *builder)
{
  LwStorage inputs = {
    .data = lw_build_pin (builder, DATA),
    .clock = lw_build_pin (builder, CLOCK),
    .enable = lw_build_pin (builder, ENABLE),
    .clear = lw_build_pin (builder, CLEAR),
    .preset = lw_build_pin (builder, PRESET),
    .trigger = lw_params_get (params, TRIGGER),
    .flags = storage_flag (params, HOLD, LW_STORAGE_HOLD_ON_UNKNOWN),
  };
  LwSignal q = lw_build_flip_flop (builder, &inputs, 0);

  lw_build_drive (builder, Q, q);
  lw_build_drive (builder, NOT_Q, lw_build_gate (builder, LW_GATE_NAND, &q, 1));
}

const LwChipType d_flip_flop_type = {
  sizeof (LwChipType),
  .id = "d-flip-flop",
  .name = N_ ("D flip-flop"),
  .category = N_ ("Storage"),
  .description = N_ ("Stores D at each clock edge"),
  .params = params_spec,
  .shape = shape_flip_flop,
  .build = build_flip_flop,
};
