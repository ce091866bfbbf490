/* Finds the levels that each node can take from now on. One level makes it a constant, and just 0 and 1 make
 * it half as wide in a table. */
#include "lw-slots.h"

#define BINARY (1 << LW_LOW | 1 << LW_HIGH)

/* What @table gives for all that the sources from @input on can be. */
static guint
try_inputs (const LwFusion *self, const guint8 *table, const guint32 *sources, guint n_sources, guint packed)
{
  guint levels = 0;

  if (n_sources-- == 0)
    return 1 << table[packed];
  for (guint rest = self->facts[sources[n_sources]].levels; rest; rest &= rest - 1)
    levels |= try_inputs (self, table, sources, n_sources, packed | __builtin_ctz (rest) << 2 * n_sources);
  return levels;
}

guint
lw_fusion_find_levels (const LwFusion *self, guint32 gate)
{
  guint32 n_sources;
  const guint32 *sources = lw_fusion_get_sources (self, gate, &n_sources);

  return try_inputs (self, self->netlist->tables[self->facts[gate].table], sources, n_sources, 0);
}

static guint
add_driver (const LwNetlist *netlist, guint32 net, guint levels, guint driven)
{
  levels |= driven & ~(1 << LW_UNKNOWN);
  if (driven & 1 << LW_UNKNOWN)
    levels |= 1 << netlist->pulls[net - netlist->n_cells];
  if ((levels & BINARY) == BINARY && netlist->project->settings.conflict != LW_CONFLICT_HIGH_WINS)
    levels |= 1 << LW_ERROR;
  return levels;
}

/* With no @readers, this only counts. Otherwise @firsts counts down to where each node's readers start. */
static void
list_readers (const LwFusion *fusion, guint32 *firsts, guint32 *readers)
{
  for (guint32 node = 0; node < fusion->netlist->n_nodes; node++) {
    guint32 n_sources;
    const guint32 *sources = lw_fusion_get_sources (fusion, node, &n_sources);

    for (guint32 i = 0; lw_facts_is_slot_work (&fusion->facts[node]) && i < n_sources;
         i += 1 + (fusion->facts[node].kind == LW_NODE_BUS))
      if (i > 0 && sources[i] == sources[i - 1])
        continue;
      else if (readers)
        readers[--firsts[sources[i]]] = node;
      else
        firsts[sources[i]]++;
  }
}

void
lw_slots_find_levels (LwSlots *self)
{
  LwFusion *fusion = self->fusion;
  guint32 n_nodes = fusion->netlist->n_nodes;
  guint32 *firsts = self->n_readers = g_new0 (guint32, n_nodes + 1);
  g_autofree guint32 *items = g_new (guint32, n_nodes);
  g_autofree bool *stacked = g_new0 (bool, n_nodes);
  LwList stack = { items };

  list_readers (fusion, firsts, NULL);
  for (guint32 node = n_nodes; node-- > 0;) {
    LwFacts *facts = &fusion->facts[node];

    if (lw_facts_is_fed (facts))
      facts->levels = facts->flags & LW_NODE_DOUBTED ? LW_ANY_LEVEL : BINARY;
    else if (lw_facts_is_slot_work (facts) && facts->kind != LW_NODE_HEAD)
      facts->levels = 1 << fusion->engine->cells[node].out;
    if ((stacked[node] = firsts[node] > 0))
      lw_list_add (&stack, node);
  }
  for (guint32 node = 0; node < n_nodes; node++)
    firsts[node + 1] += firsts[node];
  g_autofree guint32 *readers = g_new (guint32, firsts[n_nodes] + 1);
  list_readers (fusion, firsts, readers);

  while (stack.length > 0) {
    guint32 node = items[--stack.length];

    stacked[node] = false;
    for (const guint32 *reader = readers + firsts[node]; reader < readers + firsts[node + 1]; reader++) {
      LwFacts *facts = &fusion->facts[*reader];
      guint levels = facts->kind == LW_NODE_GATE ? lw_fusion_find_levels (fusion, *reader)
                     : facts->kind == LW_NODE_BUS
                         ? add_driver (fusion->netlist, *reader, facts->levels, fusion->facts[node].levels)
                         : 0;

      if (levels & ~facts->levels && !stacked[*reader]) {
        stacked[*reader] = true;
        lw_list_add (&stack, *reader);
      }
      facts->levels |= levels;
    }
  }
  for (guint32 node = 0; node < n_nodes; node++)
    firsts[node] = firsts[node + 1] - firsts[node];
}
