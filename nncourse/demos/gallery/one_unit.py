"""Chapter 4: one unit with one input, from its straight pre-activation to its bent activation."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Slider
from nncourse.drawing import GREEN, GREY, INK, PURPLE, Plot, number
from nncourse.support.arrays import Array

REACH = 3.0

# Each function, with what it does at z = 0. The usual leak, 0.01, would be too small to see.
FUNCTIONS: dict[str, tuple[Callable[[ArrayLike], Array], str]] = {
    "ReLU": (nc.relu, "knot"),
    "leaky ReLU": (nc.activations.leaky_relu_with(0.1), "knot"),
    "GELU": (nc.gelu, "rounded bend"),
    "sigmoid": (nc.sigmoid, "steepest point"),
    "tanh": (nc.tanh, "steepest point"),
}


class OneUnit(Demo):
    title = "One unit, one bend"
    description = (
        "A unit's pre-activation, a straight line, plotted against its input; beside it, the "
        "activation, which bends at the input where that line crosses zero."
    )

    w = Slider("Weight w", -3.0, 3.0, step=0.1, value=2.0)
    b = Slider("Bias b", -3.0, 3.0, step=0.1, value=1.0)
    activation = Choice("Activation g", FUNCTIONS)

    def draw(self) -> Frame:
        g, landmark = FUNCTIONS[self.activation]
        crossing = [-self.b / self.w] if self.w else []
        x = np.union1d(np.linspace(-REACH, REACH, 121), np.clip(crossing, -REACH, REACH))
        z = self.w * x + self.b
        heights = (-1.5, 1.5) if self.activation in ("sigmoid", "tanh") else (-4, 4)

        before = Plot((-REACH, REACH), (-4, 4), "input x", "pre-activation z", "First a line")
        before.band(x, 0, np.maximum(z, 0), GREEN, "z > 0")
        after = Plot((-REACH, REACH), heights, "input x", "activation a", "Then a bend")
        for plot, y, label in [(before, z, "z = wx + b"), (after, g(z), "a = g(z)")]:
            plot.horizontal(0, GREY, style="solid")
            plot.line(x, y, INK, label, 2.6)
            for at in crossing:
                plot.vertical(at, PURPLE, "x = −b/w")
        before.points(crossing, np.zeros(len(crossing)), PURPLE, size=5)
        after.points(crossing, g(np.zeros(len(crossing))), PURPLE, size=5)

        if not crossing:
            level = number(g([self.b])[0], 2)
            return Frame([before, after], f"With w = 0 the unit always gives {level}: no bend.")
        text = f"The {landmark} is at x = −b/w = {number(crossing[0], 2)}"
        text += ", outside the plot." if abs(crossing[0]) > REACH else "."
        side = "right" if self.w > 0 else "left"
        if self.activation == "ReLU":
            text += f" The unit is on to the {side} of it, with slope {number(self.w, 1)}."
        else:
            text += f" The pre-activation is positive to the {side} of it."
        return Frame([before, after], text)
