/* Verilog's switches follow other rules, and no tool synthesises them. But most contacts only ever pass a
 * value one way, from something that drives to something that reads, and are then tri-state buffers. */
#include "lw-verilog-private.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>

#define MAX_STEPS 10000000
#define MAX_PATH 1000

enum { PIN_A, PIN_B, PIN_CONTROL };

typedef struct {
  LwVerilogItem *item;
  guint index;
  guint ways; /* Bit n is set if a value comes in at the pin n */
} Contact;

typedef struct {
  Contact *contact;
  guint entry;
  guint32 to;
} Step;

typedef struct {
  LwVerilogModule *module;
  GArray **steps; /* By net, or NULL */
  bool *is_read, *is_on_path;
  guint n_steps, depth;
} Search;

static LwPrimitive *
get_primitive (const Contact *contact)
{
  return lw_verilog_primitive (contact->item, contact->index);
}

static bool
refuse (const LwVerilogExport *export, const LwVerilogModule *module, const LwPart *part, const char *cause,
        GError **error)
{
  g_autofree char *name = lw_project_describe_part (export->project, part);

  return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” in “%s” has no Verilog form: %s"), name,
                  module->chip->name, cause);
}

static bool
refuse_two_way (const LwVerilogExport *export, const LwVerilogModule *module, const LwPart *part,
                GError **error)
{
  return refuse (export, module, part, _ ("values may pass it both ways, or come from a pull resistor"),
                 error);
}

void
lw_verilog_close_contacts_by_high (LwBuilder *builder)
{
  for (guint i = 0; i < builder->primitives->len; i++) {
    LwPrimitive contact = g_array_index (builder->primitives, LwPrimitive, i);

    if (contact.kind == LW_PRIMITIVE_CONTACT && contact.op & LW_CONTACT_CLOSED_BY_LOW)
      contact.inputs[PIN_CONTROL] =
          (contact.op & LW_CONTACT_OPEN_IF_FLOATING ? lw_build_is_low
                                                    : lw_build_not) (builder, contact.inputs[PIN_CONTROL]);
  }
}

static void
add_steps (Search *self, Contact *contact)
{
  const LwPrimitive *primitive = get_primitive (contact);

  for (guint bit = 0; bit < lw_build_get_width (contact->item->builder, primitive->inputs[PIN_A]); bit++)
    for (guint entry = PIN_A; entry <= PIN_B; entry++) {
      guint32 from = lw_verilog_get_net (contact->item, primitive->inputs[entry], bit);
      LwVerilogNet *net = &self->module->nets[from];
      Step step = { contact, entry, lw_verilog_get_net (contact->item, primitive->inputs[!entry], bit) };

      if (!self->steps[from])
        self->steps[from] = g_array_new (FALSE, FALSE, sizeof (Step));
      g_array_append_val (self->steps[from], step);
      net->feeds_contact = net->drivers || net->is_input ? contact->item->part : NULL;
    }
}

/* Marks each way from @net to a reader, and returns a contact on one; or NULL. A way ends before a wire that
 * is always driven, since nothing but a short circuit could change that. */
static const Contact *
follow (Search *self, guint32 net) // NOLINT(misc-no-recursion): MAX_PATH deep
{
  const Contact *found = NULL;

  self->is_on_path[net] = true;
  for (guint i = 0; i < self->steps[net]->len && self->n_steps < MAX_STEPS; i++) {
    const Step *step = &g_array_index (self->steps[net], Step, i);

    if (self->is_on_path[step->to] || self->module->nets[step->to].feeds_contact)
      continue;
    self->n_steps += ++self->depth < MAX_PATH ? 1 : MAX_STEPS;
    if (follow (self, step->to) || self->is_read[step->to]) {
      step->contact->ways |= 1 << step->entry;
      found = step->contact;
    }
    self->depth--;
  }
  self->is_on_path[net] = false;
  return found;
}

static GArray *
list_contacts (const LwVerilogModule *self)
{
  GArray *contacts = g_array_new (FALSE, FALSE, sizeof (Contact));

  for (guint i = 0; i < self->items->len; i++) {
    LwVerilogItem *item = lw_verilog_item (self, i);

    for (guint j = 0; item->builder && j < item->builder->primitives->len; j++)
      if (lw_verilog_primitive (item, j)->kind == LW_PRIMITIVE_CONTACT)
        g_array_append_vals (contacts, &(Contact){ item, j }, 1);
  }
  return contacts;
}

