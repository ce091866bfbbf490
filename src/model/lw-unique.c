#include "lw-unique.h"

GHashTable *
lw_unique_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* @taken maps each name to the next suffix worth trying for it. */
char *
lw_unique_claim (GHashTable *taken, const char *base)
{
  char *name = g_strdup (base);
  guint suffix = GPOINTER_TO_UINT (g_hash_table_lookup (taken, base));

  while (g_hash_table_contains (taken, name)) {
    g_free (name);
    name = g_strdup_printf ("%s_%u", base, suffix++);
  }
  g_hash_table_insert (taken, g_strdup (name), GUINT_TO_POINTER (2));
  g_hash_table_insert (taken, g_strdup (base), GUINT_TO_POINTER (MAX (suffix, 2)));
  return name;
}
