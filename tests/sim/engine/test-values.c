/* The rules for the four values. */
#include "lw-rig.h"

static const char levels[] = "01UE";

/* @expected has the output for a = 0, 1, U, E, each with b = 0, 1, U, E. */
static void
assert_table (const char *settings, const char *type, const char *expected)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set %s; in a b; out y; %s a b y", settings, type));
  g_autoptr (GString) actual = g_string_new (NULL);

  for (guint i = 0; i < 16; i++) {
    lw_rig_set (rig, "a=%c b=%c", levels[i / 4], levels[i % 4]);
    g_string_append_printf (actual, "%s%s", i > 0 && i % 4 == 0 ? " " : "", lw_rig_get (rig, "y"));
  }
  g_assert_cmpstr (actual->str, ==, expected);
}

static void
test_gates (void)
{
  assert_table ("", "and", "0000 01UE 0UUE 0EEE");
  assert_table ("", "nand", "1111 10UE 1UUE 1EEE");
  assert_table ("", "or", "01UE 1111 U1UE E1EE");
  assert_table ("", "nor", "10UE 0000 U0UE E0EE");
  assert_table ("", "xor", "01UE 10UE UUUE EEEE");
  assert_table ("", "xnor", "10UE 01UE UUUE EEEE");
}

static void
test_wide_gates_decide_alike (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a b c; out x y z; nand inputs=9 a b b b b b b b c x;"
                                                 "or inputs=6 a b b b b c y; xor inputs=5 a b b b c z"));

  lw_assert_vectors (rig, "a,b,c,x,y,z 1,1,1,0,1,1 E,1,0,1,1,E 1,1,U,U,1,U U,0,E,1,E,E 0,0,0,1,0,0");
}

static void
test_not_and_buffer_pass_undefined (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; out x y z; not a x; buffer a y; one-way a z"));

  lw_assert_vectors (rig, "a,x,y,z 0,1,0,0 1,0,1,1 U,U,U,U E,E,E,E");
}

static void
test_unwired_input (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in d c; out y q; not _ y; d-flip-flop d@d clock@c q@q"));

  /* The flip-flop's enable, preset and clear have defaults. */
  lw_assert_vectors (rig, "d,c,y,q 1,0,U,0 1,C,U,1");
}

static void
test_several_drivers (void)
{
  assert_table ("", "chip Net; in a b; out y; one-way a y; one-way b y; chip Main; in a b; out y; @Net",
                "0E0E E11E 01UE EEEE");
  assert_table ("high-wins",
                "chip Net; in a b; out y; one-way a y; one-way b y; chip Main; in a b; out y; @Net",
                "010E 1111 01UE E1EE");
}

static void
test_pull_decides_only_a_floating_net (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("in a; out x y z; one-way a x; pull-up x; one-way a y; pull-down y; pull-up z"));

  lw_assert_vectors (rig, "a,x,y,z U,1,0,1 0,0,0,1 1,1,1,1 E,E,E,1");
}

static void
test_tri_state (void)
{
  assert_table ("", "tri-state", "U0UE U1UE UUUE UEUE");
}

static void
test_floating_low (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set low; in a; out x y z; one-way a x; not a y; join z a"));

  assert_table ("low", "nand", "1111 101E 1111 1E1E");
  assert_table ("low", "tri-state", "U0UE U1UE UUUE UEUE");
  lw_assert_vectors (rig, "a,x,y,z U,U,1,U");
}

#define FLIP_FLOP "in d c e p r; out q n; d-flip-flop %s d c e p r q n"

static void
test_storage_is_strict_about_controls (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (FLIP_FLOP, ""));
  g_autoptr (LwRig) latch = lw_rig_new (lw_sketch (FLIP_FLOP, "trigger=high"));

  lw_assert_vectors (rig,
                     "d,c,e,p,r,q,n 1,C,1,0,0,1,0 -,U,-,-,-,U,U -,E,-,-,-,U,U -,0,-,-,-,1,0 -,-,-,U,-,U,U "
                     "-,-,-,0,E,U,U -,-,-,-,0,1,0 -,-,-,1,1,0,1 -,-,-,-,0,1,0");
  lw_assert_vectors (latch, "d,c,e,q 1,1,1,1 0,-,-,0 -,U,-,U 1,0,-,0");
}

