/* Rebuilds the cells from the slots, at any point of a sweep.
 *
 * Hidden cells behind the sweep get the values that they had when it passed them, so the lap's changes of
 * nets that feed back are taken back and made again in order. Those ahead are simply brought up to date:
 * the sweep would have done that before any of their readers ran. */
#include "lw-fusion.h"

static guint32
get_driver (const LwFusion *self, const LwLapChange *change)
{
  return self->details[change->driver].node;
}

static const guint32 *
get_header (const LwFusion *self, const LwLapChange *change)
{
  return self->netlist->edges + self->netlist->cells[get_driver (self, change)].first_edge;
}

static guint32
get_net (const LwFusion *self, const LwLapChange *change)
{
  return lw_netlist_get_net (self->netlist, get_driver (self, change));
}

static guint8
pack_inputs (const LwFacts *facts, const LwCell *cells)
{
  guint packed = 0;

  for (guint i = 0; i < LW_CELL_INPUTS && facts->sources[i] != LW_NONE; i++)
    packed |= cells[facts->sources[i]].out << 2 * i;
  return packed;
}

static void
restore_outputs (const LwFusion *self, LwCell *cells, const LwLapChange *lap, const LwLapChange *end)
{
  const LwNetlist *netlist = self->netlist;

  for (guint32 index = 0; index < self->n_slots; index++)
    cells[self->details[index].node].out = lw_fusion_read_kept (self, self->details[index].node);
  for (const LwLapChange *change = end; change-- > lap;)
    cells[get_net (self, change)].out = change->from;

  for (guint32 rank = 0; rank < netlist->n_cells; rank++) {
    const LwFacts *facts = &self->facts[rank];

    if (!facts->kept && !lw_facts_is_constant (facts))
      cells[rank].out = netlist->tables[facts->gate][pack_inputs (facts, cells)];
    if (lap < end && get_driver (self, lap) == rank) {
      cells[get_net (self, lap)].out = lap->to;
      lap++;
    }
  }
}

static void
restore_select (const LwFusion *self, LwEngine *engine, guint32 index)
{
  const LwUnit *unit = &self->netlist->units[index];
  const LwFacts *facts = &self->facts[self->netlist->unit_nodes[unit->first_output]];

  lw_engine_get_outputs (engine, index)[unit->spec->n_ports - 1] =
      lw_value_filled (self->netlist->tables[facts->gate][pack_inputs (facts, engine->cells)], 1);
}

static bool
is_waiting (const LwFusion *self, guint32 slot)
{
  return slot != LW_NONE && self->waiting[slot >> 6] >> (slot & 63) & 1;
}

static void
restore_inputs (const LwFusion *self, LwEngine *engine)
{
  const LwNetlist *netlist = self->netlist;

  for (guint32 index = 0; index < netlist->n_units; index++)
    if (self->units[index].is_gate)
      restore_select (self, engine, index);
  lw_engine_load_unit_outputs (engine);

  for (guint32 rank = 0; rank < netlist->n_cells; rank++) {
    const LwFacts *facts = &self->facts[rank];
    LwCell *cell = &engine->cells[rank];

    if (!facts->is_output && facts->gate == cell->table)
      cell->in = pack_inputs (facts, engine->cells);
    if (cell->table == LW_TABLE_ALWAYS_WAKE ? is_waiting (self, facts->slot)
                                            : netlist->tables[cell->table][cell->in] != cell->out)
      lw_engine_wake (engine, rank);
  }
}

LwTurn
lw_fusion_restore_cells (const LwFusion *self, LwEngine *engine, guint32 rank)
{
  const LwLapChange *lap = self->lap;
  const LwLapChange *end = lap + self->lap_length;
  LwTurn turn = { LW_NONE, LW_NONE };

  /* A component that was left without turning back had only hidden cells to catch up. */
  while (lap < end && get_header (self, lap)[LW_HEADER_COMPONENT_END] <= rank)
    lap++;
  restore_outputs (self, engine->cells, lap, end);
  engine->lowest = engine->lowest == LW_NONE ? LW_NONE : 0;
  restore_inputs (self, engine);

  for (; lap < end; lap++) {
    const guint32 *header = get_header (self, lap);
    const guint32 *last;
    const guint32 *edges = lw_netlist_get_readers (self->netlist, get_net (self, lap), &last);

    for (guint32 i = 0; i < header[LW_HEADER_BACK_EDGES]; i++)
      lw_engine_wake (engine, LW_EDGE_READER (edges[i]));
    turn = (LwTurn){ MIN (turn.restart, LW_EDGE_READER (*edges)), header[LW_HEADER_COMPONENT_END] };
  }
  return turn;
}
