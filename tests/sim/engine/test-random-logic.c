/* Compares the engine with a naive evaluator, on random circuits without loops. The evaluator follows
 * docs/simulation.md, works on the letters 0, 1, U and E, and shares no code with the engine. */
#include "lw-rig.h"

#include <string.h>

#define N_INPUTS 4
#define N_OUTPUTS 8
#define N_NETS 24
#define MAX_DRIVERS 3
#define MAX_LEVELS 3
#define N_CIRCUITS 150
#define N_ROWS 24

typedef enum { AND, NAND, OR, NOR, XOR, XNOR, NOT, BUFFER, ONE_WAY, TRI_STATE, INSTANCE } Kind;

static const char *const type_ids[] = { "and",  "nand", "or",     "nor",     "xor",
                                        "xnor", "not",  "buffer", "one-way", "tri-state" };

typedef struct {
  Kind kind;
  guint n_inputs;
  int inputs[N_INPUTS]; /* Earlier nets; -1 is unwired */
  guint chip;           /* Of an instance, which has one output wired */
  guint output;
} Gate;

typedef struct {
  Gate drivers[MAX_DRIVERS];
  guint n_drivers;
  char pull; /* Or 0 */
} Net;

/* The first nets of a chip are its inputs, and the last its outputs. */
typedef struct {
  Net chips[MAX_LEVELS][N_NETS];
  guint n_chips;
  bool floating_low;
  bool high_wins;
  bool unit_delay;
} Circuit;

static char
invert (char level)
{
  return (char)(level == '0' ? '1' : level == '1' ? '0' : level);
}

static char
undefined_or (const char *levels, char otherwise)
{
  return (char)(strchr (levels, 'E') ? 'E' : strchr (levels, 'U') ? 'U' : otherwise);
}

static char
evaluate_gate (const Circuit *circuit, Kind kind, char *levels)
{
  char data = levels[0];
  char parity = '0';

  if (circuit->floating_low)
    g_strdelimit (levels, "U", '0');
  for (const char *level = levels; *level; level++)
    parity = (char)(*level == '1' ? invert (parity) : parity);

  switch (kind) {
  case AND:
    return (char)(strchr (levels, '0') ? '0' : undefined_or (levels, '1'));
  case OR:
    return (char)(strchr (levels, '1') ? '1' : undefined_or (levels, '0'));
  case XOR:
    return undefined_or (levels, parity);
  case NAND:
  case NOR:
  case XNOR:
    return invert (evaluate_gate (circuit, kind - 1, levels));
  case NOT:
    return invert (levels[0]);
  case BUFFER:
    return levels[0];
  case TRI_STATE:
    return (char)(levels[1] == '1' ? data : levels[1] == 'E' ? 'E' : 'U');
  default:
    return data;
  }
}

static char
resolve (const Circuit *circuit, const char *levels, char pull)
{
  bool high = strchr (levels, '1');
  bool low = strchr (levels, '0');

  if (high && circuit->high_wins)
    return '1';
  if (strchr (levels, 'E') || (high && low))
    return 'E';
  return (char)(high ? '1' : low ? '0' : pull ? pull : 'U');
}

/* @nets starts with the inputs, and gets the rest. */
static void
evaluate_chip (const Circuit *circuit, guint chip, char nets[N_NETS])
{
  for (guint i = N_INPUTS; i < N_NETS; i++) {
    const Net *net = &circuit->chips[chip][i];
    char driven[MAX_DRIVERS + 1] = "";

    for (guint j = 0; j < net->n_drivers; j++) {
      const Gate *gate = &net->drivers[j];
      char levels[N_NETS] = "";

      for (guint k = 0; k < gate->n_inputs; k++)
        levels[k] = (char)(gate->inputs[k] < 0 ? 'U' : nets[gate->inputs[k]]);
      if (gate->kind == INSTANCE) {
        evaluate_chip (circuit, gate->chip, levels);
        driven[j] = levels[N_NETS - N_OUTPUTS + gate->output];
      } else {
        driven[j] = evaluate_gate (circuit, gate->kind, levels);
      }
    }
    nets[i] = resolve (circuit, driven, net->pull);
  }
}

static bool
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

static void
invent_net (GRand *random, Net *net, guint chip, int position)
{
  net->n_drivers = one_in (random, 6) ? g_rand_int_range (random, 2, MAX_DRIVERS + 1) : 1;
  net->pull = (char)(one_in (random, 8) ? '0' + g_rand_int_range (random, 0, 2) : 0);
  for (guint i = 0; i < net->n_drivers; i++) {
    Gate *gate = &net->drivers[i];

    /* An instance gets a net of its own: another driver would reach back to the gates inside it. */
    if (chip > 0 && net->n_drivers == 1 && !net->pull && one_in (random, 3))
      *gate = (Gate){ INSTANCE, N_INPUTS, .chip = g_rand_int_range (random, 0, (int)chip),
                      .output = g_rand_int_range (random, 0, N_OUTPUTS) };
    else if (net->n_drivers > 1 && g_rand_boolean (random))
      gate->kind = TRI_STATE;
    else
      gate->kind = g_rand_int_range (random, 0, INSTANCE);

    if (gate->kind <= XNOR)
      gate->n_inputs = g_rand_int_range (random, 2, N_INPUTS + 1);
    else if (gate->kind != INSTANCE)
      gate->n_inputs = gate->kind == TRI_STATE ? 2 : 1;
    for (guint j = 0; j < gate->n_inputs; j++)
      gate->inputs[j] = one_in (random, 40) ? -1 : g_rand_int_range (random, 0, position);
  }
}

