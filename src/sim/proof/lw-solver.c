#include "lw-solver.h"

#include <ccadical.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

struct _LwSolver {
  const LwAig *aig;
  CCaDiCaL *cadical;
  GArray *numbers;   /* int, by node: the solver's variable, or 0 */
  GArray *variables; /* The nodes of the graph's variables that it knows */
  GArray *undefined; /* The nodes that have a number, but no clauses yet */
  int n_numbers;
};

static int
terminate_cb (void *budget)
{
  return lw_budget_is_spent (budget);
}

LwSolver *
lw_solver_new (const LwAig *aig, LwBudget *budget, bool for_many_questions)
{
  LwSolver self = { aig, ccadical_init (), g_array_new (FALSE, TRUE, sizeof (int)),
                    g_array_new (FALSE, FALSE, sizeof (guint32)),
                    g_array_new (FALSE, FALSE, sizeof (guint32)) };

  ccadical_set_option (self.cadical, "quiet", 1);
  /* Profiling reads the clock several times in each question. */
  ccadical_set_option (self.cadical, "profile", 0);
  ccadical_set_option (self.cadical, "realtime", 1);
  ccadical_set_option (self.cadical, "phase", 0);
  ccadical_set_option (self.cadical, "lucky", 0);
  /* What these take out, the next question would have to put back. */
  ccadical_set_option (self.cadical, "inprocessing", !for_many_questions);
  ccadical_set_terminate (self.cadical, budget, terminate_cb);
  return g_memdup2 (&self, sizeof self);
}

void
lw_solver_free (LwSolver *self)
{
  ccadical_release (self->cadical);
  g_array_unref (self->numbers);
  g_array_unref (self->variables);
  g_array_unref (self->undefined);
  g_free (self);
}

static int
get_number (LwSolver *self, LwLit lit)
{
  guint32 node = lit >> 1;

  if (node >= self->numbers->len)
    g_array_set_size (self->numbers, self->aig->n_nodes);

  int *number = &g_array_index (self->numbers, int, node);
  if (!*number) {
    *number = ++self->n_numbers;
    g_array_append_vals (lw_aig_is_variable (self->aig, node) ? self->variables : self->undefined, &node, 1);
  }
  return lit & 1 ? -*number : *number;
}

#define ADD(self, ...)                                                                                       \
  add_lits ((self), ccadical_add, (LwLit[]){ __VA_ARGS__ }, G_N_ELEMENTS (((LwLit[]){ __VA_ARGS__ })))

static void
add_lits (LwSolver *self, void (*add) (CCaDiCaL *, int), const LwLit *lits, guint n_lits)
{
  for (guint i = 0; i < n_lits; i++)
    add (self->cadical, get_number (self, lits[i]));
  add (self->cadical, 0);
}

/* A choice or an XOR is three gates, but needs only one variable. */
static bool
define_as_choice (LwSolver *self, LwLit out, LwAigNode gate)
{
  LwAigNode first = self->aig->nodes[gate.a >> 1], second = self->aig->nodes[gate.b >> 1];
  const LwLit left[] = { first.a, first.b }, right[] = { second.a, second.b };

  for (guint i = 0; gate.a & gate.b & 1 && first.a && second.a && i < 4; i++) {
    LwLit condition = left[i / 2], then = left[1 - i / 2], otherwise = right[1 - i % 2];

    if (right[i % 2] != lw_not (condition))
      continue;
    ADD (self, lw_not (condition), then, out);
    ADD (self, lw_not (condition), lw_not (then), lw_not (out));
    ADD (self, condition, otherwise, out);
    ADD (self, condition, lw_not (otherwise), lw_not (out));
    return true;
  }
  return false;
}

static void
define_gates (LwSolver *self)
{
  while (self->undefined->len > 0) {
    LwLit out = 2 * g_array_index (self->undefined, guint32, --self->undefined->len);
    LwAigNode gate = self->aig->nodes[out >> 1];

    if (out == LW_FALSE) {
      ADD (self, LW_TRUE);
    } else if (!define_as_choice (self, out, gate)) {
      ADD (self, lw_not (out), gate.a);
      ADD (self, lw_not (out), gate.b);
      ADD (self, out, lw_not (gate.a), lw_not (gate.b));
    }
  }
}

void
lw_solver_add_clause (LwSolver *self, const LwLit *lits, guint n_lits)
{
  add_lits (self, ccadical_add, lits, n_lits);
}

void
lw_solver_assume_clause (LwSolver *self, const LwLit *lits, guint n_lits)
{
  add_lits (self, ccadical_constrain, lits, n_lits);
}

void
lw_solver_assume (LwSolver *self, LwLit lit)
{
  ccadical_assume (self->cadical, get_number (self, lit));
}

LwReply
lw_solver_solve (LwSolver *self, int max_conflicts)
{
  define_gates (self);
  ccadical_limit (self->cadical, "conflicts", max_conflicts);

  int result = ccadical_solve (self->cadical);
  /* After a question that it has not finished, CaDiCaL keeps the assumed clause until it gets another. */
  if (result != SATISFIABLE && result != UNSATISFIABLE)
    lw_solver_assume_clause (self, (LwLit[]){ LW_TRUE }, 1);
  return self->aig->is_full        ? LW_REPLY_UNKNOWN
         : result == SATISFIABLE   ? LW_REPLY_FOUND
         : result == UNSATISFIABLE ? LW_REPLY_NEVER
                                   : LW_REPLY_UNKNOWN;
}

bool
lw_solver_knows (const LwSolver *self, LwLit lit)
{
  return lit >> 1 < self->numbers->len && g_array_index (self->numbers, int, lit >> 1);
}

bool
lw_solver_get (LwSolver *self, LwLit lit)
{
  return (lw_solver_knows (self, lit) && ccadical_val (self->cadical, get_number (self, lit & ~1U)) > 0) ^
         (lit & 1);
}

GArray *
lw_solver_list_ones (LwSolver *self)
{
  GArray *ones = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < self->variables->len; i++)
    if (lw_solver_get (self, 2 * g_array_index (self->variables, guint32, i)))
      g_array_append_val (ones, g_array_index (self->variables, guint32, i));
  return ones;
}

bool
lw_solver_needed (LwSolver *self, LwLit lit)
{
  return ccadical_failed (self->cadical, get_number (self, lit));
}
