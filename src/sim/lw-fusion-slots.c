/* Lays out the kept nodes and the edges between them, and chooses the inputs that each may stop hearing. */
#include "lw-fusion.h"

/* Starting or stopping listening costs as much as pushing a change along this many edges. */
#define LISTENING_COST 8

typedef struct {
  LwFusion *fusion;
  const LwEngine *engine;
  guint8 *muted;      /* By slot: bits of its `in` */
  GHashTable *tables; /* Those with LW_DEAF, by the original and the muted bits */
  guint32 n_taps;
} Layout;

static void
number_slots (LwFusion *self, guint32 *slots_before)
{
  for (guint32 node = 0; node < self->netlist->n_nodes; node++) {
    slots_before[node] = self->n_slots;
    if (self->facts[node].kept)
      self->facts[node].slot = self->n_slots++;
  }

  self->slots = g_new0 (LwSlot, self->n_slots + 1);
  self->details = g_new0 (LwSlotDetail, self->n_slots + 1);
  self->lap = g_new (LwLapChange, self->n_slots + 1);
  self->waiting = g_new0 (guint64, (self->n_slots >> 6) + 1);
  self->summary = g_new0 (guint64, (self->n_slots >> 12) + 1);
}

static LwSlotKind
get_evaluating_kind (const LwUnitSpec *spec)
{
  if (lw_unit_is (spec, LW_PRIMITIVE_WORD) && spec->primitive->op == LW_WORD_SELECT)
    return LW_SLOT_SELECTS;
  return spec->primitive && !spec->callbacks.update ? LW_SLOT_CALCULATES : LW_SLOT_EVALUATES;
}

static void
fill_slot (LwFusion *self, const LwEngine *engine, guint32 node, const guint32 *slots_before)
{
  const LwFacts *facts = &self->facts[node];
  const LwCell *cell = &engine->cells[node];
  const guint32 *header = self->netlist->edges + cell->first_edge;
  LwSlot *slot = &self->slots[facts->slot];
  LwSlotDetail *detail = &self->details[facts->slot];

  *slot = (LwSlot){ facts->is_output ? cell->out : 0, cell->out, LW_SLOT_GATE, .table = facts->cone.table };
  detail->node = node;
  for (guint i = 0, shift = 0; i < facts->cone.n_leaves; i++) {
    slot->in |= engine->cells[facts->cone.leaves[i]].out << shift;
    shift += lw_facts_get_width (&self->facts[facts->cone.leaves[i]]);
  }

  if (cell->flags & (LW_CELL_EVALUATES | LW_CELL_UPDATES)) {
    slot->kind =
        cell->flags & LW_CELL_EVALUATES ? get_evaluating_kind (self->units[*header].spec) : LW_SLOT_UPDATES;
    slot->table = LW_POOL_ALWAYS_WAKE;
    detail->index = *header;
    detail->heard = G_MAXUINT64;
  } else if (cell->flags & (LW_CELL_FEEDS_BACK | LW_CELL_SHARES)) {
    slot->kind = cell->flags & LW_CELL_SHARES ? LW_SLOT_SHARES : LW_SLOT_FEEDS_BACK;
    detail->index = header[LW_HEADER_WATCH];
    detail->barrier = header[LW_HEADER_BACK_EDGES] > 0 ? slots_before[header[LW_HEADER_COMPONENT_END]] : 0;
  }
}

static bool
ignores (const guint8 *table, guint in, guint muted)
{
  for (guint bits = muted; bits; bits = (bits - 1) & muted)
    if (table[in ^ bits] != table[in])
      return false;
  return true;
}

/* Takes the busiest inputs that make no difference as things stand, if the others seldom change. */
static guint
choose_muted (const Layout *self, const LwSlot *slot, const LwCone *cone)
{
  guint64 activities[LW_CONE_BITS];
  guint masks[LW_CONE_BITS];
  guint64 heard = 0;
  guint64 unheard = 0;
  guint muted = 0;

  for (guint i = 0, shift = 0; i < cone->n_leaves; i++) {
    guint width = lw_facts_get_width (&self->fusion->facts[cone->leaves[i]]);

    activities[i] = self->engine->activity[cone->leaves[i]];
    masks[i] = ((1U << width) - 1) << shift;
    heard += activities[i];
    shift += width;
  }

  for (guint round = 0; round < cone->n_leaves; round++) {
    guint busiest = 0;

    for (guint i = 1; i < cone->n_leaves; i++)
      busiest = activities[i] > activities[busiest] ? i : busiest;
    if (activities[busiest] > 0 &&
        ignores (self->fusion->pool->data + slot->table, slot->in, muted | masks[busiest])) {
      muted |= masks[busiest];
      unheard += activities[busiest];
      heard -= activities[busiest];
    }
    activities[busiest] = 0;
  }
  return unheard > heard * LISTENING_COST || self->engine->passes & LW_PASS_EAGER ? muted : 0;
}

