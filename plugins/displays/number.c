#include "displays.h"

#define TEXT_SIZE 20.0

enum { WIDTH, RADIX, COLOR };
enum { IN };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8),
  [RADIX] = { .id = "radix",
              .name = N_ ("Base"),
              .kind = LW_PARAM_CHOICE,
              .choices = radixes,
              .initial = LW_RADIX_UNSIGNED },
  [COLOR] = LAMP_COLOR_PARAM,
  { 0 },
};

static void
shape_number (const LwParams *params, LwShape *shape)
{
  double length = round_up_to_pitch (
      measure_number (lw_params_get (params, WIDTH), lw_params_get (params, RADIX), TEXT_SIZE) + 22);

  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, length, 40);
  lw_shape_set_display_size (shape, length - 8, 32);
}

static void
draw_number_display (LwCanvas *canvas, double width, double height)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  g_autofree char *text =
      format_drawn_value (canvas, IN, lw_params_get (params, WIDTH), lw_params_get (params, RADIX));

  paint_backing (canvas, width, height);
  lw_canvas_set_color (canvas, lw_params_get (params, COLOR),
                       lw_canvas_get_value (canvas, IN).undefined ? 0.55 : 1);
  lw_canvas_draw_monospace (canvas, text, width / 2 - height * 0.2, 0, height * 0.625, LW_ALIGN_END,
                            width - height * 0.4);
}

static void
draw_number (LwCanvas *canvas)
{
  paint_box (canvas);
  draw_number_display (canvas, lw_canvas_get_width (canvas) - 8, lw_canvas_get_height (canvas) - 8);
}

const LwChipType number_type = {
  sizeof (LwChipType),
  .id = "number",
  .name = N_ ("Number display"),
  .category = N_ ("Displays"),
  .description = N_ ("Shows a bus as a number"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_number,
  .draw = draw_number,
  .draw_display = draw_number_display,
};
