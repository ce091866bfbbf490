/* Loading a program, and reading what it prints. */
#include "lw-desk.h"

#define COMPUTER                                                                                             \
  "chip Store; in a:2; out q:8; rom:program address_width=2 width=8 a q;"                                    \
  "chip Main; in a:2 c; out q:8; @Store:store a q; terminal:screen width=8 data@q clock@c"

static void
test_run_prints_what_a_loaded_program_writes (void)
{
  g_autoptr (LwProject) project = lw_sketch (COMPUTER);
  g_autofree char *path = lw_test_save ("computer.latch", project);
  g_autofree char *image = lw_test_write ("a=b.hex", "48 69 21\n");
  g_autofree char *vectors = lw_test_write ("fetch.csv", "a,c,q\n0,C,0x48\n1,C,0x69\n2,C,0x21\n");
  g_autofree char *by_label = g_strconcat ("Program=", image, NULL);
  g_autofree char *by_path = g_strconcat ("store/program=", image, NULL);
  g_autoptr (LwRun) run = lw_test_cli ("run", path, "--load", by_label, "--vectors", vectors);
  g_autoptr (LwRun) loaded = lw_test_cli ("test", path, "--load", by_path, "--vectors", vectors);
  g_autoptr (LwRun) empty = lw_test_cli ("test", path, "--vectors", vectors);

  g_assert_cmpstr (run->out, ==, "q=0x21\n[Main / screen]\nHi!\n");
  lw_assert_status (loaded, 0);
  lw_assert_status (empty, 1);
}

static void
assert_refused (const char *sketch, const char *part, const char *contents, const char *message)
{
  g_autoptr (LwProject) project = lw_sketch ("%s", sketch);
  g_autofree char *path = lw_test_save ("computer.latch", project);
  g_autofree char *image = lw_test_write ("program.hex", contents);
  g_autofree char *argument = g_strconcat (part, image, NULL);
  g_autoptr (LwRun) run = lw_test_cli ("run", path, "--load", argument);

  lw_assert_status (run, 2);
  lw_assert_contains (run->err, message);
}

static void
test_bad_loads (void)
{
  assert_refused (COMPUTER, "", "00", "PART=FILE");
  assert_refused (COMPUTER, "rom=", "00", "no memory “rom”. Its memories are: program (in “Store”)");
  assert_refused (COMPUTER, "program=", "01 02 03 04 05", "program.hex");
  assert_refused ("in a", "rom=", "00", "no ROM or RAM");
  assert_refused ("rom:m; ram:m", "m=", "00", "several memories");
}

static void
test_a_program_with_an_error_is_told (void)
{
  g_autoptr (LwProject) project = lw_sketch ("in a:8; out y:8; rom contents=0a a y");
  LwPart *rom = (LwPart *)lw_chip_get_part (lw_project_get_chip (project, 0), 2);

  rom->program = lw_program_source_new ();
  lw_program_source_put_file (rom->program, lw_source_file_new_text ("main.asm", "#d8 10\n#d8 gone"));

  g_autofree char *path = lw_test_save ("broken.latch", project);
  g_autoptr (LwRun) run = lw_test_cli ("run", path);
  g_autoptr (LwRun) checked = lw_test_cli ("check", path);
  g_assert_cmpstr (run->out, ==, "y=0x0A\n");
  lw_assert_contains (run->err, "keeps the words that it had: main.asm:2:5: “gone” is not defined");
  lw_assert_contains (checked->out, "errors: 0, warnings: 1");

  g_autofree char *table = lw_test_write ("old.csv", "a,y\n0,10\n");
  g_autofree char *script = lw_test_write ("own.script", "a y\nprogram(7)\n0 7\n");
  g_autofree char *image = lw_test_write ("ten.hex", "0a\n");
  g_autofree char *load = g_strdup_printf ("%u=%s", rom->id, image);
  g_autoptr (LwRun) on_old_words = lw_test_cli ("test", path, "--vectors", table);
  g_autoptr (LwRun) with_its_own = lw_test_cli ("test", path, "--vectors", script);
  g_autoptr (LwRun) loaded = lw_test_cli ("test", path, "--vectors", table, "--load", load);
  g_assert_cmpint (on_old_words->status, ==, 2);
  lw_assert_contains (on_old_words->err, "old.csv: main.asm, line 2: “gone” is not defined");
  g_assert_cmpint (with_its_own->status, ==, 0);
  g_assert_cmpstr (loaded->err, ==, "");
  g_assert_cmpint (loaded->status, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/programs/load-and-print", test_run_prints_what_a_loaded_program_writes);
  g_test_add_func ("/programs/bad-loads", test_bad_loads);
  g_test_add_func ("/programs/error-is-told", test_a_program_with_an_error_is_told);
  return g_test_run ();
}
