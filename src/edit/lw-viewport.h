/* Which part of a sheet is on screen. */
#pragma once

#include "lw-geometry.h"

typedef struct {
  LwPoint center; /* On the sheet */
  double zoom;    /* Pixels to a unit of the sheet */
  double width, height;
} LwViewport;

LwPoint lw_viewport_to_sheet (const LwViewport *self, LwPoint screen);
LwPoint lw_viewport_to_screen (const LwViewport *self, LwPoint sheet);
LwBox lw_viewport_get_box (const LwViewport *self);

/* Moves the view by that many pixels. */
void lw_viewport_pan (LwViewport *self, double dx, double dy);
/* Whatever is at the screen point @anchor stays there. */
void lw_viewport_zoom (LwViewport *self, double zoom, LwPoint anchor);
void lw_viewport_fit (LwViewport *self, LwBox box);
/* Moves only if @box is not in view, or is too small to see. */
void lw_viewport_reveal (LwViewport *self, LwBox box);

typedef struct {
  double dx, dy;
  bool in_pixels; /* As opposed to clicks of a wheel */
  bool touchpad;
  bool control;
  bool shift;
} LwScroll;

/* Two fingers pan and a wheel zooms; with Control both zoom, and with Shift a wheel pans sideways. */
void lw_viewport_scroll (LwViewport *self, LwScroll scroll, LwPoint pointer);
