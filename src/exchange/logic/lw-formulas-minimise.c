#include "lw-formulas.h"

#include "lw-cover.h"

/* One output bit, as a function of the variables that are still in play. Variable i is bit i of a row. */
typedef struct {
  guint8 *wants;
  guint n_variables;
  LwTerm variables[LW_MAX_TABULATED_BITS];
} Function;

/* Whether flipping the variable always leaves the function alone or, with @flips, always flips it. */
static bool
always (const Function *self, guint variable, bool flips)
{
  for (guint row = 0; row < 1U << self->n_variables; row++) {
    guint8 here = self->wants[row];
    if (self->wants[row ^ 1U << variable] != (here == LW_WANT_EITHER ? here : here ^ flips))
      return false;
  }
  return true;
}

/* Keeps the rows in which it is 0. */
static void
remove_variable (Function *self, guint variable)
{
  guint below = (1U << variable) - 1;

  self->n_variables--;
  for (guint row = 0; row < 1U << self->n_variables; row++)
    self->wants[row] = self->wants[(row & ~below) << 1 | (row & below)];
  for (guint i = variable; i < self->n_variables; i++)
    self->variables[i] = self->variables[i + 1];
}

static LwTerm *
make_literal (const Function *self, guint variable, bool inverted)
{
  LwTerm *literal = g_memdup2 (&self->variables[variable], sizeof (LwTerm));

  literal->inverted = inverted;
  return literal;
}

/* Products of the first inputs come first, and a variable before its inverse. */
static int
compare_cubes (gconstpointer a, gconstpointer b)
{
  const LwCube *first = a;
  const LwCube *second = b;

  return first->mask != second->mask ? (int)second->mask - (int)first->mask
                                     : (int)second->bits - (int)first->bits;
}

static LwTerm *
make_sum_of_products (const Function *self)
{
  g_autoptr (GArray) cubes = lw_cover_find (self->wants, self->n_variables);
  GPtrArray *products = lw_terms_new ();

  g_array_sort (cubes, compare_cubes);
  for (guint i = 0; i < cubes->len; i++) {
    LwCube cube = g_array_index (cubes, LwCube, i);
    GPtrArray *literals = lw_terms_new ();

    for (guint variable = self->n_variables; variable-- > 0;)
      if (cube.mask >> variable & 1)
        g_ptr_array_add (literals, make_literal (self, variable, !(cube.bits >> variable & 1)));
    g_ptr_array_add (products, lw_term_join (LW_TERM_AND, literals));
  }
  return lw_term_join (LW_TERM_OR, products);
}

/* Each variable that is taken out as an exclusive or halves the products, so sums and parities stay short. */
static LwTerm *
minimise (Function *self)
{
  GPtrArray *terms = lw_terms_new ();

  for (guint variable = self->n_variables; variable-- > 0;) {
    if (always (self, variable, false)) {
      remove_variable (self, variable);
    } else if (always (self, variable, true)) {
      g_ptr_array_add (terms, make_literal (self, variable, false));
      remove_variable (self, variable);
    }
  }

  g_autoptr (LwTerm) rest = make_sum_of_products (self);
  bool inverted = rest->kind == LW_TERM_ZERO && rest->inverted;
  if (rest->kind != LW_TERM_ZERO)
    g_ptr_array_add (terms, g_steal_pointer (&rest));

  LwTerm *expression = lw_term_join (LW_TERM_XOR, terms);
  expression->inverted ^= inverted;
  return expression;
}

static LwTerm *
minimise_bit (const LwTabulation *tabulation, guint output, guint bit)
{
  g_autofree guint8 *wants = g_malloc0 (tabulation->n_rows);
  Function function = { wants };

  for (guint input = tabulation->inputs->len; input-- > 0;)
    for (guint i = 0; i < g_array_index (tabulation->inputs, LwTerminal, input).width; i++)
      function.variables[function.n_variables++] = (LwTerm){ LW_TERM_INPUT, .input = input, .bit = i };
  for (guint row = 0; row < tabulation->n_rows; row++)
    wants[row] = MIN ((int)lw_value_get_level (*lw_tabulation_get_output (tabulation, row, output), bit),
                      LW_WANT_EITHER);
  return minimise (&function);
}

LwFormulas *
lw_formulas_minimise (const LwTabulation *tabulation, GCancellable *cancellable)
{
  g_autoptr (LwFormulas) self = g_new (LwFormulas, 1);

  *self =
      (LwFormulas){ g_array_ref (tabulation->inputs), g_array_ref (tabulation->outputs), lw_terms_new () };
  for (guint output = 0; output < self->outputs->len; output++)
    for (guint bit = 0; bit < g_array_index (self->outputs, LwTerminal, output).width; bit++) {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      g_ptr_array_add (self->expressions, minimise_bit (tabulation, output, bit));
    }
  return g_steal_pointer (&self);
}
