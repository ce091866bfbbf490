/* Drawing a wire, by one drag or by clicks. A click in the open fixes the route so far. */
#include "lw-editor-private.h"

#include <math.h>

static LwPoint *
get_last (GArray *points)
{
  return &g_array_index (points, LwPoint, points->len - 1);
}

/* A tap on a level or upright wire lands on the grid. One that lands on the wire's end is at that pin. */
static LwAttachment
make_attachment (const LwEditor *self, LwHit hit)
{
  if (hit.kind == LW_HIT_PIN)
    return (LwAttachment){ { hit.id, hit.pin }, .point = hit.point };
  if (hit.kind != LW_HIT_WIRE)
    return (LwAttachment){ .point = lw_editor_snap (self, self->feedback.pointer) };

  guint n_points;
  const LwPoint *route =
      lw_sheet_get_route (self->sheet, lw_chip_find_wire_position (self->sheet->chip, hit.id), &n_points) +
      hit.index;
  LwPoint point = lw_point_project (
      lw_route_is_square (route, 2) ? lw_editor_snap (self, hit.point) : hit.point, route[0], route[1]);

  const LwWire *wire = lw_chip_find_wire (self->sheet->chip, hit.id);
  for (guint end = 0; end < 2; end++)
    if (hit.index == end * wire->n_bends && lw_point_distance (point, route[end]) == 0 &&
        lw_nets_find_pin (self->sheet->nets, wire->ends[end]) >= 0)
      return (LwAttachment){ wire->ends[end], .point = point };
  return (LwAttachment){ .wire = hit.id,
                         .segment = hit.index,
                         .point = { lw_round_coordinate (point.x), lw_round_coordinate (point.y) } };
}

/* A branch leaves its wire at a right angle, on the side where @other is. */
static LwRouteEnd
make_route_end (const LwEditor *self, const LwAttachment *attachment, LwPoint other)
{
  LwRouteEnd end = { attachment->point };

  if (attachment->pin.part != LW_NO_ID)
    return lw_route_end_at_pin (self->sheet->project, self->sheet->chip, attachment->pin);
  if (attachment->wire == LW_NO_ID)
    return end;

  guint n_points;
  const LwPoint *route =
      lw_sheet_get_route (self->sheet, lw_chip_find_wire_position (self->sheet->chip, attachment->wire),
                          &n_points) +
      attachment->segment;
  bool at_corner = lw_point_distance (end.point, route[0]) < 1 || lw_point_distance (end.point, route[1]) < 1;
  if (!at_corner && route[0].y == route[1].y)
    end.outward.y = other.y < end.point.y ? -1 : 1;
  else if (!at_corner && route[0].x == route[1].x)
    end.outward.x = other.x < end.point.x ? -1 : 1;
  return end;
}

static guint32
find_net (const LwEditor *self, const LwAttachment *attachment)
{
  return lw_nets_find_net (self->sheet->nets, attachment->pin, attachment->wire);
}

/* Bits of LwDirection: what the real pins on @net do. Two-way pins, which suit anything, add none. */
static guint
find_roles (const LwNets *nets, guint32 net)
{
  guint roles = 0;

  for (guint i = 0; i < nets->chip->parts->len; i++)
    for (guint pin = 0; pin < nets->shapes[i]->n_pins; pin++) {
      LwDirection role = lw_part_get_pin_role (lw_chip_get_part (nets->chip, i), &nets->shapes[i]->pins[pin]);

      if (nets->pin_nets[nets->first_pins[i] + pin] == net && role != LW_DIRECTION_BOTH)
        roles |= role;
    }
  return roles;
}

GArray *
lw_editor_list_targets (LwEditor *self, const LwAttachment *from)
{
  const LwNets *nets = self->sheet->nets;
  guint32 net = find_net (self, from);
  guint width = net < nets->n_nets ? nets->widths[net] : 0;
  guint roles = find_roles (nets, net);
  LwDirection unwanted = roles & LW_DIRECTION_OUT ? LW_DIRECTION_OUT : roles ? LW_DIRECTION_IN : 0;
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (LwEnd));

  for (guint i = 0; i < nets->chip->parts->len; i++)
    for (guint j = 0; j < nets->shapes[i]->n_pins; j++) {
      const LwPin *pin = &nets->shapes[i]->pins[j];
      guint32 other = nets->pin_nets[nets->first_pins[i] + j];
      LwEnd end = { lw_chip_get_part (nets->chip, i)->id, pin->id };

      if (other != net && lw_part_get_pin_role (lw_chip_get_part (nets->chip, i), pin) != unwanted &&
          (!width || !nets->widths[other] || nets->widths[other] == width) &&
          lw_chip_get_part (nets->chip, i)->kind != LW_PART_JUNCTION)
        g_array_append_val (targets, end);
    }
  return targets;
}

