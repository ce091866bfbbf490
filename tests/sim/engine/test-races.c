/* Edges that meet other changes: resets, and the inputs that they sample. */
#include "lw-rig.h"

#include <string.h>

#define GATE_BUILT_FLIP_FLOP                                                                                 \
  "chip latch; in d e; out q; not d nd; nand d e s; nand nd e r; nand s nq q; nand r q nq;"                  \
  "chip ff; in d c; out q; not c nc; @latch d nc m; @latch m c q; chip main;"

/* Five stages, cleared by an AND of the bits that are 1 in @modulus. */
static LwProject *
sketch_ripple_counter (guint modulus)
{
  g_autoptr (GString) text = g_string_new ("clock high=1 low=1 q; out y:5; constant one; and inputs=5");

  for (guint bit = 0; bit < 5; bit++)
    g_string_append_printf (text, modulus >> bit & 1 ? " q%u" : " one", bit);
  g_string_append (text, " r; merger width=5 y q4 q3 q2 q1 q0");
  for (guint bit = 0; bit < 5; bit++)
    g_string_append_printf (text, "; jk-flip-flop trigger=falling j@one k@one clock@q%.*u clear@r q@q%u",
                            bit > 0, MAX (bit, 1) - 1, bit);
  return lw_sketch ("%s", text->str);
}

static void
test_ripple_counter_clears_itself (void)
{
  for (guint modulus = 2; modulus < 32; modulus++) {
    g_autoptr (LwRig) rig = lw_rig_new (sketch_ripple_counter (modulus));

    /* Long enough for the engine to speed itself up on the way. */
    for (guint cycle = 1; cycle <= 3000; cycle++) {
      lw_rig_tick (rig, 2);
      g_assert_cmpuint (lw_rig_read (rig, "y").bits, ==, cycle % modulus);
    }
    g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
  }
}

static void
test_reset_from_outside_ends_at_once (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in d c r; out q; d-flip-flop d@d clock@c clear@r q@q"));

  lw_assert_vectors (rig, "d,c,r,q 1,0,1,0 1,1,0,1");
}

static guint
count_races (LwRig *rig)
{
  guint count = 0;

  for (const char *at = lw_rig_list_problems (rig); (at = strstr (at, "Race at")); at++)
    count++;
  return count;
}

static void
test_inputs_that_change_with_the_clock (void)
{
  static const struct {
    const char *part;
    const char *changes;
    guint n_races;
  } cases[] = {
    { "d-flip-flop d@d clock@c enable@one", "d=1", 1 },
    { "d-flip-flop d@d clock@c enable@e", "e=1", 1 },
    { "d-flip-flop d@d clock@c enable@e", "d=1", 0 },
    { "d-flip-flop trigger=falling d@d clock@c", "d=1", 0 },
    { "d-flip-flop d@d clock@c clear@one", "d=1", 0 },
    { "d-flip-flop d@d clock@c enable@c", "d=0", 1 },
    { "d-latch d c", "d=1", 0 },
    { "ram width=1 address_width=1 address@d data@one write@one clock@c", "d=1", 1 },
    { "ram width=1 address_width=1 address@d data@one write@e clock@c", "d=1", 0 },
    { "ram width=1 address_width=1 late_sampling=true address@d data@one write@one clock@c", "d=1", 0 },
    { "terminal write@e clock@c", "e=1", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in d e c; constant one; %s", cases[i].part));

    g_test_message ("%s", cases[i].part);
    for (guint again = 0; again < 3; again++) {
      lw_rig_set (rig, "c=1 %s", cases[i].changes);
      lw_rig_set (rig, "c=0");
      lw_rig_set (rig, "d=0 e=0");
    }
    g_assert_cmpuint (count_races (rig), ==, cases[i].n_races);
  }
}

static void
test_derived_clock_races_with_data (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in c; d-flip-flop d@na clock@c q@a not_q@na;"
                                                 "d-flip-flop:late d@na clock@a"));

  lw_rig_pulse (rig, "c");
  g_assert_cmpuint (count_races (rig), ==, 1);
  lw_assert_contains (lw_rig_list_problems (rig), "late");
}

static void
test_synchronous_designs_have_none (void)
{
  static const char *const designs[] = {
    "counter width=4 clock@c q@n; register width=4 d@n clock@c q@m; ram width=4 address_width=4 address@m "
    "data@n write@one clock@c",
    "d-flip-flop d@nb clock@c q@a; d-flip-flop trigger=falling d@a clock@c not_q@nb",
    "d-flip-flop d@nb clock@c q@a; @ff a c b; d-flip-flop d@b clock@c not_q@nb",
  };

  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (LwRig) rig =
        lw_rig_new (lw_sketch (GATE_BUILT_FLIP_FLOP "clock high=1 low=1 c; constant one; %s", designs[i]));

    lw_rig_tick (rig, 20000);
    g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
  }
}

static void
test_outputs_agree (void)
{
  static const char *const parts[] = { "d-flip-flop d@d clock@c", "jk-flip-flop j@d k@d clock@c",
                                       "d-latch d c", "sr-latch d c" };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set low; in d c; out q n; %s q@q not_q@n", parts[i]));

    lw_rig_set (rig, "c=E");
    lw_assert_values (rig, "q n", "U U");
  }
}

static void
test_separate_outputs_power_on_opposite (void)
{
  g_autoptr (GString) text = g_string_new ("set random; in c");

  for (guint i = 0; i < 32; i++)
    g_string_append_printf (text, "; out y%u; %s q@q%u not_q@n%u; xor q%u n%u y%u", i,
                            i % 2 ? "d-flip-flop separate=true clock@c" : "sr-latch separate=true c c", i, i,
                            i, i, i);

  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", text->str));
  for (guint i = 0; i < 32; i++) {
    g_autofree char *name = g_strdup_printf ("y%u", i);
    lw_assert_values (rig, name, "1");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/races/ripple-counter-clears-itself", test_ripple_counter_clears_itself);
  g_test_add_func ("/races/reset-from-outside-ends-at-once", test_reset_from_outside_ends_at_once);
  g_test_add_func ("/races/inputs-that-change-with-the-clock", test_inputs_that_change_with_the_clock);
  g_test_add_func ("/races/derived-clock-races-with-data", test_derived_clock_races_with_data);
  g_test_add_func ("/races/synchronous-designs-have-none", test_synchronous_designs_have_none);
  g_test_add_func ("/races/outputs-agree", test_outputs_agree);
  g_test_add_func ("/races/separate-outputs-power-on-opposite", test_separate_outputs_power_on_opposite);
  return g_test_run ();
}
