/* Drawing and shaping wires with the pointer. */
#include "lw-hand.h"
#include "lw-invariants.h"

#include "lw-route.h"

/* Nothing is wired. */
static LwHand *
new_hand (void)
{
  LwHand *hand = lw_hand_new (lw_project_new_starter (LW_PRESET_STANDARD));

  lw_hand_place (hand, LW_ITEM_INPUT, "a", 0, 0);
  lw_hand_place (hand, "type:nand", "g", 300, 100);
  lw_hand_place (hand, "type:not", "h", 300, 300);
  lw_hand_place (hand, LW_ITEM_OUTPUT, "y", 600, 200);
  return hand;
}

static const LwWire *
get_wire (LwHand *hand, guint position)
{
  g_assert_cmpuint (position, <, lw_hand_chip (hand)->wires->len);
  return lw_chip_get_wire (lw_hand_chip (hand), position);
}

static const LwFeedback *
get_feedback (LwHand *hand)
{
  return lw_editor_get_feedback (hand->editor);
}

static void
assert_tidy (LwHand *hand)
{
  lw_assert_tidy (lw_hand_project (hand), lw_hand_chip (hand));
}

static bool
has_point (const LwPoint *points, guint n_points, LwPoint point)
{
  for (guint i = 0; i < n_points; i++)
    if (lw_point_distance (points[i], point) == 0)
      return true;
  return false;
}

static void
click (LwHand *hand, double x, double y)
{
  lw_hand_click (hand, (LwPoint){ x, y }, LW_MODIFIER_NONE);
}

static void
click_pin (LwHand *hand, const char *pin)
{
  lw_hand_click (hand, lw_hand_pin (hand, pin), LW_MODIFIER_NONE);
}

static void
test_by_drag (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "a", "g.0");
  lw_hand_wire (hand, "y", "g.2");
  g_assert_true (lw_hand_joined (hand, "a", "g.0"));
  g_assert_true (lw_hand_joined (hand, "g.2", "y"));
  g_assert_false (get_feedback (hand)->busy);
  assert_tidy (hand);

  lw_document_undo (hand->document);
  g_assert_true (lw_hand_joined (hand, "a", "g.0"));
  g_assert_false (lw_hand_joined (hand, "g.2", "y"));
}

static void
test_by_clicks (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  click_pin (hand, "a");
  click (hand, 101, -98);
  click (hand, 500, -300);
  lw_editor_retreat (hand->editor);
  click (hand, 200, -100);
  g_assert_cmpuint (lw_hand_chip (hand)->wires->len, ==, 0);
  click_pin (hand, "g.0");

  const LwWire *wire = get_wire (hand, 0);
  g_assert_true (lw_hand_joined (hand, "a", "g.0"));
  g_assert_true (has_point (wire->bends, wire->n_bends, (LwPoint){ 100, -100 }));
  for (guint i = 0; i < wire->n_bends; i++)
    g_assert_cmpfloat (wire->bends[i].y, >=, -100);
  assert_tidy (hand);
}

/* The route must not run back over its last stretch, which would wipe out the point that was clicked. */
static void
test_clicked_points_stay (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  click_pin (hand, "a");
  click (hand, 500, 0);
  click_pin (hand, "h.0");
  g_assert_true (has_point (get_wire (hand, 0)->bends, get_wire (hand, 0)->n_bends, (LwPoint){ 500, 0 }));
  assert_tidy (hand);
}

static void
test_retreat_along_a_straight_line (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  click_pin (hand, "a");
  click (hand, 100, 0);
  click (hand, 700, 0);
  lw_editor_retreat (hand->editor);
  click (hand, 100, 300);
  click_pin (hand, "h.0");
  g_assert_cmpuint (get_wire (hand, 0)->n_bends, ==, 2);
  g_assert_cmpfloat (get_wire (hand, 0)->bends[0].x, ==, 100);
}

static void
test_free_angle (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_drag (hand, lw_hand_pin (hand, "a"), lw_hand_pin (hand, "h.0"), LW_MODIFIER_SHIFT);
  lw_hand_drag (hand, lw_hand_body (hand, "h"), (LwPoint){ 400, 400 }, LW_MODIFIER_NONE);
  g_assert_cmpuint (get_wire (hand, 0)->n_bends, ==, 0);

  lw_hand_commit (
      hand, lw_edit_reroute (lw_hand_project (hand), lw_hand_chip (hand)->id, lw_hand_select (hand, "h")));
  assert_tidy (hand);
}

