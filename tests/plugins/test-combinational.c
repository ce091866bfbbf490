/* Gates, wiring and selectors. */
#include "parts.h"

static void
test_gate_options (void)
{
  check ("in a b; out y; and inverted=1 a b y", "a,b,y 0,1,1 1,1,0 U,1,U E,1,E 1,E,0");
  check ("in a; out x y; and inputs=32 inverted=2 ignore_unwired=true in0@a out@x; nor ignore_unwired=true a "
         "_ y",
         "a,x,y 0,0,1 1,1,0 U,U,U");
  check ("in a b c; out x y; xor inputs=3 exactly_one=true a b c x; xnor inputs=3 exactly_one=true a b c y",
         "a,b,c,x,y 0,0,0,0,1 0,1,0,1,0 1,0,1,0,1 1,1,1,0,1 1,0,U,U,U 0,0,E,E,E");
  check ("in a; out x y; not output=low a x; buffer output=high a y", "a,x,y 0,U,U 1,0,1 U,U,U E,E,E");
}

static void
test_tri_states (void)
{
  check ("in a e; out x y; tri-state active_low=true a e x; tri-state-inverter a e y",
         "a,e,x,y 1,0,1,U 1,1,U,0 U,1,U,U E,1,U,E 0,U,U,U 0,E,E,E");
}

static void
test_truth_table (void)
{
  check ("in a b; out x y; truth-table outputs=2 table=0,1,2,3 a b x y",
         "a,b,x,y 0,0,0,0 0,1,1,0 1,0,0,1 1,1,1,1 U,1,U,U 0,E,E,E");
}

static void
test_splitter (void)
{
  check ("in a:8; out x:4 y:2 z w:8; splitter width=8 branches=7-4,1+3,0 a x y z; merger width=8 "
         "branches=0-7 w a",
         "a,x,y,z,w 0xA2,0xA,2,0,0x45 0x09,0,1,1,0x90 U,U,U,U,U E,E,E,E,E");
  check ("in h:2 l:3; out y:5; merger width=5 group=3 y h l", "h,l,y 2,1,0x11");
}

static void
test_splitter_refuses_bad_branches (void)
{
  static const char *const branches[] = { "4", "1+", "a", "3-", "-1" };
  const LwType *type = lw_registry_find_type (lw_test_registry (), "splitter");

  for (guint i = 0; i < G_N_ELEMENTS (branches); i++) {
    g_autoptr (LwParams) params = lw_params_copy (type->initial_params);
    g_autoptr (GError) error = NULL;

    lw_params_set_text (params, lw_params_find (params, "branches"), branches[i]);
    g_assert_null (lw_type_get_shape (type, params, &error));
    lw_assert_contains (error->message, "must list bits from 0 to 3");
  }
}

static void
test_constant_pulls_and_detector (void)
{
  check ("in a; out c:64 u d l h f; constant width=64 value=-1 c; one-way a u; pull-up u; one-way a d; "
         "pull-down d; detector a l h f",
         "a,c,u,d,l,h,f 0,-1,0,0,1,0,0 1,-1,1,1,0,1,0 U,-1,1,0,0,0,1 E,-1,E,E,E,E,E");
}

static void
test_unplugged_pass_through (void)
{
  static const char circuit[] = "chip Pass; in a; out y; join a y; chip Main; out y; @Pass:p open y";
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", circuit));

  lw_assert_values (rig, "p/a p/y y", "U U U");
  lw_rig_edit (rig, lw_sketch ("%s; pull-up open", circuit));
  lw_assert_values (rig, "p/a p/y y", "1 1 1");
}

static void
test_extender (void)
{
  check ("in a:8 f; out z:16 o:16 s:16 i:16 n:4; extender a z; extender fill=one a o; extender fill=sign a "
         "s; extender fill=input a i f; extender width=4 a n",
         "a,f,z,o,s,i,n 0x85,0,0x85,0xFF85,0xFF85,0x85,5 0x12,1,0x12,0xFF12,0x12,0xFF12,2 U,U,-,-,U,U,U "
         "E,E,-,-,E,E,E");
}

static void
test_multiplexer (void)
{
  check ("in a:4 b:4 s; out y:4; multiplexer width=4 a b s y",
         "a,b,s,y 3,9,0,3 3,9,1,9 U,9,1,9 U,9,0,U E,9,0,E 3,9,U,U 3,9,E,E");
  check ("in a b c s t; out y; multiplexer select_width=2 ways=3 separate=true a b c s t y",
         "a,b,c,s,t,y 0,1,0,1,0,1 0,1,0,0,1,0 0,1,0,1,1,U");
  check ("in a e; out x y; multiplexer enable_pin=true a a a e x; multiplexer enable_pin=true "
         "disabled=floating pulled=true a a a e y",
         "a,e,x,y 1,1,1,1 1,0,0,U 1,U,U,1 1,E,E,E");
}

static void
test_demultiplexer_and_decoder (void)
{
  check ("in a:4 s; out w:4 x:4 y:4 z:4; demultiplexer width=4 a s w x; demultiplexer width=4 idle=floating "
         "a s y z",
         "a,s,w,x,y,z 5,0,5,0,5,U 5,1,0,5,U,5 E,1,0,E,U,E 0,U,U,U,U,U 0,E,E,E,E,E");
  check ("in s:2 e; out a b c; decoder ways=3 enable_pin=true s e a b c",
         "s,e,a,b,c 0,1,1,0,0 2,1,0,0,1 3,1,U,U,U 2,0,0,0,0 U,1,U,U,U E,1,E,E,E");
  check ("in s:6; out y; decoder select_width=6 select@s out63@y", "s,y 62,0 63,1");
}

static void
test_priority_encoder (void)
{
  check ("in a b c d e; out y:2 any o; priority-encoder a b c d e y any o",
         "a,b,c,d,e,y,any,o 0,0,0,0,1,0,0,1 1,1,0,0,1,1,1,0 U,E,1,0,1,2,1,0 0,0,0,U,1,U,U,U 0,0,0,E,1,E,E,E "
         "0,0,0,1,0,0,0,0");
  check ("in b; out y:2; priority-encoder idle=floating pulled=true in1@b out@y", "b,y 0,U U,U 1,1");
}

static void
test_bit_selector (void)
{
  check ("in a:8 s:2; out y:3; bit-selector group=3 a s y",
         "a,s,y 0xEA,0,2 0xEA,1,5 0xEA,2,3 0xEA,3,0 1,U,U 1,E,E U,0,U");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gates/options", test_gate_options);
  g_test_add_func ("/gates/tri-states", test_tri_states);
  g_test_add_func ("/gates/truth-table", test_truth_table);
  g_test_add_func ("/wiring/splitter", test_splitter);
  g_test_add_func ("/wiring/splitter-refuses-bad-branches", test_splitter_refuses_bad_branches);
  g_test_add_func ("/wiring/constant-pulls-and-detector", test_constant_pulls_and_detector);
  g_test_add_func ("/wiring/unplugged-pass-through", test_unplugged_pass_through);
  g_test_add_func ("/wiring/extender", test_extender);
  g_test_add_func ("/selectors/multiplexer", test_multiplexer);
  g_test_add_func ("/selectors/demultiplexer-and-decoder", test_demultiplexer_and_decoder);
  g_test_add_func ("/selectors/priority-encoder", test_priority_encoder);
  g_test_add_func ("/selectors/bit-selector", test_bit_selector);
  return g_test_run ();
}
