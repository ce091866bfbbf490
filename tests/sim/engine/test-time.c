/* Ticks, clocks, pulses and unit delay. */
#include "circuits.h"
#include "lw-rig.h"

/* What a one-bit probe shows now and after each tick, for as long as @expected is. */
static void
assert_trace (LwRig *rig, const char *name, const char *expected)
{
  g_autoptr (GString) actual = g_string_new (lw_rig_get (rig, name));

  while (expected[actual->len]) {
    lw_rig_tick (rig, 1);
    g_string_append (actual, lw_rig_get (rig, name));
  }
  g_assert_cmpstr (actual->str, ==, expected);
}

static void
test_clock (void)
{
  g_autoptr (LwRig) plain = lw_rig_new (lw_sketch ("out y; clock high=2 low=3 y"));
  g_autoptr (LwRig) delayed = lw_rig_new (lw_sketch ("out y; clock high=2 low=3 delay=4 y"));

  assert_trace (plain, "y", "011000110001");
  assert_trace (delayed, "y", "000001100011");
}

static void
test_pulse (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; out y; pulse length=3 a y"));

  assert_trace (rig, "y", "000");
  lw_rig_set (rig, "a=1");
  assert_trace (rig, "y", "11100");
}

static void
test_idle_ticks_are_skipped (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (
      lw_sketch ("out q:16; clock high=1000000000 low=1000000000 c; counter width=16 clock@c q@q"));

  g_assert_cmpuint (lw_engine_step (rig->engine, LW_NEVER, true), ==, 1);
  g_assert_cmpuint (lw_engine_step (rig->engine, LW_NEVER, true), ==, 1000000000);
  lw_rig_tick (rig, (guint64)2000000000 * 999);
  lw_assert_values (rig, "q", "1000");
}

static void
test_stepping_equals_running (gconstpointer settings)
{
  const char *circuit =
      "in go; out q:8 ring p; clock high=3 low=4 c; clock high=5 low=2 delay=1 e;"
      "nand go ring ring; pulse length=2 e p; xor ring p up; counter clock@c enable@e up@up q@q";
  g_autoptr (LwRig) stepped = lw_rig_new (lw_sketch ("set %s; %s", (const char *)settings, circuit));
  g_autoptr (LwRig) running = lw_rig_new (lw_project_ref (stepped->project));

  for (guint stride = 1; stride < 30; stride++) {
    lw_rig_set (stepped, "go=%u", stride % 3 > 0);
    lw_rig_set (running, "go=%u", stride % 3 > 0);
    for (guint i = 0; i < stride; i++)
      lw_rig_tick (stepped, 1);
    lw_rig_tick (running, stride);
    lw_assert_values (running, "q ring p", lw_rig_get (stepped, "q ring p"));
  }
}

static void
test_each_gate_takes_a_tick (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("set unit-delay; in a; out y; not a m; buffer m n; not n y"));

  lw_rig_set (rig, "a=1");
  assert_trace (rig, "y", "00011");
}

static void
test_wiring_takes_no_tick (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (
      "set unit-delay; chip Through; in a; out y; merger width=2 bus a a; splitter width=2 bus x _;"
      "one-way x y; chip Main; in a; out y; @Through a m; buffer m n; @Through n y"));

  lw_rig_set (rig, "a=1");
  assert_trace (rig, "y", "011");
}

static void
test_any_part_takes_one_tick (void)
{
  static const char *const parts[] = { "xor inputs=5 a a a a a y", "multiplexer a a a y", "d-latch a a y",
                                       "adder width=1 a zero zero y" };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set unit-delay; in a zero; out y; %s", parts[i]));

    lw_rig_set (rig, "a=1");
    assert_trace (rig, "y", "011");
  }
}

static void
test_glitches_are_real (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set unit-delay; in a; out y; not a n; and a n y"));

  lw_rig_set (rig, "a=1");
  assert_trace (rig, "y", "0100");
}

static void
test_symmetric_race_oscillates (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set unit-delay;" NAND_SR_LATCH));

  lw_rig_set (rig, "s=1 r=1");
  assert_trace (rig, "q", "101010");
  lw_engine_wait (rig->engine, NULL);
  lw_assert_contains (lw_rig_list_problems (rig), "oscillates");

  lw_rig_set (rig, "s=0");
  lw_engine_wait (rig->engine, NULL);
  lw_assert_values (rig, "q n", "1 0");
  g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time/clock", test_clock);
  g_test_add_func ("/time/pulse", test_pulse);
  g_test_add_func ("/time/idle-ticks-are-skipped", test_idle_ticks_are_skipped);
  g_test_add_data_func ("/time/stepping-equals-running", "", test_stepping_equals_running);
  g_test_add_data_func ("/unit-delay/stepping-equals-running", "unit-delay", test_stepping_equals_running);
  g_test_add_func ("/unit-delay/each-gate-takes-a-tick", test_each_gate_takes_a_tick);
  g_test_add_func ("/unit-delay/wiring-takes-no-tick", test_wiring_takes_no_tick);
  g_test_add_func ("/unit-delay/any-part-takes-one-tick", test_any_part_takes_one_tick);
  g_test_add_func ("/unit-delay/glitches-are-real", test_glitches_are_real);
  g_test_add_func ("/unit-delay/symmetric-race-oscillates", test_symmetric_race_oscillates);
  return g_test_run ();
}
