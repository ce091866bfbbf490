#include "lw-advice.h"

#include "lw-check.h"
#include "lw-edit.h"
#include "lw-hierarchy.h"
#include "memory/lw-listing.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const LwPart *part;
  const LwPin *pin;
} Plug;

typedef struct {
  Plug drivers[2];
  guint n_drivers, n_two_way;
} Net;

static bool
point_at (LwAdvice *self, char *message, LwId chip, const GArray *path, LwId item)
{
  *self =
      (LwAdvice){ message, .chip = chip, .path = path ? g_array_ref ((GArray *)path) : NULL, .item = item };
  return true;
}

static bool
blame_earlier_step (LwAdvice *self, const LwTestRun *run, LwTestMonitor *monitor)
{
  g_autoptr (LwAssignment) assignment = lw_project_dup_assignment (run->project);
  g_autoptr (GPtrArray) needed = lw_project_list_needed_chips (run->project, run->chip);

  /* Each chip comes after those that it uses, so the first that fails has a fault of its own. */
  for (guint i = 0; monitor && i + 1 < needed->len; i++) {
    const LwChip *chip = needed->pdata[i];
    const LwTestRun *inner = lw_test_monitor_get_run (monitor, chip->id);
    int position = lw_assignment_find_step (assignment, chip->id);

    if (position >= 0 && inner && !inner->passed && lw_test_run_is_current (inner, run->project)) {
      self->step = chip->id;
      self->message = g_strdup_printf (
          _ ("This circuit uses your “%s”, from step %d, which does not work yet. Solve that step first."),
          chip->name, position + 1);
      return true;
    }
  }
  return false;
}

/* Such as a wire of the wrong width, also where only the value of a parameter makes it so. */
static bool
blame_error (LwAdvice *self, const LwTestRun *run)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  lw_check_chip (run->project, run->chip, problems);
  lw_check_variants (run->project, run->chip, problems);
  for (guint i = 0; i < problems->len; i++) {
    const LwProblem *problem = problems->pdata[i];
    const LwChip *chip = lw_project_find_chip (run->project, problem->chip);

    if (lw_problem_is_error (problem))
      return point_at (self,
                       !chip || chip == run->chip ? g_strconcat (problem->message, ".", NULL)
                                                  : g_strdup_printf (_ ("The fault is inside your “%s”. %s."),
                                                                     chip->name, problem->message),
                       problem->chip, NULL, problem->item);
  }
  return false;
}

static bool
blame_program (LwAdvice *self, const LwTestRun *run)
{
  LwId chip, part;
  g_autofree char *fault = lw_project_find_program_fault (run->project, run->chip, &chip, &part);

  return fault && point_at (self, g_strconcat (fault, "\n", _ ("The old program still runs."), NULL), chip,
                            NULL, part);
}

static char *
name_plug (const LwProject *project, Plug plug)
{
  const char *part = *plug.part->label ? plug.part->label : lw_project_get_type_name (project, plug.part);

  if (plug.part->kind == LW_PART_PIN)
    return g_strdup (part);
  /* Translators: a pin and its part, as in “A of NAND”. */
  return g_strdup_printf (_ ("%s of %s"), *plug.pin->name ? plug.pin->name : plug.pin->id, part);
}

static char *
name_driver (const LwProject *project, Plug plug)
{
  const char *part = *plug.part->label ? plug.part->label : lw_project_get_type_name (project, plug.part);

  return g_strdup_printf (plug.part->kind == LW_PART_PIN ? _ ("the input %s") : _ ("an output of %s"), part);
}

static Net *
list_drivers (const LwNets *nets)
{
  Net *all = g_new0 (Net, nets->n_nets + 1);

  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);

    for (guint j = 0; part->kind <= LW_PART_PIN && j < nets->shapes[i]->n_pins; j++) {
      const LwPin *pin = &nets->shapes[i]->pins[j];
      Net *net = &all[nets->pin_nets[nets->first_pins[i] + j]];

      net->n_two_way += lw_part_get_pin_role (part, pin) == LW_DIRECTION_BOTH;
      if (lw_part_get_pin_role (part, pin) == LW_DIRECTION_OUT)
        net->drivers[net->n_drivers++ > 0] = (Plug){ part, pin };
    }
  }
  return all;
}

