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
  guint32 *index = g_new (guint32, 2 * items->len + 1);
  bool sorted = true;

  for (guint32 i = 0; i < items->len; i++) {
    index[i] = i;
    sorted = sorted && (i == 0 || get_id (items, i - 1) < get_id (items, i));
  }
  if (!sorted)
    qsort_r (index, items->len, sizeof *index, compare_by_id, (void *)items);
  /* The ids follow, so that a search need not visit the items. */
  for (guint32 i = 0; i < items->len; i++)
    index[items->len + i] = get_id (items, index[i]);
  return index;
}

int
lw_id_index_find (const guint32 *index, const GPtrArray *items, LwId id)
{
  const guint32 *ids = index + items->len;
  guint low = 0;

  if (items->len == 0)
    return -1;
  for (guint count = items->len; count > 1; count -= count / 2)
    low += ids[low + count / 2] <= id ? count / 2 : 0;
  return ids[low] == id ? (int)index[low] : -1;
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
