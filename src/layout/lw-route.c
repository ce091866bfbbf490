#include "lw-route.h"

#include <math.h>

#define TOLERANCE 0.2

double
lw_snap (double coordinate)
{
  return round (coordinate / LW_GRID) * LW_GRID;
}

LwPoint
lw_snap_point (LwPoint point)
{
  return (LwPoint){ lw_snap (point.x), lw_snap (point.y) };
}

LwRouteEnd
lw_route_end_at_pin (const LwProject *project, const LwChip *chip, LwEnd end)
{
  const LwPart *part;
  const LwPin *pin = lw_project_find_pin (project, chip, end, &part);
  LwRouteEnd result = { lw_project_locate_end (project, chip, end) };

  if (pin && part->kind != LW_PART_JUNCTION)
    result.outward = lw_point_step ((LwPoint){ 0 }, lw_part_get_pin_side (part, pin), 1);
  return result;
}

static bool
near (double a, double b)
{
  return fabs (a - b) < TOLERANCE;
}

bool
lw_route_is_square (const LwPoint *points, guint n_points)
{
  for (guint i = 1; i < n_points; i++)
    if (!near (points[i - 1].x, points[i].x) && !near (points[i - 1].y, points[i].y))
      return false;
  return true;
}

void
lw_route_simplify (GArray *route)
{
  LwPoint *points = (LwPoint *)route->data;
  guint kept = 1;

  for (guint i = 1; i < route->len; i++) {
    LwPoint next = points[i];

    while (kept > 1 &&
           ((near (points[kept - 2].x, points[kept - 1].x) && near (points[kept - 1].x, next.x)) ||
            (near (points[kept - 2].y, points[kept - 1].y) && near (points[kept - 1].y, next.y))))
      kept--;
    if (i == route->len - 1 || lw_point_distance (points[kept - 1], next) >= TOLERANCE)
      points[kept++] = next;
  }
  g_array_set_size (route, kept);
}

bool
lw_route_leaves_well (LwRouteEnd end, LwPoint next)
{
  LwPoint step = { next.x - end.point.x, next.y - end.point.y };

  return ((end.outward.x == 0 && end.outward.y == 0) ||
          step.x * end.outward.x + step.y * end.outward.y > 0) &&
         step.x * end.barred.x + step.y * end.barred.y <= 0;
}

GArray *
lw_route_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwPoint));
}

LwWire *
lw_wire_copy_with_route (const LwWire *wire, const GArray *route)
{
  return lw_wire_copy_with_bends (wire, (LwPoint *)route->data + 1, route->len - 2);
}

static guint
find_nearest_bend (const LwWire *wire, LwPoint point)
{
  guint nearest = 0;

  for (guint i = 1; i < wire->n_bends; i++)
    if (lw_point_distance (wire->bends[i], point) < lw_point_distance (wire->bends[nearest], point))
      nearest = i;
  return nearest;
}

void
lw_wire_hold_between (LwWire *wire, LwPoint from, LwPoint to)
{
  guint first = find_nearest_bend (wire, from);
  guint last = find_nearest_bend (wire, to);

  wire->first_held = MIN (first, last);
  wire->n_held = wire->n_bends > 0 ? MAX (first, last) - wire->first_held + 1 : 0;
}

LwOutlet
lw_part_get_outlet (const LwPart *part, const LwPin *pin)
{
  return (LwOutlet){ { part->id, pin->id }, lw_part_get_pin_point (part, pin) };
}

void
lw_route_lay (LwChip *chip, LwOutlet from, const LwPoint *points, guint n_points, LwOutlet to)
{
  g_autoptr (GArray) route = lw_route_new ();

  g_array_append_vals (g_array_append_val (route, from.point), points, n_points);
  lw_route_simplify (g_array_append_val (route, to.point));
  lw_chip_add_wire (chip, lw_wire_new_drawn (from.end, to.end, (LwPoint *)route->data + 1, route->len - 2));
}

void
lw_route_lay_across (LwChip *chip, LwOutlet from, double x, LwOutlet to)
{
  lw_route_lay (chip, from, (LwPoint[]){ { x, from.point.y }, { x, to.point.y } }, 2, to);
}

guint32
lw_sheet_get_owner (const LwSheet *sheet, guint wire, guint end)
{
  const LwNets *nets = sheet->nets;
  guint32 net = nets->wire_nets[wire];

  if (net >= nets->n_nets)
    net = lw_nets_find_net (nets, lw_chip_get_wire (sheet->chip, wire)->ends[end], LW_NO_ID);
  return MIN (net, nets->n_nets) + 1;
}
