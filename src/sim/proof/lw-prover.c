/* Bits of the state that have always been equal, or opposite, or constant, are taken to be so for good, and
 * get one variable. Wherever a step can then part them, their class is split, and it begins again. What is
 * left is true by induction, and for two designs that have the same registers it is usually the whole proof.
 * Otherwise it is a smaller machine for the search. */
#include "lw-prover.h"

#include "lw-induction.h"
#include "lw-partition.h"
#include "lw-satisfy.h"
#include "lw-transition.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The engine takes anything that changes 32 times for an oscillator. */
#define MAX_BOUND 30
/* So many words of random states in a row that split no class are cheaper than one more question. */
#define MAX_IDLE_WORDS 32

struct _LwProver {
  LwTransition *transition;
  LwBudget *budget;
  const char *obstacle;
  guint bounds[LW_N_BOUNDS];
  guint64 random;

  /* An item is a half of a level, inverted if that starts as 1. Item 0 is the constant. */
  guint32 n_items;
  guint8 *start;
  guint32 *leaders;
  guint64 *samples;
  guint n_samples;

  LwAig *aig;
  GArray *bits; /* LwStateBit, for each leader */
  LwInduction *induction;
};

LwProver *
lw_prover_new (const LwGoal *goal, LwEngine *const *engines, LwBudget *budget, char **obstacle)
{
  LwTransition *transition = lw_transition_new (goal, engines, obstacle);

  if (!transition)
    return NULL;

  guint32 n_items = 1 + 2 * transition->n_state;
  LwProver self = { transition,
                    budget,
                    .bounds = { 1, 1 },
                    .n_items = n_items,
                    .start = g_new0 (guint8, n_items),
                    .leaders = g_new0 (guint32, n_items),
                    .samples = g_new0 (guint64, n_items),
                    .bits = g_array_new (FALSE, FALSE, sizeof (LwStateBit)) };
  lw_transition_read_state (transition, engines, self.start);
  return g_memdup2 (&self, sizeof self);
}

void
lw_prover_free (LwProver *self)
{
  g_clear_pointer (&self->induction, lw_induction_free);
  g_clear_pointer (&self->aig, lw_aig_free);
  lw_transition_free (self->transition);
  g_array_unref (self->bits);
  g_free (self->start);
  g_free (self->leaders);
  g_free (self->samples);
  g_free (self);
}

static const char *
find_vagueness (const LwProver *self)
{
  for (guint side = 0; side < self->transition->goal->n_sides; side++)
    if (self->transition->replicas[side]->vagueness)
      return self->transition->replicas[side]->vagueness;
  return NULL;
}

guint
lw_prover_get_depth (const LwProver *self)
{
  guint depth = self->induction ? lw_induction_get_depth (self->induction) : 0;

  /* That twin RAMs have parted shows a step late. */
  return depth - (depth > 0 && find_vagueness (self));
}

const char *
lw_prover_get_doubt (const LwProver *self)
{
  return find_vagueness (self) ? find_vagueness (self) : _ ("a loop in it may oscillate");
}

const char *
lw_prover_get_obstacle (const LwProver *self)
{
  return self->obstacle;
}

static guint
get_half (const guint8 *levels, guint32 item)
{
  return levels[(item - 1) / 2] >> (item - 1) % 2 & 1;
}

static LwLit
get_next (const LwProver *self, guint32 item)
{
  if (item == 0)
    return LW_FALSE;

  LwSymbol next = self->transition->next[(item - 1) / 2];
  return ((item - 1) % 2 ? next.undefined : next.bit) ^ get_half (self->start, item);
}

void
lw_prover_observe (LwProver *self, LwEngine *const *engines)
{
  g_autofree guint8 *levels = g_new0 (guint8, self->n_items);

  lw_transition_read_state (self->transition, engines, levels);
  for (guint32 item = 1; item < self->n_items; item++)
    self->samples[item] = self->samples[item] << 1 | (get_half (levels, item) ^ get_half (self->start, item));
  if (++self->n_samples % 64 == 0)
    lw_partition_refine (self->leaders, self->samples, self->n_items);
}

