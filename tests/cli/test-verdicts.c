/* What the test command says of one file. */
#include "lw-cli-test.h"

#define XOR "chip XOR; in a b; out y; xor a b y"

static LwRun *
test_xor (const char *csv, const char *option)
{
  g_autofree char *path = lw_save_sketch ("xor.latch", XOR);
  g_autofree char *vectors = lw_test_write ("xor.csv", csv);

  return lw_test_cli ("test", path, "--vectors", vectors, option);
}

static void
test_changed_cell (void)
{
  g_autoptr (LwRun) right = test_xor ("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", NULL);
  g_autoptr (LwRun) wrong = test_xor ("a,b,y\n0,0,0\n0,1,1\n1,0,0\n1,1,0\n", NULL);

  lw_assert_status (right, 0);
  lw_assert_contains (right->out, "XOR (4 values, in 4 rows)");
  g_assert_cmpstr (right->err, ==, "");
  lw_assert_status (wrong, 1);
  lw_assert_contains (wrong->out, "row 3");
  lw_assert_contains (wrong->out, "pin y: expected 0, actual 1");
  lw_assert_contains (wrong->out, "1 of 4 values wrong");
}

static void
test_json (void)
{
  g_autoptr (LwRun) run = test_xor ("a,b,y\n0,0,0\n\n1,U,1\n", "--json");
  g_autoptr (LwJson) root = lw_parse_output (run);
  const LwJson *verdict = lw_json_get_element (lw_json_get (root, "results"), 0);
  const LwJson *mismatch = lw_json_get_element (lw_json_get (verdict, "mismatches"), 0);

  lw_assert_status (run, 1);
  g_assert_false (lw_json_get_flag (root, "passed", true));
  g_assert_cmpstr (lw_json_get_text (verdict, "verdict", NULL), ==, "fail");
  g_assert_cmpint (lw_json_get_integer (mismatch, "row", 0), ==, 2);
  g_assert_cmpint (lw_json_get_integer (mismatch, "line", 0), ==, 4);
  g_assert_cmpstr (lw_json_get_text (mismatch, "pin", NULL), ==, "y");
  g_assert_cmpstr (lw_json_get_text (mismatch, "actual", NULL), ==, "U");
}

static void
test_unusable_vectors (void)
{
  lw_assert_unusable (test_xor ("a,b,sum\n0,0,0\n", NULL), "no pin or probe “sum”. Its pins are: a, b, y");
  lw_assert_unusable (test_xor ("a,b,y\n0,2,0\n", NULL),
                      "xor.csv: In row 1 (line 2), “2” is no value for “b”");
  lw_assert_unusable (test_xor ("", NULL), "xor.csv: It is empty");
  lw_assert_unusable (test_xor ("a,b,y\n", NULL), "no rows");
}

static void
test_piped_vectors_serve_every_file (void)
{
  g_autofree char *path = lw_save_sketch ("xor.latch", XOR);
  g_autoptr (LwRun) run = lw_test_spawn ((const char *[]){
      "/bin/sh", "-c",
      "printf 'a,b,y\\n0,1,1\\n' | \"$LATCHWORK_CLI\" test \"$0\" \"$0\" --vectors /dev/stdin", path, NULL });

  lw_assert_status (run, 0);
  lw_assert_contains (run->out, "2 of 2 files passed");
}

/* As in the log of a build, where both streams go to one file. */
static void
test_messages_stay_in_order (void)
{
  g_autofree char *path = lw_test_fixture_path ("latch/version-1.latch");
  g_autoptr (LwRun) run = lw_test_spawn (
      (const char *[]){ "/bin/sh", "-c", "\"$LATCHWORK_CLI\" test \"$0\" \"$0.gone\" 2>&1", path, NULL });

  g_assert_true (
      g_regex_match_simple ("^[^\n]*“from_a_later_plugin” is not known[^\n]*\nPASS .*No such file.*ERROR",
                            run->out, G_REGEX_DOTALL, 0));
}

static void
test_stored (void)
{
  g_autofree char *fixture = lw_test_fixture_path ("latch/version-1.latch");
  g_autofree char *untested = lw_save_sketch ("untested.latch", XOR);
  g_autoptr (LwRun) all = lw_test_cli ("test", fixture);
  g_autoptr (LwRun) one = lw_test_cli ("test", fixture, "--chip", "main");

  lw_assert_status (all, 0);
  lw_assert_contains (all->out, "非门: Inverts");
  lw_assert_contains (all->out, "Main: Reads");
  lw_assert_status (one, 0);
  lw_assert_contains (one->out, "Main: Reads");
  g_assert_null (g_strrstr (one->out, "Inverts"));
  lw_assert_unusable (lw_test_cli ("test", untested), "untested.latch");
}

/* It would drive U, and so could pass or fail for the wrong reason. */
static void
test_placeholder_gets_no_verdict (void)
{
  g_autofree char *fixture = lw_test_fixture_path ("latch/version-1.latch");
  g_autofree char *vectors = lw_test_write ("unknown.csv", "1/Y\nU\n");

  lw_assert_unusable (lw_test_cli ("test", fixture, "--chip", "Placeholders", "--vectors", vectors),
                      "org.example.widget");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdicts/changed-cell", test_changed_cell);
  g_test_add_func ("/verdicts/json", test_json);
  g_test_add_func ("/verdicts/unusable-vectors", test_unusable_vectors);
  g_test_add_func ("/verdicts/piped-vectors", test_piped_vectors_serve_every_file);
  g_test_add_func ("/verdicts/messages-stay-in-order", test_messages_stay_in_order);
  g_test_add_func ("/verdicts/stored", test_stored);
  g_test_add_func ("/verdicts/placeholder-gets-no-verdict", test_placeholder_gets_no_verdict);
  return g_test_run ();
}
