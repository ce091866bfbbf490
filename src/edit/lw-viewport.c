#include "lw-viewport.h"

#include <math.h>

#define MIN_ZOOM 0.02
#define MAX_ZOOM 8.0
#define MAX_FIT_ZOOM 1.5
#define READABLE_ZOOM 0.7
#define FIT_MARGIN 36.0
#define PIXELS_PER_CLICK 40.0
#define ZOOM_PER_CLICK 1.18

LwPoint
lw_viewport_to_sheet (const LwViewport *self, LwPoint screen)
{
  return (LwPoint){ self->center.x + (screen.x - self->width / 2) / self->zoom,
                    self->center.y + (screen.y - self->height / 2) / self->zoom };
}

LwPoint
lw_viewport_to_screen (const LwViewport *self, LwPoint sheet)
{
  return (LwPoint){ self->width / 2 + (sheet.x - self->center.x) * self->zoom,
                    self->height / 2 + (sheet.y - self->center.y) * self->zoom };
}

LwBox
lw_viewport_get_box (const LwViewport *self)
{
  LwPoint start = lw_viewport_to_sheet (self, (LwPoint){ 0, 0 });
  LwPoint end = lw_viewport_to_sheet (self, (LwPoint){ self->width, self->height });

  return (LwBox){ start.x, start.y, end.x, end.y };
}

void
lw_viewport_pan (LwViewport *self, double dx, double dy)
{
  self->center.x += dx / self->zoom;
  self->center.y += dy / self->zoom;
}

void
lw_viewport_zoom (LwViewport *self, double zoom, LwPoint anchor)
{
  LwPoint fixed = lw_viewport_to_sheet (self, anchor);

  self->zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);

  LwPoint moved = lw_viewport_to_screen (self, fixed);
  lw_viewport_pan (self, moved.x - anchor.x, moved.y - anchor.y);
}

void
lw_viewport_fit (LwViewport *self, LwBox box)
{
  if (lw_box_is_empty (box))
    box = (LwBox){ 0 };

  double zoom = MIN ((self->width - 2 * FIT_MARGIN) / MAX (box.right - box.left, 1),
                     (self->height - 2 * FIT_MARGIN) / MAX (box.bottom - box.top, 1));
  self->zoom = CLAMP (zoom, MIN_ZOOM, MAX_FIT_ZOOM);
  self->center = lw_box_get_center (box);
}

void
lw_viewport_reveal (LwViewport *self, LwBox box)
{
  LwBox seen = lw_viewport_get_box (self);
  double zoom = MAX (self->zoom, READABLE_ZOOM);

  if (zoom == self->zoom && lw_box_contains (seen, (LwPoint){ box.left, box.top }) &&
      lw_box_contains (seen, (LwPoint){ box.right, box.bottom }))
    return;
  lw_viewport_fit (self, box);
  self->zoom = MIN (self->zoom, zoom);
}

void
lw_viewport_scroll (LwViewport *self, LwScroll scroll, LwPoint pointer)
{
  double dx = scroll.in_pixels ? scroll.dx : scroll.dx * PIXELS_PER_CLICK;
  double dy = scroll.in_pixels ? scroll.dy : scroll.dy * PIXELS_PER_CLICK;
  bool fingers = scroll.touchpad || scroll.in_pixels;

  if (scroll.control || (!fingers && !scroll.shift && dx == 0))
    lw_viewport_zoom (self, self->zoom * pow (ZOOM_PER_CLICK, -dy / PIXELS_PER_CLICK), pointer);
  else if (!fingers && scroll.shift)
    lw_viewport_pan (self, dx + dy, 0);
  else
    lw_viewport_pan (self, dx, dy);
}
