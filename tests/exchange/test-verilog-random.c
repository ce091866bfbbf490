/* Random circuits without loops of gates, with gated and derived clocks, latches and buses. Whichever form
 * the export chooses, Icarus Verilog must give the engine's values. With -m thorough, Verilator lints them
 * too. */
#include "csv/lw-csv.h"
#include "lw-import-test.h"
#include "lw-value-host.h"
#include "verilog/lw-verilog.h"

#include <string.h>

#define N_ROWS 60
#define N_REGISTERS 3

/* In a part, b and w stand for an earlier bit or word, and B and W for a new one. A c is a control: mostly an
 * input of its own, and sometimes any bit. */
static const char *const logic[] = {
  "and b b B",
  "nor b b B",
  "xor b b B",
  "not b B",
  "nand width=4 w w W",
  "xnor width=4 w w W",
  "or width=4 w w W",
  "not width=4 w W",
  "adder width=4 w w _ W",
  "adder width=4 w w b W B",
  "subtractor width=4 w w b W",
  "subtractor width=4 w w _ _ B",
  "multiplier width=4 w w _ W",
  "multiplier width=4 w w w W W",
  "multiplier width=4 signed=true w w w _ W",
  "divider width=4 w w W W",
  "divider width=4 signed=true high_pin=true w w w W",
  "comparator width=4 w w B",
  "comparator width=4 w w _ B B",
  "comparator width=4 signed=true w w B",
  "shifter width=4 mode=right w s W",
  "shifter width=4 mode=arithmetic w s W",
  "shifter width=4 mode=rotate-left w s W",
  "multiplexer width=4 w w b W",
  "multiplexer b b b B",
  "multiplexer width=4 select_width=2 w w w w s W",
  "bit-selector width=4 w s B",
  "negator width=4 w W",
  "rom address_width=4 width=4 contents=3,9,1,14,7 w W",
  "constant width=4 value=0 W",
  "constant width=4 value=15 W",
  "constant B",
  "tri-state b b B; pull-up =",
};
static const char *const storage[] = {
  "d-flip-flop b c q@B",
  "d-flip-flop trigger=falling b c q@B not_q@B",
  "t-flip-flop t@b clock@c clear@c q@B",
  "jk-flip-flop b b c preset@c clear@c q@B",
  "d-latch width=4 w c W",
  "counter width=4 maximum=9 clock@c enable@b q@W carry@B",
  "counter width=4 d@w load@b clock@c clear@c q@W",
  "ram address_width=4 width=4 address@w data@w write@b clock@c out@W",
  "ram address_width=2 width=4 address@s data@w write@b clock@c clear@c out@W",
};
/* These need floating inputs to be low, and a 1 to win. */
static const char *const buses[] = {
  "tri-state width=4 w b W",
  "tri-state width=4 w b W; tri-state width=4 w b =",
  "tri-state b b B; tri-state b b =; pull-up =",
  "not b B; and b b =",
};

typedef struct {
  guint64 seed;
  GString *text;
  guint n_bits, n_words; /* The first are inputs, and the next words are the registers that close loops */
  guint n_controls;
  char newest[16];
} Maker;

static guint
draw (Maker *self, guint bound)
{
  return lw_random_next (&self->seed) % bound;
}

/* Late nets are likelier, which makes for deep expressions. */
static guint
draw_net (Maker *self, guint count)
{
  return draw (self, 2) ? draw (self, count) : count - 1 - draw (self, 2);
}

static void
add_part (Maker *self, const char *form)
{
  guint n_bits = self->n_bits, n_words = self->n_words;

  for (const char *c = form; *c; c++) {
    bool is_net = c > form && strchr (" @", c[-1]) && strchr (" ;", c[1]);

    if (is_net && (*c == 'b' || (*c == 'c' && draw (self, 4) == 0)))
      g_string_append_printf (self->text, "b%u", draw_net (self, n_bits));
    else if (is_net && *c == 'c')
      g_string_append_printf (self->text, "c%u", self->n_controls++ % 3);
    else if (is_net && *c == 'w')
      g_string_append_printf (self->text, "w%u", draw_net (self, n_words));
    else if (is_net && strchr ("BW", *c))
      g_snprintf (self->newest, sizeof self->newest, "%c%u", g_ascii_tolower (*c),
                  *c == 'B' ? self->n_bits++ : self->n_words++);
    else if (!is_net || *c != '=')
      g_string_append_c (self->text, *c);
    if (is_net && strchr ("BW=", *c))
      g_string_append (self->text, self->newest);
  }
  g_string_append_c (self->text, '\n');
}

