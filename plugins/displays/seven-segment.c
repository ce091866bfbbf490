#include "displays.h"

enum { COLOR, EXTRA, SECOND_COLOR, ACTIVE_LOW };
enum { EXTRA_DOT, EXTRA_COLOR, EXTRA_NONE };
enum { EXTRA_PIN = N_SEGMENTS };

static const LwChoice extras[] = {
  [EXTRA_DOT] = { "dot", N_ ("Decimal point") },
  [EXTRA_COLOR] = { "color", N_ ("Second colour") },
  [EXTRA_NONE] = { "none", N_ ("None") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [COLOR] = LAMP_COLOR_PARAM,
  [EXTRA] = { .id = "extra", .name = N_ ("Eighth input"), .kind = LW_PARAM_CHOICE, .choices = extras },
  [SECOND_COLOR] = COLOR_PARAM ("second_color", N_ ("Second colour"), 0x2f9bff),
  [ACTIVE_LOW] = LIT_AT_ZERO_PARAM,
  { 0 },
};

static void
shape_digit (const LwParams *params, LwShape *shape)
{
  LwPinFlags unlit = lw_params_get (params, ACTIVE_LOW) ? LW_PIN_DEFAULT_HIGH : LW_PIN_DEFAULT_LOW;

  for (unsigned i = 0; i < N_SEGMENTS; i++)
    lw_shape_add_pin (shape, (char[]){ 'a' + i, 0 }, (char[]){ 'A' + i, 0 }, LW_DIRECTION_IN, 1, unlit);
  if (lw_params_get (params, EXTRA) == EXTRA_DOT)
    lw_shape_add_pin (shape, "dot", "DP", LW_DIRECTION_IN, 1, unlit);
  else if (lw_params_get (params, EXTRA) == EXTRA_COLOR)
    lw_shape_add_pin (shape, "color", "COL", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_set_size (shape, 120, 160);
  lw_shape_set_display_size (shape, DIGIT_WIDTH, DIGIT_HEIGHT);
}

static void
draw_digit_display (LwCanvas *canvas, double width, double height)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  bool second =
      lw_params_get (params, EXTRA) == EXTRA_COLOR && get_drawn_level (canvas, EXTRA_PIN) == LW_HIGH;
  uint32_t color = lw_params_get (params, second ? SECOND_COLOR : COLOR);
  bool active_low = lw_params_get (params, ACTIVE_LOW);
  LwLevel levels[N_SEGMENTS];

  for (unsigned i = 0; i < N_SEGMENTS; i++)
    levels[i] = get_lamp_level (canvas, i, active_low);
  paint_digit (canvas, width, height, color, levels);
  if (lw_params_get (params, EXTRA) == EXTRA_DOT)
    paint_decimal_point (canvas, width, height, color, get_lamp_level (canvas, EXTRA_PIN, active_low));
}

static void
draw_digit (LwCanvas *canvas)
{
  draw_panel (canvas, draw_digit_display, DIGIT_WIDTH, DIGIT_HEIGHT);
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
