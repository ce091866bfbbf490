/* Transistors, relays, switches, diodes and fuses. */
#include "lw-rig.h"

typedef struct {
  const char *name;
  const char *sketch;
  const char *vectors;
} Case;

static const Case cases[] = {
  { "n", "in g; both s:4 d:4; out x:4 y:4; join s x; join d y; n-transistor width=4 g s d",
    "g,s,d,x,y 0,5,U,5,U 1,5,U,5,5 1,U,9,9,9 0,U,9,U,9" },
  { "p", "in g s; out d; p-transistor g s d", "g,s,d 0,1,1 0,0,0 1,0,U U,0,U E,0,E" },
  { "one-way", "in g; both s d; out x y; join s x; join d y; n-transistor one_way=true g s d",
    "g,s,d,x,y 1,1,U,1,1 1,U,1,U,1 1,0,1,0,E 0,1,U,1,U" },
  { "floating-gates",
    "in g s; out x y z; n-transistor floating_gate=true g s x; n-transistor floating_gate=true charged=true "
    "g s y;"
    "p-transistor floating_gate=true charged=true g s z",
    "g,s,x,y,z 1,1,1,U,U 0,1,U,U,U" },
  { "floating-control",
    "set low; in g s; out x y; p-transistor g s x; p-transistor open_if_floating=true g s y",
    "g,s,x,y 0,1,1,1 U,1,1,U" },
  { "transmission-gate", "in a e n; out b; transmission-gate a b e n",
    "a,e,n,b 1,1,0,1 0,1,0,0 1,0,1,U 1,1,1,1 1,0,0,1 1,1,U,1" },
  { "holding-gate", "set low; in a e n; out b; transmission-gate holds=true a b e n",
    "a,e,n,b 1,1,0,1 1,1,1,1 1,0,0,1 1,0,1,U 1,0,0,U 1,1,1,U 1,1,0,1 1,1,U,U" },
  { "contact", "in a d; out b e; contact:key poles=2 a b d e", "key,a,d,b,e 0,1,0,U,U 1,1,0,1,0 0,1,0,U,U" },
  { "starts-on", "in a; out b; contact on=true a b", "a,b 1,1 0,0" },
  { "changeover", "in a; out b c; changeover:key a b c", "key,a,b,c 0,1,U,1 1,1,1,U" },
  { "relay", "set low; in a p q; out b; relay a b p q",
    "a,p,q,b 1,0,0,U 1,1,0,1 1,0,1,1 1,1,1,U 1,1,U,U 1,U,1,U" },
  { "closed-relay", "in a p q; out b; relay contacts=closed a b p q",
    "a,p,q,b 1,0,0,1 1,1,0,U 1,U,0,1 1,E,0,E" },
  { "changeover-relay", "in a p q; out b c; relay contacts=changeover a b c p q",
    "a,p,q,b,c 1,0,0,U,1 1,1,0,1,U" },
  { "relay-holds-itself",
    "out coil; constant vdd; ground gnd; contact:start vdd held; relay vdd held coil gnd;"
    "changeover:stop held _ coil",
    "start,stop,coil 0,0,U 1,0,1 0,0,1 0,1,U 0,0,U" },
  { "diodes",
    "in a b; out any all; diode a any; diode b any; pull-down any; diode passes=low a all;"
    "diode passes=low b all; pull-up all",
    "a,b,any,all 0,0,0,0 0,1,1,0 1,1,1,1 U,U,0,1" },
  { "blown", "in a; out x y z; fuse a x; fuse blown=true a y; diode blown=true a z",
    "a,x,y,z 1,1,U,U 0,0,U,U" },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", self->sketch));

  lw_assert_vectors (rig, self->vectors);
}

static void
test_diode_and_switch_take_no_tick (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("set unit-delay; in a; out y; diode a m; contact:key m y"));

  lw_rig_set (rig, "a=1 key=1");
  lw_assert_values (rig, "y", "1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/contacts/", cases[i].name, NULL);
    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/contacts/no-tick", test_diode_and_switch_take_no_tick);
  return g_test_run ();
}
