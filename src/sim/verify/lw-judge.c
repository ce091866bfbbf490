#include "lw-test-run.h"

#include "lw-failure.h"
#include "lw-measure.h"
#include "lw-script.h"

#include <glib/gi18n-lib.h>

#define MIN_LISTED_MISMATCHES 200

static guint
find_next_pin (const LwShape *shape, guint start, LwDirection direction)
{
  while (start < shape->n_pins && shape->pins[start].direction != direction)
    start++;
  return start;
}

static guint
count_pins (const LwShape *shape, LwDirection direction)
{
  guint count = 0;

  for (guint i = 0; i < shape->n_pins; i++)
    count += shape->pins[i].direction == direction;
  return count;
}

static void
rename_pin (LwChip *copy, const LwChip *chip, guint pin, const char *name)
{
  LwPart *part = lw_part_copy (lw_chip_get_pin_part (chip, pin));
  gpointer *place = &copy->parts->pdata[lw_chip_find_part_position (chip, part->id)];

  lw_part_set_label (part, name);
  lw_part_unref (*place);
  *place = part;
}

/* Gives each pin the name of the teacher's in its place, so that all else can go by name. */
static LwProject *
rename_by_position (const LwExam *exam, const LwProject *project, const LwChip *chip, GError **error)
{
  const LwShape *wanted = exam->standard->chip->shape;
  g_autoptr (LwChip) copy = lw_chip_copy (chip);
  guint next[LW_DIRECTION_BOTH + 1] = { 0 };
  bool fits = wanted->n_pins == chip->shape->n_pins;

  for (const LwPin *pin = wanted->pins; fits && pin < wanted->pins + wanted->n_pins; pin++) {
    guint own = find_next_pin (chip->shape, next[pin->direction], pin->direction);

    next[pin->direction] = own + 1;
    fits = own < chip->shape->n_pins;
    if (fits)
      rename_pin (copy, chip, own, pin->name);
  }
  if (fits)
    return lw_project_with_chip (project, g_steal_pointer (&copy));
  return lw_fail_null (
      error, LW_FAILURE_INVALID,
      _ ("Pins go by position. Inputs, outputs and two-way pins: %u, %u and %u, but in %s %u, %u and %u"),
      count_pins (chip->shape, LW_DIRECTION_IN), count_pins (chip->shape, LW_DIRECTION_OUT),
      count_pins (chip->shape, LW_DIRECTION_BOTH), exam->title, count_pins (wanted, LW_DIRECTION_IN),
      count_pins (wanted, LW_DIRECTION_OUT), count_pins (wanted, LW_DIRECTION_BOTH));
}

static LwNetlist *
compile (const LwExam *exam, const LwProject *project, const LwChip *chip, GCancellable *cancellable,
         GError **error)
{
  if (!exam->standard)
    return lw_compile_complete (project, chip, cancellable, error);

  /* A comparison alone keeps the chip's own names, so that its counterexample is a test for that chip. */
  g_autoptr (LwProject) named = exam->proof.by_position && exam->tests->len > 0
                                    ? rename_by_position (exam, project, chip, error)
                                    : lw_project_ref (project);
  if (!named)
    return NULL;

  g_autoptr (LwProject) ruled = lw_project_seal (lw_project_copy (named));
  ruled->settings = exam->standard->project->settings;
  return lw_compile_complete (ruled, named == project ? chip : lw_project_find_chip (ruled, chip->id),
                              cancellable, error);
}

static char *
check_size (const LwExam *exam, const LwNetlist *netlist)
{
  if (!exam->max_gates && !exam->max_depth)
    return NULL;

  g_autoptr (LwMeasure) measure = lw_measure_new (netlist);
  guint n_gates = MIN (measure->n_gates + measure->n_others, G_MAXUINT);
  if (exam->max_gates && n_gates > exam->max_gates)
    return g_strdup_printf (_ ("It has %u gates, but may have %u at most"), n_gates, exam->max_gates);
  if (exam->max_depth && measure->steps->len > exam->max_depth)
    return g_strdup_printf (_ ("Its longest path passes %u gates, but may pass %u at most"),
                            measure->steps->len, exam->max_depth);
  return NULL;
}

static char *
check_netlist (const LwExam *exam, const LwNetlist *netlist)
{
  char *breach = lw_part_limits_check_wiring (exam->more_limits, netlist);

  breach = breach ? breach : lw_part_limits_check_wiring (exam->limits, netlist);
  return breach ? breach : check_size (exam, netlist);
}

static char *
list_driven (const LwVectors *vectors, const LwTable *table)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < table->n_columns; i++)
    if (lw_vectors_drives (vectors, i))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", table->columns[i]);
  return g_string_free (names, FALSE);
}

