/* How the nets of an engine that is not fused are read and driven. */
#include "lw-cells.h"

#include <string.h>

static LwLevel
read_node (const LwEngine *self, guint32 node)
{
  return self->cells[node].out;
}

static void
gather_inputs (LwEngine *self, guint32 index, LwPinFlags skipped)
{
  const LwUnit *unit = &self->netlist->units[index];
  const LwCell *cells = self->cells;

  for (guint i = 0; i < unit->spec->n_ports; i++) {
    const LwPort *port = &unit->spec->ports[i];
    LwValue value = { 0 };

    if (port->first_input != LW_NONE && !(port->flags & skipped)) {
      const guint32 *nodes = self->netlist->unit_nodes + unit->first_input + port->first_input;
      for (guint bit = 0; bit < port->width; bit++)
        lw_value_put_level (&value, bit, cells[nodes[bit]].out);
    }
    self->inputs[i] = value;
  }
}

static void
drive_output (LwEngine *self, guint32 index, guint port, guint64 changes)
{
  const LwUnit *unit = &self->netlist->units[index];
  const guint32 *ranks =
      self->netlist->unit_nodes + unit->first_output + unit->spec->ports[port].first_output;

  LW_FOR_EACH_BIT (bit, changes) {
    self->cells[ranks[bit]].in = lw_value_get_level (lw_engine_get_outputs (self, index)[port], bit);
    lw_engine_wake (self, ranks[bit]);
  }
}

const LwNetAccess lw_cell_access = { read_node, gather_inputs, drive_output, lw_engine_wake };

static void
load_unit_outputs (LwEngine *self)
{
  const LwNetlist *netlist = self->netlist;

  for (guint32 index = 0; index < netlist->n_units; index++) {
    const LwUnit *unit = &netlist->units[index];
    const LwValue *outputs = lw_engine_get_outputs (self, index);

    for (guint i = 0; i < unit->spec->n_ports; i++) {
      const LwPort *port = &unit->spec->ports[i];
      for (guint bit = 0; port->first_output != LW_NONE && bit < port->width; bit++)
        self->cells[netlist->unit_nodes[unit->first_output + port->first_output + bit]].in =
            lw_value_get_level (outputs[i], bit);
    }
  }
}

void
lw_engine_derive_inputs (LwEngine *self)
{
  const LwNetlist *netlist = self->netlist;

  memset (self->counts, 0, netlist->n_shared * sizeof *self->counts);
  for (guint32 rank = 0; rank < netlist->n_cells; rank++)
    self->cells[rank].in = 0;
  for (guint32 shared = 0; shared < netlist->n_shared; shared++) {
    for (guint32 i = netlist->first_drivers[shared]; i < netlist->first_drivers[shared + 1]; i++)
      self->counts[shared][self->cells[netlist->drivers[i]].out]++;
    self->cells[netlist->n_cells + shared].out =
        lw_logic_resolve (self->counts[shared], netlist->pulls[shared], self->settings.conflict);
  }

  for (guint32 node = 0; node < netlist->n_nodes; node++) {
    const guint32 *end;
    for (const guint32 *edge = lw_netlist_get_readers (netlist, node, &end); edge < end; edge++)
      self->cells[LW_EDGE_READER (*edge)].in |= self->cells[node].out << LW_EDGE_SHIFT (*edge);
  }
  load_unit_outputs (self);
}
