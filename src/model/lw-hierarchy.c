#include "lw-hierarchy.h"

#include "lw-failure.h"
#include "lw-limits.h"

#include <glib/gi18n-lib.h>

static int
get_definition_position (const LwProject *self, const LwPart *part)
{
  return part->kind == LW_PART_CHIP ? lw_project_find_chip_position (self, part->chip) : -1;
}

static bool
fail_with_cycle (GPtrArray *stack, const LwChip *chip, GError **error)
{
  g_autoptr (GString) cycle = g_string_new (NULL);
  guint start = 0;

  g_ptr_array_find (stack, chip, &start);
  for (guint i = start; i < stack->len; i++)
    g_string_append_printf (cycle, "%s → ", ((const LwChip *)stack->pdata[i])->name);
  return lw_fail (error, LW_FAILURE_CYCLE, _ ("A chip cannot contain itself: %s%s"), cycle->str, chip->name);
}

/* @heights is 0 for a chip not seen yet, and G_MAXUINT while it is on @stack. */
static bool
measure_height (const LwProject *self, guint position, guint *heights, GPtrArray *stack, GError **error)
{
  const LwChip *chip = lw_project_get_chip (self, position);

  if (heights[position] == G_MAXUINT)
    return fail_with_cycle (stack, chip, error);
  if (stack->len + MAX (heights[position], 1) > LW_MAX_CHIP_DEPTH)
    return lw_fail (error, LW_FAILURE_LIMIT, _ ("Chips are nested more than %d deep, down to “%s”"),
                    LW_MAX_CHIP_DEPTH, chip->name);
  if (heights[position] > 0)
    return true;

  guint height = 1;
  heights[position] = G_MAXUINT;
  g_ptr_array_add (stack, (gpointer)chip);
  for (guint i = 0; i < chip->parts->len; i++) {
    int inner = get_definition_position (self, lw_chip_get_part (chip, i));
    if (inner < 0)
      continue;
    if (!measure_height (self, inner, heights, stack, error))
      return false;
    height = MAX (height, heights[inner] + 1);
  }
  g_ptr_array_remove_index (stack, stack->len - 1);
  heights[position] = height;
  return true;
}

/* To know its shape, a sheet needs the plain chip of each part. They are counted here without making them:
 * every copy in an array, and once the parts of each variant. */
static guint64
count_pins_of_part (const LwProject *self, const LwPart *part, GHashTable *variants)
{
  const LwChip *definition = lw_project_get_definition (self, part);
  guint64 n_pins = (definition ? definition->shape : lw_project_get_element_shape (self, part))->n_pins;

  if (part->array)
    n_pins = (n_pins + 1) * part->n_copies;
  if (definition && definition->parameters && part->bindings) {
    g_autofree char *values = lw_bindings_format (part->bindings);

    if (g_hash_table_add (variants, g_strdup_printf ("%u %s", part->chip, values)))
      n_pins += definition->parts->len + definition->wires->len;
  }
  return n_pins;
}

static guint64
count_pins (const LwProject *self)
{
  g_autoptr (GHashTable) variants = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint64 n_pins = 0;

  for (guint i = 0; i < self->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (self, i);

    for (guint j = 0; j < chip->parts->len; j++)
      n_pins += count_pins_of_part (self, lw_chip_get_part (chip, j), variants);
  }
  return n_pins;
}

bool
lw_check_pin_count (guint64 n_pins, GError **error)
{
  return n_pins <= LW_MAX_PLACED_PINS ||
         lw_fail (error, LW_FAILURE_LIMIT, _ ("It is too large: the limit is %d million pins on all sheets"),
                  LW_MAX_PLACED_PINS / 1000000);
}

bool
lw_project_check_hierarchy (const LwProject *self, GError **error)
{
  g_autofree guint *heights = g_new0 (guint, self->chips->len + 1);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  for (guint i = 0; i < self->chips->len; i++)
    if (!measure_height (self, i, heights, stack, error))
      return false;
  return lw_check_pin_count (count_pins (self), error);
}

static void
list_needed (const LwProject *self, const LwChip *chip, GHashTable *seen, GPtrArray *list)
{
  if (!chip || !g_hash_table_add (seen, (gpointer)chip))
    return;
  for (guint i = 0; i < chip->parts->len; i++)
    list_needed (self, lw_project_get_definition (self, lw_chip_get_part (chip, i)), seen, list);
  g_ptr_array_add (list, (gpointer)chip);
}

