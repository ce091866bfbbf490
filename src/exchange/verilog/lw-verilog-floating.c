/* Where parts read a floating wire as 0, most z's can be 0s, and a bus on which a 1 wins is then an OR. This
 * finds the z's that must stay, by searching back from whatever could tell the difference. */
#include "lw-verilog-private.h"

/* A floating enable turns a tri-state buffer off under either rule. */
bool
lw_verilog_reads_low (const LwVerilogExport *export, const LwVerilogWire *wire, guint input)
{
  if (wire->primitive->kind == LW_PRIMITIVE_TRI_STATE)
    return input == 1 || !wire->shows_z;
  return wire->primitive->kind != LW_PRIMITIVE_DRIVE && !wire->primitive->keeps_unknown &&
         export->project->settings.floating == LW_FLOATING_LOW;
}

static bool
show (bool *shows_z)
{
  bool is_new = !*shows_z;

  *shows_z = true;
  return is_new;
}

static void
start (const LwVerilogExport *export, const LwVerilogModule *self)
{
  const LwSettings *settings = &export->project->settings;
  bool all = settings->floating != LW_FLOATING_LOW || (export->has_probes && export->has_unknown_cells);

  for (LwVerilogNet *net = self->nets; net < self->nets + self->n_nets; net++)
    net->shows_z = all || net->two_way || net->feeds_contact || net->pull != LW_UNKNOWN ||
                   (lw_verilog_count_drivers (net) > 1 && settings->conflict != LW_CONFLICT_HIGH_WINS);
  for (guint i = 0; self->is_top && i < self->wires->len; i++) {
    const LwVerilogWire *port = lw_verilog_wire (self, i);

    for (guint bit = 0; port->port & LW_DIRECTION_OUT && bit < port->width; bit++)
      self->nets[lw_verilog_get_nets (port)[bit]].shows_z = true;
  }
}

static bool
spread_to_drivers (const LwVerilogModule *self, const LwVerilogNet *net)
{
  bool changed = false;

  for (guint i = 0; net->shows_z && i < lw_verilog_count_drivers (net); i++) {
    LwVerilogBit driver = lw_verilog_driver (net, i);

    if (driver.wire == LW_VERILOG_ALIAS)
      changed |= show (&self->nets[driver.bit].shows_z);
    else if (driver.wire != LW_VERILOG_CONSTANT)
      changed |= show (&lw_verilog_wire (self, driver.wire)->shows_z);
  }
  return changed;
}

static bool
spread_through_pins (const LwVerilogModule *self, const LwVerilogItem *item)
{
  bool changed = false;

  for (guint i = 0; i < item->child->chip->shape->n_pins; i++) {
    const LwVerilogWire *port = lw_verilog_wire (item->child, i);

    for (guint bit = 0; bit < port->width; bit++) {
      bool *inner = &item->child->nets[lw_verilog_get_nets (port)[bit]].shows_z;
      bool *outer = &self->nets[item->nets[item->child->chip->shape->pins[i].first_bit + bit]].shows_z;

      if (port->port & LW_DIRECTION_IN && *inner)
        changed |= show (outer);
      if (port->port & LW_DIRECTION_OUT && *outer)
        changed |= show (inner);
    }
  }
  return changed;
}

static bool
spread (const LwVerilogExport *export, const LwVerilogModule *self)
{
  bool changed = false;

  for (guint32 net = self->n_nets; net-- > 0;)
    changed |= spread_to_drivers (self, &self->nets[net]);
  for (guint i = 0; i < self->wires->len; i++) {
    const LwVerilogWire *wire = lw_verilog_wire (self, i);

    for (guint input = 0; wire->item && input < wire->primitive->n_inputs; input++)
      for (guint bit = 0;
           !lw_verilog_reads_low (export, wire, input) && bit < lw_verilog_get_input_width (wire, input);
           bit++)
        changed |= show (&lw_verilog_input_net (self, wire, input, bit)->shows_z);
  }
  for (guint i = 0; i < self->items->len; i++)
    if (lw_verilog_item (self, i)->child)
      changed |= spread_through_pins (self, lw_verilog_item (self, i));
  return changed;
}

static void
ground (LwVerilogModule *self, guint32 index)
{
  const LwVerilogNet *net = &self->nets[index];

  if (lw_verilog_count_drivers (net) == 0)
    lw_verilog_add_driver (self, index, LW_VERILOG_CONSTANT, LW_LOW);
  for (guint i = 0; i < net->drivers->len; i++)
    if (lw_verilog_driver (net, i).wire == LW_VERILOG_CONSTANT &&
        lw_verilog_driver (net, i).bit == LW_UNKNOWN)
      lw_verilog_driver (net, i).bit = LW_LOW;
}

void
lw_verilog_hide_floating (const LwVerilogExport *export)
{
  GPtrArray *modules = export->modules;

  for (guint i = 0; i < modules->len; i++)
    start (export, modules->pdata[i]);
  for (bool changed = true; changed;) {
    changed = false;
    for (guint i = modules->len; i-- > 0;)
      changed |= spread (export, modules->pdata[i]);
  }
  for (guint i = 0; i < modules->len; i++) {
    LwVerilogModule *module = modules->pdata[i];

    for (guint32 net = 0; net < module->n_nets; net++)
      if (!module->nets[net].shows_z)
        ground (module, net);
  }
}
