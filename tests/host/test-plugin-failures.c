/* Plugins that crash, hang or change while they are in use. */
#include "lw-paths.h"
#include "lw-plugins.h"
#include "lw-revive.h"
#include "lw-rig.h"

#include <glib/gstdio.h>
#include <string.h>

#define PLUGIN "org.example.fragile"
#define PROCESSOR PLUGIN ".processor"
#define BLAME "The plugin “Fragile” crashed (" PLUGIN

static char *
get_plugin (guint version)
{
  g_autofree char *file = g_strdup_printf ("fragile-%u.so", version);

  return g_test_build_filename (G_TEST_BUILT, "host", file, NULL);
}

static const LwModule *
install (LwRegistry *registry, guint version)
{
  g_autofree char *path = get_plugin (version);
  g_autoptr (GError) error = NULL;
  const LwModule *module = lw_plugins_install (registry, path, &error);

  g_assert_no_error (error);
  return module;
}

static void
uninstall (LwRegistry *registry)
{
  g_assert_true (lw_plugins_remove (registry, lw_plugins_find (registry, PLUGIN), NULL));
}

static LwRun *
run_with_request (const char *request, const char *action)
{
  g_autofree char *variable = g_strconcat ("FRAGILE=", request, NULL);
  g_autofree char *path = get_plugin (1);

  return lw_test_spawn (
      (const char *[]){ "env", variable, g_getenv ("LATCHWORK_CLI"), "plugins", action, path, NULL });
}

static void
test_found (gconstpointer data)
{
  const char *const *flaw = data;
  g_autoptr (LwRun) check = run_with_request (flaw[0], "check");

  lw_assert_status (check, 1);
  lw_assert_contains (check->out, flaw[1]);
}

static void
test_install_runs_the_callbacks (void)
{
  g_autoptr (LwRun) refused = run_with_request ("sound segv", "install");
  g_autoptr (LwRun) list = lw_test_cli ("plugins");
  /* The user is told of an impossible pin, and loses nothing. */
  g_autoptr (LwRun) accepted = run_with_request ("shape wide", "install");
  g_autoptr (LwRun) removed = lw_test_cli ("plugins", "remove", PLUGIN);

  lw_assert_status (refused, 2);
  lw_assert_contains (refused->err, "crashed in sound ()");
  g_assert_null (strstr (list->out, PLUGIN));
  lw_assert_status (accepted, 0);
  lw_assert_status (removed, 0);
}

static void
test_crash_in_the_library_keeps_it_from_loading (void)
{
  g_autoptr (LwRegistry) registry = lw_registry_new ();
  g_autofree char *path = get_plugin (1);

  g_setenv ("FRAGILE", "draw segv", TRUE);
  const LwModule *module = lw_registry_load_file (registry, path);
  g_unsetenv ("FRAGILE");
  g_assert_true (lw_plugins_has_crashed (module));
  lw_assert_contains (module->refusal, "crashed in draw ()");
}

/* It is written as text, since this process must not spring the trap. */
static char *
write_trap (const char *name, const char *request)
{
  g_autofree char *text =
      g_strdup_printf ("{'format':'latchwork','version':1,'chips':[{'id':1,'name':'Main','parts':["
                       "{'id':1,'type':'" PROCESSOR "','params':{'trap':'%s'},'at':[0,0]},"
                       "{'id':2,'kind':'pin','label':'y','direction':'out','width':8,'at':[200,0]}],"
                       "'wires':[{'id':3,'from':[1,'out'],'to':[2,'pin']}]}]}",
                       request);

  return lw_test_write (name, g_strdelimit (text, "'", '"'));
}

static void
test_command_line_names_it (void)
{
  static const char *const requests[] = { "shape segv",       "reset abort",   "evaluate segv",
                                          "evaluate library", "evaluate jump", "evaluate exit",
                                          "evaluate recurse" };
  g_autofree char *drawn = write_trap ("drawn.latch", "draw segv");
  g_autofree char *picture = lw_test_scratch_path ("drawn.svg");

  install (lw_test_registry (), 1);
  for (guint i = 0; i < G_N_ELEMENTS (requests); i++) {
    g_autofree char *path = write_trap ("trap.latch", requests[i]);
    g_autoptr (LwRun) run = lw_test_cli ("run", path);

    lw_assert_status (run, 2);
    lw_assert_contains (run->err, BLAME);
  }

  g_autoptr (LwRun) convert = lw_test_cli ("convert", drawn, picture);
  lw_assert_status (convert, 2);
  lw_assert_contains (convert->err, BLAME);
  uninstall (lw_test_registry ());
}

