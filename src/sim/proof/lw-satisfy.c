/* Few variables are counted through. Otherwise random values come first, then a short try of the solver. What
 * is left is swept: gates that simulate alike are proved equal and merged, from the inputs on, so that two
 * large circuits of like structure take only easy questions. */
#include "lw-satisfy.h"

#include "lw-partition.h"

#define N_RANDOM_WORDS 16
#define FIRST_CONFLICTS 1000
#define CONFLICTS_FOR_A_PAIR 300
/* In gates times words. The first is quicker than starting a solver, and the last takes several seconds. */
#define EASY_COUNT 3e7
#define LONGEST_COUNT 3e9

/* A copy of what a target depends on. */
typedef struct {
  LwAig *aig;
  LwLit target;
  GArray *variables; /* Their nodes in the original. Here they are numbered from 1 */
  guint64 *words;
  guint64 *phases; /* By node: all ones if it is 1 while the variables are 0 */
  guint32 *leaders;
  guint64 random;
  LwBudget *budget;
  GArray *ones;
} Cone;

static LwLit
translate (const LwLit *lits, LwLit lit)
{
  return lits[lit >> 1] ^ (lit & 1);
}

static void
copy_cone (Cone *self, const LwAig *aig, LwLit target)
{
  guint32 n_nodes = (target >> 1) + 1;
  g_autofree bool *needed = g_new0 (bool, n_nodes);
  g_autofree LwLit *lits = g_new0 (LwLit, n_nodes);

  needed[target >> 1] = true;
  for (guint32 node = n_nodes; node-- > 1;)
    if (needed[node])
      needed[aig->nodes[node].a >> 1] = needed[aig->nodes[node].b >> 1] = true;
  for (guint32 node = 1; node < n_nodes; node++)
    if (needed[node] && lw_aig_is_variable (aig, node)) {
      lits[node] = lw_aig_add_variable (self->aig);
      g_array_append_val (self->variables, node);
    }
  for (guint32 node = 1; node < n_nodes; node++)
    if (needed[node] && !lw_aig_is_variable (aig, node))
      lits[node] =
          lw_aig_and (self->aig, translate (lits, aig->nodes[node].a), translate (lits, aig->nodes[node].b));
  self->target = translate (lits, target);
}

static bool
take_lane (Cone *self)
{
  guint64 lanes = lw_lit_read (self->words, self->target);

  if (!lanes)
    return false;
  self->ones = g_array_new (FALSE, FALSE, sizeof (guint32));
  lw_aig_list_ones (self->aig, self->words, __builtin_ctzll (lanes), self->ones);
  return true;
}

static bool
can_count (const Cone *self, double work)
{
  return self->variables->len < 40 &&
         (double)((guint64)1 << self->variables->len) / 64 * self->aig->n_nodes < work;
}

static LwReply
count (Cone *self)
{
  static const guint64 lanes[] = { 0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                   0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000 };

  for (guint64 first = 0; first >> self->variables->len == 0; first += 64) {
    if (first > 0 && lw_budget_is_spent (self->budget))
      return LW_REPLY_UNKNOWN;
    for (guint i = 0; i < self->variables->len; i++)
      self->words[i + 1] = i < G_N_ELEMENTS (lanes) ? lanes[i] : -(first >> i & 1);
    lw_aig_simulate (self->aig, self->words);
    if (take_lane (self))
      return LW_REPLY_FOUND;
  }
  return LW_REPLY_NEVER;
}

/* Takes @ones. Says whether that has met the target. */
static bool
try_near (Cone *self, GArray *ones)
{
  lw_aig_simulate_near (self->aig, ones, &self->random, self->words);
  g_array_unref (ones);
  if (take_lane (self))
    return true;
  for (guint32 node = 0; node < self->aig->n_nodes; node++)
    self->words[node] ^= self->phases[node];
  lw_partition_refine (self->leaders, self->words, self->aig->n_nodes);
  return false;
}

static LwReply
try_at_random (Cone *self)
{
  lw_aig_simulate (self->aig, self->phases);
  for (guint i = 0; i < N_RANDOM_WORDS; i++) {
    GArray *ones = g_array_new (FALSE, FALSE, sizeof (guint32));

    for (guint32 node = 1; i > 0 && node <= self->variables->len; node++)
      if (i == 1 || self->words[node] >> 63)
        g_array_append_val (ones, node);
    if (try_near (self, ones))
      return LW_REPLY_FOUND;
  }
  return LW_REPLY_UNKNOWN;
}

