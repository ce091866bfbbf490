#include "lw-geometry.h"

#include "lw-limits.h"

#include <math.h>

double
lw_round_coordinate (double coordinate)
{
  return isnan (coordinate) ? 0 : round (CLAMP (coordinate, -LW_MAX_COORDINATE, LW_MAX_COORDINATE) * 8) / 8;
}

double
lw_point_distance (LwPoint a, LwPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

LwPoint
lw_point_project (LwPoint point, LwPoint start, LwPoint end)
{
  double dx = end.x - start.x;
  double dy = end.y - start.y;
  double squared = dx * dx + dy * dy;
  double along = squared > 0 ? ((point.x - start.x) * dx + (point.y - start.y) * dy) / squared : 0;

  along = CLAMP (along, 0, 1);
  return (LwPoint){ start.x + along * dx, start.y + along * dy };
}

void
lw_box_add_point (LwBox *self, LwPoint point)
{
  *self = (LwBox){ MIN (self->left, point.x), MIN (self->top, point.y), MAX (self->right, point.x),
                   MAX (self->bottom, point.y) };
}

void
lw_box_add_box (LwBox *self, LwBox other)
{
  *self = (LwBox){ MIN (self->left, other.left), MIN (self->top, other.top), MAX (self->right, other.right),
                   MAX (self->bottom, other.bottom) };
}

LwBox
lw_box_grow (LwBox box, double margin)
{
  return (LwBox){ box.left - margin, box.top - margin, box.right + margin, box.bottom + margin };
}

LwPoint
lw_box_get_center (LwBox box)
{
  return (LwPoint){ (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
}