static void
test_grading_names_it_for_that_file_alone (void)
{
  g_autofree char *bad = write_trap ("bad.latch", "evaluate segv");
  g_autofree char *good = write_trap ("good.latch", "");
  g_autofree char *vectors = lw_test_write ("one.csv", "y\n1\n");

  install (lw_test_registry (), 1);
  g_autoptr (LwRun) run = lw_test_cli ("test", bad, good, "--vectors", vectors);
  g_autoptr (LwRun) json = lw_test_cli ("test", bad, good, "--vectors", vectors, "--json");
  uninstall (lw_test_registry ());

  lw_assert_status (run, 2);
  lw_assert_contains (run->err, "bad.latch: " BLAME);
  lw_assert_contains (run->out, "1 of 2 files passed");
  lw_assert_contains (json->out, BLAME);
}

/* As cp does, it writes into any file that is there. */
static char *
put_in_build_folder (guint version)
{
  g_autofree char *built = get_plugin (version);
  g_autofree char *contents = NULL;
  char *path = lw_test_scratch_path ("build/fragile.so");
  g_autofree char *dir = g_path_get_dirname (path);
  gsize size;

  g_mkdir_with_parents (dir, 0700);
  g_assert_true (g_file_get_contents (built, &contents, &size, NULL));
  g_assert_true (
      g_file_set_contents_full (path, contents, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_setenv ("LATCHWORK_PLUGIN_PATH", dir, TRUE);
  return path;
}

static const char *
refresh_version (LwRegistry *registry)
{
  lw_registry_refresh (registry);

  const LwType *type = lw_registry_find_type (registry, PROCESSOR);
  return type ? type->plugin->version : NULL;
}

static void
test_a_build_folder_is_followed_and_beats_the_installed_copy (void)
{
  g_autoptr (LwRegistry) registry = lw_registry_new_default ();
  const LwType *installed = install (registry, 1)->types->pdata[0];
  g_autofree char *path = put_in_build_folder (2);

  g_assert_cmpstr (refresh_version (registry), ==, "2");
  g_free (put_in_build_folder (1));
  g_assert_cmpstr (refresh_version (registry), ==, "1");
  g_assert_true (lw_registry_find_type (registry, PROCESSOR) != installed);

  g_unlink (path);
  lw_registry_refresh (registry);
  g_assert_true (lw_registry_find_type (registry, PROCESSOR) == installed);
  uninstall (registry);
  g_unsetenv ("LATCHWORK_PLUGIN_PATH");
}

static void
test_disabled_after_a_crash_until_enabled_or_mended (void)
{
  g_autofree char *path = put_in_build_folder (1);
  g_autofree char *project = write_trap ("good.latch", "");
  g_autoptr (LwRegistry) registry = lw_registry_new_default ();

  g_assert_true (
      lw_plugins_set_standing (registry, lw_plugins_find (registry, PLUGIN), LW_STANDING_CRASHED, NULL));
  g_autoptr (LwRun) without = lw_test_cli ("run", project);
  lw_assert_status (without, 2);
  lw_assert_contains (without->err, "plugins enable " PLUGIN);

  g_autoptr (LwRun) enable = lw_test_cli ("plugins", "enable", PLUGIN);
  lw_assert_status (enable, 0);
  g_assert_cmpstr (refresh_version (registry), ==, "1");

  g_assert_true (
      lw_plugins_set_standing (registry, lw_plugins_find (registry, PLUGIN), LW_STANDING_CRASHED, NULL));
  g_assert_null (refresh_version (registry));
  g_free (put_in_build_folder (2));
  g_assert_cmpstr (refresh_version (registry), ==, "2");

  g_autoptr (LwRun) disable = lw_test_cli ("plugins", "disable", PLUGIN);
  lw_assert_status (disable, 0);
  g_free (put_in_build_folder (1));
  g_assert_null (refresh_version (registry));
  g_unsetenv ("LATCHWORK_PLUGIN_PATH");
}

static void
assert_output (LwDocument *document, const char *expected)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (lw_document_get_project (document)));

  lw_assert_values (rig, "y", expected);
}

