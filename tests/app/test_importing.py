"""Opening circuits that use other files."""

from driver import App, run

PROJECT = "<project source='2.7.1'><lib name='0' desc='#Wiring'/>{}</project>"
LIBRARY = PROJECT.format("<circuit name='helper'><comp lib='0' name='Pin' loc='(0,0)'/></circuit>")
USER = PROJECT.format(
    "<lib name='1' desc='file#{}'/><circuit name='main'><comp lib='1' name='helper' loc='(50,50)'/></circuit>"
)


def open_lab(app):
    app.action(f"win.open-uri('file://{app.path('mine/lab.circ')}')")


def test_a_library_in_another_folder_is_read_only_if_allowed():
    with App() as app:
        app.write("course/parts.circ", LIBRARY)
        app.write("mine/lab.circ", USER.format("../course/parts.circ"))
        open_lab(app.start())
        app.wait_for_window("^Read From Another Folder")
        app.key("Escape")
        app.wait_for_window("^Latchwork$")
        open_lab(app)
        app.press("Allow")
        app.wait_for_window("^lab")
        app.canvas("main")


def test_a_missing_library_is_found_in_the_chosen_folder():
    with App() as app:
        app.write("course/parts.circ", LIBRARY)
        app.write("mine/lab.circ", USER.format("C:/course/parts.circ"))
        open_lab(app.start())
        app.press("Choose Folder…")
        app.choose_file("Choose Its Folder", app.path("course"))
        app.wait_for_window("^lab")
        app.canvas("main")


if __name__ == "__main__":
    run(
        test_a_library_in_another_folder_is_read_only_if_allowed,
        test_a_missing_library_is_found_in_the_chosen_folder,
    )
