#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  double x, y;
} LwPoint;

typedef struct {
  double left, top, right, bottom;
} LwBox;

/* Holds nothing; adding to it gives just what was added. */
#define LW_EMPTY_BOX ((LwBox){ G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE })

/* Files keep coordinates in eighths, which binary and decimal both write exactly. */
double lw_round_coordinate (double coordinate);

double lw_point_distance (LwPoint a, LwPoint b);
LwPoint lw_point_project (LwPoint point, LwPoint start, LwPoint end);

void lw_box_add_point (LwBox *self, LwPoint point);
void lw_box_add_box (LwBox *self, LwBox other);
LwBox lw_box_grow (LwBox box, double margin);
LwPoint lw_box_get_center (LwBox box);

static inline LwBox
lw_box_span (LwPoint a, LwPoint b)
{
  return (LwBox){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

static inline bool
lw_box_is_empty (LwBox box)
{
  return box.left > box.right;
}

static inline bool
lw_box_contains (LwBox box, LwPoint point)
{
  return point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
}

static inline bool
lw_box_overlaps (LwBox a, LwBox b)
{
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}
