/* Wires of one net may share a stretch, and part where there is no junction. Their stretches are merged into
 * runs, and a fork is a point from which runs lead three ways or more. */
#include "lw-sheet.h"

#include <stdlib.h>

typedef struct {
  double line, low, high;
} Run;

static int
compare_runs (const void *a, const void *b)
{
  const Run *first = a;
  const Run *second = b;
  double difference = first->line != second->line ? first->line - second->line : first->low - second->low;

  return (difference > 0) - (difference < 0);
}

/* In which a level run is an upright one. */
static LwPoint
orient (LwPoint point, bool upright)
{
  return upright ? point : (LwPoint){ point.y, point.x };
}

/* @next links the wires of a net, from @first on. */
static void
list_runs (const LwSheet *self, guint first, const guint *next, bool upright, GArray *runs)
{
  guint kept = 0;

  g_array_set_size (runs, 0);
  for (guint wire = first; wire > 0; wire = next[wire - 1])
    for (guint i = self->first_points[wire - 1] + 1; i < self->first_points[wire]; i++) {
      LwPoint a = orient (self->points[i - 1], upright);
      LwPoint b = orient (self->points[i], upright);

      if (a.x == b.x && a.y != b.y)
        g_array_append_vals (runs, &(Run){ a.x, MIN (a.y, b.y), MAX (a.y, b.y) }, 1);
    }
  g_array_sort (runs, compare_runs);

  Run *all = (Run *)runs->data;
  for (guint i = 0; i < runs->len; i++)
    if (kept > 0 && all[kept - 1].line == all[i].line && all[kept - 1].high >= all[i].low)
      all[kept - 1].high = MAX (all[kept - 1].high, all[i].high);
    else
      all[kept++] = all[i];
  g_array_set_size (runs, kept);
}

static int
compare_with_run (const void *key, const void *member)
{
  const LwPoint *point = key;
  const Run *run = member;

  return point->x != run->line ? (point->x > run->line ? 1 : -1)
                               : (point->y > run->high) - (point->y < run->low);
}

static guint
count_ways (const GArray *runs, LwPoint point)
{
  const Run *run =
      runs->len > 0 ? bsearch (&point, runs->data, runs->len, sizeof (Run), compare_with_run) : NULL;

  return run ? (point.y > run->low) + (point.y < run->high) : 0;
}

static void
find_forks (const LwSheet *self)
{
  const LwNets *nets = self->nets;
  g_autofree guint *firsts = g_new0 (guint, nets->n_nets + 1); /* Wire positions, plus 1 */
  g_autofree guint *next = g_new0 (guint, self->chip->wires->len + 1);
  g_autofree bool *routed = g_new0 (bool, nets->n_nets + 1);
  g_autoptr (GArray) level = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GArray) upright = g_array_new (FALSE, FALSE, sizeof (Run));

  for (guint i = 0; i < self->chip->wires->len; i++) {
    guint32 net = MIN (nets->wire_nets[i], nets->n_nets);

    next[i] = firsts[net];
    firsts[net] = i + 1;
    routed[net] |= lw_chip_get_wire (self->chip, i)->automatic;
  }
  for (guint32 net = 0; net < nets->n_nets; net++) {
    if (!routed[net] || next[firsts[net] - 1] == 0)
      continue;
    list_runs (self, firsts[net], next, false, level);
    list_runs (self, firsts[net], next, true, upright);
    for (guint wire = firsts[net]; wire > 0; wire = next[wire - 1])
      for (guint i = self->first_points[wire - 1]; i < self->first_points[wire]; i++)
        self->forks[i + 1] =
            count_ways (level, orient (self->points[i], false)) + count_ways (upright, self->points[i]) > 2;
  }
}

const bool *
lw_sheet_get_forks (const LwSheet *self, guint wire)
{
  if (!self->forks[0])
    find_forks (self);
  self->forks[0] = true;
  return self->forks + 1 + self->first_points[wire];
}
