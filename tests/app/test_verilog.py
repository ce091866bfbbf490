"""Writing a chip in Verilog, and opening a file of it."""

import json
import os

from driver import App, cli, run, text_of, wait
from sheet import new_project

SOURCE = """\
module blink (input clk, output led);
  wire [3:0] n;
  tally t (clk, n);
  assign led = n[1];
endmodule

module tally (input clk, output reg [3:0] n = 0);
  always @(posedge clk) n <= #1 n + 1;
endmodule
"""


def shot(app, name):
    if os.environ.get("LATCHWORK_SHOTS"):
        app.shot(os.path.join(os.environ["LATCHWORK_SHOTS"], f"verilog-{name}.png"))


def test_a_chip_is_written_mended_and_made():
    with App() as app:
        new_project(app)
        app.action("win.new-verilog")
        app.find("Verilog source")
        app.key("ctrl+a")
        app.type("module both (input a, b, output y);")
        app.key("Return")
        app.type("assign y = a &;")
        app.key("Return")
        app.type("endmodule")
        app.find("Line 2: syntax error, unexpected ';'")
        shot(app, "error")
        app.key("Up", "End", "Left")
        app.type(" b")
        app.press("Make Chip")
        app.canvas("both")
        wait(lambda: not any(node.name.startswith("Line 2") for node in app.nodes()), "the error to go")
        shot(app, "made")
        path = app.save_as("both.latch")
        table = cli("truth-table", path, "--chip", "both").stdout
        assert table.split() == ["a,b,y", "0,0,0", "0,1,0", "1,0,0", "1,1,1"]


def test_a_file_opens_and_its_project_runs_without_yosys():
    with App(theme="'dark'") as app:
        app.start(app.write("blink.v", SOURCE))
        app.action("win.edit-source-verilog")
        app.press("Update Chip")
        app.find("Line 8: This delay is ignored, and so are the others in the file")
        shot(app, "opened")
        app.press("Run With a Clock")
        app.canvas("blink with clock")
        shot(app, "clocked")
        path = app.save_as("blink.latch")
        names = [chip["name"] for chip in json.loads(app.read(path))["chips"]]
        assert names == ["tally", "blink", "blink with clock"]
        assert cli("run", path, "--chip", "blink with clock", "--cycles", "2").stdout.split() == ["led=1"]
        app.quit()

        app.environment["LATCHWORK_YOSYS"] = app.path("missing")
        app.start(path)
        app.action("win.edit-source-verilog")
        app.find("Verilog needs Yosys, which is not installed. Install the package “yosys”, as with "
                 "“sudo apt install yosys”")
        shot(app, "missing")


def test_the_source_of_an_instance_is_edited():
    with App() as app:
        app.start(app.write("blink.v", SOURCE))
        app.action("win.add-clocked-chip")
        app.canvas("blink with clock")
        app.select("blink")
        app.key("Return")
        app.action("win.edit-source-verilog")
        app.key("ctrl+End")
        app.enter("// More")
        wait(lambda: "endmodule\n// More" in text_of(app.find("Verilog source", "text")), "the longer text")


run(
    test_a_chip_is_written_mended_and_made,
    test_a_file_opens_and_its_project_runs_without_yosys,
    test_the_source_of_an_instance_is_edited,
)
