#include "lw-cli-problems.h"

static void
add_problem (JsonBuilder *json, bool is_error, const char *kind, const char *place, const char *message)
{
  json_builder_begin_object (json);
  lw_json_add_text (json, "severity", is_error ? "error" : "warning");
  lw_json_add_text (json, "kind", kind);
  lw_json_add_text (json, "place", place);
  lw_json_add_text (json, "message", message);
  json_builder_end_object (json);
}

static void
begin_problems (JsonBuilder *json, const LwProject *project, const GPtrArray *problems)
{
  lw_json_begin_array (json, "problems");
  for (guint i = 0; i < problems->len; i++) {
    const LwProblem *problem = problems->pdata[i];
    g_autofree char *place = lw_project_describe_place (project, problem->chip, problem->path, problem->item);

    add_problem (json, lw_problem_is_error (problem), lw_problem_get_kind_id (problem), place,
                 problem->message);
  }
}

void
lw_cli_add_problems (JsonBuilder *json, const LwProject *project, const GPtrArray *problems)
{
  begin_problems (json, project, problems);
  json_builder_end_array (json);
}

void
lw_cli_add_warning (JsonBuilder *json, const char *kind, const char *message)
{
  add_problem (json, false, kind, "", message);
}

void
lw_cli_begin_problems (JsonBuilder *json, const LwProject *project, const LwTestResult *log)
{
  g_autofree char *unsettled = lw_test_result_describe_unsettled (log);

  begin_problems (json, project, log->problems);
  if (unsettled)
    lw_cli_add_warning (json, "unsettled", unsettled);
}

void
lw_cli_report_problems (const LwCli *cli, const char *path, const LwProject *project, const LwTestResult *log,
                        JsonBuilder *json)
{
  g_autofree char *file = g_filename_display_name (path);
  g_autofree char *unsettled = lw_test_result_describe_unsettled (log);

  if (json) {
    lw_cli_begin_problems (json, project, log);
    json_builder_end_array (json);
  }
  for (guint i = 0; !cli->json && i < log->problems->len; i++)
    lw_cli_warn ("%s: %s", file, ((const LwProblem *)log->problems->pdata[i])->message);
  if (!cli->json && unsettled)
    lw_cli_warn ("%s: %s", file, unsettled);
}
