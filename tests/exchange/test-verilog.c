/* Each circuit must pass the same vectors in the engine and, exported, in Icarus Verilog. */
#include "csv/lw-csv.h"
#include "lw-bundled.h"
#include "lw-import-test.h"
#include "lw-value-host.h"
#include "verilog/lw-verilog.h"

#include <string.h>

#define COUNTER                                                                                              \
  "chip tally; in clk reset d:8 write; out q:4 word:8; counter width=4 clock@clk clear@reset q@q;"           \
  "ram address_width=4 contents=7,8,9 address@q data@d write@write clock@clk out@word"
#define COUNTER_VECTORS "reset,write,d,clk,q,word 0,0,0,0,0,7 0,0,0,C,1,8 0,1,5,C,2,9 1,0,0,0,0,7 0,0,0,C,1,5"

static bool
have (const char *program)
{
  g_autofree char *path = g_find_program_in_path (program);

  if (!path)
    g_test_skip_printf ("skipped: %s is not installed", program);
  return path != NULL;
}

/* Returns the path of the file. */
static char *export(const LwRig *rig, const char *vectors)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strdelimit (g_strdup (vectors), " ", '\n');
  g_autoptr (GBytes) csv = g_bytes_new (text, strlen (text));
  g_autoptr (LwTable) table = lw_csv_read_vectors (csv, "test", rig->netlist, &error);
  g_autoptr (GBytes) verilog = lw_verilog_export (rig->project, rig->netlist->chip, table, NULL, &error);

  g_assert_no_error (error);
  return lw_test_write_bytes ("export.v", verilog);
}

/* With no test bench. */
static char *
export_text (const char *sketch)
{
  g_autoptr (LwProject) project = lw_sketch ("%s", sketch);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) verilog =
      lw_verilog_export (project, lw_project_get_main_chip (project), NULL, NULL, &error);

  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (verilog, NULL), g_bytes_get_size (verilog));
}

static LwRun *
simulate (const char *path, const char *option)
{
  g_autofree char *program = lw_test_scratch_path ("bench");
  g_autoptr (LwRun) compilation =
      lw_test_spawn ((const char *[]){ "/usr/bin/env", "iverilog", option, "-o", program, path, NULL });

  lw_assert_status (compilation, 0);
  g_assert_cmpstr (compilation->err, ==, "");
  return lw_test_spawn ((const char *[]){ "/usr/bin/env", "vvp", "-n", program, NULL });
}

#define check(sketch, vectors) check_at (G_STRLOC, lw_sketch ("%s", (sketch)), (vectors))

static void
check_at (const char *place, LwProject *project, const char *vectors)
{
  g_autoptr (LwRig) rig = lw_rig_new (project);
  g_autofree char *path = export(rig, vectors);

  lw_assert_vectors_at (place, rig, vectors);
  if (!have ("iverilog"))
    return;

  g_autoptr (LwRun) run = simulate (path, "-g2005");
  lw_assert_contains_at (place, run->out, "PASS");
}

static void
test_ripple_counter_clears_itself (void)
{
  check ("in c; out a b d; constant one; and a d r; t-flip-flop trigger=falling t@one clock@c clear@r q@a;"
         "t-flip-flop trigger=falling t@one clock@a clear@r q@b;"
         "t-flip-flop trigger=falling t@one clock@b clear@r q@d",
         "c,a,b,d C,1,0,0 C,0,1,0 C,1,1,0 C,0,0,1 C,0,0,0 C,1,0,0");
}

static void
test_parameters_and_arrays (void)
{
  check ("chip FA; in a b ci; out s co; adder width=1 a b ci s co;"
         "chip Adder; param N 2; in a:N b:N ci; out s:N co; @FA:bit $copies=N a~sliced b~sliced s~sliced "
         "ci~co a b ci s co;"
         "chip top; param W 8; in a:W b:W ci c e; out s:W co q:W r:W; @Adder $N=W a b ci s co;"
         "register $width=W $copies=2 enable~separate q~separate s c _ e _ q r",
         "a,b,ci,e,c,s,co,q,r 200,100,1,0,0,45,1,0,0 200,100,1,0,C,45,1,45,0 3,4,0,1,C,7,0,7,7");
}

