#include "lw-comparison.h"

#include "lw-failure.h"
#include "lw-lanes.h"
#include "lw-stimulus.h"
#include "lw-structure.h"

#include <glib/gi18n-lib.h>

/* A larger model gets fewer steps, so that it is graded in about the same time. */
#define MAX_STEPS 400000
#define MIN_STEPS 10000
#define STEPS_TIMES_CELLS 200000000
/* So does one that is slow for other reasons, such as an oscillator. This is a few seconds' worth. */
#define MAX_WORK 100000000
#define MAX_SHOWN_STEPS 12

enum { MODEL, CANDIDATE, N_SIDES };

typedef struct {
  const char *name;
  LwProbe probes[N_SIDES];
  bool is_input; /* A two-way pin is both */
  bool is_output;
  bool is_compared;
  guint64 floating; /* The bits that the model can let go of */
  LwValue value;
} Pin;

typedef struct {
  const LwNetlist *netlists[N_SIDES];
  LwEngine *engines[N_SIDES];
  GArray *pins;      /* Those of the model's shape, then its switches */
  GPtrArray *inputs; /* The Pins that steps refer to */
  bool has_two_way;
  bool model_has_spoken; /* It has given a 0 or a 1 */
  LwStep steps[MAX_SHOWN_STEPS];
  guint n_steps; /* Since power-on; the latest are in that ring */
  guint64 work;  /* Of the model, before this power-on */
  LwComparison *outcome;
} Comparing;

static Pin *
get_pin (const Comparing *self, guint index)
{
  return &g_array_index (self->pins, Pin, index);
}

static void
clear_comparing (Comparing *self)
{
  for (guint side = 0; side < N_SIDES; side++)
    g_clear_pointer (&self->engines[side], lw_engine_free);
  g_array_unref (self->pins);
  g_ptr_array_unref (self->inputs);
  g_clear_pointer (&self->outcome, lw_comparison_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparing, clear_comparing)

static void
add_pin (Comparing *self, const char *name, const LwProbe *probe, const bool *floating)
{
  Pin pin = { name, { *probe }, probe->input != LW_NONE, probe->input == LW_NONE || probe->two_way };

  for (guint bit = 0; bit < probe->width; bit++)
    pin.floating |= (guint64)(floating[probe->nodes[bit]] || probe->two_way) << bit;
  self->has_two_way |= probe->two_way;
  g_array_append_val (self->pins, pin);
}

static bool
bind_pins (Comparing *self, const LwStandard *standard, GError **error)
{
  const LwNetlist *model = standard->netlist;
  g_autofree bool *floating = lw_netlist_find_floating (model);
  bool has_output = false;
  LwProbe probe;

  for (guint i = 0; i < model->chip->shape->n_pins; i++) {
    lw_probe_init_pin (&probe, model, i);
    add_pin (self, model->chip->shape->pins[i].name, &probe, floating);
  }
  for (guint i = 0; i < model->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (model->chip, i);
    guint32 unit = part->kind == LW_PART_BUILTIN ? lw_netlist_find_input (model, NULL, 0, part->id) : LW_NONE;

    if (unit != LW_NONE && lw_unit_is (model->units[unit].spec, LW_PRIMITIVE_INPUT) &&
        lw_probe_find (&probe, model, part->label, NULL) && probe.input == unit)
      add_pin (self, part->label, &probe, floating);
  }

  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    if (!lw_standard_find (standard, &pin->probes[MODEL], self->netlists[CANDIDATE], pin->name,
                           &pin->probes[CANDIDATE], error))
      return false;
    if (pin->is_input)
      g_ptr_array_add (self->inputs, pin);
    has_output |= pin->is_output;
  }
  return has_output || lw_fail (error, LW_FAILURE_INVALID, _ ("The model answer has no outputs"));
}

static void
set_input (Comparing *self, Pin *pin, LwValue value)
{
  pin->value = lw_value_truncate (value, pin->probes[MODEL].width);
  for (guint side = 0; side < N_SIDES; side++)
    lw_engine_set_input (self->engines[side], pin->probes[side].input, pin->value);
}

static void
power_on (Comparing *self)
{
  for (guint side = 0; side < N_SIDES; side++) {
    g_clear_pointer (&self->engines[side], lw_engine_free);
    self->engines[side] = lw_engine_new (self->netlists[side]);
  }
  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    if (pin->is_input)
      set_input (self, pin, lw_value_filled (pin->is_output ? LW_UNKNOWN : LW_LOW, LW_MAX_WIDTH));
  }
  for (guint side = 0; side < N_SIDES; side++)
    lw_engine_power_on (self->engines[side], NULL);
}

static void
wait_for_both (Comparing *self)
{
  LwTestResult *result = self->outcome->result;

  lw_engine_wait (self->engines[MODEL], NULL);
  lw_test_result_wait (result, self->engines[CANDIDATE], result->n_rows, NULL);
  lw_test_result_inspect (result, self->engines[CANDIDATE]);
}

