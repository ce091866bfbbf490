#include "operator.h"

enum { WIDTH };
enum { IN, OUT };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (8), { 0 } };

static void
shape_negator (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "a", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  shape_results (shape, lw_params_get (params, WIDTH), NULL, NULL, 0);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_negator (const LwParams *params, LwBuilder *builder)
{
  unsigned width = lw_params_get (params, WIDTH);
  LwSignal inputs[] = { build_number (builder, width, 0), lw_build_pin (builder, IN),
                        build_number (builder, 1, 0) };

  lw_build_drive (builder, OUT,
                  lw_build_slice (builder, lw_build_word (builder, LW_WORD_SUBTRACT, inputs, 3), 0, width));
}

static void
draw_negator (LwCanvas *canvas)
{
  draw_operator (canvas, "−A");
}

const LwChipType negator_type = {
  sizeof (LwChipType),
  .id = "negator",
  .name = N_ ("Negator"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("Minus its input, in two’s complement"),
  .params = params_spec,
  .shape = shape_negator,
  .build = build_negator,
  .draw = draw_negator,
};
