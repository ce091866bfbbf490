/* Disjoint sets over 0..n-1. The smallest member stands for its set. */
#pragma once

#include <glib.h>

static inline guint32 *
lw_sets_new (guint32 n)
{
  guint32 *parents = g_new0 (guint32, n + 1);

  for (guint32 i = 0; i < n; i++)
    parents[i] = i;
  return parents;
}

static inline guint32
lw_sets_find (guint32 *parents, guint32 member)
{
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];
  return member;
}

static inline guint32
lw_sets_join (guint32 *parents, guint32 a, guint32 b)
{
  a = lw_sets_find (parents, a);
  b = lw_sets_find (parents, b);
  return parents[MAX (a, b)] = MIN (a, b);
}

/* Replaces each entry by the number of its set, counting sets by their smallest members, and returns
 * how many there are. */
static inline guint32
lw_sets_number (guint32 *parents, guint32 n)
{
  guint32 n_sets = 0;

  for (guint32 i = 0; i < n; i++)
    parents[i] = parents[i] == i ? n_sets++ : parents[parents[i]];
  return n_sets;
}
