/* Draws an editor's selection and feedback, in the sheet's coordinates. */
#pragma once

#include "lw-painter.h"
#include "lw-tab.h"

/* The glows that lie beneath the sheet. */
void lw_overlay_draw_under (LwPainter *painter, cairo_t *cr, LwEditor *editor);
/* With the marks of a wave, the highlights and the breakpoints. */
void lw_overlay_draw_over (LwPainter *painter, cairo_t *cr, LwTab *tab);
