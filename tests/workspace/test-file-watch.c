/* Noticing changes by other programs. */
#include "lw-file-watch.h"
#include "lw-shelf.h"
#include "lw-sketch.h"
#include "lw-test.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
count_cb (guint *count)
{
  (*count)++;
}

static LwFileWatch *
watch_path (const char *path, guint *count)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  LwFileWatch *watch = lw_file_watch_new (file);

  g_signal_connect_swapped (watch, "changed", G_CALLBACK (count_cb), count);
  return watch;
}

static void
test_made_and_deleted (void)
{
  g_autofree char *path = lw_test_scratch_path ("program.hex");
  g_autofree char *other_path = lw_test_write ("other.hex", "1");
  guint n_changes = 0;
  guint n_other_changes = 0;
  LwFileWatch *watch = watch_path (path, &n_changes);
  LwFileWatch *other = watch_path (other_path, &n_other_changes);

  g_free (lw_test_write ("program.hex", ""));
  g_free (lw_test_write ("program.hex", "1 2"));
  lw_wait_until (n_changes > 0);
  g_assert_no_errno (g_unlink (path));
  lw_wait_until (n_changes > 1);
  g_assert_cmpuint (n_changes, ==, 2);
  g_assert_cmpuint (n_other_changes, ==, 0);
  g_assert_finalize_object (watch);
  g_assert_finalize_object (other);
}

/* As through the document portal, the folder that is watched hears nothing of this change. */
static void
test_change_that_no_monitor_sees (void)
{
  g_autoptr (LwProject) project = lw_sketch ("in a");
  g_autofree char *path = lw_test_save ("elsewhere/project.latch", project);
  g_autofree char *link = lw_test_scratch_path ("link.latch");

  g_assert_no_errno (symlink (path, link));

  LwStore *store = lw_shelf_open (link, NULL);
  g_assert_nonnull (lw_store_get_file (store));
  g_assert_no_errno (g_unlink (path));
  lw_wait_until (lw_shelf_is_modified (store));
  g_free (lw_test_write ("elsewhere/project.latch", "Changed"));
  lw_wait_until (lw_store_is_stale (store));
  lw_shelf_close (store);
}

int
main (int argc, char **argv)
{
  g_autofree char *data = lw_test_scratch_path ("data");

  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file-watch/made-and-deleted", test_made_and_deleted);
  g_test_add_func ("/file-watch/change-that-no-monitor-sees", test_change_that_no_monitor_sees);
  return g_test_run ();
}
