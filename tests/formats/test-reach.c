/* An import reads nothing outside its file's folder that the user has not named. */
#include "lw-import-test.h"

#include <unistd.h>

#define INVERTER "circuit invert; in a 0 0; NOT_Gate 30 0; out y 30 0"
#define USES(path) "library " path "; @@invert 100 0; in a 70 0; out y 100 0"

/* These three give paths that last as long as the program. */
static const char *
keep (char *path)
{
  const char *kept = g_intern_string (path);

  g_free (path);
  return kept;
}

static const char *
save_circ (const char *name, const char *circuits)
{
  g_autofree char *xml = lw_circ_write ("2.7.1", circuits);

  return keep (lw_test_write (name, xml));
}

static const char *
make_link (const char *name, const char *target)
{
  const char *path = keep (lw_test_scratch_path (name));

  g_assert_cmpint (symlink (target, path), ==, 0);
  return path;
}

static LwOpened *
open_with (const char *path, const char *library, LwOpenFlags flags, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return lw_open_with_libraries (file, (const char *[]){ library, NULL }, lw_test_registry (), flags, NULL,
                                 error);
}

/* Asserts that it opens only once the folder that the error names is allowed. */
static void
assert_needs_folder (const char *path, LwOpenFlags flags, const char *folder)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (open_with (path, NULL, flags, &error));
  lw_assert_contains (error->message, "outside its own folder");
  g_assert_true (g_str_has_suffix (lw_reach_get_refused_folder (error), folder));

  g_autoptr (LwOpened) opened = open_with (path, lw_reach_get_refused_folder (error), flags, NULL);
  g_assert_nonnull (opened);
}

static void
test_paths (void)
{
  g_autofree char *absolute = g_strdup_printf (USES ("%s"), save_circ ("class2/model.circ", INVERTER));

  assert_needs_folder (save_circ ("class/up.circ", USES ("../class2/model.circ")), 0, "/class2");
  assert_needs_folder (save_circ ("class/back.circ", USES ("..\\class2\\model.circ")), 0, "/class2");
  assert_needs_folder (save_circ ("class/absolute.circ", absolute), 0, "/class2");
  assert_needs_folder (save_circ ("class/indirect.circ", "library up.circ; @@main 0 0"), 0, "/class2");
}

static void
test_links (void)
{
  save_circ ("hidden/model.circ", INVERTER);

  const char *by_file = save_circ ("links/by-file.circ", USES ("near.circ"));
  const char *near = make_link ("links/near.circ", "../hidden/model.circ");
  make_link ("links/below", "../hidden");
  assert_needs_folder (by_file, 0, "/hidden");
  assert_needs_folder (save_circ ("links/by-folder.circ", USES ("below/model.circ")), 0, "/hidden");
  assert_needs_folder (near, LW_OPEN_SUBMISSION, "/hidden");
  lw_opened_free (lw_test_open (near));
}

static void
test_own_folder (void)
{
  save_circ ("own/gates.circ", INVERTER);
  save_circ ("own/deep/middle.circ", USES ("../gates.circ"));
  save_circ ("own/top.circ", "library deep/middle.circ; @@main 100 0; in a 70 0; out y 100 0");
  make_link ("shortcut", "own");

  g_autofree char *problems = lw_assert_import (keep (lw_test_scratch_path ("shortcut/top.circ")), "a,y 0,1");
  g_assert_cmpstr (problems, ==, "");
}

static void
test_stand_ins (void)
{
  g_autofree char *course = g_path_get_dirname (save_circ ("course/parts.circ", INVERTER));
  g_autoptr (LwOpened) found =
      open_with (save_circ ("home/work.circ", USES ("C:\\lab\\parts.circ")), course, 0, NULL);
  g_autofree char *unused =
      lw_assert_import (save_circ ("home/unused.circ", "library ../course/parts.circ; in a 0 0"), NULL);

  g_assert_nonnull (found);
  lw_assert_contains (unused, "outside the circuit’s folder, but nothing uses it");

  save_circ ("home/parts.circ", "circuit invert; in a 0 0; out y 0 0");
  g_autofree char *copied =
      lw_assert_import (save_circ ("home/copy.circ", USES ("../course/parts.circ")), "a,y 1,1");
  lw_assert_contains (copied, "home/parts.circ” was read in its place");
}

static const char *
save_panda (const char *name, const char *circuit)
{
  g_autoptr (GBytes) file = lw_panda_write ("101", circuit, NULL);

  g_free (lw_test_write (name, ""));
  return keep (lw_test_write_bytes (name, file));
}

static void
test_wiredpanda (void)
{
  const char *player = save_panda ("pandas/player.panda", "31 0 0 1 0 audiobox=ding.wav");

  save_panda ("ics/inner.panda", "2 0 0");
  assert_needs_folder (save_panda ("pandas/user.panda", "22 0 0 0 0 name=../ics/inner.panda"), 0, "/ics");

  g_free (lw_test_write ("ics/ding.wav", "RIFF"));
  make_link ("pandas/ding.wav", "../ics/ding.wav");
  g_autofree char *problems = lw_assert_import (player, NULL);
  lw_assert_contains (problems, "its audio box beeps");
}

static void
test_digital_logic_sim (void)
{
  const char *description =
      keep (lw_test_write ("sim/ProjectDescription.json", "{\"AllCustomChipNames\":[\"A\"]}"));

  g_free (lw_test_write ("answers/A.json", "{\"Name\":\"A\"}"));
  make_link ("sim/Chips", "../answers");
  assert_needs_folder (description, 0, "/answers");
}

static void
test_command_line (void)
{
  g_autofree char *folder = g_path_get_dirname (save_circ ("private/model.circ", INVERTER));
  const char *path = save_circ ("handed-in/eve.circ", USES ("../private/model.circ"));
  const char *vectors = keep (lw_test_write ("not.csv", "a,y\n0,1\n"));
  g_autoptr (LwRun) refused = lw_test_cli ("test", path, "--vectors", vectors);
  g_autoptr (LwRun) allowed = lw_test_cli ("test", path, path, "--vectors", vectors, "--library", folder);

  lw_assert_status (refused, 2);
  lw_assert_contains (refused->err, "--library");
  lw_assert_status (allowed, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reach/paths", test_paths);
  g_test_add_func ("/reach/links", test_links);
  g_test_add_func ("/reach/own-folder", test_own_folder);
  g_test_add_func ("/reach/stand-ins", test_stand_ins);
  g_test_add_func ("/reach/wiredpanda", test_wiredpanda);
  g_test_add_func ("/reach/digital-logic-sim", test_digital_logic_sim);
  g_test_add_func ("/reach/command-line", test_command_line);
  return g_test_run ();
}
