/* Selecting, and dragging what is selected. Dragging a pin, or a wire that is not selected, draws a wire. */
#include "lw-editor-private.h"

#include <math.h>

static bool
extends_selection (const LwEditor *self)
{
  return self->modifiers != LW_MODIFIER_NONE;
}

static LwSelection *
copy_selection (LwSelection *selection)
{
  LwSelection *copy = lw_selection_new ();
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, selection);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    g_hash_table_add (copy, id);
  return copy;
}

static void
select_pressed (LwEditor *self, bool selected)
{
  LwSelection *selection = extends_selection (self) ? copy_selection (self->selection) : lw_selection_new ();

  if (selected)
    lw_selection_add (selection, self->press_hit.id);
  else
    lw_selection_remove (selection, self->press_hit.id);
  lw_editor_select (self, selection);
}

static bool
is_junction (const LwEditor *self, LwId id)
{
  const LwPart *part = lw_chip_find_part (self->sheet->chip, id);

  return part && part->kind == LW_PART_JUNCTION;
}

static GArray *
get_pressed_route (const LwEditor *self)
{
  GArray *route = lw_route_new ();

  lw_project_get_route (self->sheet->project, self->sheet->chip,
                        lw_chip_find_wire (self->sheet->chip, self->press_hit.id), route);
  return route;
}

static LwProject *
set_route (const LwEditor *self, const GArray *route)
{
  return lw_edit_set_bends (self->sheet->project, self->chip, self->press_hit.id, (LwPoint *)route->data + 1,
                            route->len - 2);
}

static void
double_click (LwEditor *self)
{
  LwHit hit = self->press_hit;

  self->pressed = false;
  if (hit.kind == LW_HIT_BODY || hit.kind == LW_HIT_LABEL) {
    g_signal_emit_by_name (self, hit.kind == LW_HIT_BODY ? "activated" : "label-activated", hit.id);
    return;
  }

  g_autoptr (GArray) route = get_pressed_route (self);
  LwPoint bend = { lw_round_coordinate (hit.point.x), lw_round_coordinate (hit.point.y) };
  if (hit.kind == LW_HIT_BEND)
    g_array_remove_index (route, hit.index + 1);
  else
    g_array_insert_val (route, hit.index + 1, bend);
  lw_editor_commit (self, set_route (self, route),
                    hit.kind == LW_HIT_BEND ? _ ("Remove Bend") : _ ("Add Bend"), NULL);
}

/* Takes hold of an end of the wire that is selected, if that is what was pressed. */
static bool
grab_wire_end (LwEditor *self)
{
  GHashTableIter iter;
  gpointer id = NULL;

  g_hash_table_iter_init (&iter, self->selection);
  if (extends_selection (self) || self->press_hit.kind == LW_HIT_BEND ||
      g_hash_table_size (self->selection) != 1 || !g_hash_table_iter_next (&iter, &id, NULL))
    return false;

  const LwWire *wire = lw_chip_find_wire (self->sheet->chip, GPOINTER_TO_UINT (id));
  for (guint end = 0; wire && end < 2; end++)
    if (lw_point_distance (self->press_point, lw_project_locate_end (self->sheet->project, self->sheet->chip,
                                                                     wire->ends[end])) <=
        LW_REACH * self->pixel)
      return lw_editor_begin_replug (self, wire, end);
  return false;
}

static void
press (LwEditor *self, guint n_press)
{
  LwHit *hit = &self->press_hit;

  if (grab_wire_end (self))
    return;
  self->was_selected = lw_selection_has (self->selection, hit->id);
  /* A junction is a pin to draw from, until it is selected. */
  if (hit->kind == LW_HIT_PIN && self->was_selected && is_junction (self, hit->id))
    hit->kind = LW_HIT_BODY;

  if (hit->kind == LW_HIT_NOTHING) {
    if (!extends_selection (self))
      lw_editor_select (self, NULL);
    self->band_base = copy_selection (self->selection);
  } else if (hit->kind == LW_HIT_PIN) {
    if (!is_junction (self, hit->id))
      lw_editor_begin_wire (self, *hit);
  } else if (n_press % 2 == 0 && self->was_selected && !extends_selection (self) &&
             hit->kind != LW_HIT_BADGE) {
    double_click (self);
  } else if ((hit->kind == LW_HIT_BODY || hit->kind == LW_HIT_LABEL) && !self->was_selected) {
    select_pressed (self, true);
  }
}

static void
drag_band (LwEditor *self)
{
  LwSelection *selection = copy_selection (self->band_base);

  self->feedback.band = LW_EMPTY_BOX;
  lw_box_add_point (&self->feedback.band, self->press_point);
  lw_box_add_point (&self->feedback.band, self->feedback.pointer);
  lw_hit_box (self->sheet, self->feedback.band, selection);
  /* The inspector follows only when the band is let go. */
  g_hash_table_unref (self->selection);
  self->selection = selection;
}

/* It is the part under the pointer that lands on the grid. */
static LwProject *
drag_selection (const LwEditor *self)
{
  const LwPart *part = lw_chip_find_part (self->sheet->chip, self->press_hit.id);
  LwPoint origin = part ? part->position : (LwPoint){ 0, 0 };
  LwPoint target =
      lw_editor_snap (self, (LwPoint){ origin.x + self->feedback.pointer.x - self->press_point.x,
                                       origin.y + self->feedback.pointer.y - self->press_point.y });

  return lw_edit_move (self->sheet->project, self->chip, self->selection,
                       (LwPoint){ target.x - origin.x, target.y - origin.y });
}

