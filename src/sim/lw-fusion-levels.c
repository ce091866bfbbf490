/* Finds the levels that each node can take from now on. One level makes it a constant, and just 0 and 1 make
 * it half as wide in a table. */
#include "lw-fusion.h"

#include <string.h>

#define BINARY (1 << LW_LOW | 1 << LW_HIGH)
#define ANY_LEVEL 15

static void
list_sources (LwFusion *self, const LwEngine *engine)
{
  const LwNetlist *netlist = self->netlist;

  for (guint32 node = 0; node < netlist->n_nodes; node++)
    self->facts[node] = (LwFacts){ { LW_NONE, LW_NONE, LW_NONE, LW_NONE },
                                   LW_NONE,
                                   LW_NONE,
                                   1 << engine->cells[node].out,
                                   netlist->cells[node].table };

  for (guint32 node = 0; node < netlist->n_nodes; node++) {
    const guint32 *end;
    for (const guint32 *edge = lw_netlist_get_readers (netlist, node, &end); edge < end; edge++)
      self->facts[LW_EDGE_READER (*edge)].sources[LW_EDGE_SHIFT (*edge) / 2] = node;
  }
}

static bool
can_be_gate (const LwNetlist *netlist, const LwUnit *unit)
{
  const LwUnitSpec *spec = unit->spec;

  return lw_unit_is (spec, LW_PRIMITIVE_WORD) && spec->primitive->op == LW_WORD_SELECT &&
         spec->primitive->n_inputs == 3 && spec->n_inputs == 3 &&
         !(netlist->cells[unit->evaluate_rank].flags & LW_CELL_IN_LOOP);
}

/* Its output cell takes over the inputs of the cell that would call it. */
static void
make_gate (LwFusion *self, guint32 index)
{
  const LwUnit *unit = &self->netlist->units[index];
  LwFacts *output = &self->facts[self->netlist->unit_nodes[unit->first_output]];

  self->units[index].is_gate = true;
  output->gate = LW_TABLE_SELECT;
  memcpy (output->sources, self->facts[unit->evaluate_rank].sources, sizeof output->sources);
}

static void
bet_on_unit (LwFusion *self, const LwEngine *engine, guint32 index)
{
  const LwUnit *unit = &self->netlist->units[index];
  const guint32 *outputs = self->netlist->unit_nodes + unit->first_output;
  bool undefined = engine->units[index].gave_undefined;

  for (guint32 i = 0; i < unit->spec->n_outputs; i++)
    undefined |= engine->cells[outputs[i]].out >= LW_UNKNOWN;
  for (guint32 i = 0; i < unit->spec->n_outputs; i++) {
    self->facts[outputs[i]].is_output = true;
    self->facts[outputs[i]].levels = undefined ? ANY_LEVEL : BINARY;
  }
  self->units[index].may_be_undefined = undefined;
}

/* What @table gives for all that the sources from @input on can be. */
static guint
try_inputs (const LwFusion *self, const guint8 *table, const guint32 *sources, guint input, guint packed)
{
  guint levels = 0;

  if (input == LW_CELL_INPUTS || sources[input] == LW_NONE)
    return 1 << table[packed];
  for (guint rest = self->facts[sources[input]].levels; rest; rest &= rest - 1)
    levels |= try_inputs (self, table, sources, input + 1, packed | __builtin_ctz (rest) << 2 * input);
  return levels;
}

static guint
add_driver (const LwNetlist *netlist, guint32 shared, guint levels, guint driven)
{
  levels |= driven & ~(1 << LW_UNKNOWN);
  if (driven & 1 << LW_UNKNOWN)
    levels |= 1 << netlist->pulls[shared];
  if ((levels & BINARY) == BINARY && netlist->project->settings.conflict != LW_CONFLICT_HIGH_WINS)
    levels |= 1 << LW_ERROR;
  return levels;
}

typedef struct {
  LwFusion *fusion;
  LwList stack;
  bool *stacked;
} Search;

static void
widen (Search *self, guint32 node, guint levels)
{
  LwFacts *facts = &self->fusion->facts[node];

  if (levels & ~facts->levels && !self->stacked[node]) {
    self->stacked[node] = true;
    lw_list_add (&self->stack, node);
  }
  facts->levels |= levels;
}

static void
tell_readers (Search *self, guint32 node)
{
  const LwNetlist *netlist = self->fusion->netlist;
  const LwFacts *facts = self->fusion->facts;
  guint32 net = lw_netlist_get_net (netlist, node);
  const guint32 *end;

  if (net != node)
    widen (self, net, add_driver (netlist, net - netlist->n_cells, facts[net].levels, facts[node].levels));
  for (const guint32 *edge = lw_netlist_get_readers (netlist, node, &end); edge < end; edge++) {
    guint32 reader = LW_EDGE_READER (*edge);
    if (netlist->cells[reader].flags & LW_CELL_EVALUATES) {
      guint32 unit = netlist->edges[netlist->cells[reader].first_edge];
      if (self->fusion->units[unit].is_gate)
        reader = netlist->unit_nodes[netlist->units[unit].first_output];
    }

    guint8 table = facts[reader].gate;

    if (table != LW_TABLE_ALWAYS_WAKE)
      widen (self, reader, try_inputs (self->fusion, netlist->tables[table], facts[reader].sources, 0, 0));
  }
}

void
lw_fusion_find_levels (LwFusion *self, const LwEngine *engine)
{
  const LwNetlist *netlist = self->netlist;
  g_autofree guint32 *stack = g_new0 (guint32, netlist->n_nodes);
  g_autofree bool *stacked = g_new0 (bool, netlist->n_nodes);
  Search search = { self, { stack, 0 }, stacked };

  list_sources (self, engine);
  for (guint32 unit = 0; unit < netlist->n_units; unit++)
    if (engine->passes & LW_PASS_MERGE && can_be_gate (netlist, &netlist->units[unit]))
      make_gate (self, unit);
    else
      bet_on_unit (self, engine, unit);

  /* A driver that stands still counts too: another may come to contradict it, or leave the net to it. */
  for (guint32 rank = netlist->n_cells; rank-- > 0;)
    if (self->facts[rank].is_output || netlist->cells[rank].flags & LW_CELL_SHARES) {
      stacked[rank] = true;
      lw_list_add (&search.stack, rank);
    }
  while (search.stack.length > 0) {
    guint32 node = stack[--search.stack.length];
    stacked[node] = false;
    tell_readers (&search, node);
  }
}
