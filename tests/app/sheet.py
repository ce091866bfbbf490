"""Draws on a sheet that has not been panned or zoomed, in the sheet's own units."""

ZOOM = 1.5


class Sheet:
    def __init__(self, app, chip=""):
        self.app = app
        self.origin = app.middle(app.canvas(chip))

    def pixel(self, point):
        return tuple(round(origin + ZOOM * offset) for origin, offset in zip(self.origin, point))

    def add(self, name, point, label=None):
        self.app.move(*self.pixel(point))
        self.app.enter(name)
        if label:
            self.app.key("F2")
            self.app.enter(label)

    def click(self, point, times=1):
        self.app.click(*self.pixel(point), times=times)

    def drag(self, start, end):
        self.app.drag(*self.pixel(start), *self.pixel(end))

    def wire(self, start, *points):
        """By clicks, with a bend at each point on the way."""
        for point in (start, *points):
            self.click(point)

    def make_chip(self, corner, other_corner, name):
        self.drag(corner, other_corner)
        self.app.key("ctrl+g")
        self.app.wait_for_window("^Make")
        self.app.enter(name)
        self.app.wait_for_window("Latchwork$")


def new_project(app):
    app.start().key("ctrl+n")
    return Sheet(app)