static void
test_ending_in_the_open (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  click_pin (hand, "a");
  lw_hand_double_click (hand, (LwPoint){ 100, 200 });
  g_assert_cmpuint (lw_hand_count (hand, LW_PART_JUNCTION), ==, 1);
  lw_hand_drag (hand, (LwPoint){ 100, 200 }, lw_hand_pin (hand, "h.0"), LW_MODIFIER_NONE);
  g_assert_true (lw_hand_joined (hand, "a", "h.0"));
}

static void
test_cancel (void)
{
  g_autoptr (LwHand) hand = new_hand ();
  const LwProject *before = lw_hand_project (hand);

  click_pin (hand, "a");
  click (hand, 100, 100);
  g_assert_true (lw_editor_cancel (hand->editor));
  click_pin (hand, "g.0");
  click_pin (hand, "g.0");
  g_assert_false (lw_editor_cancel (hand->editor));
  g_assert_true (lw_hand_project (hand) == before);
}

static void
test_branch (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "a", "g.0");
  lw_hand_drag (hand, (LwPoint){ 52, 2 }, lw_hand_pin (hand, "h.0"), LW_MODIFIER_NONE);
  lw_hand_drag (hand, lw_hand_pin (hand, "g.1"), (LwPoint){ 30, 0 }, LW_MODIFIER_NONE);
  g_assert_true (lw_hand_joined (hand, "a", "h.0"));
  g_assert_true (lw_hand_joined (hand, "a", "g.1"));
  g_assert_cmpuint (lw_hand_count (hand, LW_PART_JUNCTION), ==, 2);
  assert_tidy (hand);

  lw_hand_delete (hand, "h");
  g_assert_cmpuint (lw_hand_count (hand, LW_PART_JUNCTION), ==, 1);
  g_assert_true (lw_hand_joined (hand, "a", "g.0"));
  assert_tidy (hand);
  lw_hand_delete (hand, "g");
  g_assert_cmpuint (lw_hand_chip (hand)->wires->len + lw_hand_count (hand, LW_PART_JUNCTION), ==, 0);
}

/* Zoomed in, the pointer can miss a pin and still snap to it. */
static void
test_branch_at_an_end_needs_no_junction (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "a", "g.0");
  lw_editor_configure (hand->editor, 0.25, true);
  lw_hand_drag (hand, (LwPoint){ 4, 0 }, lw_hand_pin (hand, "h.0"), LW_MODIFIER_NONE);
  g_assert_true (lw_hand_joined (hand, "a", "h.0"));
  g_assert_cmpuint (lw_hand_count (hand, LW_PART_JUNCTION), ==, 0);
}

static void
test_fitting_pins_light_up (void)
{
  g_autoptr (LwHand) hand = new_hand ();
  const GArray *targets = get_feedback (hand)->targets;

  lw_hand_commit (hand,
                  lw_edit_change_parts (lw_hand_project (hand), lw_hand_chip (hand)->id,
                                        lw_hand_select (hand, "y"), lw_change_width, GUINT_TO_POINTER (8)));
  /* With a wire, it no longer takes any width that reaches it. */
  lw_hand_wire (hand, "a", "g.0");
  click_pin (hand, "a");
  g_assert_cmpuint (targets->len, ==, 2);
  g_assert_true (has_point ((LwPoint *)targets->data, targets->len, lw_hand_pin (hand, "h.0")));

  lw_editor_move (hand->editor, lw_hand_pin (hand, "y"), LW_MODIFIER_NONE);
  lw_assert_contains (get_feedback (hand)->objection, "wire of width 1 does not fit a pin of width 8");
  click_pin (hand, "y");
  g_assert_cmpuint (lw_editor_get_fixes (hand->editor)->len, >, 0);
  g_assert_cmpuint (lw_hand_chip (hand)->wires->len, ==, 1);

  lw_hand_wire (hand, "a", "h.0");
  g_assert_true (lw_hand_joined (hand, "a", "h.0"));
  lw_hand_wire (hand, "h.0", "a");
  lw_assert_contains (hand->refusal, "joined already");
}

