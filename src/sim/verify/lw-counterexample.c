#include "lw-counterexample.h"

#include "lw-inspect.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_SHOWN_STEPS 12

guint
lw_moves_count_controls (const GArray *moves, const LwGoal *goal)
{
  guint count = 0;

  for (guint i = 0; i < moves->len; i++)
    count += !lw_move_is_data (&g_array_index (moves, LwMove, i), goal);
  return count;
}

void
lw_moves_shrink (GArray *moves, LwStand *stand, guint max_played, LwBudget *budget)
{
  guint n_played = 0;

  for (guint size = moves->len > 1 ? 1U << (g_bit_storage (moves->len) - 1) : 0; size > 0; size /= 2)
    for (guint first = 0; first < moves->len && n_played < max_played && !lw_budget_is_spent (budget);) {
      g_autoptr (GArray) fewer =
          g_array_remove_range (g_array_copy (moves), first, MIN (size, moves->len - first));

      n_played += fewer->len;
      if (lw_stand_confirm (stand, fewer))
        g_array_append_vals (g_array_set_size (moves, 0), fewer->data, fewer->len);
      else
        first += size;
    }
}

/* Those that differ from @before, or all if that is NULL. */
static char *
format_inputs (const LwStand *stand, const LwValue *before)
{
  GString *text = g_string_new (NULL);

  LW_FOR_EACH_PIN (pin, stand->goal) {
    guint index = pin - stand->goal->pins;
    g_autofree char *digits =
        lw_value_format (stand->values[index], pin->probes[LW_SUBJECT].width, LW_RADIX_HEX);

    if (pin->is_input && !(before && lw_value_equal (before[index], stand->values[index])))
      g_string_append_printf (text, "%s%s=%s", text->len > 0 ? " " : "", pin->name, digits);
  }
  return g_string_free (text, FALSE);
}

static char *
format_sequence (const char *inputs, const GPtrArray *steps)
{
  GString *text = g_string_new (inputs);
  guint n_hidden = steps->len - MIN (steps->len, MAX_SHOWN_STEPS);

  while (n_hidden > 0 && g_str_equal (steps->pdata[n_hidden - 1], steps->pdata[n_hidden]))
    n_hidden--;
  g_string_append (text, text->len > 0 ? ", " : "");
  g_string_append (text, steps->len > 0 ? "after power-on" : "at power-on");
  if (n_hidden > 0)
    g_string_append_printf (text, ", %u steps", n_hidden);
  for (guint i = n_hidden, n; i < steps->len; i += n) {
    for (n = 1; i + n < steps->len && g_str_equal (steps->pdata[i], steps->pdata[i + n]);)
      n++;
    g_string_append_printf (text, ", %s", (const char *)steps->pdata[i]);
    if (n > 1)
      g_string_append_printf (text, " ×%u", n);
  }
  return g_string_free (text, FALSE);
}

static bool
has_column (const LwStand *stand, const LwGoalPin *pin, bool as_input)
{
  return as_input ? pin->is_input : pin->is_output && (stand->table || stand->goal->n_sides > 1);
}

static LwTable *
new_test (const LwComparison *self, const LwStand *stand)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (int as_input = true; as_input >= false; as_input--) {
    LW_FOR_EACH_PIN (pin, stand->goal)
      if (has_column (stand, pin, as_input))
        g_ptr_array_add (columns, lw_column_format (pin->name, as_input ? LW_DIRECTION_IN : LW_DIRECTION_OUT,
                                                    pin->probes[LW_SUBJECT].width));
    if (as_input && self->is_sequential)
      g_ptr_array_add (columns, g_strdup (LW_TICKS_COLUMN));
  }
  return lw_table_new (_ ("Counterexample"), (const char *const *)columns->pdata);
}

static char *
format_expected (const LwStand *stand, const LwGoalPin *pin)
{
  guint width = pin->probes[LW_SUBJECT].width;
  guint64 ignored;
  LwValue value = lw_stand_expect (stand, pin, &ignored);

  if (ignored == lw_width_mask (width))
    return g_strdup ("-");

  char *text = lw_value_format ((LwValue){ value.bits & ~ignored, value.undefined & ~ignored }, width,
                                ignored ? LW_RADIX_BINARY : LW_RADIX_HEX);
  LW_FOR_EACH_BIT (bit, ignored)
    text[strlen (text) - 1 - bit] = '-';
  return text;
}

static void
add_row (LwComparison *self, const LwStand *stand, guint64 ticks, bool compares)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  LW_FOR_EACH_PIN (pin, stand->goal)
    if (has_column (stand, pin, true))
      g_ptr_array_add (cells, lw_value_format (stand->values[pin - stand->goal->pins],
                                               pin->probes[LW_SUBJECT].width, LW_RADIX_HEX));
  if (self->is_sequential)
    g_ptr_array_add (cells, g_strdup_printf ("%" G_GUINT64_FORMAT, ticks));
  LW_FOR_EACH_PIN (pin, stand->goal)
    if (compares && has_column (stand, pin, false))
      g_ptr_array_add (cells, format_expected (stand, pin));
  lw_table_add_row (self->test, (const char *const *)cells->pdata);
}

