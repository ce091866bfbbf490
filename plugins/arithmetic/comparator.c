#include "operator.h"

enum { WIDTH, SIGNED };
enum { A, B, GREATER, EQUAL, LESS };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (8), [SIGNED] = SIGNED_PARAM, { 0 } };

static void
shape_comparator (const LwParams *params, LwShape *shape)
{
  shape_operands (shape, lw_params_get (params, WIDTH), lw_params_get (params, WIDTH));
  lw_shape_add_pin (shape, "greater", ">", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "equal", "=", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "less", "<", LW_DIRECTION_OUT, 1, 0);
  lw_shape_set_title (shape, "CMP");
}

static void
build_comparator (const LwParams *params, LwBuilder *builder)
{
  LwWordOp op = lw_params_get (params, SIGNED) ? LW_WORD_COMPARE_SIGNED : LW_WORD_COMPARE;
  LwSignal result =
      lw_build_word (builder, op, (LwSignal[]){ lw_build_pin (builder, A), lw_build_pin (builder, B) }, 2);

  lw_build_drive (builder, LESS, lw_build_slice (builder, result, 0, 1));
  lw_build_drive (builder, EQUAL, lw_build_slice (builder, result, 1, 1));
  lw_build_drive (builder, GREATER, lw_build_slice (builder, result, 2, 1));
}

const LwChipType comparator_type = {
  sizeof (LwChipType),
  .id = "comparator",
  .name = N_ ("Comparator"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("Tells whether A is greater than B, equal to it or less"),
  .params = params_spec,
  .shape = shape_comparator,
  .build = build_comparator,
};
