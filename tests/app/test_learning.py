"""The welcome page's examples, the course and the guide."""

import os

from driver import App, cli, run, wait


def test_an_example_runs_and_is_saved_as_a_copy():
    with App() as app:
        app.start().press("Gates from NAND")
        app.wait_for_window("^Gates from NAND – Latchwork$")
        app.canvas()
        app.flip("A")
        app.spoken("Input A, 1")
        app.select("XOR")
        app.spoken("XOR, A 1, B 0, Y 1")

        app.key("Delete", "ctrl+s")
        app.choose_file("Save As", app.path("mine.latch"), saving=True)
        wait(lambda: app.title().startswith("mine"), "the save")
        outputs = cli("run", app.path("mine.latch"), "--set", "A=1").stdout.split()
        assert outputs == ["not=0", "and=0", "or=1", "xor=U"], outputs


def test_the_course_checks_each_edit():
    with App() as app:
        app.start().action("app.course")
        app.wait_for_window("^Guided Course – Latchwork$")
        app.canvas()
        app.find("Step 1 of 12: Make Y the opposite of A.")
        app.find("Test row 1, A = 0: Y should be 1, but is U.")
        assert sum(node.name == "Half adder" and node.getRoleName() == "label" for node in app.nodes()) == 1
        app.move(700, 500)
        app.enter("nand")
        wrong = "Test row 2, A = 1: Y should be 0, but is 1."
        for pin, verdict in (("/Y", wrong), ("/A", wrong), ("/B", "Solved")):
            app.key("ctrl+j")
            app.enter(pin)
            app.enter("Y" if pin == "/Y" else "A")
            app.find(verdict)
        app.press("Next Step")
        app.find("Step 2 of 12")
        app.find("Test row 1, A = 0, B = 0")


def test_the_guide_opens():
    with App() as app:
        app.start().key("F1")
        app.wait_for_window("^User Guide$")
        wait(lambda: sum(len(node.name) > 60 for node in app.nodes()) > 10, "text")


def test_a_missing_library_asks_for_the_folder():
    whole = os.path.realpath(os.path.join(os.path.dirname(__file__), "../ship/with-library"))
    with App() as app:
        alone = app.write("alone/main.circ", app.read(os.path.join(whole, "main.circ")))
        app.start().action(f"win.open-uri('file://{alone}')")
        app.press("Choose Folder")
        app.choose_file("Choose Its Folder", whole)
        app.find("Sheet of top")
        assert os.listdir(app.path("alone")) == ["main.circ"]


if __name__ == "__main__":
    run(
        test_an_example_runs_and_is_saved_as_a_copy,
        test_the_course_checks_each_edit,
        test_the_guide_opens,
        test_a_missing_library_asks_for_the_folder,
    )
