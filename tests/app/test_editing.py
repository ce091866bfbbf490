"""Building circuits with the pointer and the keyboard, and keeping them."""

import itertools
import json
import time

from driver import PATIENCE, App, cli, run, xdo
from sheet import Sheet, new_project


def build_xor(sheet):
    sheet.add("input", (-225, -70))
    sheet.add("input", (-225, 70))
    for point in [(-110, 0), (0, -60), (0, 60), (110, 0)]:
        sheet.add("nand", point)
    sheet.add("output", (215, 0), "S")
    sheet.drag((-210, -70), (-30, -70))
    sheet.drag((-210, 70), (-30, 70))
    sheet.drag((-140, -10), (-170, -70))
    sheet.drag((-140, 10), (-170, 70))
    sheet.wire((-80, 0), (-30, -50))
    sheet.wire((-80, 0), (-30, 50))
    sheet.wire((30, -60), (80, -10))
    sheet.wire((30, 60), (80, 10))
    sheet.wire((140, 0), (200, 0))
    sheet.make_chip((-185, -120), (160, 120), "My XOR")


def build_half_adder(sheet):
    sheet.add("and", (0, 130))
    sheet.add("output", (215, 130), "C")
    sheet.wire((-210, -70), (-30, 120))
    sheet.wire((-210, 70), (-30, 140))
    sheet.wire((30, 130), (200, 130))
    sheet.make_chip((-100, -60), (120, 180), "Half")


def build_full_adder(sheet):
    for name, y in [("A", -110), ("B", -60), ("Cin", 40)]:
        sheet.add("input", (-215, y), name)
    sheet.add("half", (-100, -80))
    sheet.add("half", (20, 0))
    sheet.add("or", (140, 80))
    sheet.add("output", (225, -10), "Sum")
    sheet.add("output", (225, 80), "Cout")
    sheet.wire((-200, -110), (-140, -90))
    sheet.wire((-200, -60), (-140, -70))
    sheet.wire((-60, -90), (-20, -10))
    sheet.wire((-200, 40), (-20, 10))
    sheet.wire((60, -10), (210, -10))
    sheet.wire((60, 10), (110, 70))
    sheet.wire((-60, -70), (-50, -70), (-50, 90), (110, 90))
    sheet.wire((170, 80), (210, 80))


def test_a_full_adder_is_built_from_nands():
    with App() as app:
        sheet = new_project(app)
        build_xor(sheet)
        build_half_adder(sheet)
        app.key("ctrl+alt+n")
        app.wait_for_window("^New Chip$")
        app.enter("Full")
        app.wait_for_window("Latchwork$")
        build_full_adder(Sheet(app, "Full"))
        project = app.save_as("adder.latch")
        app.quit()

        rows = [(*bits, sum(bits) % 2, sum(bits) // 2) for bits in itertools.product((0, 1), repeat=3)]
        lines = ["A,B,Cin,Sum,Cout", *(",".join(map(str, row)) for row in rows)]
        table = app.write("full.csv", "\n".join(lines))
        result = cli("test", project, "--chip", "Full", "--vectors", table)
        assert result.returncode == 0, result


def test_a_search_of_the_library_places_its_best_match():
    with App() as app:
        new_project(app)
        # “Note” comes first in the list.
        app.key("ctrl+l")
        app.enter("not")
        app.key("KP_Enter")
        app.spoken("NOT, A U, Y U")


def test_keys_go_to_the_sheet_again_after_a_popover():
    with App(show_inspector="false") as app:
        new_project(app)
        app.key("ctrl+k", "Escape")
        app.enter("not")
        app.spoken("NOT, A U, Y U")
        app.click(*app.middle(app.find("Main Menu")))
        app.key("Escape", "Delete")
        app.spoken("Sheet of Main")


def test_stars_that_do_not_fit_are_in_a_menu():
    chips = [{"id": n, "name": f"A chip with the long name {n}", "parts": []} for n in range(1, 10)]
    stars = [f"chip:{n}" for n in range(2, 10)]
    project = {"format": "latchwork", "version": 1, "main": 1, "chips": chips, "stars": stars}
    with App(show_library="false") as app:
        app.start(app.write("stars.latch", json.dumps(project))).press("More Stars")
        app.find("", "menu")
        app.key("Up", "Return", "Return")
        app.spoken("A chip with the long name 9")


def test_work_is_restored_after_a_kill():
    with App() as app:
        sheet = new_project(app)
        sheet.add("nand", (0, 0), "early")
        # Edits that never pause must not put the autosave off.
        start = time.monotonic()
        while time.monotonic() < start + 5:
            app.key("ctrl+r")
        app.kill()

        app.start(window="^Restore")
        app.press("Restore")
        app.wait_for_window("^•.*Latchwork$")
        project = json.loads(app.read(app.save_as("restored.latch")))
        assert [part["label"] for part in project["chips"][0]["parts"]] == ["early"]


def test_closing_asks_before_losing_work():
    with App() as app:
        new_project(app).add("nand", (0, 0))
        app.key("ctrl+q")
        app.wait_for_window("^Save")
        app.key("Escape")
        app.wait_for_window("^•.*Latchwork$")
        app.key("ctrl+z")
        app.wait_for_window("^[^•]*Latchwork$")
        app.key("ctrl+y", "ctrl+q")
        app.wait_for_window("^Save")
        xdo("key", "alt+d")
        assert app.process.wait(PATIENCE) == 0


if __name__ == "__main__":
    run(
        test_a_full_adder_is_built_from_nands,
        test_a_search_of_the_library_places_its_best_match,
        test_keys_go_to_the_sheet_again_after_a_popover,
        test_stars_that_do_not_fit_are_in_a_menu,
        test_work_is_restored_after_a_kill,
        test_closing_asks_before_losing_work,
    )
