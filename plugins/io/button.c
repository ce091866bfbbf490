#include "builtin.h"

enum { ACTIVE_LOW };
enum { OUT };

static const LwParamSpec params_spec[] = {
  [ACTIVE_LOW] = ACTIVE_LOW_PARAM (N_ ("It gives 0 while held, and otherwise 1")), { 0 }
};

static void
shape_button (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_button (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT,
                  build_not_if (builder, lw_build_input (builder, 1, 0), lw_params_get (params, ACTIVE_LOW)));
}

static void
press_button (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  *value = event->kind == LW_EVENT_PRESS;
}

static void
draw_button (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  bool held = get_drawn_level (canvas, OUT) ==
              (lw_params_get (lw_canvas_get_params (canvas), ACTIVE_LOW) ? LW_LOW : LW_HIGH);
  double side = get_drawn_side (canvas);

  paint_box (canvas);
  cairo_arc (cr, 0, 0, side * 0.36, 0, 2 * G_PI);
  lw_canvas_paint_body (canvas);
  cairo_arc (cr, 0, 0, side * (held ? 0.24 : 0.28), 0, 2 * G_PI);
  lw_canvas_set_ink (canvas, held ? LW_INK_HIGH : LW_INK_LOW);
  cairo_fill (cr);
}

const LwChipType button_type = {
  sizeof (LwChipType),
  .id = "button",
  .name = N_ ("Button"),
  .category = N_ ("Input"),
  .description = N_ ("1 while you hold it down"),
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER,
  .params = params_spec,
  .shape = shape_button,
  .build = build_button,
  .input = press_button,
  .draw = draw_button,
};
