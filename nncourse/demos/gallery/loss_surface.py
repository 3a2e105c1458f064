"""Chapter 9: gradient descent on a loss surface that can be seen whole."""

import numpy as np

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Play, Pointer, Slider, Steps
from nncourse.demos.gallery._surface import RATES, REACH, SURFACES, descend, surface_plot, survey
from nncourse.drawing import GREY, INK, ORANGE, Plot, number
from nncourse.support.arrays import Array

STEPS = 100


class LossSurface(Demo):
    title = "Walking downhill"
    description = (
        "A contour map of the loss over two parameters, with the path that gradient descent takes "
        "across it; beside it, the data with the model's curve at the start and at the latest step."
    )
    pointer_help = "Press or drag on the map to choose where the descent starts."

    model = Choice("Model", SURFACES)
    rate = Steps("Learning rate η", RATES, SURFACES["Network"].rate)
    step = Slider("Steps taken", 0, STEPS, step=1, value=STEPS)
    playing = Play("Play", interval=0.08)

    def __init__(self) -> None:
        self.start = SURFACES[self.model].start

    def changed(self, name: str) -> None:
        if name == "model":
            self.start, self.rate = SURFACES[self.model].start, SURFACES[self.model].rate
        if name == "playing" and self.playing and self.step == STEPS:
            self.step = 0

    def point(self, pointer: Pointer) -> None:
        self.start = (pointer.x, pointer.y)

    def advance(self) -> None:
        self.step += 1
        self.playing = self.step < STEPS

    def draw(self) -> Frame:
        surface = SURFACES[self.model]
        path, losses = descend(surface, self.start, nc.SGD(self.rate), STEPS)
        path, losses = path[: self.step + 1], losses[: self.step + 1]

        chart = surface_plot(surface)
        chart.line(path[:, 0], path[:, 1], ORANGE, width=1.4)
        chart.points(path[:, 0], path[:, 1], ORANGE, "steps", 2.4)
        chart.points(*self.start, INK, "start", 4.5, "square")
        chart.points(path[-1, 0], path[-1, 1], ORANGE, size=5)

        x = np.linspace(surface.x[0], surface.x[-1], 81)
        fit = Plot((x[0], x[-1]), (-3, 3), "input x", "output y", "The fit", height=362)
        fit.points(surface.x, surface.y, INK, "data", 2.8)
        fit.line(x, surface.network(self.start)(x), GREY, "at the start", 1.6, "dashed")
        fit.line(x, surface.network(path[-1])(x), ORANGE, "now")
        return Frame([chart, fit], self._read_out(path, losses))

    def _read_out(self, path: Array, losses: Array) -> str:
        lowest = survey(SURFACES[self.model]).lowest
        if len(losses) <= self.step:
            return f"The loss diverged within {len(losses)} steps. The learning rate is too large."
        if self.step == 0:
            return f"The loss starts at {number(losses[0])}. The lowest is {number(lowest)}."
        if losses[-1] < 1.05 * lowest:
            verdict = "That is within 5% of the lowest possible."
        elif np.abs(path[-1]).max() > REACH:
            verdict = "The path has left the map."
        elif np.any(np.diff(losses[-10:]) > 1e-6):
            verdict = "Some steps overshoot and raise it."
        elif np.linalg.norm(path[-1] - path[-2]) < 1e-3 * self.rate:
            verdict = f"The surface here is almost level, yet the lowest loss is {number(lowest)}."
        else:
            verdict = f"It is still falling. The lowest possible is {number(lowest)}."
        change = f"the loss has gone from {number(losses[0])} to {number(losses[-1])}"
        return f"By step {self.step} {change}. {verdict}"
