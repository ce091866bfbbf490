#include "plexer.h"

const LwChoice rests[] = {
  [REST_ZERO] = { "zero", N_ ("Zero") },
  [REST_FLOATING] = { "floating", N_ ("Floating") },
  { 0 },
};

unsigned
count_ways (const LwParams *params)
{
  unsigned most = 1U << lw_params_get (params, SELECT_WIDTH);

  return lw_params_get (params, WAYS) > 0 ? MIN (lw_params_get (params, WAYS), most) : most;
}

void
shape_controls (const LwParams *params, LwShape *shape)
{
  unsigned select_width = lw_params_get (params, SELECT_WIDTH);
  unsigned n_selects = lw_params_get (params, SEPARATE_SELECT) ? select_width : 1;

  if (!lw_params_get (params, SEPARATE_SELECT))
    add_side_input (shape, "select", N_ ("Select"), select_width, LW_PIN_UNNAMED, LW_SIDE_BOTTOM);
  for (unsigned i = 0; lw_params_get (params, SEPARATE_SELECT) && i < select_width; i++)
    lw_shape_set_pin_side (shape,
                           add_numbered_pin (shape, "select", "S", i, LW_DIRECTION_IN, 1, LW_PIN_UNNAMED),
                           LW_SIDE_BOTTOM);
  if (lw_params_get (params, HAS_ENABLE))
    add_side_input (shape, "enable", N_ ("Enable"), 1, LW_PIN_UNNAMED | LW_PIN_DEFAULT_HIGH, LW_SIDE_TOP);
  lw_shape_set_size (shape, 20 * MAX (n_selects, 2), 20 * count_ways (params) + 20);
}

LwSignal
get_select (const LwParams *params, LwBuilder *builder)
{
  LwSignal select = get_pin (builder, "select");

  LwSignal previous = LW_NO_SIGNAL;

  for (unsigned i = 0; lw_params_get (params, SEPARATE_SELECT) && i < lw_params_get (params, SELECT_WIDTH);
       i++) {
    LwSignal bit = get_numbered_pin (builder, "select", i);

    previous =
        previous && lw_params_get (params, FIRST_DECIDES) ? build_choice (builder, previous, bit, bit) : bit;
    select = lw_build_concat (builder, select, previous);
  }
  return select;
}

LwSignal
get_enable (const LwParams *params, LwBuilder *builder)
{
  return get_optional_pin (builder, "enable", lw_params_get (params, PULLED), LW_HIGH);
}

LwSignal
build_passing (LwBuilder *builder, LwSignal signal, LwSignal condition, int64_t rest)
{
  if (!condition)
    return signal;
  if (rest == REST_FLOATING)
    return lw_build_tri_state (builder, signal, condition);
  return build_choice (builder, condition, build_number (builder, lw_build_get_width (builder, signal), 0),
                       signal);
}

void
paint_trapezium (LwCanvas *canvas, double narrow)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double x = narrow * lw_canvas_get_width (canvas) / 2;
  double half = lw_canvas_get_height (canvas) / 2;
  double short_half = half - MIN (16, half / 2);

  draw_leads (canvas);
  cairo_move_to (cr, -x, -half);
  cairo_line_to (cr, x, -short_half);
  cairo_line_to (cr, x, short_half);
  cairo_line_to (cr, -x, half);
  cairo_close_path (cr);
  lw_canvas_paint_body (canvas);
}

/* The way that is selected, or none of them. */
static uint64_t
get_drawn_way (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  bool separate = lw_params_get (params, SEPARATE_SELECT);
  unsigned first = lw_canvas_find_pin (canvas, separate ? "select0" : "select");
  uint64_t way = 0;

  if (lw_params_get (params, HAS_ENABLE) &&
      get_drawn_level (canvas, lw_canvas_find_pin (canvas, "enable")) == LW_LOW)
    return MAX_WAYS;
  for (unsigned i = 0; i < (separate ? lw_params_get (params, SELECT_WIDTH) : 1); i++) {
    LwValue value = lw_canvas_get_value (canvas, first + i);
    way |= value.undefined ? MAX_WAYS : value.bits << i;
  }
  return way;
}

void
draw_plexer (LwCanvas *canvas, unsigned first_way, double narrow, bool shows_path)
{
  unsigned n_ways = count_ways (lw_canvas_get_params (canvas));
  double right = lw_canvas_get_width (canvas) / 2;
  double size = lw_canvas_get_height (canvas) / n_ways < 18 ? 7 : 9;
  uint64_t chosen = get_drawn_way (canvas);

  paint_trapezium (canvas, narrow);
  for (unsigned way = 0; way < n_ways; way++) {
    g_autofree char *number = g_strdup_printf ("%u", way);
    double x;
    double y;

    lw_canvas_get_pin_position (canvas, first_way + way, &x, &y);
    lw_canvas_set_ink (canvas, way == chosen ? LW_INK_TEXT : LW_INK_FAINT);
    lw_canvas_draw_text (canvas, number, narrow * (5 - right), y, size,
                         narrow > 0 ? LW_ALIGN_START : LW_ALIGN_END);
    if (way == chosen && shows_path && right >= 15)
      stroke_points (
          canvas, (double[]){ narrow * (17 - right), y, narrow * (right - 6), 0, narrow * right, 0 }, 3, 1);
  }
}
