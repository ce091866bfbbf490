/* Saving and opening, and what can go wrong with them. */
#include "lw-hand.h"
#include "lw-invariants.h"
#include "lw-shelf.h"
#include "lw-versions.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utime.h>

#define UNPRIVILEGED_USER 65534

static char *
write_project (const char *name, const char *sketch)
{
  g_autoptr (LwProject) project = lw_sketch ("%s", sketch);

  return lw_test_save (name, project);
}

/* With a time of its own, since two writes may fall in one tick of the file system's clock. */
static void
change_behind_its_back (const char *name, const char *sketch)
{
  static time_t time = 1000000000;
  g_autofree char *draft = write_project ("draft", sketch);
  g_autofree char *path = lw_test_scratch_path (name);

  time++;
  g_assert_no_errno (g_utime (draft, &(struct utimbuf){ time, time }));
  g_assert_no_errno (g_rename (draft, path));
}

static char *
read_text (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_holds (const char *path, const LwProject *project)
{
  g_autoptr (LwOpened) opened = lw_test_open (path);

  if (opened->problems->len > 0)
    g_error ("%s: %s", path, ((LwProblem *)opened->problems->pdata[0])->message);
  lw_assert_same_bytes (opened->project, project);
}

static void
save (LwStore *store, const char *path)
{
  g_autoptr (GError) error = NULL;

  lw_shelf_save (store, path, false, &error);
  g_assert_no_error (error);
  assert_holds (path, lw_shelf_project (store));
}

static void
test_unsaved_marker_is_exact (void)
{
  g_autofree char *path = write_project ("marker.latch", "in a");
  LwStore *store = lw_shelf_open (path, NULL);
  LwDocument *document = lw_store_get_document (store);

  g_assert_false (lw_shelf_is_modified (store));
  lw_shelf_edit (store, "One");
  g_assert_true (lw_shelf_is_modified (store));
  lw_document_undo (document);
  g_assert_false (lw_shelf_is_modified (store));
  lw_document_redo (document);
  save (store, path);
  g_assert_false (lw_shelf_is_modified (store));
  lw_document_undo (document);
  g_assert_true (lw_shelf_is_modified (store));
  lw_document_redo (document);
  g_assert_false (lw_shelf_is_modified (store));
  g_assert_false (lw_store_is_stale (store));
  lw_shelf_close (store);
}

static void
test_save_in_the_middle_of_gestures (void)
{
  g_autofree char *path = write_project ("gestures.latch", "in a; not:g");
  LwStore *store = lw_shelf_open (path, NULL);
  LwDocument *document = lw_store_get_document (store);
  LwHand hand = { document, lw_editor_new (document, 1) };
  g_autoptr (GAsyncResult) result = NULL;

  lw_hand_place (&hand, LW_ITEM_NOTE, "H", 0, 200);
  LwSelection *note = lw_hand_select (&hand, "H");
  lw_document_amend (document,
                     lw_edit_change_parts (lw_hand_project (&hand), 1, note, lw_change_label, "Ha\n"), "Type",
                     1, "note");
  lw_store_save_async (store, lw_store_get_file (store), false, lw_shelf_keep_result, &result);
  lw_document_amend (document,
                     lw_edit_change_parts (lw_hand_project (&hand), 1, note, lw_change_label, "Ha\nlf"),
                     "Type", 1, "note");
  lw_wait_until (result);
  g_assert_true (lw_shelf_is_modified (store));
  lw_document_undo (document);
  g_assert_false (lw_shelf_is_modified (store));
  assert_holds (path, lw_hand_project (&hand));

  lw_hand_click (&hand, lw_hand_pin (&hand, "a"), LW_MODIFIER_NONE);
  lw_hand_click (&hand, (LwPoint){ 60, 80 }, LW_MODIFIER_NONE);
  save (store, path);
  lw_hand_click (&hand, lw_hand_pin (&hand, "g.0"), LW_MODIFIER_NONE);
  g_assert_true (lw_hand_joined (&hand, "a", "g.0"));

  g_clear_object (&result);
  g_object_unref (hand.editor);
  lw_shelf_close (store);
}

static void
assert_failure_keeps_the_work (LwStore *store, const char *path, const char *old_text, const GError *error,
                               int cause)
{
  g_autofree char *text = read_text (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  g_assert_nonnull (error);
  lw_assert_contains (error->message, g_strerror (cause));
  g_assert_cmpstr (text, ==, old_text);
  g_assert_nonnull (g_dir_read_name (listing));
  g_assert_null (g_dir_read_name (listing));
  g_assert_true (lw_shelf_is_modified (store));
  save (store, path);
}

static void
test_full_disk (void)
{
  g_autofree char *path = write_project ("full/project.latch", "in a b c d");
  g_autofree char *text = read_text (path);
  LwStore *store = lw_shelf_open (path, NULL);
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  lw_shelf_edit (store, "One");
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ strlen (text) / 2, usual.rlim_max }));
  lw_shelf_save (store, path, false, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  assert_failure_keeps_the_work (store, path, text, error, EFBIG);
  lw_shelf_close (store);
}

