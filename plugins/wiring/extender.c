#include "builtin.h"

enum { IN_WIDTH, WIDTH, FILL };
enum { FILL_ZERO, FILL_ONE, FILL_SIGN, FILL_INPUT };
enum { IN, OUT, FILL_PIN };

static const LwChoice fills[] = {
  [FILL_ZERO] = { "zero", N_ ("Zeros") },
  [FILL_ONE] = { "one", N_ ("Ones") },
  [FILL_SIGN] = { "sign", N_ ("The sign") },
  [FILL_INPUT] = { "input", N_ ("An input") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [IN_WIDTH] = LW_WIDTH_PARAM ("in_width", N_ ("Input bits"), 8, LW_MAX_WIDTH),
  [WIDTH] = LW_WIDTH_PARAM ("width", N_ ("Output bits"), 16, LW_MAX_WIDTH),
  [FILL] = CHOICE_PARAM ("fill", N_ ("Fill with"), fills),
  { 0 },
};

static void
shape_extender (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, IN_WIDTH), LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  if (lw_params_get (params, FILL) == FILL_INPUT)
    add_side_input (shape, "fill", N_ ("Fill"), 1, LW_PIN_UNNAMED, LW_SIDE_TOP);
  lw_shape_set_size (shape, 60, 40);
}

static LwSignal
build_fill (const LwParams *params, LwBuilder *builder)
{
  switch (lw_params_get (params, FILL)) {
  case FILL_SIGN:
    return lw_build_slice (builder, lw_build_pin (builder, IN), lw_params_get (params, IN_WIDTH) - 1, 1);
  case FILL_INPUT:
    return lw_build_pin (builder, FILL_PIN);
  default:
    return build_number (builder, 1, lw_params_get (params, FILL) == FILL_ONE);
  }
}

static void
build_extender (const LwParams *params, LwBuilder *builder)
{
  unsigned width = lw_params_get (params, WIDTH);
  LwSignal extended = lw_build_concat (builder, lw_build_pin (builder, IN),
                                       lw_build_repeat (builder, build_fill (params, builder), width));

  lw_build_drive (builder, OUT, lw_build_slice (builder, extended, 0, width));
}

static void
draw_extender (LwCanvas *canvas)
{
  static const char *const signs[] = { "0…", "1…", "±…", "?…" };
  const LwParams *params = lw_canvas_get_params (canvas);
  g_autofree char *widths = g_strdup_printf ("%u→%u", (unsigned)lw_params_get (params, IN_WIDTH),
                                             (unsigned)lw_params_get (params, WIDTH));

  paint_box (canvas);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_monospace (canvas, widths, 0, -6, 12, LW_ALIGN_CENTER, lw_canvas_get_width (canvas) - 10);
  lw_canvas_set_ink (canvas, LW_INK_FAINT);
  lw_canvas_draw_text (canvas, signs[lw_params_get (params, FILL)], 0, 9, 10, LW_ALIGN_CENTER);
}

const LwChipType extender_type = {
  sizeof (LwChipType),
  .id = "extender",
  .name = N_ ("Bit extender"),
  .category = N_ ("Wiring"),
  .description = N_ ("Makes a bus wider by adding high bits, or narrower by dropping them"),
  .params = params_spec,
  .shape = shape_extender,
  .build = build_extender,
  .draw = draw_extender,
};
