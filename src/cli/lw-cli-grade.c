#include "lw-cli-grade.h"

#include "logisim-vectors/lw-logisim-vectors.h"
#include "lw-cli-problems.h"
#include "lw-failure.h"
#include "programs/lw-old-words.h"

#include <string.h>

typedef struct {
  const LwGrading *options;
  const char *path;
  char *file;
  JsonBuilder *json;
  guint n_listed; /* Mismatches */
  LwSettings own_settings;
} Submission;

static void
add_mismatch (JsonBuilder *json, const LwTable *table, const LwMismatch *mismatch)
{
  g_autofree char *expected = lw_mismatch_format_expected (mismatch, LW_RADIX_HEX);
  g_autofree char *actual = lw_mismatch_format_actual (mismatch, LW_RADIX_HEX);
  g_auto (LwColumn) column = lw_column_parse (table->columns[mismatch->column]);

  json_builder_begin_object (json);
  lw_json_add_integer (json, "row", lw_table_get_row_number (table, mismatch->row));
  if (mismatch->line > 0)
    lw_json_add_integer (json, "line", mismatch->line);
  if (mismatch->variables)
    lw_json_add_text (json, "variables", mismatch->variables);
  lw_json_add_text (json, "pin", column.name);
  lw_json_add_text (json, "expected", expected);
  lw_json_add_text (json, "actual", actual);
  if (mismatch->unsettled)
    lw_json_add_flag (json, "unsettled", true);
  json_builder_end_object (json);
}

char *
lw_grade_describe_mismatch (const LwJson *mismatch)
{
  const char *variables = lw_json_get_text (mismatch, "variables", NULL);
  g_autofree char *place =
      variables ? g_strdup_printf (" (line %u%s%s)", (guint)lw_json_get_integer (mismatch, "line", 0),
                                   *variables ? ", " : "", variables)
                : g_strdup ("");

  return g_strdup_printf ("row %u%s, pin %s: expected %s, actual %s",
                          (guint)lw_json_get_integer (mismatch, "row", 0), place,
                          lw_json_get_text (mismatch, "pin", ""), lw_json_get_text (mismatch, "expected", ""),
                          lw_json_get_text (mismatch, "actual", ""));
}

static char *
format_settings (const LwSettings *settings)
{
  g_auto (GStrv) marks = lw_column_list_settings (settings);

  return g_strjoinv (" ", marks);
}

static void
add_problems (Submission *self, const LwProject *project, const LwSettings *settings,
              const LwTestResult *result)
{
  g_autofree char *own = format_settings (&self->own_settings);
  g_autofree char *used = format_settings (settings);

  lw_cli_begin_problems (self->json, project, result);
  if (!g_str_equal (own, used)) {
    g_autofree char *message =
        g_strdup_printf (_ ("It was tested with the settings %s, and not its own"), used);
    lw_cli_add_warning (self->json, "settings", message);
  }
  if (result->idle_column != LW_NONE && result->n_wrong == 0) {
    g_autofree char *message =
        g_strdup_printf (_ ("“%1$s” is an input that reaches no output. If it should be an output, head its "
                            "column “out:%1$s”, and otherwise “in:%1$s”"),
                         result->table->columns[result->idle_column]);
    lw_cli_add_warning (self->json, "idle-input", message);
  }
  if (self->options->cli->json && result->mismatches->len < result->n_wrong) {
    g_autofree char *message = g_strdup_printf (_ ("Only the first %u of %u mismatches are listed"),
                                                result->mismatches->len, result->n_wrong);
    lw_cli_add_warning (self->json, "truncated", message);
    lw_cli_warn ("%s: %s", self->file, message);
  }
  json_builder_end_array (self->json);
  lw_json_add_text (self->json, "settings", used);
}

/* These two leave the object open. */
static void
begin_bare_verdict (JsonBuilder *json, const char *file, const char *chip, const char *test,
                    const char *verdict)
{
  json_builder_begin_object (json);
  lw_json_add_text (json, "file", file);
  if (chip)
    lw_json_add_text (json, "chip", chip);
  if (test)
    lw_json_add_text (json, "test", test);
  lw_json_add_text (json, "verdict", verdict);
}

