"""Menus, popovers and dialogs: all of each shows, and the keys go back to the sheet when it closes."""

import json

import pyatspi
from driver import App, run, wait, walk
from sheet import Sheet

DIALOGS = ["app.preferences", "app.shortcuts", "app.about", "win.project-settings", "win.new-chip",
           "win.edit-face(uint32 0)", "win.chip-from-logic", "win.truth-table"]


def open_input(app, width=1):
    """The sheet has an input, which is selected, between two outputs."""
    pins = (("a", "in", 0), ("y", "out", 100), ("z", "out", -100))
    parts = [{"id": number, "kind": "pin", "label": label, "direction": way, "width": width, "at": [0, y]}
             for number, (label, way, y) in enumerate(pins, 1)]
    chip = {"id": 1, "name": "Main", "parts": parts}
    project = {"format": "latchwork", "version": 1, "chips": [chip], "stars": ["chip:1"]}
    app.start(app.write("a.latch", json.dumps(project)))
    sheet = Sheet(app)
    app.select("a")
    app.spoken("Input a, 0")
    return sheet


def extents(node):
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


def find_menu(app):
    return next(([node] for node in app.nodes() if node.getRoleName() == "menu"), None)


def shows_whole_menu(app):
    nodes = [node for menu in find_menu(app) or () for node in walk(menu)]
    items = [extents(node) for node in nodes if node.getRoleName().endswith("menu item")]
    panes = [extents(node) for node in nodes if node.getRoleName() == "scroll pane"]
    return items and panes and items[-1].y + items[-1].height <= panes[0].y + panes[0].height


def check_keys(app, after):
    """It leaves a part selected."""

    def read():
        app.sheet.clearCache()
        return app.sheet.name

    app.key("Escape")
    wait(lambda: read() == "Sheet of Main", f"Escape to reach the sheet after {after}")
    app.key("Page_Down")
    wait(lambda: read() != "Sheet of Main", f"Page Down to reach the sheet after {after}")


def right_click(app, name, role=None):
    app.click(*app.middle(app.find(name, role)), button=3)


def test_context_menus_show_their_last_item():
    def check(what):
        wait(lambda: shows_whole_menu(app), f"all of the menu of {what}")
        app.key("Escape")
        wait(lambda: not find_menu(app), "the menu to close")

    with App() as app:
        sheet = open_input(app)
        for what, point in (("a part", (0, 0)), ("a part near the bottom", (0, 100))):
            app.click(*sheet.pixel(point), button=3)
            check(what)
        app.key("Escape", "Menu")
        check("the sheet")
        right_click(app, "Main", "label")
        check("a chip in the library")
        app.select("a")
        app.action("win.add-waveform('')")
        right_click(app, "Waveform 1 of 1")
        check("a waveform")
        app.action("win.new-test")
        right_click(app, "Row 1 of")
        check("a test")
        app.action("win.panel('tests')")
        app.move(*sheet.pixel((100, 0)))
        app.enter("dip")
        app.key("Menu")
        check("a part, which fits neither above nor below the pointer")


def test_keys_reach_the_sheet_after_a_menu():
    with App(show_library="false", show_inspector="false") as app:
        sheet = open_input(app)
        app.action("win.panel('breakpoints')")
        for name in ("Main Menu", "More Ways to Step", "Speed", "Add Breakpoint"):
            place = app.middle(app.find(name))
            app.click(*place)
            app.key("Escape")
            check_keys(app, f"Escape in {name}")
            app.click(*place)
            app.click(*sheet.pixel((-120, 0)))
            check_keys(app, f"a click outside {name}")
        for keys in ("F10", "Menu", "ctrl+k", "ctrl+f", "Menu Up Right Escape"):
            app.key(*keys.split(), "Escape")
            check_keys(app, keys)
        stars = (node for node in app.nodes() if node.name == "Main" and node.getRoleName() == "push button")
        app.click(*app.middle(list(stars)[-1]), button=3)
        wait(lambda: find_menu(app), "the menu of a star")
        app.key("Escape")
        check_keys(app, "the menu of a star")
        app.key("F10", "Up", "Up", "Up", "Up", "Return")
        app.find("Search commands")
        app.key("Escape")
        check_keys(app, "a popover from the main menu")


def test_a_menu_button_keeps_the_focus_that_tab_gave_it():
    def has_focus():
        buttons = (node for node in app.nodes() if node.name == "Main Menu")
        return any(node.clearCache() or node.getState().contains(pyatspi.STATE_FOCUSED) for node in buttons)

    with App() as app:
        app.start()
        for _ in range(2):
            wait(lambda: app.key("Tab") or has_focus(), "Tab to reach the main menu")
            app.key("Return")
            wait(lambda: not has_focus(), "the menu to open")
            app.key("Escape")
            wait(has_focus, "the focus to come back")


def test_keys_reach_the_sheet_after_a_dialog():
    def check(what):
        wait(lambda: app.title() not in (main, ""), what)
        app.sync()
        app.key("Escape")
        wait(lambda: app.title() == main, f"{what} to close")
        check_keys(app, what)

    with App(show_library="false", show_inspector="false") as app:
        open_input(app)
        main = app.title()
        for dialog in DIALOGS:
            app.action(dialog)
            check(dialog)
        app.key("F10", "Up", "Up", "Return")
        check("a dialog from the main menu")


def test_keys_reach_the_sheet_after_the_panel_that_had_them_closes():
    with App() as app:
        open_input(app)
        app.key("F2", "F4")
        check_keys(app, "the inspector")
        app.key("ctrl+l", "F3")
        check_keys(app, "the library")
        app.action("win.new-test")
        for keys, what in ((("ctrl+shift+t",), "the tests"), (("ctrl+shift+p",) * 2, "two panels")):
            app.click(*app.middle(app.find("Row 1 of")))
            app.key(*keys)
            check_keys(app, what)
            app.key("ctrl+shift+t")


def test_a_popover_grows_to_hold_its_objection():
    with App(show_library="false", show_inspector="false") as app:
        open_input(app, width=4)
        app.key("Return")
        app.enter("99")
        # One that has no room for its contents closes.
        objection = app.find("Type 0 to 15", "label")
        wait(lambda: extents(objection).height > 0, "the objection to show")
        app.key("ctrl+a")
        app.enter("9")
        app.spoken("Input a, 9")


def test_a_menu_takes_keys_after_its_item_is_disabled():
    with App() as app:
        sheet = open_input(app)
        app.click(*sheet.pixel((0, 0)), button=3)
        app.key("Down")
        app.action("win.cut")
        app.spoken("Sheet of Main")
        wait(lambda: shows_whole_menu(app), "the menu")
        app.key("Return", "Escape")
        wait(lambda: not find_menu(app), "the menu to close")


def test_text_is_dragged_out_of_a_dialog():
    with App() as app:
        open_input(app)
        app.action("win.new-chip")
        app.wait_for_window("New Chip")
        for _ in range(3):
            app.key("ctrl+a")
            app.drag(574, 417, 748, 241)
        app.wait_for_window("New Chip")


run(
    test_text_is_dragged_out_of_a_dialog,
    test_a_menu_takes_keys_after_its_item_is_disabled,
    test_context_menus_show_their_last_item,
    test_keys_reach_the_sheet_after_a_menu,
    test_a_menu_button_keeps_the_focus_that_tab_gave_it,
    test_keys_reach_the_sheet_after_a_dialog,
    test_keys_reach_the_sheet_after_the_panel_that_had_them_closes,
    test_a_popover_grows_to_hold_its_objection,
)