static void
build (LwProver *self)
{
  g_autofree LwLit *lits = g_new0 (LwLit, self->n_items);
  g_autofree LwSymbol *state = g_new0 (LwSymbol, self->n_items);

  g_clear_pointer (&self->aig, lw_aig_free);
  self->aig = lw_aig_new ();
  for (guint32 item = 1; item < self->n_items; item++) {
    LwSymbol *level = &state[(item - 1) / 2];

    lits[item] = self->leaders[item] == item ? lw_aig_add_variable (self->aig) : lits[self->leaders[item]];
    *((item - 1) % 2 ? &level->undefined : &level->bit) = lits[item] ^ get_half (self->start, item);
  }
  if (!lw_transition_build (self->transition, self->aig, state, self->bounds))
    self->obstacle = _ ("a loop in it may oscillate");

  g_array_set_size (self->bits, 0);
  for (guint32 item = 1; item < self->n_items; item++)
    if (self->leaders[item] == item)
      g_array_append_vals (self->bits, &(LwStateBit){ lits[item], get_next (self, item) }, 1);
}

static LwLit
find_excess (LwProver *self)
{
  return lw_aig_or (self->aig, self->transition->exceeds[LW_BOUND_SWEEPS],
                    self->transition->exceeds[LW_BOUND_ROUNDS]);
}

/* In a settled state. */
static LwReply
satisfy (LwProver *self, LwLit target, GArray **ones)
{
  return lw_satisfy (self->aig, lw_aig_and (self->aig, self->transition->is_settled, target), self->budget,
                     ones);
}

/* Splits the classes that a step can part. */
static LwReply
split_classes (LwProver *self)
{
  LwLit is_exact = lw_not (find_excess (self));
  LwLit parts = LW_FALSE;
  g_autoptr (GArray) ones = NULL;

  for (guint32 item = 1; item < self->n_items; item++)
    parts = lw_aig_or (self->aig, parts,
                       lw_aig_xor (self->aig, get_next (self, item), get_next (self, self->leaders[item])));

  LwReply reply = satisfy (self, lw_aig_and (self->aig, is_exact, parts), &ones);
  g_autofree guint64 *words = g_new0 (guint64, self->aig->n_nodes);
  for (guint n_idle = 0; reply == LW_REPLY_FOUND && n_idle < MAX_IDLE_WORDS;) {
    lw_aig_simulate_near (self->aig, ones, &self->random, words);

    guint64 valid = lw_lit_read (words, is_exact) & lw_lit_read (words, self->transition->is_settled);
    for (guint32 item = 1; item < self->n_items; item++)
      self->samples[item] = lw_lit_read (words, get_next (self, item)) & valid;

    guint64 lanes = lw_partition_refine (self->leaders, self->samples, self->n_items);
    n_idle = lanes ? 0 : n_idle + 1;
    /* It goes on from the furthest state that has split something. */
    if (lanes)
      lw_aig_list_ones (self->aig, words, 63 - __builtin_clzll (lanes), ones);
  }
  return reply;
}

/* Raises a bound that some step exceeds. */
static LwReply
raise_bounds (LwProver *self)
{
  LwReply reply = LW_REPLY_NEVER;

  for (LwBound bound = 0; bound < LW_N_BOUNDS && reply == LW_REPLY_NEVER; bound++) {
    g_autoptr (GArray) ones = NULL;

    if (self->bounds[bound] < MAX_BOUND)
      reply = satisfy (self, self->transition->exceeds[bound], &ones);
    if (reply == LW_REPLY_FOUND)
      self->bounds[bound] = MIN (self->bounds[bound] * 3 / 2 + 1, MAX_BOUND);
  }
  return reply;
}

