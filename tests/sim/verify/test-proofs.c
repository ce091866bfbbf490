/* Proofs of chips that are too large to try out, of assertions, and of drivers. */
#include "lw-desk.h"
#include "proof-circuits.h"

#include "lw-comparison.h"
#include "lw-debugger.h"
#include "lw-solver.h"

#define BELOW_TEN "constant width=4 value=10 k; comparator width=4 q k less@ok; assertion:small ok"
#define DECADE(maximum) "in c; out q:4; counter width=4 maximum=" #maximum " clock@c q@q;" BELOW_TEN
#define OWN_DECADE(maximum)                                                                                  \
  "out q:4; clock high=1 low=1 c; counter width=4 maximum=" #maximum " clock@c q@q;" BELOW_TEN
#define BUS(second)                                                                                          \
  "in a:32 b:32; out y; comparator width=32 a b less@l " second                                              \
  "@g; constant value=1 h; constant value=0 z;"                                                              \
  "tri-state h l y; tri-state z g y"

static LwComparison *
compare (const char *chip, const char *model, LwCompareOptions options, LwVerdict verdict)
{
  g_autoptr (LwRig) first = lw_rig_new (lw_sketch ("%s", chip));
  g_autoptr (LwRig) second = model ? lw_rig_new (lw_sketch ("%s", model)) : NULL;
  g_autoptr (GError) error = NULL;

  options.model = model ? second->netlist : NULL;

  LwComparison *outcome = lw_compare (first->netlist, &options, &error);
  g_assert_no_error (error);

  g_autofree char *text = lw_comparison_describe (outcome);
  g_test_message ("%s", text);
  g_assert_cmpint (outcome->verdict, ==, verdict);
  return outcome;
}