static void
test_undo_keeps_to_the_loaded_code (void)
{
  LwRegistry *registry = lw_test_registry ();

  install (registry, 1);
  g_autoptr (LwProject) first = lw_sketch ("out y:8; " PROCESSOR " _ y");
  g_autoptr (LwProject) belated = lw_sketch ("out y:8; " PROCESSOR " size=3 _ y");
  g_autoptr (LwDocument) document = lw_document_new (first);
  lw_document_commit (document, lw_sketch ("out y:8; " PROCESSOR " size=2 _ y"), "Edit", LW_NO_ID);
  assert_output (document, "1");

  install (registry, 2);
  lw_document_revive (document, registry);
  assert_output (document, "2");
  g_assert_cmpstr (lw_document_get_undo_label (document), ==, "Edit");
  lw_document_undo (document);
  assert_output (document, "2");
  g_assert_false (lw_document_is_modified (document));

  uninstall (registry);
  lw_document_revive (document, registry);
  g_assert_false (lw_document_is_modified (document));
  lw_document_redo (document);
  assert_output (document, "U");
  lw_document_commit (document, lw_project_ref (belated), "Late", LW_NO_ID);
  assert_output (document, "U");
}

int
main (int argc, char **argv)
{
  static const char *const flaws[][2] = {
    { "shape segv", "processor” crashed in shape () (Segmentation fault)" },
    { "build abort", "built” crashed in build () (Aborted)" },
    { "input segv", "crashed in input ()" },
    { "input-key segv", "crashed in input ()" },
    { "reset segv", "crashed in reset ()" },
    { "unknown segv", "crashed in reset ()" },
    { "evaluate recurse", "crashed in evaluate ()" },
    { "update exit", "crashed in update () (it ended the program)" },
    { "update overrun", "crashed in update ()" },
    { "timer jump", "crashed in timer ()" },
    { "event segv", "crashed in event ()" },
    { "event-key segv", "crashed in event ()" },
    { "edge segv", "crashed in event ()" },
    { "draw segv", "crashed in draw ()" },
    { "live segv", "crashed in draw ()" },
    { "draw_display library", "crashed in draw_display ()" },
    { "text segv", "crashed in text ()" },
    { "sound segv", "crashed in sound ()" },
    { "sound hang", "hung in sound ()" },
    { "size segv", "size=13: Chip type" },
    { "both segv", "left=true, right=true: Chip type" },
    { "long segv", "WWW…: Chip type" },
    { "shape wide", "left=true: Chip type “" PROCESSOR "” has an impossible pin" },
    { "evaluate write", "is not deterministic" },
    { "update misuse", "makes a wrong call in update (): lw_io_get" },
    { "draw save", "a cairo_save () is never restored" },
    { "draw scale", "spoils the Cairo context in draw ()" },
  };
  g_autofree char *data = lw_test_scratch_path ("data");

  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (flaws); i++) {
    g_autofree char *path = g_strconcat ("/plugin-failures/check/", flaws[i][0], NULL);
    g_test_add_data_func (g_strdelimit (path, " ", '-'), flaws[i], test_found);
  }
  g_test_add_func ("/plugin-failures/install", test_install_runs_the_callbacks);
  g_test_add_func ("/plugin-failures/load", test_crash_in_the_library_keeps_it_from_loading);
  g_test_add_func ("/plugin-failures/command-line", test_command_line_names_it);
  g_test_add_func ("/plugin-failures/grading", test_grading_names_it_for_that_file_alone);
  g_test_add_func ("/plugin-failures/build-folder",
                   test_a_build_folder_is_followed_and_beats_the_installed_copy);
  g_test_add_func ("/plugin-failures/disabled", test_disabled_after_a_crash_until_enabled_or_mended);
  g_test_add_func ("/plugin-failures/undo", test_undo_keeps_to_the_loaded_code);
  return g_test_run ();
}
