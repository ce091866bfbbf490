/* How a circuit settles within a tick, under instant timing. */
#include "circuits.h"
#include "lw-rig.h"

#include "latch/lw-latch.h"

static void
append_latch (GString *text, char name, guint bit, const char *d, const char *enable, const char *q)
{
  g_autofree char *own = g_strdup_printf ("%c%u", name, bit);

  g_string_append_printf (text, "nand %s %s %ss; nand %ss %s %sr; nand %ss %sn %s; nand %sr %s %sn;", d,
                          enable, own, own, enable, own, own, own, q, own, q, own);
}

/* Four bits of nothing but NANDs, with a reset that waits for the clock. */
static LwProject *
sketch_nand_counter (const char *settings, bool nested)
{
  g_autoptr (GString) text = g_string_new (nested ? NAND_FLIP_FLOP "chip Main;" : "");

  g_string_append (text, "in reset c; out q:4; merger q q3 q2 q1 q0; nand reset reset run; nand c c not_c;"
                         "nand reset run carry0;");
  for (guint i = 0; i < 4; i++) {
    g_autoptr (GString) stage =
        g_string_new ("nand q# carry# x#; nand q# x# y#; nand carry# x# z#; nand y# z# sum#;"
                      "nand x# x# carry+; nand sum# run not_d#; nand not_d# not_d# d#;");

    if (nested) {
      g_string_append (stage, "@FlipFlop d# c q#;");
    } else {
      append_latch (stage, 'M', i, "d#", "not_c", "middle#");
      append_latch (stage, 'S', i, "middle#", "c", "q#");
    }
    g_strdelimit (g_strdelimit (stage->str, "#", (char)('0' + i)), "+", (char)('1' + i));
    g_string_append (text, stage->str);
  }
  return lw_sketch ("set %s; %s", settings, text->str);
}

static LwProject *
reload (const LwProject *project)
{
  g_autoptr (GBytes) saved = lw_latch_write (project);
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  return lw_latch_read (saved, lw_test_registry (), false, problems, NULL);
}

static void
test_nand_counter (gconstpointer settings)
{
  g_autoptr (GString) vectors = g_string_new ("reset,c,q 1,C,0");

  for (guint i = 1; i <= 32; i++)
    g_string_append_printf (vectors, " 0,C,%u", i % 16);
  for (guint nested = 0; nested < 2; nested++) {
    g_autoptr (LwRig) rig = lw_rig_new (sketch_nand_counter (settings, nested));
    g_autoptr (LwRig) reloaded = lw_rig_new (reload (rig->project));

    lw_assert_values (reloaded, "q", lw_rig_get (rig, "q"));
    lw_assert_vectors (rig, vectors->str);
    lw_assert_vectors (reloaded, vectors->str);
  }
}

static void
test_ripple_finishes_within_its_tick (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("in c; out q:4; merger q q3 q2 q1 q0; constant t;"
                             "t-flip-flop trigger=falling t q2 q@q3; t-flip-flop trigger=falling t q0 q@q1;"
                             "t-flip-flop trigger=falling t q1 q@q2; t-flip-flop trigger=falling t c q@q0"));

  for (guint i = 1; i <= 16; i++) {
    lw_rig_pulse (rig, "c");
    g_assert_cmpuint (lw_rig_read (rig, "q").bits, ==, i % 16);
  }
  g_assert_cmpuint (lw_engine_get_tick (rig->engine), ==, 0);
}

static void
test_mixed_shift_register (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (
      NAND_FLIP_FLOP "chip Main; in d c; out w x y z; @FlipFlop d c w; d-flip-flop w c q@x; @FlipFlop x c y;"
                     "not c not_c; not not_c late_c; d-flip-flop y late_c q@z"));

  lw_assert_vectors (rig, "d,c,w,x,y,z 0,C,0,-,-,- 0,C,0,0,-,- 0,C,0,0,0,- 0,C,0,0,0,0 "
                          "1,C,1,0,0,0 0,C,0,1,0,0 1,C,1,0,1,0 1,C,1,1,0,1 0,C,0,1,1,0");
}

static void
test_edge_takes_earlier_data (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (
      lw_sketch ("in d c; out edge open early late; d-flip-flop d c q@edge; d-latch d c open;"
                 "constant one; constant value=0 zero; ram address_width=1 width=1 zero d one _ c early;"
                 "ram address_width=1 width=1 late_sampling=true zero d one _ c late"));

  lw_rig_set (rig, "d=1 c=1");
  lw_assert_values (rig, "edge open early late", "0 1 0 1");
}

static void
test_logic_without_loops_never_glitches (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (
      lw_sketch ("in a r; out q; nand hazard n q; nand r q n; nand a z hazard; not y z; not x y; not a x"));

  lw_rig_set (rig, "r=1");
  for (guint i = 0; i < 3; i++) {
    lw_rig_pulse (rig, "a");
    lw_assert_values (rig, "q", "0");
  }
}

