/* Forms of expressions, Karnaugh maps, synthesis into chosen gates, and measuring the result. */
#include "logic/lw-design.h"
#include "logic/lw-karnaugh.h"
#include "lw-cli-test.h"
#include "lw-edit.h"
#include "lw-hierarchy.h"
#include "lw-invariants.h"
#include "lw-measure.h"
#include "lw-readable.h"
#include "lw-rig.h"

#include <string.h>

static LwChip *
make_chip (LwDesign *design)
{
  g_autoptr (GError) error = NULL;
  LwChip *chip = lw_design_work_out (design, NULL, &error)
                     ? lw_design_make_chip (design, "Made", lw_test_registry (), &error)
                     : NULL;

  g_assert_no_error (error);
  return chip;
}

static LwRig *
build (LwDesign *design)
{
  LwProject *project = lw_project_new (LW_PRESET_STANDARD);

  lw_project_add_chip (project, make_chip (design));
  return lw_rig_new (lw_project_seal (project));
}

static void
assert_form (const char *text, LwForm form, const char *expected)
{
  g_auto (LwDesign) design = { g_strdup (text), .form = form };
  g_autoptr (LwChip) chip = make_chip (&design);
  g_autofree char *found = g_strjoinv ("; ", design.equations);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_forms (void)
{
  static const char *const wrong[][2] = {
    { "f = Σm(1, 2)", "name the inputs" },       { "f = m(1, 2)", "name the inputs" },
    { "f(a, b) = m(4)", "the number of a row" }, { "f(a, b) = m(1) + d(1)", "both lists" },
    { "f(a, a) = m(1)", "named twice" },         { "f(a, b) = m(1) + a", "do not matter" },
  };

  assert_form ("y = a ^ b", LW_FORM_PRODUCTS, "y = (a & !b) | (!a & b)");
  assert_form ("y = a ^ b", LW_FORM_SUMS, "y = (!a | !b) & (a | b)");
  assert_form ("y(c, b, a) = a & !b", LW_FORM_MINTERMS, "y(c, b, a) = Σm(1, 5)");
  assert_form ("f(a, b, c) = Σm(1,3, 5) + d(7)", LW_FORM_SHORTEST, "f = c");
  assert_form ("f(a, b, c) = sum m(1, 3, 5) + d(7)", LW_FORM_MAXTERMS, "f(a, b, c) = ΠM(0, 2, 4, 6) · d(7)");
  assert_form ("f[1](x[1], x[0]) = ∏ M(0-1)", LW_FORM_SHORTEST, "f[0] = 0; f[1] = x[1]");
  assert_form ("f(a, b) = m(); g = m(1)", LW_FORM_SHORTEST, "f = 0; g = m & 1");
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (lw_formulas_parse (wrong[i][0], &error));
    lw_assert_contains (error->message, wrong[i][1]);
  }
}

/* Each cell is another row, neighbours differ in one variable, and the runs of a group are just its cells. */
static void
test_maps (void)
{
  for (guint n = LW_MIN_MAP_VARIABLES; n <= LW_MAX_MAP_VARIABLES; n++) {
    LwMapAxis axes[] = { lw_map_get_axis (n, 0), lw_map_get_axis (n, 1) };

    for (guint axis = 0; axis < 2; axis++)
      for (guint at = 0, block = axes[axis].block_size; at < axes[axis].size; at++)
        g_assert_cmpint (
            __builtin_popcount (lw_map_axis_get_bits (&axes[axis], at) ^
                                lw_map_axis_get_bits (&axes[axis], at - at % block + (at + 1) % block)),
            ==, 1);
    for (guint i = 0; i < 1U << 2 * n; i++) {
      LwCube group = { i >> n, i & i >> n };
      guint bits[2][8], counts[2] = { 0 };
      guint64 rows = 0, expected = 0;

      for (guint axis = 0; axis < 2; axis++) {
        LwMapRun runs[4];

        for (guint run = lw_map_axis_list_runs (&axes[axis], group, runs); run-- > 0;)
          for (guint at = runs[run].first; at < runs[run].first + runs[run].count; at++)
            bits[axis][counts[axis]++] = lw_map_axis_get_bits (&axes[axis], at);
      }
      for (guint cell = 0; cell < counts[0] * counts[1]; cell++)
        rows |= UINT64_C (1) << (bits[0][cell % counts[0]] | bits[1][cell / counts[0]]);
      for (guint row = 0; row < 1U << n; row++)
        expected |= (guint64)((row & group.mask) == group.bits) << row;
      g_assert_cmphex (rows, ==, expected);
    }
  }
}

