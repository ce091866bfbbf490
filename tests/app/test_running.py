"""Running circuits, and working their parts."""

import csv
import json
import os
import subprocess

from driver import GTK_SETTINGS, App, corpus, run, wait, xdo
from sheet import Sheet, new_project

TICKS_PER_CYCLE = 10


def read(app):
    app.sheet.clearCache()
    return app.sheet.name


def test_a_cpu_keeps_to_its_program_through_an_edit():
    with open(corpus("dls/vectors/nadelio-8bit/cpu-8.csv"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[:12]
    with App() as app:
        app.start(corpus("dls/nadelio-8bit")).key("F5", "ctrl+F5")
        inputs = {"ENABLE": "0", "ON": "0", "RESET": "0"}
        for number, row in enumerate(rows):
            for name in [name for name in inputs if inputs[name] != row[name]]:
                app.flip(name)
                inputs[name] = row[name]
            if number == 8:
                app.key("Insert")
                app.enter("led")
                app.key("ctrl+j")
                app.enter("ENABLE")
                wait(lambda: read(app).startswith("LED") and read(app).endswith("1"), "a lit LED")
            xdo("key", "--repeat", int(row["@cycles"]) * TICKS_PER_CYCLE, "--delay", 20, "F9")
        for name in ("COUNTER", "INSTRUCTION"):
            app.select(name)
            wait(lambda: read(app).endswith(f" {int(rows[-1][name], 16)}"), f"{name} = {rows[-1][name]}")

        app.select("ALU-8")
        app.key("Return", "shift+F5")
        app.canvas("CPU-8")
        wait(lambda: read(app).endswith("ALU-8"), "the inside of the ALU")
        app.select("OUT")
        seen = set()
        # While it runs, values are spoken only as the selection changes.
        wait(lambda: app.key("Page_Down", "Page_Up") or seen.add(read(app)) or len(seen) > 1, "ALU results")


def test_a_key_is_known_by_its_mark_and_not_while_typing():
    subprocess.run(["setxkbmap", "de"], check=True)
    try:
        with App() as app:
            new_project(app).add("key", (0, 0))
            app.key("F2", "Tab", "space")
            # Where an American keyboard has Z.
            marked_y = 52
            app.key(marked_y, "Escape")
            saved = json.loads(app.read(app.save_as("key.latch")))
            assert saved["chips"][0]["parts"][0]["params"]["key"] == "y"
            xdo("keydown", marked_y)
            app.spoken("Key, Y 1")
            xdo("keyup", marked_y)
            app.spoken("Key, Y 0")
            app.key("F2")
            xdo("keydown", marked_y)
            wait(lambda: read(app).startswith("Key y"), "the label to be typed")
            # The simulator answers in order, so by this tick it would have seen the key.
            app.action("win.tick")
            app.find("Paused")
            held = read(app)
            xdo("keyup", marked_y)
            assert held.endswith("Y 0"), held
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


def test_a_plugin_comes_and_goes_without_a_restart():
    def toggle_plugin():
        app.key("ctrl+comma")
        app.press("Plugins", None)
        app.press("Enabled", None)
        app.key("Escape")
        app.wait_for_window("Latchwork$")

    with App() as app:
        sheet = new_project(app)
        app.key("ctrl+comma")
        app.press("Plugins", None)
        app.press("Install Plugin")
        app.choose_file("Install Plugin", os.environ["LATCHWORK_EXAMPLE_PLUGIN"])
        app.wait_for_window("^Install This Plugin")
        app.key("alt+i")
        app.find("Enabled")
        app.key("Escape")
        app.wait_for_window("Latchwork$")
        sheet.add("uart", (0, 0))
        alive = wait(lambda: "TX 1" in read(app) and read(app), "the idle line")
        app.save_as("uart.latch")

        toggle_plugin()
        wait(lambda: read(app) != alive, "a placeholder")
        toggle_plugin()
        app.spoken(alive)
        app.quit()


def write_project(app, parts, wires=()):
    chip = {"id": 1, "name": "Main", "parts": parts, "wires": wires}
    return app.write("circuit.latch", json.dumps({"format": "latchwork", "version": 1, "chips": [chip]}))


def test_closing_the_last_tab_leaves_the_project_and_no_conflict():
    parts = [{"id": 1 + value, "type": "constant", "params": {"value": value}, "at": [0, 100 * value]}
             for value in (0, 1)]
    with App(show_library="false") as app:
        app.start(write_project(app, parts, [{"id": 3, "from": [1, "out"], "to": [2, "out"]}]))
        app.find("1 problem")
        app.key("ctrl+w")
        app.find("No problems")
        app.find("Open a chip to change it here")


def test_a_tab_that_is_dragged_away_stays():
    chips = [{"id": number, "name": name, "parts": [], "wires": []}
             for number, name in enumerate(["Main", "Side", "Last"], 1)]
    with App(show_library="false") as app:
        app.start(app.write("tabs.latch", json.dumps({"format": "latchwork", "version": 1, "chips": chips})))
        app.action("win.open-chip(uint32 2)")
        app.action("win.open-chip(uint32 3)")
        x, y = app.middle(app.find("Side", "label"))
        app.drag(x, y, 1250, 700)
        wait(lambda: app.middle(app.find("Side", "label")) == (x, y), "the tab to be in its place")
        app.click(*app.middle(app.find("Main", "label")))
        app.type("nand")
        app.find("NAND", "label")


def test_the_last_of_many_problems_is_listed():
    parts = [{"id": n, "type": "not", "label": f"n{n}", "at": [100 * (n % 20), 60 * (n // 20)]}
             for n in range(1, 301)]
    with App(show_library="false", show_inspector="false") as app:
        app.start(write_project(app, parts)).find("300 problems")
        app.action("win.panel('problems')")
        app.click(*app.middle(app.find("n2/A", "label")))
        app.spoken("NOT n2, A U, Y U")
        xdo("click", "--repeat", 400, "--delay", 5, 5)
        app.find("n300/A", "label")


def open_one_part(app, kind, **params):
    # GTK times a double click as it handles it, which a busy machine stretches.
    app.write("config/gtk-4.0/settings.ini", GTK_SETTINGS + "gtk-double-click-time=30000\n")
    app.start(write_project(app, [{"id": 1, "type": kind, "params": params, "at": [0, 0]}]))
    return Sheet(app)


def read_asked_number(app):
    for node in app.nodes():
        if node.name == "Value" and node.getRoleName() == "text":
            return node.queryText().getText(0, node.queryText().characterCount)
    return None


def test_a_double_click_asks_for_a_number_only_where_clicks_change_nothing():
    with App(show_library="false") as app:
        open_one_part(app, "number-entry", width=8, value=6).click((10, 0), times=2)
        assert wait(lambda: read_asked_number(app), "the number to be asked for") == "0x06"
        app.spoken("Number entry, Y 6")

    with App(show_library="false") as app:
        sheet = open_one_part(app, "dip-switches", value=6, separate=True)
        sheet.click((30, 0), times=3)
        app.spoken("DIP switches, Y0 1, Y1 1, Y2 1, Y3 0")
        assert read_asked_number(app) is None
        app.key("Menu", "Return")
        assert wait(lambda: read_asked_number(app), "the number to be asked for") == "0x7"
        app.enter("9")
        app.spoken("DIP switches, Y0 1, Y1 0, Y2 0, Y3 1")


def test_every_quick_tap_steps_a_number():
    taps = 500
    with App(show_library="false") as app:
        app.move(*open_one_part(app, "number-entry", width=16).pixel((-35, -10)))
        # A tick changes a label, so that the window is laid out while the button is down.
        tick_and_tap = "key --delay 0 F9 sleep 0.005 mousedown 1 sleep 0.002 mouseup 1 sleep 0.005"
        xdo(*tick_and_tap.split() * taps)
        app.spoken(f"Number entry, Y {taps}")
        assert read_asked_number(app) is None


def test_scrolling_pans_and_zooming_stays_at_the_pointer():
    with App() as app:
        sheet = new_project(app)
        sheet.add("input", (-205, -100))
        x, y = sheet.pixel((-205, -100))
        app.move(x, y)
        xdo("keydown", "ctrl", "click", "--repeat", 4, 4, "keyup", "ctrl")
        app.key("Escape")
        app.click(x, y)
        wait(lambda: read(app).endswith("1"), "the input to be hit")
        xdo("click", "--repeat", 4, 7)
        app.click(x, y)
        app.spoken("Sheet of Main")


def test_a_joystick_follows_the_pointer_and_the_arrow_keys():
    with App(show_library="false") as app:
        sheet = open_one_part(app, "joystick")
        app.move(*sheet.pixel((0, 0)))
        xdo("mousedown", 1)
        app.move(*sheet.pixel((100, -100)))
        app.key("Page_Down")
        app.spoken("Joystick, X 15, Y 1")
        xdo("mouseup", 1)
        app.spoken("Joystick, X 8, Y 8")

        sheet.click((0, 0))
        xdo("keydown", "Left")
        try:
            app.key("Page_Down")
            app.spoken("Joystick, X 1, Y 8")
        finally:
            xdo("keyup", "Left")
        app.spoken("Joystick, X 8, Y 8")

        sheet.drag((-33, -33), (-133, -33))
        assert json.loads(app.read(app.save_as("moved.latch")))["chips"][0]["parts"][0]["at"] == [-100, 0]


run(
    test_a_cpu_keeps_to_its_program_through_an_edit,
    test_a_key_is_known_by_its_mark_and_not_while_typing,
    test_a_plugin_comes_and_goes_without_a_restart,
    test_closing_the_last_tab_leaves_the_project_and_no_conflict,
    test_a_tab_that_is_dragged_away_stays,
    test_the_last_of_many_problems_is_listed,
    test_a_double_click_asks_for_a_number_only_where_clicks_change_nothing,
    test_every_quick_tap_steps_a_number,
    test_a_joystick_follows_the_pointer_and_the_arrow_keys,
    test_scrolling_pans_and_zooming_stays_at_the_pointer,
)
