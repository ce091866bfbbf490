/* Stepping through a settle. */
#include "lw-desk.h"

#include "lw-hierarchy.h"
#include "lw-inspect.h"

static LwProject *
sketch_ripple_adder (void)
{
  g_autoptr (GString) text =
      g_string_new ("chip Full; in a b c; out s k; xor a b p; xor p c s; and a b g; and p c t; or g t k;"
                    "chip Main; in a b c0; out c1 c2 c3 c4 c5 c6 c7 c8;");

  for (guint bit = 0; bit < 8; bit++)
    g_string_append_printf (text, "@Full:bit%u a b c%u _ c%u;", bit, bit, bit + 1);
  return lw_sketch ("%s", text->str);
}

/* What @names show from wave to wave, without repeats. */
static char *
list_waves (LwDesk *desk, const char *names, guint n_waves)
{
  const char *last = lw_desk_get (desk, names);
  GString *text = g_string_new (last);

  for (guint i = 0; i < n_waves && lw_debugger_step_wave (desk->debugger, LW_NEVER); i++)
    if (!g_str_equal (lw_desk_get (desk, names), last))
      g_string_append_printf (text, ", %s", last = lw_desk_get (desk, names));
  return g_string_free (text, FALSE);
}

static void
test_carry_ripples (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (sketch_ripple_adder ());

  lw_desk_set (desk, "a", 1, false);
  lw_desk_set (desk, "c0", 1, true);
  g_assert_cmpuint (lw_waves_get_count (lw_debugger_get_waves (desk->debugger)), ==, 1 + 2 * 8);

  g_autofree char *waves = list_waves (desk, "c1 c2 c3 c4 c5 c6 c7 c8", 100);
  g_assert_cmpstr (waves, ==,
                   "0 0 0 0 0 0 0 0, 1 0 0 0 0 0 0 0, 1 1 0 0 0 0 0 0, 1 1 1 0 0 0 0 0, 1 1 1 1 0 0 0 0, "
                   "1 1 1 1 1 0 0 0, 1 1 1 1 1 1 0 0, 1 1 1 1 1 1 1 0, 1 1 1 1 1 1 1 1");
  g_assert_cmpuint (lw_desk_get_tick (desk), ==, 0);
}

static LwSnapshot *
take_marked_snapshot (LwDesk *desk, const LwId *path, guint depth)
{
  LwSnapshot *snapshot =
      lw_engine_take_snapshot (lw_debugger_get_view (desk->debugger), desk->project, path, depth);

  lw_waves_mark (lw_debugger_get_waves (desk->debugger), snapshot, path, depth);
  return snapshot;
}

static void
test_marks_at_any_depth (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (sketch_ripple_adder ());
  LwId bit0 = lw_find_labelled (desk->netlist->chip, "bit0")->id;
  LwId bit1 = lw_find_labelled (desk->netlist->chip, "bit1")->id;
  const LwChip *full = lw_project_find_chip_by_name (desk->project, "Full");
  enum { FIRST_XOR = 6, SUM_XOR, GENERATE_AND, CARRY_AND, CARRY_OR };

  lw_desk_set (desk, "a", 1, false);
  lw_desk_set (desk, "c0", 1, true);
  lw_debugger_step (desk->debugger, LW_STEP_WAVE, NULL);
  lw_debugger_step (desk->debugger, LW_STEP_WAVE, NULL);

  g_autoptr (LwSnapshot) top = take_marked_snapshot (desk, NULL, 0);
  g_assert_true (lw_snapshot_has_changed (top, lw_find_pin_end (desk->project, "c1")));
  g_assert_false (lw_snapshot_has_changed (top, lw_find_pin_end (desk->project, "c0")));
  g_assert_false (lw_snapshot_find_part (top, bit0)->next);
  g_assert_true (lw_snapshot_find_part (top, bit1)->next);

  g_autoptr (LwSnapshot) inside = take_marked_snapshot (desk, &bit1, 1);
  g_assert_true (
      lw_snapshot_has_changed (inside, (LwEnd){ lw_find_labelled (full, "c")->id, lw_part_sole_pin () }));
  for (LwId part = FIRST_XOR; part <= CARRY_OR; part++)
    g_assert_cmpint (lw_snapshot_find_part (inside, part)->next, ==, part == SUM_XOR || part == CARRY_AND);
}

