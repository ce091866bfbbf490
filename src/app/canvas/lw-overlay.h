/* Draws an editor's selection and feedback, in the sheet's coordinates. */
#pragma once

#include "lw-editor.h"
#include "lw-painter.h"

/* The glows that lie beneath the sheet. */
void lw_overlay_draw_under (LwPainter *painter, cairo_t *cr, LwEditor *editor);
/* @snapshot may be NULL. */
void lw_overlay_draw_over (LwPainter *painter, cairo_t *cr, LwEditor *editor, const LwSnapshot *snapshot);

/* A soft band along a wire, and a frame around a box, that keep their weight at any zoom. */
void lw_overlay_glow_wire (cairo_t *cr, const LwSheet *sheet, guint wire, guint32 color, double alpha);
void lw_overlay_frame_box (cairo_t *cr, LwBox box, guint32 color);
