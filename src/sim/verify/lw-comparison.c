/* Shares the time among three ways to an answer. Trials in the engine are quick to find plain faults, the
 * solver takes wide inputs, and the walk takes whatever the solver has no model of. */
#include "lw-comparison.h"

#include "lw-counterexample.h"
#include "lw-failure.h"
#include "lw-prover.h"
#include "lw-stimulus.h"
#include "lw-structure.h"
#include "lw-unplugging.h"
#include "lw-walk.h"

#include <glib/gi18n-lib.h>

#define FIRST_ROWS 64
#define FIRST_STEPS 2048
#define STEPS_BETWEEN_SAMPLES 8
#define FIRST_STATES 1024
#define MAX_BITS_TO_WALK_FIRST 8
/* A larger model gets fewer steps, so that it is graded in about the same time. */
#define MAX_STEPS 400000
#define MIN_STEPS 10000
#define STEPS_TIMES_CELLS 200000000
#define SECONDS_TO_SHORTEN 0.5
#define MAX_DEPTH_TO_SOLVE 1000
#define MAX_SHRINKING_MOVES 300000

typedef struct {
  const LwCompareOptions *options;
  LwGoal goal;
  LwStand stand;
  LwBudget budget;
  LwProver *prover; /* NULL if it has no model */
  LwWalk *walk;
  char *obstacle;
  bool has_rows; /* The model has no memory, so its inputs may all change at once */
  GArray *moves; /* Since power-on, or of the last row */
  guint n_rows;  /* Before that row */
  LwReply reply;
  LwComparison *outcome;
} Comparing;

static void
clear_comparing (Comparing *self)
{
  g_clear_pointer (&self->walk, lw_walk_free);
  g_clear_pointer (&self->prover, lw_prover_free);
  g_clear_pointer (&self->outcome, lw_comparison_free);
  lw_stand_clear (&self->stand);
  lw_goal_clear (&self->goal);
  g_array_unref (self->moves);
  g_free (self->obstacle);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparing, clear_comparing)

/* Gives what follows a @share of the time that is left. Says whether there is anything left to do. */
static bool
allow (Comparing *self, double share)
{
  double seconds = self->options->seconds;
  double left = seconds > 0 ? seconds - self->budget.used : share < 1 ? LW_DEFAULT_PROOF_SECONDS : G_MAXFLOAT;

  self->budget.limit = self->budget.used + share * left;
  return self->reply == LW_REPLY_UNKNOWN && !lw_budget_is_spent (&self->budget);
}

/* Random values alone would hardly ever be all zeros or all ones, where carries and flags go wrong. */
static guint64
draw_value (guint64 *random)
{
  guint64 kind = lw_random_next (random) % 16;

  return kind == 0 ? 0 : kind == 1 ? G_MAXUINT64 : lw_random_next (random);
}

static bool
can_count_rows (const Comparing *self)
{
  return lw_goal_count_input_bits (&self->goal) <= LW_MAX_EXHAUSTIVE_BITS;
}

/* Where they are counted, the inputs side by side are the number of the row. */
static void
add_row (Comparing *self, guint64 row, guint64 *random)
{
  guint first = self->moves->len;

  for (guint i = self->goal.n_pins; i-- > 0;) {
    guint width = self->goal.pins[i].probes[LW_SUBJECT].width;
    if (self->goal.pins[i].is_output)
      continue;

    LwMove move = { i, true, lw_width_mask (width), lw_value_from_bits (random ? draw_value (random) : row) };
    if (!self->outcome->is_sequential || (move.value.bits & move.mask) != self->stand.values[i].bits)
      g_array_append_val (self->moves, move);
    row >>= MIN (width, LW_MAX_EXHAUSTIVE_BITS);
  }
  if (self->moves->len == first)
    return;
  g_array_index (self->moves, LwMove, self->moves->len - 1).is_joined = false;
  lw_stand_take_step (&self->stand, self->moves, first);
}

static guint
find_row (const Comparing *self)
{
  guint row = 0;

  LW_FOR_EACH_PIN (pin, &self->goal)
    if (pin->is_input)
      row = row << pin->probes[LW_SUBJECT].width | self->stand.values[pin - self->goal.pins].bits;
  return row;
}

static void
begin_trials (Comparing *self, LwPasses passes)
{
  self->stand.log = self->outcome->result;
  self->stand.passes = passes;
  self->stand.log->n_rows = self->stand.log->n_compared = self->outcome->n_sequences = 0;
}

