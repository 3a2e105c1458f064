"""Chapter 11: plain descent, momentum and Adam from the same start."""

import numpy as np

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Play, Pointer, Slider, Steps
from nncourse.demos.gallery._surface import RATES, SURFACES, descend, surface_plot, survey
from nncourse.drawing import GREEN, INK, ORANGE, PURPLE, Plot, number
from nncourse.support.arrays import Array

STEPS = 100
PREVIEW = 25  # three whole paths would lag behind a moving pointer
FINISH = 0.01  # how close to the lowest loss counts as arriving
LOOKS = {
    "Plain SGD": (ORANGE, "circle"),
    "Momentum": (GREEN, "triangle"),
    "Adam": (PURPLE, "square"),
}
FIRST = "Line, input stretched"


class OptimiserRace(Demo):
    title = "Three optimisers, one start"
    description = (
        "The paths of plain gradient descent, momentum and Adam across a contour map of the loss; "
        "beside it, how far each one's loss is above the lowest, step by step."
    )
    pointer_help = "Press or drag on the map to choose the start, and let go to see the whole race."

    model = Choice("Model", SURFACES, FIRST)
    batch_size = Steps("Batch size (of 40)", [1, 2, 5, 10, 20, 40], 40)
    rate = Steps("η (SGD, momentum)", RATES, SURFACES[FIRST].rate)
    momentum = Slider("μ (momentum, Adam)", 0.0, 0.95, step=0.05, value=0.7)
    adam_rate = Steps("η (Adam)", RATES, 0.3)
    step = Slider("Steps taken", 0, STEPS, step=1, value=STEPS)
    playing = Play("Race", interval=0.08)

    def __init__(self) -> None:
        self.start, self.is_dragging = SURFACES[self.model].start, False

    def changed(self, name: str) -> None:
        self.is_dragging = False
        if name == "model":
            self.start, self.rate = SURFACES[self.model].start, SURFACES[self.model].rate
        if name == "playing" and self.playing and self.step == STEPS:
            self.step = 0

    def point(self, pointer: Pointer) -> None:
        self.start, self.is_dragging = (pointer.x, pointer.y), pointer.phase != "up"

    def advance(self) -> None:
        self.step += 1
        self.playing = self.step < STEPS

    def draw(self) -> Frame:
        surface = SURFACES[self.model]
        chart = surface_plot(surface)
        labels = "step", "loss minus the lowest loss", "The race"
        curves = Plot((-3, STEPS + 3), (6e-5, 2e3), *labels, height=362, log_y=True)
        rules = [
            nc.SGD(self.rate),
            nc.Momentum(self.rate, self.momentum),
            nc.Adam(self.adam_rate, beta1=self.momentum),
        ]
        length = PREVIEW if self.is_dragging else STEPS
        step = min(self.step, length)
        results = [f"This is step {step}."]
        for (name, (color, marker)), optimizer in zip(LOOKS.items(), rules, strict=True):
            path, losses = descend(surface, self.start, optimizer, length, self.batch_size)
            path, excess = path[: step + 1], losses[: step + 1] - survey(surface).lowest
            chart.line(path[:, 0], path[:, 1], color, width=1.6)
            chart.points(path[-1, 0], path[-1, 1], color, name, 4.5, marker)
            shown = np.maximum(excess, 1e-4)  # a log axis has no place for 0
            curves.line(np.arange(len(shown)), shown, color, name, 1.8)
            curves.points(len(shown) - 1, shown[-1], color, size=4.5, marker=marker)
            results.append(f"{name} {_result(excess, step)}.")
        chart.points(*self.start, INK, "start", 4.5, "wedge")
        curves.horizontal(FINISH, label="finish")
        return Frame([chart, curves], " ".join(results))


def _result(excess: Array, step: int) -> str:
    if len(excess) <= step:
        return "diverged"
    if excess[-1] > FINISH:
        return f"is {number(excess[-1])} above the lowest loss"
    # An optimiser can dip under the line and swing out again, so count its last crossing.
    arrival = np.flatnonzero(excess > FINISH).max(initial=-1) + 1
    return f"finished at step {arrival}"
