/* Drawing a wire, by one drag or by clicks. A click in the open fixes the route so far. */
#include "lw-editor-private.h"

#include "lw-plugs.h"
#include "lw-rows.h"
#include "lw-widths.h"

#include <math.h>

/* On a larger sheet it would take too long to ask every part whether it could take a width. */
#define MAX_PARTS_TO_ASK 1000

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

static bool
can_fit (const LwEditor *self, const LwAttachment *from, LwEnd to)
{
  const LwNets *nets = self->sheet->nets;
  guint32 net = find_net (self, from);
  guint width = net != LW_NO_NET ? nets->widths[net] : 0;
  guint other = lw_nets_get_width (nets, to);

  if (!width || !other || width == other)
    return true;

  g_autoptr (LwPart) adapted =
      nets->chip->parts->len <= MAX_PARTS_TO_ASK
          ? lw_nets_adapt (nets, self->sheet->project, from, &(LwAttachment){ to }, &width)
          : NULL;
  return adapted != NULL;
}

GArray *
lw_editor_list_targets (LwEditor *self, const LwAttachment *from, bool fit)
{
  const LwNets *nets = self->sheet->nets;
  guint32 net = find_net (self, from);
  guint roles = lw_nets_find_roles (nets, net);
  LwDirection unwanted = roles & LW_DIRECTION_OUT ? LW_DIRECTION_OUT : roles ? LW_DIRECTION_IN : 0;
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (LwEnd));

  for (guint i = 0; i < nets->chip->parts->len; i++)
    for (guint j = 0; j < nets->shapes[i]->n_pins; j++) {
      const LwPin *pin = &nets->shapes[i]->pins[j];
      guint32 other = nets->pin_nets[nets->first_pins[i] + j];
      LwEnd end = { lw_chip_get_part (nets->chip, i)->id, pin->id };

      if (other != net && lw_part_get_pin_role (lw_chip_get_part (nets->chip, i), pin) != unwanted &&
          lw_chip_get_part (nets->chip, i)->kind != LW_PART_JUNCTION && (!fit || can_fit (self, from, end)))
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

static bool
is_in_the_open (const LwAttachment *attachment)
{
  return attachment->pin.part == LW_NO_ID && attachment->wire == LW_NO_ID;
}

static void
foresee_row (LwEditor *self, const LwAttachment *end, GError **error)
{
  LwProject *project = is_in_the_open (end) || lw_end_equal (end->pin, self->wire_start.pin)
                           ? NULL
                           : lw_edit_connect_row (self->sheet, self->row, self->wire_start.pin, end,
                                                  self->registry, &self->feedback.effect, error);

  for (guint i = 0; i < self->row->len; i++)
    g_array_append_val (self->feedback.marks, g_array_index (self->row, LwRowPin, i).point);
  self->feedback.landed = project != NULL;
  if (project)
    lw_editor_show_preview (self, project);
  else
    self->feedback.effect =
        g_strdup_printf (ngettext ("A row of %u pin", "A row of %u pins", self->row->len), self->row->len);
}

static void
foresee_wire (LwEditor *self, const LwAttachment *end, GError **error)
{
  guint width;
  g_autoptr (LwPart) adapted =
      lw_nets_adapt (self->sheet->nets, self->sheet->project, &self->wire_start, end, &width);
  g_autofree char *name = adapted ? lw_project_describe_part (self->sheet->project, adapted) : NULL;

  if (adapted)
    self->feedback.effect =
        g_strdup_printf (ngettext ("%s takes %u bit", "%s takes %u bits", width), name, width);
  else if (lw_point_distance (end->point, self->wire_start.point) > 0)
    lw_edit_check_connection (self->sheet->nets, &self->wire_start, end, error);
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
  lw_editor_clear_effect (self);
  (self->row ? foresee_row : foresee_wire) (self, &end, &objection);
  if (objection)
    self->feedback.objection = g_strdup (objection->message);

  if (self->modifiers & LW_MODIFIER_SHIFT)
    g_array_append_val (rest, end.point);
  else
    lw_route_find (rest, make_route_start (self, end.point), make_route_end (self, &end, last), self->sheet,
                   find_net (self, &self->wire_start));

  g_array_append_vals (g_array_set_size (route, 0), self->wire_points->data, self->wire_points->len);
  lw_route_simplify (g_array_append_vals (route, rest->data, rest->len));
}

static void
begin (LwEditor *self, LwAttachment start)
{
  self->feedback.tool = LW_TOOL_WIRE;
  self->wire_start = start;
  g_array_append_val (g_array_set_size (self->wire_points, 0), self->wire_start.point);
  g_ptr_array_set_size (self->wire_stops, 0);

  g_autoptr (GArray) targets = lw_editor_list_targets (self, &self->wire_start, !self->row);
  for (guint i = 0; i < targets->len; i++) {
    LwPoint point =
        lw_project_locate_end (self->sheet->project, self->sheet->chip, g_array_index (targets, LwEnd, i));
    g_array_append_val (self->feedback.targets, point);
  }
  follow_pointer (self);
}

static LwAttachment
attach_to_pin (const LwEditor *self, LwEnd pin)
{
  return (LwAttachment){ pin, .point = lw_project_locate_end (self->sheet->project, self->sheet->chip, pin) };
}

/* Whether the selection is @part and others like it. */
static bool
is_among_its_like (const LwEditor *self, LwId id)
{
  const LwChip *chip = self->sheet->chip;
  const LwPart *part = lw_selection_has (self->selection, id) ? lw_chip_find_part (chip, id) : NULL;
  guint count = 0;

  for (guint i = 0; part && i < chip->parts->len; i++) {
    const LwPart *other = lw_chip_get_part (chip, i);
    if (!lw_selection_has (self->selection, other->id) || other->kind == LW_PART_JUNCTION)
      continue;
    if (other->kind != part->kind || other->type_id != part->type_id || other->chip != part->chip ||
        other->direction != part->direction)
      return false;
    count++;
  }
  return count > 1;
}

static void
take_row (LwEditor *self, LwEnd pin)
{
  self->row = lw_sheet_find_row (self->sheet, pin, self->selection);
  if (self->row->len < 2)
    g_clear_pointer (&self->row, g_array_unref);
}

void
lw_editor_begin_wire (LwEditor *self, LwHit hit)
{
  if (hit.kind == LW_HIT_PIN && (self->modifiers & LW_MODIFIER_CONTROL || is_among_its_like (self, hit.id)))
    take_row (self, (LwEnd){ hit.id, hit.pin });
  begin (self, make_attachment (self, hit));
}

bool
lw_editor_begin_replug (LwEditor *self, const LwWire *wire, guint end)
{
  g_auto (LwDraft) draft = lw_draft_begin (self->sheet->project, self->chip);

  lw_draft_remove (&draft, wire->id);

  g_autoptr (LwProject) without = lw_draft_apply (&draft);
  g_autoptr (LwSheet) sheet = lw_sheet_new (without, lw_project_find_chip (without, self->chip));
  if (lw_nets_find_pin (sheet->nets, wire->ends[!end]) < 0)
    return false;

  self->shelved = self->sheet;
  self->sheet = g_steal_pointer (&sheet);
  self->wire_color = wire->color;
  self->feedback.hover = (LwHit){ 0 };
  begin (self, attach_to_pin (self, wire->ends[!end]));
  return true;
}

GArray *
lw_editor_list_sockets (LwEditor *self, const LwWire *wire, guint end)
{
  lw_editor_cancel (self);

  GArray *sockets = lw_editor_begin_replug (self, wire, end)
                        ? lw_editor_list_targets (self, &self->wire_start, false)
                        : g_array_new (FALSE, FALSE, sizeof (LwEnd));
  lw_editor_cancel (self);
  return sockets;
}

const LwAttachment *
lw_editor_get_wire_start (LwEditor *self)
{
  return self->feedback.tool == LW_TOOL_WIRE && !self->shelved ? &self->wire_start : NULL;
}

/* Takes @project. A wire whose end has moved keeps its colour, and leaves no needless junction. */
static LwProject *
finish_replug (const LwEditor *self, LwProject *project)
{
  if (!self->shelved)
    return project;

  g_autoptr (LwProject) plain = project;
  const LwChip *chip = lw_project_find_chip (plain, self->chip);
  g_autoptr (LwSelection) added = lw_selection_new ();
  for (LwId id = self->sheet->chip->next_id; self->wire_color != LW_WIRE_PLAIN && id < chip->next_id; id++)
    lw_selection_add (added, id);

  const LwProject *before = self->shelved->project;
  LwProject *colored = lw_edit_color_wires (plain, self->chip, added, self->wire_color);
  return lw_edit_follow_pins (before, lw_edit_prune_junctions (before, colored, self->chip));
}

static bool
offer_fixes (LwEditor *self, const LwProject *project, LwId wire)
{
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, lw_project_find_chip (project, self->chip));
  GPtrArray *fixes = lw_sheet_list_fixes (sheet, wire, self->registry);

  for (guint i = 0; i < fixes->len; i++)
    ((LwFix *)fixes->pdata[i])->project = finish_replug (self, ((LwFix *)fixes->pdata[i])->project);
  return lw_editor_offer (self, fixes);
}