#define EXPECT(verdict, chip, model, ...)                                                                    \
  lw_comparison_free (compare ((chip), (model), (LwCompareOptions){ __VA_ARGS__ }, LW_VERDICT_##verdict))

static void
test_adders (void)
{
  g_autofree char *built_in = sketch_adder (ADDER_BUILT_IN), *ripple = sketch_adder (ADDER_RIPPLE);
  g_autofree char *lookahead = sketch_adder (ADDER_LOOKAHEAD), *wrong = sketch_adder (ADDER_WRONG_ONCE);
  g_autoptr (LwComparison) caught = compare (wrong, built_in, (LwCompareOptions){ 0 }, LW_VERDICT_REFUTED);

  g_assert_cmpstr (caught->counterexample, ==, "a=0xDEADBEEF b=0x12345678");
  EXPECT (PROVED, ripple, built_in, 0);
  EXPECT (PROVED, ripple, lookahead, 0);
}

static void
test_late_fault (void)
{
  g_autoptr (LwComparison) caught =
      compare (TIMER (200), TIMER (255), (LwCompareOptions){ 0 }, LW_VERDICT_REFUTED);

  /* Power-on, the enable, and the edges up to the 200th that rises. */
  g_assert_cmpuint (caught->test->rows->len, ==, 2 + 399);
}

#define WIDE(clock, trigger) "in d:32; out q:32; " clock " c; register width=32 " trigger " d c q@q"
#define TWO_CLOCKS(slow, used)                                                                               \
  "in d; out q; clock high=1 low=1 fast; clock " slow " slow; d-flip-flop d " used " q@q"

/* The two of each pair agree at the end of every cycle. */
static void
test_own_clocks_go_edge_by_edge (void)
{
  EXPECT (REFUTED, "in a; out y; clock c; and a c y", "in a; out y; clock c; constant value=0 y", 0);
  EXPECT (REFUTED, WIDE ("clock", "trigger=falling"), WIDE ("clock", ""), 0);
  EXPECT (REFUTED, WIDE ("clock", "trigger=high"), WIDE ("clock", ""), 0);
  EXPECT (PROVED, WIDE ("clock high=1 low=7", ""), WIDE ("clock", ""), 0);
  EXPECT (REFUTED, TWO_CLOCKS ("high=4 low=4", "fast"), TWO_CLOCKS ("high=4 low=4", "slow"), 0);
  EXPECT (PROVED, TWO_CLOCKS ("high=4 low=4", "fast"), TWO_CLOCKS ("high=4 low=4", "fast"), 0);
  EXPECT (UNDECIDED, TWO_CLOCKS ("high=2 low=2", "fast"), TWO_CLOCKS ("high=4 low=4", "slow"),
          .seconds = 0.1);
}

#define LOCK(code)                                                                                           \
  "in d:32 c; out y; register width=32 d c q@q; register width=32 q c q@r; constant width=32 value=" #code   \
  " k; comparator width=32 r k equal@y"

static void
test_wide_sequences (void)
{
  g_autofree char *nands = sketch_nand_register (16);
  g_autoptr (LwComparison) caught =
      compare (LOCK (0xC0FFEE42), LOCK (0xC0FFEE43), (LwCompareOptions){ 0 }, LW_VERDICT_REFUTED);

  lw_assert_contains (caught->counterexample, "after power-on, d=0xC0FFEE4");
  EXPECT (PROVED, ONE_HOT_STEPPER, BINARY_STEPPER, 0);
  EXPECT (PROVED, nands, REGISTER (16), 0);
}

#define MEMORY(logic)                                                                                        \
  "in a:16 d:8 w v c; out q:8;" logic                                                                        \
  "; ram address_width=16 width=8 address@a data@d write@e clock@c out@r; register width=8 r c q@q"
#define RARELY                                                                                               \
  "constant width=16 value=0xBEEF k; comparator width=16 a k equal@x; and inputs=3 inverted=4 w v x e"

static void
test_large_memories (void)
{
  g_autoptr (LwRig) right = lw_rig_new (lw_sketch (MEMORY ("and w v e")));
  g_autoptr (LwRig) wrong = lw_rig_new (lw_sketch (MEMORY (RARELY)));
  g_autoptr (LwComparison) outcome =
      lw_compare (wrong->netlist, &(LwCompareOptions){ right->netlist, .seconds = 0.2 }, NULL);

  g_assert_cmpint (outcome->verdict, !=, LW_VERDICT_PROVED);
  EXPECT (PROVED, MEMORY ("nand w v n; not n e"), MEMORY ("and w v e"), 0);
}

#define TWO_PORTS(logic, read)                                                                               \
  "in a:16 b:16 d:8 w v c; out q:8;" logic "; dual-port-ram address_width=16 width=8 second_writes=false "   \
  "address@a data@d write@e clock@c address1@" #read " out1@r; register width=8 r c q@q"

static void
test_large_memory_with_a_second_port (void)
{
  static const char *const wrong[] = {
    TWO_PORTS (RARELY, b),
    TWO_PORTS ("and w v e; constant width=16 value=0xBEEF k; comparator width=16 b k equal@x;"
               "multiplexer width=16 b a x other",
               other),
  };
  g_autoptr (LwRig) right = lw_rig_new (lw_sketch (TWO_PORTS ("and w v e", b)));

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", wrong[i]));
    g_autoptr (LwComparison) outcome =
        lw_compare (rig->netlist, &(LwCompareOptions){ right->netlist, .seconds = 0.3 }, NULL);

    g_assert_cmpint (outcome->verdict, !=, LW_VERDICT_PROVED);
  }
  EXPECT (PROVED, TWO_PORTS ("nand w v n; not n e", b), TWO_PORTS ("and w v e", b), 0);
}

static void
test_an_interrupted_question_leaves_nothing_behind (void)
{
  LwAig *aig = lw_aig_new ();
  LwBudget budget = { 0 };
  LwSolver *solver = lw_solver_new (aig, &budget, true);
  LwLit first = lw_aig_add_variable (aig), previous = first;

  for (guint i = 0; i < 1000; i++) {
    LwLit next = lw_aig_add_variable (aig);

    lw_solver_add_clause (solver, (LwLit[]){ previous, next }, 2);
    previous = next;
  }
  lw_budget_start (&budget);
  lw_solver_assume_clause (solver, (LwLit[]){ lw_not (first) }, 1);
  lw_solver_assume (solver, lw_not (previous));
  g_assert_cmpint (lw_solver_solve (solver, LW_NO_CONFLICT_LIMIT), ==, LW_REPLY_UNKNOWN);

  budget.limit = G_MAXDOUBLE;
  lw_solver_assume (solver, first);
  lw_solver_assume (solver, previous);
  g_assert_cmpint (lw_solver_solve (solver, LW_NO_CONFLICT_LIMIT), ==, LW_REPLY_FOUND);
  lw_solver_free (solver);
  lw_aig_free (aig);
}

static void
cancel_cb (double seconds, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_no_more_than_is_known (void)
{
  g_autoptr (LwRig) first = lw_rig_new (lw_sketch (MULTIPLIER (a, b)));
  g_autoptr (LwRig) second = lw_rig_new (lw_sketch (MULTIPLIER (b, a)));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  EXPECT (UNDECIDED, MULTIPLIER (a, b), MULTIPLIER (b, a), .seconds = 0.2);
  EXPECT (PROVED, MULTIPLIER (a, b), MULTIPLIER (a, b), 0);
  /* The solver has no delays, and there are too many inputs to walk through. */
  EXPECT (UNDECIDED, "set unit-delay;" REGISTER (32), "set unit-delay;" REGISTER (32), .seconds = 0.2);
  EXPECT (PROVED, "set unit-delay;" REGISTER (2), "set unit-delay;" REGISTER (2), 0);
  g_assert_null (lw_compare (first->netlist,
                             &(LwCompareOptions){ second->netlist, .cancellable = cancellable,
                                                  .progress = cancel_cb, .data = cancellable },
                             &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_contacts (void)
{
  const char *inverter = "chip Not; in a; out y; constant value=1 h; constant value=0 l;"
                         "p-transistor a h y; n-transistor a l y; chip Top;";
  g_autofree char *twice = g_strconcat (inverter, "in a; out y; @Not a n; @Not n y", NULL);
  g_autofree char *stored = g_strconcat (inverter, "in d c; out q; @Not d n; d-flip-flop n c not_q@q", NULL);

  EXPECT (PROVED, twice, "in a; out y; buffer a y", 0);
  EXPECT (PROVED, stored, "in d c; out q; not d n; d-flip-flop n c not_q@q", .seconds = 60);
  EXPECT (REFUTED, stored, "in d c; out q; d-flip-flop d c q@q", 0);
  EXPECT (PROVED, twice, NULL, .conflicts = true);
}

static void
test_what_is_compared (void)
{
  const char *gated = "in a e; out y; tri-state a e y";
  g_autoptr (LwTable) table = lw_table_new ("", (const char *[]){ "a", "b", "y", NULL });
  g_autoptr (LwComparison) spare = compare ("in a b; out y; or a b y", "in a; out y; buffer a y",
                                            (LwCompareOptions){ 0 }, LW_VERDICT_PROVED);

  g_assert_cmpstr (spare->held, ==, "b");
  EXPECT (REFUTED, "switch:a a; led:y a", "switch:a a; not a n; led:y n", 0);
  EXPECT (REFUTED, "in a e; out y; buffer a y", gated, 0);
  EXPECT (PROVED, "in a e; out y; buffer a y", gated, .defined_only = true);
  EXPECT (PROVED, "in p q; out r; tri-state p q r", gated, .by_position = true);
  EXPECT (REFUTED, "in e a; out y; tri-state a e y", gated, .by_position = true);

  lw_table_add_row (table, (const char *[]){ "0", "1", "1", NULL });
  lw_table_add_row (table, (const char *[]){ "1", "0", "1", NULL });
  lw_table_add_row (table, (const char *[]){ "1", "1", "-", NULL });

  g_autoptr (LwTabulation) tabulation = lw_tabulation_from_table (table, 2, NULL);
  EXPECT (PROVED, "in a b; out y; or a b y", NULL, .table = tabulation);
  EXPECT (PROVED, "in p q; out r; xor p q r", NULL, .table = tabulation, .by_position = true);
  EXPECT (REFUTED, "in a b; out y; nand a b y", NULL, .table = tabulation);
}

static void
test_assertions (void)
{
  g_autoptr (LwComparison) caught =
      compare (DECADE (10), NULL, (LwCompareOptions){ .assertions = true }, LW_VERDICT_REFUTED);

  lw_assert_contains (caught->fault, "small");
  g_assert_cmpuint (caught->test->rows->len, ==, 1 + 19);
  EXPECT (PROVED, DECADE (9), NULL, .assertions = true);
  EXPECT (REFUTED, "switch s; not s n; assertion n", NULL, .assertions = true);
  /* Every other proof covers them too. */
  EXPECT (REFUTED, "in a b; out y; nand a b y; assertion y", "in a b; out y; nand a b y", 0);
  EXPECT (REFUTED, DECADE (10), DECADE (10), 0);
  EXPECT (PROVED, DECADE (9), DECADE (9), 0);
  EXPECT (REFUTED, DECADE (10), NULL, .conflicts = true);
  /* It fails only while the clock is high. */
  EXPECT (REFUTED,
          "in d:32; clock c; constant width=32 value=0xC0FFEE42 k; comparator width=32 d k equal@e; nand c e "
          "n; assertion n",
          NULL, .assertions = true);
}

static void
test_drivers (void)
{
  g_autoptr (LwComparison) caught =
      compare (BUS ("less"), NULL, (LwCompareOptions){ .conflicts = true }, LW_VERDICT_REFUTED);
  g_autoptr (LwComparison) alike = compare ("in a b; out y; not:y a y; not:y b y", NULL,
                                            (LwCompareOptions){ .conflicts = true }, LW_VERDICT_REFUTED);

  lw_assert_contains (caught->fault, "opposite values");
  lw_assert_contains (alike->fault, "y (NOT #");
  EXPECT (PROVED, BUS ("greater"), NULL, .conflicts = true);
  EXPECT (PROVED, "in a e; both b; tri-state a e b", NULL, .conflicts = true);
  EXPECT (PROVED, "in a:32 e; both b:32; tri-state width=32 a e b", NULL, .conflicts = true);
}

static void
test_assertion_fails_a_test (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (OWN_DECADE (10)));
  g_autoptr (LwTestResult) early = lw_rig_test (rig, "@cycles,q 9,9", NULL);
  /* By the end of the row it holds again. */
  g_autoptr (LwTestResult) late = lw_rig_test (rig, "@cycles,q 9,9 11002,0", NULL);

  g_assert_true (lw_test_result_passes (early));
  g_assert_false (lw_test_result_passes (late));
  lw_assert_contains (late->stop->message, "small has failed");
}

static void
test_assertion_pauses (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (OWN_DECADE (10)));
  g_autoptr (LwDebugger) debugger = lw_debugger_new (lw_engine_copy (rig->engine), LW_HISTORY_BYTES);

  for (guint lap = 0; lap < 2; lap++) {
    lw_debugger_run (debugger, 1000, NULL);
    g_assert_cmpint (lw_debugger_take_break (debugger), ==, LW_BREAK_BY_ASSERTION);
    g_assert_cmpuint (lw_engine_get_tick (lw_debugger_get_engine (debugger)), ==, 19 + 22 * lap);
  }
}

static void
test_command_line (void)
{
  g_autoptr (LwProject) good = lw_sketch (OWN_DECADE (9)), bad = lw_sketch (OWN_DECADE (10));
  g_autoptr (LwProject) multipliers = lw_sketch ("chip A;" MULTIPLIER (a, b) "; chip B;" MULTIPLIER (b, a));
  g_autofree char *good_path = lw_test_save ("good.latch", good), *bad_path = lw_test_save ("bad.latch", bad);
  g_autofree char *hard = lw_test_save ("hard.latch", multipliers);
  g_autofree char *vectors = g_strconcat (bad_path, ".csv", NULL);
  g_autoptr (LwRun) proved = lw_test_cli ("prove", good_path);
  g_autoptr (LwRun) refuted = lw_test_cli ("prove", bad_path, "--counterexample", vectors);
  g_autoptr (LwRun) repeated = lw_test_cli ("test", bad_path, "--vectors", vectors);
  g_autoptr (LwRun) stopped = lw_test_cli ("run", bad_path, "--cycles", "1000");
  g_autoptr (LwRun) tried =
      lw_test_cli ("test", hard, "--against", hard, "--model-chip", "A", "--proof-time", "0.1");
  g_autoptr (LwRun) wanted =
      lw_test_cli ("prove", hard, "--against", hard, "--model-chip", "A", "--proof-time", "0.1");
  g_autoptr (LwRun) vacuous = lw_test_cli ("prove", hard);

  lw_assert_status (proved, 0);
  lw_assert_contains (proved->out, "proved for every sequence");
  lw_assert_status (refuted, 1);
  lw_assert_status (repeated, 1);
  lw_assert_contains (repeated->out, "small has failed");
  lw_assert_status (stopped, 1);
  lw_assert_contains (stopped->out, "q=0xA");
  lw_assert_status (tried, 0);
  lw_assert_contains (tried->out, "random rows) no proof");
  lw_assert_status (wanted, 1);
  lw_assert_status (vacuous, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/proofs/adders", test_adders);
  g_test_add_func ("/proofs/late-fault", test_late_fault);
  g_test_add_func ("/proofs/wide-sequences", test_wide_sequences);
  g_test_add_func ("/proofs/large-memories", test_large_memories);
  g_test_add_func ("/proofs/large-memory-with-a-second-port", test_large_memory_with_a_second_port);
  g_test_add_func ("/proofs/no-more-than-is-known", test_no_more_than_is_known);
  g_test_add_func ("/proofs/contacts", test_contacts);
  g_test_add_func ("/proofs/what-is-compared", test_what_is_compared);
  g_test_add_func ("/proofs/assertions", test_assertions);
  g_test_add_func ("/proofs/drivers", test_drivers);
  g_test_add_func ("/proofs/assertion-fails-a-test", test_assertion_fails_a_test);
  g_test_add_func ("/proofs/assertion-pauses", test_assertion_pauses);
  g_test_add_func ("/proofs/command-line", test_command_line);
  g_test_add_func ("/proofs/own-clocks", test_own_clocks_go_edge_by_edge);
  g_test_add_func ("/proofs/interrupted-question", test_an_interrupted_question_leaves_nothing_behind);
  return g_test_run ();
}
