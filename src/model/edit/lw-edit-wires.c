#include "lw-draft.h"

#include "lw-failure.h"
#include "lw-route.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Past this many wires in one edit, the rest are routed without looking at what is in the way. */
#define MAX_CAREFUL_ROUTES 48
#define NO_NET G_MAXUINT32

static GArray *
new_route (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwPoint));
}

static LwWire *
copy_with_route (const LwWire *wire, const GArray *route)
{
  return lw_wire_copy_with_bends (wire, (LwPoint *)route->data + 1, route->len - 2);
}

static guint32
find_net (const LwNets *nets, const LwTerminal *terminal)
{
  int pin = lw_nets_find_pin (nets, terminal->pin);
  int wire = lw_chip_find_wire_position (nets->chip, terminal->wire);
  guint32 net = pin >= 0 ? nets->pin_nets[pin] : wire >= 0 ? nets->wire_nets[wire] : NO_NET;

  return net < nets->n_nets ? net : NO_NET;
}

LwDirection
lw_part_get_pin_role (const LwPart *part, const LwPin *pin)
{
  return part->kind == LW_PART_PIN && part->direction == LW_DIRECTION_IN ? LW_DIRECTION_OUT : pin->direction;
}

bool
lw_edit_check_connection (const LwNets *nets, const LwTerminal *from, const LwTerminal *to, GError **error)
{
  guint32 a = find_net (nets, from);
  guint32 b = find_net (nets, to);

  if ((a != NO_NET && a == b) || (from->wire != LW_NO_ID && from->wire == to->wire))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("These are joined already"));
  if (a != NO_NET && b != NO_NET && nets->widths[a] && nets->widths[b] && nets->widths[a] != nets->widths[b])
    return lw_fail (
        error, LW_FAILURE_INVALID,
        _ ("A wire of width %u does not fit a pin of width %u. Change a width, or use a splitter"),
        nets->widths[a], nets->widths[b]);
  return true;
}

/* Cuts the wire that @terminal is on in two at @junction, and gives its colour. */
static LwWireColor
split_wire (LwDraft *draft, const LwTerminal *terminal, LwEnd junction)
{
  const LwWire *wire = lw_chip_find_wire (draft->base, terminal->wire);
  g_autoptr (GArray) route = new_route ();
  guint segment = MIN (terminal->segment, wire->n_bends);

  for (guint half = 0; half < 2; half++) {
    lw_project_get_route (draft->project, draft->base, wire, route);
    g_array_remove_range (route, half == 0 ? segment + 1 : 0,
                          half == 0 ? route->len - segment - 1 : segment + 1);
    g_array_insert_val (route, half == 0 ? route->len : 0, terminal->point);
    lw_route_simplify (route);

    LwWire *piece = copy_with_route (wire, route);
    piece->ends[!half] = junction;
    if (half == 0) {
      lw_draft_put_wire (draft, piece);
    } else {
      piece->id = LW_NO_ID;
      lw_chip_add_wire (draft->chip, piece);
    }
  }
  return wire->color;
}

static LwEnd
make_end (LwDraft *draft, const LwNets *nets, const LwTerminal *terminal, LwWireColor *color)
{
  if (terminal->pin.part != LW_NO_ID) {
    guint32 net = find_net (nets, terminal);
    for (guint i = 0; i < draft->base->wires->len; i++)
      if (nets->wire_nets[i] == net)
        *color = MAX (*color, lw_chip_get_wire (draft->base, i)->color);
    return terminal->pin;
  }

  LwPart *junction = lw_part_new_junction ();
  junction->position = terminal->point;

  LwEnd end = { lw_chip_add_part (draft->chip, junction), lw_part_sole_pin () };
  if (terminal->wire != LW_NO_ID) {
    LwWireColor split = split_wire (draft, terminal, end);
    *color = MAX (*color, split);
  }
  return end;
}

LwProject *
lw_edit_connect (const LwProject *project, LwId chip, const LwTerminal *from, const LwTerminal *to,
                 const LwPoint *bends, guint n_bends, GError **error)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autoptr (LwNets) nets = lw_nets_new (project, draft.base);
  LwWireColor color = LW_WIRE_PLAIN;

  if (!lw_edit_check_connection (nets, from, to, error))
    return NULL;

  LwEnd start = make_end (&draft, nets, from, &color);
  LwEnd end = make_end (&draft, nets, to, &color);
  LwWire *wire = lw_wire_new (start, end, bends, n_bends);
  wire->color = color;
  lw_chip_add_wire (draft.chip, wire);
  return lw_draft_finish (&draft);
}

LwProject *
lw_edit_set_bends (const LwProject *project, LwId chip, LwId wire, const LwPoint *bends, guint n_bends)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  const LwWire *old = lw_chip_find_wire (draft.base, wire);
  bool same = old->n_bends == n_bends;

  for (guint i = 0; same && i < n_bends; i++)
    same = lw_point_distance (old->bends[i], bends[i]) == 0;
  if (!same)
    lw_draft_put_wire (&draft, lw_wire_copy_with_bends (old, bends, n_bends));
  return lw_draft_finish (&draft);
}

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
  g_autoptr (GArray) route = new_route ();
  g_autoptr (GArray) old = new_route ();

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
                     sheet ? sheet->nets->wire_nets[position] : NO_NET);
      lw_project_get_route (current, draft.base, wire, old);
      if (!routes_equal (route, old))
        lw_draft_put_wire (&draft, copy_with_route (wire, route));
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
  g_autoptr (GArray) route = new_route ();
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
      lw_draft_put_wire (&draft, copy_with_route (wire, route));
    else
      g_array_append_val (unroutable, wire->id);
  }
  return route_wires (lw_draft_finish (&draft), chip, unroutable);
}

