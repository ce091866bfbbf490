"""How few actions parameters and arrays take. An action is a click, a drag, a command or a typed entry."""

import json
import os

from driver import App, cli, run, text_of, wait, xdo
from sheet import Sheet

EXAMPLE = os.path.join(os.path.dirname(__file__), "../../data/examples/any-width.latch")


class Builder:
    def __init__(self, app, chips):
        """Opens an empty main chip beside those of the example that are named."""
        project = json.loads(app.read(EXAMPLE))
        kept = [chip for chip in project["chips"] if chip["name"] in chips]
        project.update(main=9, stars=[], chips=[*kept, {"id": 9, "name": "New", "parts": [], "wires": []}])
        self.path = app.write("work.latch", json.dumps(project))
        self.app = app.start(self.path)
        self.sheet = Sheet(app, "New")
        self.actions = 0

    def do(self, action, *arguments):
        self.actions += 1
        action(*arguments)

    def fill(self, name, text):
        self.do(fill, self.app, name, text)

    def drag_row(self, start, end):
        xdo("keydown", "ctrl")
        self.sheet.drag(start, end)
        xdo("keyup", "ctrl")

    def save(self):
        return save(self.app, self.path)


def fill(app, name, text):
    x, y = app.middle(app.find(name, "spin button"))
    app.click(x - 35, y)
    app.key("ctrl+a")
    app.enter(text)


def save(app, path):
    before = app.read(path)
    app.key("ctrl+s")
    wait(lambda: app.read(path) != before, "the saved file")
    return json.loads(app.read(path))


def passes(app, path, *rows):
    result = cli("test", path, "--vectors", app.write("vectors.csv", "\n".join(rows)))
    assert result.returncode == 0, result.stdout + result.stderr


def test_an_n_bit_adder_takes_at_most_10_actions():
    with App() as app:
        builder = Builder(app, ["Full adder"])
        builder.do(builder.sheet.add, "full adder", (0, 0))
        builder.fill("Copies", "N")
        app.find("N = 8")
        builder.do(app.action, "win.add-pins")
        assert builder.actions <= 10
        builder.save()
        passes(app, builder.path, "A,B,Cin,Sum,Cout", "200,100,1,45,1")

        builder.sheet.click((0, 0), times=2)
        fill(app, "Copy shown", "5")
        app.find("[5]")
        app.action("win.leave")
        builder.sheet.click((0, 150))
        fill(app, "Value of N", "12")
        builder.save()
        passes(app, builder.path, "A,B,Cin,Sum,Cout", "4000,100,0,4,1")


def test_an_8_register_file_takes_at_most_20_actions():
    with App() as app:
        builder = Builder(app, [])
        builder.do(builder.sheet.add, "decoder", (-150, 20))
        builder.fill("Select bits", "3")
        builder.do(builder.sheet.add, "register", (0, 0))
        builder.fill("Bits", "W")
        builder.fill("Copies", "8")
        builder.do(builder.sheet.add, "multiplexer", (150, 0))
        builder.fill("Select bits", "3")
        builder.fill("Bits", "W")
        builder.do(builder.drag_row, (-130, -50), (-60, -50))
        builder.do(builder.drag_row, (60, -70), (130, -70))
        builder.do(app.key, "ctrl+a")
        builder.do(app.action, "win.add-pins")
        assert builder.actions <= 20
        builder.save()
        passes(app, builder.path, "Select,D,Clock,Select2,Y", "7,9,C,7,9", "2,5,C,7,9", "0,1,0,2,5")


def test_a_cpu_goes_from_8_to_16_bits_in_one_edit():
    with App() as app:
        path = app.write("cpu.latch", app.read(EXAMPLE))
        steps = ["Clock,A", *["C,-"] * 13]
        passes(app, path, *steps, "C,121")
        app.start(path).canvas("Any Width")
        fill(app, "Value of W", "16")
        save(app, path)
        passes(app, path, *steps, "C,377")
        app.key("ctrl+z")
        wait(lambda: text_of(app.find("Value of W", "spin button")) == "8", "one step of undo")

        app.select("Adder")
        app.key("Return")
        app.find("The instance on screen has N = 8")
        app.click(*app.middle(app.find("Name of the parameter")))
        app.key("ctrl+a")
        app.enter("Size")
        app.find("The instance on screen has Size = 8")
        app.find("Value of Size", "spin button")


def test_a_tab_closes_while_a_field_has_the_focus():
    with App() as app:
        Builder(app, []).sheet.add("register", (0, 0))
        x, y = app.middle(app.find("Copies", "spin button"))
        app.click(x - 35, y)
        app.action("win.close-tab")
        app.find("Open a chip to change it here")
        app.move(x, y + 100)


run(
    test_a_tab_closes_while_a_field_has_the_focus,
    test_an_n_bit_adder_takes_at_most_10_actions,
    test_an_8_register_file_takes_at_most_20_actions,
    test_a_cpu_goes_from_8_to_16_bits_in_one_edit,
)
