/* Clears away junctions that an edit has left without a purpose. */
#include "lw-draft.h"

#include "lw-route.h"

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
  g_autoptr (GArray) route = lw_route_new ();
  g_autoptr (GArray) rest = lw_route_new ();
  bool first_starts_there = first->ends[0].part == junction;
  bool second_ends_there = second->ends[1].part == junction;

  lw_project_get_route (draft->project, draft->base, first, route);
  lw_project_get_route (draft->project, draft->base, second, rest);
  if (first_starts_there)
    reverse_route (route);
  if (second_ends_there)
    reverse_route (rest);
  lw_route_simplify (g_array_append_vals (route, rest->data, rest->len));

  LwWire *merged = lw_wire_copy_with_route (first, route);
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
  return lw_draft_apply (&draft);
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
