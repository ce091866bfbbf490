#include "lw-plain.h"

#include "lw-failure.h"
#include "lw-limits.h"
#include "lw-variant.h"

#include <glib/gi18n-lib.h>

char *
lw_project_find_fault (const LwProject *self, const LwPart *part)
{
  const LwChip *definition = part->bindings ? lw_project_get_definition (self, part) : NULL;
  g_autoptr (GError) error = NULL;

  if (part->fault)
    return g_strdup (part->fault);
  for (guint i = 0; definition && i < lw_bindings_count (part->bindings); i++) {
    const char *key = lw_bindings_get (part->bindings, i)->key;

    if (!g_str_equal (key, LW_KEY_COPIES) && !lw_bindings_find (definition->parameters, key))
      return g_strdup_printf (_ ("“%s” has no parameter “%s”"), definition->name, key);
  }
  if (!part->array || lw_project_is_placeholder (self, part))
    return NULL;

  const LwShape *shape = lw_project_get_element_shape (self, part);
  for (guint i = 0; i < shape->n_pins; i++)
    if (!lw_array_check_pin (part->array, shape, i, part->n_copies, &error))
      return g_strdup (error->message);
  return NULL;
}

typedef struct {
  const LwProject *project;
  GHashTable *seen;
  GPtrArray *list;
  guint64 size; /* The parts and wires of the chips that are not the project's own */
} Walk;

/* The most that the plain chip of @part can have, which for an array is a wire and a pin for each pin. */
static guint64
count_items (const LwProject *project, const LwPart *part)
{
  const LwChip *definition = lw_project_get_definition (project, part);
  const LwShape *shape = definition ? definition->shape : part->shape;

  if (part->array && shape)
    return (guint64)part->n_copies * (2 * shape->n_pins + 1);
  return definition && part->bindings ? definition->parts->len + definition->wires->len + 1 : 0;
}

/* Parameters can double the number of variants at every level. */
static bool
walk (Walk *self, const LwChip *chip)
{
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    guint64 size = count_items (self->project, part);

    if (self->size + size > LW_MAX_EXPANDED_ITEMS)
      return false;

    const LwChip *inner = lw_project_get_plain (self->project, part);
    if (!inner || !g_hash_table_add (self->seen, (gpointer)inner))
      continue;
    self->size += inner == lw_project_get_definition (self->project, part) ? 0 : size;
    if (!walk (self, inner))
      return false;
  }
  g_ptr_array_add (self->list, (gpointer)chip);
  return true;
}

GPtrArray *
lw_project_list_plain_chips (const LwProject *self, const LwChip *root, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) list = g_ptr_array_new ();
  Walk state = { self, seen, list };

  for (guint i = 0; i < (root ? 1 : self->chips->len); i++) {
    const LwChip *chip = root ? root : lw_project_get_chip (self, i);

    if (g_hash_table_add (seen, (gpointer)chip) && !walk (&state, chip))
      return lw_fail_null (
          error, LW_FAILURE_LIMIT,
          _ ("“%s” is too large: the limit is %d million parts and wires made by parameters and arrays"),
          chip->name, LW_MAX_EXPANDED_ITEMS / 1000000);
  }
  return g_steal_pointer (&list);
}

bool
lw_project_check_expansion (const LwProject *self, const LwChip *root, GError **error)
{
  g_autoptr (GPtrArray) chips = lw_project_list_plain_chips (self, root, error);

  /* From the top down, since a fault there can cause others below. */
  for (guint i = chips ? chips->len : 0; i-- > 0;) {
    const LwChip *chip = chips->pdata[i];

    for (guint j = 0; j < chip->parts->len; j++) {
      g_autofree char *fault = lw_project_find_fault (self, lw_chip_get_part (chip, j));
      if (!fault)
        continue;

      g_autofree char *sheet = lw_chip_describe (chip);
      g_autofree char *part = lw_project_describe_part (self, lw_chip_get_part (chip, j));
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” cannot be simulated, because of “%s” in “%s”. %s"),
                      root->name, part, sheet, fault);
    }
  }
  return chips != NULL;
}