static void
try_rows (Comparing *self, guint max_rows)
{
  guint n_rows = can_count_rows (self) ? 1U << lw_goal_count_input_bits (&self->goal) : LW_N_RANDOM_ROWS;
  guint64 random = self->options->seed;
  bool counts = can_count_rows (self);

  begin_trials (self, LW_PASSES_DEFAULT);
  lw_stand_power_on (&self->stand);
  g_array_set_size (self->moves, 0);
  for (self->n_rows = 0; self->n_rows < MIN (n_rows, max_rows) && !lw_budget_is_spent (&self->budget);
       self->n_rows++) {
    g_array_set_size (self->moves, self->outcome->is_sequential ? self->moves->len : 0);
    add_row (self, self->n_rows, counts ? NULL : &random);
    if (!lw_stand_check (&self->stand)) {
      self->reply = LW_REPLY_FOUND;
      return;
    }
  }
  if (!self->outcome->is_sequential && counts && self->n_rows == n_rows &&
      self->stand.log->n_unsettled == 0) {
    self->outcome->counts_rows = true;
    self->reply = LW_REPLY_NEVER;
  }
}

static const LwEngine *
take_step_cb (const LwMove *move, gpointer data)
{
  Comparing *self = data;

  if (move) {
    g_array_append_vals (self->moves, move, 1);
    lw_stand_move (&self->stand, move);
  } else {
    g_array_set_size (self->moves, 0);
    self->outcome->n_sequences++;
    lw_stand_power_on (&self->stand);
  }
  if (!lw_stand_check (&self->stand))
    self->reply = LW_REPLY_FOUND;
  if (self->reply || lw_budget_is_spent (&self->budget))
    return NULL;
  if (self->prover && !self->stand.passes && self->stand.log->n_rows % STEPS_BETWEEN_SAMPLES == 0)
    lw_prover_observe (self->prover, self->stand.engines);
  return self->stand.engines[self->goal.n_sides - 1];
}

static void
try_sequences (Comparing *self, guint n_steps, LwPasses passes)
{
  begin_trials (self, passes);
  lw_stimulus_play (&(LwStimulus){ &self->goal, self->options->seed, n_steps, take_step_cb, self });
}

static void
try_in_full (Comparing *self)
{
  guint n_cells = MAX (self->goal.netlists[self->goal.n_sides - 1]->n_cells, 1);

  if (self->outcome->is_sequential)
    try_sequences (self, CLAMP (STEPS_TIMES_CELLS / n_cells, MIN_STEPS, MAX_STEPS), LW_PASSES_DEFAULT);
  else
    try_rows (self, G_MAXUINT);
}

static void
drop_prover (Comparing *self, const char *obstacle)
{
  self->obstacle = g_strdup (obstacle);
  g_clear_pointer (&self->prover, lw_prover_free);
}

/* Takes over @moves if they fail in the engine, and are the first to, or no longer than those that did. */
static bool
adopt (Comparing *self, GArray *moves)
{
  self->stand.log = NULL;
  if (!lw_stand_confirm (&self->stand, moves))
    return false;
  if (self->reply != LW_REPLY_FOUND ||
      lw_moves_count_controls (moves, &self->goal) <= lw_moves_count_controls (self->moves, &self->goal))
    g_array_append_vals (g_array_set_size (self->moves, 0), moves->data, moves->len);
  self->reply = LW_REPLY_FOUND;
  return true;
}

static void
run_prover (Comparing *self)
{
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (LwMove));
  LwReply reply =
      self->prover ? lw_prover_run (self->prover, self->reply == LW_REPLY_FOUND, moves) : LW_REPLY_UNKNOWN;

  if (reply == LW_REPLY_NEVER && !self->reply)
    self->reply = reply;
  if (self->prover)
    self->outcome->depth = MAX (self->outcome->depth, lw_prover_get_depth (self->prover));
  if (reply == LW_REPLY_FOUND && !adopt (self, moves))
    drop_prover (self, lw_prover_get_doubt (self->prover));
  else if (self->prover && lw_prover_get_obstacle (self->prover))
    drop_prover (self, lw_prover_get_obstacle (self->prover));
  else if (reply && !self->outcome->is_sequential && (self->outcome->counts_rows = can_count_rows (self)))
    self->n_rows = reply == LW_REPLY_FOUND ? find_row (self) : 1U << lw_goal_count_input_bits (&self->goal);
}

static void
run_walk (Comparing *self, guint max_states)
{
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (LwMove));
  LwReply reply = self->walk ? lw_walk_run (self->walk, max_states, moves) : LW_REPLY_UNKNOWN;

  if (reply == LW_REPLY_NEVER && !self->reply)
    self->reply = reply;
  if (self->walk)
    self->outcome->depth = MAX (self->outcome->depth, lw_walk_get_depth (self->walk));
  if (reply == LW_REPLY_FOUND) {
    adopt (self, moves);
    g_clear_pointer (&self->walk, lw_walk_free);
  }
}

