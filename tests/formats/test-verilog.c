/* Opening Verilog and netlists of Yosys. random-verilog.py checks the values that most cells give. */
#include "lw-format-test.h"
#include "lw-import-test.h"
#include "lw-readable.h"

#include <glib/gstdio.h>
#include <unistd.h>

static LwOpened *
open_text (const char *name, const char *text)
{
  g_autofree char *path = lw_test_write (name, text);

  return lw_test_open (path);
}

static void
assert_refused (const char *name, const char *text, const char *cause)
{
  g_autofree char *path = lw_test_write (name, text);

  lw_assert_refused (path, cause);
}

static void
write_file (const char *name, const char *text)
{
  g_free (lw_test_write (name, text));
}

static void
assert_chips (const LwProject *project, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < project->chips->len; i++) {
    g_string_append_printf (names, "%s%s", i > 0 ? "; " : "", lw_project_get_chip (project, i)->name);
    lw_assert_readable (project, lw_project_get_chip (project, i));
  }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_folder (void)
{
  write_file ("soc/sizes.v", "`define BYTE 8\n");
  write_file ("soc/data/code.hex", "11 22 33 44\n");
  write_file ("soc/step.vh", "localparam bit = 1, STEP = bit;\n");
  write_file ("soc/broken.v", "module broken (");
  write_file ("soc/bench.v",
              "module bench; reg c = 0; always #1 c = !c; top t (c); initial @(c) $finish; endmodule");
  write_file ("soc/parts.v", "module count #(parameter W = 1) (input do, output reg [W-1:0] n = 1);\n"
                             "`include \"step.vh\"\n"
                             "  always @(posedge do) n <= n + STEP;\n"
                             "endmodule\n"
                             "module spare (input a); endmodule\n");

  g_autoptr (LwOpened) opened =
      open_text ("soc/top.v", "module top (input clk, input [3:0] we, input [31:0] d, output [`BYTE-1:0] y,\n"
                              "            output [31:0] q);\n"
                              "  reg [7:0] code [0:3]; reg [31:0] data [0:65535];\n"
                              "  wire [1:0] pc; wire [15:0] at;\n"
                              "  initial $readmemh (\"data/code.hex\", code);\n"
                              "  initial for (integer i = 0; i < 65536; i = i + 1) data[i] = 32'h0;\n"
                              "  count #(2) small_one (clk, pc); count #(16) large_one (clk, at);\n"
                              "  always @(posedge clk) case (pc)\n"
                              "    0: ;\n"
                              "    default: for (integer j = 0; j < 4; j++)\n"
                              "      if (we[j]) data[at / 4][8 * j +: 8] <= d[8 * j +: 8];\n"
                              "  endcase\n"
                              "  assign y = code[pc], q = data[at / 4];\n"
                              "endmodule\n");
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (opened->project));

  g_assert_cmpuint (opened->problems->len, ==, 0);
  assert_chips (opened->project, "count (W=16); count (W=2); top");
  g_assert_cmpuint (lw_count_parts_of_type (opened->project, "rom"), ==, 1);
  g_assert_cmpuint (lw_count_parts_of_type (opened->project, "ram"), ==, 1);
  g_assert_cmpuint (lw_count_parts_of_type (opened->project, "register"), ==, 2);
  lw_assert_vectors (rig, "clk,we,d,y,q,small_one/n 0,0,0,0x22,0,1 C,5,0x12345678,0x33,0x00340078,2");
  lw_assert_round_trip (opened->project);

  g_autofree char *bench = lw_test_scratch_path ("soc/bench.v");
  g_autoptr (LwOpened) tested = lw_test_open (bench);
  g_autofree char *problems = lw_join_problems (tested->problems);
  lw_assert_contains (problems, "Line 1: “bench” is a test bench");
  g_assert_cmpstr (lw_project_get_main_chip (tested->project)->name, ==, "top");
}

