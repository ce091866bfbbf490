/* The adder and the subtractor. */
#include "operator.h"

enum { WIDTH, PULLED };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (8), [PULLED] = PULLED_PARAM, { 0 } };

static void
shape_adder (const LwParams *params, LwShape *shape)
{
  shape_operands (shape, lw_params_get (params, WIDTH), lw_params_get (params, WIDTH));
  add_side_input (shape, "carry_in", "CI", 1, LW_PIN_DEFAULT_LOW, LW_SIDE_TOP);
  shape_results (shape, lw_params_get (params, WIDTH), "carry_out", "CO", 1);
}

static void
shape_subtractor (const LwParams *params, LwShape *shape)
{
  shape_operands (shape, lw_params_get (params, WIDTH), lw_params_get (params, WIDTH));
  add_side_input (shape, "borrow_in", "BI", 1, LW_PIN_DEFAULT_LOW, LW_SIDE_TOP);
  shape_results (shape, lw_params_get (params, WIDTH), "borrow_out", "BO", 1);
}

static void
build_adder (const LwParams *params, LwBuilder *builder)
{
  build_operator (builder, LW_WORD_ADD,
                  get_optional_pin (builder, "carry_in", lw_params_get (params, PULLED), LW_LOW),
                  "carry_out");
}

static void
build_subtractor (const LwParams *params, LwBuilder *builder)
{
  build_operator (builder, LW_WORD_SUBTRACT,
                  get_optional_pin (builder, "borrow_in", lw_params_get (params, PULLED), LW_LOW),
                  "borrow_out");
}

static void
draw_adder (LwCanvas *canvas)
{
  draw_operator (canvas, "+");
}

static void
draw_subtractor (LwCanvas *canvas)
{
  draw_operator (canvas, "−");
}

const LwChipType adder_type = {
  sizeof (LwChipType),
  .id = "adder",
  .name = N_ ("Adder"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("A plus B plus a carry"),
  .params = params_spec,
  .shape = shape_adder,
  .build = build_adder,
  .draw = draw_adder,
};

const LwChipType subtractor_type = {
  sizeof (LwChipType),
  .id = "subtractor",
  .name = N_ ("Subtractor"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("A minus B minus a borrow"),
  .params = params_spec,
  .shape = shape_subtractor,
  .build = build_subtractor,
  .draw = draw_subtractor,
};