static void
test_bends (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "a", "g.0");
  g_assert_cmpuint (get_wire (hand, 0)->n_bends, ==, 2);

  LwPoint corner = get_wire (hand, 0)->bends[0];
  click (hand, corner.x, 40);
  lw_hand_drag (hand, (LwPoint){ corner.x, 40 }, (LwPoint){ 62, 50 }, LW_MODIFIER_NONE);
  g_assert_cmpfloat (get_wire (hand, 0)->bends[1].x, ==, 60);
  lw_hand_drag (hand, get_wire (hand, 0)->bends[0], (LwPoint){ 200, -30 }, LW_MODIFIER_NONE);
  g_assert_cmpfloat (get_wire (hand, 0)->bends[1].x, ==, 200);
  lw_hand_drag (hand, (LwPoint){ 100, 0 }, (LwPoint){ 100, -50 }, LW_MODIFIER_NONE);
  g_assert_cmpuint (get_wire (hand, 0)->n_bends, ==, 4);
  assert_tidy (hand);

  lw_hand_double_click (hand, get_wire (hand, 0)->bends[2]);
  g_assert_cmpuint (get_wire (hand, 0)->n_bends, ==, 3);
}

static void
test_one_gesture_is_one_step (void)
{
  g_autoptr (LwHand) hand = new_hand ();
  const LwProject *steps[4];

  lw_hand_wire (hand, "a", "g.0");
  steps[0] = lw_hand_project (hand);
  lw_hand_drag (hand, lw_hand_body (hand, "g"), (LwPoint){ 400, 160 }, LW_MODIFIER_NONE);
  steps[1] = lw_hand_project (hand);
  lw_hand_double_click (hand, (LwPoint){ 60, 0 });
  steps[2] = lw_hand_project (hand);
  lw_hand_drag (hand, (LwPoint){ 60, 0 }, (LwPoint){ 60, -70 }, LW_MODIFIER_NONE);
  steps[3] = lw_hand_project (hand);
  g_assert_true (has_point (get_wire (hand, 0)->bends, get_wire (hand, 0)->n_bends, (LwPoint){ 60, -70 }));

  const char *const labels[] = { "Move", "Add Bend", "Reshape Wire" };
  for (guint i = 3; i-- > 0;) {
    g_assert_cmpstr (lw_document_get_undo_label (hand->document), ==, labels[i]);
    lw_document_undo (hand->document);
    lw_assert_same_bytes (lw_hand_project (hand), steps[i]);
  }
  for (guint i = 1; i <= 3; i++) {
    lw_document_redo (hand->document);
    lw_assert_same_bytes (lw_hand_project (hand), steps[i]);
  }
}

static void
test_wires_follow_parts (void)
{
  static const char *const movers[] = { "a", "g", "h", "y", "a g", "g h", "h y" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "a", "g.0");
  lw_hand_drag (hand, (LwPoint){ 50, 0 }, lw_hand_pin (hand, "h.0"), LW_MODIFIER_NONE);
  lw_hand_wire (hand, "h.1", "g.1");
  lw_hand_wire (hand, "g.2", "y");

  const LwProject *start = lw_hand_project (hand);
  for (guint i = 0; i < (g_test_thorough () ? 20000 : 600); i++) {
    LwSelection *selection = lw_hand_select (hand, movers[g_rand_int_range (rand, 0, G_N_ELEMENTS (movers))]);
    double dx = 10.0 * g_rand_int_range (rand, -20, 21);
    double dy = 10.0 * g_rand_int_range (rand, -20, 21);

    if (i % 3 == 0)
      lw_editor_turn (hand->editor, g_rand_int_range (rand, 0, 4));
    else
      lw_hand_commit (hand, lw_edit_move (lw_hand_project (hand), lw_hand_chip (hand)->id, selection,
                                          (LwPoint){ dx, dy }));
    assert_tidy (hand);
    g_assert_true (lw_project_same_circuit (start, lw_hand_project (hand)));
    while (i % 10 == 9 && lw_hand_project (hand) != start)
      lw_document_undo (hand->document);
  }
}

