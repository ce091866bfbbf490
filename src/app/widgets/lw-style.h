/* How sheets are painted, following the theme and the preferences. Like the theme, it is one for all windows.
 */
#pragma once

#include "lw-painter.h"
#include "lw-widgets.h"

#define LW_TYPE_STYLE (lw_style_get_type ())
G_DECLARE_FINAL_TYPE (LwStyle, lw_style, LW, STYLE, GObject)

/* It emits "changed", also for the preferences that the painter does not use. */
LwStyle *lw_style_get_default (void);
void lw_style_use_settings (GSettings *settings);
LwPainter *lw_style_get_painter (void);
#define lw_style_follow(handler, object) lw_follow (lw_style_get_default (), "changed", handler, object)

/* Paints all of @sheet in the middle of @width by @height, with @margin around it. */
void lw_draw_fitted (LwPainter *painter, cairo_t *cr, const LwSheet *sheet, int width, int height,
                     double margin, double max_zoom);
