#include "lw-cli-grade.h"

#include "lw-cli-jobs.h"
#include "lw-failure.h"

#include <string.h>

typedef struct {
  LwGrading grading;
  char *allow_list;
  char *model_path;
  char *report_path;
  double timeout;

  GPtrArray *results;  /* LwJson: the array of verdicts of each file */
  GPtrArray *verdicts; /* Those in them all */
  guint n_files;
  guint n_passed; /* Files */
  LwExit status;
} Testing;

static void
clear_testing (Testing *self)
{
  g_free (self->grading.chip_name);
  g_free (self->grading.vectors_path);
  g_clear_pointer (&self->grading.vectors, g_bytes_unref);
  g_strfreev (self->grading.loads);
  g_strfreev (self->grading.allowed);
  g_clear_pointer (&self->grading.model, lw_netlist_unref);
  g_free (self->grading.model_name);
  g_free (self->allow_list);
  g_free (self->model_path);
  g_free (self->report_path);
  g_ptr_array_unref (self->results);
  g_ptr_array_unref (self->verdicts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Testing, clear_testing)

static void
print_result (const Testing *self, const LwJson *verdict)
{
  const char *file = lw_json_get_text (verdict, "file", "");
  bool one_test = !self->grading.vectors_path != !self->grading.model;
  g_autofree char *title = g_strjoin (": ", file, lw_json_get_text (verdict, "chip", ""),
                                      one_test ? NULL : lw_json_get_text (verdict, "test", ""), NULL);
  const LwJson *mismatches = lw_json_get (verdict, "mismatches");
  const LwJson *problems = lw_json_get (verdict, "problems");
  guint n_wrong = lw_json_get_integer (verdict, "wrong", 0);
  guint n_compared = lw_json_get_integer (verdict, "compared", 0);
  guint n_rows = lw_json_get_integer (verdict, "rows", 0);

  for (guint i = 0; i < lw_json_get_length (mismatches); i++) {
    g_autofree char *line = lw_grade_describe_mismatch (lw_json_get_element (mismatches, i));
    lw_cli_print ("%s: %s\n", title, line);
  }
  for (guint i = 0; i < lw_json_get_length (problems); i++)
    lw_cli_warn ("%s: %s", file, lw_json_get_text (lw_json_get_element (problems, i), "message", ""));

  if (lw_json_get (verdict, "counterexample"))
    lw_cli_print ("FAIL %s (counterexample: %s)\n", title, lw_json_get_text (verdict, "counterexample", ""));
  else if (n_wrong > 0)
    lw_cli_print ("FAIL %s (%u of %u values wrong, in %u rows)\n", title, n_wrong, n_compared, n_rows);
  else
    lw_cli_print ("PASS %s (%u values, in %u %srows)\n", title, n_compared, n_rows,
                  lw_json_get_flag (verdict, "exhaustive", true) ? "" : "random ");
}

static LwExit
print_verdict (const Testing *self, const LwJson *verdict)
{
  const char *word = lw_json_get_text (verdict, "verdict", "");
  const char *file = lw_json_get_text (verdict, "file", "");
  const char *message = lw_json_get_text (verdict, "message", NULL);
  bool prints = !self->grading.cli->json;

  if (g_str_equal (word, "error")) {
    lw_cli_warn ("%s", message);
    if (prints && self->n_files > 1)
      lw_cli_print ("ERROR %s\n", file);
    return LW_EXIT_UNUSABLE;
  }
  if (prints && message)
    lw_cli_print ("FAIL %s (%s)\n", file, message);
  else if (prints)
    print_result (self, verdict);
  return g_str_equal (word, "pass") ? LW_EXIT_SUCCESS : LW_EXIT_FAILED;
}

/* Takes the verdicts of one file. */
static void
take_verdicts (Testing *self, LwJson *verdicts)
{
  bool passed = true;

  for (guint i = 0; i < lw_json_get_length (verdicts); i++) {
    LwExit status = print_verdict (self, lw_json_get_element (verdicts, i));

    passed &= status == LW_EXIT_SUCCESS;
    self->status = MAX (self->status, status);
    g_ptr_array_add (self->verdicts, (gpointer)lw_json_get_element (verdicts, i));
  }
  self->n_passed += passed;
  g_ptr_array_add (self->results, verdicts);
}

static char *
grade_cb (guint job, gpointer data)
{
  const Testing *self = data;

  return lw_grade_file (&self->grading, self->grading.cli->words[job]);
}

static LwJson *
explain_missing_result (const Testing *self, const char *path, LwJobEnd end, const char *said)
{
  g_autofree char *file = g_filename_display_name (path);
  g_autofree char *message =
      end == LW_JOB_TIMED_OUT
          ? g_strdup_printf (_ ("It did not finish within the timeout of %g s"), self->timeout)
      : end == LW_JOB_PLUGIN_CRASHED
          ? g_strdup_printf ("%s: %s", file, said)
          : g_strdup_printf (_ ("%s: Testing it crashed, or ran out of memory"), file);
  g_autofree char *text = lw_grade_without_result (path, end == LW_JOB_TIMED_OUT ? "fail" : "error", message);

  return lw_json_parse (text, strlen (text), NULL);
}

static void
graded_cb (guint job, LwJobEnd end, const char *text, gpointer data)
{
  Testing *self = data;
  LwJson *verdicts = end == LW_JOB_DONE ? lw_json_parse (text, strlen (text), NULL) : NULL;

  take_verdicts (self, verdicts ? verdicts
                                : explain_missing_result (self, self->grading.cli->words[job], end, text));
}

static bool
parse_allowed (Testing *self, GError **error)
{
  self->grading.allowed = g_strsplit (self->allow_list, ",", -1);
  if (!lw_cli_check_text (self->allow_list, error))
    return false;
  for (char **id = self->grading.allowed; *id; id++)
    if (!lw_registry_find_type (self->grading.cli->registry, g_strstrip (*id)))
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("--allow: there is no chip type “%s”. “latchwork-cli plugins” lists their ids"),
                      *id);
  return true;
}

