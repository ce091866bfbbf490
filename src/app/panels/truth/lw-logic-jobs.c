#include "lw-logic-jobs.h"

#include "logic/lw-formulas.h"
#include "lw-check.h"

typedef struct _Job Job;

struct _Job {
  void (*work) (Job *job);   /* In a thread */
  void (*finish) (Job *job); /* On the main thread. It may start another stage. */
  GCancellable *cancellable;
  LwTruthFunc report_truth;
  LwDesignFunc report_design;
  gpointer data;

  LwProject *project;
  LwId chip;
  LwRegistry *registry;
  char *text;
  LwTruth truth;
  LwTabulation *tabulation;
  LwFormulas *formulas;
  GError *error;
};

static void
free_job (Job *job)
{
  g_object_unref (job->cancellable);
  g_clear_pointer (&job->project, lw_project_unref);
  g_clear_pointer (&job->truth.table, lw_table_unref);
  g_clear_pointer (&job->tabulation, lw_tabulation_free);
  g_clear_pointer (&job->formulas, lw_formulas_free);
  g_clear_error (&job->error);
  g_free (job->truth.equations);
  g_free (job->truth.problem);
  g_clear_error (&job->truth.no_equations);
  g_free (job->text);
  g_free (job);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->work (job);
  g_task_return_boolean (task, TRUE);
}

static void start (Job *job);

static void
stage_done_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;

  job->work = NULL;
  if (!g_cancellable_is_cancelled (job->cancellable))
    job->finish (job);
  if (job->work)
    start (job);
  else
    free_job (job);
}

static void
start (Job *job)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, stage_done_cb, job);

  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

static void
write_equations (Job *job)
{
  g_auto (GStrv) lines = job->formulas ? lw_formulas_format (job->formulas) : NULL;

  job->truth.equations = lines ? g_strjoinv ("\n", lines) : NULL;
}

static void
minimise (Job *job)
{
  job->formulas = lw_formulas_minimise (job->tabulation, job->cancellable);
  write_equations (job);
}

static void
tabulate_chip (Job *job)
{
  const LwChip *chip = lw_project_find_chip (job->project, job->chip);
  g_autoptr (LwNetlist) netlist = lw_check_complete (job->project, chip, &job->error)
                                      ? lw_netlist_compile (job->project, chip, job->cancellable, &job->error)
                                      : NULL;

  job->tabulation = netlist ? lw_tabulation_from_netlist (netlist, job->cancellable, &job->error) : NULL;
  if (!job->tabulation)
    return;
  job->truth = (LwTruth){ lw_tabulation_to_table (job->tabulation, chip->name), job->tabulation->inputs->len,
                          .problem = lw_test_result_summarise (job->tabulation->log) };
  lw_tabulation_check_defined (job->tabulation, &job->truth.no_equations);
}

static void
finish_truth (Job *job)
{
  job->report_truth (job->error ? NULL : &job->truth, job->error, job->data);
  if (job->tabulation && !job->formulas && !job->truth.no_equations)
    job->work = minimise;
}

void
lw_work_out_truth (const LwProject *project, LwId chip, GCancellable *cancellable, LwTruthFunc report,
                   gpointer data)
{
  Job job = { tabulate_chip,
              finish_truth,
              g_object_ref (cancellable),
              .report_truth = report,
              .data = data,
              .project = lw_project_ref (project),
              .chip = chip };

  start (g_memdup2 (&job, sizeof job));
}

static void
parse (Job *job)
{
  job->formulas = lw_formulas_parse (job->text, &job->error);
  write_equations (job);
}

static void
minimise_table (Job *job)
{
  job->tabulation = lw_tabulation_from_table (job->truth.table, job->truth.n_inputs, &job->error);
  if (job->tabulation)
    minimise (job);
}

/* The registry belongs to the main thread. */
static void
finish_design (Job *job)
{
  g_autoptr (LwChip) chip =
      job->formulas ? lw_formulas_make_chip (job->formulas, "", job->registry, &job->error) : NULL;

  job->report_design (chip, job->truth.equations, job->error, job->data);
}

void
lw_design_from_equations (const char *text, LwRegistry *registry, GCancellable *cancellable,
                          LwDesignFunc report, gpointer data)
{
  Job job = { parse,        finish_design,        g_object_ref (cancellable), .report_design = report,
              .data = data, .registry = registry, .text = g_strdup (text) };

  start (g_memdup2 (&job, sizeof job));
}

void
lw_design_from_table (const LwTable *table, guint n_inputs, LwRegistry *registry, GCancellable *cancellable,
                      LwDesignFunc report, gpointer data)
{
  Job job = { minimise_table,
              finish_design,
              g_object_ref (cancellable),
              .report_design = report,
              .data = data,
              .registry = registry,
              .truth = { lw_table_ref (table), n_inputs } };

  start (g_memdup2 (&job, sizeof job));
}
