/* How rows of test vectors are played and compared. */
#include "lw-rig.h"

#define WRAPPED_XOR "chip Xor; in a b; out y; xor:gate a b y; chip Wrapper; in a b; out y; @Xor:inner a b y"

static void
assert_refused (LwRig *rig, const char *csv, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lw_rig_test (rig, csv, &error));
  lw_assert_contains (error->message, cause);
}

static void
test_wrapper_runs_its_rows (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (WRAPPED_XOR));
  g_autoptr (LwTestResult) result = lw_rig_test (rig, "y,b,a 0,0,0 1,0,1 0,1,0 -,1,1 0,,", NULL);
  const LwMismatch *mismatch = &g_array_index (result->mismatches, LwMismatch, 0);

  g_assert_cmpuint (result->n_rows, ==, 5);
  g_assert_cmpuint (result->n_compared, ==, 4);
  g_assert_cmpuint (result->mismatches->len, ==, 1);
  g_assert_cmpuint (mismatch->row, ==, 2);
  g_assert_cmpuint (mismatch->column, ==, 0);
  g_assert_cmpuint (mismatch->expected.bits, ==, 0);
  g_assert_cmpuint (mismatch->actual.bits, ==, 1);
}

static void
test_empty_test_is_an_error (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (WRAPPED_XOR));

  assert_refused (rig, "", "empty");
  assert_refused (rig, "a,b,y", "no rows");
  assert_refused (rig, "a,b 0,1", "compares nothing");
  assert_refused (rig, "a,b,y 0,1,- 1,1,", "compares nothing");
}

static void
test_cells (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a:8 never:8; out y:8 z:8; join y a; join z never"));

  lw_assert_vectors (rig, "a,y,z -1,255,0 0x2a,0b101010,0 -,42,0 ,42,0 -128,0x80,0 U,U,0 E,E,0");
  assert_refused (rig, "a,y 256,0", "“256” is no value for “a”");
  assert_refused (rig, "a,y -129,0", "“-129” is no value for “a”");
  assert_refused (rig, "a,y 0,0 0,C", "row 2 (line 3)");
  assert_refused (rig, "a,a,y 0,0,0", "Two columns set “a”");
  assert_refused (rig, "a,@cycles,y 0,-2,0", "no number of cycles");
}

static void
test_probes (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (WRAPPED_XOR));
  g_autoptr (LwRig) slashed =
      lw_rig_new (lw_sketch ("chip Port; in r/w; out n/y; not r/w n/y; chip Main; in r/w; @Port:port r/w"));

  lw_assert_vectors (rig, "a,inner/y,4/b,inner/gate/A,4/4/Y 1,1,0,1,1 0,0,0,0,0");
  lw_assert_vectors (slashed, "r/w,port/n/y 0,1 1,0");
  assert_refused (rig, "a,inner/z 0,0", "inner/z");
}

static void
test_cycles_follow_the_slowest_clock (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("out slow:8 fast:8 c; clock:main high=6 low=6 c; clock high=2 low=2 f;"
                             "counter clock@c q@slow; counter clock@f q@fast"));

  lw_assert_vectors (rig, "@cycles,slow,fast,c 0,0,0,0 1,1,3,0 ,1,3,0 4,5,15,0");
  lw_assert_vectors (rig, "main,slow,fast 0,0,0 1,1,0 0,1,0 C,2,0 1,3,0 0,3,0 C,4,0");
}

static void
test_rows_wait_for_pulses (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("in a; out p q:8; pulse length=5000 a p; counter trigger=falling clock@p q@q"));

  lw_assert_vectors (rig, "a,p,q 0,0,0 1,0,1 0,0,1 C,0,2");
}

static void
test_pulse_on_a_high_input_only_lowers_it (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in c; out up:8 down:8; counter clock@c q@up;"
                                                 "counter trigger=falling clock@c q@down"));

  lw_assert_vectors (rig, "c,up,down 0,0,0 1,1,0 C,1,1 C,2,2");
}

static void
test_first_row_is_the_power_on (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in c; out q:8; counter clock@c q@q"));

  lw_assert_vectors (rig, "c,q 1,0 0,0 1,1");
}

static void
test_oscillator_fails_only_its_own_cells (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; out y; nand a ring ring; not a y"));
  g_autoptr (LwTestResult) result = lw_rig_test (rig, "a,y 0,1 1,0 0,1", NULL);

  g_assert_cmpuint (result->mismatches->len, ==, 0);
  g_assert_cmpuint (result->problems->len, ==, 1);
  g_assert_cmpint (((LwProblem *)result->problems->pdata[0])->kind, ==, LW_PROBLEM_OSCILLATION);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/vectors/wrapper-runs-its-rows", test_wrapper_runs_its_rows);
  g_test_add_func ("/vectors/empty-test-is-an-error", test_empty_test_is_an_error);
  g_test_add_func ("/vectors/cells", test_cells);
  g_test_add_func ("/vectors/probes", test_probes);
  g_test_add_func ("/vectors/cycles-follow-the-slowest-clock", test_cycles_follow_the_slowest_clock);
  g_test_add_func ("/vectors/rows-wait-for-pulses", test_rows_wait_for_pulses);
  g_test_add_func ("/vectors/pulse-on-a-high-input", test_pulse_on_a_high_input_only_lowers_it);
  g_test_add_func ("/vectors/first-row-is-the-power-on", test_first_row_is_the_power_on);
  g_test_add_func ("/vectors/oscillator-fails-only-its-own-cells", test_oscillator_fails_only_its_own_cells);
  return g_test_run ();
}