/* Each time @source flips, @follower must do the same before it flips again. */
static void
assert_follows (LwDesk *desk, const char *source, const char *follower, guint max_lag)
{
  const char *last = lw_desk_get (desk, source);
  const char *followed = lw_desk_get (desk, follower);
  guint n_flips = 0;
  guint n_followed = 0;

  for (guint wave = 0; wave < 100; wave++) {
    g_assert_true (lw_debugger_step_wave (desk->debugger, LW_NEVER));
    n_flips += !g_str_equal (lw_desk_get (desk, source), last);
    n_followed += !g_str_equal (lw_desk_get (desk, follower), followed);
    last = lw_desk_get (desk, source);
    followed = lw_desk_get (desk, follower);
    g_assert_cmpuint (n_flips - n_followed, <=, max_lag);
  }
  g_assert_cmpuint (n_followed, >=, 20);
}

static void
test_or_follows_a_ring (void)
{
  const char *const rings[] = { "nand go r r", "nand go r p; nand p p q; nand q q r" };

  for (guint i = 0; i < G_N_ELEMENTS (rings); i++) {
    g_autoptr (LwDesk) desk = lw_desk_new (lw_sketch ("in go zero; out r y; %s; or r zero y", rings[i]));

    lw_desk_set (desk, "go", 1, true);
    assert_follows (desk, "r", "y", 1);
  }
}

static void
test_or_follows_a_racing_latch (void)
{
  g_autoptr (LwDesk) desk =
      lw_desk_new (lw_sketch ("set unit-delay; in go zero; out q y; nand go n q; nand go q n; or q zero y"));

  lw_desk_set (desk, "go", 1, true);

  g_autofree char *waves = list_waves (desk, "q y", 4);
  g_assert_cmpstr (waves, ==, "1 1, 0 1, 1 0, 0 1, 1 0");
  g_assert_cmpuint (lw_desk_get_tick (desk), ==, 4);
  assert_follows (desk, "q", "y", 1);
}

static void
test_storage_and_buses_take_their_turn (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (
      lw_sketch ("in c; out late q bus y; buffer c late; constant one; d-flip-flop d@one clock@late q@q;"
                 "tri-state one q bus; pull-down bus; not bus y"));

  lw_desk_set (desk, "c", 1, true);

  g_autofree char *waves = list_waves (desk, "late q bus y", 100);
  g_assert_cmpstr (waves, ==, "0 0 0 1, 1 0 0 1, 1 1 0 1, 1 1 1 1, 1 1 1 0");
}

static void
test_stepping_back_into_a_settle (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (lw_sketch ("in a; out x y; not a x; not x y"));

  lw_desk_set (desk, "a", 1, false);
  lw_assert_shown (desk, "a x y", "1 0 1");
  lw_debugger_step_back (desk->debugger, LW_STEP_WAVE);
  lw_assert_shown (desk, "a x y", "1 0 0");
  lw_debugger_step_back (desk->debugger, LW_STEP_WAVE);
  lw_assert_shown (desk, "a x y", "1 1 0");
  lw_debugger_step_back (desk->debugger, LW_STEP_WAVE);
  lw_assert_shown (desk, "a x y", "0 1 0");

  g_autofree char *waves = list_waves (desk, "a x y", 100);
  g_assert_cmpstr (waves, ==, "0 1 0, 1 1 0, 1 0 0, 1 0 1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/waves/carry-ripples", test_carry_ripples);
  g_test_add_func ("/waves/marks-at-any-depth", test_marks_at_any_depth);
  g_test_add_func ("/waves/or-follows-a-ring", test_or_follows_a_ring);
  g_test_add_func ("/waves/or-follows-a-racing-latch", test_or_follows_a_racing_latch);
  g_test_add_func ("/waves/storage-and-buses", test_storage_and_buses_take_their_turn);
  g_test_add_func ("/waves/stepping-back", test_stepping_back_into_a_settle);
  return g_test_run ();
}
