/* Making a chip from a selection. Run with "-m thorough" for many more random circuits. */
#include "lw-hand.h"
#include "lw-invariants.h"

#define N_INPUTS 3
#define N_GATES 12

static void
make_chip (LwHand *hand, LwSelection *selection, const char *name)
{
  g_autoptr (GError) error = NULL;
  LwId instance;
  LwProject *project =
      lw_edit_make_chip (lw_hand_project (hand), lw_hand_chip (hand)->id, selection, name, &instance, &error);

  g_assert_no_error (error);
  lw_hand_commit (hand, project);
  lw_assert_valid (project);
}

/* Adds a statement that drives net n@next from those before it. */
static void
add_random_gate (GString *text, GRand *rand, int next)
{
  static const char *const gates[] = { "and", "or", "xor", "nand", "nor" };
  int a = g_rand_int_range (rand, 0, next);
  int b = g_rand_int_range (rand, 0, next);
  int c = g_rand_int_range (rand, 0, next);

  switch (g_rand_int_range (rand, 0, 8)) {
  case 0:
    g_string_append_printf (
        text, "merger width=2 m%d n%d n%d; xor width=2 m%d bus x%d; splitter width=2 x%d n%d _;", next, a, b,
        next, next, next, next);
    break;
  case 1:
    g_string_append_printf (text, "tri-state n%d n%d n%d; tri-state n%d n%d n%d;", a, b, next, c, a, next);
    break;
  case 2:
    g_string_append_printf (text, "tri-state n%d n%d n%d; pull-up n%d;", a, b, next, next);
    break;
  case 3:
    g_string_append_printf (text, "@Pass n%d n%d;", a, next);
    break;
  default:
    g_string_append_printf (text, "%s n%d n%d n%d;", gates[c % G_N_ELEMENTS (gates)], a, b, next);
  }
}

static void
add_stub (LwChip *chip, LwEnd from, LwEnd to)
{
  lw_chip_add_wire (chip, lw_wire_new (from, to, NULL, 0));
}

static LwEnd
add_node (LwChip *chip, LwPart *part)
{
  part->position = (LwPoint){ 30.0 * chip->parts->len, -100 };
  return (LwEnd){ lw_chip_add_part (chip, part), lw_part_sole_pin () };
}

/* Sends wires through pairs of tunnels, through junctions, and through both. */
static LwProject *
add_detours (const LwProject *project, GRand *rand)
{
  const LwChip *base = lw_project_find_chip (project, project->main_chip);
  LwChip *chip = lw_chip_copy (base);

  g_ptr_array_set_size (chip->wires, 0);
  for (guint i = 0; i < base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (base, i);
    g_autofree char *name = g_strdup_printf ("t%u.%s", wire->ends[0].part, wire->ends[0].pin);
    LwEnd end = wire->ends[0];

    while (g_rand_int_range (rand, 0, 5) < 2) {
      bool tunnel = g_rand_boolean (rand);
      LwEnd next = add_node (chip, tunnel ? lw_part_new_tunnel (name) : lw_part_new_junction ());

      add_stub (chip, end, next);
      end = tunnel ? add_node (chip, lw_part_new_tunnel (name)) : next;
    }
    add_stub (chip, end, wire->ends[1]);
  }
  return lw_project_with_chip (project, chip);
}

static LwProject *
make_random_circuit (GRand *rand)
{
  g_autoptr (GString) text = g_string_new (g_rand_boolean (rand) ? "set low high-wins;" : "");

  g_string_append (text, "chip Pass; in a; out y; join a y; chip Main; in n0 n1 n2 bus:2;");
  for (int i = N_INPUTS; i < N_INPUTS + N_GATES; i++) {
    add_random_gate (text, rand, i);
    if (i % 2 == 0)
      g_string_append_printf (text, "out n%d;", i);
  }

  g_autoptr (LwProject) plain = lw_sketch ("%s", text->str);
  return add_detours (plain, rand);
}

