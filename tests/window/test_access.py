"""Working without a pointer, and without seeing the screen."""

import re

import pyatspi
from driver import App, cli, run, wait

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "entry", "text", "slider",
            "spin button", "switch", "page tab", "menu item", "check menu item", "radio menu item", "canvas"}


def test_a_half_adder_is_built_with_keys_alone():
    with App() as app:
        app.start().key("ctrl+n")
        app.canvas()
        for part, label in (("input", "p"), ("input", "q"), ("xor", "differ"), ("and", "both"), ("output", "sum"),
                            ("output", "carry")):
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

        app.key("ctrl+s")
        app.choose_file("Save As", app.path("half.latch"), saving=True)
        wait(lambda: app.title().startswith("half"), "the save")
        vectors = app.write("half.csv", "p,q,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n")
        result = cli("test", app.path("half.latch"), "--vectors", vectors)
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


def list_unnamed(node, trail=(), inside_control=False):
    """A control that is a piece of another, such as the button of a combo box, is spoken as that one."""
    role = node.getRoleName()
    is_control = role in CONTROLS
    if is_control and not inside_control and not has_name(node) and node.getState().contains(pyatspi.STATE_VISIBLE):
        yield f"{role} “{node.name}” in {' > '.join(trail[-4:])}"
    for child in filter(None, node) if node.name not in OWNED_BY_TOOLKIT else ():
        yield from list_unnamed(child, (*trail, node.name or role), inside_control or is_control)


OWNED_BY_TOOLKIT = set()


def test_every_control_has_a_name():
    unnamed = set()

    def inspect(app):
        app.find("Main Menu")
        unnamed.update(wait(lambda: [list(list_unnamed(next(app.nodes())))], "the tree")[0])

    with App() as app:
        inspect(app.start())
        app.find("8-bit computer", "push button").queryAction().doAction(0)
        app.canvas()
        app.action("win.run")
        for label in ("program", "screen", "cpu", "halted"):
            app.key("ctrl+f")
            app.enter(label)
            inspect(app)
        for panel in PANELS:
            app.action(f"win.panel('{panel}')")
            inspect(app)
        for dialog in DIALOGS:
            main = app.title()
            app.action(dialog)
            wait(lambda: app.title() != main, dialog)
            inspect(app)
            app.key("Escape")
            wait(lambda: app.title() == main, "the dialog to close")
    assert not unnamed, "\n".join(sorted(unnamed))


PANELS = ["problems"]
DIALOGS = ["app.preferences", "app.guide", "win.project-settings", "win.edit-face(uint32 0)", "win.new-chip"]

run(test_a_half_adder_is_built_with_keys_alone, test_every_control_has_a_name)