static void
test_folders_below (void)
{
  write_file ("below/inc/sizes.vh", "`include \"more.vh\"\n`define W (`MORE + 1)\n");
  write_file ("below/inc/more.vh", "`define MORE 3\n");
  write_file ("below/old/options.v", "`define OFFSET 2\n");
  write_file ("below/rtl/alu/parts.v",
              "`include \"sizes.vh\"\n"
              "module add (input [`W-1:0] a, output [`W-1:0] y);\n"
              "`ifdef OFFSET assign y = a + `OFFSET; `else assign y = a + 1; `endif\n"
              "endmodule\n");

  g_autofree char *path =
      lw_test_write ("below/m.v", "module m (input [3:0] a, output [3:0] y); add u (a, y); endmodule");
  g_autofree char *problems = lw_assert_import (path, "a,y 9,10");
  lw_assert_contains (problems, "from the folder “rtl/alu”");
}

static void
test_packages (void)
{
  write_file ("packages/types.sv",
              "package base;\n"
              "  parameter W = 4, K = 1;\n"
              "  typedef enum logic [1:0] { A, B = 2, Y } op_t;\n"
              "  function automatic [W-1:0] step (input [W-1:0] n); step = n + Y + K; endfunction\n"
              "endpackage : base\n"
              "package more;\n"
              "  import base::op_t;\n"
              "  localparam K = base::K + 4;\n"
              "  typedef struct packed { op_t op; logic [base::W-1:0] n; } job_t;\n"
              "endpackage\n");

  g_autofree char *path = lw_test_write (
      "packages/m.sv",
      "import base::*;\n"
      "module part import more::*; #(parameter op_t OP = B) (input job_t job, output [W-1:0] y);\n"
      "  assign y = job.op == OP ? step (job.n) : K;\n"
      "endmodule\n"
      "module m (input [1:0] op, output [3:0] y, own, other);\n"
      "  localparam J = 0, W = 7;\n"
      "  part u (.job ({op, 4'd2}), .y);\n"
      "  assign own = W, other = K + base::W;\n"
      "endmodule\n");

  g_free (lw_assert_import (path, "op,y,own,other 2,6,7,5 3,5,7,5"));
}

static void
test_checks_are_left_out (void)
{
  static const char *const expected[] = { "checks.svh, line 1: Stopping is for simulators",
                                          "Line 3: Printing",
                                          "Line 4: An assertion",
                                          "Line 6: An assertion",
                                          "Line 7: Printing",
                                          "Line 1: “q” became a latch",
                                          "Line 9: Resizing" };

  write_file ("checks/checks.svh", "always @(posedge c) if (a == 3) $finish;\n");

  g_autofree char *path = lw_test_write (
      "checks/m.sv", "module m (input c, input [1:0] a, output logic y, q);\n"
                     "`include \"checks.svh\"\n"
                     "  initial $display (\"%d\", a);\n"
                     "  rises: assert property (@(posedge c)\n"
                     "    a[0] |=> y) else $error (\"late\");\n"
                     "  always_ff @(posedge c) begin assert (a != 2) else begin $fatal (1); end\n"
                     "    if (a == 1) y <= 1; else $error (\"not 1\"); end\n"
                     "  always_comb if (a[0]) q = a[1];\n"
                     "  inner u (a);\n"
                     "endmodule\n"
                     "module inner (input [3:0] a); endmodule\n");
  g_autofree char *problems = lw_assert_import (path, "c,a,y,q 0,3,0,1 0,0,0,1 0,1,0,0 1,1,1,0");

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    lw_assert_contains (problems, expected[i]);
}

static void
test_reads_share_a_port (void)
{
  g_autoptr (LwOpened) opened =
      open_text ("reads/m.v", "module m (input c, input [3:0] a, b, d, output [3:0] y); reg [3:0] r [0:15];\n"
                              "always @(posedge c) r[d] <= a;\n"
                              "assign y = {r[a][3], r[a][2], r[b][1], r[a][0] ^ r[b][0]}; endmodule\n");

  g_assert_cmpuint (lw_count_parts_of_type (opened->project, "register-file"), ==, 1);
}

/* Only a loop that changes nothing may be skipped. */
static void
test_zeros_after_contents (void)
{
  g_autofree char *path = lw_test_write (
      "zeros/m.v", "module m (input [1:0] a, output [3:0] y); reg [3:0] r [0:3]; integer i;\n"
                   "initial begin r[0] = 5; r[3] = 6; for (i = 0; i < 2; i = i + 1) r[i] = 0; end\n"
                   "assign y = r[a]; endmodule");

  g_free (lw_assert_import (path, "a,y 0,0 3,6"));
}

