#include "builtin.h"

enum { PITCH, VOLUME };

static void
shape_buzzer (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "pitch", N_ ("Pitch"), LW_DIRECTION_IN, 8, 0);
  lw_shape_add_pin (shape, "volume", N_ ("Volume"), LW_DIRECTION_IN, 4, 0);
  lw_shape_set_size (shape, 100, 40);
}

static void
draw_buzzer (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  LwValue volume = lw_canvas_get_value (canvas, VOLUME);

  lw_canvas_draw_box (canvas, NULL);
  cairo_translate (cr, lw_canvas_get_width (canvas) / 2 - 24, 0);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -12, -4, -7, -4, 0, -11, 0, 11, -7, 4, -12, 4, -12, -4 }, 7, 1.5);
  lw_canvas_set_ink (canvas, volume.bits && !volume.undefined ? LW_INK_HIGH : LW_INK_UNKNOWN);
  for (int radius = 7; radius <= 13; radius += 6) {
    cairo_arc (cr, 0, 0, radius, -0.7, 0.7);
    cairo_stroke (cr);
  }
}

const LwChipType buzzer_type = {
  sizeof (LwChipType),
  .id = "buzzer",
  .name = N_ ("Buzzer"),
  .category = N_ ("Sound"),
  .description = N_ ("A square wave of any pitch and volume"),
  .flags = LW_CHIP_LIVE,
  .shape = shape_buzzer,
  .draw = draw_buzzer,
};
