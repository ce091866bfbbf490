#include "lw-format-test.h"

#include "latch/lw-latch.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

char *
lw_read_fixture (const char *relative)
{
  g_autofree char *path = lw_test_fixture_path (relative);
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

char *
lw_format_project (const LwProject *project)
{
  g_autoptr (GBytes) bytes = lw_latch_write (project);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

LwProject *
lw_parse_project (const char *text, GPtrArray *problems)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GPtrArray) unexpected = lw_problems_new ();
  g_autoptr (GError) error = NULL;
  LwProject *project =
      lw_latch_read (bytes, lw_test_registry (), false, problems ? problems : unexpected, &error);
  g_autofree char *messages = lw_join_problems (unexpected);

  g_assert_no_error (error);
  g_assert_cmpstr (messages, ==, "");
  return project;
}

char *
lw_replace (const char *text, const char *old, const char *replacement)
{
  GString *result = g_string_new (text);

  lw_assert_contains (text, old);
  g_string_replace (result, old, replacement, 1);
  return g_string_free (result, FALSE);
}

char *
lw_join_problems (const GPtrArray *problems)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (text, "%s\n", ((LwProblem *)problems->pdata[i])->message);
  return g_string_free (text, FALSE);
}

char *
lw_write_zip (const char *relative, const char *const *entries)
{
  char *path = lw_test_scratch_path (relative);
  struct archive *zip = archive_write_new ();

  archive_write_set_format_zip (zip);
  archive_write_set_options (zip, "compression-level=1");
  g_assert_cmpint (archive_write_open_filename (zip, path), ==, ARCHIVE_OK);
  for (; *entries; entries += 2) {
    struct archive_entry *entry = archive_entry_new ();

    archive_entry_set_pathname (entry, entries[0]);
    archive_entry_set_mode (entry, AE_IFREG | 0644);
    g_assert_cmpint (archive_write_header (zip, entry), ==, ARCHIVE_OK);
    g_assert_cmpint (archive_write_data (zip, entries[1], strlen (entries[1])), ==, strlen (entries[1]));
    archive_entry_free (entry);
  }
  g_assert_cmpint (archive_write_free (zip), ==, ARCHIVE_OK);
  return path;
}

void
lw_assert_round_trip (const LwProject *project)
{
  g_autofree char *saved = lw_format_project (project);
  g_autoptr (LwProject) reopened = lw_parse_project (saved, NULL);
  g_autofree char *again = lw_format_project (reopened);
  g_auto (GStrv) lines = g_strsplit_set (saved, "\n", -1);
  g_auto (GStrv) lines_again = g_strsplit_set (again, "\n", -1);

  /* By lines, so that a failure can be read. */
  g_assert_cmpstrv (lines_again, lines);
  g_assert_true (lw_project_same_circuit (project, reopened));
}

void
lw_assert_refused (const char *path, const char *cause)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (lw_open (file, lw_test_registry (), LW_OPEN_DEFAULT, NULL, &error));
  lw_assert_contains (error->message, name);
  lw_assert_contains (error->message, cause);
}
