"""Drives Latchwork in a real window, with real pointer and key events. Run it under session.sh.

The window is maximized, so its coordinates are the screen's.
LATCHWORK_APP and LATCHWORK_CLI name the programs.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback

import pyatspi
from gi.repository import Gio, GLib

APP_ID = "io.github.latchwork.Latchwork"
OBJECT_PATH = "/" + APP_ID.replace(".", "/")
GTK_SETTINGS = "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n"
PATIENCE = int(os.environ.get("LATCHWORK_PATIENCE", "60"))


class Skipped(Exception):
    pass


def corpus(relative):
    if not os.environ.get("LATCHWORK_CORPUS"):
        raise Skipped("skipped: LATCHWORK_CORPUS is not set")
    return os.path.join(os.environ["LATCHWORK_CORPUS"], relative)


def cli(*arguments):
    command = [os.environ["LATCHWORK_CLI"], *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def xdo(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def wait(condition, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            result = condition()
        except GLib.Error:
            result = None
        if result:
            return result
        time.sleep(0.05)
    raise AssertionError(f"gave up waiting for {what}")


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def text_of(node):
    if "EditableText" not in node.get_interfaces():
        return ""
    return node.queryText().getText(0, node.queryText().characterCount)


class App:
    """One user's home folder, and the program running in it. Settings are GVariant text."""

    def __init__(self, **settings):
        self.home = tempfile.mkdtemp(prefix="latchwork-window-")
        self.process = None
        self.environment = dict(
            os.environ,
            XDG_CONFIG_HOME=self.path("config"),
            XDG_DATA_HOME=self.path("data"),
            XDG_CACHE_HOME=self.path("cache"),
            GSETTINGS_BACKEND="keyfile",
            GSK_RENDERER="cairo",
            GDK_DEBUG="gl-disable",
            GDK_DISABLE="gl,vulkan",
            GDK_BACKEND="x11",
            GIO_USE_VFS="local",
            GTK_USE_PORTAL="0",
            G_DEBUG="fatal-criticals",
            # So that a widget that is used after its end crashes.
            G_SLICE="always-malloc",
            MALLOC_PERTURB_="165",
            PULSE_SERVER="unix:" + self.path("no-sound"),
            # GTK itself keeps memory to the end; the tests without a window look for leaks.
            ASAN_OPTIONS="detect_leaks=0",
        )
        settings = {"window_maximized": "true", **settings}
        lines = [f"{key.replace('_', '-')}={value}" for key, value in settings.items()]
        self.write("config/glib-2.0/settings/keyfile", "\n".join([f"[{OBJECT_PATH[1:]}]", *lines, ""]))
        self.write("config/gtk-4.0/settings.ini", GTK_SETTINGS)

    def __enter__(self):
        return self

    def __exit__(self, kind, value, trace):
        crashed = self.process and self.process.poll() not in (None, 0, -signal.SIGKILL)
        if kind and os.environ.get("LATCHWORK_SHOTS"):
            self.shot(os.path.join(os.environ["LATCHWORK_SHOTS"], f"failure-{int(time.time())}.png"))
        self.kill()
        shutil.rmtree(self.home, ignore_errors=True)
        assert not crashed, "the program crashed"

    def path(self, relative):
        return os.path.join(self.home, relative)

    def write(self, relative, text):
        os.makedirs(os.path.dirname(self.path(relative)), exist_ok=True)
        with open(self.path(relative), "w", encoding="utf-8") as file:
            file.write(text)
        return self.path(relative)

    def read(self, path):
        with open(path, encoding="utf-8") as file:
            return file.read()

    def start(self, *arguments, window="Latchwork$"):
        command = [os.environ["LATCHWORK_APP"], *arguments]
        self.process = subprocess.Popen(command, env=self.environment, cwd=self.home, stdout=sys.stderr)
        self.wait_for_window(window)
        if arguments:
            self.canvas()
        return self

    def kill(self):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()

    def quit(self):
        xdo("key", "ctrl+q")
        assert self.process.wait(PATIENCE) == 0

    def title(self):
        return xdo("getactivewindow", "getwindowname").strip()

    def wait_for_window(self, pattern):
        wait(lambda: re.search(pattern, self.title()), pattern)
        self.sync()

    def sync(self):
        """Returns once the program has dealt with the events so far.

        Asking the X server anything makes it send those. The program then answers in its main loop, and the
        second answer comes after whatever the events themselves have queued.
        """
        for _ in range(2):
            xdo("getmouselocation")
            self.call(OBJECT_PATH, "List", None)

    def call(self, path, method, parameters):
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        return bus.call_sync(APP_ID, path, "org.gtk.Actions", method, parameters, None, 0, PATIENCE * 1000)

    def action(self, detailed):
        """Runs a command, such as "win.zoom(0)", without the keyboard."""
        _, name, target = Gio.Action.parse_detailed_name(detailed)
        path = OBJECT_PATH + ("/window/1" if name.startswith("win.") else "")
        targets = [] if target is None else [target]
        self.call(path, "Activate", GLib.Variant("(sava{sv})", (name[4:], targets, {})))
        self.sync()

    def nodes(self):
        programs = [program for program in pyatspi.Registry.getDesktop(0) if program is not None]
        ours = [program for program in programs if program.get_process_id() == self.process.pid]
        return (node for program in ours for node in walk(program))

    def find(self, name, role=None):
        """A control whose name starts with `name`."""

        def look():
            matches = (node for node in self.nodes() if node.name.replace("_", "").startswith(name))
            return next(([node] for node in matches if role in (None, node.getRoleName())), None)

        return wait(look, f"a control named {name}")[0]

    def press(self, name, role="push button"):
        """GTK shows a button pressed for a moment before it acts, so wait for what it does."""

        def look():
            named = (node for node in self.nodes() if node.name.replace("_", "").startswith(name))
            active = (node for node in named if "Action" in node.get_interfaces())
            return next(([node] for node in active if role in (None, node.getRoleName())), None)

        wait(look, f"a control named {name}")[0].queryAction().doAction(0)
        self.sync()

    def canvas(self, chip=""):
        self.sheet = self.find("Sheet of " + chip)
        return self.sheet

    def spoken(self, expected):
        """Waits for the canvas to describe its selection like this."""
        try:
            wait(lambda: self.sheet.clearCache() or self.sheet.name == expected, f"“{expected}”")
        except AssertionError as error:
            raise AssertionError(f"{error}; it says “{self.sheet.name}”") from None

    def middle(self, node):
        box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        while node.getRoleName() != "frame" and node.parent.getRoleName() != "application":
            node = node.parent
        frame = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        # Extents leave out the border that GTK draws around a window.
        geometry = xdo("getactivewindow", "getwindowgeometry", "--shell")
        window = dict(line.split("=") for line in geometry.split())
        border = (int(window["WIDTH"]) - frame.width) // 2
        return (int(window["X"]) + border + box.x + box.width // 2,
                int(window["Y"]) + border + box.y + box.height // 2)

    def move(self, x, y):
        xdo("mousemove", x, y)
        self.sync()

    def sweep(self, x, y, to_x, to_y, steps=4):
        for step in range(1, steps + 1):
            self.move(x + (to_x - x) * step // steps, y + (to_y - y) * step // steps)

    def click(self, x, y, button=1, times=1):
        self.move(x, y)
        xdo("click", "--repeat", times, "--delay", 60, button)
        self.sync()

    def drag(self, x, y, to_x, to_y, until=None):
        """Drag and drop goes on `until` a label of that name shows that the target has seen it."""
        self.move(x, y)
        xdo("mousedown", 1)
        self.sweep(x, y, to_x, to_y)
        if until:
            wait(lambda: self.move(to_x + 1, to_y) or self.move(to_x, to_y)
                 or any(node.name == until for node in self.nodes()), until)
        xdo("mouseup", 1)
        self.sync()

    def key(self, *keys):
        for key in keys:
            xdo("key", key)
            self.sync()

    def type(self, text):
        """The first letter may open a popover, so it goes alone."""
        for piece in filter(None, (text[:1], text[1:])):
            xdo("type", "--delay", 15, "--", piece)
            self.sync()

    def enter(self, text):
        self.type(text)
        self.key("Return")

    def select(self, name):
        """Selects a part of the sheet through Find."""
        self.key("ctrl+f")
        self.enter(name)

    def flip(self, name):
        self.select(name)
        self.key("Return")

    def choose_file(self, title, path, saving=False):
        """Pastes the path, since typing races with the chooser's completion."""
        self.wait_for_window(f"^{title}$")
        subprocess.run(["xclip", "-selection", "clipboard"], input=path.encode(), stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, check=True)
        self.key("ctrl+a" if saving else "ctrl+l", "ctrl+v")

        def controls():
            """A portal's chooser is in another program."""
            programs = filter(None, pyatspi.Registry.getDesktop(0))
            windows = (each for program in programs for each in program if each and each.name == title)
            return [node for window in windows for node in walk(window)]

        def accept():
            """Unlike Return, this cannot reach the next window if it is done once too often."""
            for node in controls():
                if re.match(r"_?(Open|Save|Select)( \1)?$", node.name) and "button" in node.getRoleName():
                    node.queryAction().doAction(0)

        wait(lambda: any(text_of(node).startswith(path) for node in controls()), "the path to be pasted")
        # This takes out what the chooser has completed.
        self.key("Delete")
        wait(lambda: any(text_of(node).rstrip("/") == path for node in controls()), "just the path")
        wait(lambda: self.title() != title or accept(), "the chooser to close")

    def save_as(self, name):
        self.wait_for_window("Latchwork$")
        self.key("ctrl+shift+s")
        self.choose_file("Save As", self.path(name), saving=True)
        self.wait_for_window("^[^•]*Latchwork$")
        return self.path(name)

    def shot(self, path):
        subprocess.run(["import", "-window", "root", path], check=True)


def run(*tests):
    """Runs tests under a window manager, and reports them in TAP. Arguments choose tests by name."""
    tests = [test for test in tests if not sys.argv[1:] or test.__name__ in sys.argv[1:]]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    openbox = ["openbox", "--config-file", os.path.join(os.path.dirname(__file__), "openbox.xml")]
    desktop = [subprocess.Popen(openbox, **quiet), subprocess.Popen(["xcompmgr"], **quiet)]
    # A window that opens before Openbox obeys requests never gets the focus.
    wait(lambda: xdo("set_num_desktops", 1, "get_num_desktops") == "1\n", "the window manager")
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        try:
            test()
            print(f"ok {number} {test.__name__}", flush=True)
        except Skipped as reason:
            print(f"ok {number} {test.__name__} # SKIP {reason}", flush=True)
        except Exception:
            traceback.print_exc()
            print(f"not ok {number} {test.__name__}", flush=True)
    for process in desktop:
        process.kill()