/* Going back over the last stretch would wipe out the point that was clicked. */
static LwRouteEnd
make_route_start (const LwEditor *self, LwPoint other)
{
  const LwPoint *last = get_last (self->wire_points);

  if (self->wire_points->len == 1)
    return make_route_end (self, &self->wire_start, other);
  if (!lw_route_is_square (last - 1, 2))
    return (LwRouteEnd){ *last };
  return (LwRouteEnd){ *last, .barred = { last[-1].x - last->x, last[-1].y - last->y } };
}

static void
follow_pointer (LwEditor *self)
{
  LwAttachment end = make_attachment (self, self->feedback.hover);
  LwPoint last = *get_last (self->wire_points);
  g_autoptr (GArray) rest = lw_route_new ();
  g_autoptr (GError) objection = NULL;
  GArray *route = self->feedback.route;

  g_clear_pointer (&self->feedback.objection, g_free);
  if (lw_point_distance (end.point, self->wire_start.point) > 0 &&
      !lw_edit_check_connection (self->sheet->nets, &self->wire_start, &end, &objection))
    self->feedback.objection = g_strdup (objection->message);

  if (self->modifiers & LW_MODIFIER_SHIFT)
    g_array_append_val (rest, end.point);
  else
    lw_route_find (rest, make_route_start (self, end.point), make_route_end (self, &end, last), self->sheet,
                   find_net (self, &self->wire_start));

  g_array_append_vals (g_array_set_size (route, 0), self->wire_points->data, self->wire_points->len);
  lw_route_simplify (g_array_append_vals (route, rest->data, rest->len));
}

void
lw_editor_begin_wire (LwEditor *self, LwHit hit)
{
  self->feedback.tool = LW_TOOL_WIRE;
  self->wire_start = make_attachment (self, hit);
  g_array_append_val (g_array_set_size (self->wire_points, 0), self->wire_start.point);
  g_ptr_array_set_size (self->wire_stops, 0);

  g_autoptr (GArray) targets = lw_editor_list_targets (self, &self->wire_start);
  for (guint i = 0; i < targets->len; i++) {
    LwPoint point =
        lw_project_locate_end (self->sheet->project, self->sheet->chip, g_array_index (targets, LwEnd, i));
    g_array_append_val (self->feedback.targets, point);
  }
  follow_pointer (self);
}

/* @route is NULL unless it was drawn by hand. */
static bool
commit_wire (LwEditor *self, const LwAttachment *from, const LwAttachment *to, const GArray *route)
{
  g_autoptr (GError) error = NULL;
  LwProject *project =
      lw_edit_connect (self->sheet->project, self->chip, from, to, route ? (LwPoint *)route->data + 1 : NULL,
                       route ? route->len - 2 : 0, &error);

  return lw_editor_commit (self, project, _ ("Add Wire"), error);
}

bool
lw_editor_connect (LwEditor *self, LwEnd from, LwEnd to)
{
  return commit_wire (self, &(LwAttachment){ from }, &(LwAttachment){ to }, NULL);
}

/* Ends the wire at a pin or wire, or with @in_the_open anywhere; or else fixes its route up to here. */
static void
stop_here (LwEditor *self, bool in_the_open)
{
  LwAttachment end = make_attachment (self, self->feedback.hover);
  GArray *route = self->feedback.route;

  follow_pointer (self);
  if (lw_point_distance (end.point, self->wire_start.point) == 0 && self->wire_points->len == 1 &&
      (end.pin.part == LW_NO_ID || lw_end_equal (end.pin, self->wire_start.pin))) {
    lw_editor_cancel (self);
  } else if (end.pin.part != LW_NO_ID || end.wire != LW_NO_ID || in_the_open) {
    commit_wire (self, &self->wire_start, &end,
                 self->wire_stops->len > 0 || self->modifiers & LW_MODIFIER_SHIFT ? route : NULL);
  } else {
    g_ptr_array_add (self->wire_stops, g_array_copy (self->wire_points));
    g_array_append_vals (g_array_set_size (self->wire_points, 0), route->data, route->len);
  }
}

void
lw_editor_retreat (LwEditor *self)
{
  if (self->feedback.tool != LW_TOOL_WIRE || self->wire_stops->len == 0) {
    lw_editor_cancel (self);
    return;
  }
  g_array_unref (self->wire_points);
  self->wire_points = g_ptr_array_steal_index (self->wire_stops, self->wire_stops->len - 1);
  follow_pointer (self);
  lw_editor_emit_changed (self);
}

static void
press (LwEditor *self, guint n_press)
{
  self->pressed = false;
  stop_here (self, n_press > 1 && self->wire_stops->len > 0 &&
                       lw_point_distance (*get_last (self->wire_points),
                                          lw_editor_snap (self, self->feedback.pointer)) < 2 * LW_GRID);
}

static void
release (LwEditor *self)
{
  if (self->dragged)
    stop_here (self, false);
}

const LwTool lw_wire_tool = { press, follow_pointer, release };
