/* Help, bad usage and unusable files. */
#include "lw-cli-test.h"

static void
test_help (void)
{
  static const char *const commands[] = { "test",  "run",         "convert", "info",
                                          "check", "truth-table", "make",    "plugins" };
  g_autoptr (LwRun) overview = lw_test_cli ("--help");
  g_autoptr (LwRun) version = lw_test_cli ("--version");

  lw_assert_status (overview, 0);
  lw_assert_status (version, 0);
  g_assert_cmpstr (version->out, ==, "latchwork-cli " LW_VERSION "\n");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (LwRun) run = lw_test_cli (commands[i], "--help");
    g_autoptr (LwRun) asked = lw_test_cli ("help", commands[i]);
    g_autofree char *line = g_strdup_printf ("\n  %s ", commands[i]);

    lw_assert_contains (overview->out, line);
    lw_assert_status (run, 0);
    lw_assert_contains (run->out, "--json");
    g_assert_cmpstr (asked->out, ==, run->out);
  }
  lw_assert_contains (overview->out, "*.circ");
}

static void
test_bad_usage (void)
{
  g_autofree char *path = lw_save_sketch ("not.latch", "chip Not; in a; out y; not a y");

  lw_assert_unusable (lw_test_cli (NULL), "Usage");
  lw_assert_unusable (lw_test_cli ("simulate"), "no command “simulate”");
  lw_assert_unusable (lw_test_cli ("info"), "Usage");
  lw_assert_unusable (lw_test_cli ("info", path, path), "Usage");
  lw_assert_unusable (lw_test_cli ("info", path, "--fast"), "--fast");
  lw_assert_unusable (lw_test_cli ("convert", path, "not.jpg"), "must end in");
  lw_assert_unusable (lw_test_cli ("run", path, "--chip", "Nor"), "no chip “Nor”. Its chips are: Not");
  lw_assert_unusable (lw_test_cli ("run", path, "--set", "b=1"), "Its pins are: a, y");
  lw_assert_unusable (lw_test_cli ("run", path, "--set", "a=2"), "“2”");
  lw_assert_unusable (lw_test_cli ("run", path, "--set", "y=1"), "“y”");
  lw_assert_unusable (lw_test_cli ("run", path, "--cycles", "-1"), "negative");
}

static void
test_unusable_files (void)
{
  static const char *const files[][3] = {
    { "missing.latch", NULL, "missing.latch: No such file" },
    { "short.latch", "{\n  \"format\": \"latchwork\",\n  \"ver", "short.latch: It is cut short" },
    { "essay.latch", "Dear reader", "essay.latch: It is not a project" },
    { "newer.latch", "{\"format\": \"latchwork\", \"version\": 99}", "newer.latch: It was saved by a newer" },
  };
  static const char *const commands[] = { "test", "run", "info", "check", "truth-table", "convert" };
  g_autofree char *out = lw_test_scratch_path ("never.latch");

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *path =
        files[i][1] ? lw_test_write (files[i][0], files[i][1]) : lw_test_scratch_path (files[i][0]);

    for (guint j = 0; j < G_N_ELEMENTS (commands); j++)
      lw_assert_unusable (lw_test_cli (commands[j], path, g_str_equal (commands[j], "convert") ? out : NULL),
                          files[i][2]);
  }
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
}

static void
test_unwritable_output (void)
{
  g_autofree char *path = lw_save_sketch ("empty.latch", "chip Empty");
  g_autofree char *out = lw_test_scratch_path ("no folder/out.latch");

  lw_assert_unusable (lw_test_cli ("convert", path, out), "out.latch: No such file");
  lw_assert_unusable (lw_test_cli ("run", path, "--vcd", out), "out.latch: No such file");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/usage/help", test_help);
  g_test_add_func ("/usage/bad-usage", test_bad_usage);
  g_test_add_func ("/usage/unusable-files", test_unusable_files);
  g_test_add_func ("/usage/unwritable-output", test_unwritable_output);
  return g_test_run ();
}