static void
test_unknowns (void)
{
  g_autofree char *path = lw_test_write (
      "x/m.v", "module m (input [1:0] a, output reg [1:0] y, output [1:0] z, output same);\n"
               "always @* begin y = 2'b xx; casex (a) 2'b1x: y = 3; 2'bxx: if (a[0]) y = 1; endcase end\n"
               "assign z = a[0] ? 2'bzz : a, same = a === 2'bxx; endmodule");

  g_free (lw_assert_import (path, "a,y,z,same 0,0,0,0 1,1,U,0 2,3,2,0"));
}

static void
test_constant_shifts (void)
{
  g_autofree char *path = lw_test_write (
      "shifts/m.v", "module m (input signed [5:0] a, output [5:0] p, q, r, s, t);\n"
                    "assign p = a >> -2, q = a <<< 2, r = a >>> 2, s = a >>> 7, t = a << 6; endmodule");

  g_free (lw_assert_import (path, "a,p,q,r,s,t 5,0,20,1,0,0 33,0,4,56,63,0"));
}

static void
test_divided_clock (void)
{
  g_autofree char *path = lw_test_write (
      "divided/m.v",
      "module slow (input c, input [3:0] d, output reg [3:0] q); always @(posedge c) q <= d + 1; endmodule\n"
      "module m (input clk, output [3:0] y); reg [3:0] n;\n"
      "always @(posedge clk) n <= n + 1; slow s (n[0], n, y); endmodule");

  g_free (lw_assert_import (path, "clk,y 0,0 C,2 C,2 C,4"));

  g_autoptr (LwOpened) latching =
      open_text ("divided/latch.v", "module m (input clk, output reg [3:0] y = 0); reg [3:0] n;\n"
                                    "always @(posedge clk) n <= n + 1; always @* if (n[0]) y = n; endmodule");
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (latching->project));
  g_assert_cmpint (latching->project->settings.timing, ==, LW_TIMING_INSTANT);
  lw_assert_vectors (rig, "clk,y 0,0 C,1 C,1 C,3");
}

static void
test_wide_ports (void)
{
  g_autofree char *path =
      lw_test_write ("wide/m.v", "module m (input [69:0] a, output [69:0] y); assign y = a + 1; endmodule");

  g_free (lw_assert_import (path, "a[69:64],a[63:0],y[69:64],y[63:0] 2,-1,3,0"));
}

static void
test_nothing_is_silent (void)
{
  static const char *const expected[] = { "Line 2: This delay is ignored",
                                          "Line 3: Printing is for simulators",
                                          "Line 4: An assertion was left out",
                                          "Line 5: Nothing drives “loose”",
                                          "Line 6: The input “a” of “u” is not connected",
                                          "Line 9: This register follows a signal" };
  g_autoptr (LwOpened) opened = open_text (
      "silent/m.sv", "module m (input c, output logic y, output z);\n"
                     "  always @(posedge c) y <= #2 !y;\n"
                     "  always @(posedge c) $display (\"edge\");\n"
                     "  always @* assert (c || y);\n"
                     "  wire loose;\n"
                     "  inner u (.a ());\n"
                     "  assign z = loose ^ c;\n"
                     "  reg [3:0] unread; always @(posedge c) unread <= unread + 1;\n"
                     "  reg slip; always @(posedge c or negedge y) if (y) slip <= 0; else slip <= z;\n"
                     "endmodule\n"
                     "module inner (input a); endmodule\n");
  g_autofree char *problems = lw_join_problems (opened->problems);
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (opened->project));

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    lw_assert_contains (problems, expected[i]);
  lw_assert_vectors (rig, "c,y,z,unread/Q 0,0,0,0 1,1,1,1");
}

