#include "builtin.h"

enum { STARTS_ON };
enum { OUT };

static const LwParamSpec params_spec[] = { [STARTS_ON] = FLAG_PARAM ("on", N_ ("Starts on"), false, NULL),
                                           { 0 } };

static void
shape_switch (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 20);
}

static void
build_switch (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT, lw_build_input (builder, 1, lw_params_get (params, STARTS_ON)));
}

static void
press_switch (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  *value ^= event->kind == LW_EVENT_PRESS;
}

static void
draw_switch (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  bool on = get_drawn_level (canvas, OUT) == LW_HIGH;
  double right = lw_canvas_get_width (canvas) / 2;
  double radius = MIN (lw_canvas_get_height (canvas), right) / 2;

  draw_leads (canvas);
  lw_canvas_add_rounded_rectangle (canvas, -right, -radius, 2 * right, 2 * radius, radius);
  lw_canvas_set_ink (canvas, on ? LW_INK_HIGH : LW_INK_LOW);
  cairo_fill_preserve (cr);
  lw_canvas_set_ink (canvas, LW_INK_OUTLINE);
  cairo_stroke (cr);
  cairo_arc (cr, on ? right - radius : radius - right, 0, radius * 0.7, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

const LwChipType switch_type = {
  sizeof (LwChipType),
  .id = "switch",
  .name = N_ ("Switch"),
  .category = N_ ("Input"),
  .description = N_ ("Changes between 0 and 1 at each click"),
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER,
  .params = params_spec,
  .shape = shape_switch,
  .build = build_switch,
  .input = press_switch,
  .draw = draw_switch,
};
