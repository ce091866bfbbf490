/* A focusable drawing area with two scrollbars, for content too large to be widgets; and what to draw with.
 */
#pragma once

#include "lw-style.h"

#define LW_TYPE_DRAWN_AREA (lw_drawn_area_get_type ())
LW_DECLARE_BASE_TYPE (LwDrawnArea, lw_drawn_area, LW, DRAWN_AREA, GtkGrid)

struct _LwDrawnArea {
  GtkGrid parent_instance;
  GtkOverlay *overlay; /* Around the area */
  GtkWidget *area, *across_bar, *down_bar;
  GtkAdjustment *across, *down;
};

void lw_drawn_area_redraw (gpointer self);
/* Of a line of text in @area, with its padding. */
int lw_get_row_height (GtkWidget *area);
/* One line, centred on @y and cut short to @width. */
void lw_draw_text (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y, double width,
                   PangoAlignment alignment, guint32 color);
int lw_measure_text (PangoLayout *layout, const char *text);
void lw_fill_rectangle (cairo_t *cr, double x, double y, double width, double height, guint32 color,
                        double alpha);