static void
test_read_only_folder (void)
{
  g_autofree char *path = write_project ("locked/project.latch", "in a");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *scratch = g_path_get_dirname (folder);
  g_autofree char *text = read_text (path);
  LwStore *store = lw_shelf_open (path, NULL);
  g_autoptr (GError) error = NULL;
  uid_t user = geteuid ();

  /* Permissions do not bind root. */
  if (user == 0 && seteuid (UNPRIVILEGED_USER) != 0) {
    g_test_skip ("skipped: there is no user but root");
    lw_shelf_close (store);
    return;
  }
  g_assert_no_errno (seteuid (user));

  lw_shelf_edit (store, "One");
  g_assert_no_errno (g_chmod (scratch, 0711));
  g_assert_no_errno (g_chmod (path, 0666));
  g_assert_no_errno (g_chmod (folder, 0555));
  g_assert_no_errno (seteuid (user == 0 ? UNPRIVILEGED_USER : user));
  lw_shelf_save (store, path, false, &error);
  g_assert_no_errno (seteuid (user));
  g_assert_no_errno (g_chmod (folder, 0700));
  g_assert_no_errno (g_chmod (scratch, 0700));
  assert_failure_keeps_the_work (store, path, text, error, EACCES);
  lw_shelf_close (store);
}

static void
test_damaged_chip_costs_only_itself (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  for (guint i = 1; i < 10; i++)
    g_string_append_printf (sketch, "chip C%u; in a; out y; not a y;", i);
  g_string_append (sketch, "chip Top; in a; out y; @C4:i a y");

  g_autofree char *path = write_project ("damaged.latch", sketch->str);
  g_autofree char *whole = read_text (path);
  g_autoptr (GString) text = g_string_new (whole);
  g_string_overwrite (text, strstr (strstr (whole, "\"name\": \"C4\""), "\"parts\"") - whole, "\"pa#ts\"");
  g_free (lw_test_write ("damaged.latch", text->str));

  LwStore *store = lw_shelf_open (path, NULL);
  g_autoptr (LwHand) hand = lw_hand_new (lw_project_ref (lw_shelf_project (store)));
  const LwProject *project = lw_hand_project (hand);
  g_assert_null (lw_store_get_file (store));
  g_assert_cmpuint (lw_store_get_problems (store)->len, >, 0);
  lw_assert_contains (((LwProblem *)lw_store_get_problems (store)->pdata[0])->message, "C4");
  g_assert_cmpuint (project->chips->len, ==, 9);
  for (guint i = 0; i < 8; i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_project_export_chip (project, lw_project_get_chip (project, i)));
    lw_assert_vectors (rig, "a,y 0,1 1,0");
  }

  g_assert_true (lw_project_is_placeholder (project, lw_hand_part (hand, "i")));
  g_assert_cmpstr (lw_project_get_type_name (project, lw_hand_part (hand, "i")), ==, "C4");
  lw_hand_drag (hand, lw_hand_body (hand, "i"), (LwPoint){ 100, 200 }, LW_MODIFIER_NONE);
  g_assert_true (lw_hand_joined (hand, "a", "i.0") && lw_hand_joined (hand, "i.1", "y"));
  lw_assert_reopens (lw_hand_project (hand));
  lw_shelf_close (store);
}

static void
test_import_keeps_its_source (void)
{
  static const char circuit[] = "<project source=\"2.7.1\" version=\"1.0\"><main name=\"main\"/>"
                                "<circuit name=\"main\"/></project>";
  g_autofree char *path = lw_test_write ("lab.circ", circuit);
  g_autofree char *link = lw_test_scratch_path ("link.latch");
  g_autofree char *own = lw_test_scratch_path ("lab.latch");
  LwStore *store = lw_shelf_open (path, NULL);

  g_assert_null (lw_store_get_file (store));
  g_assert_no_errno (symlink (path, link));
  for (guint round = 0; round < 2; round++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (lw_shelf_save (store, path, true, &error));
    lw_assert_contains (error->message, "imported");
    g_assert_false (lw_shelf_save (store, link, true, NULL));
    save (store, own);
  }

  g_autofree char *text = read_text (path);
  g_assert_cmpstr (text, ==, circuit);
  g_assert_cmpstr (g_file_peek_path (lw_store_get_file (store)), ==, own);
  lw_shelf_close (store);
}

