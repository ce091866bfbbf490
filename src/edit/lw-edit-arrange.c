/* Moving, turning and lining up. None of it can change a circuit. */
#include "lw-draft.h"

#include "lw-route.h"

/* Either a shift, or a turn about `pivot`. */
typedef struct {
  LwPoint offset;
  bool turns;
  LwTurn turn;
  LwPoint pivot;
} Motion;

LwBox
lw_selection_get_box (const LwProject *project, const LwChip *chip, LwSelection *selection)
{
  LwBox box = LW_EMPTY_BOX;

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (lw_selection_has (selection, part->id))
      lw_box_add_box (&box, lw_part_get_box (part, lw_project_get_shape (project, part)));
  }
  return box;
}

static LwPoint
move_point (const Motion *motion, LwPoint point)
{
  double x = point.x - motion->pivot.x;
  double y = point.y - motion->pivot.y;
  const LwPoint turned[] = { [LW_TURN_RIGHT] = { -y, x },
                             [LW_TURN_LEFT] = { y, -x },
                             [LW_FLIP_HORIZONTAL] = { -x, y },
                             [LW_FLIP_VERTICAL] = { x, -y } };

  if (motion->turns)
    point = (LwPoint){ motion->pivot.x + turned[motion->turn].x, motion->pivot.y + turned[motion->turn].y };
  return (LwPoint){ lw_round_coordinate (point.x + motion->offset.x),
                    lw_round_coordinate (point.y + motion->offset.y) };
}

static LwPart *
move_part (const Motion *motion, const LwPart *old)
{
  LwPart *part = lw_part_copy (old);
  const guint rotations[] = { [LW_TURN_RIGHT] = old->rotation + 1U,
                              [LW_TURN_LEFT] = old->rotation + 3U,
                              [LW_FLIP_HORIZONTAL] = 4U - old->rotation,
                              [LW_FLIP_VERTICAL] = 6U - old->rotation };

  part->position = move_point (motion, old->position);
  if (motion->turns && part->kind < LW_PART_JUNCTION) {
    part->rotation = rotations[motion->turn] % 4;
    part->flipped ^= motion->turn >= LW_FLIP_HORIZONTAL;
  }
  return part;
}

/* Adds to @moving the junctions whose nets reach nothing but the selected parts. */
static void
add_inner_junctions (LwSelection *moving, const LwProject *project, const LwChip *chip,
                     LwSelection *selection)
{
  enum { MOVES = 1, STAYS = 2 };
  g_autoptr (LwNets) nets = lw_nets_new (project, chip);
  g_autofree guint8 *pulls = g_new0 (guint8, nets->n_nets + 1);

  for (guint i = 0; i < chip->parts->len; i++)
    for (guint32 pin = nets->first_pins[i];
         lw_chip_get_part (chip, i)->kind != LW_PART_JUNCTION && pin < nets->first_pins[i + 1]; pin++)
      pulls[nets->pin_nets[pin]] |=
          lw_selection_has (selection, lw_chip_get_part (chip, i)->id) ? MOVES : STAYS;

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (part->kind == LW_PART_JUNCTION && pulls[nets->pin_nets[nets->first_pins[i]]] == MOVES)
      lw_selection_add (moving, part->id);
  }
}

static LwSelection *
list_moving_parts (const LwProject *project, const LwChip *chip, LwSelection *selection)
{
  LwSelection *moving = lw_selection_new ();

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_selection_has (selection, lw_chip_get_part (chip, i)->id))
      lw_selection_add (moving, lw_chip_get_part (chip, i)->id);
  if (g_hash_table_size (selection) > 1)
    add_inner_junctions (moving, project, chip, selection);
  return moving;
}

static LwProject *
apply_motion (const LwProject *project, LwId chip, LwSelection *selection, const Motion *motion)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autoptr (LwSelection) moving = list_moving_parts (project, draft.base, selection);

  for (guint i = 0; i < draft.base->parts->len; i++)
    if (lw_selection_has (moving, lw_chip_get_part (draft.base, i)->id))
      lw_draft_put_part (&draft, move_part (motion, lw_chip_get_part (draft.base, i)));

  for (guint i = 0; i < draft.base->wires->len; i++) {
    const LwWire *old = lw_chip_get_wire (draft.base, i);
    if (!lw_selection_has (moving, old->ends[0].part) || !lw_selection_has (moving, old->ends[1].part))
      continue;

    LwWire *wire = lw_wire_copy (old);
    for (guint bend = 0; bend < wire->n_bends; bend++)
      wire->bends[bend] = move_point (motion, wire->bends[bend]);
    lw_draft_put_wire (&draft, wire);
  }
  return lw_draft_finish (&draft);
}