static LwReply
solve (Cone *self, const LwAig *aig, LwLit target, int max_conflicts)
{
  g_autoptr (LwSolver) solver = lw_solver_new (aig, self->budget, false);

  lw_solver_add_clause (solver, &target, 1);

  LwReply reply = lw_solver_solve (solver, max_conflicts);
  self->ones = reply == LW_REPLY_FOUND ? lw_solver_list_ones (solver) : NULL;
  return reply;
}

static LwReply
find_difference (LwSolver *solver, LwLit a, LwLit b)
{
  LwReply reply = LW_REPLY_NEVER;

  for (guint side = 0; a != b && side < 2 && reply == LW_REPLY_NEVER; side++) {
    lw_solver_assume (solver, a ^ side);
    lw_solver_assume (solver, lw_not (b) ^ side);
    reply = lw_solver_solve (solver, CONFLICTS_FOR_A_PAIR);
  }
  return reply;
}

/* Builds the cone again in @merged, and gives its target there. */
static LwReply
sweep (Cone *self, LwAig *merged, LwLit *target)
{
  g_autoptr (LwSolver) solver = lw_solver_new (merged, self->budget, true);
  g_autofree LwLit *lits = g_new0 (LwLit, self->aig->n_nodes);

  for (guint32 node = 1; node < self->aig->n_nodes; node++) {
    LwAigNode gate = self->aig->nodes[node];

    lits[node] = gate.a ? lw_aig_and (merged, translate (lits, gate.a), translate (lits, gate.b))
                        : lw_aig_add_variable (merged);
    while (gate.a && self->leaders[node] != node && !lw_budget_is_spent (self->budget)) {
      guint32 leader = self->leaders[node];
      LwLit twin = lits[leader] ^ ((self->phases[leader] ^ self->phases[node]) & 1);
      LwReply reply = find_difference (solver, lits[node], twin);

      if (reply == LW_REPLY_NEVER)
        lits[node] = twin;
      if (reply != LW_REPLY_FOUND)
        break;
      if (try_near (self, lw_solver_list_ones (solver)))
        return LW_REPLY_FOUND;
    }
  }
  *target = translate (lits, self->target);
  return *target == LW_FALSE ? LW_REPLY_NEVER : LW_REPLY_UNKNOWN;
}

static LwReply
search (Cone *self)
{
  if (self->variables->len <= LW_MAX_COUNTED_VARIABLES || can_count (self, EASY_COUNT))
    return count (self);

  LwReply reply = try_at_random (self);
  reply = reply ? reply : solve (self, self->aig, self->target, FIRST_CONFLICTS);
  if (reply || lw_budget_is_spent (self->budget))
    return reply;
  if (can_count (self, LONGEST_COUNT / 10))
    return count (self);

  LwAig *merged = lw_aig_new ();
  LwLit target = LW_FALSE;
  reply = sweep (self, merged, &target);
  if (!reply && !lw_budget_is_spent (self->budget))
    reply =
        can_count (self, LONGEST_COUNT) ? count (self) : solve (self, merged, target, LW_NO_CONFLICT_LIMIT);
  lw_aig_free (merged);
  return reply;
}

LwReply
lw_satisfy (const LwAig *aig, LwLit target, LwBudget *budget, GArray **ones)
{
  if (aig->is_full)
    return LW_REPLY_UNKNOWN;

  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (guint32));
  Cone self = { lw_aig_new (), .variables = variables, .budget = budget };
  copy_cone (&self, aig, target);

  g_autofree guint64 *words = self.words = g_new0 (guint64, self.aig->n_nodes);
  g_autofree guint64 *phases = self.phases = g_new0 (guint64, self.aig->n_nodes);
  g_autofree guint32 *leaders = self.leaders = g_new0 (guint32, self.aig->n_nodes);
  LwReply reply = search (&self);

  for (guint i = 0; self.ones && i < self.ones->len; i++)
    g_array_index (self.ones, guint32, i) =
        g_array_index (variables, guint32, g_array_index (self.ones, guint32, i) - 1);
  *ones = self.ones;
  lw_aig_free (self.aig);
  return reply;
}