static LwProject *
make_circuit (Maker *self)
{
  bool has_buses = draw (self, 3) == 0;

  g_string_append_printf (self->text, "set %s; chip inner; in b0 b1 w0:4 w1:4 s:2 c0 c1 c2 clk\n",
                          has_buses ? "low high-wins" : "");
  for (guint i = 4 + draw (self, 14); i > 0; i--)
    if (draw (self, 6) == 0)
      add_part (self, storage[draw (self, G_N_ELEMENTS (storage))]);
    else if (has_buses && draw (self, 4) == 0)
      add_part (self, buses[draw (self, G_N_ELEMENTS (buses))]);
    else
      add_part (self, logic[draw (self, G_N_ELEMENTS (logic))]);
  for (guint i = 0; i < N_REGISTERS; i++)
    g_string_append_printf (self->text, "register width=4 d@w%u enable@b%u clock@clk q@w%u\n",
                            draw_net (self, self->n_words), draw_net (self, self->n_bits), 2 + i);
  g_string_append_printf (self->text,
                          "out x y:4 z:4; one-way b%u x; one-way width=4 w%u y; one-way width=4 w%u z\n"
                          "chip top; in b0 b1 w0:4 w1:4 s:2 c0 c1 c2 clk; out x y:4 z:4\n"
                          "@inner b0 b1 w0 w1 s c0 c1 c2 clk x y z",
                          self->n_bits - 1, self->n_words - 1, draw (self, self->n_words));
  return lw_sketch ("%s", self->text->str);
}

/* One input a row, or else several, which makes races. */
static GBytes *
record_vectors (Maker *self, LwRig *rig)
{
  static const char *const inputs[] = { "b0", "b1", "c0", "c1", "c2", "clk", "s", "w0", "w1" };
  static const guint masks[] = { 1, 1, 1, 1, 1, 1, 3, 15, 15 };
  static const char *const outputs[] = { "x", "y", "z" };
  GString *csv = g_string_new ("b0,b1,c0,c1,c2,clk,s,w0,w1,x,y,z\n");
  guint values[G_N_ELEMENTS (inputs)] = { 0 };
  guint n_changes = draw (self, 4) ? 1 : 3;

  for (guint row = 0; row < N_ROWS * 3 / n_changes; row++) {
    g_autoptr (GString) settings = g_string_new (NULL);

    for (guint i = 0; row > 0 && i < n_changes; i++) {
      guint input = draw (self, G_N_ELEMENTS (inputs));
      values[input] ^= 1 + draw (self, masks[input]);
    }
    for (guint i = 0; i < G_N_ELEMENTS (inputs); i++) {
      g_string_append_printf (settings, "%s%s=%u", i > 0 ? " " : "", inputs[i], values[i]);
      g_string_append_printf (csv, "%u,", values[i]);
    }
    lw_rig_set (rig, "%s", settings->str);
    for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
      g_string_append_printf (csv, "%s%c", lw_rig_get (rig, outputs[i]), i < 2 ? ',' : '\n');
  }
  return g_string_free_to_bytes (csv);
}

static char *
export_to_file (const LwRig *rig, const LwTable *table)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) verilog = lw_verilog_export (rig->project, rig->netlist->chip, table, NULL, &error);

  g_assert_no_error (error);
  return lw_test_write_bytes ("random.v", verilog);
}

static void
run (const Maker *maker, const char *const *argv)
{
  g_autoptr (LwRun) result = lw_test_spawn (argv);

  if (result->status != 0)
    g_error ("%s\n%s: %.600s%.1500s", maker->text->str, argv[2], result->out, result->err);
}

/* Says whether the export was plain. */
static bool
check_seed (guint seed, bool lints)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Maker maker = { seed, text, .n_bits = 2, .n_words = 2 + N_REGISTERS };
  g_autoptr (LwRig) rig = lw_rig_new (make_circuit (&maker));
  g_autoptr (GBytes) csv = record_vectors (&maker, rig);
  g_autoptr (LwTable) table = lw_csv_read_vectors (csv, "test", rig->netlist, NULL);
  g_autofree char *path = export_to_file (rig, table);
  g_autofree char *program = lw_test_scratch_path ("random");
  g_autofree char *verilog = NULL;

  run (&maker, (const char *[]){ "timeout", "60", "iverilog", "-o", program, path, NULL });
  run (&maker, (const char *[]){ "timeout", "60", "vvp", "-n", program, NULL });

  g_free (export_to_file (rig, NULL));
  g_assert_true (g_file_get_contents (path, &verilog, NULL, NULL));
  g_assert_false (g_regex_match_simple ("\\b(force|wor)\\b|#[^(]", verilog, 0, 0));
  if (lints)
    run (&maker, (const char *[]){ "timeout", "60", "verilator", "--lint-only", path, NULL });
  return !strstr (verilog, "LW_SETTLE");
}

