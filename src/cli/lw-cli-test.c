#include "lw-cli.h"

#include "lw-failure.h"

#define MAX_PRINTED_MISMATCHES 200

typedef struct {
  LwCli *cli;
  JsonBuilder *json;
  char *chip_name;
  char *vectors_path;
  bool failed;
} Testing;

static void
add_mismatch (JsonBuilder *json, const LwTable *table, const LwMismatch *mismatch, const char *expected,
              const char *actual)
{
  json_builder_begin_object (json);
  lw_json_add_integer (json, "row", mismatch->row + 1);
  if (mismatch->row < table->lines->len)
    lw_json_add_integer (json, "line", g_array_index (table->lines, guint, mismatch->row));
  lw_json_add_text (json, "pin", table->columns[mismatch->column]);
  lw_json_add_text (json, "expected", expected);
  lw_json_add_text (json, "actual", actual);
  json_builder_end_object (json);
}

static void
report_mismatches (Testing *self, const char *title, const LwTable *table, const GArray *mismatches)
{
  lw_json_begin_array (self->json, "mismatches");
  for (guint i = 0; i < mismatches->len; i++) {
    const LwMismatch *mismatch = &g_array_index (mismatches, LwMismatch, i);
    g_autofree char *expected = lw_value_format (mismatch->expected, mismatch->width, LW_RADIX_HEX);
    g_autofree char *actual = lw_value_format (mismatch->actual, mismatch->width, LW_RADIX_HEX);

    if (self->cli->json)
      add_mismatch (self->json, table, mismatch, expected, actual);
    else if (i < MAX_PRINTED_MISMATCHES)
      lw_cli_print ("%s: row %u, pin %s: expected %s, actual %s\n", title, mismatch->row + 1,
                    table->columns[mismatch->column], expected, actual);
  }
  json_builder_end_array (self->json);
}

static void
report (Testing *self, const char *file, const LwNetlist *netlist, const LwTable *table,
        const LwTestResult *result)
{
  g_autofree char *title = self->vectors_path
                               ? g_strdup_printf ("%s: %s", file, netlist->chip->name)
                               : g_strdup_printf ("%s: %s: %s", file, netlist->chip->name, table->name);
  guint n_wrong = result->mismatches->len;

  self->failed |= n_wrong > 0;
  json_builder_begin_object (self->json);
  lw_json_add_text (self->json, "file", file);
  lw_json_add_text (self->json, "chip", netlist->chip->name);
  lw_json_add_text (self->json, "test", table->name);
  lw_json_add_text (self->json, "verdict", n_wrong > 0 ? "fail" : "pass");
  lw_json_add_integer (self->json, "rows", result->n_rows);
  lw_json_add_integer (self->json, "compared", result->n_compared);
  report_mismatches (self, title, table, result->mismatches);
  lw_cli_add_problems (self->json, netlist->project, result->problems);
  json_builder_end_object (self->json);

  if (self->cli->json)
    return;
  for (guint i = 0; i < result->problems->len; i++)
    lw_cli_warn ("%s: %s", file, ((LwProblem *)result->problems->pdata[i])->message);
  if (n_wrong > 0)
    lw_cli_print ("FAIL %s (%u of %u values wrong, in %u rows)\n", title, n_wrong, result->n_compared,
                  result->n_rows);
  else
    lw_cli_print ("PASS %s (%u values, in %u rows)\n", title, result->n_compared, result->n_rows);
}

static bool
run_table (Testing *self, const char *path, const LwNetlist *netlist, const LwTable *table, GError **error)
{
  g_autofree char *file = g_filename_display_name (path);
  g_autoptr (LwVectors) vectors = lw_vectors_new (netlist, table, error);
  g_autoptr (LwTestResult) result = vectors ? lw_vectors_test (vectors, NULL, error) : NULL;

  if (result)
    report (self, file, netlist, table, result);
  else
    g_prefix_error (error, "%s: %s: ", file, table->name);
  return result != NULL;
}

static bool
test_chip (Testing *self, const char *path, const LwOpened *opened, const LwChip *chip, GError **error)
{
  g_autoptr (LwNetlist) netlist = lw_cli_compile (opened, path, chip, error);

  if (!netlist)
    return false;
  if (self->vectors_path) {
    g_autoptr (LwTable) table = lw_cli_read_vectors (self->vectors_path, netlist, error);
    return table && run_table (self, path, netlist, table, error);
  }

  for (guint i = 0; i < chip->tests->len; i++)
    if (!run_table (self, path, netlist, chip->tests->pdata[i], error))
      return false;
  return true;
}

static bool
test_file (Testing *self, const char *path, GError **error)
{
  g_autoptr (LwOpened) opened = lw_cli_open (self->cli, path, error);
  const LwChip *chosen = opened ? lw_cli_find_chip (opened, path, self->chip_name, error) : NULL;
  bool tested = false;

  if (!chosen)
    return false;
  if (self->vectors_path)
    return test_chip (self, path, opened, chosen, error);

  for (guint i = 0; i < opened->project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (opened->project, i);
    if (chip->tests->len == 0 || (self->chip_name && chip != chosen))
      continue;
    if (!test_chip (self, path, opened, chip, error))
      return false;
    tested = true;
  }
  if (!tested) {
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
                 _ ("There are no stored tests to run. Give some with --vectors"));
    lw_cli_prefix_error (path, error);
  }
  return tested;
}

static LwExit
test_files (Testing *self)
{
  bool unusable = false;

  lw_json_begin_array (json_builder_begin_object (self->json), "results");
  for (char **path = self->cli->words; *path; path++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *file = g_filename_display_name (*path);

    if (test_file (self, *path, &error))
      continue;
    unusable = true;
    lw_cli_fail (error);
    json_builder_begin_object (self->json);
    lw_json_add_text (self->json, "file", file);
    lw_json_add_text (self->json, "verdict", "error");
    lw_json_add_text (self->json, "message", error->message);
    json_builder_end_object (self->json);
  }
  json_builder_end_array (self->json);
  lw_json_add_flag (self->json, "passed", !unusable && !self->failed);
  if (self->cli->json)
    lw_cli_print_json (self->json);
  return unusable ? LW_EXIT_UNUSABLE : self->failed ? LW_EXIT_FAILED : LW_EXIT_SUCCESS;
}

LwExit
lw_cli_test (LwCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonBuilder) json = json_builder_new ();
  Testing self = { cli, json };
  const GOptionEntry entries[] = {
    LW_CHIP_OPTION (&self.chip_name),
    LW_TEXT_OPTION ("vectors", &self.vectors_path, N_ ("A CSV file of inputs and expected outputs"),
                    N_ ("FILE")),
    G_OPTION_ENTRY_NULL,
  };
  LwExit status =
      lw_cli_parse (cli, entries, 1, G_MAXUINT, &error) ? test_files (&self) : lw_cli_fail (error);

  g_free (self.chip_name);
  g_free (self.vectors_path);
  return status;
}
