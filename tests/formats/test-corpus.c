/* The circuits that were recorded in the real Logisim and wiRedPanda. */
#include "lw-check.h"
#include "lw-import-test.h"
#include "lw-sheet.h"

static void
assert_case_passes (const char *path, const char *chip, const char *vectors)
{
  g_autoptr (LwRun) run =
      lw_test_cli ("test", path, "--vectors", vectors, g_str_equal (chip, "-") ? NULL : "--chip", chip);

  lw_assert_status (run, 0);
}

/* A wrong port position shows as a wire between unequal widths, or as a slanting one. */
static void
assert_wires_are_neat (const LwProject *project, const char *path)
{
  for (guint i = 0; i < project->chips->len; i++) {
    g_autoptr (LwSheet) sheet = lw_sheet_new (project, lw_project_get_chip (project, i));

    for (guint wire = 0; wire < sheet->chip->wires->len; wire++) {
      guint n_points;
      const LwPoint *points = lw_sheet_get_route (sheet, wire, &n_points);

      g_assert_cmpuint (sheet->nets->wire_nets[wire], <, LW_WIRE_MISMATCHED);
      for (guint point = 1; point < n_points; point++)
        if (points[point].x != points[point - 1].x && points[point].y != points[point - 1].y)
          g_test_fail_printf ("%s: a wire slants in %s at %g, %g", path, sheet->chip->name, points[point].x,
                              points[point].y);
    }
  }
}

static void
test_cases (gconstpointer corpus)
{
  g_autofree char *folder = lw_test_corpus_path (corpus);
  g_autofree char *list_path = folder ? g_build_filename (folder, "cases.tsv", NULL) : NULL;
  g_autofree char *converted = lw_test_scratch_path ("converted.latch");
  g_autofree char *list = NULL;

  if (!folder)
    return;
  g_assert_true (g_file_get_contents (list_path, &list, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strstrip (list), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);
  for (guint i = 1; lines[i]; i++) {
    g_auto (GStrv) fields = g_strsplit (lines[i], "\t", 3);
    g_autofree char *path = g_build_filename (folder, fields[0], NULL);
    g_autofree char *vectors = g_build_filename (folder, fields[2], NULL);
    g_autoptr (LwRun) conversion = lw_test_cli ("convert", path, converted, "--force");

    lw_assert_status (conversion, 0);
    assert_case_passes (path, fields[1], vectors);
    assert_case_passes (converted, fields[1], vectors);

    g_autoptr (LwOpened) opened = lw_test_open (converted);
    assert_wires_are_neat (opened->project, path);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/corpus/logisim", "logisim", test_cases);
  g_test_add_data_func ("/corpus/wiredpanda", "wiredpanda", test_cases);
  return g_test_run ();
}
