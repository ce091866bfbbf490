#include "speaker.h"

void
shape_gated (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
  lw_shape_set_state_size (shape, sizeof (Gated));
}

void
update_gated (void *state, LwIo *io)
{
  Gated *gated = state;
  bool is_on = lw_io_get_level (io, 0) == LW_HIGH;

  gated->n_starts += is_on && !gated->is_on;
  gated->is_on = is_on;
}

void
draw_speaker (LwCanvas *canvas, bool sounding)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);

  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -12, -4, -7, -4, 0, -11, 0, 11, -7, 4, -12, 4, -12, -4 }, 7, 1.5);
  lw_canvas_set_ink (canvas, sounding ? LW_INK_HIGH : LW_INK_UNKNOWN);
  for (int radius = 7; radius <= 13; radius += 6) {
    cairo_arc (cr, 0, 0, radius, -0.7, 0.7);
    cairo_stroke (cr);
  }
}
