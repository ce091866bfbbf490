/* What a circuit holds when it is switched on. */
#include "circuits.h"
#include "lw-rig.h"

#define STORAGE                                                                                              \
  NAND_D_LATCH "chip Main; in d e a:2; out latch flip register:32 word:32; @Latch d e latch;"                \
               "d-flip-flop d e q@flip; register width=32 clock@e q@register;"                               \
               "ram address_width=2 width=32 address@a write@e clock@e out@word"
#define STORED "latch flip register word"

static void
test_zeros (void)
{
  g_autoptr (LwRig) instant = lw_rig_new (lw_sketch (STORAGE));
  g_autoptr (LwRig) delayed = lw_rig_new (lw_sketch ("set unit-delay;" STORAGE));

  lw_assert_values (instant, STORED, "0 0 0 0");
  lw_assert_values (delayed, STORED, "0 0 0 0");
  lw_rig_tick (delayed, 5);
  lw_assert_values (delayed, STORED, "0 0 0 0");
}

static void
test_any_latch_starts_valid (void)
{
  static const char *const latches[] = { "constant one; nand one n q; nand one q n",
                                         "constant value=0 zero; nor zero q n; nor zero n q",
                                         "not q n; not n q", "not q a; buffer a n; not n b; buffer b q" };

  for (guint i = 0; i < G_N_ELEMENTS (latches); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("out q n; %s", latches[i]));

    g_assert_true (g_strv_contains ((const char *[]){ "0 1", "1 0", NULL }, lw_rig_get (rig, "q n")));
    g_assert_cmpstr (lw_rig_list_problems (rig), ==, "");
  }
}

static void
test_true_undefined_values_show (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("out x y; not _ x; constant clash; constant value=0 clash; not clash y"));

  lw_assert_values (rig, "x y", "U E");
}

static void
test_unknown (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set unknown;" STORAGE));

  lw_assert_values (rig, STORED, "U U U U");
  lw_rig_set (rig, "d=1");
  lw_rig_pulse (rig, "e");
  lw_assert_values (rig, "latch flip", "1 1");
}

static LwRig *
start_with_seed (guint32 seed)
{
  LwProject *project = lw_sketch ("set random;" STORAGE);

  project->settings.seed = seed;
  return lw_rig_new (project);
}

static void
test_random (void)
{
  static const char *const names[] = { "latch", "flip", "register", "word" };
  g_autoptr (LwRig) first = start_with_seed (0);
  bool varies[G_N_ELEMENTS (names)] = { false };

  for (guint32 seed = 1; seed <= 16; seed++) {
    g_autoptr (LwRig) rig = start_with_seed (seed);
    g_autoptr (LwRig) again = start_with_seed (seed);

    lw_assert_values (again, STORED, lw_rig_get (rig, STORED));
    for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
      g_assert_cmpuint (lw_rig_read (rig, names[i]).undefined, ==, 0);
      varies[i] |= lw_rig_read (rig, names[i]).bits != lw_rig_read (first, names[i]).bits;
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (varies[i]);
}

static void
test_is_no_edge (gconstpointer settings)
{
  g_autoptr (LwRig) rig = lw_rig_new (
      lw_sketch ("set %s; in c; out q:8 p; not c n; counter clock@n q@q; pulse n p", (const char *)settings));

  lw_assert_values (rig, "q p", "0 0");
  lw_rig_tick (rig, 5);
  lw_assert_values (rig, "q p", "0 0");
  lw_assert_vectors (rig, "c,q 0,0 1,0 0,1");
}

static void
test_is_an_edge_with_late_sampling (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("out p; constant one; pulse late_sampling=true one p"));

  lw_assert_values (rig, "p", "1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/power-on/zeros", test_zeros);
  g_test_add_func ("/power-on/any-latch-starts-valid", test_any_latch_starts_valid);
  g_test_add_func ("/power-on/true-undefined-values-show", test_true_undefined_values_show);
  g_test_add_func ("/power-on/unknown", test_unknown);
  g_test_add_func ("/power-on/random", test_random);
  g_test_add_data_func ("/power-on/is-no-edge/instant", "", test_is_no_edge);
  g_test_add_data_func ("/power-on/is-no-edge/unit-delay", "unit-delay", test_is_no_edge);
  g_test_add_func ("/power-on/is-an-edge-with-late-sampling", test_is_an_edge_with_late_sampling);
  return g_test_run ();
}