static void
test_route_avoids_parts (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_place (hand, LW_ITEM_INPUT, "b", 100, 300);
  lw_hand_place (hand, LW_ITEM_OUTPUT, "z", 500, 300);
  g_assert_true (lw_editor_connect (hand->editor, lw_hand_end (hand, "b"), lw_hand_end (hand, "z")));
  assert_tidy (hand);

  guint n_points;
  const LwPoint *route = lw_sheet_get_route (lw_editor_get_sheet (hand->editor), 0, &n_points);
  LwBox body = lw_selection_get_box (lw_hand_project (hand), lw_hand_chip (hand), lw_hand_select (hand, "h"));
  for (guint i = 1; i < n_points; i++)
    g_assert_false (
        lw_box_contains (body, lw_point_project (lw_box_get_center (body), route[i - 1], route[i])));
}

static void
test_color_covers_the_net (void)
{
  g_autoptr (LwHand) hand = new_hand ();

  lw_hand_wire (hand, "g.2", "y");
  lw_hand_wire (hand, "a", "g.0");
  lw_hand_wire (hand, "a", "g.1");

  g_autoptr (LwSelection) one = lw_selection_new_one (get_wire (hand, 1)->id);
  lw_hand_commit (hand,
                  lw_edit_color_wires (lw_hand_project (hand), lw_hand_chip (hand)->id, one, LW_WIRE_BLUE));
  lw_hand_wire (hand, "h.0", "a");
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint (get_wire (hand, i)->color, ==, i > 0 ? LW_WIRE_BLUE : LW_WIRE_PLAIN);
}

static void
test_latch_works_with_its_last_wire (void)
{
  const char *wires[][2] = { { "d", "s.0" },   { "e", "s.1" },   { "s.2", "r.0" },
                             { "e", "r.1" },   { "s.2", "p.0" }, { "r.2", "n.1" },
                             { "p.2", "n.0" }, { "n.2", "p.1" }, { "p.2", "q" } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 16; round++) {
    g_autoptr (LwHand) hand = lw_hand_new (lw_sketch ("in d e; out q; nand:s; nand:r; nand:p; nand:n"));
    g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (lw_hand_project (hand)));

    lw_rig_set (rig, "d=%u e=%u", round & 1, round >> 1 & 1);
    for (guint left = G_N_ELEMENTS (wires); left > 0; left--) {
      const char **next = wires[g_rand_int_range (rand, 0, (gint32)left)];

      lw_hand_wire (hand, next[0], next[1]);
      lw_rig_edit (rig, lw_project_ref (lw_hand_project (hand)));
      for (guint end = 0; end < 2; end++) {
        const char *used = next[end];
        next[end] = wires[left - 1][end];
        wires[left - 1][end] = used;
      }
    }
    g_assert_cmpuint (lw_rig_read (rig, "q").undefined & 1, ==, 0);
    for (guint bit = 2; bit-- > 0;) {
      lw_rig_set (rig, "d=%u", bit);
      lw_rig_pulse (rig, "e");
      lw_rig_set (rig, "d=%u", !bit);
      lw_assert_values (rig, "q", bit ? "1" : "0");
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wiring/by-drag", test_by_drag);
  g_test_add_func ("/wiring/by-clicks", test_by_clicks);
  g_test_add_func ("/wiring/clicked-points-stay", test_clicked_points_stay);
  g_test_add_func ("/wiring/retreat-along-a-straight-line", test_retreat_along_a_straight_line);
  g_test_add_func ("/wiring/free-angle", test_free_angle);
  g_test_add_func ("/wiring/ending-in-the-open", test_ending_in_the_open);
  g_test_add_func ("/wiring/cancel", test_cancel);
  g_test_add_func ("/wiring/branch", test_branch);
  g_test_add_func ("/wiring/branch-at-an-end-needs-no-junction", test_branch_at_an_end_needs_no_junction);
  g_test_add_func ("/wiring/fitting-pins-light-up", test_fitting_pins_light_up);
  g_test_add_func ("/wiring/bends", test_bends);
  g_test_add_func ("/wiring/one-gesture-is-one-step", test_one_gesture_is_one_step);
  g_test_add_func ("/wiring/wires-follow-parts", test_wires_follow_parts);
  g_test_add_func ("/wiring/route-avoids-parts", test_route_avoids_parts);
  g_test_add_func ("/wiring/color-covers-the-net", test_color_covers_the_net);
  g_test_add_func ("/wiring/latch-works-with-its-last-wire", test_latch_works_with_its_last_wire);
  return g_test_run ();
}