static char *
tabulate (const LwProject *project)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (project));
  GString *table = g_string_new (NULL);

  for (guint row = 0; row < 32; row++) {
    lw_rig_set (rig, "n0=%u n1=%u n2=%u bus=%u", row & 1, row >> 1 & 1, row >> 2 & 1, row >> 3);
    g_string_append_printf (table, "%s|", lw_rig_get (rig, "n4 n6 n8 n10 n12 n14"));
  }
  return g_string_free (table, FALSE);
}

static void
test_truth_table_stays (gconstpointer seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (LwHand) hand = lw_hand_new (make_random_circuit (rand));
  g_autofree char *expected = tabulate (lw_hand_project (hand));

  for (guint round = 0; round < 4; round++) {
    const LwChip *chip = lw_hand_chip (hand);
    g_autoptr (LwSelection) selection = lw_selection_new ();
    g_autofree char *name = g_strdup_printf ("Part %u", round);
    double share = g_rand_double_range (rand, 0.1, 0.9);
    bool has_gate = false;

    for (guint i = 0; i < chip->parts->len; i++) {
      bool is_gate = lw_chip_get_part (chip, i)->kind <= LW_PART_CHIP;

      if (g_rand_double (rand) < share || (is_gate && !has_gate))
        lw_selection_add (selection, lw_chip_get_part (chip, i)->id);
      has_gate |= is_gate;
    }
    make_chip (hand, selection, name);

    g_autofree char *actual = tabulate (lw_hand_project (hand));
    g_assert_cmpstr (actual, ==, expected);
    if (g_rand_boolean (rand))
      lw_hand_open (hand, name);
  }
  lw_assert_reopens (lw_hand_project (hand));
}

static void
test_pins_are_named_and_directed (void)
{
  g_autoptr (LwHand) hand =
      lw_hand_new (lw_sketch ("in a b; out y; nand:p a b n; nand:q a n u; nand:r b n v; nand:s u v y"));

  make_chip (hand, lw_hand_select (hand, "a p q r s y"), "XOR");
  g_assert_cmpuint (lw_hand_chip (hand)->parts->len, ==, 4);
  g_assert_cmpuint (lw_hand_chip (hand)->wires->len, ==, 3);
  lw_assert_tidy (lw_hand_project (hand), lw_hand_chip (hand));

  lw_hand_open (hand, "XOR");
  g_assert_cmpuint (lw_hand_chip (hand)->shape->n_pins, ==, 3);
  g_assert_cmpint (lw_hand_part (hand, "a")->direction, ==, LW_DIRECTION_IN);
  g_assert_cmpint (lw_hand_part (hand, "b")->direction, ==, LW_DIRECTION_IN);
  g_assert_cmpint (lw_hand_part (hand, "y")->direction, ==, LW_DIRECTION_OUT);
}

