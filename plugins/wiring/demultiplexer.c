/* A decoder is a demultiplexer whose input is always 1. */
#include "plexer.h"

enum { IDLE = N_PLEXER_PARAMS, WIDTH };

#define IDLE_PARAM FOLDED_CHOICE ("idle", N_ ("Other outputs"), rests)

static const LwParamSpec decoder_params[] = { PLEXER_PARAMS (2), [IDLE] = IDLE_PARAM, { 0 } };
static const LwParamSpec demultiplexer_params[] = {
  PLEXER_PARAMS (1), [IDLE] = IDLE_PARAM, [WIDTH] = WIDTH_PARAM (1), { 0 }
};

static void
shape_ways (const LwParams *params, LwShape *shape, unsigned width)
{
  shape_controls (params, shape);
  for (unsigned way = 0; way < count_ways (params); way++)
    add_numbered_pin (shape, "out", "", way, LW_DIRECTION_OUT, width, LW_PIN_UNNAMED);
}

static void
shape_decoder (const LwParams *params, LwShape *shape)
{
  shape_ways (params, shape, 1);
  if (!lw_params_get (params, SEPARATE_SELECT))
    lw_shape_set_pin_side (shape, 0, LW_SIDE_LEFT);
}

static void
shape_demultiplexer (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  shape_ways (params, shape, lw_params_get (params, WIDTH));
}

/* A bit for each way. An undefined select, or one past the last way, spoils them all. */
static LwSignal
build_one_hot (const LwParams *params, LwBuilder *builder)
{
  unsigned n_ways = count_ways (params);
  LwSignal inputs[1 + MAX_WAYS] = { get_select (params, builder) };

  if (n_ways == 1U << lw_params_get (params, SELECT_WIDTH))
    return lw_build_word (builder, LW_WORD_SHIFT_LEFT,
                          (LwSignal[]){ build_number (builder, n_ways, 1), inputs[0] }, 2);
  for (unsigned way = 0; way < n_ways; way++)
    inputs[1 + way] = build_number (builder, n_ways, UINT64_C (1) << way);
  return lw_build_word (builder, LW_WORD_SELECT, inputs, 1 + n_ways);
}

static void
build_ways (const LwParams *params, LwBuilder *builder)
{
  LwSignal input = get_pin (builder, "in");
  LwSignal one_hot = build_one_hot (params, builder);
  LwSignal enable = get_enable (params, builder);

  for (unsigned way = 0; way < count_ways (params); way++) {
    LwSignal chosen = lw_build_slice (builder, one_hot, way, 1);
    LwSignal output = chosen;

    if (input || lw_params_get (params, IDLE) != REST_ZERO)
      output = build_passing (builder, input ? input : chosen, chosen, lw_params_get (params, IDLE));
    drive_numbered_pin (builder, "out", way,
                        build_passing (builder, output, enable, lw_params_get (params, DISABLED)));
  }
}

static void
draw_ways (LwCanvas *canvas)
{
  draw_plexer (canvas, lw_canvas_find_pin (canvas, "out0"), -1, lw_canvas_find_pin (canvas, "in") >= 0);
}

const LwChipType demultiplexer_type = {
  sizeof (LwChipType),
  .id = "demultiplexer",
  .keywords = N_ ("demux"),
  .name = N_ ("Demultiplexer"),
  .category = N_ ("Selectors"),
  .description = N_ ("Sends its input to the output whose number is selected"),
  .flags = LW_CHIP_LIVE,
  .params = demultiplexer_params,
  .shape = shape_demultiplexer,
  .build = build_ways,
  .draw = draw_ways,
};

const LwChipType decoder_type = {
  sizeof (LwChipType),
  .id = "decoder",
  .name = N_ ("Decoder"),
  .category = N_ ("Selectors"),
  .description = N_ ("Gives 1 on the output whose number is selected"),
  .flags = LW_CHIP_LIVE,
  .params = decoder_params,
  .shape = shape_decoder,
  .build = build_ways,
  .draw = draw_ways,
};