static bool
blame_tie (LwAdvice *self, const LwTestRun *run, const LwNets *nets, const Net *drivers)
{
  for (guint i = run->chip->wires->len; i-- > 0;) {
    const Net *net = nets->wire_nets[i] < nets->n_nets ? &drivers[nets->wire_nets[i]] : NULL;
    if (!net || net->n_drivers < 2)
      continue;

    g_autofree char *one = name_driver (run->project, net->drivers[0]);
    g_autofree char *other = name_driver (run->project, net->drivers[1]);
    return point_at (
        self,
        g_strdup_printf (_ ("One wire joins %s and %s. When they differ they fight, and it shows E, for "
                            "error. Click the wire that is too many, and press Delete."),
                         one, other),
        run->chip->id, NULL, lw_chip_get_wire (run->chip, i)->id);
  }
  return false;
}

/* A part that nothing reads cannot be the cause. */
static bool
is_in_use (const LwNets *nets, guint position)
{
  for (guint i = 0; i < nets->shapes[position]->n_pins; i++)
    if (nets->shapes[position]->pins[i].direction != LW_DIRECTION_IN &&
        nets->pin_wired[nets->first_pins[position] + i])
      return true;
  return false;
}

/* A splitter and a merger pass values either way. If nothing else is on its bus, its branches have to feed
 * that. */
static bool
gathers (const LwNets *nets, const Net *drivers, guint position)
{
  const Net *bus = &drivers[nets->pin_nets[nets->first_pins[position]]];

  return nets->shapes[position]->pins[0].direction == LW_DIRECTION_BOTH && bus->n_drivers == 0 &&
         bus->n_two_way == 1;
}

static bool
blame_open_input (LwAdvice *self, const LwTestRun *run, const LwNets *nets, const Net *drivers,
                  guint position)
{
  const LwPart *part = lw_chip_get_part (run->chip, position);

  for (guint i = 0; i < nets->shapes[position]->n_pins; i++) {
    const LwPin *pin = &nets->shapes[position]->pins[i];
    guint number = nets->first_pins[position] + i;
    const Net *net = &drivers[nets->pin_nets[number]];
    bool listens = lw_part_get_pin_role (part, pin) == LW_DIRECTION_IN
                       ? net->n_drivers + net->n_two_way == 0
                       : pin->direction == LW_DIRECTION_BOTH && part->kind != LW_PART_PIN &&
                             !nets->pin_wired[number] && gathers (nets, drivers, position);
    if (!listens || (pin->flags & (LW_PIN_DEFAULT_LOW | LW_PIN_DEFAULT_HIGH) && !nets->pin_wired[number]))
      continue;

    g_autofree char *name = name_plug (run->project, (Plug){ part, pin });
    return point_at (
        self,
        g_strdup_printf (
            nets->pin_wired[number] ? _ ("The wire to %s joins only pins that listen. Nothing gives it a "
                                         "value, so it is U, for unknown.")
            : part->kind == LW_PART_PIN
                ? _ ("Nothing is wired to %s yet, so it shows U, for unknown.")
                : _ ("The input %s has no wire. That is not the same as 0: it is U, for unknown."),
            name),
        run->chip->id, NULL, part->id);
  }
  return false;
}

static bool
blame_wiring (LwAdvice *self, const LwTestRun *run)
{
  g_autoptr (LwNets) nets = lw_nets_new (run->project, run->chip);
  g_autofree Net *drivers = list_drivers (nets);
  g_autoptr (LwExam) exam = lw_exam_new (run->project, run->chip);
  g_autofree char *forbidden = lw_part_limits_check_parts (exam->limits, run->project, run->chip);

  /* Without a breach, outputs that are tied together can let go of their wire. */
  if (run->breach)
    return !forbidden && blame_tie (self, run, nets, drivers);
  for (guint i = 0; i < run->chip->parts->len; i++)
    if (lw_chip_get_part (run->chip, i)->kind < LW_PART_PIN && is_in_use (nets, i) &&
        blame_open_input (self, run, nets, drivers, i))
      return true;
  for (guint i = 0; i < run->chip->parts->len; i++)
    if (lw_chip_get_part (run->chip, i)->kind == LW_PART_PIN &&
        blame_open_input (self, run, nets, drivers, i))
      return true;
  return false;
}

const LwTable *
lw_test_run_choose_goal (const LwTestRun *self, const LwTestResult **result)
{
  const LwTestOutcome *chosen = NULL;

  for (const LwTestOutcome *outcome = self->outcomes; outcome < self->outcomes + self->n_outcomes; outcome++)
    if (outcome->test && !outcome->test->script &&
        (!chosen || (lw_test_outcome_passes (chosen) && !lw_test_outcome_passes (outcome))))
      chosen = outcome;
  *result = self->counterexample ? self->counterexample : chosen ? chosen->result : NULL;
  return *result ? (*result)->table : chosen ? chosen->test : NULL;
}

