/* The recorded values of real Digital Logic Sim projects. */
#include "lw-cli-test.h"

/* Sanitizers make loading several times slower, so they get a sample unless the run is thorough. */
#ifdef __SANITIZE_ADDRESS__
#define STRIDE (g_test_thorough () ? 1 : 13)
#else
#define STRIDE 1
#endif

/* Converts each project only once. The path belongs to @converted. */
static const char *
convert (GHashTable *converted, const char *source, const char *name)
{
  if (!g_hash_table_contains (converted, name)) {
    g_autofree char *relative = g_strconcat (name, ".latch", NULL);
    char *path = lw_test_scratch_path (relative);
    g_autoptr (LwRun) run = lw_test_cli ("convert", source, path);

    lw_assert_status (run, 0);
    g_hash_table_insert (converted, g_strdup (name), path);
  }
  return g_hash_table_lookup (converted, name);
}

static void
test_cases (gconstpointer as_latch)
{
  g_autofree char *corpus = lw_test_corpus_path ("dls");

  if (!corpus)
    return;

  g_autoptr (GHashTable) converted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *list = g_build_filename (corpus, "cases.tsv", NULL);
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (list, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);
  for (guint i = 1; i < g_strv_length (lines); i += STRIDE) {
    g_auto (GStrv) cells = g_strsplit (lines[i], "\t", 3);
    g_autofree char *source = g_build_filename (corpus, cells[0], NULL);
    g_autofree char *vectors = g_build_filename (corpus, cells[2], NULL);
    g_autoptr (LwRun) run = lw_test_cli ("test", as_latch ? convert (converted, source, cells[0]) : source,
                                         "--chip", cells[1], "--vectors", vectors);

    lw_assert_status (run, 0);
    lw_assert_contains (run->out, "PASS");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/corpus/dls/directly", NULL, test_cases);
  g_test_add_data_func ("/corpus/dls/converted", GINT_TO_POINTER (true), test_cases);
  return g_test_run ();
}
