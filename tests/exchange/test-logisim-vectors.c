#include "lw-import-test.h"

#define ADDER "Adder 100 0 width=4; in a:4 60 -10; in b:4 60 10; out sum:4 100 0; out carry 80 20"
#define FLIP_FLOP "D_Flip-Flop 0 0; in d -10 10; out q 50 10;"
#define COUNTER "Clock 0 80; in e 0 70; Counter 0 0; out q:8 190 110"

static LwRun *
run_vectors (const char *command, const char *circuit, const char *vectors, const char *target)
{
  g_autofree char *path = lw_circ_save ("vectors.circ", "4.1.0", circuit);
  g_autoptr (GBytes) text = g_string_free_to_bytes (g_string_new (vectors));
  g_autofree char *vectors_path = lw_test_write_bytes ("vectors.txt", text);

  return lw_test_cli (command, path, "--vectors", vectors_path, target);
}

static void
check (const char *circuit, const char *vectors, int status, const char *message)
{
  g_autoptr (LwRun) run = run_vectors ("test", circuit, vectors, NULL);

  lw_assert_status (run, status);
  lw_assert_contains (status == 2 ? run->err : run->out, message);
}

static void
test_numbers (void)
{
  check (ADDER,
         "# A title\r\na[4]\tb[4] sum[4] carry # remark\r\n\r\n0x3 0101 8 0\n-1 0b1 00_00 1\n0o7 10 0001 1\n",
         0, "PASS");
  check (ADDER, "a[4] b[4] sum[4]\n1 1 2\n\n1 2 4\n", 1, "row 2, pin sum");
  check (ADDER, "a[4] b[4] sum[4]\r1 1 2\r1 2 4\r", 1, "row 2, pin sum");
}

static void
test_bits_that_are_not_compared (void)
{
  check (ADDER, "a[4] b[4] sum[4] carry\n7 7 x11x <DC>\n7 7 0xx x\nxxxx 1 <float> <float>\nx001 1 x010 x\n",
         0, "PASS");
  check (ADDER, "a[4] b[4] sum[4]\n1 010 11\n<DC> 1 <float>\n", 0, "PASS");
  check (ADDER, "a[4] b[4] sum[4]\n7 7 x01x\n", 1, "pin sum");
}

static void
test_resets_and_steps (void)
{
  static const char latch[] = "in e 0 70; in d:8 0 30; Register 0 0 trigger=high; out q:8 60 30";

  check (latch, "e d[8] q[8]\n1 5 5\n0 6 0\n", 0, "PASS");
  check (latch, "<set> <seq> e d[8] q[8]\n1 2 0 6 5\n2 1 0 7 0\n1 1 1 5 5\n0 0 0 1 0\n", 0, "PASS");
  check (COUNTER, "<set> <seq> e q[8]\n1 1 1 0\n1 2 1 1\n1 3 1 1\n1 4 1 2\n2 1 1 0\n", 0, "PASS");

  g_autoptr (LwRun) run = run_vectors ("run", latch, "e d[8]\n1 5\n0 6\n", NULL);
  g_assert_cmpstr (run->out, ==, "q=0x00\n");
}

static void
test_clocks_tick_before_the_inputs (void)
{
  check (FLIP_FLOP "Clock -10 50", "<set> <seq> d q\n1 1 0 0\n1 2 1 0\n1 3 1 0\n1 4 0 1\n1 5 0 1\n1 6 0 0\n",
         0, "in 6 rows");
  check (FLIP_FLOP "Clock -10 50", "<set> <seq> d q\n1 1 0 0\n1 2 1 1\n", 1, "row 2, pin q");
}

static void
test_clock_columns_are_compared (void)
{
  check (FLIP_FLOP "Clock -10 50", "<set> <seq> <CLK> d q\n1 1 0 1 0\n1 2 1 0 1\n1 3 0 0 1\n", 0, "PASS");
  check (FLIP_FLOP "Clock -10 50 label=c", "<set> <seq> c d q\n1 1 0 1 0\n1 2 <DC> 0 1\n", 0, "PASS");
  check (FLIP_FLOP "Clock -10 50 label=c", "<set> <seq> c d q\n1 1 0 1 0\n1 2 0 0 <DC>\n", 1, "pin c");
  check (FLIP_FLOP "Clock -10 50 label=c", "<clk> q\n0 0\n", 2, "a clock with no label");
  check ("Clock 0 0 lowDuration=2 highDuration=2 phaseOffset=3",
         "<set> <seq> <clk>\n1 1 1\n1 2 0\n1 3 0\n1 4 1\n1 5 1\n1 6 0\n", 0, "PASS");
}

