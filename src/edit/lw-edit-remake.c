/* Putting one sheet in the place of another. */
#include "lw-edit.h"

/* A pin, a register and a tunnel may all have one label. */
static guint
hash_part (gconstpointer part)
{
  return g_str_hash (((const LwPart *)part)->label);
}

static gboolean
are_namesakes (gconstpointer a, gconstpointer b)
{
  const LwPart *first = a, *second = b;

  return first->kind == second->kind && first->direction == second->direction &&
         g_str_equal (first->label, second->label);
}

/* Each is taken out when it is used, since pins may share a name. */
static GHashTable *
list_labelled (const LwChip *chip)
{
  GHashTable *labelled = g_hash_table_new (hash_part, are_namesakes);

  for (guint i = chip->parts->len; i-- > 0;)
    if (*lw_chip_get_part (chip, i)->label)
      g_hash_table_add (labelled, chip->parts->pdata[i]);
  for (guint i = chip->shape->n_pins; i-- > 0;)
    g_hash_table_add (labelled, (gpointer)lw_chip_get_pin_part (chip, i));
  return labelled;
}

/* On the face, a new pin comes after the one that it follows in @made. */
static void
place_new_pins (LwChip *chip, const LwChip *made, const LwId *ids)
{
  GArray *pins = chip->face.pins;

  for (guint i = 0, next = 0; i < made->face.pins->len; i++, next++) {
    LwFacePin pin = g_array_index (made->face.pins, LwFacePin, i);
    guint place = 0;

    pin.part = ids[lw_chip_find_part_position (made, pin.part)];
    while (place < pins->len && g_array_index (pins, LwFacePin, place).part != pin.part)
      place++;
    if (place < pins->len)
      next = place;
    else
      g_array_insert_val (pins, next, pin);
  }
}

LwProject *
lw_edit_remake_chip (const LwProject *project, LwId id, const LwChip *made)
{
  const LwChip *old = lw_project_find_chip (project, id);
  g_autoptr (GHashTable) labelled = list_labelled (old);
  g_autofree LwId *ids = g_new0 (LwId, made->parts->len + 1);
  LwChip *chip = lw_chip_copy (old);

  g_ptr_array_set_size (chip->parts, 0);
  g_ptr_array_set_size (chip->wires, 0);
  for (guint i = 0; i < made->parts->len; i++) {
    LwPart *part = lw_part_copy (lw_chip_get_part (made, i));
    const LwPart *namesake = g_hash_table_lookup (labelled, part);

    part->id = namesake ? namesake->id : LW_NO_ID;
    g_hash_table_remove (labelled, part);
    ids[i] = lw_chip_add_part (chip, part);
  }
  for (guint i = 0; i < made->wires->len; i++) {
    LwWire *wire = lw_wire_copy (lw_chip_get_wire (made, i));

    wire->id = LW_NO_ID;
    for (guint end = 0; end < 2; end++)
      wire->ends[end].part = ids[lw_chip_find_part_position (made, wire->ends[end].part)];
    lw_chip_add_wire (chip, wire);
  }
  place_new_pins (chip, made, ids);
  if (made->parameters) {
    lw_bindings_clear (&chip->parameters);
    chip->parameters = lw_bindings_ref (made->parameters);
  }
  g_clear_pointer (&chip->origin, lw_origin_unref);
  if (made->origin)
    lw_chip_set_origin (chip, made->origin->kind, made->origin->options, made->origin->text);
  return lw_edit_replace_chip (project, chip);
}