static const char *
find_comment (const LwTable *table, guint row)
{
  guint last = table->n_columns - 1;

  return g_str_equal (table->columns[last], LW_COMMENT_COLUMN) ? lw_table_get_cell (table, row, last) : "";
}

static void
mention_unused_input (GString *text, const LwTestRun *run)
{
  g_autoptr (LwNets) nets = lw_nets_new (run->project, run->chip);

  for (guint i = 0; i < run->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (run->chip, i);

    if (part->kind == LW_PART_PIN && part->direction == LW_DIRECTION_IN &&
        !nets->pin_wired[nets->first_pins[i]]) {
      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Nothing uses the input %s yet."),
                              part->label);
      return;
    }
  }
}

static void
blame_row (LwAdvice *self, const LwTestRun *run)
{
  const LwTestResult *result;
  const LwTable *table = run->breach || run->error ? NULL : lw_test_run_choose_goal (run, &result);
  const LwMismatch *wrong = table && result && result->mismatches->len > 0
                                ? &g_array_index (result->mismatches, LwMismatch, 0)
                                : NULL;
  g_autofree char *fault = lw_test_run_find_fault (run);
  GString *text = g_string_new (fault);

  if (wrong && run->counterexample && run->n_outcomes > 0)
    g_string_prepend (g_string_prepend_c (text, '\n'),
                      _ ("The table is right, but trying everything else found a case that goes wrong. It is "
                         "shown below the sheet."));
  if (wrong && *find_comment (table, wrong->row))
    g_string_append_printf (text, "\n%s", find_comment (table, wrong->row));
  if (wrong)
    mention_unused_input (text, run);
  if (wrong && wrong->actual.undefined & wrong->actual.bits)
    g_string_append_printf (text, "\n%s", _ ("E means error: two outputs fight over one wire."));
  else if (wrong && wrong->actual.undefined & ~wrong->expected.undefined)
    g_string_append_printf (text, "\n%s", _ ("U means unknown: some wire on the way gets no value."));
  if (wrong && result->problems->len > 0) {
    const LwProblem *problem = result->problems->pdata[0];

    g_string_append_printf (text, " %s.", problem->message);
    point_at (self, NULL, problem->chip, problem->path, problem->item);
  }
  self->message = g_string_free (text, FALSE);
}

static char *
describe_score (const LwTestRun *run)
{
  g_autofree char *gates =
      run->gate ? g_strdup_printf (_ ("%s gates"), lw_type_get_name (run->gate)) : g_strdup (_ ("Gates"));

  /* Translators: the first %s is such as “NAND gates” or “Longest path”. */
  const char *format = _ ("%s: %u (best known: %u)");
  GString *text = g_string_new (NULL);

  g_string_printf (text, format, gates, run->score.gates, run->best.gates);
  if (run->score.depth > 0 && run->best.depth > 0)
    g_string_append_printf (g_string_append_c (text, '\n'), format, _ ("Longest path"), run->score.depth,
                            run->best.depth);
  return g_string_free (text, FALSE);
}

static void
praise (LwAdvice *self, const LwTestRun *run)
{
  const LwExercise *step = lw_project_find_step (run->project, run->chip->id);
  bool is_proved = run->comparison && run->comparison->verdict == LW_VERDICT_PROVED;

  self->is_solved = true;
  self->score = run->score.gates > 0 ? describe_score (run) : NULL;
  self->message = g_strdup (
      step && step->has_secrets        ? _ ("Every test here passes. Grading checks more than these.")
      : !is_proved                     ? _ ("Solved. Every test passes.")
      : run->comparison->is_sequential ? _ ("Solved, and proved right for every sequence of inputs.")
                                       : _ ("Solved, and proved right for every input."));
}

LwAdvice *
lw_advice_new (const LwTestRun *run, LwTestMonitor *monitor)
{
  LwAdvice *self = g_new0 (LwAdvice, 1);

  if (run->passed)
    praise (self, run);
  else if (!blame_earlier_step (self, run, monitor) && !blame_error (self, run) &&
           !blame_program (self, run) && !blame_wiring (self, run))
    blame_row (self, run);
  return self;
}

void
lw_advice_free (LwAdvice *self)
{
  g_free (self->message);
  g_free (self->score);
  g_clear_pointer (&self->path, g_array_unref);
  g_free (self);
}