static void
test_bench_notices_a_wrong_value (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; out y; not a y"));
  g_autofree char *path = export(rig, "a,y 0,1 1,1");
  g_autoptr (LwRun) run = have ("iverilog") ? simulate (path, "-g2012") : NULL;

  if (!run)
    return;
  lw_assert_status (run, 1);
  lw_assert_contains (run->out, "row 2: y: expected 1, got 0");
}

static void
test_floating_and_conflict_rules (void)
{
  check ("in a e b f; out y n; tri-state a e y; tri-state b f y; not y n",
         "a,e,b,f,y,n 1,1,0,0,1,0 1,0,0,0,U,U 1,1,0,1,E,E 1,U,0,1,0,1");
  check ("set low high-wins; in a e b f; out y n; tri-state a e y; tri-state b f y; not y n",
         "a,e,b,f,y,n 1,0,0,0,U,1 1,1,0,1,1,0 0,1,0,1,0,1");
  check ("in a e; out y; tri-state a e y; pull-up y", "a,e,y 0,1,0 0,0,1");
  check ("set high-wins; in a e b; out y; tri-state a e y; tri-state b e y; pull-up y",
         "a,b,e,y 0,0,1,0 0,0,0,1 0,1,1,1");
}

static void
test_pins_that_flow_both_ways (void)
{
  check ("chip port; in d:2 e; both bus:2; out seen:2; tri-state width=2 d e bus; not width=2 bus seen;"
         "chip top; in d:2 e; both bus:2; out seen:2; @port d e bus seen",
         "d,e,bus,bus,seen 1,1,U,1,2 1,0,3,3,0");
  check ("chip reads; in a e; out y n; tri-state a e y; not y n; chip top; in a e b f; out n; @reads a e y "
         "n; tri-state b f y",
         "a,e,b,f,n 1,1,0,0,0 1,0,0,1,1");
  check ("chip link; in a; out y; join a y; chip top; in b; out z; @link z b", "b,z 0,0 1,1");
}

/* With the engine's own results for random inputs as the vectors. */
static void
compare_at_random (const char *sketch, const char *outputs)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a:6 b:6 c:6 s:3 t u clk; %s", sketch));
  g_autofree char *names = g_strdelimit (g_strdup (outputs), " ", ',');
  g_autoptr (GString) vectors = g_string_new (NULL);
  guint64 seed = 1;

  g_string_printf (vectors, "a,b,c,s,t,u,clk,%s", names);
  for (guint row = 0; row < 60; row++) {
    guint r = lw_random_next (&seed);
    guint in[] = { r & 63,      row % 8 ? r >> 6 & 63 : 0, r >> 12 & 63, r >> 18 & 7,
                   r >> 21 & 1, (r >> 22 & 7) == 0 };

    lw_rig_set (rig, "a=%u b=%u c=%u s=%u t=%u u=%u", in[0], in[1], in[2], in[3], in[4], in[5]);
    lw_rig_pulse (rig, "clk");

    g_autofree char *values = g_strdelimit (g_strdup (lw_rig_get (rig, outputs)), " ", ',');
    g_string_append_printf (vectors, " %u,%u,%u,%u,%u,%u,C,%s", in[0], in[1], in[2], in[3], in[4], in[5],
                            values);
  }
  check_at (sketch, lw_project_ref (rig->project), vectors->str);
}

