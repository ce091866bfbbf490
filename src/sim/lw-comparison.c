#include "lw-comparison.h"

#include "lw-failure.h"
#include "lw-inspect.h"
#include "lw-lanes.h"

#include <glib/gi18n-lib.h>

enum { MODEL, CANDIDATE, N_SIDES };

typedef struct {
  LwProbe probes[N_SIDES];
  bool is_input;
  LwValue value;
} Pin;

typedef struct {
  const LwShape *shape;
  Pin *pins;
  LwEngine *engines[N_SIDES];
  LwComparison *outcome;
} Comparing;

static bool
bind_pin (Pin *pin, const LwNetlist *netlist, const LwNetlist *model, guint index, GError **error)
{
  const LwPin *wanted = &model->chip->shape->pins[index];
  const LwProbe *found = &pin->probes[CANDIDATE];

  pin->is_input = wanted->direction == LW_DIRECTION_IN;
  lw_probe_init_pin (&pin->probes[MODEL], model, index);
  if (!lw_probe_find (&pin->probes[CANDIDATE], netlist, wanted->name, error))
    return false;
  if (found->width != wanted->width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has width %u, but width %u in the model answer"),
                    wanted->name, found->width, wanted->width);
  if (pin->is_input != (found->input != LW_NONE) && !found->two_way)
    return lw_fail (error, LW_FAILURE_INVALID,
                    pin->is_input ? _ ("“%s” is no input, but is one in the model answer")
                                  : _ ("“%s” is an input, but is none in the model answer"),
                    wanted->name);
  return true;
}

/* Random values alone would hardly ever be all zeros or all ones, where carries and flags go wrong. */
static guint64
draw_value (guint64 *random)
{
  guint64 kind = lw_random_next (random) % 16;

  return kind == 0 ? 0 : kind == 1 ? G_MAXUINT64 : lw_random_next (random);
}

static void
set_inputs (Comparing *self, guint64 row, guint64 *random)
{
  for (guint i = self->shape->n_pins; i-- > 0;) {
    Pin *pin = &self->pins[i];
    guint width = self->shape->pins[i].width;
    if (!pin->is_input)
      continue;

    pin->value =
        lw_value_truncate (lw_value_from_bits (self->outcome->exhaustive ? row : draw_value (random)), width);
    row >>= MIN (width, LW_MAX_EXHAUSTIVE_BITS);
    for (guint side = 0; side < N_SIDES; side++)
      lw_engine_set_input (self->engines[side], pin->probes[side].input, pin->value);
  }
}

static void
compare_outputs (Comparing *self, LwTestResult *result)
{
  for (guint i = 0; i < self->shape->n_pins; i++) {
    const Pin *pin = &self->pins[i];
    if (pin->is_input)
      continue;

    LwMismatch mismatch = { result->n_rows, i, self->shape->pins[i].width,
                            lw_probe_read (&pin->probes[MODEL], self->engines[MODEL]),
                            lw_probe_read (&pin->probes[CANDIDATE], self->engines[CANDIDATE]) };
    result->n_compared++;
    if (!lw_value_equal (mismatch.expected, mismatch.actual))
      g_array_append_val (result->mismatches, mismatch);
  }
  result->n_rows++;
}

static char *
format_inputs (const Comparing *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->shape->n_pins; i++) {
    g_autofree char *value = lw_value_format (self->pins[i].value, self->shape->pins[i].width, LW_RADIX_HEX);
    if (self->pins[i].is_input)
      g_string_append_printf (text, "%s%s=%s", text->len > 0 ? " " : "", self->shape->pins[i].name, value);
  }
  return g_string_free (text, FALSE);
}

