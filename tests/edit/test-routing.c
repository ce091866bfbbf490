/* Automatic wires, and tidying. Set LATCHWORK_KEEP to a folder to look at the processor afterwards. */
#include "lw-hand.h"
#include "lw-hierarchy.h"
#include "lw-invariants.h"
#include "lw-readable.h"

#include "latch/lw-latch.h"

static void
assert_readable (LwHand *hand)
{
  lw_assert_readable (lw_hand_project (hand), lw_hand_chip (hand));
  lw_assert_tidy (lw_hand_project (hand), lw_hand_chip (hand));
}

static const LwWire *
get_wire (LwHand *hand, guint position)
{
  return lw_chip_get_wire (lw_hand_chip (hand), position);
}

static void
move_to (LwHand *hand, const char *label, double x, double y)
{
  LwPoint from = lw_hand_part (hand, label)->position;

  lw_hand_commit (hand, lw_edit_move (lw_hand_project (hand), lw_hand_chip (hand)->id,
                                      lw_hand_select (hand, label), (LwPoint){ x - from.x, y - from.y }));
  lw_editor_select (hand->editor, NULL);
}

static guint
count_dots (LwHand *hand)
{
  const LwSheet *sheet = lw_editor_get_sheet (hand->editor);
  g_autoptr (GHashTable) dots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    for (guint j = 0; j < n_points; j++)
      if (lw_sheet_get_forks (sheet, i)[j])
        g_hash_table_add (dots, g_strdup_printf ("%g %g", points[j].x, points[j].y));
  }
  return g_hash_table_size (dots);
}

/* An input that is wired to the first of three gates in a column. */
static LwHand *
new_column (void)
{
  LwHand *hand = lw_hand_new (lw_sketch ("in a; not:f; not:g; not:h"));

  move_to (hand, "h", 300, 300);
  move_to (hand, "g", 300, 200);
  move_to (hand, "f", 300, 100);
  lw_hand_wire (hand, "a", "f.0");
  return hand;
}

static void
test_net_shares_its_trunk (void)
{
  g_autoptr (LwHand) hand = new_column ();

  lw_hand_wire (hand, "a", "g.0");
  lw_hand_wire (hand, "a", "h.0");
  assert_readable (hand);
  g_assert_cmpuint (count_dots (hand), ==, 2);
  for (guint i = 0; i < 3; i++) {
    g_assert_cmpuint (get_wire (hand, i)->n_bends, ==, 2);
    g_assert_cmpfloat (get_wire (hand, i)->bends[0].x, ==, get_wire (hand, 0)->bends[0].x);
  }

  lw_hand_delete (hand, "h");
  g_assert_cmpuint (count_dots (hand), ==, 1);
}

static void
test_dragged_segment_stays (void)
{
  g_autoptr (LwHand) hand = new_column ();

  lw_hand_wire (hand, "a", "g.0");

  LwPoint riser = { get_wire (hand, 0)->bends[0].x, 50 };
  lw_hand_click (hand, riser, LW_MODIFIER_NONE);
  lw_hand_drag (hand, riser, (LwPoint){ 60, 50 }, LW_MODIFIER_NONE);

  /* It took one of the two wires there, and the other goes with it. */
  guint held = get_wire (hand, 1)->n_held > 0;
  const char *gate = held ? "g" : "f";
  g_assert_cmpfloat (get_wire (hand, !held)->bends[0].x, ==, 60);
  lw_assert_reopens (lw_hand_project (hand));

  const LwPoint places[] = { { 400, 50 }, { 300, -100 }, { -200, 140 }, { 200, 150 } };
  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    move_to (hand, gate, places[i].x, places[i].y);
    assert_readable (hand);

    const LwWire *wire = get_wire (hand, held);
    g_assert_cmpuint (wire->n_held, >=, 2);
    g_assert_cmpfloat (wire->bends[wire->first_held].x, ==, 60);
    g_assert_cmpfloat (wire->bends[wire->first_held + 1].x, ==, 60);
  }

  lw_hand_commit (
      hand, lw_edit_reroute (lw_hand_project (hand), lw_hand_chip (hand)->id, lw_hand_select (hand, gate)));
  g_assert_true (lw_wire_is_free (get_wire (hand, held)));
}

static void
test_wires_make_way (void)
{
  g_autoptr (LwHand) hand = new_column ();
  LwPoint tap = { get_wire (hand, 0)->bends[0].x, 50 };

  move_to (hand, "h", tap.x, tap.y);
  assert_readable (hand);

  lw_document_undo (hand->document);
  lw_hand_drag (hand, lw_hand_pin (hand, "g.0"), tap, LW_MODIFIER_NONE);
  g_assert_cmpuint (lw_hand_count (hand, LW_PART_JUNCTION), ==, 1);
  move_to (hand, "h", tap.x, tap.y);
  assert_readable (hand);
  g_assert_true (lw_hand_joined (hand, "a", "g.0"));
}

