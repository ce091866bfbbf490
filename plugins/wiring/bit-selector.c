#include "plexer.h"

enum { WIDTH, GROUP };
enum { IN, SELECT, OUT };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8),
  [GROUP] = LW_WIDTH_PARAM ("group", N_ ("Output bits"), 1, LW_MAX_WIDTH),
  { 0 },
};

static unsigned
get_select_width (const LwParams *params)
{
  return g_bit_storage ((lw_params_get (params, WIDTH) - 1) / lw_params_get (params, GROUP));
}

static void
shape_selector (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  add_side_input (shape, "select", N_ ("Select"), get_select_width (params), LW_PIN_UNNAMED, LW_SIDE_BOTTOM);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, GROUP), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_selector (const LwParams *params, LwBuilder *builder)
{
  unsigned group = lw_params_get (params, GROUP);
  unsigned n_groups = 1U << get_select_width (params);
  LwSignal zeros = lw_build_repeat (builder, build_number (builder, 1, 0), n_groups * group);
  LwSignal padded = lw_build_concat (builder, lw_build_pin (builder, IN), zeros);
  LwSignal inputs[1 + MAX_WAYS] = { lw_build_pin (builder, SELECT) };

  for (unsigned i = 0; i < n_groups; i++)
    inputs[1 + i] = lw_build_slice (builder, padded, i * group, group);
  lw_build_drive (builder, OUT, lw_build_word (builder, LW_WORD_SELECT, inputs, 1 + n_groups));
}

static void
draw_selector (LwCanvas *canvas)
{
  paint_trapezium (canvas, 1);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_monospace (canvas, "[n]", 0, 0, 12, LW_ALIGN_CENTER, lw_canvas_get_width (canvas) - 8);
}

const LwChipType bit_selector_type = {
  sizeof (LwChipType),
  .id = "bit-selector",
  .name = N_ ("Bit selector"),
  .category = N_ ("Selectors"),
  .description = N_ ("Picks one bit, or one group of bits, out of a bus"),
  .params = params_spec,
  .shape = shape_selector,
  .build = build_selector,
  .draw = draw_selector,
};