static void
test_template_has_no_clock (void)
{
  g_autofree char *template = lw_circ_save ("template.circ", "4.1.0", "in d -10 10; out q 50 10");
  g_autofree char *path = lw_circ_save ("answer.circ", "4.1.0", FLIP_FLOP "Clock -10 50");
  g_autofree char *vectors = lw_test_write ("steps.txt", "<set> <seq> <clk> d q\n1 1 0 1 0\n1 2 1 0 1\n");
  g_autoptr (LwRun) run = lw_test_cli ("test", path, "--vectors", vectors, "--template", template);

  lw_assert_status (run, 0);
}

static void
test_pins_as_clocks (void)
{
  /* A row that starts afresh starts from 0, and data that passes no gate arrives with the edge. */
  check (FLIP_FLOP "in c -10 50", "c d q\n1 1 1\n0 1 0\n1 0 0\n", 0, "PASS");
  check ("@inner 100 0; in d 70 0; in c 70 10; out q 100 0; circuit inner;" FLIP_FLOP "in c -10 50",
         "<set> <seq> c d q\n1 1 0 0 0\n1 2 1 1 1\n1 3 0 1 1\n1 4 1 0 0\n", 0, "PASS");
  check ("D_Flip-Flop 0 0; Buffer -10 10; in d -30 10; in c -10 50; out q 50 10", "c d q\n1 1 0\n", 0,
         "PASS");
  check ("D_Flip-Flop 0 0 trigger=high; in d -10 10; in c -10 50; out q 50 10",
         "<set> <seq> c d q\n1 1 1 0 0\n1 2 0 1 0\n", 0, "PASS");
}

static void
test_mistakes (void)
{
  check (ADDER, "<seq> a[4] sum[4]\n1 1 1\n", 2, "line 2, <set> and <seq>");
  check (ADDER, "<set> <seq> a[4] sum[4]\n1 1 1 1\n1 1 2 2\n", 2, "Lines 2 and 3");
  check (ADDER, "a[4] c[4]\n1 1\n", 2, "no pin or probe “c”");
  check (ADDER, "a[3] sum[4]\n1 1\n", 2, "“a[4]”");
  check (ADDER, "a[4] sum[4]\n1\n", 2, "Line 2");
  check (ADDER, "a[4] sum[4]\n0x1F 1\n", 2, "“0x1F”");
}

static void
test_too_many_rows (void)
{
  g_autoptr (GString) text = g_string_new ("a[4]\n");

  for (guint i = 0; i <= 2000000; i++)
    g_string_append (text, "1\n");
  check (ADDER, text->str, 2, "2 million rows");
}

static void
test_bench (void)
{
  g_autofree char *target = lw_test_scratch_path ("bench.v");
  g_autoptr (LwRun) stateless = run_vectors ("convert", ADDER, "a[4] b[4] sum[4]\n7 7 x11x\n7 1 8\n", target);
  g_autofree char *text = NULL;

  lw_assert_status (stateless, 0);
  g_assert_true (g_file_get_contents (target, &text, NULL, NULL));
  lw_assert_contains (text, "check(\"sum\", sum & 4'h6, 4'h6);");

  g_autoptr (LwRun) storing = run_vectors ("convert", COUNTER, "e q[8]\n1 0\n1 0\n", target);
  lw_assert_status (storing, 2);
  lw_assert_contains (storing->err, "afresh");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/logisim-vectors/numbers", test_numbers);
  g_test_add_func ("/logisim-vectors/not-compared", test_bits_that_are_not_compared);
  g_test_add_func ("/logisim-vectors/resets-and-steps", test_resets_and_steps);
  g_test_add_func ("/logisim-vectors/tick-first", test_clocks_tick_before_the_inputs);
  g_test_add_func ("/logisim-vectors/clock-columns", test_clock_columns_are_compared);
  g_test_add_func ("/logisim-vectors/pins-as-clocks", test_pins_as_clocks);
  g_test_add_func ("/logisim-vectors/template", test_template_has_no_clock);
  g_test_add_func ("/logisim-vectors/mistakes", test_mistakes);
  g_test_add_func ("/logisim-vectors/too-many-rows", test_too_many_rows);
  g_test_add_func ("/logisim-vectors/bench", test_bench);
  return g_test_run ();
}
