/* Decides which cells to hide, and gives every cell a table over the kept nodes that it depends on.
 *
 * A reader may take in a cell only if it would always find that cell up to date. That fails when one of the
 * cell's inputs is driven from a rank between the two, since the cell sees such a change a sweep later than
 * the reader would. So each cone has a "reach": the lowest rank ahead that drives one of its leaves. */
#include "lw-fusion.h"

#include <string.h>

/* Waking and evaluating a slot costs as much as pushing a change along this many edges. */
#define EVALUATION_COST 8
#define MAX_COPIES 8

/* All that decides a table. Instances of one chip mostly have the same ones. */
typedef struct {
  guint32 tables[LW_CELL_INPUTS];
  guint8 masks[LW_CELL_INPUTS][LW_CONE_BITS]; /* For each leaf of each input: its bits in the new index */
  guint32 gate;
  guint32 n_bits;
} Recipe;

typedef struct {
  LwFusion *fusion;
  const guint32 *activity;
  bool merges;
  guint32 *reaches;      /* By cell */
  guint32 *next_drivers; /* By shared net, the first not yet passed; by driver, the one after it */
  GHashTable *tables;    /* By Recipe */
} Mapping;

static guint
hash_recipe (gconstpointer recipe)
{
  guint64 words[sizeof (Recipe) / sizeof (guint64)];
  guint64 hash = 0;

  memcpy (words, recipe, sizeof words);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    hash = (hash ^ hash >> 29 ^ words[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash >> 32;
}

static gboolean
recipes_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Recipe)) == 0;
}

static guint
extract_index (const guint8 *masks, guint index)
{
  guint extracted = 0;

  for (guint i = 0, shift = 0; i < LW_CONE_BITS && masks[i]; i++) {
    guint low = __builtin_ctz (masks[i]);

    extracted |= (index & masks[i]) >> low << shift;
    shift += masks[i] >> low == 1 ? 1 : 2;
  }
  return extracted;
}

static guint32
get_table (Mapping *self, const Recipe *recipe)
{
  GByteArray *pool = self->fusion->pool;
  guint32 table = GPOINTER_TO_UINT (g_hash_table_lookup (self->tables, recipe));

  if (table)
    return table;

  table = pool->len;
  g_byte_array_set_size (pool, table + (1U << recipe->n_bits));
  for (guint index = 0; index < 1U << recipe->n_bits; index++) {
    guint packed = 0;

    for (guint i = 0; i < LW_CELL_INPUTS; i++)
      packed |= pool->data[recipe->tables[i] + extract_index (recipe->masks[i], index)] << 2 * i;
    pool->data[table + index] = self->fusion->netlist->tables[recipe->gate][packed];
  }
  g_hash_table_insert (self->tables, g_memdup2 (recipe, sizeof *recipe), GUINT_TO_POINTER (table));
  return table;
}

/* Returns the leaf's bits in the index, or 0 if there is no room for it. */
static guint
add_leaf (const LwFacts *facts, LwCone *cone, guint32 leaf, guint32 *n_bits)
{
  guint width = lw_facts_get_width (&facts[leaf]);
  guint shift = 0;
  guint i = 0;

  for (; i < cone->n_leaves && cone->leaves[i] != leaf; i++)
    shift += lw_facts_get_width (&facts[cone->leaves[i]]);
  if (shift + width > LW_CONE_BITS)
    return 0;
  if (i == cone->n_leaves) {
    cone->leaves[cone->n_leaves++] = leaf;
    *n_bits += width;
  }
  return ((1U << width) - 1) << shift;
}

/* Fails if the leaves do not fit. */
static bool
gather_leaves (const LwFacts *facts, LwFacts *cell, Recipe *recipe)
{
  cell->cone.n_leaves = 0;
  for (guint i = 0; i < LW_CELL_INPUTS && cell->sources[i] != LW_NONE; i++) {
    const LwFacts *source = &facts[cell->sources[i]];
    const LwCone itself = { { cell->sources[i] }, 1, LW_POOL_COPY };
    const LwCone *cone = source->kept ? &itself : &source->cone;

    recipe->tables[i] = cone->table;
    for (guint leaf = 0; leaf < cone->n_leaves; leaf++) {
      recipe->masks[i][leaf] = add_leaf (facts, &cell->cone, cone->leaves[leaf], &recipe->n_bits);
      if (!recipe->masks[i][leaf])
        return false;
    }
  }
  return true;
}

static guint64
get_activity (const Mapping *self, guint32 node)
{
  return 4 * (guint64)self->activity[node] + 1;
}

/* Keeps the hidden source that frees the most room for the fewest evaluations. */
static void
keep_a_source (Mapping *self, const LwFacts *cell)
{
  LwFacts *facts = self->fusion->facts;
  guint32 best = 0;
  double best_gain = -1;

  for (guint i = 0; i < LW_CELL_INPUTS && cell->sources[i] != LW_NONE; i++) {
    const LwFacts *source = &facts[cell->sources[i]];
    double gain = (source->cone.n_leaves - 0.99) / (double)get_activity (self, cell->sources[i]);

    if (!source->kept && source->cone.n_leaves > 0 && gain > best_gain) {
      best = cell->sources[i];
      best_gain = gain;
    }
  }
  facts[best].kept = true;
}