LwProject *
lw_edit_move (const LwProject *project, LwId chip, LwSelection *selection, LwPoint offset)
{
  if (offset.x == 0 && offset.y == 0)
    return lw_project_ref (project);
  return apply_motion (project, chip, selection, &(Motion){ offset });
}

LwProject *
lw_edit_turn (const LwProject *project, LwId chip, LwSelection *selection, LwTurn turn)
{
  const LwChip *base = lw_project_find_chip (project, chip);
  LwBox origins = LW_EMPTY_BOX;

  for (guint i = 0; i < base->parts->len; i++)
    if (lw_selection_has (selection, lw_chip_get_part (base, i)->id))
      lw_box_add_point (&origins, lw_chip_get_part (base, i)->position);
  if (lw_box_is_empty (origins))
    return lw_project_ref (project);

  /* A quarter turn about the middle can land between grid lines. The next one takes this shift back. */
  double growth = ((origins.right - origins.left) - (origins.bottom - origins.top)) / 2;
  double shift = turn <= LW_TURN_LEFT ? lw_snap (growth) - growth : 0;
  return apply_motion (project, chip, selection,
                       &(Motion){ { shift, -shift }, true, turn, lw_box_get_center (origins) });
}

static double
measure (LwBox box, LwLine line)
{
  const double lines[] = { box.left, lw_box_get_center (box).x, box.right,
                           box.top,  lw_box_get_center (box).y, box.bottom };

  return lines[line];
}

LwProject *
lw_edit_align (const LwProject *project, LwId chip, LwSelection *selection, LwLine line)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  double target = measure (lw_selection_get_box (project, draft.base, selection), line);

  if (line == LW_LINE_CENTER || line == LW_LINE_MIDDLE)
    target = lw_snap (target);

  for (guint i = 0; i < draft.base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (draft.base, i);
    if (!lw_selection_has (selection, part->id) || part->kind == LW_PART_JUNCTION)
      continue;

    double shift = target - measure (lw_part_get_box (part, lw_project_get_shape (project, part)), line);
    if (shift != 0)
      lw_draft_put_part (
          &draft,
          move_part (&(Motion){ line < LW_LINE_TOP ? (LwPoint){ shift, 0 } : (LwPoint){ 0, shift } }, part));
  }
  return lw_draft_finish (&draft);
}

/* The room that a part takes along one axis. */
typedef struct {
  const LwPart *part;
  double start, end;
} Span;

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const Span *first = a;
  const Span *second = b;
  double difference = first->start + first->end - second->start - second->end;

  return (difference > 0) - (difference < 0);
}

LwProject *
lw_edit_distribute (const LwProject *project, LwId chip, LwSelection *selection, bool downwards)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Span));
  double filled = 0;

  for (guint i = 0; i < draft.base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (draft.base, i);
    if (!lw_selection_has (selection, part->id) || part->kind == LW_PART_JUNCTION)
      continue;

    LwBox box = lw_part_get_box (part, lw_project_get_shape (project, part));
    Span span = { part, downwards ? box.top : box.left, downwards ? box.bottom : box.right };
    filled += span.end - span.start;
    g_array_append_val (list, span);
  }
  if (list->len < 3)
    return lw_project_ref (project);
  g_array_sort (list, compare_spans);

  const Span *spans = (Span *)list->data;
  double gap = (spans[list->len - 1].end - spans[0].start - filled) / (list->len - 1);
  double next = spans[0].start;
  for (guint i = 0; i < list->len; i++) {
    double shift = lw_snap (next - spans[i].start);

    if (shift != 0)
      lw_draft_put_part (
          &draft,
          move_part (&(Motion){ downwards ? (LwPoint){ 0, shift } : (LwPoint){ shift, 0 } }, spans[i].part));
    next += spans[i].end - spans[i].start + gap;
  }
  return lw_draft_finish (&draft);
}
