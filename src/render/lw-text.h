/* Draws plain text on a sheet, keeping its Pango layouts from frame to frame. */
#pragma once

#include "latchwork-plugin.h"

typedef enum { LW_FONT_PLAIN, LW_FONT_BOLD, LW_FONT_MONO, LW_N_FONTS } LwFont;

typedef struct _LwText LwText;

LwText *lw_text_new (void);
void lw_text_free (LwText *self);

double lw_text_measure (LwText *self, const char *text, LwFont font, double size);
/* One line, centred on @y, shrunk to @max_width unless that is 0. It is never mirrored or upside down,
 * and is left out where it would be too small to read. */
void lw_text_draw (LwText *self, cairo_t *cr, const char *text, LwFont font, double x, double y, double size,
                   LwAlign align, double max_width);
