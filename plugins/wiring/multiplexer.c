#include "plexer.h"

enum { WIDTH = N_PLEXER_PARAMS };

static const LwParamSpec params_spec[] = { PLEXER_PARAMS (1), [WIDTH] = WIDTH_PARAM (1), { 0 } };

static void
shape_multiplexer (const LwParams *params, LwShape *shape)
{
  for (unsigned way = 0; way < count_ways (params); way++)
    add_numbered_pin (shape, "in", "", way, LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  shape_controls (params, shape);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
}

static void
build_multiplexer (const LwParams *params, LwBuilder *builder)
{
  LwSignal inputs[1 + MAX_WAYS] = { get_select (params, builder) };

  for (unsigned way = 0; way < count_ways (params); way++)
    inputs[1 + way] = lw_build_pin (builder, way);

  LwSignal chosen = lw_build_word (builder, LW_WORD_SELECT, inputs, 1 + count_ways (params));
  drive_pin (builder, "out",
             build_passing (builder, chosen, get_enable (params, builder), lw_params_get (params, DISABLED)));
}

static void
draw_multiplexer (LwCanvas *canvas)
{
  draw_plexer (canvas, 0, 1, true);
}

const LwChipType multiplexer_type = {
  sizeof (LwChipType),
  .id = "multiplexer",
  .keywords = N_ ("mux;selector"),
  .name = N_ ("Multiplexer"),
  .category = N_ ("Selectors"),
  .description = N_ ("Passes on the input whose number is selected"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_multiplexer,
  .build = build_multiplexer,
  .draw = draw_multiplexer,
};
