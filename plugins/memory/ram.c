#include "builtin.h"

enum { ADDRESS_WIDTH, WIDTH, CONTENTS, CLOCKED_CLEAR, LATE_SAMPLING, HOLD };
enum { ADDRESS, DATA, WRITE, CLEAR, CLOCK, OUT };

static const LwParamSpec params_spec[] = {
  [ADDRESS_WIDTH] = LW_WIDTH_PARAM ("address_width", N_ ("Address bits"), 8, LW_MAX_ADDRESS_WIDTH),
  [WIDTH] = WIDTH_PARAM (8),
  [CONTENTS] = { .id = "contents", .name = N_ ("Initial contents"), .kind = LW_PARAM_MEMORY },
  [CLOCKED_CLEAR] = { .id = "clocked_clear",
                      .name = N_ ("Clear waits for the clock"),
                      .kind = LW_PARAM_FLAG },
  [LATE_SAMPLING] = LATE_SAMPLING_PARAM,
  [HOLD] = HOLD_PARAM,
  { 0 },
};

static void
shape_ram (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "address", "A", LW_DIRECTION_IN, lw_params_get (params, ADDRESS_WIDTH), 0);
  lw_shape_add_pin (shape, "data", "D", LW_DIRECTION_IN, lw_params_get (params, WIDTH), 0);
  lw_shape_add_pin (shape, "write", "WE", LW_DIRECTION_IN, 1, 0);
  lw_shape_add_pin (shape, "clear", "CLR", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "clock", N_ ("Clock"), LW_DIRECTION_IN, 1, LW_PIN_CLOCK | LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Q", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), 0);
}

static void
build_ram (const LwParams *params, LwBuilder *builder)
{
  LwStorage write = {
    .data = lw_build_pin (builder, DATA),
    .clock = lw_build_pin (builder, CLOCK),
    .enable = lw_build_pin (builder, WRITE),
    .clear = lw_build_pin (builder, CLEAR),
    .flags = storage_flag (params, CLOCKED_CLEAR, LW_STORAGE_CLOCKED_CLEAR) |
             storage_flag (params, LATE_SAMPLING, LW_STORAGE_LATE_SAMPLING) |
             storage_flag (params, HOLD, LW_STORAGE_HOLD_ON_UNKNOWN),
  };

  lw_build_drive (builder, OUT,
                  lw_build_memory (builder, lw_build_pin (builder, ADDRESS), lw_params_get (params, WIDTH),
                                   lw_params_get_memory (params, CONTENTS), &write));
}

const LwChipType ram_type = {
  sizeof (LwChipType),
  .id = "ram",
  .name = N_ ("RAM"),
  .category = N_ ("Storage"),
  .description = N_ ("Gives the word at an address, and stores a new one at a clock edge"),
  .params = params_spec,
  .shape = shape_ram,
  .build = build_ram,
};