static void
test_word_operators (void)
{
  compare_at_random ("out v:6 w x:6 y; adder width=6 a b t v w; subtractor width=6 a b t x y", "v w x y");
  compare_at_random (
      "out v:6 w:6 x:6 y:6; multiplier width=6 a b c v w; multiplier width=6 signed=true a b c x y",
      "v w x y");
  compare_at_random ("out v:6 w:6 x:6 y:6; divider width=6 high_pin=true a b c v w; divider width=6 "
                     "signed=true high_pin=true a b c x y",
                     "v w x y");
  compare_at_random ("out v w x y; comparator width=6 a b v w; comparator width=6 signed=true a b x _ y",
                     "v w x y");
  compare_at_random ("out v:6 w:6 x:6 y:6 z:6; shifter width=6 a s v; shifter width=6 mode=right a s w; "
                     "shifter width=6 mode=arithmetic a s x;"
                     "shifter width=6 mode=rotate-left a s y; shifter width=6 mode=rotate-right a s z",
                     "v w x y z");
  compare_at_random (
      "out v:6 w x:8; multiplexer width=6 select_width=3 ways=3 a b c s v; bit-selector width=6 a s w;"
      "rom address_width=6 contents=1,2,9*33,0,4 a x",
      "v w x");
}

static void
test_storage (void)
{
  compare_at_random ("out v:6 w x:6 y:6; counter width=6 maximum=40 d@a clock@clk load@t clear@u q@v; "
                     "jk-flip-flop trigger=falling t u clk q@w;"
                     "d-latch width=6 a t x; ram address_width=3 width=6 read=before-write s a t u clk y",
                     "v w x y");
  compare_at_random ("out v:6 w:6 x:6 y:6 z:3; bit-counter width=6 c z; register-file width=6 zero=true "
                     "contents=1,2,3 s z z a t clk v w;"
                     "dual-port-ram address_width=3 width=6 byte_enables=bus s a t u clk z b t x y",
                     "v w x y z");
  check ("in a:8 d:8 e w; out y:8; not e o; tri-state width=8 d e y; eeprom contents=7,8 a _ w o y",
         "a,d,e,w,y 1,0,0,0,8 1,3,1,0,3 1,3,1,1,3 0,4,1,1,4 0,4,1,0,4 0,0,0,0,7 1,0,0,0,4");
  check (COUNTER, COUNTER_VECTORS);
  /* The second flip-flop's clock passes a gate, and it still takes the first one's old value. */
  check ("in d clk; out q; d-flip-flop d clk q@middle; buffer clk late; d-flip-flop middle late q@q",
         "d,clk,q 1,C,0 0,C,1 0,C,0");
  check ("set unknown; in d clk; out q; d-flip-flop d clk q@q", "d,clk,q 1,0,U 1,C,1");
}

static void
test_monitor_becomes_pins (void)
{
  g_autofree char *text = export_text ("in c; out h; not c h; vga-monitor:vga hsync@h clock@c");

  lw_assert_contains (text, "output wire vga_hsync");
  g_assert_null (strstr (text, "lw_ram"));
}

