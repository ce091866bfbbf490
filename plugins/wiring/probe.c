#include "builtin.h"

#define TEXT_SIZE 12.0

enum { WIDTH, RADIX };
enum { IN };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (1), [RADIX] = RADIX_PARAM, { 0 } };

static void
shape_probe (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, width, LW_PIN_UNNAMED | LW_PIN_KEEP_UNKNOWN);
  lw_shape_set_size (
      shape, round_up_to_pitch (measure_number (width, lw_params_get (params, RADIX), TEXT_SIZE) + 20), 20);
}

/* A tag that points at its wire. */
static void
draw_probe (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  g_autofree char *text =
      format_drawn_value (canvas, IN, lw_params_get (params, WIDTH), lw_params_get (params, RADIX));
  LwValue value = lw_canvas_get_value (canvas, IN);
  double right = lw_canvas_get_width (canvas) / 2;
  double half = get_drawn_side (canvas) / 2 - 1;
  double tip = MIN (10, right / 2);

  draw_leads (canvas);
  cairo_move_to (cr, -right, 0);
  cairo_line_to (cr, tip - right, -half);
  cairo_arc (cr, right - half, 0, half, -G_PI_2, G_PI_2);
  cairo_line_to (cr, tip - right, half);
  cairo_close_path (cr);
  lw_canvas_paint_body (canvas);
  lw_canvas_set_ink (canvas, lw_value_has_error (value) ? LW_INK_ERROR
                             : value.undefined          ? LW_INK_FAINT
                                                        : LW_INK_TEXT);
  lw_canvas_draw_monospace (canvas, text, tip / 4, 0, TEXT_SIZE, LW_ALIGN_CENTER, 2 * right - tip - 4);
}

const LwChipType probe_type = {
  sizeof (LwChipType),
  .id = "probe",
  .name = N_ ("Probe"),
  .category = N_ ("Wiring"),
  .description = N_ ("Shows the value on a wire"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_probe,
  .draw = draw_probe,
};
