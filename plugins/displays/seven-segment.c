#include "displays.h"

#define N_SEGMENTS 7

enum { COLOR, EXTRA, SECOND_COLOR };
enum { EXTRA_DOT, EXTRA_COLOR, EXTRA_NONE };
enum { EXTRA_PIN = N_SEGMENTS };

static const LwChoice extras[] = {
  [EXTRA_DOT] = { "dot", N_ ("Decimal point") },
  [EXTRA_COLOR] = { "color", N_ ("Second colour") },
  [EXTRA_NONE] = { "none", N_ ("None") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [COLOR] = COLOR_PARAM ("color", N_ ("Colour"), 0xff4a3d),
  [EXTRA] = { .id = "extra", .name = N_ ("Eighth input"), .kind = LW_PARAM_CHOICE, .choices = extras },
  [SECOND_COLOR] = COLOR_PARAM ("second_color", N_ ("Second colour"), 0x2f9bff),
  { 0 },
};

static void
shape_digit (const LwParams *params, LwShape *shape)
{
  for (unsigned i = 0; i < N_SEGMENTS; i++)
    lw_shape_add_pin (shape, (char[]){ 'a' + i, 0 }, (char[]){ 'A' + i, 0 }, LW_DIRECTION_IN, 1,
                      LW_PIN_DEFAULT_LOW);
  if (lw_params_get (params, EXTRA) == EXTRA_DOT)
    lw_shape_add_pin (shape, "dot", "DP", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  else if (lw_params_get (params, EXTRA) == EXTRA_COLOR)
    lw_shape_add_pin (shape, "color", "COL", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_set_size (shape, 120, 160);
  lw_shape_set_display_size (shape, 80, 140);
}

/* A bar with pointed ends, from (@x, @y) by (@dx, @dy), one of which is 0. */
static void
add_segment (cairo_t *cr, double x, double y, double dx, double dy, double half)
{
  double along_x = dx != 0 ? half : 0;
  double along_y = dy != 0 ? half : 0;

  cairo_move_to (cr, x + along_x * 0.3, y + along_y * 0.3);
  cairo_line_to (cr, x + along_x * 1.3 + along_y, y + along_y * 1.3 + along_x);
  cairo_line_to (cr, x + dx - along_x * 1.3 + along_y, y + dy - along_y * 1.3 + along_x);
  cairo_line_to (cr, x + dx - along_x * 0.3, y + dy - along_y * 0.3);
  cairo_line_to (cr, x + dx - along_x * 1.3 - along_y, y + dy - along_y * 1.3 - along_x);
  cairo_line_to (cr, x + along_x * 1.3 - along_y, y + along_y * 1.3 - along_x);
}

static void
draw_digit_display (LwCanvas *canvas, double width, double height)
{
  /* Where each starts, in halves of the digit from its middle, and whether it stands upright. */
  static const int segments[N_SEGMENTS][3] = { { -1, -1, 0 }, { 1, -1, 1 },  { 1, 0, 1 }, { -1, 1, 0 },
                                               { -1, 0, 1 },  { -1, -1, 1 }, { -1, 0, 0 } };
  const LwParams *params = lw_canvas_get_params (canvas);
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  bool second =
      lw_params_get (params, EXTRA) == EXTRA_COLOR && get_drawn_level (canvas, EXTRA_PIN) == LW_HIGH;
  uint32_t color = lw_params_get (params, second ? SECOND_COLOR : COLOR);
  double x = width * 0.29;
  double y = height * 0.38;

  paint_backing (canvas, width, height);
  for (unsigned i = 0; i < N_SEGMENTS; i++) {
    add_segment (cr, segments[i][0] * x, segments[i][1] * y, segments[i][2] ? 0 : 2 * x,
                 segments[i][2] ? y : 0, width * 0.07);
    lw_canvas_set_lamp (canvas, color, get_drawn_level (canvas, i));
    cairo_fill (cr);
  }
  if (lw_params_get (params, EXTRA) == EXTRA_DOT) {
    cairo_arc (cr, width * 0.41, height * 0.42, width * 0.06, 0, 2 * G_PI);
    lw_canvas_set_lamp (canvas, color, get_drawn_level (canvas, EXTRA_PIN));
    cairo_fill (cr);
  }
}

static void
draw_digit (LwCanvas *canvas)
{
  double width = lw_canvas_get_width (canvas) - 38;

  lw_canvas_draw_box (canvas, NULL);
  cairo_translate (lw_canvas_get_cairo (canvas), 11, 0);
  draw_digit_display (canvas, width, MIN (width * 1.75, lw_canvas_get_height (canvas) - 16));
}

const LwChipType seven_segment_type = {
  sizeof (LwChipType),
  .id = "seven-segment",
  .name = N_ ("7-segment display"),
  .category = N_ ("Displays"),
  .description = N_ ("A digit with one input for each bar"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_digit,
  .draw = draw_digit,
  .draw_display = draw_digit_display,
};