static void
test_reads_as_written_by_hand (void)
{
  static const char *const cases[][2] = {
    { "in a b c; out y; and a b p; not c n; or p n y", "assign y = (a & b) | ~c;" },
    { "in a b c; out y; and:both a b p; or p c y", "assign both = a & b;" },
    { "in a:4 b:4; out s:4 c; adder width=4 a b _ s c", "assign {c, s} = {1'b0, a} + {1'b0, b};" },
    { "in a:4 b:4; out y; comparator width=4 a b equal@y", "assign y = a == b;" },
    { "in c; out q:4; counter width=4 maximum=9 clock@c q@q", "q <= q == 4'h9 ? 4'h0 : q + 4'h1;" },
    { "in d e; out q; d-latch d e q", "always @*\n    if (e) q = d;" },
    { "in c e d; out q; and c e g; d-flip-flop d g q@q", "always @(posedge and_1)" },
    { "in c d; out q; constant one; t-flip-flop t@one clock@c q@half; d-flip-flop d half q@q",
      "always @(posedge t_flip_flop_1)" },
    { "in a e; out y; tri-state a e y; pull-up y", "assign y = e ? a : 1'b1;" },
    { "set low high-wins; in a e b f; out y; tri-state a e w; tri-state b f w; not w y",
      "assign bus = (e ? a : 1'b0) | (f ? b : 1'b0);" },
    { "in logic; out y; not logic y", "input wire logic_,  // \"logic\"" },
    { "in switch; out y; not switch y", "input wire switch_,  // \"switch\"" },
    { "chip y; in a; out y; not a y", "module y_top (" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = export_text (cases[i][0]);

    lw_assert_contains (text, cases[i][1]);
    g_assert_null (strstr (text, "LW_"));
  }
}

/* Each of these has a race or a z that an always block or an OR would get wrong. */
static void
test_exact_forms_have_no_delays (void)
{
  static const char *const sketches[] = {
    "in c; out b; constant one; t-flip-flop trigger=falling t@one clock@c q@a;"
    "t-flip-flop trigger=falling t@one clock@a q@b",
    "in c d; out q; not c n; and c n spike; d-flip-flop d spike q@q",
    "in c; out q; d-flip-flop c c q@q",
    "set low high-wins; in a e b f; out y; tri-state a e y; tri-state b f y",
  };

  for (guint i = 0; i < G_N_ELEMENTS (sketches); i++) {
    g_autofree char *text = export_text (sketches[i]);

    lw_assert_contains (text, "`LW_");
    g_assert_false (g_regex_match_simple ("\\b(force|wor)\\b|#[^(]", text, 0, 0));
  }
}

static void
test_round_trip (void)
{
  static const char sketch[] = "chip tally; in and 10; out q:4; clock high=2 low=3 c;"
                               "counter width=4 maximum=9 clock@c enable@and clear@10 q@q";
  g_autoptr (LwProject) project = lw_sketch ("%s", sketch);
  g_autofree char *model = lw_test_save ("tally.latch", project);
  g_autofree char *text = export_text (sketch);
  g_autofree char *path = lw_test_write ("tally.v", text);
  g_autoptr (LwRun) run = have ("yosys") ? lw_test_cli ("prove", path, "--against", model) : NULL;

  if (!run)
    return;
  lw_assert_status (run, 0);
  lw_assert_contains (run->out, "proved for every sequence");

  /* A module around it gives it its clock. */
  g_autofree char *both = g_strconcat (text,
                                       "module outer (input c, output [3:0] q);\n"
                                       "  tally t (.and_(1'b1), ._10(1'b0), .clock(c), .q(q));\nendmodule\n",
                                       NULL);
  g_autofree char *outer = lw_test_write ("outer.v", both);
  g_autoptr (LwRun) counting = lw_test_cli ("run", outer, "--clock", "c", "--cycles", "3");
  lw_assert_contains (counting->out, "q=0x3");
}

static void
test_examples_come_back (void)
{
  static const char *const names[] = { "74-series", "adders",  "any-width", "bus",           "cmos",
                                       "computer",  "counter", "gates",     "traffic-light", "tune" };

  for (guint i = 0; i < G_N_ELEMENTS (names) && have ("yosys"); i++) {
    g_autofree char *name = g_strdup_printf ("examples/%s.latch", names[i]);
    g_autoptr (GFile) example = lw_bundled_get_file (name);
    g_autofree char *path = lw_test_scratch_path ("example.v");
    g_autoptr (LwRun) written = lw_test_cli ("convert", g_file_peek_path (example), path, "--force");
    g_autoptr (LwRun) proved =
        lw_test_cli ("prove", path, "--against", g_file_peek_path (example), "--proof-time", "0");

    lw_assert_status (written, 0);
    lw_assert_status (proved, 0);
  }
}

static void
test_keyboard_and_terminal_are_proved_at_their_pins (void)
{
  static const char sketch[] =
      "chip echo; in c; keyboard:keys clock@c out@code ready@ready; %s width=7 code shown;"
      "terminal:screen clock@c data@shown write@ready";
  g_autoptr (LwProject) project = lw_sketch (sketch, "buffer");
  g_autofree char *model = lw_test_save ("echo.latch", project);

  for (guint is_wrong = 0; is_wrong < 2 && have ("yosys"); is_wrong++) {
    g_autofree char *variant = g_strdup_printf (sketch, is_wrong ? "not" : "buffer");
    g_autofree char *text = export_text (variant);
    g_autofree char *path = lw_test_write ("echo.v", text);
    g_autoptr (LwRun) run = lw_test_cli ("prove", path, "--against", model);

    lw_assert_contains (run->out, is_wrong ? "pin screen/data: expected" : "proved for every");
  }
}

static void
test_contacts_that_have_no_direction (void)
{
  static const char *const sketches[] = {
    "in g; both a b; n-transistor g a b",
    "in g; out a b; pull-up a; n-transistor g a b",
    "in g h d; out a b; tri-state d h a; n-transistor g a b",
    "set unit-delay; in g a; out b; n-transistor g a b",
  };

  for (guint i = 0; i < G_N_ELEMENTS (sketches); i++) {
    g_autoptr (LwProject) project = lw_sketch ("%s", sketches[i]);
    g_autoptr (GError) error = NULL;

    g_assert_null (lw_verilog_export (project, lw_project_get_main_chip (project), NULL, NULL, &error));
    lw_assert_contains (error->message, "has no Verilog form");
  }
}

static void
test_fallback (void)
{
  check ("in a; out low high; fallback a low; fallback high=true a high",
         "a,low,high 0,0,0 1,1,1 U,0,1 0,0,0 E,0,1");
}

static void
test_latches_of_gates_wake_as_in_the_engine (void)
{
  check ("chip latch; in s r; out q nq; nor r nq q; nor s q nq; chip top; in s r; out q; @latch:first s r q",
         "s,r,q,first/nq 0,0,0,1 1,0,1,0 0,0,1,0 0,1,0,1");
}

static void
test_time (void)
{
  check ("chip ticker; out q:8; clock high=2 low=3 clk; counter clock@clk q@q; chip top; out slow:8 fast:8; "
         "@ticker slow;"
         "clock high=1 low=1 clk; counter clock@clk q@fast",
         "@cycles,slow,fast 0,0,0 2,2,5");
  check ("in a; out q:8 p; pulse length=3 a p; counter trigger=falling clock@p q@q",
         "a,p,q 0,0,0 1,0,1 0,0,1 1,0,2");
  check ("in a:2; out y:2 c; not width=2 a y; clock high=1 low=1 c",
         "@reset,@ticks,a,y,c,Comment 0,1,1,0b1-,1,x 1,0,-,3,0,y");
  /* With unit delay the gate gives a short pulse. */
  check ("set unit-delay; in a; out q:8; not a n; and a n p; counter clock@p q@q", "a,q 0,0 1,1 0,1 1,2");
}

static void
test_any_label_makes_a_legal_name (void)
{
  static const char *const labels[] = { "module", "a b", "a_b", "2nd", "größe", "时钟", "x\");$finish;\n`y",
                                        "",       "row" };
  g_autoptr (LwProject) plain =
      lw_sketch ("chip lw_flip_flop; in a b c d e f g h i; out y; d-flip-flop:reg a b q@y");
  LwChip *chip = lw_chip_copy (lw_project_get_main_chip (plain));

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
    LwPart *pin = lw_part_copy (lw_chip_get_part (chip, i));

    lw_part_set_label (pin, labels[i]);
    lw_part_unref (chip->parts->pdata[i]);
    chip->parts->pdata[i] = pin;
  }
  lw_chip_set_name (chip, "lw flip flop\n");
  check_at (G_STRLOC, lw_project_with_chip (plain, chip), "module,2,y 1,C,1 0,C,0");
}