static void
test_storing_undefined_stores_unknown (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (FLIP_FLOP, ""));
  g_autoptr (LwRig) ram =
      lw_rig_new (lw_sketch ("in a:2 d:4 w c; out q:4; ram address_width=2 width=4 a d w _ c q"));

  lw_assert_vectors (rig, "d,c,e,q E,0,1,0 -,C,-,U 1,0,-,U -,C,-,1 U,0,0,1 -,C,-,1 0,0,U,1 -,C,-,U");
  lw_assert_vectors (ram, "a,d,w,c,q 1,0b1UE0,1,0,0 -,-,-,C,0b1UU0 2,U,0,C,0 U,-,-,0,U 1,-,-,U,U");
}

static void
test_only_full_swings_are_edges (void)
{
  g_autoptr (LwRig) rising = lw_rig_new (lw_sketch (FLIP_FLOP, ""));
  g_autoptr (LwRig) falling = lw_rig_new (lw_sketch (FLIP_FLOP, "trigger=falling"));

  lw_assert_vectors (rising, "d,c,e,q 1,0,1,0 -,U,-,U -,1,-,0 -,0,-,0 -,1,-,1");
  lw_assert_vectors (falling, "d,c,e,q 1,1,1,0 -,E,-,U -,0,-,0 -,1,-,0 -,0,-,1");
}

static void
test_hold_on_unknown (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (FLIP_FLOP, "hold_on_unknown=true"));

  lw_assert_vectors (rig, "d,c,e,r,q 1,C,1,0,1 U,C,-,-,1 0,U,-,-,1 -,0,-,E,1 -,C,-,0,0");
}

static void
test_buses_keep_each_bit (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a:64 b:64; out y:64 high:32 low:32; nand width=64 a b y;"
                                                 "splitter width=64 group=32 y high low"));

  lw_assert_vectors (rig, "a,b,y,high,low -1,0x8000000000000001,0x7FFFFFFFFFFFFFFE,0x7FFFFFFF,-2 "
                          "0b1UE0,0xF,-,-1,0b11111111111111111111111111110UE1");
}

static void
test_unequal_widths_join_nothing (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a:2 b; out x y; not a x; not b y"));

  lw_assert_vectors (rig, "a,b,x,y 1,1,U,0");
}

static void
test_two_way_pins (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("chip Port; in d e; both bus; out y; tri-state d e bus; buffer bus y;"
                             "chip Main; in d e; both bus; out y; @Port d e bus y"));

  lw_assert_vectors (rig, "d,e,bus,bus,y 1,0,U,U,U 1,1,-,1,1 1,0,0,0,0 1,1,-,E,E");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/gates", test_gates);
  g_test_add_func ("/values/wide-gates-decide-alike", test_wide_gates_decide_alike);
  g_test_add_func ("/values/not-and-buffer-pass-undefined", test_not_and_buffer_pass_undefined);
  g_test_add_func ("/values/unwired-input", test_unwired_input);
  g_test_add_func ("/values/several-drivers", test_several_drivers);
  g_test_add_func ("/values/pull-decides-only-a-floating-net", test_pull_decides_only_a_floating_net);
  g_test_add_func ("/values/tri-state", test_tri_state);
  g_test_add_func ("/values/floating-low", test_floating_low);
  g_test_add_func ("/values/storage-is-strict-about-controls", test_storage_is_strict_about_controls);
  g_test_add_func ("/values/storing-undefined-stores-unknown", test_storing_undefined_stores_unknown);
  g_test_add_func ("/values/only-full-swings-are-edges", test_only_full_swings_are_edges);
  g_test_add_func ("/values/hold-on-unknown", test_hold_on_unknown);
  g_test_add_func ("/values/buses-keep-each-bit", test_buses_keep_each_bit);
  g_test_add_func ("/values/unequal-widths-join-nothing", test_unequal_widths_join_nothing);
  g_test_add_func ("/values/two-way-pins", test_two_way_pins);
  return g_test_run ();
}
