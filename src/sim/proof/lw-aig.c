#include "lw-aig.h"

#include "lw-value-host.h"

/* With the solver's clauses for them, these take most of a gigabyte. */
#define MAX_NODES (1U << 21)
#define FIRST_SLOTS 256

static guint32 *
find_slot (const LwAig *self, LwAigNode gate)
{
  guint32 place = ((guint64)gate.a << 32 | gate.b) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 36;

  for (;; place++) {
    guint32 *slot = &self->slots[place & (self->n_slots - 1)];
    if (!*slot || (self->nodes[*slot].a == gate.a && self->nodes[*slot].b == gate.b))
      return slot;
  }
}

static bool
make_room (LwAig *self)
{
  self->is_full |= self->n_nodes == MAX_NODES;
  if (self->is_full || 2 * self->n_nodes < self->n_slots)
    return !self->is_full;

  self->n_slots = MAX (2 * self->n_slots, FIRST_SLOTS);
  self->nodes = g_renew (LwAigNode, self->nodes, self->n_slots / 2);
  g_free (self->slots);
  self->slots = g_new0 (guint32, self->n_slots);
  for (guint32 node = 1; node < self->n_nodes; node++)
    if (!lw_aig_is_variable (self, node))
      *find_slot (self, self->nodes[node]) = node;
  return true;
}

LwAig *
lw_aig_new (void)
{
  LwAig *self = g_new0 (LwAig, 1);

  lw_aig_add_variable (self);
  return self;
}

void
lw_aig_free (LwAig *self)
{
  g_free (self->nodes);
  g_free (self->slots);
  g_free (self);
}

LwLit
lw_aig_add_variable (LwAig *self)
{
  if (!make_room (self))
    return LW_FALSE;
  self->nodes[self->n_nodes] = (LwAigNode){ 0 };
  return 2 * self->n_nodes++;
}

LwLit
lw_aig_and (LwAig *self, LwLit a, LwLit b)
{
  LwAigNode gate = { MIN (a, b), MAX (a, b) };
  LwAigNode later = self->nodes[gate.b >> 1];

  if (gate.a == LW_FALSE || a == lw_not (b))
    return LW_FALSE;
  if (gate.a == LW_TRUE || a == b)
    return gate.b;
  if (later.a == lw_not (gate.a) || later.b == lw_not (gate.a))
    return gate.b & 1 ? gate.a : LW_FALSE;
  if (!(gate.b & 1) && (later.a == gate.a || later.b == gate.a))
    return gate.b;
  if (!make_room (self))
    return LW_FALSE;

  guint32 *slot = find_slot (self, gate);
  if (!*slot) {
    *slot = self->n_nodes++;
    self->nodes[*slot] = gate;
  }
  return 2 * *slot;
}

LwLit
lw_aig_xor (LwAig *self, LwLit a, LwLit b)
{
  LwLit first = MIN (a, b) & ~1U;
  LwLit second = MAX (a, b) & ~1U;
  LwLit both = lw_aig_and (self, first, second);

  return lw_aig_and (self, lw_not (both), lw_aig_or (self, first, second)) ^ ((a ^ b) & 1);
}

LwLit
lw_aig_choose (LwAig *self, LwLit condition, LwLit then, LwLit otherwise)
{
  if (then == otherwise)
    return then;
  if (then == lw_not (otherwise))
    return lw_aig_xor (self, condition, otherwise);
  if (then == LW_TRUE)
    return lw_aig_or (self, condition, otherwise);
  if (otherwise == LW_TRUE)
    return lw_aig_or (self, lw_not (condition), then);

  LwLit taken = lw_aig_and (self, condition, then);
  return lw_aig_or (self, taken, lw_aig_and (self, lw_not (condition), otherwise));
}

void
lw_aig_simulate (const LwAig *self, guint64 *words)
{
  words[0] = 0;
  for (guint32 node = 1, n_nodes = self->n_nodes; node < n_nodes; node++) {
    LwAigNode gate = self->nodes[node];
    if (gate.a)
      words[node] = lw_lit_read (words, gate.a) & lw_lit_read (words, gate.b);
  }
}

void
lw_aig_simulate_near (const LwAig *self, const GArray *ones, guint64 *random, guint64 *words)
{
  for (guint32 node = 1; node < self->n_nodes; node++) {
    words[node] = ~(guint64)1;
    /* The lowest lanes flip one variable in 256, and the highest every other. */
    for (guint i = 0; lw_aig_is_variable (self, node) && i < 8; i++)
      words[node] &= lw_random_next (random) | ~(G_MAXUINT64 >> 8 * i);
  }
  for (guint i = 0; i < ones->len; i++)
    words[g_array_index (ones, guint32, i)] ^= G_MAXUINT64;
  lw_aig_simulate (self, words);
}

void
lw_aig_list_ones (const LwAig *self, const guint64 *words, guint lane, GArray *ones)
{
  g_array_set_size (ones, 0);
  for (guint32 node = 1; node < self->n_nodes; node++)
    if (lw_aig_is_variable (self, node) && words[node] >> lane & 1)
      g_array_append_val (ones, node);
}