/* A bit for each of the rows from @first_row on in which the two differ. */
static guint64
compare_lanes (const Comparing *self, LwLanes *const *lanes, guint first_row)
{
  guint64 differences = 0;

  for (guint side = 0; side < N_SIDES; side++) {
    for (guint i = self->shape->n_pins, shift = 0; i-- > 0;)
      if (self->pins[i].is_input) {
        lw_lanes_count (lanes[side], self->pins[i].probes[side].input, first_row, shift);
        shift += self->shape->pins[i].width;
      }
    lw_lanes_evaluate (lanes[side]);
  }

  for (const Pin *pin = self->pins; pin < self->pins + self->shape->n_pins; pin++)
    for (guint bit = 0; !pin->is_input && bit < pin->probes[MODEL].width; bit++) {
      LwValue expected = lw_lanes_get_bit (lanes[MODEL], &pin->probes[MODEL], bit);
      LwValue actual = lw_lanes_get_bit (lanes[CANDIDATE], &pin->probes[CANDIDATE], bit);

      differences |= (expected.bits ^ actual.bits) | (expected.undefined ^ actual.undefined);
    }
  return differences;
}

/* Where neither chip has state, passes over rows that agree, up to the last 64. Returns the next to run. */
static guint
skip_equal_rows (Comparing *self, guint n_rows)
{
  g_autoptr (LwLanes) model = lw_lanes_new (self->engines[MODEL]);
  g_autoptr (LwLanes) candidate = lw_lanes_new (self->engines[CANDIDATE]);
  LwTestResult *result = self->outcome->result;
  guint row = 0;

  for (const Pin *pin = self->pins; pin < self->pins + self->shape->n_pins; pin++)
    if (!model || !candidate ||
        (!pin->is_input && !(lw_lanes_can_read (model, &pin->probes[MODEL]) &&
                             lw_lanes_can_read (candidate, &pin->probes[CANDIDATE]))))
      return 1;

  while (row + LW_N_LANES < n_rows && !compare_lanes (self, (LwLanes *[]){ model, candidate }, row))
    row += LW_N_LANES;
  row = MAX (row, 1);
  result->n_rows = row;
  result->n_compared *= row;
  return row;
}

static void
run_rows (Comparing *self, guint n_rows, guint64 seed)
{
  LwTestResult *result = self->outcome->result;

  for (guint row = 0; row < n_rows && result->mismatches->len == 0; row++) {
    set_inputs (self, row, &seed);
    for (guint side = 0; side < N_SIDES; side++) {
      if (row == 0)
        lw_engine_power_on (self->engines[side], NULL);
      lw_engine_wait (self->engines[side], NULL);
    }
    compare_outputs (self, result);
    if (row == 0 && self->outcome->exhaustive && result->mismatches->len == 0)
      row = skip_equal_rows (self, n_rows) - 1;
  }
  if (result->mismatches->len > 0)
    self->outcome->counterexample = format_inputs (self);
}

LwComparison *
lw_compare (const LwNetlist *netlist, const LwNetlist *model, guint64 seed, GError **error)
{
  const LwShape *shape = model->chip->shape;
  g_autofree Pin *pins = g_new0 (Pin, shape->n_pins + 1);
  guint n_input_bits = 0;

  for (guint i = 0; i < shape->n_pins; i++) {
    if (!bind_pin (&pins[i], netlist, model, i, error))
      return NULL;
    n_input_bits += pins[i].is_input ? shape->pins[i].width : 0;
  }
  if (n_input_bits == shape->n_bits) {
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("The model answer has no outputs"));
    return NULL;
  }

  g_autoptr (LwEngine) model_engine = lw_engine_new (model);
  g_autoptr (LwEngine) engine = lw_engine_new (netlist);
  LwComparison *outcome = g_new0 (LwComparison, 1);
  outcome->exhaustive = n_input_bits <= LW_MAX_EXHAUSTIVE_BITS;
  outcome->result = lw_test_result_new ();
  run_rows (&(Comparing){ shape, pins, { model_engine, engine }, outcome },
            outcome->exhaustive ? 1U << n_input_bits : LW_N_RANDOM_ROWS, seed);
  lw_engine_list_problems (engine, netlist->project, outcome->result->problems);
  return outcome;
}

void
lw_comparison_free (LwComparison *self)
{
  lw_test_result_free (self->result);
  g_free (self->counterexample);
  g_free (self);
}
