"""Choosing where to save, and changes to the file by others."""

import os

from driver import App, run, wait

PROJECT = ('{"format": "latchwork", "version": 1, '
           '"chips": [{"id": 1, "name": "%s", "parts": [], "wires": []}]}')


def save_as(app, name):
    app.key("ctrl+shift+s")
    app.choose_file("Save As", app.path(name), saving=True)


def test_a_name_without_its_extension():
    with App() as app:
        stale = app.write("work/lab1.latch", PROJECT % "Stale")
        app.start(app.write("fresh.latch", PROJECT % "Fresh"))
        save_as(app, "work/lab1")
        app.find("“lab1.latch” is already")
        app.key("Escape")
        app.wait_for_window("^fresh")
        assert "Stale" in app.read(stale)

        save_as(app, "work/lab1")
        app.press("Replace")
        app.wait_for_window("^lab1")
        assert "Fresh" in app.read(stale)
        assert os.listdir(app.path("work")) == ["lab1.latch"]


def test_only_the_chosen_name_is_written_behind_the_portal():
    with App() as app:
        os.makedirs(app.path("run/doc/1a2b"), mode=0o700)
        app.environment["XDG_RUNTIME_DIR"] = app.path("run")
        app.start(app.write("fresh.latch", PROJECT % "Fresh"))
        save_as(app, "run/doc/1a2b/lab1")
        app.press("Choose Again")
        app.wait_for_window("^Save As$")
        app.key("Return")
        wait(lambda: os.path.exists(app.path("lab1.latch")), "the file")
        assert os.listdir(app.path("run/doc/1a2b")) == []


if __name__ == "__main__":
    run(test_a_name_without_its_extension, test_only_the_chosen_name_is_written_behind_the_portal)
