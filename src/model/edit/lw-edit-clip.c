#include "lw-draft.h"

#include "lw-hierarchy.h"

/* Takes @holder. */
static LwProject *
make_clip (const LwProject *project, LwChip *holder)
{
  g_autoptr (LwChip) sealed = lw_chip_seal (holder);

  sealed->id = project->next_id;
  return lw_project_export_chip (project, sealed);
}

LwProject *
lw_clip_from_part (const LwProject *project, LwPart *part)
{
  LwChip *holder = lw_chip_new ("");

  lw_chip_add_part (holder, part);
  return make_clip (project, holder);
}

LwProject *
lw_clip_from_selection (const LwProject *project, LwId chip, LwSelection *selection)
{
  const LwChip *base = lw_project_find_chip (project, chip);
  LwChip *holder = lw_chip_new ("");

  /* Junctions come along, so that wires between the parts do; those that lead nowhere are pruned. */
  g_autoptr (LwSelection) rest = lw_selection_new ();
  g_autoptr (LwNets) nets = lw_nets_new (project, base);
  g_autofree guint *uses = g_new0 (guint, nets->n_nets + 1);
  for (guint i = 0; i < base->parts->len; i++)
    for (guint32 pin = nets->first_pins[i];
         lw_selection_has (selection, lw_chip_get_part (base, i)->id) && pin < nets->first_pins[i + 1]; pin++)
      uses[nets->pin_nets[pin]]++;
  for (guint i = 0; i < base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (base, i);
    if (!lw_selection_has (selection, part->id) &&
        (part->kind != LW_PART_JUNCTION || uses[nets->pin_nets[nets->first_pins[i]]] < 2))
      lw_selection_add (rest, part->id);
  }

  g_autoptr (LwProject) trimmed = lw_edit_delete (project, chip, rest);
  const LwChip *kept = lw_project_find_chip (trimmed, chip);
  for (guint i = 0; i < kept->parts->len; i++)
    lw_chip_add_part (holder, lw_part_ref (lw_chip_get_part (kept, i)));
  for (guint i = 0; i < kept->wires->len; i++)
    lw_chip_add_wire (holder, lw_wire_ref (lw_chip_get_wire (kept, i)));
  return make_clip (project, holder);
}

/* A new pin takes its place on the face by how high it stands on the sheet. */
static void
add_to_face (LwChip *chip, const LwChip *base, const LwPart *part)
{
  LwFacePin pin = { part->id, part->direction == LW_DIRECTION_IN ? LW_SIDE_LEFT : LW_SIDE_RIGHT };
  GArray *pins = chip->face.pins;
  guint index = 0;

  for (; index < pins->len; index++) {
    const LwFacePin *other = &g_array_index (pins, LwFacePin, index);
    const LwPart *other_part = lw_chip_find_part (base, other->part);

    if (other->side == pin.side ? other_part && other_part->position.y > part->position.y
                                : pin.side == LW_SIDE_LEFT && other->side == LW_SIDE_RIGHT)
      break;
  }
  g_array_insert_val (pins, index, pin);

  /* On a face laid out by hand, it would land on top of another pin. */
  for (guint i = 0; i < pins->len; i++)
    if (g_array_index (pins, LwFacePin, i).side == pin.side && g_array_index (pins, LwFacePin, i).placed) {
      g_array_index (pins, LwFacePin, i).placed = false;
      chip->face.height = 0;
    }
}

static LwPoint
shift (LwPoint point, LwPoint offset)
{
  return (LwPoint){ lw_round_coordinate (point.x + offset.x), lw_round_coordinate (point.y + offset.y) };
}

static void
paste_items (LwChip *chip, const LwChip *base, const LwChip *holder, LwProject *project, GHashTable *chip_ids,
             LwPoint offset, LwSelection *pasted)
{
  LwId first_id = chip->next_id;

  for (guint i = 0; i < holder->parts->len; i++) {
    LwPart *part = lw_part_copy_adopted (lw_chip_get_part (holder, i), project, chip_ids);

    part->id = first_id + i;
    part->position = shift (part->position, offset);
    if (part->kind == LW_PART_PIN) {
      g_autofree char *name = lw_chip_choose_pin_name (chip, part->label);
      lw_part_set_label (part, name);
      add_to_face (chip, base, part);
    }
    lw_chip_add_part (chip, part);
  }

  for (guint i = 0; i < holder->wires->len; i++) {
    LwWire *wire = lw_wire_copy (lw_chip_get_wire (holder, i));

    wire->id = LW_NO_ID;
    for (guint end = 0; end < 2; end++)
      wire->ends[end].part = first_id + lw_chip_find_part_position (holder, wire->ends[end].part);
    for (guint bend = 0; bend < wire->n_bends; bend++)
      wire->bends[bend] = shift (wire->bends[bend], offset);
    lw_chip_add_wire (chip, wire);
  }

  for (LwId id = first_id; pasted && id < chip->next_id; id++)
    lw_selection_add (pasted, id);
}

LwProject *
lw_edit_paste (const LwProject *project, LwId chip, const LwProject *clip, bool from_here, LwPoint offset,
               LwSelection *pasted, GError **error)
{
  const LwChip *holder = lw_project_get_main_chip (clip);

  if (!holder || holder->parts->len == 0)
    return lw_project_ref (project);

  g_autoptr (LwProject) grown = lw_project_seal (lw_project_copy (project));
  g_autoptr (GHashTable) chip_ids = g_hash_table_new (NULL, NULL);
  for (guint i = 0; from_here && i < clip->chips->len; i++) {
    const LwChip *needed = lw_project_get_chip (clip, i);
    if (needed != holder && lw_project_find_chip (project, needed->id))
      g_hash_table_insert (chip_ids, GUINT_TO_POINTER (needed->id), GUINT_TO_POINTER (needed->id));
  }
  lw_project_adopt_chips (grown, clip, holder, false, chip_ids);

  const LwChip *base = lw_project_find_chip (project, chip);
  LwChip *changed = lw_chip_copy (base);
  paste_items (changed, base, holder, grown, chip_ids, offset, pasted);

  g_autoptr (LwProject) result = lw_edit_replace_chip (grown, changed);
  return lw_project_check_hierarchy (result, error) ? g_steal_pointer (&result) : NULL;
}
