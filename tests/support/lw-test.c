#include "lw-test.h"

#include "latch/lw-latch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *scratch_dir;

LwRegistry *
lw_test_registry (void)
{
  static LwRegistry *registry;

  if (!registry)
    registry = lw_registry_new_default ();
  return registry;
}

char *
lw_test_corpus_path (const char *relative)
{
  const char *corpus = g_getenv ("LATCHWORK_CORPUS");

  if (corpus && *corpus)
    return g_build_filename (corpus, relative, NULL);
  g_test_skip ("skipped: LATCHWORK_CORPUS is not set");
  return NULL;
}

char *
lw_test_fixture_path (const char *relative)
{
  return g_test_build_filename (G_TEST_DIST, "fixtures", relative, NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

static void
remove_scratch (void)
{
  nftw (scratch_dir, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *
lw_test_scratch_path (const char *relative)
{
  if (!scratch_dir) {
    scratch_dir = g_dir_make_tmp ("latchwork-test-XXXXXX", NULL);
    g_assert_nonnull (scratch_dir);
    g_assert_cmpint (atexit (remove_scratch), ==, 0);
  }
  return g_build_filename (scratch_dir, relative, NULL);
}

char *
lw_test_write (const char *relative, const char *contents)
{
  char *path = lw_test_scratch_path (relative);
  g_autofree char *dir = g_path_get_dirname (path);

  g_mkdir_with_parents (dir, 0700);
  /* GLib 2.74 does not shorten a file that it writes in place. */
  (void)remove (path);
  g_assert_true (g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

char *
lw_test_save (const char *relative, const LwProject *project)
{
  g_autoptr (GBytes) bytes = lw_latch_write (project);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return lw_test_write (relative, text);
}

LwOpened *
lw_test_open (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  LwOpened *opened = lw_open (file, lw_test_registry (), LW_OPEN_DEFAULT, NULL, &error);

  g_assert_no_error (error);
  return opened;
}

LwRun *
lw_test_spawn (const char *const *argv)
{
  LwRun *run = g_new0 (LwRun, 1);
  g_autoptr (GError) error = NULL;
  int status;

  g_spawn_sync (NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err, &status,
                &error);
  g_assert_no_error (error);
  /* A sanitizer exits with a status that could pass for the program's own. */
  if (!WIFEXITED (status) || strstr (run->err, "Sanitizer") || strstr (run->err, "runtime error") ||
      strstr (run->err, "CRITICAL"))
    g_error ("%s crashed: %s", argv[0], run->err);
  run->status = WEXITSTATUS (status);
  return run;
}

LwRun *
lw_test_cli_argv (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, g_getenv ("LATCHWORK_CLI"));
  g_strv_builder_addv (builder, (const char **)arguments);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return lw_test_spawn ((const char *const *)argv);
}

void
lw_run_free (LwRun *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

void
lw_assert_contains_at (const char *place, const char *text, const char *part)
{
  if (!text || !strstr (text, part))
    g_error ("%s: “%s” is not in: %s", place, part, text ? text : "(nothing)");
}

void
lw_assert_status_at (const char *place, const LwRun *run, int expected)
{
  if (run->status != expected)
    g_error ("%s: exit status %d, not %d:\n%s%s", place, run->status, expected, run->out, run->err);
}
