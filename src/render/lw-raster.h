/* Draws crowded sheets straight into pixels, several times faster than Cairo can. Parts that look alike are
 * drawn once and then copied, and wires are runs of pixels. Both sit on whole pixels. */
#pragma once

#include "lw-painter.h"

LwRaster *lw_raster_new (void);
void lw_raster_free (LwRaster *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRaster, lw_raster_free)

/* Whether @visible holds so many parts and wires that this is worth its half pixel of error. */
bool lw_sheet_is_crowded (const LwSheet *sheet, LwBox visible);
/* A context for a frame of this many logical pixels, which the caller destroys. Its target is reused. */
cairo_t *lw_raster_begin (LwRaster *self, int width, int height, int scale);
/* As lw_painter_draw_sheet (), for a context from lw_raster_begin () that is not turned or clipped. */
void lw_raster_draw_sheet (LwRaster *self, const LwPainter *painter, cairo_t *cr, const LwSheet *sheet,
                           const LwSnapshot *snapshot);

/* For the painter. These fail for what they cannot draw. */
bool lw_raster_prepare (LwRaster *self, const LwPainter *painter, cairo_t *cr, const LwSheet *sheet);
void lw_raster_draw_wire (LwRaster *self, const LwSheet *sheet, guint wire, double thickness, guint32 color,
                          bool dashed);
void lw_raster_finish_wires (LwRaster *self);
bool lw_raster_draw_part (LwRaster *self, LwPainter *painter, const LwSheet *sheet, guint position,
                          const LwPartValues *values);
