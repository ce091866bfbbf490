#include "lw-id.h"

#include <stdlib.h>
#include <string.h>

static LwId
get_id (const GPtrArray *items, guint32 position)
{
  return *(const LwId *)items->pdata[position];
}

static int
compare_by_id (const void *a, const void *b, void *items)
{
  LwId first = get_id (items, *(const guint32 *)a);
  LwId second = get_id (items, *(const guint32 *)b);

  return (first > second) - (first < second);
}

guint32 *
lw_id_index_new (const GPtrArray *items)
{
  guint32 *index = g_new (guint32, items->len + 1);
  bool sorted = true;

  for (guint32 i = 0; i < items->len; i++) {
    index[i] = i;
    sorted = sorted && (i == 0 || get_id (items, i - 1) < get_id (items, i));
  }
  if (!sorted)
    qsort_r (index, items->len, sizeof *index, compare_by_id, (void *)items);
  return index;
}

int
lw_id_index_find (const guint32 *index, const GPtrArray *items, LwId id)
{
  guint low = 0;
  guint high = items->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    LwId found = get_id (items, index[middle]);
    if (found == id)
      return (int)index[middle];
    if (found < id)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

GArray *
lw_path_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwId));
}

bool
lw_path_equal (const GArray *a, const GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (LwId)) == 0);
}

/* A letter with an accent can be one character or two, depending on where it was typed. */
char *
lw_name_fold (const char *name)
{
  if (g_str_is_ascii (name) || !g_utf8_validate (name, -1, NULL))
    return g_ascii_strdown (name, -1);

  g_autofree char *folded = g_utf8_casefold (name, -1);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFD);
}

bool
lw_names_match (const char *a, const char *b)
{
  if (g_str_is_ascii (a) && g_str_is_ascii (b))
    return g_ascii_strcasecmp (a, b) == 0;

  g_autofree char *first = lw_name_fold (a);
  g_autofree char *second = lw_name_fold (b);
  return g_str_equal (first, second);
}
