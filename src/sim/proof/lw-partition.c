#include "lw-partition.h"

typedef struct {
  guint64 word;
  guint32 old_leader;
  guint32 item;
} Stray;

static int
compare_strays (gconstpointer a, gconstpointer b)
{
  const Stray *first = a, *second = b;

  if (first->old_leader != second->old_leader)
    return first->old_leader < second->old_leader ? -1 : 1;
  return (first->word > second->word) - (first->word < second->word);
}

guint64
lw_partition_refine (guint32 *leaders, const guint64 *words, guint32 n_items)
{
  g_autoptr (GArray) strays = g_array_new (FALSE, FALSE, sizeof (Stray));
  guint64 lanes = 0;

  for (guint32 item = 0; item < n_items; item++)
    if (words[item] != words[leaders[item]]) {
      lanes |= words[item] ^ words[leaders[item]];
      g_array_append_vals (strays, &(Stray){ words[item], leaders[item], item }, 1);
    }

  /* The sort is stable, so the first of each run is its lowest item. */
  g_array_sort (strays, compare_strays);
  for (guint i = 0, first = 0; i < strays->len; i++) {
    const Stray *all = &g_array_index (strays, Stray, 0);

    first = compare_strays (&all[first], &all[i]) == 0 ? first : i;
    leaders[all[i].item] = all[first].item;
  }
  return lanes;
}