/* Says whether they agree. */
static bool
compare_outputs (Comparing *self)
{
  LwTestResult *result = self->outcome->result;

  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    if (!pin->is_output)
      continue;

    guint width = pin->probes[MODEL].width;
    LwMismatch mismatch = { result->n_rows, pin - get_pin (self, 0), width,
                            lw_probe_read (&pin->probes[MODEL], self->engines[MODEL]),
                            lw_probe_read (&pin->probes[CANDIDATE], self->engines[CANDIDATE]) };
    LwValue expected = mismatch.expected;
    /* Where the model's own state is unknown, as after a forbidden input, any answer is right. */
    guint64 open = self->outcome->n_sequences > 0 ? expected.undefined & (expected.bits | ~pin->floating) : 0;

    self->model_has_spoken |= expected.undefined != lw_width_mask (width);
    if (open == lw_width_mask (width))
      continue;
    pin->is_compared = true;
    lw_test_result_compare (result, &mismatch, open, self->engines[CANDIDATE]);
  }
  result->n_rows++;
  return result->n_wrong == 0;
}

static void
append_input (GString *text, const Pin *pin, LwValue value)
{
  g_autofree char *digits = lw_value_format (value, pin->probes[MODEL].width, LW_RADIX_HEX);

  g_string_append_printf (text, "%s=%s", pin->name, digits);
}

static char *
format_counterexample (const Comparing *self)
{
  GString *text = g_string_new (NULL);
  guint n_shown = MIN (self->n_steps, MAX_SHOWN_STEPS);

  for (guint i = 0; i < self->inputs->len; i++) {
    const Pin *pin = self->inputs->pdata[i];
    append_input (g_string_append (text, i > 0 ? " " : ""), pin, pin->value);
  }
  if (self->outcome->n_sequences == 0)
    return g_string_free (text, FALSE);

  g_string_append (text, text->len > 0 ? ", " : "");
  g_string_append (text, self->n_steps > 0 ? "after power-on" : "at power-on");
  if (self->n_steps > n_shown)
    g_string_append_printf (text, ", %u steps", self->n_steps - n_shown);
  for (guint i = self->n_steps - n_shown; i < self->n_steps; i++) {
    const LwStep *step = &self->steps[i % MAX_SHOWN_STEPS];

    if (step->kind == LW_STEP_CYCLE)
      g_string_append (text, ", a cycle");
    else
      append_input (g_string_append (text, ", "), self->inputs->pdata[step->input], step->value);
  }
  return g_string_free (text, FALSE);
}

/* Random values alone would hardly ever be all zeros or all ones, where carries and flags go wrong. */
static guint64
draw_value (guint64 *random)
{
  guint64 kind = lw_random_next (random) % 16;

  return kind == 0 ? 0 : kind == 1 ? G_MAXUINT64 : lw_random_next (random);
}

/* With NULL for @random, the inputs side by side are the number of the row. */
static void
set_row (Comparing *self, guint64 row, guint64 *random)
{
  for (guint i = self->inputs->len; i-- > 0;) {
    Pin *pin = self->inputs->pdata[i];
    if (pin->is_output)
      continue;

    set_input (self, pin, lw_value_from_bits (random ? draw_value (random) : row));
    row >>= MIN (pin->probes[MODEL].width, LW_MAX_EXHAUSTIVE_BITS);
  }
}

/* A bit for each of the rows from @first_row on in which the two differ. */
static guint64
compare_lanes (Comparing *self, LwLanes *const *lanes, guint first_row)
{
  guint64 differences = 0;

  for (guint side = 0; side < N_SIDES; side++) {
    for (guint i = self->inputs->len, shift = 0; i-- > 0;) {
      const LwProbe *probe = &((const Pin *)self->inputs->pdata[i])->probes[side];

      lw_lanes_count (lanes[side], probe->input, first_row, shift);
      shift += probe->width;
    }
    lw_lanes_evaluate (lanes[side]);
  }

  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    for (guint bit = 0; pin->is_output && bit < pin->probes[MODEL].width; bit++) {
      LwValue expected = lw_lanes_get_bit (lanes[MODEL], &pin->probes[MODEL], bit);
      LwValue actual = lw_lanes_get_bit (lanes[CANDIDATE], &pin->probes[CANDIDATE], bit);

      self->model_has_spoken |= expected.undefined != G_MAXUINT64;
      differences |= (expected.bits ^ actual.bits) | (expected.undefined ^ actual.undefined);
    }
  }
  return differences;
}

/* Where both chips are plain gates, passes over rows that agree, up to the last 64. Returns the next to run.
 */
static guint
skip_equal_rows (Comparing *self, guint n_rows)
{
  g_autoptr (LwLanes) model = lw_lanes_new (self->engines[MODEL]);
  g_autoptr (LwLanes) candidate = lw_lanes_new (self->engines[CANDIDATE]);
  LwTestResult *result = self->outcome->result;
  guint row = 0;

  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    if (!model || !candidate ||
        (pin->is_output &&
         !(lw_probe_shows_nets (&pin->probes[MODEL], lw_engine_get_netlist (self->engines[MODEL])) &&
           lw_probe_shows_nets (&pin->probes[CANDIDATE], lw_engine_get_netlist (self->engines[CANDIDATE])))))
      return 1;
  }

  while (row + LW_N_LANES < n_rows && !compare_lanes (self, (LwLanes *[]){ model, candidate }, row))
    row += LW_N_LANES;
  row = MAX (row, 1);
  result->n_rows = row;
  result->n_compared *= row;
  return row;
}

