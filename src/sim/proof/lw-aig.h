/* Boolean functions as a graph of two-input ANDs with inverted edges. Equal gates are made only once, so two
 * circuits that are built alike become one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A node's number times 2, plus 1 if it is inverted. Node 0 is false. */
typedef guint32 LwLit;
enum { LW_FALSE, LW_TRUE };

typedef struct {
  LwLit a, b; /* Of earlier nodes; both 0 in a variable */
} LwAigNode;

typedef struct {
  LwAigNode *nodes;
  guint32 n_nodes;
  guint32 *slots;
  guint32 n_slots;
  bool is_full; /* It has grown too large, and nothing in it means anything */
} LwAig;

LwAig *lw_aig_new (void);
void lw_aig_free (LwAig *self);

LwLit lw_aig_add_variable (LwAig *self);
LwLit lw_aig_and (LwAig *self, LwLit a, LwLit b);
LwLit lw_aig_xor (LwAig *self, LwLit a, LwLit b);
LwLit lw_aig_choose (LwAig *self, LwLit condition, LwLit then, LwLit otherwise);

static inline LwLit
lw_not (LwLit lit)
{
  return lit ^ 1;
}

static inline LwLit
lw_aig_or (LwAig *self, LwLit a, LwLit b)
{
  return lw_not (lw_aig_and (self, lw_not (a), lw_not (b)));
}

static inline bool
lw_aig_is_variable (const LwAig *self, guint32 node)
{
  return node > 0 && self->nodes[node].a == 0;
}

/* Simulation has a word for each node, and tries 64 sets of values at once. */
static inline guint64
lw_lit_read (const guint64 *words, LwLit lit)
{
  return words[lit >> 1] ^ -(guint64)(lit & 1);
}

/* Fills in the words of the gates from those of the variables. */
void lw_aig_simulate (const LwAig *self, guint64 *words);
/* Gives the variables in @ones a 1, and the others a 0; then flips some in each lane but the first. */
void lw_aig_simulate_near (const LwAig *self, const GArray *ones, guint64 *random, guint64 *words);
/* Fills @ones with the variables that are 1 in a lane of @words. */
void lw_aig_list_ones (const LwAig *self, const guint64 *words, guint lane, GArray *ones);
