#include "displays.h"

#define UNLIT 0x2a2c31

enum { INPUTS };

static const LwParamSpec params_spec[] = { [INPUTS] = NUMBER_PARAM ("inputs", N_ ("Inputs"), 2, 2, 4),
                                           { 0 } };

static void
shape_palette_led (const LwParams *params, LwShape *shape)
{
  for (unsigned i = 0; i < lw_params_get (params, INPUTS); i++)
    add_numbered_pin (shape, "in", "A", i, LW_DIRECTION_IN, 1, LW_PIN_UNNAMED | LW_PIN_DEFAULT_LOW);
  lw_shape_set_size (shape, 40, 0);
  lw_shape_set_display_size (shape, 20, 20);
}

/* Returns whether it is lit. */
static bool
set_lamp (LwCanvas *canvas)
{
  static const uint32_t four[] = { UNLIT, 0x4169e1, 0x00ff00, 0xffffff };
  static const uint32_t sixteen[] = { 0x000000, 0x000080, 0x008000, 0x008080, 0x8b0000, 0xff00ff,
                                      0xffa500, 0xd3d3d3, UNLIT,    0x4169e1, 0x00ff00, 0x00ffff,
                                      0xff0000, 0xff69b4, 0xffff00, 0xffffff };
  unsigned n_inputs = lw_canvas_count_pins (canvas);
  unsigned index = n_inputs == 3 ? 8 : 0;

  for (unsigned pin = 0; pin < n_inputs; pin++)
    index |= (get_drawn_level (canvas, pin) == LW_HIGH) << pin;

  uint32_t color = n_inputs == 2 ? four[index % 4] : sixteen[index];
  lw_canvas_set_color (canvas, color, 1);
  return color != 0 && color != UNLIT;
}

static void
draw_palette_display (LwCanvas *canvas, double width, double height)
{
  set_lamp (canvas);
  paint_square_lamp (canvas, width, height);
}

static void
draw_palette_led (LwCanvas *canvas)
{
  paint_round_lamp (canvas, set_lamp (canvas));
}

const LwChipType palette_led_type = {
  sizeof (LwChipType),
  .id = "palette-led",
  .name = N_ ("Palette LED"),
  .category = N_ ("Displays"),
  .description = N_ ("Shows one of 4, 8 or 16 colours; an undefined input counts as 0"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_palette_led,
  .draw = draw_palette_led,
  .draw_display = draw_palette_display,
};