static void
test_random_circuits (void)
{
  g_autofree char *icarus = g_find_program_in_path ("iverilog");
  g_autofree char *verilator = g_find_program_in_path ("verilator");
  guint n_seeds = g_test_thorough () ? 1000 : 24, n_plain = 0;

  if (!icarus) {
    g_test_skip ("skipped: iverilog is not installed");
    return;
  }
  for (guint seed = 1; seed <= n_seeds; seed++)
    n_plain += check_seed (seed, g_test_thorough () && verilator && seed % 5 == 0);
  g_test_message ("%u of %u are plain", n_plain, n_seeds);
  g_assert_cmpuint (n_plain, >, n_seeds / 4);
  g_assert_cmpuint (n_plain, <, n_seeds);
}

static LwProject *
make_contacts (Maker *self)
{
  static const char *const parts[] = { "n-transistor", "p-transistor", "n-transistor", "p-transistor",
                                       "n-transistor one_way=true" };
  static const char *const controls[] = { "a", "b", "c", "nb", "a", "c" };
  static const char *const nets[] = { "x", "y",   "m",   "n",   "x",   "y", "m",
                                      "n", "vdd", "gnd", "vdd", "gnd", "d", "nb" };
  static const char *const extras[] = {
    "pull-up x", "pull-down m", "tri-state d c n", "diode a y", "diode passes=low c m", "", "", "", ""
  };

  g_string_append_printf (self->text,
                          "set %s; chip inner; in a b c d; out x y; constant vdd; ground gnd; not b nb; %s\n",
                          draw (self, 3) ? "" : "low", extras[draw (self, G_N_ELEMENTS (extras))]);
  for (guint i = 2 + draw (self, 6); i > 0; i--) {
    const char *part = parts[draw (self, G_N_ELEMENTS (parts))];
    const char *control = controls[draw (self, G_N_ELEMENTS (controls))];
    const char *source = nets[draw (self, G_N_ELEMENTS (nets))];

    g_string_append_printf (self->text, "%s %s %s %s\n", part, control, source, nets[draw (self, 4)]);
  }
  if (draw (self, 2))
    g_string_append_printf (self->text, "chip top; in a b c d; out x y; @inner a b c d x y; %s",
                            draw (self, 2) ? "" : "tri-state a b y");
  return lw_sketch ("%s", self->text->str);
}

/* All rows but those with a short circuit. NULL if there are none. */
static LwTable *
tabulate_contacts (LwRig *rig)
{
  g_autoptr (LwTable) table = lw_table_new ("test", (const char *[]){ "a", "b", "c", "d", "x", "y", NULL });

  for (guint row = 0; row < 16; row++) {
    lw_rig_set (rig, "a=%u b=%u c=%u d=%u", row & 1, row >> 1 & 1, row >> 2 & 1, row >> 3);

    g_auto (GStrv) cells = g_strsplit (lw_rig_get (rig, "a b c d x y"), " ", -1);
    if (!*lw_rig_list_problems (rig))
      lw_table_add_row (table, (const char *const *)cells);
  }
  return table->rows->len > 0 ? g_steal_pointer (&table) : NULL;
}

static void
test_random_contacts (void)
{
  g_autofree char *icarus = g_find_program_in_path ("iverilog");
  g_autofree char *program = lw_test_scratch_path ("random");
  guint n_seeds = g_test_thorough () ? 5000 : 80, n_exported = 0;

  if (!icarus) {
    g_test_skip ("skipped: iverilog is not installed");
    return;
  }
  for (guint seed = 1; seed <= n_seeds; seed++) {
    g_autoptr (GString) text = g_string_new (NULL);
    Maker maker = { seed, text };
    g_autoptr (LwRig) rig = lw_rig_new (make_contacts (&maker));
    g_autoptr (LwTable) table = tabulate_contacts (rig);
    g_autoptr (GBytes) verilog =
        table ? lw_verilog_export (rig->project, rig->netlist->chip, table, NULL, NULL) : NULL;
    g_autofree char *path = verilog ? lw_test_write_bytes ("random.v", verilog) : NULL;

    if (!path)
      continue;
    run (&maker, (const char *[]){ "timeout", "60", "iverilog", "-o", program, path, NULL });
    run (&maker, (const char *[]){ "timeout", "60", "vvp", "-n", program, NULL });
    n_exported++;
  }
  g_test_message ("%u of %u are exported", n_exported, n_seeds);
  g_assert_cmpuint (n_exported, >, n_seeds / 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verilog/random-circuits", test_random_circuits);
  g_test_add_func ("/verilog/random-contacts", test_random_contacts);
  return g_test_run ();
}
