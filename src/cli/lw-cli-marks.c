/* Judges each step of each student, in processes of their own. */
#include "lw-cli-gradebook.h"

#include "lw-cli-jobs.h"
#include "lw-cli-submission.h"
#include "lw-hierarchy.h"
#include "lw-likeness.h"
#include "programs/lw-old-words.h"

#include <math.h>
#include <string.h>

typedef struct {
  guint student, first_step, n_steps;
} Job;

typedef struct {
  LwGradebook *book;
  GPtrArray *owner;
  char *scratch;
  GArray *jobs, *retries;
} Marking;

static void
add_check (JsonBuilder *json, const char *name, bool passes, const char *message)
{
  lw_json_add_text (json_builder_begin_object (json), "name", name);
  lw_json_add_flag (json, "passed", passes);
  if (message)
    lw_json_add_text (json, "message", message);
  json_builder_end_object (json);
}

/* Returns how many pass. Of the hidden tests it tells only that. */
static guint
add_checks (JsonBuilder *json, const LwTestRun *run)
{
  guint n_passed = run->matches, n_hidden = 0, n_hidden_passed = 0;

  lw_json_begin_array (json, "checks");
  for (guint i = 0; i < run->n_outcomes; i++) {
    const LwTestOutcome *outcome = &run->outcomes[i];
    bool passes = lw_test_outcome_passes (outcome);

    n_passed += passes;
    n_hidden += outcome->test->is_hidden;
    n_hidden_passed += outcome->test->is_hidden && passes;
    if (outcome->test->is_hidden)
      continue;

    g_autofree char *fault = lw_test_run_describe_outcome (run, i);
    g_autofree char *cause = fault && outcome->result && !outcome->result->stop
                                 ? lw_test_result_summarise (outcome->result)
                                 : NULL;
    g_autofree char *message = fault ? g_strjoin ("\n", fault, cause, NULL) : NULL;
    add_check (json, outcome->test->name, passes, message);
  }
  if (n_hidden > 0) {
    g_autofree char *message = g_strdup_printf (_ ("Passed: %u of %u"), n_hidden_passed, n_hidden);
    add_check (json, _ ("Hidden tests"), n_hidden_passed == n_hidden, message);
  }
  if (run->comparison) {
    g_autofree char *message = lw_comparison_describe (run->comparison);
    add_check (json, _ ("Comparison with the model answer"), run->matches, message);
  }
  json_builder_end_array (json);
  if (run->comparison && run->comparison->verdict == LW_VERDICT_UNDECIDED)
    lw_json_add_flag (json, "unproved", true);
  return n_passed;
}

/* Of the chip and its helpers, but not of the other steps in it. */
static void
add_links (JsonBuilder *json, const LwGradebook *book, const LwProject *project, const LwChip *chip)
{
  g_autoptr (GPtrArray) needed = lw_project_list_needed_chips (project, chip);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (guint i = 0; i < needed->len; i++) {
    const LwChip *sheet = needed->pdata[i];
    const LwChip *namesake = lw_project_find_namesake (book->project, sheet->name);

    if (sheet == chip || !namesake || lw_assignment_find_step (book->assignment, namesake->id) < 0)
      lw_chip_list_links (sheet, project, links);
  }

  g_autofree char *text = g_base64_encode ((guchar *)links->data, links->len * sizeof (guint64));
  lw_json_add_text (json, "links", text);
}

static void
begin_mark (JsonBuilder *json, const LwGradebook *book, guint step, const char *verdict, const char *message)
{
  lw_json_add_text (json_builder_begin_object (json), "chip", lw_gradebook_get_chip (book, step)->name);
  lw_json_add_text (json, "verdict", verdict);
  if (message)
    lw_json_add_text (json, "message", message);
}

static void
end_mark (JsonBuilder *json, double points)
{
  json_builder_add_double_value (json_builder_set_member_name (json, "points"), round (100 * points) / 100);
  json_builder_end_object (json);
}

static void
add_mark (JsonBuilder *json, const LwGradebook *book, guint index, LwSubmission *submission)
{
  const LwExercise *step = lw_assignment_get_step (book->assignment, index);
  const LwExam *exam = book->exams->pdata[index];
  const LwProject *project;
  g_autoptr (GError) error = NULL;
  const LwChip *chip = lw_submission_find_chip (submission, lw_gradebook_get_chip (book, index)->name,
                                                book->exams->len == 1, &project, &error);
  if (!chip) {
    begin_mark (json, book, index, "error", error->message);
    end_mark (json, 0);
    return;
  }

  g_autoptr (LwTestRun) run = lw_judge (exam, project, chip, NULL);
  lw_test_run_reject_old_words (run);
  begin_mark (json, book, index,
              run->passed  ? "pass"
              : run->error ? "error"
                           : "fail",
              run->breach ? run->breach : run->error);
  if (!lw_settings_same_rules (&project->settings, &book->project->settings))
    lw_json_add_flag (json, "other_settings", true);
  add_links (json, book, project, chip);

  double share = (double)add_checks (json, run) / (exam->tests->len + (exam->model != NULL));
  end_mark (json, step->points * (step->shares_points ? share : run->passed));
}

static char *
format_scratch (const Marking *self, guint job)
{
  return g_strdup_printf ("%s/%u", self->scratch, job);
}