GPtrArray *
lw_project_list_needed_chips (const LwProject *self, const LwChip *root)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *list = g_ptr_array_new ();

  list_needed (self, root, seen, list);
  return list;
}

GPtrArray *
lw_project_list_users (const LwProject *self, LwId chip)
{
  GPtrArray *users = g_ptr_array_new ();

  for (guint i = 0; i < self->chips->len; i++) {
    const LwChip *user = lw_project_get_chip (self, i);
    for (guint j = 0; j < user->parts->len; j++)
      if (lw_chip_get_part (user, j)->chip == chip) {
        g_ptr_array_add (users, (gpointer)user);
        break;
      }
  }
  return users;
}

static guint64
count_parts (const LwProject *self, guint position, guint64 *counts)
{
  const LwChip *chip = lw_project_get_chip (self, position);

  if (counts[position] != G_MAXUINT64)
    return counts[position];

  guint64 count = 0;
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    int inner = get_definition_position (self, part);
    guint64 each = inner >= 0 ? count_parts (self, inner, counts) : part->kind == LW_PART_BUILTIN;
    count += each > G_MAXINT64 / MAX (part->n_copies, 1) ? G_MAXINT64 : each * MAX (part->n_copies, 1);
    count = MIN (count, G_MAXINT64);
  }
  return counts[position] = count;
}

guint64 *
lw_project_count_parts (const LwProject *self)
{
  guint64 *counts = g_new0 (guint64, self->chips->len + 1);

  for (guint i = 0; i < self->chips->len; i++)
    counts[i] = G_MAXUINT64;
  for (guint i = 0; i < self->chips->len; i++)
    count_parts (self, i, counts);
  return counts;
}

const LwChip *
lw_project_get_main_chip (const LwProject *self)
{
  const LwChip *chosen = lw_project_find_chip (self, self->main_chip);

  if (chosen)
    return chosen;

  g_autofree guint64 *counts = lw_project_count_parts (self);
  g_autofree bool *used = g_new0 (bool, self->chips->len + 1);
  for (guint i = 0; i < self->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (self, i);
    for (guint j = 0; j < chip->parts->len; j++) {
      int inner = get_definition_position (self, lw_chip_get_part (chip, j));
      if (inner >= 0)
        used[inner] = true;
    }
  }

  int largest = -1;
  for (guint i = 0; i < self->chips->len; i++)
    if (!used[i] && (largest < 0 || counts[i] > counts[largest]))
      largest = (int)i;
  return largest >= 0 ? lw_project_get_chip (self, largest) : NULL;
}

LwProject *
lw_project_excerpt (const LwProject *project, const LwChip *chip)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  LwProject *excerpt = lw_project_new (LW_PRESET_STANDARD);

  lw_project_add_chip (excerpt, lw_chip_ref (chip));
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwChip *inner = lw_project_get_definition (project, lw_chip_get_part (chip, i));

    if (inner && g_hash_table_add (seen, (gpointer)inner))
      lw_project_add_chip (excerpt, lw_chip_ref (inner));
  }
  return lw_project_seal (excerpt);
}

void
lw_project_put_chip (LwProject *project, LwChip *chip)
{
  gpointer *slot = &project->chips->pdata[lw_project_find_chip_position (project, chip->id)];

  lw_chip_unref (*slot);
  *slot = chip;
}

static bool
descend_to (const LwProject *self, const LwChip *from, LwId chip, GArray *path, GHashTable *seen)
{
  if (from->id == chip)
    return true;
  for (guint i = 0; i < from->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (from, i);
    const LwChip *definition = lw_project_get_definition (self, part);

    if (definition && g_hash_table_add (seen, (gpointer)definition) &&
        descend_to (self, definition, chip, path, seen)) {
      if (part->array)
        g_array_prepend_vals (path, &(LwId){ 1 }, 1);
      g_array_prepend_val (path, part->id);
      return true;
    }
  }
  return false;
}

GArray *
lw_project_find_instance (const LwProject *self, const LwChip *root, LwId chip)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) path = lw_path_new ();

  return descend_to (self, root, chip, path, seen) ? g_steal_pointer (&path) : NULL;
}
