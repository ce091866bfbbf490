/* 14- and 16-segment displays. The second splits the top and bottom bars in two. */
#include "displays.h"

#define STARBURST_WIDTH 100.0

enum { COLOR, ACTIVE_LOW };

typedef enum { IN_14 = 1, IN_16 = 2, IN_BOTH = 3 } Kind;

/* The ends are in halves of the character from its middle. */
static const struct {
  const char *id;
  Kind kinds;
  double x1, y1, x2, y2;
} segments[] = {
  { "a", IN_14, -1, -1, 1, -1 },
  { "a1", IN_16, -1, -1, 0, -1 },
  { "a2", IN_16, 0, -1, 1, -1 },
  { "b", IN_BOTH, 1, -1, 1, 0 },
  { "c", IN_BOTH, 1, 0, 1, 1 },
  { "d", IN_14, -1, 1, 1, 1 },
  { "d1", IN_16, -1, 1, 0, 1 },
  { "d2", IN_16, 0, 1, 1, 1 },
  { "e", IN_BOTH, -1, 0, -1, 1 },
  { "f", IN_BOTH, -1, -1, -1, 0 },
  { "g1", IN_BOTH, -1, 0, 0, 0 },
  { "g2", IN_BOTH, 0, 0, 1, 0 },
  { "h", IN_BOTH, -0.82, -0.88, -0.18, -0.12 },
  { "j", IN_BOTH, 0, -0.92, 0, 0 },
  { "k", IN_BOTH, 0.82, -0.88, 0.18, -0.12 },
  { "l", IN_BOTH, 0.18, 0.12, 0.82, 0.88 },
  { "m", IN_BOTH, 0, 0, 0, 0.92 },
  { "n", IN_BOTH, -0.18, 0.12, -0.82, 0.88 },
};

static const LwParamSpec params_spec[] = {
  [COLOR] = LAMP_COLOR_PARAM, [ACTIVE_LOW] = LIT_AT_ZERO_PARAM, { 0 }
};

static void
shape_starburst (const LwParams *params, LwShape *shape, Kind kind)
{
  LwPinFlags unlit = lw_params_get (params, ACTIVE_LOW) ? LW_PIN_DEFAULT_HIGH : LW_PIN_DEFAULT_LOW;
  unsigned n_left = kind == IN_14 ? 8 : 9;

  for (unsigned i = 0, pin = 0; i < G_N_ELEMENTS (segments); i++) {
    g_autofree char *name = g_ascii_strup (segments[i].id, -1);

    if (segments[i].kinds & kind)
      add_side_input (shape, segments[i].id, name, 1, unlit, pin++ < n_left ? LW_SIDE_LEFT : LW_SIDE_RIGHT);
  }
  add_side_input (shape, "dot", "DP", 1, unlit, LW_SIDE_RIGHT);
  lw_shape_set_size (shape, 160, 20 * n_left);
  lw_shape_set_display_size (shape, STARBURST_WIDTH, DIGIT_HEIGHT);
}

static void
shape_fourteen (const LwParams *params, LwShape *shape)
{
  shape_starburst (params, shape, IN_14);
}

static void
shape_sixteen (const LwParams *params, LwShape *shape)
{
  shape_starburst (params, shape, IN_16);
}

static void
draw_starburst_display (LwCanvas *canvas, double width, double height)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  Kind kind = lw_canvas_count_pins (canvas) > 16 ? IN_16 : IN_14;
  uint32_t color = lw_params_get (params, COLOR);
  bool active_low = lw_params_get (params, ACTIVE_LOW);
  double x = width * 0.32;
  double y = height * 0.39;
  unsigned pin = 0;

  paint_backing (canvas, width, height);
  for (unsigned i = 0; i < G_N_ELEMENTS (segments); i++) {
    if (!(segments[i].kinds & kind))
      continue;
    add_segment (cr, segments[i].x1 * x, segments[i].y1 * y, segments[i].x2 * x, segments[i].y2 * y,
                 width * 0.08);
    lw_canvas_set_lamp (canvas, color, get_lamp_level (canvas, pin++, active_low));
    cairo_fill (cr);
  }
  paint_decimal_point (canvas, width, height, color, get_lamp_level (canvas, pin, active_low));
}

static void
draw_starburst (LwCanvas *canvas)
{
  draw_panel (canvas, draw_starburst_display, STARBURST_WIDTH, DIGIT_HEIGHT);
}

const LwChipType fourteen_segment_type = {
  sizeof (LwChipType),
  .id = "fourteen-segment",
  .name = N_ ("14-segment display"),
  .category = N_ ("Displays"),
  .description = N_ ("A letter or digit with one input for each bar"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_fourteen,
  .draw = draw_starburst,
  .draw_display = draw_starburst_display,
};

const LwChipType sixteen_segment_type = {
  sizeof (LwChipType),
  .id = "sixteen-segment",
  .name = N_ ("16-segment display"),
  .category = N_ ("Displays"),
  .description = N_ ("A letter or digit with one input for each bar, the top and bottom ones in halves"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_sixteen,
  .draw = draw_starburst,
  .draw_display = draw_starburst_display,
};
