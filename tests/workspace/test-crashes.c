/* Work survives the program being killed. The victim is this program, run again with "--victim". */
#include "lw-invariants.h"
#include "lw-shelf.h"
#include "lw-sketch.h"
#include "lw-test.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define N_KILLS 50

static const char *program;

static LwProject *
make_version (guint number)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 20 + 10 * number; i++)
    g_string_append_printf (text, "in a%u;", i);
  return lw_sketch ("%s", text->str);
}

static void
say_ready (void)
{
  g_assert_cmpint (write (STDOUT_FILENO, "\n", 1), ==, 1);
}

/* The next save is always queued before the last has ended, so a kill cannot fall between two. */
static void
save_for_ever (LwStore *store)
{
  GAsyncResult *results[2] = { NULL };

  for (guint i = 0;; i++) {
    lw_document_commit (lw_store_get_document (store), make_version (i % 2), "Edit", LW_NO_ID);
    lw_store_save_async (store, lw_store_get_file (store), false, lw_shelf_keep_result, &results[i % 2]);
    if (i == 0) {
      say_ready ();
      continue;
    }
    lw_wait_until (results[!(i % 2)]);
    g_assert_true (lw_store_save_finish (store, results[!(i % 2)], NULL));
    g_clear_object (&results[!(i % 2)]);
  }
}

static guint
count_files (const char *suffix)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "latchwork", "recovery", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    count += g_str_has_suffix (name, suffix);
  return count;
}

static void
wait_for_copies (guint count)
{
  while (count_files (count > 0 ? ".ini" : "") != count)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
}

static void
edit_and_wait (LwStore *store)
{
  LwStore *untitled = lw_store_new (lw_shelf_project (store), NULL);

  lw_shelf_edit (store, "Named work");
  lw_shelf_edit (untitled, "Untitled work");
  wait_for_copies (2);
  say_ready ();
  lw_wait_until (false);
}

static GSubprocess *
start_victim (const char *task, const char *path)
{
  g_autoptr (GError) error = NULL;
  GSubprocess *victim =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, program, "--victim", task, path, NULL);
  char ready;

  g_assert_no_error (error);
  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (victim), &ready, 1, NULL, NULL), ==, 1);
  return victim;
}

static void
kill_victim (GSubprocess *victim)
{
  g_subprocess_force_exit (victim);
  g_assert_true (g_subprocess_wait (victim, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (victim), ==, SIGKILL);
  g_object_unref (victim);
}

static guint
count_abandoned (void)
{
  g_autoptr (GPtrArray) abandoned = lw_recovery_claim_abandoned ();

  return abandoned->len;
}

static void
test_unsaved_work_is_offered (void)
{
  g_autoptr (LwProject) project = make_version (0);
  g_autofree char *path = lw_test_save ("adder.latch", project);
  GSubprocess *victim = start_victim ("edit", path);

  g_assert_cmpuint (count_abandoned (), ==, 0);
  kill_victim (victim);
  /* Being offered does not use it up. */
  g_assert_cmpuint (count_abandoned (), ==, 2);

  g_autoptr (GPtrArray) abandoned = lw_recovery_claim_abandoned ();
  guint n_named = 0;
  while (abandoned->len > 0) {
    LwStore *store = lw_shelf_open (NULL, g_ptr_array_steal_index (abandoned, 0));
    bool named = lw_store_get_file (store) != NULL;

    g_assert_cmpuint (count_abandoned (), ==, 0);
    g_assert_true (lw_shelf_is_modified (store));
    g_assert_false (lw_store_is_stale (store));
    g_assert_cmpstr (lw_store_get_name (store), ==, named ? "adder" : "Untitled");
    g_assert_nonnull (
        lw_project_find_chip_by_name (lw_shelf_project (store), named ? "Named work" : "Untitled work"));
    if (named) {
      g_assert_true (lw_shelf_save (store, g_file_peek_path (lw_store_get_file (store)), false, NULL));
      lw_shelf_abandon (store);
    } else {
      lw_shelf_close (store);
    }
    n_named += named;
  }
  g_assert_cmpuint (n_named, ==, 1);
  g_assert_cmpuint (count_files (""), ==, 0);
}

static void
keep_message_cb (char **slot, const char *message)
{
  g_assert_null (*slot);
  *slot = g_strdup (message);
}

static void
test_failed_autosave_says_so_and_tries_again (void)
{
  g_autofree char *folder = lw_test_scratch_path ("data/latchwork/recovery");
  g_autoptr (LwProject) project = make_version (0);
  LwStore *store = lw_store_new (project, NULL);
  g_autofree char *message = NULL;

  g_rmdir (folder);
  g_free (lw_test_write ("data/latchwork/recovery", "A file in the folder's way"));
  g_signal_connect_swapped (store, "autosave-failed", G_CALLBACK (keep_message_cb), &message);
  lw_shelf_edit (store, "Work");
  lw_wait_until (message);
  lw_assert_contains (message, g_strerror (ENOTDIR));

  g_assert_no_errno (g_unlink (folder));
  wait_for_copies (1);
  lw_document_undo (lw_store_get_document (store));
  lw_shelf_abandon (store);
  g_assert_cmpuint (count_files (""), ==, 0);
}

static void
test_killed_while_saving (void)
{
  g_autoptr (LwProject) small = make_version (0);
  g_autoptr (LwProject) large = make_version (1);
  g_autofree char *path = lw_test_save ("killed.latch", large);

  for (guint i = 0; i < N_KILLS; i++) {
    GSubprocess *victim = start_victim ("save", path);

    /* Only so that the kills fall at different stages. */
    g_usleep (500UL * i);
    kill_victim (victim);

    g_autoptr (LwOpened) opened = lw_test_open (path);
    g_assert_cmpuint (opened->problems->len, ==, 0);
    lw_assert_same_bytes (opened->project, lw_project_same_circuit (opened->project, small) ? small : large);
  }
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "--victim"))
    (g_str_equal (argv[2], "save") ? save_for_ever : edit_and_wait) (lw_shelf_open (argv[3], NULL));

  g_autofree char *data = lw_test_scratch_path ("data");
  program = argv[0];
  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/crashes/unsaved-work-is-offered", test_unsaved_work_is_offered);
  g_test_add_func ("/crashes/failed-autosave-says-so-and-tries-again",
                   test_failed_autosave_says_so_and_tries_again);
  g_test_add_func ("/crashes/killed-while-saving", test_killed_while_saving);
  return g_test_run ();
}
