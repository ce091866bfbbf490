#include "lw-draft.h"

#include "lw-adoption.h"
#include "lw-edit-parameters.h"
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
  const LwChip *definition = lw_project_get_definition (project, part);
  LwChip *holder = lw_chip_new ("");

  /* Unlike a copy, a new instance takes the parameters of the same name from the chip that it is put in. */
  if (definition)
    holder->parameters = lw_bindings_ref (definition->parameters);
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
  lw_chip_borrow_parameters (holder, base);
  return make_clip (project, holder);
}

static int
compare_for_face (gconstpointer a, gconstpointer b)
{
  const LwPart *first = *(const LwPart *const *)a;
  const LwPart *second = *(const LwPart *const *)b;
  int by_side = (int)lw_chip_get_usual_side (first) - (int)lw_chip_get_usual_side (second);

  return by_side ? by_side
                 : (first->position.y > second->position.y) - (first->position.y < second->position.y);
}

static bool
goes_before (const LwPart *part, const LwChip *base, const LwFacePin *other)
{
  LwSide side = lw_chip_get_usual_side (part);

  return other->side == side ? lw_chip_find_part (base, other->part)->position.y > part->position.y
                             : side == LW_SIDE_LEFT && other->side == LW_SIDE_RIGHT;
}

/* New pins take their places on the face by how high they stand on the sheet. */
static void
add_to_face (LwChip *chip, const LwChip *base, GPtrArray *added)
{
  const GArray *old = base->face.pins;
  bool crowded[LW_SIDE_BOTTOM + 1] = { false };
  guint next = 0;

  g_ptr_array_sort (added, compare_for_face);
  for (guint i = 0; i < added->len; i++)
    crowded[lw_chip_get_usual_side (added->pdata[i])] = true;

  g_array_set_size (chip->face.pins, 0);
  for (guint i = 0; i < old->len || next < added->len;) {
    const LwPart *part = next < added->len ? added->pdata[next] : NULL;
    bool is_new = part && (i == old->len || goes_before (part, base, &g_array_index (old, LwFacePin, i)));
    LwFacePin pin =
        is_new ? (LwFacePin){ part->id, lw_chip_get_usual_side (part) } : g_array_index (old, LwFacePin, i++);

    next += is_new;
    /* On a face laid out by hand, a new pin would land on top of this one. */
    if (pin.placed && crowded[pin.side]) {
      pin.placed = false;
      chip->face.height = 0;
    }
    g_array_append_val (chip->face.pins, pin);
  }
}

static LwPoint
shift (LwPoint point, LwPoint offset)
{
  return (LwPoint){ lw_round_coordinate (point.x + offset.x), lw_round_coordinate (point.y + offset.y) };
}

static void
paste_items (LwChip *chip, const LwChip *base, const LwChip *holder, LwAdoption *adoption, LwPoint offset,
             LwSelection *pasted)
{
  g_autoptr (LwNames) names = lw_names_new_of_pins (base);
  g_autoptr (LwNames) labels = lw_names_new_of_parts (base);
  g_autoptr (GPtrArray) pins = g_ptr_array_new ();
  LwId first_id = chip->next_id;

  for (guint i = 0; i < holder->parts->len; i++) {
    LwPart *part = lw_adoption_copy_part (adoption, lw_chip_get_part (holder, i));

    if (holder->parts->len == 1 && !part->bindings)
      lw_part_pass_parameters (part, holder, chip->parameters);
    part->id = first_id + i;
    part->position = shift (part->position, offset);
    if (part->kind == LW_PART_PIN) {
      g_autofree char *name = lw_names_claim_for_pin (names, part->label);
      lw_part_set_label (part, name);
      g_ptr_array_add (pins, part);
    } else if (part->kind <= LW_PART_CHIP && *part->label) {
      g_autofree char *label = lw_names_claim_for_part (labels, part->label);
      lw_part_set_label (part, label);
    }
    lw_chip_add_part (chip, part);
  }
  add_to_face (chip, base, pins);
  lw_chip_borrow_parameters (chip, holder);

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

  g_auto (LwAdoption) adoption = lw_adoption_begin (project, clip);
  for (guint i = 0; from_here && i < clip->chips->len; i++) {
    const LwChip *needed = lw_project_get_chip (clip, i);
    if (needed != holder && lw_project_find_chip (project, needed->id))
      g_hash_table_insert (adoption.ids, GUINT_TO_POINTER (needed->id), GUINT_TO_POINTER (needed->id));
  }

  const LwChip *base = lw_project_find_chip (project, chip);
  LwChip *changed = lw_chip_copy (base);
  paste_items (changed, base, holder, &adoption, offset, pasted);

  g_autoptr (LwProject) result = lw_edit_replace_chip (lw_project_seal (adoption.project), changed);
  return lw_project_check_hierarchy (result, error) ? g_steal_pointer (&result) : NULL;
}