static void
test_race_settles_the_same_way (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (NAND_SR_LATCH));
  g_autoptr (LwRig) reloaded = lw_rig_new (reload (rig->project));

  lw_rig_set (reloaded, "s=1 r=1");
  g_assert_cmpuint (lw_rig_read (reloaded, "q").bits, !=, lw_rig_read (reloaded, "n").bits);
  for (guint i = 0; i < 4; i++) {
    lw_rig_set (rig, "s=0 r=0");
    lw_assert_values (rig, "q n", "1 1");
    lw_rig_set (rig, "s=1 r=1");
    lw_rig_tick (rig, i);
    lw_assert_values (rig, "q n", lw_rig_get (reloaded, "q n"));
    g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");

    lw_rig_set (rig, "%s=0", i % 2 ? "s" : "r");
    lw_rig_set (rig, "s=1 r=1");
    lw_assert_values (rig, "q n", i % 2 ? "1 0" : "0 1");
  }
}

static void
test_ring_runs_beside_a_counter (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (
      "in go low; out ring follower q:8; nand:first go ring x; nand:second x x y; nand:third y y ring;"
      "or ring low follower; clock high=1 low=1 c; counter clock@c q@q"));

  lw_rig_set (rig, "go=1");
  for (guint tick = 1; tick <= 40; tick++) {
    LwValue before = lw_rig_read (rig, "ring");

    lw_rig_tick (rig, 1);
    lw_assert_values (rig, "ring follower", before.bits ? "0 0" : "1 1");
    g_assert_cmpuint (lw_rig_read (rig, "q").bits, ==, (tick + 1) / 2);
  }
  g_assert_true (g_regex_match_simple ("^The loop through .*(first|second|third) oscillates$",
                                       lw_rig_list_problems (rig), 0, 0));

  lw_rig_set (rig, "go=0");
  lw_rig_tick (rig, 4);
  lw_assert_values (rig, "ring follower", "1 1");
  g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
}

static void
test_storage_loop_is_bounded (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in e; out q; d-latch n e q n"));

  lw_rig_set (rig, "e=1");
  lw_rig_tick (rig, 3);
  lw_assert_contains (lw_rig_list_problems (rig), "oscillates");
  lw_rig_set (rig, "e=0");
  lw_rig_tick (rig, 3);
  g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
  g_assert_cmpuint (lw_rig_read (rig, "q").undefined, ==, 0);
}

static void
test_long_chain (void)
{
  const guint length = 100000;
  g_autoptr (GString) text = g_string_new (NULL);

  /* Stored from the end, the worst order for anything that follows it. */
  for (guint i = length; i > 0; i--)
    g_string_append_printf (text, "not n%u n%u;", i - 1, i);

  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in n0; out y; %s join y n%u", text->str, length));
  lw_rig_set (rig, "n0=1");
  lw_assert_values (rig, "y", "1");
  lw_rig_set (rig, "n0=0");
  lw_assert_values (rig, "y", "0");
  g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
  g_assert_cmpuint (lw_engine_get_next_due (rig->engine, true), ==, LW_NEVER);
}

static void
test_conflict (void)
{
  const char *circuit = "in a b; out y; constant value=0 zero; constant one;"
                        "tri-state:left zero a y; tri-state:right one b y";

  for (guint high_wins = 0; high_wins < 2; high_wins++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set %s; %s", high_wins ? "high-wins" : "", circuit));

    lw_rig_set (rig, "a=1 b=1");
    for (guint i = 0; i < 3; i++) {
      lw_assert_values (rig, "y", high_wins ? "1" : "E");
      lw_assert_contains (lw_rig_list_problems (rig), "left");
      lw_assert_contains (lw_rig_list_problems (rig), "right");
      lw_rig_tick (rig, 1);
    }
    lw_rig_set (rig, "b=0");
    lw_assert_values (rig, "y", "0");
    g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
    lw_rig_set (rig, "a=0");
    lw_assert_values (rig, "y", "U");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/settling/nand-counter/zeros", "", test_nand_counter);
  g_test_add_data_func ("/settling/nand-counter/unknown", "unknown", test_nand_counter);
  g_test_add_data_func ("/settling/nand-counter/random", "random", test_nand_counter);
  g_test_add_data_func ("/settling/nand-counter/nand-up", "low high-wins", test_nand_counter);
  g_test_add_data_func ("/settling/nand-counter/unit-delay", "unit-delay", test_nand_counter);
  g_test_add_func ("/settling/ripple-finishes-within-its-tick", test_ripple_finishes_within_its_tick);
  g_test_add_func ("/settling/mixed-shift-register", test_mixed_shift_register);
  g_test_add_func ("/settling/edge-takes-earlier-data", test_edge_takes_earlier_data);
  g_test_add_func ("/settling/logic-without-loops-never-glitches", test_logic_without_loops_never_glitches);
  g_test_add_func ("/settling/race-settles-the-same-way", test_race_settles_the_same_way);
  g_test_add_func ("/settling/ring-runs-beside-a-counter", test_ring_runs_beside_a_counter);
  g_test_add_func ("/settling/storage-loop-is-bounded", test_storage_loop_is_bounded);
  g_test_add_func ("/settling/long-chain", test_long_chain);
  g_test_add_func ("/settling/conflict", test_conflict);
  return g_test_run ();
}
