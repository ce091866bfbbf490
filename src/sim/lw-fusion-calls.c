/* Publishes what units give in a fused engine, and has shorter ways to evaluate those with no state. */
#include "lw-fusion.h"

static inline void
wake_bits (LwFusion *self, const LwFusedPort *port, LwValue value, guint64 bits)
{
  for (; bits; bits &= bits - 1) {
    guint bit = __builtin_ctzll (bits);
    guint32 index = self->output_slots[port->first_slot + bit];

    self->slots[index].in = lw_value_get_level (value, bit);
    lw_fusion_mark (self, index, true);
  }
}

static void
publish_bits (LwFusion *self, const LwFusedPort *port, LwValue value, guint64 bits)
{
  for (; bits; bits &= bits - 1) {
    guint bit = __builtin_ctzll (bits);
    guint32 index = self->output_slots[port->first_slot + bit];
    LwSlot *slot = &self->slots[index];
    LwLevel level = lw_value_get_level (value, bit);
    guint change = slot->out ^ level;

    slot->in = level;
    if (slot->kind == LW_SLOT_SHARES) {
      lw_fusion_mark (self, index, true);
    } else {
      slot->out = level;
      lw_fusion_push (self, slot, change);
    }
  }
}

static inline void
publish_word (LwFusion *self, LwFusedPort *port, LwValue value)
{
  guint64 changes = lw_value_find_changes (port->published, value);
  const LwWordEdge *end = self->word_edges + port->end_word_edge;

  port->published = value;
  for (const LwWordEdge *edge = self->word_edges + port->first_word_edge; edge < end; edge++)
    if (edge->port & self->details[edge->reader].heard && edge->mask & changes)
      lw_fusion_mark (self, edge->reader, true);
  if (changes & port->bits_read)
    publish_bits (self, port, value, changes & port->bits_read);
}

void
lw_fusion_drive (LwFusion *self, guint32 index, guint port, guint64 changes)
{
  LwFusedUnit *unit = &self->units[index];

  self->surprised |= unit->outputs[port].undefined && !unit->may_be_undefined;
  if (!self->ports[unit->first_port + port].is_word) {
    wake_bits (self, &self->ports[unit->first_port + port], unit->outputs[port], changes);
    return;
  }
  if (!unit->unpublished && !unit->spec->callbacks.evaluate)
    lw_list_add (&self->unpublished_units, index);
  unit->unpublished = true;
}

void
lw_fusion_publish_words (LwFusion *self, guint32 index)
{
  LwFusedUnit *unit = &self->units[index];

  unit->unpublished = false;
  for (guint i = 0; i < unit->spec->n_ports; i++)
    if (self->ports[unit->first_port + i].is_word)
      publish_word (self, &self->ports[unit->first_port + i], unit->outputs[i]);
}

static inline void
give_result (LwFusion *self, const LwFusedUnit *unit, guint number, LwValue value)
{
  LwFusedPort *port = &self->ports[unit->first_port + number];

  value = (LwValue){ value.bits & port->mask, value.undefined & port->mask };

  guint64 changes = lw_value_find_changes (value, unit->outputs[number]);
  if (!changes)
    return;

  unit->outputs[number] = value;
  if (G_UNLIKELY (value.undefined && !unit->may_be_undefined))
    self->surprised = true;
  else if (port->is_word)
    publish_word (self, port, value);
  else if (port->is_prompt)
    publish_bits (self, port, value, changes);
  else
    wake_bits (self, port, value, changes);
}

/* Looks at no choice but the one selected. */
void
lw_fusion_select (LwFusion *self, LwSlotDetail *detail)
{
  const LwFusedUnit *unit = &self->units[detail->index];
  const LwFusedPort *ports = &self->ports[unit->first_port];
  guint n_inputs = unit->spec->n_ports - 1;
  LwValue select = lw_fusion_gather (self, ports);

  detail->heard = lw_fusion_get_port_bit (0) | lw_fusion_get_port_bit (1 + select.bits);
  give_result (self, unit, n_inputs,
               select.undefined || select.bits >= n_inputs - 1
                   ? lw_spoil (select, LW_MAX_WIDTH)
                   : lw_fusion_gather (self, &ports[1 + select.bits]));
}

void
lw_fusion_calculate (LwFusion *self, LwEngine *engine, guint32 index)
{
  const LwFusedUnit *unit = &self->units[index];
  const LwUnitSpec *spec = unit->spec;
  guint n_inputs = spec->primitive->n_inputs;
  LwValue *results = engine->previous_outputs;
  LwIo io;

  for (guint i = 0; i < n_inputs; i++)
    engine->inputs[i] = lw_fusion_gather (self, &self->ports[unit->first_port + i]);
  io.config = spec;
  io.now = engine->inputs;
  io.outputs = results;
  spec->callbacks.evaluate (NULL, &io);
  for (guint i = n_inputs; i < spec->n_ports; i++)
    give_result (self, unit, i, results[i]);
}