/* @steps has the variables that are 1 in each, but for those of the state. */
static void
add_moves (LwProver *self, const GPtrArray *steps, GArray *moves)
{
  g_autofree guint64 *words = g_new0 (guint64, self->aig->n_nodes);
  g_autofree bool *state = g_new0 (bool, self->bits->len + 1);

  for (guint step = 0; step < steps->len; step++) {
    const GArray *ones = steps->pdata[step];

    memset (words, 0, self->aig->n_nodes * sizeof *words);
    for (guint i = 0; i < ones->len; i++)
      words[g_array_index (ones, guint32, i)] = 1;
    for (guint i = 0; i < self->bits->len; i++)
      words[g_array_index (self->bits, LwStateBit, i).now >> 1] = state[i];
    lw_aig_simulate (self->aig, words);
    for (guint i = 0; i < self->bits->len; i++)
      state[i] = lw_lit_read (words, g_array_index (self->bits, LwStateBit, i).next) & 1;
    lw_transition_add_moves (self->transition, words, moves);
  }
}

/* The proof takes each state to be settled, which a step keeps true. */
static bool
starts_settled (LwProver *self)
{
  g_autofree guint64 *words = g_new0 (guint64, self->aig->n_nodes);

  lw_aig_simulate (self->aig, words);
  return lw_lit_read (words, self->transition->is_settled) & 1;
}

/* Finds the classes and bounds, and then whether any state within them fails. */
static LwReply
check_one_step (LwProver *self, GArray **ones)
{
  LwReply reply = LW_REPLY_FOUND;

  while (reply == LW_REPLY_FOUND) {
    if (lw_budget_is_spent (self->budget))
      return LW_REPLY_UNKNOWN;
    build (self);
    if (!self->obstacle && !self->aig->is_full && !starts_settled (self))
      self->obstacle = lw_prover_get_doubt (self);
    if (self->obstacle)
      return LW_REPLY_UNKNOWN;
    reply = split_classes (self);
    reply = reply == LW_REPLY_NEVER ? raise_bounds (self) : reply;
  }

  LwLit fails_later = lw_aig_or (self->aig, self->transition->twins_part, find_excess (self));
  return reply ? satisfy (self, lw_aig_or (self->aig, self->transition->fails, fails_later), ones) : reply;
}

static void
begin_induction (LwProver *self)
{
  LwStateBit has_failed = { lw_aig_add_variable (self->aig),
                            lw_aig_or (self->aig, self->transition->twins_part, find_excess (self)) };

  g_array_append_val (self->bits, has_failed);
  /* After too few sweeps or rounds, a state need not be settled. */
  self->induction = lw_induction_new (
      self->aig, self->bits, lw_aig_or (self->aig, has_failed.now, self->transition->is_settled),
      lw_aig_or (self->aig, has_failed.now, self->transition->fails), self->budget);
}

LwReply
lw_prover_run (LwProver *self, bool shortest, GArray *moves)
{
  g_autoptr (GPtrArray) steps = NULL;
  g_autoptr (GArray) ones = NULL;
  LwReply reply = self->obstacle    ? LW_REPLY_UNKNOWN
                  : self->induction ? LW_REPLY_FOUND
                                    : check_one_step (self, &ones);

  if (reply == LW_REPLY_FOUND && self->transition->n_state == 0) {
    steps = g_ptr_array_new ();
    g_ptr_array_add (steps, ones);
  } else if (reply == LW_REPLY_FOUND) {
    if (!self->induction)
      begin_induction (self);
    reply = lw_induction_run (self->induction, shortest, &steps);
  }
  if (!self->aig)
    return reply;
  if (self->aig->is_full) {
    self->obstacle = _ ("it is too large for the solver");
    return LW_REPLY_UNKNOWN;
  }
  if (steps)
    add_moves (self, steps, moves);
  return reply;
}
