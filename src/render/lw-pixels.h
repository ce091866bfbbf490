/* Lines drawn straight into an array of pixels, with no smoothing. */
#pragma once

#include "lw-geometry.h"

typedef struct {
  guint32 *data;
  int width, height;
  LwPoint origin; /* Where that of the sheet is */
  double zoom;    /* Pixels to a unit of the sheet */
} LwPixels;

/* Returns about how many pixels long it is. */
gsize lw_pixels_draw_route (const LwPixels *self, const LwPoint *points, guint n_points, double thickness,
                            guint32 color, bool dashed);