static void
test_large_net_keeps_its_trunk (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("in a;");

  for (guint i = 0; i < 39; i++)
    g_string_append_printf (text, "not:g%u a;", i);

  g_autoptr (LwHand) hand = lw_hand_new (lw_sketch ("%s", text->str));
  lw_hand_commit (
      hand, lw_edit_reroute (lw_hand_project (hand), lw_hand_chip (hand)->id, lw_hand_select (hand, "a")));
  for (guint i = 0; i < 120; i++) {
    guint number = g_rand_int_range (rand, 0, 12);
    g_autofree char *label = i % 3 ? g_strdup_printf ("g%u", number) : g_strdup ("a");
    guint position = lw_hand_part (hand, label)->id - 1;
    guint row = position / 8;
    double x = 160.0 * (position % 8) + 10 * g_rand_int_range (rand, -4, 5);
    LwPoint last_bend = get_wire (hand, 38)->bends[get_wire (hand, 38)->n_bends - 1];

    move_to (hand, label, x, 160.0 * row + 10 * g_rand_int_range (rand, -5, 6));
    assert_readable (hand);
    g_assert_cmpfloat (
        lw_point_distance (last_bend, get_wire (hand, 38)->bends[get_wire (hand, 38)->n_bends - 1]), ==, 0);
  }
}

static void
test_version_1_stays_as_drawn (void)
{
  g_autofree char *path = lw_test_fixture_path ("latch/version-1.latch");
  g_autoptr (LwOpened) opened = lw_test_open (path);
  g_autoptr (LwHand) hand = lw_hand_new (lw_project_ref (opened->project));

  for (guint i = 0; i < opened->project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (opened->project, i);

    lw_editor_set_chip (hand->editor, chip->id);
    lw_hand_place (hand, "type:nand", "new", 60, 0);
    g_assert_cmpuint (count_dots (hand), ==, 0);
    for (guint j = 0; j < chip->wires->len; j++)
      g_assert_true (get_wire (hand, j) == lw_chip_get_wire (chip, j));
  }
}

/* An instruction is an operation and a byte: add it, store the accumulator, add what was stored, or jump. */
static LwHand *
draw_processor (void)
{
  static const struct {
    const char *label;
    double x, y;
  } places[] = { { "clock", -440, -280 }, { "pc", -320, -270 },     { "rom", -150, -280 },
                 { "fields", -10, -280 }, { "decoder", 140, -340 }, { "sums", 290, -340 },
                 { "store", -240, 40 },   { "mux", -40, 10 },       { "adder", 120, 10 },
                 { "acc", 290, 40 },      { "total", 400, 170 },    { "zero", -10, 150 } };
  static const char *const wires[] = {
    "clock pc:clock",
    "pc:q rom:address",
    "rom:out fields:bus",
    "fields:bits1 decoder:select",
    "decoder:out0 sums:in0",
    "decoder:out2 sums:in1",
    "decoder:out1 store:enable",
    "decoder:out3 pc:load",
    "decoder:out2 mux:select",
    "fields:bits0 mux:in0",
    "fields:bits0 pc:d",
    "store:q mux:in1",
    "mux:out adder:b",
    "zero:out adder:carry_in",
    "adder:out acc:d",
    "acc:q adder:a",
    "acc:q store:d",
    "acc:q total",
    "sums:out acc:enable",
    "clock store:clock",
    "clock acc:clock",
  };
  LwHand *hand =
      lw_hand_new (lw_sketch ("in clock; counter:pc; rom:rom width=10 contents=1,100,200,301;"
                              "splitter:fields width=10 branches=9-8,7-0; decoder:decoder; or:sums;"
                              "register:store; multiplexer:mux width=8; adder:adder; register:acc;"
                              "out total:8; constant:zero value=0"));

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    move_to (hand, places[i].label, places[i].x, places[i].y);
  for (guint i = 0; i < G_N_ELEMENTS (wires); i++) {
    g_auto (GStrv) pins = g_strsplit (wires[i], " ", 2);
    LwPoint points[2];

    for (guint end = 0; end < 2; end++) {
      g_auto (GStrv) names = g_strsplit (pins[end], ":", 2);
      LwEnd pin = { lw_hand_part (hand, names[0])->id, g_intern_string (names[1] ? names[1] : "pin") };

      if (!lw_project_find_pin (lw_hand_project (hand), lw_hand_chip (hand), pin, NULL))
        g_error ("There is no pin %s", pins[end]);
      points[end] = lw_project_locate_end (lw_hand_project (hand), lw_hand_chip (hand), pin);
    }
    lw_hand_drag (hand, points[0], points[1], LW_MODIFIER_NONE);
    g_assert_cmpuint (lw_hand_chip (hand)->wires->len, ==, i + 1);
    g_assert_true (lw_wire_is_free (get_wire (hand, i)));
    assert_readable (hand);
  }
  return hand;
}