static void
test_blocks_share_a_loop_counter (void)
{
  g_autoptr (LwOpened) opened =
      open_text ("counter/m.v", "module m (input clk, input [1:0] a, output reg [1:0] y, z, q);\n"
                                "  integer i;\n"
                                "  always @* for (i = 0; i < 2; i = i + 1) y[i] = a[1 - i];\n"
                                "  always @* for (i = 1; i >= 0; i = i - 1) z[i] = ~a[i];\n"
                                "  always @(posedge clk) for (i = 0; i < 2; i = i + 1) q[i] <= a[i];\n"
                                "endmodule\n");

  g_assert_cmpuint (opened->problems->len, ==, 0);
}

static void
test_starting_values_may_be_worked_out (void)
{
  g_autoptr (LwOpened) opened = open_text (
      "starts/m.sv", "module m #(N = 2) (input clk, a, output reg [1:0] r, q = N, output reg y = 0);\n"
                     "  wire logic n = !a;\n"
                     "  reg [1:0] first;\n"
                     "  initial begin first = N + 1; r = first; if (N <= 2) r = 1; end\n"
                     "  always @(posedge clk) {q, r} <= {r, q};\n"
                     "  function f (input x); f = x ^ a; endfunction\n"
                     "  always @* y = f (clk) | n;\n"
                     "endmodule\n");
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (opened->project));

  lw_assert_vectors (rig, "clk,a,q,r,y 0,1,2,1,1 1,1,1,2,0");
}

static void
test_lists_and_latches (void)
{
  g_autoptr (LwOpened) opened = open_text (
      "lists/m.sv", "module m (input clk, a, b, output reg [1:0] n, output reg t, u, v, w, y, z);\n"
                    "  always @(clk) n = n + 1;\n"
                    "  always @(a) y = a & b;\n"
                    "  always @(a or b) begin t = a; {u, v} = {t, b}; if (a <= b) t = u ^ v; end\n"
                    "  always @* if (a) z = b;\n"
                    "  always_latch if (b) w = a;\n"
                    "endmodule\n");
  g_autofree char *problems = lw_join_problems (opened->problems);

  lw_assert_contains (problems, "Line 2: This block follows “n” too");
  lw_assert_contains (problems, "Line 3: This block follows “b” too");
  lw_assert_contains (problems, "“z” became a latch");
  g_assert_cmpuint (opened->problems->len, ==, 3);
}

static void
test_contents_beside_a_file_below (void)
{
  write_file ("contents/rtl/rom.hex", "5 6\n");
  write_file ("contents/rtl/rom.v", "module rom (input a, output [3:0] y); reg [3:0] m [0:1];\n"
                                    "initial $readmemh (\"rom.hex\", m); assign y = m[a]; endmodule");

  g_autofree char *path =
      lw_test_write ("contents/m.v", "module m (input a, output [3:0] y); rom u (a, y); endmodule");
  g_free (lw_assert_import (path, "a,y 0,5 1,6"));
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "assign y = ;", "Line 2: syntax error" },
    { "wire [7:4] sum = 0; assign sum[6:5] = a + a;", "Line 2: “sum” has several drivers" },
    { "assign y = a; assign y = ~a;", "“y” has several drivers" },
    { "wire t = a ^ y; wire u = t; assign u = ~t; assign y = u;", "has several drivers" },
    { "wire c wire d;", "Line 2: syntax error, unexpected 'wire'" },
    { "assign y <= a;", "Line 2: syntax error, unexpected '<='" },
    { "always #5 y = !y;", "Line 2: Waiting for a time" },
    { "initial begin y = 0; #5 y = 1; end", "Line 2: Waiting for a time" },
    { "always @(posedge a or posedge b) y <= !y;", "Line 2: " },
    { "always @(posedge a) y <= b; always @(posedge b) y <= a;", "Line 2: “y” is assigned in more than one" },
    { "absent u (a);", "Line 2: There is no module “absent”" },
    { "always begin y = 0; #5; y = 1; end", "Line 2: Waiting for a time" },
    { "always @(posedge a or posedge b) if (b | y) y <= 0; else y <= 1;",
      "Line 2: A block with several edges" },
    { "always @* y = u.inner;", "Line 2: “u.inner” cannot be synthesised" },
    { "import absent::*;", "Line 2: There is no package “absent”" },
    { "always @* y = a inside {0};", "may not know “inside”" },
    { "endmodule typedef struct packed { logic k; } t; module n (input t s, input b); m2 u (s, b); endmodule "
      "module m2 (input t s, input b);",
      "Line 2: A port of “m2” is a struct" },
    { "initial $finish;", "Line 2: " },
    { "logic [1:0] t = {a, b}; always @* y = ^t;", "Line 2: “t” would only start with the value of “a”" },
    { "initial begin\ny <= !b; end", "Line 3: “y” would only start with the value of “b”" },
    { "reg t = a; always @(posedge b) t <= !t; always @* y = t;", "Line 2: " },
    { "endmodule module n; m u (.a (1), .b (0)); m v (.a (1),\n.c (0));", "Line 3: Module `m' referenced" },
    { "`include \"absent.vh\"", "Line 2: It needs the file “absent.vh”" },
    { "import \"DPI-C\" function integer getpid (); always @* y = getpid ();", "Line 2: " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text =
        g_strdup_printf ("module m (input a, b, output reg y);\n%s\nendmodule\n", cases[i][0]);

    assert_refused ("refused/m.v", text, cases[i][1]);
  }
  assert_refused ("refused/m.v", "module m (input a);\n\nwire b;\n", "Line 3: syntax error, unexpected");
  assert_refused ("refused/m.v", "// Nothing\n", "It has no module");
}