static void
make_prover (Comparing *self)
{
  const LwSettings *settings = &self->goal.netlists[LW_SUBJECT]->project->settings;

  self->stand.passes = 0;
  lw_stand_power_on (&self->stand);
  self->stand.log = NULL;
  if (!lw_stand_check (&self->stand)) {
    g_array_set_size (self->moves, 0);
    self->reply = LW_REPLY_FOUND;
  } else if (self->goal.skips_edges) {
    self->obstacle =
        g_strdup (_ ("the clocks of the two tick differently, so only whole cycles were compared"));
  } else if (self->options->table) {
    self->obstacle = g_strdup (_ ("the solver takes no table"));
  } else if ((self->goal.assertions || self->goal.conflicts) && settings->timing == LW_TIMING_UNIT_DELAY) {
    self->obstacle = g_strdup (_ ("its delays matter, and the solver has none"));
  } else {
    self->prover = lw_prover_new (&self->goal, self->stand.engines, &self->budget, &self->obstacle);
  }
}

static bool
walks_first (const Comparing *self)
{
  return lw_goal_count_input_bits (&self->goal) <= MAX_BITS_TO_WALK_FIRST;
}

static void
decide (Comparing *self)
{
  bool is_sequential = self->outcome->is_sequential;

  if (self->has_rows && allow (self, 0.3))
    try_rows (self, is_sequential ? G_MAXUINT : FIRST_ROWS);
  if (is_sequential && walks_first (self) && allow (self, 0.1))
    run_walk (self, FIRST_STATES);
  if (self->reply == LW_REPLY_NEVER || (self->reply && !is_sequential))
    return;
  make_prover (self);
  if (is_sequential && allow (self, 0.1))
    try_sequences (self, FIRST_STEPS, 0);
  if (is_sequential && allow (self, 0.005))
    run_prover (self);
  if (allow (self, 0.03))
    run_walk (self, G_MAXUINT);
  if (allow (self, 0.1))
    run_prover (self);
  if (allow (self, 0.05))
    run_walk (self, G_MAXUINT);
  if (allow (self, self->prover || (self->walk && !lw_walk_get_obstacle (self->walk)) ? 0.5 : 1))
    try_in_full (self);
  if (allow (self, self->prover ? 0.4 : 1))
    run_walk (self, G_MAXUINT);
  if (allow (self, 1))
    run_prover (self);
}

static bool
is_shortest (const Comparing *self)
{
  return lw_moves_count_controls (self->moves, &self->goal) <= self->outcome->depth;
}

/* This comes on top of the time limit, since a long random sequence is of little use to anyone. */
static bool
allow_shortening (Comparing *self)
{
  lw_budget_is_spent (&self->budget);
  self->budget.limit = self->budget.used + SECONDS_TO_SHORTEN;
  return !is_shortest (self);
}

static void
shorten (Comparing *self)
{
  self->stand.log = NULL;
  self->stand.passes = LW_PASSES_DEFAULT;
  if (allow_shortening (self) && walks_first (self))
    run_walk (self, G_MAXUINT);
  if (allow_shortening (self) && lw_moves_count_controls (self->moves, &self->goal) <= MAX_DEPTH_TO_SOLVE)
    run_prover (self);
  if (allow_shortening (self) && !walks_first (self))
    run_walk (self, G_MAXUINT);
  lw_moves_shrink (self->moves, &self->stand,
                   allow_shortening (self) ? MAX_SHRINKING_MOVES : MAX_SHRINKING_MOVES / 30, &self->budget);
  self->outcome->is_shortest = is_shortest (self);
}

static const LwGoalPin *
find_silent_output (const Comparing *self)
{
  LW_FOR_EACH_PIN (pin, &self->goal)
    if (pin->is_output && !(self->stand.was_compared[pin - self->goal.pins] && self->stand.has_spoken))
      return pin;
  return NULL;
}

/* A proof may have come before the trials saw the model give anything. */
static bool
check_model_spoke (Comparing *self, GError **error)
{
  bool was_proved = self->reply == LW_REPLY_NEVER;

  for (guint round = 0; round < 2 && was_proved && find_silent_output (self); round++) {
    self->reply = LW_REPLY_UNKNOWN;
    allow_shortening (self);
    if (round == 0 && self->outcome->is_sequential)
      try_sequences (self, FIRST_STEPS, 0);
    else if (round > 0)
      try_in_full (self);
    self->reply = self->reply ? self->reply : LW_REPLY_NEVER;
  }
  return !find_silent_output (self) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("In the model answer, “%s” is never 0 or 1, so there is nothing to compare with"),
                  find_silent_output (self)->name);
}

/* Driving a two-way pin at random makes conflicts that are no fault of the chip's. */
static void
drop_conflicts (GPtrArray *problems)
{
  for (guint i = problems->len; i-- > 0;)
    if (((const LwProblem *)problems->pdata[i])->kind == LW_PROBLEM_CONFLICT)
      g_ptr_array_remove_index (problems, i);
}

