/* Gives wires new routes, on request or because their pins have moved. */
#include "lw-draft.h"

#include "lw-route.h"

#include <math.h>

/* Past this many wires in one edit, the rest are routed without looking at what is in the way. */
#define MAX_CAREFUL_ROUTES 48

static bool
routes_equal (const GArray *a, const GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (lw_point_distance (g_array_index (a, LwPoint, i), g_array_index (b, LwPoint, i)) != 0)
      return false;
  return a->len == b->len;
}

/* Takes @project. Each of the first routes is made knowing those before it. */
static LwProject *
route_wires (LwProject *project, LwId chip, const GArray *ids)
{
  g_autoptr (GArray) route = lw_route_new ();
  g_autoptr (GArray) old = lw_route_new ();

  for (guint next = 0; next < ids->len;) {
    g_autoptr (LwProject) current = project;
    g_auto (LwDraft) draft = lw_draft_begin (current, chip);
    bool careful = ids->len <= MAX_CAREFUL_ROUTES && (gsize)ids->len * draft.base->parts->len < 20000;
    g_autoptr (LwSheet) sheet = careful ? lw_sheet_new (current, draft.base) : NULL;

    do {
      int position = lw_chip_find_wire_position (draft.base, g_array_index (ids, LwId, next++));
      const LwWire *wire = lw_chip_get_wire (draft.base, position);

      lw_route_find (route, lw_route_end_at_pin (current, draft.base, wire->ends[0]),
                     lw_route_end_at_pin (current, draft.base, wire->ends[1]), sheet,
                     sheet ? sheet->nets->wire_nets[position] : LW_NO_NET);
      lw_project_get_route (current, draft.base, wire, old);
      if (!routes_equal (route, old))
        lw_draft_put_wire (&draft, lw_wire_copy_with_route (wire, route));
    } while (!careful && next < ids->len);
    project = lw_draft_finish (&draft);
  }
  return project;
}

LwProject *
lw_edit_reroute (const LwProject *project, LwId chip, LwSelection *selection)
{
  const LwChip *base = lw_project_find_chip (project, chip);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (LwId));

  for (guint i = 0; i < base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (base, i);
    if (lw_selection_has (selection, wire->id) || lw_selection_has (selection, wire->ends[0].part) ||
        lw_selection_has (selection, wire->ends[1].part))
      g_array_append_val (ids, wire->id);
  }
  return route_wires (lw_project_ref (project), chip, ids);
}

/* Slides the bend next to an end so that the stretch between them keeps its direction. */
static void
slide_bend (LwPoint *end, LwPoint *bend, LwPoint moved)
{
  if (fabs (end->y - bend->y) < fabs (end->x - bend->x))
    bend->y = moved.y;
  else
    bend->x = moved.x;
  *end = moved;
}

/* Keeps the shape of a route while its ends move. Fails if the result would be untidy. */
static bool
stretch_route (GArray *route, LwRouteEnd from, LwRouteEnd to)
{
  LwPoint *points = (LwPoint *)route->data;

  if (route->len == 2)
    return false;
  slide_bend (points, points + 1, from.point);
  slide_bend (points + route->len - 1, points + route->len - 2, to.point);
  lw_route_simplify (route);
  return lw_route_is_square (points, route->len) && lw_route_leaves_well (from, points[1]) &&
         lw_route_leaves_well (to, points[route->len - 2]);
}

/* A pin at its part's origin turns without going anywhere. */
static bool
has_moved (LwRouteEnd before, LwRouteEnd after)
{
  return lw_point_distance (before.point, after.point) > 0 ||
         lw_point_distance (before.outward, after.outward) > 0;
}

LwProject *
lw_edit_follow_pins (const LwProject *before, LwProject *after, LwId chip)
{
  g_autoptr (LwProject) moved = after;
  g_auto (LwDraft) draft = lw_draft_begin (moved, chip);
  const LwChip *old_chip = lw_project_find_chip (before, chip);
  g_autoptr (GArray) route = lw_route_new ();
  g_autoptr (GArray) unroutable = g_array_new (FALSE, FALSE, sizeof (LwId));

  for (guint i = 0; i < draft.base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (draft.base, i);
    if (lw_chip_find_wire (old_chip, wire->id) != wire)
      continue;

    LwRouteEnd from = lw_route_end_at_pin (moved, draft.base, wire->ends[0]);
    LwRouteEnd to = lw_route_end_at_pin (moved, draft.base, wire->ends[1]);
    lw_project_get_route (before, old_chip, wire, route);

    /* A wire at free angles just stretches, and one that has lost its pin waits for it to come back. */
    if ((!has_moved (lw_route_end_at_pin (before, old_chip, wire->ends[0]), from) &&
         !has_moved (lw_route_end_at_pin (before, old_chip, wire->ends[1]), to)) ||
        !lw_route_is_square ((LwPoint *)route->data, route->len) ||
        !lw_project_find_pin (moved, draft.base, wire->ends[0], NULL) ||
        !lw_project_find_pin (moved, draft.base, wire->ends[1], NULL))
      continue;

    if (stretch_route (route, from, to))
      lw_draft_put_wire (&draft, lw_wire_copy_with_route (wire, route));
    else
      g_array_append_val (unroutable, wire->id);
  }
  return route_wires (lw_draft_finish (&draft), chip, unroutable);
}