static void
append_random_term (GString *text, GRand *random, guint depth)
{
  g_string_append (text, g_rand_boolean (random) ? "!" : "");
  if (depth == 0 || g_rand_int_range (random, 0, 4) == 0) {
    g_string_append_c (text, "abcdeabcde01"[g_rand_int_range (random, 0, 12)]);
    return;
  }

  char sign = "&|^"[g_rand_int_range (random, 0, 3)];
  for (int i = 0, count = g_rand_int_range (random, 2, 5); i < count; i++)
    append_random_term (g_string_append_c (text, i == 0 ? '(' : sign), random, depth - 1);
  g_string_append_c (text, ')');
}

static void
test_random_synthesis (void)
{
  static const char *const allowed[] = { NULL, " and or not constant ", " nand constant ", " nor constant " };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < (g_test_thorough () ? 2000U : 60U); i++) {
    GString *text = g_string_new ("y(a, b, c, d, e) = ");
    append_random_term (text, random, 2);

    g_auto (LwDesign) design = { g_string_free (text, FALSE), .form = i % 5, .gates = i % 4,
                                 .fan_in = i % 3 ? i % 3 + 1 : 0 };
    g_autoptr (LwRig) rig = build (&design);
    g_autoptr (LwTabulation) made = lw_tabulation_from_netlist (rig->netlist, NULL, NULL);
    g_assert_cmpmem (made->values, 32 * sizeof (LwValue), design.tabulation->values, 32 * sizeof (LwValue));
    lw_assert_readable (rig->project, rig->netlist->chip);
    for (guint j = 0; j < rig->netlist->chip->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (rig->netlist->chip, j);
      g_autofree char *word = g_strconcat (" ", part->type_id, " ", NULL);

      if (part->type_id && allowed[design.gates])
        lw_assert_contains (allowed[design.gates], word);
      if (design.fan_in > 0)
        g_assert_cmpuint (part->shape->n_pins, <=, design.fan_in + 1);
    }
  }
}

static void
assert_size (LwRig *rig, guint n_gates, guint n_others, guint depth, bool has_loop)
{
  g_autoptr (LwMeasure) measure = lw_measure_new (rig->netlist);

  g_assert_cmpuint (measure->n_gates, ==, n_gates);
  g_assert_cmpuint (measure->n_others, ==, n_others);
  g_assert_cmpuint (measure->steps->len, ==, depth);
  g_assert_cmpint (measure->has_loop, ==, has_loop);
  lw_rig_free (rig);
}

static void
test_measuring (void)
{
  g_auto (LwDesign) textbook = { g_strdup ("y = a b + a' c"), .gates = LW_GATES_NAND };
  g_auto (LwDesign) tree = { g_strdup ("y = a b c d e f g h"), .fan_in = 2 };
  g_auto (LwDesign) wide = { g_strdup ("y = a b c d e f g h") };

  assert_size (build (&textbook), 4, 0, 3, false);
  assert_size (build (&tree), 7, 0, 3, false);
  assert_size (build (&wide), 1, 0, 1, false);
  assert_size (lw_rig_new (lw_sketch (
                   "chip two; in a; out y; not a m; buffer m y\n"
                   "chip top; in a c; out y; @two a d; register width=1 d@d clock@c q@q; @two q r; not r y")),
               5, 1, 3, false);
  assert_size (lw_rig_new (lw_sketch (
                   "set unit-delay; in a:4 b:4; out y:4; adder width=4 a b out@s; not width=4 s y")),
               4, 1, 2, false);
  assert_size (lw_rig_new (lw_sketch ("in s r; out q; nand s p q; nand r q p")), 2, 0, 2, true);
}

