"""Chapter 4: three ReLU units add up to a piecewise linear function."""

from itertools import pairwise

import numpy as np

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Slider
from nncourse.drawing import GOLD, GREEN, GREY, INK, PURPLE, Plot, number
from nncourse.support.arrays import Array

REACH = 2.0
UNIT_COLORS = (GREEN, PURPLE, GOLD)

# The corners of each shape, which is flat beyond them.
TARGETS = {
    "none": None,
    "ramp": ([-0.5, 0.5], [0.0, 2.0]),
    "tent": ([-1.0, 0.0, 1.0], [0.0, 1.0, 0.0]),
}


class ThreeUnits(Demo):
    title = "Three units and their sum"
    description = (
        "Three scaled ReLU units, each with one knot; beside them, their sum, a chain of straight "
        "pieces that bends at each knot."
    )

    beta1 = Slider("Unit 1: β₁", -2.0, 2.0, step=0.1, value=0.5)
    b1 = Slider("Unit 1: bias b₁", -1.5, 1.5, step=0.1, value=1.0)
    beta2 = Slider("Unit 2: β₂", -2.0, 2.0, step=0.1, value=-1.0)
    b2 = Slider("Unit 2: bias b₂", -1.5, 1.5, step=0.1, value=-1.0)
    beta3 = Slider("Unit 3: β₃", -2.0, 2.0, step=0.1, value=1.5)
    b3 = Slider("Unit 3: bias b₃", -1.5, 1.5, step=0.1, value=0.5)
    target = Choice("Shape to match", TARGETS)

    @property
    def betas(self) -> Array:
        return np.array([self.beta1, self.beta2, self.beta3])

    @property
    def knots(self) -> Array:
        return -np.array([self.b1, self.b2, self.b3])  # -b / w, and every weight is 1

    def terms(self, x: Array) -> Array:
        """Each unit's share of the sum at the inputs x, shape (n, 3)."""
        return self.betas * nc.relu(x[:, None] - self.knots)

    def pieces(self) -> tuple[Array, Array]:
        """The ends of the k straight pieces, shape (k + 1,), and their slopes, shape (k,)."""
        bends = [k for k in np.unique(self.knots) if abs(self.betas[self.knots == k].sum()) > 1e-9]
        ends = np.array([-REACH, *bends, REACH])
        return ends, np.diff(self.terms(ends).sum(axis=1)) / np.diff(ends)

    def draw(self) -> Frame:
        x = np.linspace(-REACH, REACH, 41)  # these include every place where a knot can be
        terms = self.terms(x)
        total = terms.sum(axis=1)
        low, high = min(terms.min(), total.min(), -1), max(terms.max(), total.max(), 4)
        limits = (-REACH, REACH), (np.floor(low) - 1, np.ceil(high))
        parts = Plot(*limits, "input x", "term β relu(x + b)", "The three terms")
        whole = Plot(*limits, "input x", "output f(x)", "Their sum")
        whole.line(x, total, INK, "f(x)", 2.6)
        for j, (knot, color) in enumerate(zip(self.knots, UNIT_COLORS, strict=True)):
            parts.line(x, terms[:, j], color, f"unit {j + 1}")
            whole.vertical(knot, color)
        for knot, color in zip(self.knots, UNIT_COLORS, strict=True):
            parts.points(knot, 0, color, size=4.5)
            whole.points(knot, np.interp(knot, x, total), color, size=4.5)
        whole.key("a unit's knot", GREY, "dashed")

        ends, slopes = self.pieces()
        names = [number(round(slope, 1)) for slope in slopes]
        for (left, right), name in zip(pairwise(ends), names, strict=True):
            if right - left > 0.35:
                label = f"slope {name}" if right - left > 0.85 else name
                whole.note(((left + right) / 2, whole.y[0] + 0.05 * np.ptp(whole.y)), label)
        text = f"The sum has {len(names)} pieces. From the left, their slopes are "
        text = text + ", ".join(names) + "." if len(names) > 1 else "The sum is one flat piece."

        if corners := TARGETS[self.target]:
            wanted = np.interp(x, *corners)
            whole.line(x, wanted, GREY, self.target, 7, opacity=0.35)
            gap = np.abs(total - wanted).max()
            miss = f" It misses the {self.target} by up to {number(gap, 2)}."
            text += miss if gap > 1e-9 else f" It matches the {self.target} exactly."
        return Frame([parts, whole], text)
