#include "builtin.h"

enum { WIDTH, VALUE, SEPARATE };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (4),
  [VALUE] = { .id = "value", .name = N_ ("Value at the start"), .kind = LW_PARAM_BITS },
  [SEPARATE] = SEPARATE_PARAM,
  { 0 },
};

/* The highest bit is on the left, as in a written number. */
static void
shape_switches (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  if (!lw_params_get (params, SEPARATE))
    lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, width, LW_PIN_UNNAMED);
  for (unsigned bit = 0; lw_params_get (params, SEPARATE) && bit < width; bit++)
    lw_shape_place_pin (shape, add_numbered_pin (shape, "out", "Y", bit, LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED),
                        LW_SIDE_BOTTOM, 10.0 * (width - 1) - 20.0 * bit);
  lw_shape_set_size (shape, 20 * width, 40);
}

static void
build_switches (const LwParams *params, LwBuilder *builder)
{
  unsigned width = lw_params_get (params, WIDTH);
  LwSignal value = lw_build_input (builder, width, lw_params_get (params, VALUE));

  if (!lw_params_get (params, SEPARATE))
    lw_build_drive (builder, 0, value);
  for (unsigned bit = 0; lw_params_get (params, SEPARATE) && bit < width; bit++)
    lw_build_drive (builder, bit, lw_build_slice (builder, value, bit, 1));
}

static void
press_switches (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  int width = (int)lw_params_get (params, WIDTH);
  int place = (int)(event->x * (float)width);

  if (event->kind == LW_EVENT_PRESS)
    *value ^= UINT64_C (1) << (width - 1 - CLAMP (place, 0, width - 1));
}

static void
draw_switches (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  unsigned width = lw_params_get (params, WIDTH);
  double pitch = lw_canvas_get_width (canvas) / width;
  double slot = lw_canvas_get_height (canvas) * 0.66;

  paint_box (canvas);
  for (unsigned bit = 0; bit < width; bit++) {
    LwLevel level = lw_params_get (params, SEPARATE)
                        ? get_drawn_level (canvas, bit)
                        : lw_value_get_level (lw_canvas_get_value (canvas, 0), bit);
    double x = pitch * ((width - 1) / 2.0 - bit);

    lw_canvas_add_rounded_rectangle (canvas, x - pitch * 0.28, -slot / 2, pitch * 0.56, slot, 2);
    lw_canvas_set_ink (canvas, level == LW_HIGH ? LW_INK_HIGH : LW_INK_LOW);
    cairo_fill (cr);
    lw_canvas_add_rounded_rectangle (canvas, x - pitch * 0.2, slot * (level == LW_HIGH ? -0.44 : 0.04),
                                     pitch * 0.4, slot * 0.4, 1.5);
    cairo_set_source_rgb (cr, 1, 1, 1);
    cairo_fill (cr);
  }
}

const LwChipType dip_switches_type = {
  sizeof (LwChipType),
  .id = "dip-switches",
  .name = N_ ("DIP switches"),
  .category = N_ ("Input"),
  .description = N_ ("A row of switches, one for each bit of a number"),
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER | LW_CHIP_TYPED,
  .params = params_spec,
  .shape = shape_switches,
  .build = build_switches,
  .input = press_switches,
  .draw = draw_switches,
};