/* Moves a level or upright stretch sideways. At an end of the wire, a short piece stays behind. */
static void
shift_stretch (GArray *route, guint first, LwPoint target)
{
  LwPoint start = g_array_index (route, LwPoint, first);
  LwPoint end = g_array_index (route, LwPoint, first + 1);
  bool level = fabs (end.y - start.y) < fabs (end.x - start.x);
  double stub =
      MIN (LW_GRID, lw_point_distance (start, end) / 4) * (end.x + end.y > start.x + start.y ? 1 : -1);

  if (first + 2 == route->len) {
    LwPoint inner = { end.x - (level ? stub : 0), end.y - (level ? 0 : stub) };
    g_array_insert_vals (route, first + 1, (LwPoint[]){ inner, inner }, 2);
  }
  if (first == 0) {
    LwPoint inner = { start.x + (level ? stub : 0), start.y + (level ? 0 : stub) };
    g_array_insert_vals (route, 1, (LwPoint[]){ inner, inner }, 2);
    first = 2;
  }
  for (guint i = first; i <= first + 1; i++) {
    LwPoint *point = &g_array_index (route, LwPoint, i);
    *point = (LwPoint){ lw_round_coordinate (level ? point->x : target.x),
                        lw_round_coordinate (level ? target.y : point->y) };
  }
}

/* At a right-angle corner the neighbouring bends follow, unless Shift frees it. */
static void
shift_bend (const LwEditor *self, GArray *route, guint index, LwPoint target)
{
  LwPoint *points = (LwPoint *)route->data;
  LwPoint old = points[index];
  bool is_corner = lw_route_is_square (points + index - 1, 3) && points[index - 1].x != points[index + 1].x &&
                   points[index - 1].y != points[index + 1].y;

  points[index] = target;
  for (guint other = index - 1; is_corner && !(self->modifiers & LW_MODIFIER_SHIFT) && other <= index + 1;
       other += 2) {
    bool level = fabs (points[other].y - old.y) < fabs (points[other].x - old.x);
    bool is_end = other == 0 || other == route->len - 1;
    LwPoint *follower = is_end ? &points[index] : &points[other];
    LwPoint leader = is_end ? points[other] : target;

    *follower = level ? (LwPoint){ follower->x, leader.y } : (LwPoint){ leader.x, follower->y };
  }
}

static LwProject *
drag_wire (const LwEditor *self)
{
  g_autoptr (GArray) route = get_pressed_route (self);
  LwPoint target = lw_editor_snap (self, self->feedback.pointer);
  guint index = self->press_hit.index;

  if (self->press_hit.kind == LW_HIT_BEND)
    shift_bend (self, route, index + 1, target);
  else if (lw_route_is_square (&g_array_index (route, LwPoint, index), 2))
    shift_stretch (route, index, target);
  else
    g_array_insert_val (route, index + 1, target);
  lw_route_simplify (route);
  return set_route (self, route);
}

static bool
reshapes_wire (const LwEditor *self)
{
  return self->press_hit.kind == LW_HIT_BEND ||
         (self->press_hit.kind == LW_HIT_WIRE && g_hash_table_size (self->selection) == 1);
}

static void
move (LwEditor *self)
{
  LwHit hit = self->press_hit;

  if (!self->pressed || !self->dragged)
    return;

  if (hit.kind == LW_HIT_NOTHING) {
    drag_band (self);
  } else if (hit.kind == LW_HIT_PIN || (hit.kind == LW_HIT_WIRE && !self->was_selected)) {
    lw_editor_begin_wire (self, hit);
    return;
  } else if (lw_editor_drags_label (self)) {
    lw_editor_show_preview (self, lw_editor_drag_label (self));
  } else if (reshapes_wire (self)) {
    lw_editor_show_preview (self, drag_wire (self));
  } else {
    LwProject *moved = drag_selection (self);

    lw_editor_clear_effect (self);
    lw_editor_show_preview (
        self, moved != self->sheet->project ? lw_editor_drop (self, moved, self->selection) : moved);
  }
  self->feedback.hover = (LwHit){ 0 };
}

static void
release (LwEditor *self)
{
  LwHit hit = self->press_hit;

  if (self->preview) {
    LwId replaced = self->replaced;

    lw_editor_commit (self, lw_project_ref (self->preview->project),
                      replaced                       ? _ ("Replace")
                      : lw_editor_drags_label (self) ? _ ("Move Label")
                      : reshapes_wire (self)         ? _ ("Reshape Wire")
                                                     : _ ("Move"),
                      NULL);
    if (replaced)
      lw_editor_select (self, lw_selection_new_one (replaced));
  } else if (hit.kind == LW_HIT_NOTHING) {
    if (self->dragged)
      lw_editor_select (self, copy_selection (self->selection));
  } else if (hit.kind != LW_HIT_BEND) {
    bool is_part = hit.kind == LW_HIT_BODY || hit.kind == LW_HIT_LABEL;

    if (extends_selection (self) ? self->was_selected || !is_part
                                 : !is_part || g_hash_table_size (self->selection) > 1)
      select_pressed (self, !(extends_selection (self) && self->was_selected));
    if (hit.kind == LW_HIT_BODY && !extends_selection (self))
      g_signal_emit_by_name (self, "clicked", hit.id);
  }
}

const LwTool lw_select_tool = { press, move, release };
