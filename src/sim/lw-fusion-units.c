/* Connects units to the slots, and to each other by whole words.
 *
 * Outside loops a net changes at most once in a sweep, so it makes no difference if all the bits of a port
 * do so together, as soon as the unit has been evaluated or else as the sweep begins. */
#include "lw-fusion.h"

static const guint32 *
get_output_cells (const LwNetlist *netlist, const LwUnit *unit, const LwPort *port)
{
  return netlist->unit_nodes + unit->first_output + port->first_output;
}

static bool
is_prompt (const LwNetlist *netlist, const LwUnit *unit, const LwPort *port)
{
  return port->first_output != LW_NONE &&
         (unit->evaluate_rank == LW_NONE || !(netlist->cells[unit->evaluate_rank].flags & LW_CELL_IN_LOOP));
}

void
lw_fusion_find_words (LwFusion *self, const LwEngine *engine)
{
  const LwNetlist *netlist = self->netlist;
  guint32 n_ports = 0;

  for (guint32 index = 0; index < netlist->n_units; index++) {
    self->units[index].first_port = n_ports;
    n_ports += netlist->units[index].spec->n_ports;
  }
  self->ports = g_new0 (LwFusedPort, n_ports + 1);

  for (guint32 index = 0; engine->passes & LW_PASS_WORDS && index < netlist->n_units; index++)
    for (guint i = 0; i < netlist->units[index].spec->n_ports; i++) {
      const LwUnit *unit = &netlist->units[index];
      const LwPort *port = &unit->spec->ports[i];
      guint32 number = self->units[index].first_port + i;

      self->ports[number].is_prompt = is_prompt (netlist, unit, port);
      self->ports[number].is_word = self->ports[number].is_prompt && port->width > 1;
      self->ports[number].published =
          lw_value_truncate (lw_engine_get_outputs (engine, index)[i], port->width);
      for (guint bit = 0; self->ports[number].is_word && bit < port->width; bit++) {
        guint32 rank = get_output_cells (netlist, unit, port)[bit];
        if (!(netlist->cells[rank].flags & LW_CELL_SHARES))
          self->facts[rank].word_bit = number << 6 | bit;
      }
    }
}

static void
add_word_bit (GArray *pieces, guint32 first_piece, guint32 word_bit, guint to)
{
  LwPiece piece = { 1, word_bit >> 6, word_bit & 63, to };

  for (guint i = first_piece; i < pieces->len; i++) {
    LwPiece *other = &g_array_index (pieces, LwPiece, i);
    if (other->source == piece.source && other->to - other->from == piece.to - piece.from) {
      other->mask |= (guint64)1 << (to - other->to);
      return;
    }
  }
  g_array_append_val (pieces, piece);
}

static void
connect_input (LwFusion *self, LwFusedPort *port, const guint32 *nodes, guint width, GArray *pieces)
{
  port->first_piece = pieces->len;
  for (guint bit = 0; bit < width; bit++)
    if (self->facts[nodes[bit]].word_bit != LW_NONE)
      add_word_bit (pieces, port->first_piece, self->facts[nodes[bit]].word_bit, bit);

  port->first_bit_piece = pieces->len;
  for (guint bit = 0; bit < width; bit++) {
    const LwFacts *facts = &self->facts[nodes[bit]];
    LwPiece piece = { 1, facts->slot, 0, bit };

    if (lw_facts_is_constant (facts))
      lw_value_put_level (&port->constant, bit, __builtin_ctz (facts->levels));
    else if (facts->word_bit == LW_NONE)
      g_array_append_val (pieces, piece);
  }
  port->end_piece = pieces->len;
  port->constant.undefined &= port->constant.bits | port->keeps_unknown;
}

static void
find_bits_read (LwFusion *self, LwFusedPort *port, guint width)
{
  for (guint bit = 0; bit < width; bit++) {
    const LwSlot *slot = &self->slots[self->output_slots[port->first_slot + bit]];

    if (slot->kind == LW_SLOT_SHARES || slot[1].first_edge > slot->first_edge)
      port->bits_read |= (guint64)1 << bit;
  }
}

static void
add_word_edges (const LwFusion *self, guint32 slot, GArray *edges)
{
  const LwFusedUnit *unit = &self->units[self->details[slot].index];
  LwPinFlags skipped = self->slots[slot].kind == LW_SLOT_UPDATES ? 0 : LW_PIN_UPDATE_ONLY;

  for (guint number = 0; number < unit->spec->n_ports; number++) {
    const LwFusedPort *port = &self->ports[unit->first_port + number];
    if (unit->spec->ports[number].flags & skipped)
      continue;

    for (guint32 i = port->first_piece; i < port->first_bit_piece; i++) {
      const LwPiece *piece = &self->pieces[i];
      LwWordEdge edge = { piece->mask << piece->from, piece->source, slot, lw_fusion_get_port_bit (number) };

      if (i > port->first_piece && piece[-1].source == piece->source)
        g_array_index (edges, LwWordEdge, edges->len - 1).mask |= edge.mask;
      else
        g_array_append_val (edges, edge);
    }
  }
}

static int
compare_sources (gconstpointer a, gconstpointer b)
{
  guint32 first = ((const LwWordEdge *)a)->source;
  guint32 second = ((const LwWordEdge *)b)->source;

  return (first > second) - (first < second);
}

static void
connect_words (LwFusion *self)
{
  GArray *edges = g_array_sized_new (FALSE, FALSE, sizeof (LwWordEdge), 1);

  for (guint32 slot = 0; slot < self->n_slots; slot++)
    if (self->slots[slot].table == LW_POOL_ALWAYS_WAKE)
      add_word_edges (self, slot, edges);
  g_array_sort (edges, compare_sources);
  for (guint32 i = 0; i < edges->len; i++) {
    LwFusedPort *port = &self->ports[g_array_index (edges, LwWordEdge, i).source];

    if (port->end_word_edge == 0)
      port->first_word_edge = i;
    port->end_word_edge = i + 1;
  }
  self->word_edges = (LwWordEdge *)g_array_free (edges, FALSE);
}

static guint32 *
list_output_slots (const LwFusion *self)
{
  const LwNetlist *netlist = self->netlist;
  guint32 *slots = g_new0 (guint32, netlist->n_unit_nodes + 1);

  for (guint32 i = 0; i < netlist->n_unit_nodes; i++)
    slots[i] = self->facts[netlist->unit_nodes[i]].slot;
  return slots;
}

void
lw_fusion_connect_units (LwFusion *self)
{
  const LwNetlist *netlist = self->netlist;
  GArray *pieces = g_array_sized_new (FALSE, FALSE, sizeof (LwPiece), 1);

  self->output_slots = list_output_slots (self);
  for (guint32 index = 0; index < netlist->n_units; index++) {
    const LwUnit *unit = &netlist->units[index];

    for (guint i = 0; !self->units[index].is_gate && i < unit->spec->n_ports; i++) {
      const LwPort *spec = &unit->spec->ports[i];
      LwFusedPort *port = &self->ports[self->units[index].first_port + i];

      port->mask = lw_width_mask (spec->width);
      port->first_slot = unit->first_output + spec->first_output;
      port->keeps_unknown = lw_port_floats_low (spec, &netlist->project->settings) ? 0 : G_MAXUINT64;
      if (spec->first_input != LW_NONE)
        connect_input (self, port, self->input_nodes + unit->first_input + spec->first_input, spec->width,
                       pieces);
      if (port->is_word)
        find_bits_read (self, port, spec->width);
    }
  }
  self->pieces = (LwPiece *)g_array_free (pieces, FALSE);
  connect_words (self);
}