static void
begin_verdict (Submission *self, const LwTestRun *run, const LwSettings *settings, const char *test,
               bool passes, const LwTestResult *result)
{
  const LwTable *table = result->table;

  begin_bare_verdict (self->json, self->file, run->chip->name, test, passes ? "pass" : "fail");
  if (result->stop)
    lw_json_add_text (self->json, "stopped", result->stop->message);
  lw_json_add_integer (self->json, "rows", result->n_rows);
  lw_json_add_integer (self->json, "compared", result->n_compared);
  lw_json_add_integer (self->json, "wrong", result->n_wrong);
  lw_json_begin_array (self->json, "mismatches");
  for (guint i = 0; i < result->mismatches->len; i++)
    add_mismatch (self->json, table, &g_array_index (result->mismatches, LwMismatch, i));
  json_builder_end_array (self->json);
  self->n_listed += result->mismatches->len;
  add_problems (self, run->project, settings, result);
}

static void
end_with_message (JsonBuilder *json, const char *message)
{
  lw_json_add_text (json, "message", message);
  json_builder_end_object (json);
}

static void
add_outcome (Submission *self, const LwTestRun *run, const LwTestOutcome *outcome)
{
  if (!outcome->result) {
    g_autofree char *message = outcome->test
                                   ? g_strjoin (": ", self->file, outcome->test->name, outcome->error, NULL)
                                   : g_strdup (outcome->error);

    begin_bare_verdict (self->json, self->file, NULL, NULL, "error");
    end_with_message (self->json, message);
    return;
  }
  begin_verdict (self, run, &outcome->settings, outcome->result->table->name,
                 lw_test_outcome_passes (outcome), outcome->result);
  lw_json_add_text (self->json, "driven", outcome->driven);
  json_builder_end_object (self->json);
}

static bool
add_verdicts (Submission *self, const LwExam *exam, const LwTestRun *run, GError **error)
{
  const char *model_name = self->options->model_name ? self->options->model_name : "model";

  if (run->breach) {
    begin_bare_verdict (self->json, self->file, run->chip->name, NULL, "fail");
    end_with_message (self->json, run->breach);
    return true;
  }
  for (guint i = 0; i < run->n_outcomes; i++)
    add_outcome (self, run, &run->outcomes[i]);
  if (run->comparison) {
    begin_verdict (self, run, &(exam->standard ? exam->standard->project : run->project)->settings,
                   exam->model             ? model_name
                   : exam->proof.conflicts ? "drivers"
                                           : "assertions",
                   run->matches, run->comparison->result);
    lw_grade_add_comparison (self->json, run->comparison, self->options->keeps_test);
    json_builder_end_object (self->json);
  }
  return !run->error || lw_fail (error, LW_FAILURE_INVALID, "%s: %s", self->file, run->error);
}

static LwTable *
read_test (guint index, const LwNetlist *answer, gconstpointer data, GError **error)
{
  const LwGrading *options = data;
  GBytes *contents = options->vectors->pdata[index];
  const char *path = options->vector_paths[index];

  /* The steps that Logisim takes for a row depend on what is inside, which a template does not show. */
  return lw_cli_parse_vectors (
      contents, path,
      options->standard && !lw_logisim_is_vectors (contents, path) ? options->standard : answer, error);
}