static void
assert_doubles (LwHand *hand, const char *name)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (lw_hand_project (hand)));

  lw_rig_set (rig, "clock=0");
  for (guint i = 0; i < 1 + 3 * 5; i++)
    lw_rig_pulse (rig, "clock");
  lw_assert_values (rig, "total", "32");

  if (g_getenv ("LATCHWORK_KEEP")) {
    g_autofree char *path = g_build_filename (g_getenv ("LATCHWORK_KEEP"), name, NULL);
    g_autoptr (GBytes) bytes = lw_latch_write (lw_hand_project (hand));

    g_assert_true (
        g_file_set_contents (path, g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes), NULL));
  }
}

static void
test_processor_by_drags (void)
{
  g_autoptr (LwHand) hand = draw_processor ();

  g_assert_cmpuint (count_dots (hand), >=, 5);
  assert_doubles (hand, "drawn.latch");
}

static void
tidy (LwHand *hand, const char *labels)
{
  g_autoptr (LwProject) before = lw_project_ref (lw_hand_project (hand));

  lw_hand_commit (
      hand, lw_edit_tidy (before, lw_hand_chip (hand)->id, labels ? lw_hand_select (hand, labels) : NULL));
  lw_assert_valid (lw_hand_project (hand));
  lw_assert_same_nets (before, lw_hand_project (hand), lw_hand_chip (hand)->id);
  assert_readable (hand);
}

static void
assert_left_to_right (LwHand *hand, const char *labels)
{
  g_auto (GStrv) names = g_strsplit (labels, " ", -1);

  for (guint i = 1; names[i]; i++)
    g_assert_cmpfloat (lw_hand_body (hand, names[i - 1]).x, <, lw_hand_body (hand, names[i]).x);
}

static void
test_tidy_processor (void)
{
  g_autoptr (LwHand) hand = draw_processor ();

  tidy (hand, NULL);
  assert_left_to_right (hand, "clock pc rom fields decoder sums total");
  assert_doubles (hand, "tidied.latch");
}

static void
test_tidy_selection (void)
{
  g_autoptr (LwHand) hand = draw_processor ();
  const LwPart *other = lw_hand_part (hand, "rom");

  move_to (hand, "mux", 500, 300);
  tidy (hand, "mux adder zero");
  assert_left_to_right (hand, "mux adder");
  g_assert_true (lw_hand_part (hand, "rom") == other);
}

/* They have junctions, tunnels, notes, loops and splitters that merge. */
static void
test_tidy_examples (void)
{
  static const char *const names[] = { "adders", "bus", "computer", "counter", "latches", "tune" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *relative = g_strdup_printf ("../../data/examples/%s.latch", names[i]);
    g_autofree char *path = lw_test_fixture_path (relative);
    g_autoptr (LwOpened) opened = lw_test_open (path);
    g_autoptr (LwHand) hand = lw_hand_new (lw_project_ref (opened->project));

    for (guint j = 0; j < opened->project->chips->len; j++) {
      lw_editor_set_chip (hand->editor, lw_project_get_chip (opened->project, j)->id);
      assert_readable (hand);
      tidy (hand, NULL);
    }
  }
}

static void
test_distribute (void)
{
  g_autoptr (LwHand) hand = new_column ();

  move_to (hand, "g", 320, 140);
  lw_hand_commit (hand, lw_edit_distribute (lw_hand_project (hand), lw_hand_chip (hand)->id,
                                            lw_hand_select (hand, "f g h"), true));
  g_assert_cmpfloat (lw_hand_part (hand, "g")->position.x, ==, 320);
  g_assert_cmpfloat (lw_hand_part (hand, "g")->position.y, ==, 200);
  g_assert_cmpfloat (lw_hand_part (hand, "h")->position.y, ==, 300);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/routing/net-shares-its-trunk", test_net_shares_its_trunk);
  g_test_add_func ("/routing/dragged-segment-stays", test_dragged_segment_stays);
  g_test_add_func ("/routing/wires-make-way", test_wires_make_way);
  g_test_add_func ("/routing/large-net-keeps-its-trunk", test_large_net_keeps_its_trunk);
  g_test_add_func ("/routing/version-1-stays-as-drawn", test_version_1_stays_as_drawn);
  g_test_add_func ("/routing/processor-by-drags", test_processor_by_drags);
  g_test_add_func ("/routing/tidy-processor", test_tidy_processor);
  g_test_add_func ("/routing/tidy-selection", test_tidy_selection);
  g_test_add_func ("/routing/tidy-examples", test_tidy_examples);
  g_test_add_func ("/routing/distribute", test_distribute);
  return g_test_run ();
}