static guint32
get_muted_table (Layout *self, guint32 original, guint size, guint muted)
{
  GByteArray *pool = self->fusion->pool;
  gint64 key = (gint64)original << 8 | muted;
  guint32 table = GPOINTER_TO_UINT (g_hash_table_lookup (self->tables, &key));

  if (table)
    return table;

  table = pool->len;
  g_byte_array_set_size (pool, table + size);
  for (guint in = 0; in < size; in++) {
    const guint8 *levels = pool->data + original;
    bool deaf = in & muted ? pool->data[table + (in & ~muted)] & LW_DEAF : ignores (levels, in, muted);

    pool->data[table + in] = levels[in] | (deaf ? LW_DEAF : 0);
  }
  g_hash_table_insert (self->tables, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (table));
  return table;
}

static void
mute (Layout *self, guint32 index)
{
  LwFusion *fusion = self->fusion;
  LwSlot *slot = &fusion->slots[index];
  const LwCone *cone = &fusion->facts[fusion->details[index].node].cone;
  guint n_bits = 0;

  self->muted[index] = choose_muted (self, slot, cone);
  if (!self->muted[index])
    return;
  for (guint i = 0; i < cone->n_leaves; i++)
    n_bits += lw_facts_get_width (&fusion->facts[cone->leaves[i]]);
  slot->table = get_muted_table (self, slot->table, 1U << n_bits, self->muted[index]);
  slot->out |= LW_DEAF;
}

/* With no `edges` yet, this only counts. A tap is counted as an edge too, since it needs room to be one. */
static void
add_edge (Layout *self, const LwFacts *from, guint32 edge, guint mask, bool is_tap)
{
  LwFusion *fusion = self->fusion;
  LwSlot *source = &fusion->slots[from->slot];

  if (!fusion->edges)
    source->end_edge++;
  else if (is_tap)
    fusion->taps[self->n_taps] = (LwTap){ from->slot, 0, LW_EDGE_SHIFT (edge), mask };
  else
    fusion->edges[source->end_edge++] = edge;
  self->n_taps += is_tap;
}

static void
add_unit_edges (Layout *self, guint32 index)
{
  LwFusion *fusion = self->fusion;
  const LwUnit *unit = &fusion->netlist->units[fusion->details[index].index];
  bool updates = fusion->slots[index].kind == LW_SLOT_UPDATES;

  for (guint i = 0; i < unit->spec->n_ports; i++) {
    const LwPort *port = &unit->spec->ports[i];
    if (port->first_input == LW_NONE || (!updates && port->flags & LW_PIN_UPDATE_ONLY))
      continue;

    for (guint bit = 0; bit < port->width; bit++) {
      const LwFacts *source =
          &fusion->facts[fusion->input_nodes[unit->first_input + port->first_input + bit]];
      if (source->kept && source->word_bit == LW_NONE)
        add_edge (self, source, index << 3, 0, false);
    }
  }
}

static void
add_edges (Layout *self)
{
  LwFusion *fusion = self->fusion;

  self->n_taps = 0;
  for (guint32 index = 0; index < fusion->n_slots; index++) {
    const LwCone *cone = &fusion->facts[fusion->details[index].node].cone;

    fusion->details[index].first_tap = self->n_taps;
    for (guint i = 0, shift = 0; i < cone->n_leaves; i++) {
      const LwFacts *leaf = &fusion->facts[cone->leaves[i]];
      guint mask = ((1U << lw_facts_get_width (leaf)) - 1) << shift;

      add_edge (self, leaf, index << 3 | shift, mask, self->muted[index] & mask);
      shift += lw_facts_get_width (leaf);
    }
    if (fusion->slots[index].table == LW_POOL_ALWAYS_WAKE)
      add_unit_edges (self, index);
  }
  fusion->details[fusion->n_slots].first_tap = self->n_taps;
}

static void
connect_slots (Layout *self)
{
  LwFusion *fusion = self->fusion;
  guint32 n_edges = 0;

  add_edges (self);
  for (LwSlot *slot = fusion->slots; slot <= fusion->slots + fusion->n_slots; slot++) {
    slot->first_edge = n_edges;
    n_edges += slot->end_edge;
    slot->end_edge = slot->first_edge;
  }
  fusion->edges = g_new0 (guint32, n_edges + 1);
  fusion->edge_taps = g_new0 (guint32, n_edges + 1);
  fusion->taps = g_new0 (LwTap, self->n_taps + 1);
  add_edges (self);
}

void
lw_fusion_make_slots (LwFusion *self, const LwEngine *engine)
{
  g_autofree guint32 *slots_before = g_new0 (guint32, self->netlist->n_nodes);
  g_autofree guint8 *muted = g_new0 (guint8, self->netlist->n_nodes);
  g_autoptr (GHashTable) tables = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Layout layout = { self, engine, muted, tables };

  number_slots (self, slots_before);
  for (guint32 node = 0; node < self->netlist->n_nodes; node++)
    if (self->facts[node].kept)
      fill_slot (self, engine, node, slots_before);
  for (guint32 index = 0; engine->passes & LW_PASS_MUTE && index < self->n_slots; index++)
    mute (&layout, index);
  connect_slots (&layout);
}