LwProject *
lw_edit_color_wires (const LwProject *project, LwId chip, LwSelection *selection, LwWireColor color)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autoptr (LwNets) nets = lw_nets_new (project, draft.base);
  g_autofree bool *chosen = g_new0 (bool, nets->n_nets + 1);

  for (guint i = 0; i < draft.base->wires->len; i++)
    if (nets->wire_nets[i] < nets->n_nets)
      chosen[nets->wire_nets[i]] |= lw_selection_has (selection, lw_chip_get_wire (draft.base, i)->id);

  for (guint i = 0; i < draft.base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (draft.base, i);
    if (wire->color == color || nets->wire_nets[i] >= nets->n_nets || !chosen[nets->wire_nets[i]])
      continue;

    LwWire *copy = lw_wire_copy (wire);
    copy->color = color;
    lw_draft_put_wire (&draft, copy);
  }
  return lw_draft_finish (&draft);
}

static void
reverse_route (GArray *route)
{
  for (LwPoint *a = (LwPoint *)route->data, *b = a + route->len - 1; a < b; a++, b--) {
    LwPoint swapped = *a;
    *a = *b;
    *b = swapped;
  }
}

static void
merge_wires (LwDraft *draft, LwId junction, const LwWire *first, const LwWire *second)
{
  g_autoptr (GArray) route = new_route ();
  g_autoptr (GArray) rest = new_route ();
  bool first_starts_there = first->ends[0].part == junction;
  bool second_ends_there = second->ends[1].part == junction;

  lw_project_get_route (draft->project, draft->base, first, route);
  lw_project_get_route (draft->project, draft->base, second, rest);
  if (first_starts_there)
    reverse_route (route);
  if (second_ends_there)
    reverse_route (rest);
  lw_route_simplify (g_array_append_vals (route, rest->data, rest->len));

  LwWire *merged = copy_with_route (first, route);
  merged->ends[0] = first->ends[first_starts_there];
  merged->ends[1] = second->ends[!second_ends_there];
  if (!lw_end_equal (merged->ends[0], merged->ends[1]))
    lw_draft_put_wire (draft, merged);
  else
    lw_wire_unref (merged);
}

/* Two wires at each part, and how many there are in all. */
typedef struct {
  guint count;
  const LwWire *wires[2];
} Meeting;

static Meeting *
list_meetings (const LwChip *chip)
{
  Meeting *meetings = g_new0 (Meeting, chip->parts->len + 1);

  for (guint i = 0; i < chip->wires->len; i++)
    for (guint end = 0; end < 2; end++) {
      Meeting *meeting =
          &meetings[lw_chip_find_part_position (chip, lw_chip_get_wire (chip, i)->ends[end].part)];
      meeting->wires[meeting->count++ % 2] = lw_chip_get_wire (chip, i);
    }
  return meetings;
}

static LwProject *
prune_once (const LwProject *project, const LwChip *old_chip, const Meeting *old_meetings)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, old_chip->id);
  g_autofree Meeting *meetings = list_meetings (draft.base);
  g_autoptr (LwSelection) touched = lw_selection_new ();

  for (guint i = 0; i < draft.base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (draft.base, i);
    const Meeting *meeting = &meetings[i];
    int old_position = lw_chip_find_part_position (old_chip, part->id);
    guint old_count = old_position >= 0 ? old_meetings[old_position].count : G_MAXUINT;

    /* The end of a line that merely lost a tap stays. */
    if (part->kind != LW_PART_JUNCTION || meeting->count > 2 || meeting->count >= old_count ||
        (meeting->count > 0 && (old_count == 2 || *part->label)))
      continue;
    if ((meeting->count > 0 && lw_selection_has (touched, meeting->wires[0]->id)) ||
        (meeting->count > 1 && lw_selection_has (touched, meeting->wires[1]->id)))
      continue;

    for (guint j = 0; j < meeting->count; j++)
      lw_selection_add (touched, meeting->wires[j]->id);
    if (meeting->count == 2 && meeting->wires[0] != meeting->wires[1])
      merge_wires (&draft, part->id, meeting->wires[0], meeting->wires[1]);
    lw_draft_remove (&draft, part->id);
  }
  return lw_draft_finish (&draft);
}

LwProject *
lw_edit_prune_junctions (const LwProject *before, LwProject *after, LwId chip)
{
  const LwChip *old_chip = lw_project_find_chip (before, chip);
  g_autofree Meeting *old_meetings = list_meetings (old_chip);

  for (;;) {
    g_autoptr (LwProject) previous = after;

    after = prune_once (previous, old_chip, old_meetings);
    if (after == previous)
      return after;
  }
}