static void
play_sequence (LwComparison *self, LwStand *stand, const GArray *moves)
{
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func (g_free);
  /* A tick for each row spreads them out in the waveforms, but would move a clock. */
  guint64 spacing = !stand->goal->has_clocks;
  const char *time = stand->goal->skips_edges ? "a cycle" : "a clock edge";

  lw_stand_check (stand);
  add_row (self, stand, spacing, true);
  for (guint next = 0; next < moves->len;) {
    g_autofree LwValue *before = g_memdup2 (stand->values, (stand->goal->n_pins + 1) * sizeof (LwValue));
    bool is_clock = g_array_index (moves, LwMove, next).pin == LW_MOVE_CLOCK;

    next = lw_stand_take_step (stand, moves, next);

    g_autofree char *step = is_clock ? g_strdup (time) : format_inputs (stand, before);
    if (!*step)
      continue;
    g_ptr_array_add (steps, g_steal_pointer (&step));
    /* A test compares straight after its ticks, and waits only in the next row. */
    if (stand->is_waiting)
      add_row (self, stand, stand->ticks, false);
    lw_stand_check (stand);
    add_row (self, stand, is_clock && !stand->is_waiting ? stand->ticks : spacing, true);
  }

  g_autofree char *inputs = format_inputs (stand, NULL);
  self->counterexample = format_sequence (inputs, steps);
}

static char *
find_message (const GPtrArray *problems, LwProblemKind kind)
{
  for (guint i = 0; i < problems->len; i++)
    if (((const LwProblem *)problems->pdata[i])->kind == kind)
      return g_strdup (((const LwProblem *)problems->pdata[i])->message);
  return NULL;
}

void
lw_comparison_refute (LwComparison *self, LwStand *stand, const GArray *moves, guint n_rows)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  lw_test_result_free (self->result);
  stand->log = self->result = lw_test_result_new (stand->goal->netlists[LW_SUBJECT]);
  self->verdict = LW_VERDICT_REFUTED;
  self->test = new_test (self, stand);
  lw_stand_power_on (stand);
  if (self->is_sequential) {
    play_sequence (self, stand, moves);
  } else {
    self->result->n_rows = n_rows;
    LW_FOR_EACH_PIN (pin, stand->goal)
      self->result->n_compared += has_column (stand, pin, false) ? n_rows : 0;
    for (guint i = 0; i < moves->len; i++)
      lw_stand_move (stand, &g_array_index (moves, LwMove, i));
    lw_stand_check (stand);
    add_row (self, stand, 0, true);
    self->counterexample = format_inputs (stand, NULL);
  }

  lw_engine_list_problems (stand->engines[LW_SUBJECT], stand->goal->netlists[LW_SUBJECT]->project, problems);
  if (self->result->n_wrong == 0)
    self->fault = stand->fights ? find_message (stand->fights, LW_PROBLEM_CONFLICT)
                                : find_message (problems, LW_PROBLEM_ASSERTION);
}

static char *
describe_difference (const LwComparison *self)
{
  const LwMismatch *mismatch = &g_array_index (self->result->mismatches, LwMismatch, 0);
  g_auto (LwColumn) column = lw_column_parse (self->result->table->columns[mismatch->column]);
  g_autofree char *expected = lw_value_format (mismatch->expected, mismatch->width, LW_RADIX_HEX);
  g_autofree char *actual = lw_value_format (mismatch->actual, mismatch->width, LW_RADIX_HEX);

  /* Translators: such as ““sum” is 0x3, but should be 0x4” */
  return g_strdup_printf (_ ("“%s” is %s, but should be %s"), column.name, actual, expected);
}

static void
describe_counterexample (const LwComparison *self, GString *text)
{
  g_autofree char *what = self->fault ? g_strdup (self->fault) : describe_difference (self);
  guint n_steps = self->test->rows->len - 1;

  g_string_append_printf (text, "%s.\n", what);
  if (!self->is_sequential)
    g_string_append_printf (text, _ ("The inputs are %s."), self->counterexample);
  else if (n_steps == 0)
    g_string_append (text, _ ("That is at power-on."));
  else
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "That is %u step after power-on.",
                                         "That is %u steps after power-on.", n_steps),
                            n_steps);
  if (self->is_shortest && n_steps > 1)
    g_string_append_printf (text, " %s", _ ("No sequence with fewer changes of clocks and resets shows it."));
}

static void
describe_trials (const LwComparison *self, GString *text)
{
  if (self->n_sequences > 0)
    g_string_append_printf (text, _ ("Steps tried: %u. Random sequences: %u."), self->result->n_rows,
                            self->n_sequences);
  else
    g_string_append_printf (text, _ ("Combinations of inputs tried: %u."), self->result->n_rows);
  if (self->depth > 1) {
    g_string_append_c (text, '\n');
    g_string_append_printf (
        text, _ ("It holds for every sequence in which clocks and resets change fewer than %u times."),
        self->depth);
  }
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("There is no proof, because %s."), self->obstacle);
}

char *
lw_comparison_describe (const LwComparison *self)
{
  GString *text = g_string_new (NULL);

  if (self->verdict == LW_VERDICT_REFUTED)
    describe_counterexample (self, text);
  else if (self->verdict == LW_VERDICT_UNDECIDED)
    describe_trials (self, text);
  else
    g_string_append (text, self->is_sequential ? _ ("It holds for every sequence of inputs, however long.")
                                               : _ ("It holds for every combination of inputs."));
  if (self->held) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("The model lacks these inputs, so they stayed at 0: %s."), self->held);
  }
  return g_string_free (text, FALSE);
}