static void
test_remaking (void)
{
  g_auto (LwDesign) first = { .table = lw_table_new ("", (const char *[]){ "a", "b", "y", NULL }),
                              .n_inputs = 2,
                              .gates = LW_GATES_NOR };
  g_auto (LwDesign) again = { 0 };
  g_auto (LwDesign) second = { g_strdup ("y = b & !a; z = a") };
  g_autoptr (LwProject) start =
      lw_sketch ("chip inner; in a b; out y; or a b y\nchip top; in p q; out r; @inner p q r");
  LwId id = lw_project_get_chip (start, 0)->id;

  lw_table_add_row (first.table, (const char *[]){ "1", "-", "1", NULL });

  g_autoptr (LwChip) made = make_chip (&first);
  g_autoptr (LwRig) rig = lw_rig_new (lw_edit_remake_chip (start, id, made));
  lw_assert_vectors (rig, "p,in:q,r 0,1,0 1,0,1");

  g_autofree char *path = lw_test_save ("made.latch", rig->project);
  g_autoptr (LwOpened) opened = lw_test_open (path);
  const LwChip *saved = lw_project_find_chip (opened->project, id);
  g_assert_false (lw_chip_has_left_origin (saved));
  g_assert_true (lw_design_read (&again, saved->origin, NULL));
  g_assert_cmpint (again.gates, ==, LW_GATES_NOR);
  g_assert_cmpuint (again.n_inputs, ==, 2);
  g_assert_cmpstr (lw_table_get_cell (again.table, 0, 1), ==, "-");

  g_autoptr (LwChip) remade = make_chip (&second);
  lw_rig_edit (rig, lw_edit_remake_chip (rig->project, id, remade));
  lw_assert_vectors (rig, "p,q,r 0,1,1 1,1,0");
  lw_assert_reopens (rig->project);

  g_autoptr (LwSelection) wire =
      lw_selection_new_one (lw_chip_get_wire (lw_project_find_chip (rig->project, id), 0)->id);
  g_autoptr (LwProject) edited = lw_edit_delete (rig->project, id, wire);
  g_assert_true (lw_chip_has_left_origin (lw_project_find_chip (edited, id)));
}

static void
test_a_new_pin_keeps_its_place (void)
{
  g_autoptr (LwProject) before = lw_sketch ("in a gone c");
  g_autoptr (LwProject) made = lw_sketch ("in first a b c");
  LwId id = lw_project_get_chip (before, 0)->id;
  g_autoptr (LwProject) after = lw_edit_remake_chip (before, id, lw_project_get_chip (made, 0));
  const LwShape *shape = lw_project_find_chip (after, id)->shape;

  g_assert_cmpstr (shape->pins[0].name, ==, "first");
  g_assert_cmpstr (shape->pins[2].name, ==, "b");
}

static void
test_commands (void)
{
  g_autofree char *path = lw_test_scratch_path ("majority.latch");
  g_autoptr (LwRun) made =
      lw_test_cli ("make", path, "--expression", "f(a,b,c) = m(3,5,6,7)", "--gates", "nand", "--fan-in", "3");
  g_autoptr (LwRun) measured = lw_test_cli ("measure", path);
  g_autoptr (LwRun) listed = lw_test_cli ("truth-table", path, "--form", "maxterms");

  lw_assert_status (made, 0);
  lw_assert_contains (measured->out, "gates=4\nother_parts=0\ndepth=2\ntype.nand=4\n");
  g_assert_cmpstr (listed->out, ==, "f(a, b, c) = ΠM(0, 1, 2, 4)\n");
  lw_assert_unusable (lw_test_cli ("truth-table", path, "--form", "neat"), "one of: shortest, sop");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/design/forms", test_forms);
  g_test_add_func ("/design/maps", test_maps);
  g_test_add_func ("/design/random-synthesis", test_random_synthesis);
  g_test_add_func ("/design/measuring", test_measuring);
  g_test_add_func ("/design/remaking", test_remaking);
  g_test_add_func ("/design/commands", test_commands);
  g_test_add_func ("/design/new-pin-keeps-its-place", test_a_new_pin_keeps_its_place);
  return g_test_run ();
}
