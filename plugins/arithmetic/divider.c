#include "operator.h"

enum { WIDTH, SIGNED, HAS_HIGH, PULLED };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8),
  [SIGNED] = SIGNED_PARAM,
  [HAS_HIGH] =
      FOLDED_FLAG ("high_pin", N_ ("High input"), false, N_ ("The upper half of a dividend twice as wide")),
  [PULLED] = PULLED_PARAM,
  { 0 },
};

static void
shape_divider (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  shape_operands (shape, width, width);
  if (lw_params_get (params, HAS_HIGH))
    add_side_input (shape, "high", "HI", width, LW_PIN_DEFAULT_LOW, LW_SIDE_TOP);
  shape_results (shape, width, "remainder", "REM", width);
}

static LwSignal
get_high_half (const LwParams *params, LwBuilder *builder)
{
  unsigned width = lw_params_get (params, WIDTH);

  if (lw_params_get (params, HAS_HIGH))
    return get_optional_pin (builder, "high", lw_params_get (params, PULLED), LW_LOW);
  if (lw_params_get (params, SIGNED))
    return lw_build_repeat (builder, lw_build_slice (builder, get_pin (builder, "a"), width - 1, 1), width);
  return build_number (builder, width, 0);
}

static void
build_divider (const LwParams *params, LwBuilder *builder)
{
  build_operator (builder, lw_params_get (params, SIGNED) ? LW_WORD_DIVIDE_SIGNED : LW_WORD_DIVIDE,
                  get_high_half (params, builder), "remainder");
}

static void
draw_divider (LwCanvas *canvas)
{
  draw_operator (canvas, "÷");
}

const LwChipType divider_type = {
  sizeof (LwChipType),
  .id = "divider",
  .name = N_ ("Divider"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("A over B, rounded towards zero, and the remainder; a B of 0 counts as 1"),
  .params = params_spec,
  .shape = shape_divider,
  .build = build_divider,
  .draw = draw_divider,
};
