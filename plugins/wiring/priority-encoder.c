#include "plexer.h"

enum { INDEX_WIDTH, WHEN_IDLE, WHEN_DISABLED, PULLS_INPUTS };

static const LwParamSpec params_spec[] = {
  [INDEX_WIDTH] = SELECT_WIDTH_PARAM (2),
  [WHEN_IDLE] = FOLDED_CHOICE ("idle", N_ ("Output with no input at 1"), rests),
  [WHEN_DISABLED] = DISABLED_PARAM,
  [PULLS_INPUTS] = PULLED_PARAM,
  { 0 },
};

static void
shape_encoder (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, INDEX_WIDTH);

  for (unsigned i = 0; i < 1U << width; i++)
    add_numbered_pin (shape, "in", "", i, LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  add_side_input (shape, "enable", "EN", 1, LW_PIN_DEFAULT_HIGH, LW_SIDE_BOTTOM);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, width, 0);
  lw_shape_add_pin (shape, "any", "ANY", LW_DIRECTION_OUT, 1, 0);
  lw_shape_set_pin_side (shape, lw_shape_add_pin (shape, "enable_out", "EO", LW_DIRECTION_OUT, 1, 0),
                         LW_SIDE_TOP);
  lw_shape_set_title (shape, "PRI");
  lw_shape_set_size (shape, 80, 0);
}

static void
build_encoder (const LwParams *params, LwBuilder *builder)
{
  unsigned width = lw_params_get (params, INDEX_WIDTH);
  bool pulled = lw_params_get (params, PULLS_INPUTS);
  LwSignal enable = get_optional_pin (builder, "enable", pulled, LW_HIGH);
  LwSignal none = build_number (builder, 1, 1);
  LwSignal terms[MAX_WAYS];

  /* From the highest input down, so that a 1 hides whatever is below it. */
  for (unsigned i = 1U << width; i-- > 0;) {
    LwSignal input =
        pulled ? build_pulled (builder, lw_build_pin (builder, i), LW_LOW) : lw_build_pin (builder, i);

    terms[i] = build_both (builder, lw_build_repeat (builder, build_both (builder, input, none), width),
                           build_number (builder, width, i));
    none = build_both (builder, none, lw_build_not (builder, input));
  }

  LwSignal any = lw_build_not (builder, none);
  LwSignal index = lw_build_gate (builder, LW_GATE_OR, terms, 1U << width);
  if (lw_params_get (params, WHEN_IDLE) == REST_FLOATING)
    index = lw_build_tri_state (builder, index, any);
  drive_pin (builder, "out", build_passing (builder, index, enable, lw_params_get (params, WHEN_DISABLED)));
  drive_pin (builder, "any", build_both (builder, enable, any));
  drive_pin (builder, "enable_out", build_both (builder, enable, none));
}

const LwChipType priority_encoder_type = {
  sizeof (LwChipType),
  .id = "priority-encoder",
  .name = N_ ("Priority encoder"),
  .category = N_ ("Selectors"),
  .description = N_ ("Gives the number of the highest input that is 1"),
  .params = params_spec,
  .shape = shape_encoder,
  .build = build_encoder,
};