static bool
commit_row (LwEditor *self, LwEnd from, const LwAttachment *to)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *effect = NULL;
  LwProject *project =
      lw_edit_connect_row (self->sheet, self->row, from, to, self->registry, &effect, &error);
  bool done = lw_editor_commit (self, project, _ ("Wire Row"), error);

  if (done)
    lw_editor_cancel (self);
  return done;
}

/* @route is NULL unless it was drawn by hand. */
static bool
commit_wire (LwEditor *self, const LwAttachment *from, const LwAttachment *to, const GArray *route)
{
  const LwProject *before = self->sheet->project;
  g_autoptr (GError) error = NULL;

  if (self->row && !is_in_the_open (to))
    return commit_row (self, from->pin, to);
  if (!lw_edit_check_connection (self->sheet->nets, from, to, &error) &&
      (find_net (self, from) == find_net (self, to) || (from->wire != LW_NO_ID && from->wire == to->wire)))
    return lw_editor_commit (self, NULL, NULL, error);

  g_autoptr (LwProject) project = lw_edit_join (
      before, self->chip, from, to, route ? (LwPoint *)route->data + 1 : NULL, route ? route->len - 2 : 0);
  project = lw_edit_adapt_widths (before, project, self->chip);

  LwId mismatch = error ? lw_edit_find_new_mismatch (before, project, self->chip) : LW_NO_ID;
  if (mismatch != LW_NO_ID)
    return !offer_fixes (self, project, mismatch) && lw_editor_commit (self, NULL, NULL, error);
  return lw_editor_commit (self, finish_replug (self, g_steal_pointer (&project)),
                           self->shelved ? _ ("Move Wire’s End") : _ ("Add Wire"), NULL);
}

static bool
connect_pins (LwEditor *self, LwEnd from, LwEnd to)
{
  bool done = lw_nets_find_pin (self->sheet->nets, from) >= 0 &&
              lw_nets_find_pin (self->sheet->nets, to) >= 0 &&
              commit_wire (self, &(LwAttachment){ from }, &(LwAttachment){ to }, NULL);

  lw_editor_cancel (self);
  return done;
}

bool
lw_editor_connect (LwEditor *self, LwEnd from, LwEnd to)
{
  lw_editor_cancel (self);
  return connect_pins (self, from, to);
}

bool
lw_editor_connect_row (LwEditor *self, LwEnd from, LwEnd to)
{
  lw_editor_cancel (self);
  take_row (self, from);
  return connect_pins (self, from, to);
}

bool
lw_editor_replug (LwEditor *self, LwId wire, guint end, LwEnd to)
{
  lw_editor_cancel (self);

  const LwWire *old = lw_chip_find_wire (self->sheet->chip, wire);
  return old && lw_editor_begin_replug (self, old, end) && connect_pins (self, old->ends[!end], to);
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
  } else if (!is_in_the_open (&end) || in_the_open) {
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