/* @teachers is the teacher's version of @chip, or NULL. */
static bool
test_chip (Submission *self, const LwOpened *opened, const LwChip *chip, const LwNetlist *teachers,
           GError **error)
{
  const LwGrading *options = self->options;
  const LwProject *author = teachers ? teachers->project : opened->project;
  g_autoptr (LwExam) exam = lw_exam_new (author, teachers ? teachers->chip : chip);
  bool by_position = options->proof.by_position || exam->proof.by_position;
  bool uses_stored = options->vectors->len == 0 && !options->model && !options->needs_proof;

  if (!uses_stored) {
    g_ptr_array_set_size (exam->tests, 0);
    g_ptr_array_set_size (exam->tests, (int)options->vectors->len);
  }
  exam->read_test = read_test;
  exam->data = options;
  exam->standard = teachers ? lw_netlist_ref (teachers) : NULL;
  exam->model = options->model ? lw_netlist_ref (options->model) : NULL;
  exam->title = options->has_template ? _ ("the template") : _ ("the model answer");
  exam->proof = options->proof;
  exam->proof.by_position = by_position;
  exam->needs_proof = options->needs_proof;
  exam->more_limits = options->allowed;
  exam->is_grading = true;
  exam->max_mismatches = options->max_mismatches - MIN (self->n_listed, options->max_mismatches);
  if (!lw_cli_check_chip (opened, self->path, chip, error) ||
      (uses_stored && !lw_exam_load_model (exam, author, teachers ? teachers->chip : chip, NULL, error)))
    return false;

  g_autoptr (LwTestRun) run = lw_judge (exam, opened->project, chip, NULL);
  lw_test_run_reject_old_words (run);
  return add_verdicts (self, exam, run, error);
}

/* @tested is a chip of the template, if there is one. */
static bool
run_stored_tests (Submission *self, const LwOpened *opened, const LwChip *tested, GError **error)
{
  if (!self->options->standard)
    return test_chip (self, opened, tested, NULL, error);

  const LwChip *chip = lw_project_find_namesake (opened->project, tested->name);
  chip = chip ? chip : lw_cli_find_chip (opened, self->path, tested->name, error);

  g_autoptr (LwNetlist) teachers =
      chip ? lw_netlist_compile (self->options->standard->project, tested, NULL, error) : NULL;
  return teachers && test_chip (self, opened, chip, teachers, error);
}

static bool
test_file (Submission *self, GError **error)
{
  const LwGrading *options = self->options;
  const LwNetlist *standard = options->standard;
  bool has_own_tests = options->vectors->len == 0 && !standard && !options->needs_proof;
  g_autoptr (LwOpened) opened =
      lw_cli_open (options->cli, self->path, has_own_tests ? LW_OPEN_DEFAULT : LW_OPEN_SUBMISSION, error);

  if (!opened)
    return false;

  /* A student may well have left another chip as the main one. */
  const LwChip *namesake = !options->chip_name && standard && options->has_template
                               ? lw_project_find_namesake (opened->project, standard->chip->name)
                               : NULL;
  g_autofree char *name = g_strdup (namesake ? namesake->name : options->chip_name);
  const LwChip *chosen = lw_loads_apply (&options->loads, options->cli, opened, self->path, name, error);
  if (!chosen)
    return false;
  self->own_settings = opened->project->settings;
  if (options->vectors->len > 0 || options->model || options->needs_proof)
    return test_chip (self, opened, chosen, standard, error);

  const LwProject *author = standard ? standard->project : opened->project;
  bool tested = false;
  for (guint i = 0; i < author->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (author, i);
    if (!lw_chip_is_checked (chip, author) ||
        (options->chip_name && chip != (standard ? standard->chip : chosen)))
      continue;
    if (!run_stored_tests (self, opened, chip, error))
      return false;
    tested = true;
  }
  if (!tested) {
    g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID,
                         standard ? _ ("The template has no stored tests to run. Give some with --vectors")
                                  : _ ("There are no stored tests to run. Give some with --vectors"));
    lw_cli_prefix_error (self->path, error);
  }
  return tested;
}

char *
lw_grade_file (const LwGrading *self, const char *path)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());
  g_autofree char *file = g_filename_display_name (path);
  g_autoptr (GError) error = NULL;

  if (!test_file (&(Submission){ self, path, file, json }, &error)) {
    begin_bare_verdict (json, file, NULL, NULL, "error");
    if (self->cli->guard->has_read_output)
      lw_json_add_flag (json, "reads_output", true);
    end_with_message (json, error->message);
  }
  return lw_json_finish_array (json);
}

LwJson *
lw_grade_without_result (const char *file, const char *chip, const char *test, const char *verdict,
                         const char *message)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());

  begin_bare_verdict (json, file, chip, test, verdict);
  end_with_message (json, message);

  g_autofree char *text = lw_json_finish_array (json);
  return lw_json_parse (text, strlen (text), NULL);
}