static void
test_reach (void)
{
  g_autofree char *words = lw_test_write ("reach/words.hex", "5a\n");
  g_autofree char *link = lw_test_scratch_path ("reach/own/link.hex");
  g_autofree char *absolute = g_strdup_printf ("initial $readmemh (\"%s\", r);", words);
  const char *const lines[] = { absolute, "initial $readmemh ({\"..\", \"/words.hex\"}, r);",
                                "initial $readmemh (\"link.hex\", r);", "`include \"../part.vh\"",
                                "`define WHERE \"../part.vh\"\n`include `WHERE" };

  write_file ("reach/part.vh", "initial r[0] = 8'h5a;\n");
  write_file ("reach/own/m.v", "");
  g_assert_no_errno (symlink (words, link));
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autofree char *text = g_strdup_printf (
        "module m (input a, output [7:0] y); reg [7:0] r [0:1];\n%s\nassign y = r[a]; endmodule", lines[i]);

    assert_refused ("reach/own/m.v", text, "outside its own folder");
  }

  g_autofree char *path = lw_test_scratch_path ("reach/own/m.v");
  g_autofree char *library = lw_test_scratch_path ("reach");
  g_autoptr (LwRun) allowed = lw_test_cli ("run", path, "--library", library);
  lw_assert_contains (allowed->out, "y=0x5A");
}

static void
test_names_stay_text (void)
{
  g_autofree char *trace = lw_test_scratch_path ("odd \"*; folder/made");
  g_autoptr (LwOpened) opened = open_text (
      "odd \"*; folder/-p x; write_json made; [a].v",
      "module \\a;write_json\\made;# (input \\<b>&\" , output y); assign y = !\\<b>&\" ; endmodule");

  assert_chips (opened->project, "a;write_json\\made;#");
  g_assert_cmpstr (lw_project_get_main_chip (opened->project)->shape->pins[0].name, ==, "<b>&\"");
  g_assert_false (g_file_test (trace, G_FILE_TEST_EXISTS));
}

static void
test_time_limit (void)
{
  g_setenv ("LATCHWORK_YOSYS_SECONDS", "1", TRUE);
  assert_refused ("slow/m.v",
                  "module m (output reg y); integer i; always @* for (i = 0; i >= 0; i = i) y = 0; endmodule",
                  "Yosys was stopped after 1 s");
  g_unsetenv ("LATCHWORK_YOSYS_SECONDS");
}

