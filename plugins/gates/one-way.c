#include "gates.h"

#include <math.h>

enum { WIDTH };
enum { IN, OUT };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (1), { 0 } };

static void
shape_one_way (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 20, 20);
}

static void
build_one_way (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT, lw_build_one_way (builder, lw_build_pin (builder, IN)));
}

/* An arrowhead towards the output, which an importer may have put at any angle. */
static void
draw_one_way (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double x;
  double y;

  lw_canvas_draw_lead (canvas, IN, 0, 0);
  lw_canvas_draw_lead (canvas, OUT, 0, 0);
  lw_canvas_get_pin_position (canvas, OUT, &x, &y);
  cairo_rotate (cr, atan2 (y, x));
  cairo_move_to (cr, -5, -5);
  cairo_line_to (cr, 6, 0);
  cairo_line_to (cr, -5, 5);
  cairo_fill (cr);
}

const LwChipType one_way_type = {
  sizeof (LwChipType),
  .id = "one-way",
  .name = N_ ("One-way"),
  .category = N_ ("Gates"),
  .description = N_ ("Copies all four values in one direction, and never takes a tick"),
  .params = params_spec,
  .shape = shape_one_way,
  .build = build_one_way,
  .draw = draw_one_way,
};
