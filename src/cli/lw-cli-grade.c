#include "lw-cli-grade.h"

#include "lw-comparison.h"
#include "lw-failure.h"
#include "lw-hierarchy.h"

#define MAX_PRINTED_MISMATCHES 200

typedef struct {
  const LwGrading *options;
  const char *path;
  char *file;
  JsonBuilder *json;
} Submission;

static void
add_mismatch (JsonBuilder *json, const LwTable *table, const LwMismatch *mismatch)
{
  g_autofree char *expected = lw_value_format (mismatch->expected, mismatch->width, LW_RADIX_HEX);
  g_autofree char *actual = lw_value_format (mismatch->actual, mismatch->width, LW_RADIX_HEX);

  json_builder_begin_object (json);
  lw_json_add_integer (json, "row", mismatch->row + 1);
  if (mismatch->row < table->lines->len)
    lw_json_add_integer (json, "line", g_array_index (table->lines, guint, mismatch->row));
  lw_json_add_text (json, "pin", table->columns[mismatch->column]);
  lw_json_add_text (json, "expected", expected);
  lw_json_add_text (json, "actual", actual);
  json_builder_end_object (json);
}

char *
lw_grade_describe_mismatch (const LwJson *mismatch)
{
  return g_strdup_printf ("row %u, pin %s: expected %s, actual %s",
                          (guint)lw_json_get_integer (mismatch, "row", 0),
                          lw_json_get_text (mismatch, "pin", ""), lw_json_get_text (mismatch, "expected", ""),
                          lw_json_get_text (mismatch, "actual", ""));
}

/* Leaves the object open. */
static void
begin_verdict (Submission *self, const LwNetlist *netlist, const LwTable *table, const LwTestResult *result)
{
  guint n_wrong = result->mismatches->len;

  json_builder_begin_object (self->json);
  lw_json_add_text (self->json, "file", self->file);
  lw_json_add_text (self->json, "chip", netlist->chip->name);
  lw_json_add_text (self->json, "test", table->name);
  lw_json_add_text (self->json, "verdict", n_wrong > 0 ? "fail" : "pass");
  lw_json_add_integer (self->json, "rows", result->n_rows);
  lw_json_add_integer (self->json, "compared", result->n_compared);
  lw_json_add_integer (self->json, "wrong", n_wrong);
  lw_json_begin_array (self->json, "mismatches");
  for (guint i = 0; i < n_wrong && (self->options->cli->json || i < MAX_PRINTED_MISMATCHES); i++)
    add_mismatch (self->json, table, &g_array_index (result->mismatches, LwMismatch, i));
  json_builder_end_array (self->json);
  lw_cli_add_problems (self->json, netlist->project, result->problems);
}

static void
add_bare_verdict (JsonBuilder *json, const char *file, const char *verdict, const char *message)
{
  json_builder_begin_object (json);
  lw_json_add_text (json, "file", file);
  lw_json_add_text (json, "verdict", verdict);
  lw_json_add_text (json, "message", message);
  json_builder_end_object (json);
}

static bool
run_table (Submission *self, const LwNetlist *netlist, const LwTable *table, GError **error)
{
  g_autoptr (LwVectors) vectors = lw_vectors_new (netlist, table, error);
  g_autoptr (LwTestResult) result = vectors ? lw_vectors_test (vectors, NULL, error) : NULL;

  if (!result) {
    g_prefix_error (error, "%s: %s: ", self->file, table->name);
    return false;
  }
  begin_verdict (self, netlist, table, result);
  json_builder_end_object (self->json);
  return true;
}

static bool
compare_with_model (Submission *self, const LwNetlist *netlist, GError **error)
{
  const LwShape *shape = self->options->model->chip->shape;
  g_autoptr (LwComparison) comparison =
      lw_compare (netlist, self->options->model, self->options->seed, error);

  if (!comparison) {
    lw_cli_prefix_error (self->path, error);
    return false;
  }

  g_autofree const char **names = g_new0 (const char *, shape->n_pins + 1);
  for (guint i = 0; i < shape->n_pins; i++)
    names[i] = shape->pins[i].name;

  g_autoptr (LwTable) pins = lw_table_new (self->options->model_name, names);
  begin_verdict (self, netlist, pins, comparison->result);
  lw_json_add_flag (self->json, "exhaustive", comparison->exhaustive);
  if (comparison->counterexample)
    lw_json_add_text (self->json, "counterexample", comparison->counterexample);
  json_builder_end_object (self->json);
  return true;
}

/* Adds a failing verdict if it does not. */
static bool
keeps_to_allowed (Submission *self, const LwProject *project, const LwChip *top)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (project, top);

  for (guint i = 0; self->options->allowed && i < chips->len; i++) {
    const LwChip *chip = chips->pdata[i];

    for (guint j = 0; j < chip->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (chip, j);
      if (part->kind != LW_PART_BUILTIN ||
          g_strv_contains ((const char *const *)self->options->allowed, part->type_id))
        continue;

      g_autofree char *message =
          g_strdup_printf (_ ("“%s” uses the type %s, which is not allowed"), chip->name, part->type_id);
      add_bare_verdict (self->json, self->file, "fail", message);
      return false;
    }
  }
  return true;
}

static bool
test_chip (Submission *self, const LwOpened *opened, const LwChip *chip, GError **error)
{
  const LwGrading *options = self->options;

  if (!keeps_to_allowed (self, opened->project, chip))
    return true;

  g_autoptr (LwNetlist) netlist = lw_cli_compile (opened, self->path, chip, error);
  if (!netlist)
    return false;
  if (options->vectors_path) {
    g_autoptr (LwTable) table =
        lw_cli_parse_vectors (options->vectors, options->vectors_path, netlist, error);
    if (!table || !run_table (self, netlist, table, error))
      return false;
  }
  if (options->model)
    return compare_with_model (self, netlist, error);

  for (guint i = 0; !options->vectors_path && i < chip->tests->len; i++)
    if (!run_table (self, netlist, chip->tests->pdata[i], error))
      return false;
  return true;
}

static bool
test_file (Submission *self, GError **error)
{
  const LwGrading *options = self->options;
  g_autoptr (LwOpened) opened = lw_cli_open (options->cli, self->path, error);
  const LwChip *chosen =
      opened ? lw_cli_load_chip (opened, self->path, options->chip_name, options->loads, error) : NULL;
  bool tested = false;

  if (!chosen)
    return false;
  if (options->vectors_path || options->model)
    return test_chip (self, opened, chosen, error);

  for (guint i = 0; i < opened->project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (opened->project, i);
    if (chip->tests->len == 0 || (options->chip_name && chip != chosen))
      continue;
    if (!test_chip (self, opened, chip, error))
      return false;
    tested = true;
  }
  if (!tested) {
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
                 _ ("There are no stored tests to run. Give some with --vectors"));
    lw_cli_prefix_error (self->path, error);
  }
  return tested;
}

static char *
end_verdicts (JsonBuilder *json)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_array (json));

  return json_to_string (root, FALSE);
}

char *
lw_grade_file (const LwGrading *self, const char *path)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());
  g_autofree char *file = g_filename_display_name (path);
  g_autoptr (GError) error = NULL;

  if (!test_file (&(Submission){ self, path, file, json }, &error))
    add_bare_verdict (json, file, "error", error->message);
  return end_verdicts (json);
}

char *
lw_grade_without_result (const char *path, const char *verdict, const char *message)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_array (json_builder_new ());
  g_autofree char *file = g_filename_display_name (path);

  add_bare_verdict (json, file, verdict, message);
  return end_verdicts (json);
}