static void
test_part_with_no_verilog_form (void)
{
  g_autoptr (LwProject) project = lw_sketch ("chip probe; in a; out y; detector:sensor a y");
  g_autofree char *path = lw_test_save ("detector.latch", project);
  g_autofree char *target = lw_test_scratch_path ("detector.v");
  g_autoptr (LwRun) run = lw_test_cli ("convert", path, target);

  lw_assert_status (run, 2);
  lw_assert_contains (run->err, "“sensor” in “probe” is a Detector");
  g_assert_false (g_file_test (target, G_FILE_TEST_EXISTS));
}

/* The netlist that Yosys makes must pass the bench too. */
static void
test_synthesis (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch (COUNTER));
  g_autofree char *path = export(rig, COUNTER_VECTORS);
  g_autofree char *netlist_path = lw_test_scratch_path ("netlist.v");
  g_autofree char *script =
      g_strdup_printf ("synth -flatten -top tally; check -assert; write_verilog -noattr %s", netlist_path);
  g_autofree char *source = NULL;
  g_autofree char *netlist = NULL;

  if (!have ("yosys") || !have ("iverilog"))
    return;

  g_autoptr (LwRun) synthesis =
      lw_test_spawn ((const char *[]){ "/usr/bin/env", "yosys", "-q", "-p", script, path, NULL });
  lw_assert_status (synthesis, 0);
  g_assert_true (g_file_get_contents (path, &source, NULL, NULL));
  g_assert_true (g_file_get_contents (netlist_path, &netlist, NULL, NULL));

  g_autofree char *preamble = g_strndup (source, strstr (source, "// Chip") - source);
  g_autofree char *both = g_strconcat (preamble, "`default_nettype wire\n", netlist,
                                       g_strrstr (source, "`ifndef SYNTHESIS\nmodule"), NULL);
  g_autofree char *both_path = lw_test_write ("both.v", both);
  g_autoptr (LwRun) run = simulate (both_path, "-g2005");
  lw_assert_contains (run->out, "PASS");
}

