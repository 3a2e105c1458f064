"""Chapter 6: drag a one-layer network's knots to match a curve."""

import numpy as np

from nncourse import expressivity as ex
from nncourse.demos import Choice, Demo, Frame, Pointer, Slider, button
from nncourse.demos.gallery._interpolation import (
    TARGETS,
    even_knots,
    fit_plot,
    halving_knots,
    largest_error,
    piece_errors,
)
from nncourse.drawing import BLUE, INK, ORANGE, Plot, number
from nncourse.network import Network

CLOSEST = 0.02  # knots that met would need an infinite slope between them


class Knots(Demo):
    title = "Place the knots yourself"
    description = (
        "A target curve and a network's broken line, with a handle at each knot; beside it, the "
        "weighted ReLU units that add up to that line."
    )
    pointer_help = "Drag a dot to move a knot. The two end dots move only up and down."

    target = Choice("Target", ["bump", "sine", "parabola", "chirp"])
    width = Slider("Hidden units M", 2, 12, step=1, value=6)

    def __init__(self) -> None:
        self.held: int | None = None
        self.space_evenly()

    def changed(self, name: str) -> None:
        self.space_evenly()

    @button("Space evenly")
    def space_evenly(self) -> None:
        self.knots, self.held = even_knots(self.width), None
        self.heights = TARGETS[self.target](self.knots)

    @button("Place by halving")
    def place_by_halving(self) -> None:
        self.knots, self.held = halving_knots(TARGETS[self.target], self.width)[-1], None
        self.heights = TARGETS[self.target](self.knots)

    def point(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            self.held = int(np.hypot(self.knots - pointer.x, self.heights - pointer.y).argmin())
        if (j := self.held) is None:
            return
        if 0 < j < self.width:
            low, high = self.knots[j - 1] + CLOSEST, self.knots[j + 1] - CLOSEST
            self.knots[j] = np.clip(pointer.x, low, high)
        self.heights[j] = np.clip(pointer.y, -1.2, 1.2)
        if pointer.phase == "up":
            self.held = None

    def draw(self) -> Frame:
        target, net = TARGETS[self.target], ex.interpolant(self.heights, self.knots)
        fit = fit_plot(target, net, self.knots, "Drag the dots", pointer="fit")
        fit.points(self.knots, self.heights, BLUE, size=6)
        if self.held is not None:
            fit.points(self.knots[self.held], self.heights[self.held], INK, size=10, hollow=True)
        error = piece_errors(target, self.knots, self.heights).max()
        even = largest_error(target, even_knots(self.width))
        text = (
            f"The largest error is {number(error, 3)}. With {self.width} units evenly spaced "
            f"along the target it is {number(even, 3)}."
        )
        return Frame([fit, self._units_plot(net)], text)

    def _units_plot(self, net: Network) -> Plot:
        starts, weights = self.knots[:-1], net.weights[1][0]
        ends = weights * (1 - starts)
        reach = 1.05 * 2 ** np.ceil(np.log2(max(np.abs(ends).max(), 1)))
        plot = Plot(
            (-1.06, 1.06), (-reach, reach), "input x", "unit × its weight β", "The units it adds up"
        )
        ramps = np.column_stack([starts, 0 * starts, np.ones(self.width), ends])
        plot.segments(ramps[weights >= 0], ORANGE, "bends it up", 1.8)
        plot.segments(ramps[weights < 0], BLUE, "bends it down", 1.8)
        plot.points(starts, 0 * starts, INK, "knot")
        return plot
