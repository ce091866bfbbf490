#include "builtin.h"

enum { LEVEL };
enum { IN, OUT };

static const LwParamSpec params_spec[] = {
  [LEVEL] = FLAG_PARAM ("high", N_ ("Fall back on 1"), false, NULL),
  { 0 },
};

static void
shape_fallback (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 20);
}

static void
build_fallback (const LwParams *params, LwBuilder *builder)
{
  bool high = lw_params_get (params, LEVEL);
  LwSignal differs = lw_build_is_low (builder, build_not_if (builder, lw_build_pin (builder, IN), !high));

  lw_build_drive (builder, OUT, build_not_if (builder, differs, high));
}

static void
draw_fallback (LwCanvas *canvas)
{
  paint_box (canvas);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_text (canvas, lw_params_get (lw_canvas_get_params (canvas), LEVEL) ? "?1" : "?0", 0, 0,
                       lw_canvas_get_height (canvas) * 0.65, LW_ALIGN_CENTER);
}

const LwChipType fallback_type = {
  sizeof (LwChipType),
  .id = "fallback",
  .name = N_ ("Fallback"),
  .category = N_ ("Wiring"),
  .description = N_ ("Passes 0 and 1, and gives a chosen level for unknown and error"),
  .params = params_spec,
  .shape = shape_fallback,
  .build = build_fallback,
  .draw = draw_fallback,
};
