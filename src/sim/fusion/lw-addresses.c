#include "lw-addresses.h"

#include <string.h>

#define MAX_DEPTH 8

/* If @node is an output of a decoder, which shifts a 1 by its input, adds that input to the address. */
static bool
add_decoder (const LwFusion *fusion, guint32 node, LwAddress *address)
{
  const LwFacts *facts = &fusion->facts[node];
  LwDecoding *decoding = &address->decoding;

  if (facts->kind != LW_NODE_RESULT)
    return false;

  guint32 head = fusion->sources[facts->first_source];
  const LwUnitSpec *spec = fusion->netlist->units[lw_fusion_get_unit (fusion, head)].spec;
  const guint32 *inputs = fusion->sources + fusion->facts[head].first_source;
  if (!lw_unit_is (spec, LW_PRIMITIVE_WORD) || spec->primitive->op != LW_WORD_SHIFT_LEFT ||
      fusion->engine->doubts[head] || decoding->width + spec->ports[1].width > LW_MAX_DECODED_WIDTH ||
      facts->table >> spec->ports[1].width)
    return false;
  for (guint bit = 0; bit < spec->ports[0].width; bit++)
    if (fusion->facts[*inputs++].levels != 1 << (bit == 0))
      return false;

  decoding->decoder = head;
  address->number |= (guint32)facts->table << decoding->width;
  for (guint bit = 0; bit < spec->ports[1].width; bit++)
    decoding->bits[decoding->width++] = inputs[bit];
  return true;
}

/* Adds to @terms the nodes that must all be 1 for @node to be 1. Returns how many. */
static guint
split_term (const LwFusion *fusion, guint32 node, guint32 *terms)
{
  const LwFacts *facts = &fusion->facts[node];
  guint32 n_sources, n_bits;
  const guint32 *sources = lw_fusion_get_sources (fusion, node, &n_sources);

  if (facts->kind == LW_NODE_GATE && facts->table == lw_table_for_gate (LW_GATE_AND, MAX (n_sources, 1))) {
    memcpy (terms, sources, n_sources * sizeof *terms);
    return n_sources;
  }
  if (facts->kind != LW_NODE_CHOICE || n_sources != 3 || fusion->facts[sources[1]].levels != 1 << LW_LOW)
    return 0;
  terms[0] = *lw_fusion_get_sources (fusion, sources[0], &n_bits);
  terms[1] = sources[2];
  return n_bits == 1 ? 2 : 0;
}

static bool
is_plain (const LwFusion *fusion, guint32 node)
{
  return !(fusion->facts[node].flags & (LW_NODE_DOUBTED | LW_NODE_IN_SLOTS)) &&
         !lw_facts_is_constant (&fusion->facts[node]);
}

/* Says whether any decoder leads to @node. If none does, it adds nothing. */
static bool
add_term (const LwFusion *fusion, guint32 node, guint depth, LwAddress *address, guint *n_decoders,
          guint *n_gates)
{
  guint32 terms[LW_CELL_INPUTS];
  guint n_terms = depth < MAX_DEPTH && is_plain (fusion, node) ? split_term (fusion, node, terms) : 0;
  guint decoded = 0;

  if (is_plain (fusion, node) && add_decoder (fusion, node, address))
    return ++*n_decoders;
  for (guint i = 0; i < n_terms; i++)
    decoded |= add_term (fusion, terms[i], depth + 1, address, n_decoders, n_gates) << i;
  for (guint i = 0; decoded && i < n_terms; i++)
    if (!(decoded >> i & 1) && fusion->facts[terms[i]].levels != 1 << LW_HIGH) {
      address->decoding.gate = terms[i];
      *n_gates += fusion->facts[terms[i]].flags & LW_NODE_DOUBTED ? 2 : 1;
    }
  return decoded;
}

LwAddress
lw_address_find (const LwFusion *fusion, guint32 enable)
{
  LwAddress address = { .decoding.gate = fusion->netlist->n_nodes };
  guint n_decoders = 0;
  guint n_gates = 0;

  add_term (fusion, enable, 0, &address, &n_decoders, &n_gates);
  return n_decoders > 1 && n_gates <= 1 ? address : (LwAddress){ 0 };
}
