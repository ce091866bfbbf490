"""Uses the window at random, and fails at the first crash or critical warning.

Run it under session.sh, as a window test. DURATION and SEED in the environment choose how long, and what.
"""

import functools
import itertools
import os
import random
import re
import shutil
import time

from driver import PATIENCE, GLib, App, run, walk, xdo

SOURCE = os.path.join(os.path.dirname(__file__), "../..")
# These would end the run, or reach outside it.
AVOIDED = re.compile(r"quit|print|new-window|new-project|app\.(examples|course|about|guide)")
KEYS = ["Escape", "Return", "Delete", "Tab", "Down", "Up", "Left", "Right", "space", "Page_Down", "ctrl+z"]
WORDS = "nand ram rom clock splitter register tunnel input output 8 N 0x1F".split()
SECONDS_A_FILE = 30


def list_commands():
    with open(os.path.join(SOURCE, "src/app/widgets/lw-commands.c"), encoding="utf-8") as file:
        commands = re.findall(r'\{ "((?:win|app)\.[^"]+)", N_', file.read())
    return [command for command in commands if not AVOIDED.search(command)]


def choose_point(chance):
    """Below the title bar of the active window, and more often low down, where the panels are."""
    geometry = xdo("getactivewindow", "getwindowgeometry", "--shell")
    window = {"X": 0, "Y": 0, "WIDTH": 1360, "HEIGHT": 820}
    window.update((key, int(value)) for key, value in re.findall(r"(\w+)=(\d+)", geometry))
    top = chance.choice([55, 55, max(55, window["HEIGHT"] - 250)])
    return [window["X"] + round(chance.uniform(10, window["WIDTH"] - 10)),
            window["Y"] + round(chance.uniform(top, window["HEIGHT"] - 10))]


@functools.cache
def reaches_outside(app, title):
    """A file chooser could write anywhere, and the guide has links to the web."""
    windows = (window for node in itertools.islice(app.nodes(), 1) for window in node if window)
    try:
        found = [window for window in windows if window.name == title]
        names = (node.name for window in found for node in walk(window))
        return not found or title == "User Guide" or "Other Locations" in names
    except GLib.Error:
        return True


def act(app, chance, commands):
    """Returns what it did."""
    point = choose_point(chance)
    near = [max(value + chance.randrange(-200, 200), 55) for value in point]
    command = chance.choice(commands)
    method, *arguments = chance.choices([
        ("action", command),
        ("click", *point, chance.choice([1, 1, 1, 3, 4, 5]), chance.choice([1, 1, 2])),
        ("drag", *point, *near),
        ("sweep", *point, *near, 12),
        ("key", chance.choice(KEYS)),
        ("enter", chance.choice(WORDS)),
    ], [6 if app.title().endswith("Latchwork") else 0, 6, 2, 1, 4, 2])[0]
    try:
        getattr(app, method)(*arguments)
    except GLib.Error as error:
        # Closing the last tab once more closes the window.
        assert app.process.wait(PATIENCE) == 0, error.message
    return method, arguments


def use(path, chance, seconds):
    commands = list_commands()
    done = []
    with App() as app:
        app.environment["HOME"] = app.home
        # Sooner or later it saves.
        app.start(shutil.copy(path, app.home))
        end = time.monotonic() + seconds
        try:
            while time.monotonic() < end and app.process.poll() is None:
                done.append(act(app, chance, commands))
                # A dialog gets a few acts, and then makes way.
                while not app.title().endswith("Latchwork") and app.process.poll() is None:
                    if chance.random() < 0.9 and not reaches_outside(app, app.title()):
                        break
                    xdo("key", "Escape")
                    xdo("search", "--onlyvisible", "--name", "Latchwork$", "windowactivate")
                    if time.monotonic() > end:
                        break
        finally:
            print(f"# {os.path.basename(path)}: {len(done)} acts, the last {done[-8:]}", flush=True)


def test_random_use():
    chance = random.Random(int(os.environ.get("SEED", "1")))
    examples = os.path.join(SOURCE, "data/examples")
    paths = [os.path.join(examples, name) for name in sorted(os.listdir(examples))]
    paths += [os.path.join(SOURCE, "data/lessons/course.latch")] * 4
    end = time.monotonic() + int(os.environ.get("DURATION", "600"))
    while time.monotonic() < end:
        use(os.path.realpath(chance.choice(paths)), chance, SECONDS_A_FILE)


run(test_random_use)
