#include "operator.h"

enum { WIDTH, SIGNED, PULLED };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8), [SIGNED] = SIGNED_PARAM, [PULLED] = PULLED_PARAM, { 0 }
};

static void
shape_multiplier (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  shape_operands (shape, width, width);
  add_side_input (shape, "carry_in", "CI", width, LW_PIN_DEFAULT_LOW, LW_SIDE_TOP);
  shape_results (shape, width, "high", "HI", width);
}

static void
build_multiplier (const LwParams *params, LwBuilder *builder)
{
  build_operator (builder, lw_params_get (params, SIGNED) ? LW_WORD_MULTIPLY_SIGNED : LW_WORD_MULTIPLY,
                  get_optional_pin (builder, "carry_in", lw_params_get (params, PULLED), LW_LOW), "high");
}

static void
draw_multiplier (LwCanvas *canvas)
{
  draw_operator (canvas, "×");
}

const LwChipType multiplier_type = {
  sizeof (LwChipType),
  .id = "multiplier",
  .name = N_ ("Multiplier"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("A times B plus a carry, as a low and a high half"),
  .params = params_spec,
  .shape = shape_multiplier,
  .build = build_multiplier,
  .draw = draw_multiplier,
};
