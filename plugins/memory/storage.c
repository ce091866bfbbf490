#include "storage.h"

#define WORD_SIZE 11.0

const LwChoice triggers[] = {
  [LW_TRIGGER_RISING] = { "rising", N_ ("Rising edge") },
  [LW_TRIGGER_FALLING] = { "falling", N_ ("Falling edge") },
  [LW_TRIGGER_HIGH] = { "high", N_ ("While high") },
  [LW_TRIGGER_LOW] = { "low", N_ ("While low") },
  { 0 },
};

const LwChoice edges[] = {
  [LW_TRIGGER_RISING] = { "rising", N_ ("Rising edge") },
  [LW_TRIGGER_FALLING] = { "falling", N_ ("Falling edge") },
  { 0 },
};

LwStorage
get_storage_inputs (const LwParams *params, LwBuilder *builder)
{
  bool pulled = lw_params_get (params, STORAGE_PULLED);
  LwStorage inputs = { .clock = get_pin (builder, "clock"),
                       .trigger = lw_params_get (params, STORAGE_TRIGGER),
                       .flags = storage_flag (params, STORAGE_HOLD, LW_STORAGE_HOLD_ON_UNKNOWN) };

  inputs.enable = get_optional_pin (builder, "enable", pulled, LW_HIGH);
  inputs.clear = get_optional_pin (builder, "clear", pulled, LW_LOW);
  return inputs;
}

void
add_enable_pin (LwShape *shape)
{
  lw_shape_add_pin (shape, "enable", "EN", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_HIGH);
}

void
add_clear_pin (LwShape *shape)
{
  add_side_input (shape, "clear", "CLR", 1, LW_PIN_DEFAULT_LOW, LW_SIDE_BOTTOM);
}

void
add_complementary_outputs (LwShape *shape, unsigned width, double offset)
{
  lw_shape_place_pin (shape, lw_shape_add_pin (shape, "q", "Q", LW_DIRECTION_OUT, width, 0), LW_SIDE_RIGHT,
                      -offset);
  lw_shape_place_pin (shape, lw_shape_add_pin (shape, "not_q", "~Q", LW_DIRECTION_OUT, width, 0),
                      LW_SIDE_RIGHT, offset);
}

double
measure_word_box (unsigned width)
{
  return MAX (round_up_to_pitch (measure_number (width, LW_RADIX_HEX, WORD_SIZE) + 50), 80);
}

static void
draw_captioned_box (LwCanvas *canvas, const char *title, const char *caption)
{
  double left = lw_canvas_get_name_margin (canvas, LW_SIDE_LEFT);
  double right = lw_canvas_get_name_margin (canvas, LW_SIDE_RIGHT);
  double room = lw_canvas_get_width (canvas) - left - right;

  /* An imported part may be too small for more than its caption. */
  if (room < 26) {
    paint_box (canvas);
    lw_canvas_set_ink (canvas, LW_INK_TEXT);
    lw_canvas_draw_monospace (canvas, caption, 0, 0, WORD_SIZE, LW_ALIGN_CENTER,
                              lw_canvas_get_width (canvas) - 6);
    return;
  }
  lw_canvas_draw_box (canvas, NULL);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  lw_canvas_draw_text (canvas, title, (left - right) / 2, -8, 12, LW_ALIGN_CENTER);
  lw_canvas_draw_monospace (canvas, caption, (left - right) / 2, 8, WORD_SIZE, LW_ALIGN_CENTER, room - 2);
}

void
draw_word_box (LwCanvas *canvas, const char *title, unsigned width)
{
  g_autofree char *word = format_drawn_value (canvas, lw_canvas_find_pin (canvas, "q"), width, LW_RADIX_HEX);

  draw_captioned_box (canvas, title, word);
}

void
draw_bit_box (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);

  lw_canvas_draw_box (canvas, NULL);
  lw_canvas_set_ink (canvas, LW_INK_LOW + get_drawn_level (canvas, lw_canvas_find_pin (canvas, "q")));
  cairo_arc (cr, 0, 0, 4, 0, 2 * G_PI);
  cairo_fill (cr);
}

void
draw_memory_box (LwCanvas *canvas, const char *title, unsigned address_width, unsigned width)
{
  static const char *const prefixes[] = { "", "K", "M" };
  g_autofree char *size =
      g_strdup_printf ("%u%s×%u", 1U << address_width % 10, prefixes[address_width / 10], width);

  draw_captioned_box (canvas, title, size);
}