static bool
load_model (Testing *self, GError **error)
{
  g_autoptr (LwOpened) opened = lw_cli_open (self->grading.cli, self->model_path, error);
  const LwChip *chip = opened ? lw_cli_load_chip (opened, self->model_path, self->grading.chip_name,
                                                  self->grading.loads, error)
                              : NULL;

  self->grading.model = chip ? lw_cli_compile (opened, self->model_path, chip, error) : NULL;
  self->grading.model_name = g_filename_display_name (self->model_path);
  return self->grading.model != NULL;
}

/* A mistake in the options is reported once, and not as every file's. */
static bool
prepare (Testing *self, GError **error)
{
  if (!(self->timeout >= 0))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("--timeout cannot be negative"));
  if (self->grading.vectors_path &&
      !(self->grading.vectors = lw_cli_read (self->grading.vectors_path, error)))
    return false;
  return lw_cli_check_output (self->report_path, self->grading.vectors_path, error) &&
         (!self->report_path || lw_report_check_path (self->report_path, error)) &&
         (!self->allow_list || parse_allowed (self, error)) &&
         (!self->model_path || load_model (self, error));
}

static void
print_json (const Testing *self)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());

  lw_json_begin_array (json, "results");
  for (guint i = 0; i < self->verdicts->len; i++) {
    g_autofree char *text = lw_json_format (self->verdicts->pdata[i], NULL);
    json_builder_add_value (json, json_from_string (text, NULL));
  }
  json_builder_end_array (json);
  lw_json_add_flag (json, "passed", self->status == LW_EXIT_SUCCESS);
  lw_cli_print_json (json);
}

static bool
test_files (Testing *self, GError **error)
{
  LwCli *cli = self->grading.cli;

  self->n_files = g_strv_length (cli->words);
  if (!prepare (self, error))
    return false;
  if (self->n_files == 1 && self->timeout == 0) {
    g_autofree char *text = grade_cb (0, self);
    graded_cb (0, LW_JOB_DONE, text, self);
  } else {
    lw_jobs_run (&(LwJobs){ grade_cb, graded_cb, self, self->timeout }, self->n_files);
  }

  if (cli->json)
    print_json (self);
  else if (self->n_files > 1)
    lw_cli_print ("%u of %u files passed\n", self->n_passed, self->n_files);
  return !self->report_path || lw_report_write (self->report_path, self->verdicts, error);
}

LwExit
lw_cli_test (LwCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_auto (Testing) self = { .grading.cli = cli,
                            .results = g_ptr_array_new_with_free_func ((GDestroyNotify)lw_json_free),
                            .verdicts = g_ptr_array_new () };
  const GOptionEntry entries[] = {
    LW_CHIP_OPTION (&self.grading.chip_name),
    LW_TEXT_OPTION ("vectors", &self.grading.vectors_path, N_ ("A CSV file of inputs and expected outputs"),
                    N_ ("FILE")),
    LW_LOAD_OPTION (&self.grading.loads),
    LW_TEXT_OPTION ("against", &self.model_path, N_ ("Compare with the same chip in this model answer"),
                    N_ ("FILE")),
    { "seed", 0, 0, G_OPTION_ARG_INT64, &self.grading.seed, N_ ("Chooses the random rows of --against"),
      "N" },
    LW_TEXT_OPTION ("allow", &self.allow_list, N_ ("Fail a chip that uses any other built-in type"),
                    N_ ("TYPE,…")),
    { "timeout", 0, 0, G_OPTION_ARG_DOUBLE, &self.timeout, N_ ("Fail a file that takes longer"),
      N_ ("SECONDS") },
    LW_TEXT_OPTION ("report", &self.report_path, N_ ("Also write the verdicts as .csv or JUnit .xml"),
                    N_ ("OUT")),
    G_OPTION_ENTRY_NULL,
  };

  return lw_cli_parse (cli, entries, 1, G_MAXUINT, &error) && test_files (&self, &error)
             ? self.status
             : lw_cli_fail (error);
}
