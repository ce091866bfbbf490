#include "lw-pixels.h"

#include <math.h>

#define FRACTION 65536

/* The frame as a line sees it: x is the axis along which the line runs further. */
typedef struct {
  int length, breadth;
  gssize along, across; /* From one pixel to the next */
} Axes;

/* Returns its length. */
static int
draw_line (guint32 *pixels, Axes axes, LwPoint a, LwPoint b, int size, guint32 color, bool dashed)
{
  double slope = b.x > a.x ? (b.y - a.y) / (b.x - a.x) : 0;
  int before = (size - 1) / 2, after = size / 2;
  double from = MAX (a.x - before, 0), to = MIN (b.x + after, axes.length - 1);
  double y = a.y - before;

  if (slope != 0) {
    double enters = a.x + (-size - y) / slope, leaves = a.x + (axes.breadth - y) / slope;
    from = MAX (from, MIN (enters, leaves));
    to = MIN (to, MAX (enters, leaves));
  }
  y += (from - a.x) * slope;
  if (from > to || y < -size - 1 || y > axes.breadth + 1)
    return 0;

  gint64 place = (gint64)(y * FRACTION), step = (gint64)(slope * FRACTION);
  int first = (int)from, last = (int)to;

  if (slope == 0 && !dashed && axes.along == 1) {
    for (gint64 row = MAX (place >> 16, 0); row < MIN ((place >> 16) + size, axes.breadth); row++)
      for (int x = first; x <= last; x++)
        pixels[row * axes.across + x] = color;
  } else if (size == 1 && !dashed) {
    for (int x = first; x <= last; x++, place += step)
      if ((guint64)(place >> 16) < (guint64)axes.breadth)
        pixels[(place >> 16) * axes.across + x * axes.along] = color;
  } else {
    for (int x = first; x <= last; x++, place += step)
      if (!dashed || x / (2 * size + 2) % 2 == 0)
        for (gint64 row = MAX (place >> 16, 0); row < MIN ((place >> 16) + size, axes.breadth); row++)
          pixels[row * axes.across + x * axes.along] = color;
  }
  return last - first + 1;
}

gsize
lw_pixels_draw_route (const LwPixels *self, const LwPoint *points, guint n_points, double thickness,
                      guint32 color, bool dashed)
{
  int size = MAX ((int)(MIN (thickness * self->zoom, 1e3) + 0.5), 1);
  gsize length = 0;

  for (guint i = 1; i < n_points; i++) {
    LwPoint a = { self->origin.x + points[i - 1].x * self->zoom,
                  self->origin.y + points[i - 1].y * self->zoom };
    LwPoint b = { self->origin.x + points[i].x * self->zoom, self->origin.y + points[i].y * self->zoom };
    Axes axes = { self->width, self->height, 1, self->width };

    if (fabs (b.y - a.y) > fabs (b.x - a.x)) {
      axes = (Axes){ self->height, self->width, self->width, 1 };
      a = (LwPoint){ a.y, a.x };
      b = (LwPoint){ b.y, b.x };
    }
    length += draw_line (self->data, axes, a.x < b.x ? a : b, a.x < b.x ? b : a, size, color, dashed);
  }
  return length;
}