static void
test_change_on_disk (void)
{
  g_autofree char *path = write_project ("shared.latch", "chip Ours");
  LwStore *store = lw_shelf_open (path, NULL);

  lw_shelf_edit (store, "One");
  change_behind_its_back ("shared.latch", "chip Theirs");
  lw_wait_until (lw_store_is_stale (store));

  LwStore *fresh = lw_shelf_open (path, NULL);
  lw_store_reload (store, fresh);
  lw_shelf_close (fresh);
  g_assert_false (lw_store_is_stale (store) || lw_shelf_is_modified (store));
  g_assert_nonnull (lw_project_find_chip_by_name (lw_shelf_project (store), "Theirs"));
  lw_document_undo (lw_store_get_document (store));
  g_assert_nonnull (lw_project_find_chip_by_name (lw_shelf_project (store), "One"));
  save (store, path);

  g_assert_no_errno (g_unlink (path));
  lw_wait_until (lw_shelf_is_modified (store));
  save (store, path);
  g_assert_false (lw_shelf_is_modified (store));
  lw_shelf_close (store);
}

static guint
count_saves_of_two (LwStore *store)
{
  GAsyncResult *results[2] = { NULL };
  guint n_saved = 0;

  for (guint i = 0; i < 2; i++) {
    lw_shelf_edit (store, "More");
    lw_store_save_async (store, lw_store_get_file (store), false, lw_shelf_keep_result, &results[i]);
  }
  for (guint i = 0; i < 2; i++) {
    g_autoptr (GError) error = NULL;

    lw_wait_until (results[i]);
    n_saved += lw_store_save_finish (store, results[i], &error);
    g_assert_true (!error || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG));
    g_object_unref (results[i]);
  }
  return n_saved;
}

static void
test_saving_twice_overwrites_only_our_own (void)
{
  g_autofree char *path = lw_test_scratch_path ("twice.latch");

  change_behind_its_back ("twice.latch", "chip Ours");

  LwStore *store = lw_shelf_open (path, NULL);
  g_assert_cmpuint (count_saves_of_two (store), ==, 2);
  assert_holds (path, lw_shelf_project (store));
  change_behind_its_back ("twice.latch", "chip Theirs");
  g_assert_cmpuint (count_saves_of_two (store), ==, 0);
  g_assert_true (lw_store_is_stale (store));

  g_assert_true (lw_shelf_save (store, path, true, NULL));
  g_assert_false (lw_store_is_stale (store));

  g_autoptr (GPtrArray) versions = lw_versions_list (lw_store_get_file (store));
  g_autoptr (LwProject) theirs = lw_sketch ("chip Theirs");
  assert_holds (g_file_peek_path (((LwVersion *)versions->pdata[1])->file), theirs);
  lw_shelf_close (store);
}

static void
test_last_versions_are_kept (void)
{
  g_autofree char *path = write_project ("versions.latch", "chip Main");
  LwStore *store = lw_shelf_open (path, NULL);

  for (guint i = 0; i < LW_MAX_VERSIONS + 3; i++) {
    lw_shelf_edit (store, "More");
    save (store, path);
  }
  save (store, path);

  g_autoptr (GPtrArray) versions = lw_versions_list (lw_store_get_file (store));
  g_assert_cmpuint (versions->len, ==, 20);
  for (guint i = 0; i < versions->len; i++) {
    assert_holds (g_file_peek_path (((LwVersion *)versions->pdata[i])->file), lw_shelf_project (store));
    lw_document_undo (lw_store_get_document (store));
  }
  lw_shelf_close (store);
}

int
main (int argc, char **argv)
{
  g_autofree char *data = lw_test_scratch_path ("data");

  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saving/unsaved-marker-is-exact", test_unsaved_marker_is_exact);
  g_test_add_func ("/saving/save-in-the-middle-of-gestures", test_save_in_the_middle_of_gestures);
  g_test_add_func ("/saving/full-disk", test_full_disk);
  g_test_add_func ("/saving/read-only-folder", test_read_only_folder);
  g_test_add_func ("/saving/damaged-chip-costs-only-itself", test_damaged_chip_costs_only_itself);
  g_test_add_func ("/saving/import-keeps-its-source", test_import_keeps_its_source);
  g_test_add_func ("/saving/change-on-disk", test_change_on_disk);
  g_test_add_func ("/saving/saving-twice-overwrites-only-our-own", test_saving_twice_overwrites_only_our_own);
  g_test_add_func ("/saving/last-versions-are-kept", test_last_versions_are_kept);
  return g_test_run ();
}
