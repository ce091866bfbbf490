/* No pass changes any value, in random circuits with loops, races, shared nets and storage. */
#include "lw-twins.h"

#include "lw-lanes.h"

#define N_INPUTS 4
#define N_MOVES 60

typedef struct {
  const char *name;
  /* For each %b a bit net is read and for each %w a word net. %B and %W are driven. */
  const char *const *parts;
  guint n_parts;
  int percent_backward; /* Of the nets that parts read */
  bool unclocked;       /* Then i4 floats */
} Family;

typedef struct {
  GString *text;
  GRand *random;
  const Family *family;
  int n_nets[2]; /* Bits, then words */
} Drawing;

static const char *const gates[] = {
  "nand %b %b %B",
  "nand %b %b %B",
  "nor %b %b %B",
  "not %b %B",
  "xor %b %b %B",
  "and inputs=5 %b %b %b %b %b %B",
  "one-way %b %B",
  "tri-state %b %b %B",
  "@latch %b %b %B",
  "constant %B",
  "or %b %b %B",
  "pull-up %b",
  NULL,
};

static const char *const stateless[] = {
  "nand %b %b %B",      "nor %b %b %B",
  "xnor %b %b %B",      "or inputs=5 %b %b %b %b %b %B",
  "not %b %B",          "one-way %b %B",
  "tri-state %b %b %B", "constant %B",
  "pull-up %b",         NULL,
};

static const char *const storage[] = {
  "nand %b %b %B",
  "and %b %b %B",
  "not %b %B",
  "@latch %b %b %B",
  "pulse length=3 %b %B",
  "d-latch %b %b %B",
  "d-flip-flop %b i4 %b _ _ %B",
  "d-flip-flop %b %b _ _ _ %B %B",
  "d-flip-flop trigger=falling hold_on_unknown=true %b %b %b %b %b %B",
  "d-flip-flop separate=true %b i4 _ %b %b %B %B",
  "jk-flip-flop %b %b i4 _ _ _ %B",
  "multiplexer %b %b %b %B",
  "multiplexer select_width=2 separate=true %b %b %b %b %b %b %B",
  "ram address_width=1 width=1 %b %b %b %b %b %B",
  NULL,
};

static const char *const words[] = {
  "xor %b %b %B",
  "xor width=3 %w %w %W",
  "and width=3 %w %w %W",
  "not width=3 %w %W",
  "adder width=3 %w %w %b %W %B",
  "register width=3 %w i4 %b _ %W",
  "register width=3 %w %b _ %b %W",
  "multiplexer width=3 %w %w %b %W",
  "multiplexer width=3 select_width=3 ways=3 %w %w %w %w %W",
  "decoder select_width=3 %w %B %B %B",
  "tri-state width=3 %w %b %W",
  "ram address_width=3 width=3 %w %w i4 %b %b %W",
  "ram address_width=3 width=3 clocked_clear=true hold_on_unknown=true %w %w %b %b %b %W",
  "one-way width=3 %w %W",
  "d-flip-flop %b %b %b %b %b %B",
  "@split %w %B %B %B",
  "@merge %b %b %b %W",
  "@merge %b %b %b %W",
  NULL,
};

static const char chips[] =
    "chip latch; in d e; out q; not d nd; nand d e s; nand nd e r; nand s nq q; nand r q nq;"
    "chip split; in w:3; out a b c; splitter width=3 w a b c;"
    "chip merge; in a b c; out w:3; merger width=3 a b c w;"
    "chip main; in i1 i2 i3 j1:3";

static void
append_net (Drawing *self, char code)
{
  bool is_word = g_ascii_tolower (code) == 'w';
  int *n_nets = &self->n_nets[is_word];
  int chance = g_rand_int_range (self->random, 0, 100);
  int net = MAX (*n_nets - 1 - g_rand_int_range (self->random, 0, 12), 0);

  if (g_ascii_isupper (code))
    net = chance < 6 ? net : (*n_nets)++;
  else if (chance < self->family->percent_backward)
    net = *n_nets + g_rand_int_range (self->random, 0, 5);

  if (g_ascii_islower (code) && (chance >= 75 || *n_nets == 0))
    g_string_append_printf (self->text, is_word ? "j1" : "i%d", chance % 4 + 1);
  else
    g_string_append_printf (self->text, is_word ? "w%d" : "n%d", net);
}

static LwProject *
sketch_circuit (const Family *family, GRand *random)
{
  g_autoptr (GString) text = g_string_new ("set");
  Drawing drawing = { text, random, family };

  for (const char *const *word = (const char *[]){ "low", "high-wins", "random", NULL }; *word; word++)
    g_string_append_printf (text, " %s", g_rand_boolean (random) ? *word : "");
  g_string_append_printf (text, "; %s; %s", chips, family->unclocked ? "" : "clock high=2 low=3 i4");
  for (guint i = 0; i < family->n_parts; i++) {
    g_string_append (text, "; ");
    for (const char *c =
             family->parts[g_rand_int_range (random, 0, (int)g_strv_length ((GStrv)family->parts))];
         *c; c++)
      if (*c == '%')
        append_net (&drawing, *++c);
      else
        g_string_append_c (text, *c);
  }
  return lw_sketch ("%s", text->str);
}

