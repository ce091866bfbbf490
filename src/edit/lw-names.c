/* The keys are folded names. One that ends in a number may map to a higher number, up to which all names like
 * it are known to be taken; so a thousand wishes for one name do not each count from the start. */
#include "lw-names.h"

#include "lw-unique.h"

#include <string.h>

/* Says whether it was free. */
static bool
take (LwNames *self, const char *name)
{
  g_autofree char *key = lw_name_fold (name);

  return !g_hash_table_contains (self, key) && g_hash_table_insert (self, g_steal_pointer (&key), NULL);
}

LwNames *
lw_names_new_of_pins (const LwChip *chip)
{
  LwNames *self = lw_unique_names_new ();

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_chip_get_part (chip, i)->kind == LW_PART_PIN)
      take (self, lw_chip_get_part (chip, i)->label);
  return self;
}

LwNames *
lw_names_new_of_parts (const LwChip *chip)
{
  LwNames *self = lw_unique_names_new ();

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_chip_get_part (chip, i)->kind <= LW_PART_CHIP && *lw_chip_get_part (chip, i)->label)
      take (self, lw_chip_get_part (chip, i)->label);
  return self;
}

LwNames *
lw_names_new_of_chips (const LwProject *project)
{
  LwNames *self = lw_unique_names_new ();

  for (guint i = 0; i < project->chips->len; i++)
    take (self, lw_project_get_chip (project, i)->name);
  return self;
}

static char *
claim_numbered (LwNames *self, const char *stem, gsize number)
{
  g_autofree char *folded = lw_name_fold (stem);
  g_autoptr (GPtrArray) passed = g_ptr_array_new ();

  for (bool taken = true; taken;) {
    char *key = g_strdup_printf ("%s%zu", folded, number);
    gpointer skip = NULL;

    g_ptr_array_add (passed, key);
    taken = g_hash_table_lookup_extended (self, key, NULL, &skip);
    if (taken)
      number = MAX (number + 1, GPOINTER_TO_SIZE (skip));
  }
  for (guint i = 0; i < passed->len; i++)
    g_hash_table_insert (self, passed->pdata[i], GSIZE_TO_POINTER (number + 1));
  return g_strdup_printf ("%s%zu", stem, number);
}

char *
lw_names_claim_for_part (LwNames *self, const char *wish)
{
  gsize length = strlen (wish);

  if (take (self, wish))
    return g_strdup (wish);
  while (length > 0 && g_ascii_isdigit (wish[length - 1]))
    length--;

  g_autofree char *stem = g_strndup (wish, length);
  return claim_numbered (self, stem,
                         MIN (g_ascii_strtoull (wish + length, NULL, 10), G_MAXINT) + (wish[length] ? 1 : 2));
}

char *
lw_names_claim_for_pin (LwNames *self, const char *wish)
{
  /* A, B, C; X, Y, Z; and otherwise D0, D1, D2. */
  for (char letter[] = { *wish, '\0' }; strlen (wish) == 1 && g_ascii_isalpha (*letter); ++*letter)
    if (take (self, letter))
      return g_strdup (letter);
  return lw_names_claim_for_part (self, wish);
}

char *
lw_names_claim_for_chip (LwNames *self, const char *wish)
{
  g_autofree char *stem = g_strconcat (wish, " ", NULL);

  return take (self, wish) ? g_strdup (wish) : claim_numbered (self, stem, 2);
}
