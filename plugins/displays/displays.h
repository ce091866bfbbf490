#pragma once

#include "builtin.h"

#define COLOR_PARAM(id_, name_, initial_)                                                                    \
  {                                                                                                          \
    .id = (id_), .name = (name_), .kind = LW_PARAM_COLOR, .initial = (initial_)                              \
  }

static inline void
paint_backing (LwCanvas *canvas, double width, double height)
{
  lw_canvas_add_rounded_rectangle (canvas, -width / 2, -height / 2, width, height,
                                   MIN (width, height) * 0.04);
  lw_canvas_set_ink (canvas, LW_INK_SCREEN);
  cairo_fill (lw_canvas_get_cairo (canvas));
}