static char *
describe_gate (const Gate *gate, guint net)
{
  GString *text = g_string_new (NULL);

  if (gate->kind == INSTANCE)
    g_string_printf (text, "@Chip%u", gate->chip);
  else
    g_string_printf (text, gate->kind <= XNOR ? "%s inputs=%u" : "%s", type_ids[gate->kind], gate->n_inputs);
  for (guint i = 0; i < gate->n_inputs; i++)
    g_string_append_printf (text, gate->inputs[i] < 0 ? " _" : " n%d", gate->inputs[i]);
  for (guint i = 0; i < gate->output; i++)
    g_string_append (text, " _");
  g_string_append_printf (text, " n%u", net);
  return g_string_free (text, FALSE);
}

/* The parts are shuffled, so that their stored order is no help. */
static void
describe_chip (GRand *random, const Circuit *circuit, guint chip, GString *text)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  g_string_append_printf (text, "chip Chip%u\n", chip);
  for (guint i = 0; i < N_NETS; i++) {
    const Net *net = &circuit->chips[chip][i];

    if (i < N_INPUTS || i >= N_NETS - N_OUTPUTS)
      g_string_append_printf (text, "%s n%u\n", i < N_INPUTS ? "in" : "out", i);
    for (guint j = 0; j < net->n_drivers; j++)
      g_ptr_array_add (parts, describe_gate (&net->drivers[j], i));
    if (net->pull)
      g_ptr_array_add (parts, g_strdup_printf ("pull-%s n%u", net->pull == '1' ? "up" : "down", i));
  }
  while (parts->len > 0) {
    guint i = g_rand_int_range (random, 0, (int)parts->len);

    g_string_append_printf (text, "%s\n", (char *)parts->pdata[i]);
    g_ptr_array_remove_index_fast (parts, i);
  }
}

static void
compare (GRand *random, const Circuit *circuit, const char *sketch)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", sketch));
  char nets[N_NETS + 1] = "0000";

  for (guint row = 0; row < N_ROWS; row++) {
    evaluate_chip (circuit, circuit->n_chips - 1, nets);
    for (guint i = N_NETS - N_OUTPUTS; i < N_NETS; i++) {
      g_autofree char *name = g_strdup_printf ("n%u", i);

      if (*lw_rig_get (rig, name) != nets[i])
        g_error ("With inputs %.4s, %s is %s and not %c in:\n%s", nets, name, lw_rig_get (rig, name), nets[i],
                 sketch);
    }

    for (guint i = 0; i < N_INPUTS; i++)
      if (g_rand_boolean (random))
        nets[i] = "010101UE"[g_rand_int_range (random, 0, 8)];
    lw_rig_set (rig, "n0=%c n1=%c n2=%c n3=%c", nets[0], nets[1], nets[2], nets[3]);
    if (circuit->unit_delay)
      lw_engine_wait (rig->engine, NULL);
    /* Compiling again must not show. */
    if (one_in (random, N_ROWS))
      lw_rig_edit (rig, lw_project_ref (rig->project));
  }
}

static void
test_random_logic (gconstpointer n_chips)
{
  for (guint32 seed = 0; seed < N_CIRCUITS * (g_test_thorough () ? 100 : 1); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = g_string_new (NULL);
    Circuit circuit = { .n_chips = GPOINTER_TO_UINT (n_chips),
                        .floating_low = seed & 1,
                        .high_wins = seed & 2,
                        .unit_delay = seed & 4 };

    g_string_printf (text, "set %s %s %s\n", circuit.floating_low ? "low" : "",
                     circuit.high_wins ? "high-wins" : "", circuit.unit_delay ? "unit-delay" : "");
    for (guint chip = 0; chip < circuit.n_chips; chip++) {
      for (int i = N_INPUTS; i < N_NETS; i++)
        invent_net (random, &circuit.chips[chip][i], chip, i);
      describe_chip (random, &circuit, chip, text);
    }
    compare (random, &circuit, text->str);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/random-logic/flat", GUINT_TO_POINTER (1), test_random_logic);
  g_test_add_data_func ("/random-logic/nested", GUINT_TO_POINTER (MAX_LEVELS), test_random_logic);
  return g_test_run ();
}
