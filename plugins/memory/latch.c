/* The SR latch and the D latch. */
#include "storage.h"

enum { HOLD, ACTIVE_LOW, SEPARATE, WIDTH = SEPARATE };

static const LwParamSpec sr_params[] = {
  [HOLD] = HOLD_PARAM,
  [ACTIVE_LOW] = ACTIVE_LOW_PARAM (N_ ("S and R act at 0")),
  [SEPARATE] = SEPARATE_OUTPUTS_PARAM,
  { 0 },
};

static const LwParamSpec d_params[] = {
  [HOLD] = HOLD_PARAM,
  [ACTIVE_LOW] = ACTIVE_LOW_PARAM (N_ ("It is enabled by a 0")),
  [WIDTH] = WIDTH_PARAM (1),
  { 0 },
};

static void
shape_sr_latch (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "s", lw_params_get (params, ACTIVE_LOW) ? "~S" : "S", LW_DIRECTION_IN, 1, 0);
  lw_shape_add_pin (shape, "r", lw_params_get (params, ACTIVE_LOW) ? "~R" : "R", LW_DIRECTION_IN, 1, 0);
  add_complementary_outputs (shape, 1, 10);
  lw_shape_set_size (shape, 60, 40);
}

static void
shape_d_latch (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "d", "D", LW_DIRECTION_IN, lw_params_get (params, WIDTH), 0);
  lw_shape_add_pin (shape, "enable", lw_params_get (params, ACTIVE_LOW) ? "~EN" : "EN", LW_DIRECTION_IN, 1,
                    0);
  add_complementary_outputs (shape, lw_params_get (params, WIDTH), 10);
  lw_shape_set_size (shape, 60, 40);
}

/* A flip-flop that is never clocked. */
static LwSignal
build_settable (const LwParams *params, LwBuilder *builder, LwSignal set, LwSignal reset, bool complement)
{
  LwSignal low = build_number (builder, 1, 0);
  LwStorage inputs = { .data = low,
                       .clock = low,
                       .preset = set,
                       .clear = reset,
                       .flags = storage_flag (params, HOLD, LW_STORAGE_HOLD_ON_UNKNOWN) |
                                (complement ? LW_STORAGE_COMPLEMENT : 0) };

  return lw_build_flip_flop (builder, &inputs, complement);
}

static void
build_sr_latch (const LwParams *params, LwBuilder *builder)
{
  LwSignal s = build_not_if (builder, get_pin (builder, "s"), lw_params_get (params, ACTIVE_LOW));
  LwSignal r = build_not_if (builder, get_pin (builder, "r"), lw_params_get (params, ACTIVE_LOW));
  LwSignal q = build_settable (params, builder, s, r, false);

  drive_pin (builder, "q", q);
  drive_pin (builder, "not_q",
             lw_params_get (params, SEPARATE) ? build_settable (params, builder, r, s, true)
                                              : lw_build_complement (builder, q));
}

static void
build_d_latch (const LwParams *params, LwBuilder *builder)
{
  LwStorage inputs = {
    .data = get_pin (builder, "d"),
    .clock = get_pin (builder, "enable"),
    .trigger = lw_params_get (params, ACTIVE_LOW) ? LW_TRIGGER_LOW : LW_TRIGGER_HIGH,
    .flags = storage_flag (params, HOLD, LW_STORAGE_HOLD_ON_UNKNOWN),
  };
  LwSignal q = lw_build_flip_flop (builder, &inputs, 0);

  drive_pin (builder, "q", q);
  drive_pin (builder, "not_q", lw_build_complement (builder, q));
}

const LwChipType sr_latch_type = {
  sizeof (LwChipType),
  .id = "sr-latch",
  .name = N_ ("SR latch"),
  .category = N_ ("Storage"),
  .description = N_ ("S sets it and R resets it, with no clock; with both, Q is 0"),
  .flags = LW_CHIP_LIVE,
  .params = sr_params,
  .shape = shape_sr_latch,
  .build = build_sr_latch,
  .draw = draw_bit_box,
};

const LwChipType d_latch_type = {
  sizeof (LwChipType),
  .id = "d-latch",
  .name = N_ ("D latch"),
  .category = N_ ("Storage"),
  .description = N_ ("Follows D while enabled, and otherwise holds"),
  .flags = LW_CHIP_LIVE,
  .params = d_params,
  .shape = shape_d_latch,
  .build = build_d_latch,
  .draw = draw_bit_box,
};