static char *
mark_cb (guint index, gpointer data)
{
  const Marking *self = data;
  const Job *job = &g_array_index (self->jobs, Job, index);
  g_autofree char *scratch = format_scratch (self, index);
  g_autoptr (LwSubmission) submission = lw_submission_new (
      self->book->cli, g_array_index (self->book->students, LwStudent, job->student).path, scratch);
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());

  for (guint i = 0; i < job->n_steps; i++)
    add_mark (json, self->book, job->first_step + i, submission);
  return lw_json_finish_array (json);
}

static LwJson *
mark_as_lost (const Marking *self, guint step, LwJobEnd end, const char *said)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());
  g_autofree char *message = lw_job_explain (end, said, self->book->timeout);

  begin_mark (json, self->book, step, end == LW_JOB_TIMED_OUT ? "fail" : "error", message);
  end_mark (json, 0);

  g_autofree char *text = lw_json_finish_array (json);
  return lw_json_parse (text, strlen (text), NULL);
}

/* A chip that hangs must not cost the others their points, so then each is tried by itself. */
static void
marked_cb (guint index, LwJobEnd end, const char *text, gpointer data)
{
  Marking *self = data;
  const Job *job = &g_array_index (self->jobs, Job, index);
  const LwStudent *student = &g_array_index (self->book->students, LwStudent, job->student);
  LwJson *marks = end == LW_JOB_DONE ? lw_json_parse (text, strlen (text), NULL) : NULL;
  g_autofree char *scratch = format_scratch (self, index);

  lw_remove_tree (scratch);
  if (!marks && job->n_steps == 1)
    marks = mark_as_lost (self, job->first_step, end, text);
  for (guint i = 0; i < job->n_steps; i++)
    if (marks)
      student->marks->pdata[job->first_step + i] = (gpointer)lw_json_get_element (marks, i);
    else
      g_array_append_vals (self->retries, &(Job){ job->student, i, 1 }, 1);
  if (marks)
    g_ptr_array_add (self->owner, marks);
}

/* For one step, or past the last for all of them together. */
static GPtrArray *
list_answers (const LwGradebook *book, guint step)
{
  GPtrArray *answers = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);

  for (guint i = 0; i < book->students->len; i++) {
    const GPtrArray *marks = g_array_index (book->students, LwStudent, i).marks;
    GArray *links = g_array_new (FALSE, FALSE, sizeof (guint64));

    for (guint j = step < marks->len ? step : 0; j < MIN (step + 1, marks->len); j++) {
      gsize size;
      g_autofree guchar *bytes = g_base64_decode (lw_json_get_text (marks->pdata[j], "links", ""), &size);

      g_array_append_vals (links, bytes, size / sizeof (guint64));
    }
    g_ptr_array_add (answers, links);
  }
  return answers;
}

static int
compare_copies (gconstpointer first, gconstpointer second)
{
  const LwCopy *a = first, *b = second;

  return a->n_shared != b->n_shared ? (int)b->n_shared - (int)a->n_shared : (int)a->first - (int)b->first;
}

static void
find_copies (LwGradebook *book, const LwProject *handout)
{
  g_autoptr (GArray) given = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GHashTable) places =
      g_hash_table_new (NULL, NULL); /* From a pair to one more than its position */

  for (guint i = 0; i < handout->chips->len; i++)
    lw_chip_list_links (lw_project_get_chip (handout, i), handout, given);
  for (guint step = 0; step <= book->exams->len; step++) {
    g_autoptr (GPtrArray) answers = list_answers (book, step);
    g_autoptr (GArray) found = lw_find_copies (answers, given);

    for (guint i = 0; i < found->len; i++) {
      const LwLikeness *likeness = &g_array_index (found, LwLikeness, i);
      gpointer pair = GSIZE_TO_POINTER ((gsize)likeness->first * answers->len + likeness->second);

      if (!g_hash_table_contains (places, pair)) {
        g_array_append_vals (book->copies,
                             &(LwCopy){ likeness->first, likeness->second, .chips = g_string_new (NULL) }, 1);
        g_hash_table_insert (places, pair, GUINT_TO_POINTER (book->copies->len));
      }

      LwCopy *copy =
          &g_array_index (book->copies, LwCopy, GPOINTER_TO_UINT (g_hash_table_lookup (places, pair)) - 1);
      if (likeness->n_shared > copy->n_shared) {
        copy->n_shared = likeness->n_shared;
        copy->percent = likeness->percent;
      }
      if (step < book->exams->len)
        g_string_append_printf (copy->chips, "%s%s", copy->chips->len > 0 ? ", " : "",
                                lw_gradebook_get_chip (book, step)->name);
    }
  }
  g_array_sort (book->copies, compare_copies);
}

bool
lw_gradebook_mark (LwGradebook *self, const LwProject *handout, GPtrArray *owner, GError **error)
{
  g_autofree char *scratch = g_dir_make_tmp ("latchwork-grading-XXXXXX", error);
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  g_autoptr (GArray) retries = g_array_new (FALSE, FALSE, sizeof (Job));
  Marking marking = { self, owner, scratch, jobs, retries };
  const LwJobs runner = { mark_cb, marked_cb, &marking, self->timeout };

  if (!scratch)
    return false;
  for (guint i = 0; i < self->students->len; i++)
    g_array_append_vals (jobs, &(Job){ i, 0, self->exams->len }, 1);
  lw_jobs_run (&runner, jobs->len);
  marking.jobs = retries;
  lw_jobs_run (&runner, retries->len);
  lw_remove_tree (scratch);
  find_copies (self, handout);
  return true;
}
