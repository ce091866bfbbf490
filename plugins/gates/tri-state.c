#include "gates.h"

enum { WIDTH, ACTIVE_LOW };
enum { IN, ENABLE, OUT };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (1),
  [ACTIVE_LOW] = ACTIVE_LOW_PARAM (N_ ("It is enabled by a 0")),
  { 0 },
};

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
build_driver (const LwParams *params, LwBuilder *builder, bool inverts)
{
  LwSignal input = build_not_if (builder, lw_build_pin (builder, IN), inverts);
  LwSignal enable =
      build_not_if (builder, lw_build_pin (builder, ENABLE), lw_params_get (params, ACTIVE_LOW));

  lw_build_drive (builder, OUT, lw_build_tri_state (builder, input, enable));
}

static void
build_tri_state (const LwParams *params, LwBuilder *builder)
{
  build_driver (params, builder, false);
}

static void
build_inverter (const LwParams *params, LwBuilder *builder)
{
  build_driver (params, builder, true);
}

static void
draw_driver (LwCanvas *canvas, bool inverts)
{
  double x;
  double y;

  lw_canvas_get_pin_position (canvas, ENABLE, &x, &y);
  x = lw_canvas_get_pin_side (canvas, ENABLE) == LW_SIDE_LEFT ? 0 : CLAMP (x, -6, 5);
  lw_canvas_draw_lead (canvas, ENABLE, x, y);
  stroke_points (canvas, (double[]){ x, y, x, 0 }, 2, 1.5);
  paint_buffer (canvas, IN, OUT, inverts);
  if (lw_params_get (lw_canvas_get_params (canvas), ACTIVE_LOW))
    paint_bubble (canvas, x - BUBBLE_SIZE / 2,
                  copysign (lw_canvas_get_symbols (canvas) == LW_SYMBOLS_IEC ? 14.5 : 9, y));
}

static void
draw_tri_state (LwCanvas *canvas)
{
  draw_driver (canvas, false);
}

static void
draw_inverter (LwCanvas *canvas)
{
  draw_driver (canvas, true);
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

const LwChipType tri_state_inverter_type = {
  sizeof (LwChipType),
  .id = "tri-state-inverter",
  .name = N_ ("Tri-state inverter"),
  .category = N_ ("Gates"),
  .description = N_ ("Gives the opposite of its input while enabled, and otherwise lets go of the wire"),
  .params = params_spec,
  .shape = shape_tri_state,
  .build = build_inverter,
  .draw = draw_inverter,
};
