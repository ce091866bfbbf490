/* What the plugins that come with Latchwork have in common. */
#pragma once

#include <glib/gi18n-lib.h>
#include <latchwork-plugin.h>
#include <math.h>

#define MAX_TICKS 1000000000

#define BUILTIN_PLUGIN(id_, name_, ...)                                                                      \
  const LwPlugin latchwork_plugin = {                                                                        \
    sizeof (LwPlugin), LW_ABI_MAJOR, (id_),           (name_),                                               \
    LW_VERSION,        "Latchwork",  GETTEXT_PACKAGE, (const LwChipType *const[]){ __VA_ARGS__, NULL }       \
  }

#define WIDTH_PARAM(initial) LW_WIDTH_PARAM ("width", N_ ("Bits"), (initial), LW_MAX_WIDTH)

#define TICKS_PARAM(id_, name_, initial_, minimum_)                                                          \
  {                                                                                                          \
    .id = (id_), .name = (name_), .kind = LW_PARAM_NUMBER, .initial = (initial_), .minimum = (minimum_),     \
    .maximum = MAX_TICKS, .unit = LW_UNIT_TICKS                                                              \
  }

#define HOLD_PARAM                                                                                           \
  {                                                                                                          \
    .id = "hold_on_unknown", .name = N_ ("Hold on unknown"), .kind = LW_PARAM_FLAG,                          \
    .description = N_ ("Unknown inputs leave the stored value alone")                                        \
  }

#define LATE_SAMPLING_PARAM                                                                                  \
  {                                                                                                          \
    .id = "late_sampling", .name = N_ ("Late sampling"), .kind = LW_PARAM_FLAG,                              \
    .description = N_ ("An edge takes its inputs as they are once it has settled")                           \
  }

static inline LwStorageFlags
storage_flag (const LwParams *params, unsigned index, LwStorageFlags flag)
{
  return lw_params_get (params, index) ? flag : 0;
}

/* Sizes in multiples of this keep pins on the grid. */
static inline double
round_up_to_pitch (double length)
{
  return ceil (length / 20) * 20;
}

static inline LwLevel
get_drawn_level (LwCanvas *canvas, unsigned pin)
{
  return lw_value_get_level (lw_canvas_get_value (canvas, pin), 0);
}

/* A plain rounded body that fills the part. */
static inline void
paint_box (LwCanvas *canvas)
{
  double width = lw_canvas_get_width (canvas);
  double height = lw_canvas_get_height (canvas);

  lw_canvas_add_rounded_rectangle (canvas, -width / 2, -height / 2, width, height, 4);
  lw_canvas_paint_body (canvas);
}

/* Strokes @n_points pairs of coordinates in the current ink. */
static inline void
stroke_points (LwCanvas *canvas, const double *coordinates, unsigned n_points, double thickness)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);

  cairo_new_sub_path (cr);
  for (unsigned i = 0; i < n_points; i++)
    cairo_line_to (cr, coordinates[2 * i], coordinates[2 * i + 1]);
  cairo_set_line_width (cr, thickness);
  cairo_stroke (cr);
}
