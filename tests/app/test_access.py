"""Working without a pointer, and without seeing the screen."""

import re

import pyatspi
from driver import App, cli, run, wait

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "entry", "text",
            "slider", "spin button", "switch", "page tab", "menu item", "check menu item", "canvas"}
PANELS = ["problems", "tests", "waveforms", "why", "breakpoints"]
DIALOGS = ["app.preferences", "win.project-settings", "win.edit-face(uint32 0)", "win.chip-from-logic"]


def test_a_half_adder_is_built_with_keys_alone():
    with App() as app:
        app.start().key("ctrl+n")
        app.canvas()
        for part, label in (("input", "p"), ("input", "q"), ("xor", "differ"), ("and", "both"),
                            ("output", "sum"), ("output", "carry")):
            app.enter(part)
            app.key("F2")
            app.enter(label)
            wait(lambda: app.sheet.clearCache() or f" {label}," in app.sheet.name, label)

        for label, target in (("p", "differ/A"), ("p", "both/A"), ("q", "differ/B"), ("q", "both/B"),
                              ("sum", "differ/Y"), ("carry", "both/Y")):
            page_to(app, label)
            app.key("ctrl+j")
            app.enter(target)

        for label in ("p", "q"):
            page_to(app, label)
            app.key("Return")
        page_to(app, "both")
        app.spoken("AND both, A 1, B 1, Y 1")

        saved = app.save_as("half.latch")
        vectors = app.write("half.csv", "p,q,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n")
        result = cli("test", saved, "--vectors", vectors)
        assert result.returncode == 0, result.stdout


def page_to(app, label):
    def spoken_part():
        app.sheet.clearCache()
        return app.sheet.name.split(",")[0]

    for _ in range(20):
        before = spoken_part()
        if before.endswith(" " + label):
            return
        app.key("Page_Down")
        wait(lambda: spoken_part() != before, "the next part")
    raise AssertionError(f"Page Down never reaches {label}")


def has_name(node):
    """GTK 4.8 falls back on the name of a class."""
    return node.name and not re.fullmatch(r"(Gtk|Adw|Lw)[A-Z]\w+", node.name)


def is_unreachable(node):
    """A preferences window keeps its search entry, with no size, even when searching is switched off."""
    box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    return node.name == "GtkSearchEntry" and box.height <= 2


def list_unnamed(node, trail=()):
    """The pieces of a control, such as the button of a combo box, are spoken as that control."""
    role = node.getRoleName()
    if role not in CONTROLS:
        for child in filter(None, node):
            yield from list_unnamed(child, (*trail, node.name))
    elif not has_name(node) and not is_unreachable(node):
        yield f"{role} “{node.name}” in {' > '.join(trail[-4:])}"


def test_every_control_has_a_name():
    unnamed = set()

    def inspect(title):
        def look():
            windows = next(app.nodes(), ())
            window = next((window for window in windows if window.clearCache() or window.name == title), None)
            return window and [list(list_unnamed(window))]

        unnamed.update(wait(look, title)[0])

    with App() as app:
        main = app.start().title()
        inspect(main)
        app.press("Tune")
        app.canvas()
        app.action("win.run")
        main = app.title()
        for panel, part in zip(PANELS, ("notes", "Play", "counter", "clock", "constant")):
            app.select(part)
            app.action(f"win.panel('{panel}')")
            inspect(main)
            if panel == PANELS[0]:
                app.action("app.show-library")
        for dialog in DIALOGS:
            app.action(dialog)
            inspect(wait(lambda: app.title() != main and app.title(), dialog))
            app.key("Escape")
            wait(lambda: app.title() == main, "the dialog to close")
    assert not unnamed, "\n".join(sorted(unnamed))


run(test_a_half_adder_is_built_with_keys_alone, test_every_control_has_a_name)