static void
test_some_of_the_corpus (void)
{
  g_autofree char *corpus = lw_test_corpus_path (".");
  g_autofree char *script = g_test_build_filename (G_TEST_DIST, "exchange", "icarus.sh", NULL);

  if (!corpus || !have ("iverilog"))
    return;

  g_autoptr (LwRun) run =
      lw_test_spawn ((const char *[]){ script, "CPU-8|ALU-8|made/|level6_alu|jjleo|74LS161|tristate", NULL });
  lw_assert_status (run, 0);
  lw_assert_contains (run->out, "10 passed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verilog/ripple-counter-clears-itself", test_ripple_counter_clears_itself);
  g_test_add_func ("/verilog/wrong-value", test_bench_notices_a_wrong_value);
  g_test_add_func ("/verilog/rules", test_floating_and_conflict_rules);
  g_test_add_func ("/verilog/two-way-pins", test_pins_that_flow_both_ways);
  g_test_add_func ("/verilog/words", test_word_operators);
  g_test_add_func ("/verilog/storage", test_storage);
  g_test_add_func ("/verilog/reads-as-written-by-hand", test_reads_as_written_by_hand);
  g_test_add_func ("/verilog/exact-forms-have-no-delays", test_exact_forms_have_no_delays);
  g_test_add_func ("/verilog/round-trip", test_round_trip);
  g_test_add_func ("/verilog/examples-come-back", test_examples_come_back);
  g_test_add_func ("/verilog/devices-come-back", test_keyboard_and_terminal_are_proved_at_their_pins);
  g_test_add_func ("/verilog/contacts-with-no-direction", test_contacts_that_have_no_direction);
  g_test_add_func ("/verilog/fallback", test_fallback);
  g_test_add_func ("/verilog/latches", test_latches_of_gates_wake_as_in_the_engine);
  g_test_add_func ("/verilog/time", test_time);
  g_test_add_func ("/verilog/names", test_any_label_makes_a_legal_name);
  g_test_add_func ("/verilog/no-form", test_part_with_no_verilog_form);
  g_test_add_func ("/verilog/synthesis", test_synthesis);
  g_test_add_func ("/verilog/corpus", test_some_of_the_corpus);
  g_test_add_func ("/verilog/parameters-and-arrays", test_parameters_and_arrays);
  g_test_add_func ("/verilog/monitor-becomes-pins", test_monitor_becomes_pins);
  return g_test_run ();
}