static void
test_without_yosys (void)
{
  static const char text[] = "module m (input a, output y); assign y = !a; endmodule";
  g_autoptr (LwOpened) opened = open_text ("without/m.v", text);
  g_autofree char *saved = lw_test_save ("without/m.latch", opened->project);
  g_autofree char *earlier = g_strdup (g_getenv ("LATCHWORK_YOSYS") ?: "yosys");

  g_setenv ("LATCHWORK_YOSYS", "no-such-program", TRUE);

  g_autoptr (LwOpened) reopened = lw_test_open (saved);
  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (reopened->project));
  lw_assert_vectors (rig, "a,y 0,1 1,0");
  assert_refused ("without/m.v", text, "Install the package “yosys”");
  assert_refused ("without/disguised.latch", text, "not a project in any format");
  g_setenv ("LATCHWORK_YOSYS", earlier, TRUE);
}

static char *
make_netlist (const char *cell)
{
  g_autofree char *text =
      g_strdup_printf ("{'modules': {'m': {'ports': {'a': {'direction': 'input', 'bits': [2, 3]},"
                       "'y': {'direction': 'output', 'bits': [4]}}, 'cells': {'c': {'attributes': {'src': "
                       "'m.v:7.1-7.9'}, %s}}}}}",
                       cell);

  return g_strdelimit (g_steal_pointer (&text), "'", '"');
}

static void
test_netlists (void)
{
  static const char *const refused[][2] = {
    { "'type': '$fsm'", "m.v, line 7: Latchwork has no part for Yosys’s cell “$fsm”" },
    { "'type': 'SB_PLL'", "It uses “SB_PLL”" },
    { "'type': 'm'", "contains itself" },
    { "'type': '$and', 'connections': {'A': [2], 'Y': [4]}", "is damaged" },
    { "'type': '$mem_v2', 'parameters': {'WIDTH': 8, 'SIZE': 20000000}", "the limit is 16777216 words" },
    { "'type': '$mem_v2', 'parameters': {'WIDTH': 60000, 'SIZE': 16000000}", "too large" },
    { "'type': '$mem_v2', 'parameters': {'WIDTH': 8, 'SIZE': 2, 'RD_PORTS': 2000000000}", "too many ports" },
  };
  g_autofree char *table =
      make_netlist ("'type': '$lut', 'parameters': {'LUT': '0010'}, 'connections': {'A': [2, 3], 'Y': [4]}");
  g_autofree char *path = lw_test_write ("netlist.json", table);

  g_free (lw_assert_import (path, "a,y 0,0 1,1 2,0 3,0"));
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++) {
    g_autofree char *text = make_netlist (refused[i][0]);

    assert_refused ("netlist.json", text, refused[i][1]);
  }
}

int
main (int argc, char **argv)
{
  g_autofree char *yosys = g_find_program_in_path ("yosys");

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verilog/netlists", test_netlists);
  if (!yosys)
    return g_test_run ();
  g_test_add_func ("/verilog/folder", test_folder);
  g_test_add_func ("/verilog/folders-below", test_folders_below);
  g_test_add_func ("/verilog/packages", test_packages);
  g_test_add_func ("/verilog/checks-are-left-out", test_checks_are_left_out);
  g_test_add_func ("/verilog/reads-share-a-port", test_reads_share_a_port);
  g_test_add_func ("/verilog/zeros-after-contents", test_zeros_after_contents);
  g_test_add_func ("/verilog/unknowns", test_unknowns);
  g_test_add_func ("/verilog/constant-shifts", test_constant_shifts);
  g_test_add_func ("/verilog/divided-clock", test_divided_clock);
  g_test_add_func ("/verilog/wide-ports", test_wide_ports);
  g_test_add_func ("/verilog/nothing-is-silent", test_nothing_is_silent);
  g_test_add_func ("/verilog/blocks-share-a-loop-counter", test_blocks_share_a_loop_counter);
  g_test_add_func ("/verilog/starting-values", test_starting_values_may_be_worked_out);
  g_test_add_func ("/verilog/lists-and-latches", test_lists_and_latches);
  g_test_add_func ("/verilog/contents-beside-a-file-below", test_contents_beside_a_file_below);
  g_test_add_func ("/verilog/refusals", test_refusals);
  g_test_add_func ("/verilog/reach", test_reach);
  g_test_add_func ("/verilog/names-stay-text", test_names_stay_text);
  g_test_add_func ("/verilog/time-limit", test_time_limit);
  g_test_add_func ("/verilog/without-yosys", test_without_yosys);
  return g_test_run ();
}
