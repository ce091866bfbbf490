#include "gates.h"

enum { WIDTH };
enum { IN, ENABLE, OUT };

static const LwParamSpec params_spec[] = { [WIDTH] = WIDTH_PARAM (1), { 0 } };

static void
shape_tri_state (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "enable", N_ ("Enable"), LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_pin_side (shape, ENABLE, LW_SIDE_BOTTOM);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_tri_state (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT,
                  lw_build_tri_state (builder, lw_build_pin (builder, IN), lw_build_pin (builder, ENABLE)));
}

static void
draw_tri_state (LwCanvas *canvas)
{
  double x;
  double y;

  lw_canvas_get_pin_position (canvas, ENABLE, &x, &y);
  lw_canvas_draw_lead (canvas, ENABLE, 0, y);
  stroke_points (canvas, (double[]){ 0, y, 0, 0 }, 2, 1.5);
  paint_triangle (canvas, IN, OUT, false);
}

const LwChipType tri_state_type = {
  sizeof (LwChipType),
  .id = "tri-state",
  .name = N_ ("Tri-state buffer"),
  .category = N_ ("Gates"),
  .description = N_ ("Passes its input while enabled, and otherwise lets go of the wire"),
  .params = params_spec,
  .shape = shape_tri_state,
  .build = build_tri_state,
  .draw = draw_tri_state,
};
