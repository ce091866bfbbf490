"""Plugins that crash, or change while a window is open."""

import glob
import json
import os
import shutil
import subprocess

from driver import PATIENCE, App, run, wait, xdo

PLUGIN = "org.example.fragile"


def built(version):
    return os.path.join(os.environ["G_TEST_BUILDDIR"], "host", f"fragile-{version}.so")


def cli(app, *arguments):
    command = [os.environ["LATCHWORK_CLI"], "plugins", *arguments]
    return subprocess.run(command, env=app.environment, capture_output=True, text=True, check=True).stdout


def put_in(app, folder, version):
    """As a linker does, it makes a new file."""
    os.makedirs(app.path(folder), exist_ok=True)
    os.replace(shutil.copy(built(version), app.path("linking")), app.path(f"{folder}/fragile.so"))


def write_project(app, trap=""):
    parts = [{"id": 1, "type": PLUGIN + ".processor", "params": {"trap": trap}, "at": [0, 0]},
             {"id": 2, "kind": "pin", "label": "result", "direction": "out", "width": 8, "at": [200, 0]}]
    wires = [{"id": 3, "from": [1, "out"], "to": [2, "pin"]}]
    chip = {"id": 1, "name": "Main", "parts": parts, "wires": wires}
    return app.write("circuit.latch", json.dumps({"format": "latchwork", "version": 1, "chips": [chip]}))


def expect(app, value):
    wait(lambda: app.sheet.clearCache() or app.sheet.name.endswith(value), f"the value {value}")


def crash_and_recover(trap):
    with App() as app:
        # While a sanitizer writes its report, the window would live on and tell of the crash itself.
        app.environment["ASAN_OPTIONS"] += ":handle_segv=0"
        cli(app, "install", built(1))
        app.start(write_project(app, trap))
        app.select("result")
        app.key("F2")
        app.enter("unsaved")
        wait(lambda: glob.glob(app.path("data/latchwork/recovery/*.ini")), "a copy of the work")
        xdo("key", "x")
        assert app.process.wait(PATIENCE) != 0

        app.start(window="^Plugin Disabled")
        app.find(f"Latchwork closed because the plugin “{PLUGIN}” crashed")
        app.key("Return")
        app.wait_for_window("^Restore Unsaved Work")
        app.key("Return")
        app.canvas()
        app.wait_for_window("Latchwork$")
        app.select("unsaved")
        expect(app, "U")
        assert f"{PLUGIN} disabled after a crash" in cli(app, "list")

        app.key("ctrl+comma")
        app.press("Plugins", None)
        app.find("Disabled, because it crashed")
        app.press("Enabled", None)
        expect(app, "1")


def test_a_crash_in_the_simulator_is_named_and_the_work_comes_back():
    crash_and_recover("x segv")


def test_so_is_running_out_of_stack():
    crash_and_recover("x recurse")


def test_a_crash_in_draw_happens_only_once():
    with App() as app:
        cli(app, "install", built(1))
        project = write_project(app, "live library")
        crashed = subprocess.run([os.environ["LATCHWORK_APP"], project], env=app.environment,
                                 timeout=PATIENCE, capture_output=True, text=True, check=False)
        assert crashed.returncode != 0 and "The plugin “Fragile” crashed" in crashed.stderr

        app.start(project, window="^Plugin Disabled").key("Return")
        app.wait_for_window("Latchwork$")
        app.quit()
        app.start(project).quit()


def test_one_that_fails_its_trial_is_named():
    with App() as app:
        put_in(app, "data/latchwork/plugins", 1)
        app.environment["FRAGILE"] = "draw segv"
        app.start(window="^Plugin Disabled")
        app.find("The plugin “fragile” failed when it was tried out")


def test_an_open_window_follows_the_command_line_and_undo_does_not_go_back():
    with App() as app:
        app.start(write_project(app))
        cli(app, "install", built(1))
        app.select("result")
        expect(app, "1")
        app.key("F2")
        app.enter("renamed")
        cli(app, "install", built(2))
        expect(app, "2")
        app.key("ctrl+z", "ctrl+z")
        app.wait_for_window("^[^•]*Latchwork$")
        app.select("result")
        expect(app, "2")
        cli(app, "remove", PLUGIN)
        expect(app, "U")
        app.key("ctrl+shift+z")
        app.wait_for_window("•")
        app.select("renamed")
        expect(app, "U")


def test_a_build_folder_loads_beside_an_open_window_and_is_followed():
    with App() as app:
        cli(app, "install", built(1))
        first = app.start().process
        try:
            put_in(app, "build", 2)
            app.environment["LATCHWORK_PLUGIN_PATH"] = "build"
            app.start(write_project(app), window="^circuit")
            app.select("result")
            expect(app, "2")
            put_in(app, "build", 1)
            expect(app, "1")
        finally:
            first.kill()
            first.wait()


def test_the_same_folders_share_one_process():
    with App() as app:
        put_in(app, "build", 1)
        app.environment["LATCHWORK_PLUGIN_PATH"] = app.path("build")
        app.start()
        subprocess.run([os.environ["LATCHWORK_APP"], write_project(app)], env=app.environment,
                       timeout=PATIENCE, check=True)
        app.canvas()


run(
    test_a_crash_in_the_simulator_is_named_and_the_work_comes_back,
    test_so_is_running_out_of_stack,
    test_a_crash_in_draw_happens_only_once,
    test_one_that_fails_its_trial_is_named,
    test_an_open_window_follows_the_command_line_and_undo_does_not_go_back,
    test_a_build_folder_loads_beside_an_open_window_and_is_followed,
    test_the_same_folders_share_one_process,
)
