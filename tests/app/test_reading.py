"""Finding one's way in a project, and taking pictures of it."""

import os

from driver import App, run, wait

COMPUTER = os.path.join(os.path.dirname(__file__), "..", "..", "data", "examples", "computer.latch")


def test_find_and_the_hierarchy_go_to_running_instances():
    with App() as app:
        app.start(os.path.abspath(COMPUTER))
        app.canvas()
        app.select("Compute Control")
        app.key("Escape")
        app.canvas("8-bit computer / cpu (CPU) / Control")
        app.key("ctrl+h", "Home", "Return", "Down", "Return")
        wait(lambda: app.canvas().name == "Sheet of 8-bit computer / cpu (CPU)", "the instance in the tree")


def test_waveforms_are_exported_as_a_picture():
    with App() as app:
        app.start().key("ctrl+n")
        app.canvas()
        app.key("Insert")
        app.enter("clk")
        app.key("ctrl+shift+a")
        app.action("win.export-wave-picture")
        app.choose_file("Export Picture", app.path("waves.svg"), saving=True)
        wait(lambda: "</svg>" in app.read(app.path("waves.svg")), "the picture")


run(test_find_and_the_hierarchy_go_to_running_instances, test_waveforms_are_exported_as_a_picture)
