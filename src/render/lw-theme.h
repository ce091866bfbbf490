/* The colours of a sheet, each 0xRRGGBB. */
#pragma once

#include "lw-canvas-private.h"
#include "lw-wire.h"

typedef struct {
  guint32 background;
  guint32 grid;
  guint32 accent;
  guint32 warning;
  guint32 note;
  guint32 inks[LW_N_INKS];
  guint32 high_wires[LW_N_WIRE_COLORS];
  guint32 shade; /* A low wire is its high colour mixed with this much of this */
  double shading;
} LwTheme;

const LwTheme *lw_theme_get (bool dark);
guint32 lw_theme_get_wire_color (const LwTheme *self, LwWireColor color, LwLevel level);
/* Black or white, whichever reads better on @background. */
guint32 lw_color_get_contrast (guint32 background);