static guint32
find_reach (const Mapping *self, guint32 rank)
{
  const LwFacts *facts = self->fusion->facts;
  guint32 reach = LW_NONE;

  for (guint i = 0; i < LW_CELL_INPUTS && facts[rank].sources[i] != LW_NONE; i++) {
    guint32 source = facts[rank].sources[i];

    if (lw_facts_is_constant (&facts[source]))
      continue;
    if (!facts[source].kept)
      reach = MIN (reach, self->reaches[source]);
    else if (source >= self->fusion->netlist->n_cells)
      reach = MIN (reach, self->next_drivers[source]);
    else if (source >= rank)
      reach = MIN (reach, source);
  }
  return reach;
}

static bool
is_worth_keeping (const Mapping *self, guint32 rank)
{
  const LwCone *cone = &self->fusion->facts[rank].cone;
  const guint32 *end;
  const guint32 *first = lw_netlist_get_readers (self->fusion->netlist, rank, &end);
  guint64 n_readers = 0;
  guint64 pushes = 0;

  for (const guint32 *edge = first; edge < end; edge++)
    n_readers += edge == first || LW_EDGE_READER (edge[-1]) != LW_EDGE_READER (*edge);
  for (guint i = 0; i < cone->n_leaves; i++)
    pushes += get_activity (self, cone->leaves[i]);
  return pushes + get_activity (self, rank) * (EVALUATION_COST + n_readers) < pushes * n_readers;
}

static void
map_gate (Mapping *self, guint32 rank)
{
  LwFacts *facts = self->fusion->facts;
  LwFacts *cell = &facts[rank];
  const Recipe empty = { .gate = cell->gate };
  Recipe recipe = empty;

  for (guint i = 0; i < LW_CELL_INPUTS && cell->sources[i] != LW_NONE; i++)
    if (!lw_facts_is_constant (&facts[cell->sources[i]]) && self->reaches[cell->sources[i]] < rank)
      facts[cell->sources[i]].kept = true;
  for (; !gather_leaves (facts, cell, &recipe); recipe = empty)
    keep_a_source (self, cell);

  cell->cone.table = get_table (self, &recipe);
  self->reaches[rank] = find_reach (self, rank);
  cell->kept |= !self->merges || is_worth_keeping (self, rank);
}

/* A unit's output outside any loop, if @node only copies one; else @node. Both change at the same times. */
static guint32
look_through_copies (const LwFusion *self, guint32 node)
{
  const LwCell *cells = self->netlist->cells;
  guint32 origin = node;

  for (guint step = 0; step < MAX_COPIES && !(cells[origin].flags & LW_CELL_IN_LOOP); step++) {
    if (self->facts[origin].is_output)
      return origin;
    if (self->facts[origin].gate != LW_TABLE_COPY)
      break;
    origin = self->facts[origin].sources[0];
  }
  return node;
}

/* Units, shared nets and the count of laps need to see every change of these. */
static void
keep_essentials (LwFusion *self)
{
  const LwNetlist *netlist = self->netlist;

  for (guint32 node = 0; node < netlist->n_nodes; node++) {
    LwFacts *facts = &self->facts[node];

    if (lw_facts_is_constant (facts))
      facts->cone.table = LW_POOL_COPY + __builtin_ctz (facts->levels);
    else
      facts->kept = facts->is_output || node >= netlist->n_cells ||
                    netlist->cells[node].flags & (LW_CELL_FEEDS_BACK | LW_CELL_SHARES);
    facts->kept |= (netlist->cells[node].flags & (LW_CELL_EVALUATES | LW_CELL_UPDATES)) != 0;
  }

  for (guint32 index = 0; index < netlist->n_units; index++) {
    const LwUnit *unit = &netlist->units[index];

    if (self->units[index].is_gate)
      self->facts[unit->evaluate_rank].kept = false;
    for (guint32 i = 0; !self->units[index].is_gate && i < unit->spec->n_inputs; i++) {
      LwFacts *facts = &self->facts[self->input_nodes[unit->first_input + i]];
      facts->kept = !lw_facts_is_constant (facts);
    }
  }
}

void
lw_fusion_find_cones (LwFusion *self, const LwEngine *engine)
{
  static const guint8 first_tables[] = { LW_LOW, LW_HIGH, LW_UNKNOWN, LW_ERROR, 0xff, 0xff, 0xff, 0xff };
  const LwNetlist *netlist = self->netlist;
  g_autofree guint32 *reaches = g_new0 (guint32, netlist->n_nodes);
  g_autofree guint32 *next_drivers = g_new0 (guint32, netlist->n_nodes);
  g_autoptr (GHashTable) tables = g_hash_table_new_full (hash_recipe, recipes_equal, g_free, NULL);
  Mapping mapping = { self, engine->activity, engine->passes & LW_PASS_MERGE, reaches, next_drivers, tables };

  g_byte_array_append (self->pool, first_tables, sizeof first_tables);
  self->input_nodes = g_new0 (guint32, netlist->n_unit_nodes + 1);
  for (guint32 i = 0; i < netlist->n_unit_nodes; i++)
    self->input_nodes[i] =
        mapping.merges ? look_through_copies (self, netlist->unit_nodes[i]) : netlist->unit_nodes[i];
  keep_essentials (self);
  for (guint32 node = netlist->n_nodes; node-- > 0;) {
    guint32 net = lw_netlist_get_net (netlist, node);

    next_drivers[node] = next_drivers[net];
    next_drivers[net] = net == node ? LW_NONE : node;
  }

  for (guint32 rank = 0; rank < netlist->n_cells; rank++) {
    if (!self->facts[rank].is_output && !lw_facts_is_constant (&self->facts[rank]))
      map_gate (&mapping, rank);
    next_drivers[lw_netlist_get_net (netlist, rank)] = next_drivers[rank];
  }
}