static char *
explain_doubt (const Comparing *self)
{
  const char *walk = self->walk && !self->prover ? lw_walk_get_obstacle (self->walk) : NULL;
  const char *last = walk ? walk : _ ("the time ran out");

  if (self->obstacle && !self->walk && (self->outcome->is_sequential || !can_count_rows (self)))
    return g_strdup (self->obstacle);
  /* Translators: two reasons why there is no proof */
  return self->obstacle ? g_strdup_printf (_ ("%s, and %s"), self->obstacle, last) : g_strdup (last);
}

static void
conclude (Comparing *self)
{
  LwComparison *outcome = self->outcome;
  g_auto (GStrv) names = g_new0 (char *, self->goal.n_pins + 1);
  guint n_outputs = 0;

  LW_FOR_EACH_PIN (pin, &self->goal) {
    names[pin - self->goal.pins] =
        lw_column_format (pin->name, LW_DIRECTION_OUT, pin->probes[LW_SUBJECT].width);
    n_outputs += pin->is_output;
  }
  if (self->reply == LW_REPLY_FOUND) {
    outcome->counts_rows = !outcome->is_sequential && can_count_rows (self);
    lw_comparison_refute (outcome, &self->stand, self->moves, self->n_rows);
  } else if (self->reply == LW_REPLY_NEVER) {
    outcome->verdict = LW_VERDICT_PROVED;
  } else {
    outcome->obstacle = explain_doubt (self);
  }
  if (self->reply == LW_REPLY_NEVER && outcome->counts_rows) {
    outcome->result->n_rows = self->n_rows;
    outcome->result->n_compared = self->n_rows * n_outputs;
  }
  if (self->reply != LW_REPLY_FOUND && lw_goal_has_two_way (&self->goal))
    drop_conflicts (outcome->result->problems);
  outcome->n_sequences = self->reply ? 0 : outcome->n_sequences;
  outcome->result->table =
      lw_table_new (self->goal.netlists[LW_SUBJECT]->chip->name, (const char *const *)names);
  outcome->held = lw_goal_list_held (&self->goal);
}

static bool
is_sequential (const LwGoal *goal)
{
  bool is = goal->has_clocks || lw_goal_has_two_way (goal);

  LW_FOR_EACH_PIN (pin, goal)
    is |= pin->controls != 0;
  for (guint side = 0; side < goal->n_sides; side++)
    is |= lw_netlist_find_memory (goal->netlists[side], NULL) != LW_NONE;
  return is;
}

static LwComparison *
compare (const LwNetlist *netlist, const LwCompareOptions *options, GError **error)
{
  g_auto (Comparing) self = { options, .budget = { options->cancellable, options->progress, options->data },
                              .moves = g_array_new (FALSE, FALSE, sizeof (LwMove)) };
  g_autoptr (GError) silence = NULL;

  lw_budget_start (&self.budget);
  if (!lw_goal_init (&self.goal, netlist, options, error))
    return NULL;
  lw_stand_init (&self.stand, &self.goal, options);
  self.outcome = g_new0 (LwComparison, 1);
  self.outcome->result = lw_test_result_new (netlist);
  self.outcome->is_sequential = is_sequential (&self.goal);
  self.has_rows = !self.outcome->is_sequential || options->table ||
                  (options->model && lw_netlist_find_memory (options->model, NULL) == LW_NONE);
  self.walk = self.outcome->is_sequential && !self.goal.skips_edges
                  ? lw_walk_new (&self.goal, options, &self.budget)
                  : NULL;

  decide (&self);
  if (self.reply != LW_REPLY_FOUND && (options->model || options->table))
    check_model_spoke (&self, &silence);
  if (self.reply == LW_REPLY_FOUND && self.outcome->is_sequential)
    shorten (&self);
  if (!g_cancellable_is_cancelled (options->cancellable))
    conclude (&self);
  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (silence && self.reply != LW_REPLY_FOUND) {
    g_propagate_error (error, g_steal_pointer (&silence));
    return NULL;
  }
  return g_steal_pointer (&self.outcome);
}

LwComparison *
lw_compare (const LwNetlist *netlist, const LwCompareOptions *options, GError **error)
{
  g_return_val_if_fail (!options->model || !options->table, NULL);

  if (!options->model || options->by_position)
    return compare (netlist, options, error);

  g_autoptr (LwNetlist) model =
      lw_netlist_unplug_devices (options->model, netlist->chip, options->cancellable, error);
  LwCompareOptions unplugged = *options;

  unplugged.model = model;
  return model ? compare (netlist, &unplugged, error) : NULL;
}

void
lw_comparison_free (LwComparison *self)
{
  lw_test_result_free (self->result);
  g_clear_pointer (&self->test, lw_table_unref);
  g_free (self->held);
  g_free (self->counterexample);
  g_free (self->fault);
  g_free (self->obstacle);
  g_free (self);
}