/* A buffer would make a weak value strong, and what comes in at an output has no direction that we know. */
static const Contact *
find_ways (Search *self, const GArray *contacts)
{
  const LwVerilogModule *module = self->module;
  g_autofree bool *is_open = g_new0 (bool, module->n_nets + 1);

  for (guint i = 0; i < module->wires->len; i++) {
    const LwVerilogWire *port = lw_verilog_wire (module, i);

    for (guint bit = 0; port->port & LW_DIRECTION_OUT && bit < port->width; bit++) {
      self->is_read[lw_verilog_get_nets (port)[bit]] = true;
      is_open[lw_verilog_get_nets (port)[bit]] = !module->is_top;
    }
  }
  for (guint32 net = 0; net < module->n_nets; net++)
    self->is_read[net] |= module->nets[net].sensed;
  for (guint32 net = 0; net < module->n_nets; net++) {
    const LwVerilogNet *facts = &module->nets[net];
    bool is_weak = !facts->feeds_contact && (facts->pull != LW_UNKNOWN || is_open[net]);
    const Contact *used =
        self->steps[net] && (is_weak || facts->drivers || facts->is_input) ? follow (self, net) : NULL;

    if (used && is_weak)
      return used;
    if (self->n_steps >= MAX_STEPS)
      return g_array_index (self->steps[net], Step, 0).contact;
  }
  for (guint i = 0; i < contacts->len; i++)
    if (g_array_index (contacts, Contact, i).ways == (1 << PIN_A | 1 << PIN_B))
      return &g_array_index (contacts, Contact, i);
  return NULL;
}

static void
make_buffer (LwVerilogExport *export, LwVerilogModule *self, const Contact *contact, guint entry)
{
  LwPrimitive *primitive = get_primitive (contact);

  primitive->kind = LW_PRIMITIVE_TRI_STATE;
  primitive->output = primitive->inputs[!entry];
  primitive->inputs[0] = primitive->inputs[entry];
  primitive->inputs[1] = primitive->inputs[PIN_CONTROL];
  primitive->n_inputs = 2;
  contact->item->wires[contact->index] = lw_verilog_add_primitive (export, self, contact->item, primitive);
}

bool
lw_verilog_direct_contacts (LwVerilogExport *export, LwVerilogModule *self, GError **error)
{
  g_autoptr (GArray) contacts = list_contacts (self);

  if (contacts->len == 0)
    return true;

  Contact *all = (Contact *)contacts->data;
  if (export->is_timed)
    return refuse (export, self, all->item->part, _ ("the circuit has a loop, or unit delay"), error);

  g_autofree GArray **steps = g_new0 (GArray *, self->n_nets + 1);
  g_autofree bool *is_read = g_new0 (bool, self->n_nets + 1);
  g_autofree bool *is_on_path = g_new0 (bool, self->n_nets + 1);
  Search search = { self, steps, is_read, is_on_path };

  for (Contact *contact = all; contact < all + contacts->len; contact++) {
    is_read[lw_verilog_get_net (contact->item, get_primitive (contact)->inputs[PIN_CONTROL], 0)] = true;
    if (!(get_primitive (contact)->op & LW_CONTACT_ONE_WAY))
      add_steps (&search, contact);
  }
  for (const Contact *contact = all; contact < all + contacts->len; contact++)
    if (get_primitive (contact)->op & LW_CONTACT_ONE_WAY)
      make_buffer (export, self, contact, PIN_A);

  const Contact *misfit = find_ways (&search, contacts);
  for (guint32 net = 0; net < self->n_nets; net++)
    g_clear_pointer (&steps[net], g_array_unref);
  if (misfit)
    return refuse_two_way (export, self, misfit->item->part, error);
  for (const Contact *contact = all; contact < all + contacts->len; contact++)
    if (contact->ways)
      make_buffer (export, self, contact, contact->ways == 1 << PIN_A ? PIN_A : PIN_B);
  return true;
}

bool
lw_verilog_check_contacts (const LwVerilogExport *export, const LwVerilogModule *self, GError **error)
{
  for (const LwVerilogNet *net = self->nets; net < self->nets + self->n_nets; net++)
    if (net->feeds_contact && net->traits.flags & LW_VERILOG_FLOATS)
      return refuse_two_way (export, self, net->feeds_contact, error);
  return true;
}