/* For a model without memory. Says whether that was every combination. */
static bool
run_rows (Comparing *self, guint64 seed)
{
  guint n_bits = 0;

  for (Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++) {
    n_bits += pin->is_output ? 0 : pin->probes[MODEL].width;
  }

  bool counts = n_bits <= LW_MAX_EXHAUSTIVE_BITS;
  guint n_rows = counts ? 1U << n_bits : LW_N_RANDOM_ROWS;
  power_on (self);
  for (guint row = 0; row < n_rows; row++) {
    set_row (self, row, counts ? NULL : &seed);
    wait_for_both (self);
    if (!compare_outputs (self))
      break;
    if (row == 0 && counts && !self->has_two_way)
      row = skip_equal_rows (self, n_rows) - 1;
  }
  return counts;
}

static const LwEngine *
take_step_cb (const LwStep *step, gpointer data)
{
  Comparing *self = data;

  if (step->kind == LW_STEP_POWER_ON) {
    self->n_steps = 0;
    self->work += lw_engine_get_work (self->engines[MODEL]);
    self->outcome->n_sequences++;
    power_on (self);
  } else {
    self->steps[self->n_steps++ % MAX_SHOWN_STEPS] = *step;
  }
  if (step->kind == LW_STEP_CHANGE)
    set_input (self, self->inputs->pdata[step->input], step->value);
  for (guint side = 0; step->kind == LW_STEP_CYCLE && side < N_SIDES; side++)
    lw_engine_run (self->engines[side], lw_engine_get_cycle_ticks (self->engines[side]), NULL);
  wait_for_both (self);

  bool has_time = self->work + lw_engine_get_work (self->engines[MODEL]) < MAX_WORK;
  return compare_outputs (self) && has_time ? self->engines[MODEL] : NULL;
}

static void
run_sequences (Comparing *self, guint64 seed)
{
  g_autofree LwProbe *inputs = g_new (LwProbe, self->inputs->len + 1);
  guint n_steps = CLAMP (STEPS_TIMES_CELLS / MAX (self->netlists[MODEL]->n_cells, 1), MIN_STEPS, MAX_STEPS);

  for (guint i = 0; i < self->inputs->len; i++)
    inputs[i] = ((const Pin *)self->inputs->pdata[i])->probes[MODEL];
  power_on (self);

  bool with_cycles = lw_engine_get_cycle_ticks (self->engines[MODEL]) > 0;
  lw_stimulus_play (
      &(LwStimulus){ inputs, self->inputs->len, seed, n_steps, take_step_cb, self, with_cycles });
}

/* Driving a two-way pin at random makes conflicts that are no fault of the chip's. */
static void
drop_conflicts (GPtrArray *problems)
{
  for (guint i = problems->len; i-- > 0;)
    if (((const LwProblem *)problems->pdata[i])->kind == LW_PROBLEM_CONFLICT)
      g_ptr_array_remove_index (problems, i);
}

static bool
check_model_spoke (const Comparing *self, GError **error)
{
  for (const Pin *pin = get_pin (self, 0); pin < get_pin (self, self->pins->len); pin++)
    if (pin->is_output && !(pin->is_compared && self->model_has_spoken))
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("In the model answer, “%s” is never 0 or 1, so there is nothing to compare with"),
                      pin->name);
  return true;
}

LwComparison *
lw_compare (const LwNetlist *netlist, const LwNetlist *model, guint64 seed, GError **error)
{
  const LwStandard standard = { model, _ ("the model answer") };
  g_auto (Comparing) self = { { model, netlist },
                              .pins = g_array_sized_new (FALSE, FALSE, sizeof (Pin), 1),
                              .inputs = g_ptr_array_new () };

  if (!bind_pins (&self, &standard, error) ||
      (lw_netlist_get_clock_ratio (model) > 0 && !lw_standard_check_clocks (&standard, netlist, error)))
    return NULL;

  bool model_remembers = lw_netlist_find_memory (model, NULL) != LW_NONE;
  bool needs_sequences =
      model_remembers || self.has_two_way || lw_netlist_find_memory (netlist, NULL) != LW_NONE;
  LwComparison *outcome = self.outcome = g_new0 (LwComparison, 1);

  outcome->result = lw_test_result_new (netlist);
  outcome->exhaustive = !model_remembers && run_rows (&self, seed) && !needs_sequences;
  if (needs_sequences && outcome->result->n_wrong == 0)
    run_sequences (&self, seed);

  if (outcome->result->n_wrong > 0)
    outcome->counterexample = format_counterexample (&self);
  else if (!check_model_spoke (&self, error))
    return NULL;
  else if (self.has_two_way)
    drop_conflicts (outcome->result->problems);
  return g_steal_pointer (&self.outcome);
}

void
lw_comparison_free (LwComparison *self)
{
  lw_test_result_free (self->result);
  g_free (self->counterexample);
  g_free (self);
}
