"""Building circuits with the pointer and the keyboard."""

from driver import App, run


def test_typing_a_name_adds_the_part():
    with App() as app:
        app.start().key("ctrl+n")
        app.canvas()
        app.move(600, 400)
        app.enter("nand")
        app.spoken("NAND, A U, B U, Y U")


run(test_typing_a_name_adds_the_part)