static void
move (LwTwins *twins, LwRig *rig, GRand *random)
{
  static const char *const names[N_INPUTS] = { "i1", "i2", "i3", "j1" };
  int chance = g_rand_int_range (random, 0, 100);
  LwProbe probe;

  for (guint i = 0; i < N_INPUTS; i++)
    if (g_rand_boolean (random) && lw_probe_find (&probe, rig->netlist, names[i], NULL))
      lw_twins_set (twins, probe.input, (LwValue){ g_rand_int (random), chance == 0 });

  /* A copy must go on as its original would, even with inputs pending. */
  if (chance >= 96) {
    g_autoptr (LwEngine) original = twins->fast;
    twins->fast = lw_engine_copy (original);
  }
  if (chance % 2 == 0)
    lw_twins_settle (twins);
  else
    lw_twins_step (twins, 5);
}

static void
test_family (gconstpointer family)
{
  static const LwPasses passes[] = { LW_PASSES_DEFAULT,
                                     LW_PASSES_DEFAULT,
                                     LW_PASS_FUSE | LW_PASS_MERGE,
                                     LW_PASSES_DEFAULT,
                                     LW_PASSES_DEFAULT & ~LW_PASS_MERGE,
                                     LW_PASS_FUSE };
  guint n_circuits = g_test_thorough () ? 10000 : 150;
  guint n_fused = 0;
  guint n_interrupted = 0;

  for (guint seed = 0; seed < n_circuits; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (LwRig) rig = lw_rig_new (sketch_circuit (family, random));
    g_auto (LwTwins) twins =
        lw_twins_begin (rig->engine, passes[seed % G_N_ELEMENTS (passes)] | LW_PASS_EAGER);

    for (guint i = 0; i < N_MOVES; i++) {
      bool was_fused = lw_engine_is_fused (twins.fast);

      move (&twins, rig, random);
      lw_twins_check (&twins);
      n_interrupted += was_fused && !lw_engine_is_fused (twins.fast);
    }
    n_fused += twins.n_fused_checks;
  }
  g_assert_cmpuint (n_fused, >, n_circuits * N_MOVES / 4);
  g_assert_cmpuint (n_interrupted, >, n_circuits / 2);
}

static void
assert_lanes_agree (LwRig *rig, LwLanes *lanes)
{
  static const char *const names[N_INPUTS] = { "i1", "i2", "i3", "j1" };
  LwProbe inputs[N_INPUTS];

  for (guint i = 0; i < N_INPUTS; i++) {
    g_assert_true (lw_probe_find (&inputs[i], rig->netlist, names[i], NULL));
    lw_lanes_count (lanes, inputs[i].input, 0, i);
  }
  lw_lanes_evaluate (lanes);
  for (guint row = 0; row < 8; row++) {
    lw_rig_set (rig, "i1=%u i2=%u i3=%u", row & 1, row >> 1 & 1, row >> 2);
    for (LwProbe probe = { 1 }; probe.nodes[0] < rig->netlist->n_nodes; probe.nodes[0]++)
      g_assert_true (
          lw_value_equal (lw_lanes_read (lanes, &probe, row), lw_probe_read (&probe, rig->engine)));
  }
}

static void
test_lanes (void)
{
  guint n_suitable = 0;

  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (LwRig) rig = lw_rig_new (sketch_circuit (&(Family){ "", stateless, 20, 0, true }, random));
    g_autoptr (LwLanes) lanes = lw_lanes_new (rig->engine);

    if (lanes)
      assert_lanes_agree (rig, lanes);
    n_suitable += lanes != NULL;
  }
  g_assert_cmpuint (n_suitable, >, 40);
}

static void
test_busy_circuit_is_fused (void)
{
  g_autoptr (LwRig) rig =
      lw_rig_new (lw_sketch ("clock high=1 low=1 c; out q:16; counter width=16 clock@c q@q"));

  lw_rig_tick (rig, 200);
  g_assert_false (lw_engine_is_fused (rig->engine));
  lw_rig_tick (rig, 39800);
  g_assert_true (lw_engine_is_fused (rig->engine));
  lw_assert_values (rig, "q", "20000");
}

int
main (int argc, char **argv)
{
  static const Family families[] = {
    { "few-loops", gates, 60, 4 },        { "many-loops", gates, 25, 25 }, { "storage", storage, 30, 4 },
    { "storage-loops", storage, 15, 25 }, { "words", words, 30, 0 },       { "word-loops", words, 20, 15 },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (families); i++) {
    g_autofree char *name = g_strconcat ("/passes/", families[i].name, NULL);
    g_test_add_data_func (name, &families[i], test_family);
  }
  g_test_add_func ("/passes/busy-circuit-is-fused", test_busy_circuit_is_fused);
  g_test_add_func ("/passes/lanes", test_lanes);
  return g_test_run ();
}
