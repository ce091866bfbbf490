/* Tries every route with one free middle stretch, level or upright, and keeps the cheapest. */
#include "lw-route.h"

#include <math.h>

#define STUB LW_GRID
#define DETOUR_STEPS 10
#define MAX_LANES 24
#define MAX_OBSTACLES 200
#define TOLERANCE 0.2

#define BEND_COST 30.0
#define OVERLAP_COST 400.0
#define BODY_COST 1000.0
#define WRONG_WAY_COST 5000.0

typedef struct {
  LwRouteEnd from, to;
  GArray *bodies;    /* LwBox */
  GArray *stretches; /* LwBox, each a line */
  GArray *trial;
  GArray *best;
  double best_cost;
} Search;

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

static LwBox
span (LwPoint a, LwPoint b)
{
  return (LwBox){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

static void
gather_obstacles (Search *self, const LwSheet *sheet, guint32 net)
{
  LwBox region = lw_box_grow (span (self->from.point, self->to.point), (DETOUR_STEPS + 2) * LW_GRID);

  for (guint i = 0; i < sheet->chip->parts->len && self->bodies->len < MAX_OBSTACLES; i++)
    if (lw_chip_get_part (sheet->chip, i)->kind < LW_PART_JUNCTION &&
        lw_box_overlaps (sheet->bodies[i], region))
      g_array_append_val (self->bodies, sheet->bodies[i]);

  for (guint i = 0; i < sheet->chip->wires->len && self->stretches->len < MAX_OBSTACLES; i++) {
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    if (sheet->nets->wire_nets[i] == net || !lw_box_overlaps (sheet->wire_boxes[i], region))
      continue;
    for (guint j = 1; j < n_points; j++) {
      LwBox stretch = span (points[j - 1], points[j]);
      if (lw_route_is_square (points + j - 1, 2))
        g_array_append_val (self->stretches, stretch);
    }
  }
}

static double
price_stretch (const Search *self, LwPoint start, LwPoint end)
{
  LwBox line = span (start, end);
  bool level = near (start.y, end.y);
  double cost = lw_point_distance (start, end) + BEND_COST;

  /* Running along an edge counts, since there it would seem to join the pins. */
  LwBox inner = level ? (LwBox){ line.left + 1, line.top, line.right - 1, line.bottom }
                      : (LwBox){ line.left, line.top + 1, line.right, line.bottom - 1 };
  for (guint i = 0; i < self->bodies->len; i++)
    cost += lw_box_overlaps (inner, g_array_index (self->bodies, LwBox, i)) ? BODY_COST : 0;

  for (guint i = 0; i < self->stretches->len; i++) {
    LwBox other = g_array_index (self->stretches, LwBox, i);
    if (level == near (other.top, other.bottom) && lw_box_overlaps (lw_box_grow (line, 2), other))
      cost += OVERLAP_COST;
  }
  return cost;
}

bool
lw_route_leaves_well (LwRouteEnd end, LwPoint next)
{
  LwPoint step = { next.x - end.point.x, next.y - end.point.y };

  return ((end.outward.x == 0 && end.outward.y == 0) ||
          step.x * end.outward.x + step.y * end.outward.y > 0) &&
         step.x * end.barred.x + step.y * end.barred.y <= 0;
}

static double
price_leaving (LwRouteEnd end, LwPoint next)
{
  return lw_route_leaves_well (end, next) ? 0 : WRONG_WAY_COST;
}

static LwPoint
get_stub (LwRouteEnd end)
{
  return (LwPoint){ end.point.x + end.outward.x * STUB, end.point.y + end.outward.y * STUB };
}

/* @bias breaks ties in favour of the middle. */
static void
try_lane (Search *self, bool upright, double lane, double bias)
{
  LwPoint a = get_stub (self->from);
  LwPoint b = get_stub (self->to);
  LwPoint points[] = { self->from.point,
                       a,
                       upright ? (LwPoint){ lane, a.y } : (LwPoint){ a.x, lane },
                       upright ? (LwPoint){ lane, b.y } : (LwPoint){ b.x, lane },
                       b,
                       self->to.point };

  g_array_append_vals (g_array_set_size (self->trial, 0), points, G_N_ELEMENTS (points));
  lw_route_simplify (self->trial);

  const LwPoint *route = (LwPoint *)self->trial->data;
  double cost =
      bias + price_leaving (self->from, route[1]) + price_leaving (self->to, route[self->trial->len - 2]);
  for (guint i = 1; i < self->trial->len && cost < self->best_cost; i++)
    cost += price_stretch (self, route[i - 1], route[i]);
  if (cost < self->best_cost) {
    self->best_cost = cost;
    g_array_append_vals (g_array_set_size (self->best, 0), route, self->trial->len);
  }
}

static void
try_lanes (Search *self, bool upright)
{
  double a = upright ? get_stub (self->from).x : get_stub (self->from).y;
  double b = upright ? get_stub (self->to).x : get_stub (self->to).y;
  double middle = lw_snap ((a + b) / 2);

  for (int i = -MAX_LANES / 2; i <= MAX_LANES / 2; i++)
    try_lane (self, upright, middle + i * LW_GRID, abs (i) * 0.01);
  for (int i = 0; i <= DETOUR_STEPS; i++) {
    try_lane (self, upright, i == 0 ? MIN (a, b) : lw_snap (MIN (a, b)) - i * LW_GRID, 1);
    try_lane (self, upright, i == 0 ? MAX (a, b) : lw_snap (MAX (a, b)) + i * LW_GRID, 1);
  }
}

void
lw_route_find (GArray *route, LwRouteEnd from, LwRouteEnd to, const LwSheet *sheet, guint32 net)
{
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (LwBox));
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (LwBox));
  g_autoptr (GArray) trial = lw_route_new ();
  Search search = { from, to, bodies, stretches, trial, route, G_MAXDOUBLE };

  /* Pins that touch need no loop to get from one to the other. */
  if (lw_point_distance (from.point, to.point) < TOLERANCE) {
    g_array_append_vals (g_array_set_size (route, 0), ((LwPoint[]){ from.point, to.point }), 2);
    return;
  }
  if (sheet)
    gather_obstacles (&search, sheet, net);
  try_lanes (&search, true);
  try_lanes (&search, false);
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
  lw_chip_add_wire (chip, lw_wire_new (from.end, to.end, (LwPoint *)route->data + 1, route->len - 2));
}

void
lw_route_lay_across (LwChip *chip, LwOutlet from, double x, LwOutlet to)
{
  lw_route_lay (chip, from, (LwPoint[]){ { x, from.point.y }, { x, to.point.y } }, 2, to);
}
