"""Test scripts in the Tests panel."""

import json
import os

from driver import App, cli, run, text_of, wait

COUNTER = {
    "id": 1,
    "name": "Counter",
    "parts": [
        {"id": 1, "kind": "pin", "label": "step up", "direction": "in", "width": 1, "at": [-160, 0]},
        {"id": 2, "type": "counter", "params": {"width": 4}, "at": [0, 0]},
        {"id": 3, "kind": "pin", "label": "q", "direction": "out", "width": 4, "at": [160, 0]},
    ],
    "wires": [
        {"id": 4, "from": [1, "pin"], "to": [2, "clock"]},
        {"id": 5, "from": [2, "q"], "to": [3, "pin"]},
    ],
}


def start(app, *tests):
    project = {"format": "latchwork", "version": 2, "main": 1, "chips": [{**COUNTER, "tests": list(tests)}]}
    path = app.write("counter.latch", json.dumps(project))
    app.start(path).canvas()
    return path


def stored(app, path):
    return json.loads(app.read(path))["chips"][0]["tests"]


def test_a_script_is_typed_mended_and_saved():
    with App() as app:
        path = start(app)
        app.action("win.new-script")
        app.find("1 row passes")
        app.key("ctrl+End")
        app.enter("loop(i, 8)")
        app.find("Line 5: An “end loop” is missing")
        app.enter("C (i + 1 & 7)")
        app.type("end loop")
        app.find("1 row of 9 fails")
        app.find("q should be 0x0, but is 0x8")
        x, y = app.middle(app.find("Line 6, row 9, i = 7"))
        app.move(x, y)
        app.move(x, y - 300)

        app.key("ctrl+period")
        app.select("q")
        app.spoken("Output q, 8")

        app.key("ctrl+z")
        app.find("Line 5: An “end loop” is missing")
        app.key("ctrl+shift+z", "ctrl+s")
        wait(lambda: "(line 6, i = 7), pin q" in cli("test", path).stdout, "the saved script to fail alike")
        lines = stored(app, path)[0]["script"]
        assert lines[2:] == ["step_up q", "0       0", "loop(i, 8)", "C (i + 1 & 7)", "end loop"]


def test_scripts_are_found_exported_and_imported():
    tests = [{"name": f"Count {n}", "script": ["step_up q", f"repeat({n}) C X", f"0 {n}"]} for n in range(14)]
    with App() as app:
        start(app, *tests, {"name": "Endless", "script": ["step_up q", "0 0", "while(1) end while"]})
        app.action("win.find-test")
        app.enter("Endless")
        app.find("Line 3: This loop had not ended")
        app.action("win.find-test")
        app.enter("Count 13")
        app.find("All 14 rows pass")
        assert text_of(app.find("Test Script", "text")).endswith("0 13")

        app.action("win.export-test")
        app.choose_file("Export Script", app.path("count.script"), saving=True)
        wait(lambda: os.path.exists(app.path("count.script")), "the exported script")
        assert app.read(app.path("count.script")) == "step_up q\nrepeat(13) C X\n0 13"
        app.action("win.import-test")
        app.choose_file("Import Table", app.write("wrong.txt", "step_up q\r\nrepeat(3) C 1\r\n"))
        app.find("2 rows of 3 fail")


run(test_a_script_is_typed_mended_and_saved, test_scripts_are_found_exported_and_imported)