static void
test_refusals (void)
{
  g_autoptr (LwHand) hand = lw_hand_new (lw_sketch ("in a w:8; out y z; not:g a y; not:misfit w z"));
  const char *const cases[][3] = { { "misfit", "New", "broken wire" },
                                   { "a y", "New", "Select some parts" },
                                   { "g", "main", "already a chip called “Main”" },
                                   { "g", " ", "needs a name" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    LwId instance;

    g_assert_null (lw_edit_make_chip (lw_hand_project (hand), lw_hand_chip (hand)->id,
                                      lw_hand_select (hand, cases[i][0]), cases[i][1], &instance, &error));
    lw_assert_contains (error->message, cases[i][2]);
  }
}

static void
assert_leads_to (LwHand *hand, const GArray *path, guint depth, LwId id, const char *label)
{
  const LwChip *holder =
      lw_project_follow_path (lw_hand_project (hand), lw_hand_chip (hand), (LwId *)path->data, depth);

  g_assert_nonnull (lw_chip_find_part (holder, id));
  g_assert_cmpstr (lw_chip_find_part (holder, id)->label, ==, label);
}

static void
test_displays_and_waveforms_follow (void)
{
  g_autoptr (LwHand) hand =
      lw_hand_new (lw_sketch ("chip Inner; in a; led:lamp a; chip Outer; in a; @Inner:i a"));
  LwChip *outer = lw_chip_copy (lw_hand_chip (hand));
  LwId path[2] = { lw_hand_part (hand, "i")->id };

  lw_hand_open (hand, "Inner");
  path[1] = lw_hand_part (hand, "lamp")->id;
  lw_chip_add_display (outer, path, 2, (LwPoint){ 0, 0 }, 1);
  lw_chip_add_waveform (outer, path, 1, lw_hand_end (hand, "lamp"), LW_RADIX_HEX);
  lw_hand_commit (hand, lw_edit_replace_chip (lw_hand_project (hand), outer));
  make_chip (hand, lw_hand_select (hand, "lamp"), "Lamp");
  lw_hand_open (hand, "Outer");
  make_chip (hand, lw_hand_select (hand, "i"), "Middle");

  const GArray *shown = g_array_index (lw_hand_chip (hand)->face.displays, LwFaceDisplay, 0).path;
  const LwWaveform *waveform = &g_array_index (lw_hand_chip (hand)->waveforms, LwWaveform, 0);
  g_assert_cmpuint (shown->len, ==, 4);
  assert_leads_to (hand, shown, 3, g_array_index (shown, LwId, 3), "lamp");
  assert_leads_to (hand, waveform->path, waveform->path->len, waveform->end.part, "lamp");
}

static void
test_conditions_and_counters_follow (void)
{
  g_autoptr (LwHand) hand = lw_hand_new (lw_sketch ("in a; rom:code; register:pc"));
  LwChip *chip = lw_chip_copy (lw_hand_chip (hand));
  int position = lw_chip_find_part_position (lw_hand_chip (hand), lw_hand_part (hand, "code")->id);
  g_autoptr (LwPart) plain = chip->parts->pdata[position];
  LwPart *rom = chip->parts->pdata[position] = lw_part_copy (plain);
  const LwPart *pc = lw_hand_part (hand, "pc");
  g_autoptr (GArray) here = lw_path_new ();

  rom->program = lw_program_source_new ();
  lw_program_source_put_file (rom->program, lw_source_file_new_text ("main.asm", ""));
  lw_program_source_set_counter (rom->program, here, here, (LwEnd){ pc->id, pc->shape->pins[0].id });
  lw_breakpoint_list_add (
      chip->breakpoints,
      (LwBreakpoint){ LW_BREAK_ON_CONDITION, .condition = g_intern_string ("a && pc/Q == 'p'") });
  g_ptr_array_add (chip->tests, lw_table_new ("Counts", (const char *[]){ "a", "out:pc/Q:8", NULL }));
  lw_hand_commit (hand, lw_edit_replace_chip (lw_hand_project (hand), chip));

  LwId counting = lw_hand_chip (hand)->next_id;
  g_autofree char *condition = g_strdup_printf ("a && \"%u/pc/Q\" == 'p'", counting);
  make_chip (hand, lw_hand_select (hand, "pc"), "Cpu");
  make_chip (hand, lw_hand_select (hand, "code"), "Store");
  g_assert_cmpstr (g_array_index (lw_hand_chip (hand)->breakpoints, LwBreakpoint, 0).condition, ==,
                   condition);

  g_autofree char *header = g_strdup_printf ("out:%u/pc/Q:8", counting);
  g_assert_cmpstr (((LwTable *)lw_hand_chip (hand)->tests->pdata[0])->columns[1], ==, header);

  const LwProgramSource *program =
      lw_chip_get_part (lw_project_find_chip_by_name (lw_hand_project (hand), "Store"), 0)->program;
  g_assert_cmpuint (program->counter_up, ==, 1);
  assert_leads_to (hand, program->counter_path, program->counter_path->len, program->counter.part, "pc");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/make-chip/pins-are-named-and-directed", test_pins_are_named_and_directed);
  g_test_add_func ("/make-chip/refusals", test_refusals);
  g_test_add_func ("/make-chip/displays-and-waveforms-follow", test_displays_and_waveforms_follow);
  g_test_add_func ("/make-chip/conditions-and-counters-follow", test_conditions_and_counters_follow);
  for (guint seed = 1; seed <= (g_test_thorough () ? 1000 : 20); seed++) {
    g_autofree char *path = g_strdup_printf ("/make-chip/truth-table-stays/seed-%u", seed);
    g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_truth_table_stays);
  }
  return g_test_run ();
}
