#include "lw-lanes.h"

#include "lw-engine-private.h"

typedef struct {
  guint32 rank;
  guint32 sources[LW_CELL_INPUTS];
  guint table;
} Step;

struct _LwLanes {
  LwNetlist *netlist;
  LwValue *values; /* By node */
  Step *steps;     /* In the order of their ranks */
  guint32 n_steps;
};

static bool
is_suitable (const LwNetlist *netlist)
{
  for (const LwUnit *unit = netlist->units; unit < netlist->units + netlist->n_units; unit++)
    if (unit->spec->n_outputs > 0 && !lw_unit_is (unit->spec, LW_PRIMITIVE_INPUT))
      return false;
  for (guint32 rank = 0; rank < netlist->n_cells; rank++)
    if (netlist->cells[rank].flags & LW_CELL_IN_LOOP)
      return false;
  return netlist->project->settings.timing == LW_TIMING_INSTANT;
}

LwLanes *
lw_lanes_new (const LwEngine *engine)
{
  const LwNetlist *netlist = engine->netlist;

  if (!is_suitable (netlist))
    return NULL;

  LwLanes *self = g_new0 (LwLanes, 1);
  self->netlist = lw_netlist_ref (netlist);
  self->values = g_new0 (LwValue, netlist->n_nodes);
  self->steps = g_new0 (Step, netlist->n_cells + 1);
  for (guint32 node = 0; node < netlist->n_nodes; node++) {
    const guint32 *end;

    self->values[node] = lw_value_filled (lw_engine_get_level (engine, node), LW_N_LANES);
    for (const guint32 *edge = lw_netlist_get_readers (netlist, node, &end); edge < end; edge++) {
      Step *step = &self->steps[LW_EDGE_READER (*edge)];
      step->table = netlist->cells[LW_EDGE_READER (*edge)].table;
      step->sources[LW_EDGE_SHIFT (*edge) / 2] = node;
    }
  }

  /* A cell that reads nothing keeps its value, but may be the last driver that a shared net waits for. */
  for (guint32 rank = 0; rank < netlist->n_cells; rank++)
    if (self->steps[rank].table != LW_TABLE_ALWAYS_WAKE || netlist->cells[rank].flags & LW_CELL_SHARES) {
      self->steps[rank].rank = rank;
      self->steps[self->n_steps++] = self->steps[rank];
    }
  return self;
}

void
lw_lanes_free (LwLanes *self)
{
  lw_netlist_unref (self->netlist);
  g_free (self->values);
  g_free (self->steps);
  g_free (self);
}

bool
lw_lanes_can_read (const LwLanes *self, const LwProbe *probe)
{
  for (guint bit = 0; probe->first_cell < probe->end_cell && bit < probe->width; bit++)
    if (probe->nodes[bit] >= self->netlist->n_cells)
      return false;
  return true;
}

void
lw_lanes_count (LwLanes *self, guint32 unit, guint first_row, guint shift)
{
  static const guint64 lane_bits[] = { 0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                       0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000 };
  const LwUnit *input = &self->netlist->units[unit];

  for (guint bit = 0; bit < input->spec->n_outputs; bit++, shift++)
    self->values[self->netlist->unit_nodes[input->first_output + bit]] = lw_value_from_bits (
        shift < G_N_ELEMENTS (lane_bits) ? lane_bits[shift] : -(guint64)(first_row >> shift & 1));
}

static inline LwValue
read_input (const LwLanes *self, const Step *step, guint input, bool floats_low)
{
  LwValue value = self->values[step->sources[input]];

  return floats_low ? lw_value_unknown_as_low (value) : value;
}

static inline LwValue
evaluate_gate (const LwLanes *self, const Step *step, bool floats_low)
{
  guint n_inputs = (step->table - LW_TABLE_GATES) % LW_CELL_INPUTS + 1;
  LwGate gate = (step->table - LW_TABLE_GATES) / LW_CELL_INPUTS;
  guint64 inverted = gate >= LW_GATE_NAND ? G_MAXUINT64 : 0;
  guint64 low = 0, high = 0, odd = 0, undefined = 0, error = 0;

  for (guint i = 0; i < n_inputs; i++) {
    LwValue value = read_input (self, step, i, floats_low);

    low |= ~value.bits & ~value.undefined;
    high |= value.bits & ~value.undefined;
    odd ^= value.bits;
    undefined |= value.undefined;
    error |= value.bits & value.undefined;
  }
  gate %= LW_GATE_NAND;
  undefined &= gate == LW_GATE_AND ? ~low : gate == LW_GATE_OR ? ~high : G_MAXUINT64;

  guint64 bits = (gate == LW_GATE_AND ? ~low : gate == LW_GATE_OR ? high : odd) ^ inverted;
  return (LwValue){ (bits & ~undefined) | (error & undefined), undefined };
}

static LwValue
evaluate_tri_state (const LwLanes *self, const Step *step)
{
  LwValue data = read_input (self, step, 0, false);
  LwValue enable = read_input (self, step, 1, false);
  guint64 open = enable.bits & ~enable.undefined;

  return (LwValue){ (data.bits & open) | (enable.bits & enable.undefined), data.undefined | ~open };
}

static void
resolve (LwLanes *self, guint32 node)
{
  const LwNetlist *netlist = self->netlist;
  guint32 shared = node - netlist->n_cells;
  LwValue pull = lw_value_filled (netlist->pulls[shared], LW_N_LANES);
  guint64 low = 0, high = 0, error = 0;

  for (guint32 i = netlist->first_drivers[shared]; i < netlist->first_drivers[shared + 1]; i++) {
    LwValue value = self->values[netlist->drivers[i]];

    low |= ~value.bits & ~value.undefined;
    high |= value.bits & ~value.undefined;
    error |= value.bits & value.undefined;
  }

  guint64 floating = ~(low | high | error);
  error = netlist->project->settings.conflict == LW_CONFLICT_HIGH_WINS ? error & ~high : error | (low & high);
  self->values[node] =
      (LwValue){ high | error | (pull.bits & floating), error | (pull.undefined & floating) };
}

void
lw_lanes_evaluate (LwLanes *self)
{
  const LwNetlist *netlist = self->netlist;
  bool floats_low = netlist->project->settings.floating == LW_FLOATING_LOW;

  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++) {
    if (step->table >= LW_TABLE_GATES)
      self->values[step->rank] = evaluate_gate (self, step, floats_low);
    else if (step->table == LW_TABLE_TRI_STATE)
      self->values[step->rank] = evaluate_tri_state (self, step);
    else if (step->table == LW_TABLE_COMPLEMENT)
      self->values[step->rank] = evaluate_gate (
          self, &(Step){ 0, { step->sources[0] }, lw_table_for_gate (LW_GATE_NAND, 1) }, false);
    else if (step->table == LW_TABLE_COPY)
      self->values[step->rank] = self->values[step->sources[0]];
    if (netlist->cells[step->rank].flags & LW_CELL_SHARES)
      resolve (self, lw_netlist_get_net (netlist, step->rank));
  }
}

LwValue
lw_lanes_get_bit (const LwLanes *self, const LwProbe *probe, guint bit)
{
  return self->values[probe->nodes[bit]];
}

LwValue
lw_lanes_read (const LwLanes *self, const LwProbe *probe, guint lane)
{
  LwValue value = { 0 };

  for (guint bit = 0; bit < probe->width; bit++)
    lw_value_put_level (&value, bit, lw_value_get_level (lw_lanes_get_bit (self, probe, bit), lane));
  return value;
}
