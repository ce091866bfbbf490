#include "lw-adoption.h"

#include <string.h>

LwAdoption
lw_adoption_begin (const LwProject *project, const LwProject *source)
{
  return (LwAdoption){ lw_project_copy (project), source, g_hash_table_new (NULL, NULL) };
}

void
lw_adoption_clear (LwAdoption *self)
{
  g_clear_pointer (&self->project, lw_project_unref);
  g_clear_pointer (&self->ids, g_hash_table_unref);
  g_clear_pointer (&self->names, g_hash_table_unref);
  g_clear_pointer (&self->namesakes, g_hash_table_unref);
}

static void
list_under (LwAdoption *self, const LwChip *chip, gsize name_length)
{
  g_autofree char *name = g_strndup (chip->name, name_length);
  GPtrArray *chips = g_hash_table_lookup (self->namesakes, name);

  if (!chips) {
    chips = g_ptr_array_new ();
    g_hash_table_insert (self->namesakes, g_steal_pointer (&name), chips);
  }
  g_ptr_array_add (chips, (gpointer)chip);
}

static void
list_by_name (LwAdoption *self, const LwChip *chip)
{
  const char *space = strrchr (chip->name, ' ');

  list_under (self, chip, strlen (chip->name));
  if (space && g_ascii_string_to_unsigned (space + 1, 10, 2, G_MAXUINT, NULL, NULL))
    list_under (self, chip, space - chip->name);
}

/* Most pastes bring no chip, and need not pay for this. */
static void
learn_names (LwAdoption *self)
{
  if (self->names)
    return;
  self->names = lw_names_new_of_chips (self->project);
  self->namesakes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < self->project->chips->len; i++)
    list_by_name (self, lw_project_get_chip (self->project, i));
}

/* A namesake with the same pins and circuit as @chip. */
static const LwChip *
find_twin (const LwAdoption *self, LwChip *chip)
{
  const GPtrArray *namesakes = g_hash_table_lookup (self->namesakes, chip->name);

  for (guint i = 0; namesakes && i < namesakes->len; i++) {
    const LwChip *other = namesakes->pdata[i];

    chip->id = other->id;
    bool same = lw_chip_same_circuit (chip, other);
    for (guint pin = 0; same && pin < chip->shape->n_pins; pin++)
      same = g_str_equal (chip->shape->pins[pin].name, other->shape->pins[pin].name);
    if (same)
      return other;
  }
  return NULL;
}

void
lw_adoption_add_chip (LwAdoption *self, const LwChip *chip)
{
  if (!chip || g_hash_table_contains (self->ids, GUINT_TO_POINTER (chip->id)))
    return;

  g_autoptr (LwChip) copy = lw_chip_copy (chip);
  g_ptr_array_set_size (copy->parts, 0);
  for (guint i = 0; i < chip->parts->len; i++)
    lw_chip_add_part (copy, lw_adoption_copy_part (self, lw_chip_get_part (chip, i)));

  learn_names (self);
  const LwChip *twin = find_twin (self, lw_chip_seal (copy));
  LwId id = twin ? twin->id : self->project->next_id;
  if (!twin) {
    g_autofree char *name = lw_names_claim_for_chip (self->names, chip->name);

    lw_chip_set_name (copy, name);
    copy->id = id;
    list_by_name (self, copy);
    lw_project_add_chip (self->project, lw_chip_seal (g_steal_pointer (&copy)));
  }
  g_hash_table_insert (self->ids, GUINT_TO_POINTER (chip->id), GUINT_TO_POINTER (id));
}

LwPart *
lw_adoption_copy_part (LwAdoption *self, const LwPart *part)
{
  LwPart *copy = lw_part_copy (part);

  if (part->kind != LW_PART_CHIP)
    return copy;
  lw_adoption_add_chip (self, lw_project_get_definition (self->source, part));
  /* A chip that was missing there gets an id that nothing here will ever have. */
  if (!g_hash_table_contains (self->ids, GUINT_TO_POINTER (part->chip)))
    g_hash_table_insert (self->ids, GUINT_TO_POINTER (part->chip),
                         GUINT_TO_POINTER (self->project->next_id++));
  copy->chip = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, GUINT_TO_POINTER (part->chip)));
  return copy;
}