static void
run_test (LwTestOutcome *self, const LwExam *exam, const LwNetlist *usual, guint max_mismatches,
          GCancellable *cancellable, GError **error)
{
  const LwStandard standard = { exam->standard, exam->title };

  self->settings = exam->is_grading ? lw_vectors_get_settings (self->test, usual->project->settings)
                                    : usual->project->settings;

  g_autoptr (LwTable) table = lw_exam_fill (exam, self->test, cancellable, error);
  g_autoptr (LwNetlist) netlist = table ? lw_netlist_with_settings (usual, &self->settings, error) : NULL;
  g_autoptr (LwVectors) vectors =
      netlist ? lw_vectors_new_with_standard (netlist, exam->standard ? &standard : NULL, table, error)
              : NULL;
  self->result = vectors ? lw_vectors_test_briefly (vectors, max_mismatches, cancellable, error) : NULL;
  self->loads_program = vectors && lw_vectors_loads_program (vectors);
  self->driven = self->result ? list_driven (vectors, self->result->table) : NULL;
}

/* With no @netlist, each test gets the run's error. */
static void
run_tests (LwTestRun *self, const LwExam *exam, const LwNetlist *netlist, GCancellable *cancellable)
{
  guint listable = exam->max_mismatches;

  for (; self->n_outcomes < exam->tests->len; self->n_outcomes++) {
    LwTestOutcome *outcome = &self->outcomes[self->n_outcomes];
    const LwTable *test = exam->tests->pdata[self->n_outcomes];
    g_autoptr (GError) error = NULL;

    outcome->test =
        test ? lw_table_ref (test) : exam->read_test (self->n_outcomes, netlist, exam->data, &error);
    if (netlist && outcome->test)
      run_test (outcome, exam, netlist, MAX (listable, MIN_LISTED_MISMATCHES), cancellable, &error);
    if (outcome->result)
      listable -= MIN (listable, outcome->result->mismatches->len);
    else
      outcome->error = g_strdup (error ? error->message : self->error);
    outcome->line = lw_script_get_blamed_line (outcome->result ? outcome->result->stop : error);
    self->passed &= lw_test_outcome_passes (outcome);
  }
}

static void
compare (LwTestRun *self, const LwExam *exam, const LwNetlist *netlist, GCancellable *cancellable)
{
  LwCompareOptions options = exam->proof;
  g_autoptr (GError) error = NULL;

  options.model = exam->model;
  options.cancellable = cancellable;
  self->comparison = lw_compare (netlist, &options, &error);

  /* Only now, since it is far easier to prove that two start alike and stay so. */
  g_autoptr (LwNetlist) vague = NULL;
  if (exam->forgives_start && exam->model && self->comparison &&
      self->comparison->verdict == LW_VERDICT_REFUTED && self->comparison->is_sequential) {
    LwSettings settings = exam->model->project->settings;

    settings.power_on = LW_POWER_ON_UNKNOWN;
    options.model = vague = lw_netlist_with_settings (exam->model, &settings, &error);
    lw_comparison_free (self->comparison);
    self->comparison = vague ? lw_compare (netlist, &options, &error) : NULL;
  }
  self->error = error ? g_strdup (error->message) : NULL;
  self->matches = self->comparison && (exam->needs_proof ? self->comparison->verdict == LW_VERDICT_PROVED
                                                         : self->comparison->verdict != LW_VERDICT_REFUTED);
  self->passed &= self->matches;
}

LwTestRun *
lw_judge (const LwExam *exam, const LwProject *project, const LwChip *chip, GCancellable *cancellable)
{
  LwTestRun *self = g_malloc0 (sizeof (LwTestRun) + exam->tests->len * sizeof (LwTestOutcome));
  g_autoptr (GError) error = NULL;

  self->project = lw_project_ref (project);
  self->chip = chip;
  self->breach = lw_part_limits_check_parts (exam->more_limits, project, chip);
  self->breach = self->breach ? self->breach : lw_part_limits_check_parts (exam->limits, project, chip);
  if (self->breach && exam->is_grading)
    return self;

  g_autoptr (LwNetlist) netlist = compile (exam, project, chip, cancellable, &error);
  if (netlist && !self->breach)
    self->breach = check_netlist (exam, netlist);
  if (netlist && !self->breach && exam->standard && !(exam->proof.by_position && exam->tests->len == 0) &&
      !lw_standard_check_pins (&(LwStandard){ exam->standard, exam->title }, netlist, &error))
    g_clear_pointer (&netlist, lw_netlist_unref);
  self->error = error ? g_strdup (error->message) : NULL;
  self->passed = netlist && !self->breach;
  if (self->passed || !exam->is_grading)
    run_tests (self, exam, netlist, cancellable);
  if (netlist && !self->breach && (exam->model || exam->needs_proof) && (self->passed || !exam->is_brief))
    compare (self, exam, netlist, cancellable);
  return self;
}

void
lw_test_run_free (LwTestRun *self)
{
  for (LwTestOutcome *outcome = self->outcomes; outcome < self->outcomes + self->n_outcomes; outcome++) {
    g_clear_pointer (&outcome->test, lw_table_unref);
    g_clear_pointer (&outcome->result, lw_test_result_free);
    g_free (outcome->error);
    g_free (outcome->driven);
  }
  g_clear_pointer (&self->comparison, lw_comparison_free);
  g_clear_pointer (&self->counterexample, lw_test_result_free);
  g_free (self->breach);
  g_free (self->error);
  lw_project_unref (self->project);
  g_free (self);
}
