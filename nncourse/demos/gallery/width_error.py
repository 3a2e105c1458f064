"""Chapter 6: how the error of the join-the-dots network falls as it gets wider."""

from functools import cache

import numpy as np

from nncourse import expressivity as ex
from nncourse.demos import Choice, Demo, Frame, Steps
from nncourse.demos.gallery._interpolation import (
    TARGETS,
    even_knots,
    fit_plot,
    halving_knots,
    largest_error,
)
from nncourse.drawing import BLUE, GREEN, GREY, INK, PURPLE, Plot, number
from nncourse.support.arrays import Array

WIDTHS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]
PLACEMENTS = {"evenly spaced": PURPLE, "by halving": GREEN}
CURVATURES = {"sine": np.pi**2, "bump": 80.0}  # the largest size of the second derivative


@cache
def fits(target: str, placement: str) -> dict[int, tuple[Array, float]]:
    """The knots and the largest error at each width."""
    curve = TARGETS[target]
    if placement == "by halving":
        stages = halving_knots(curve, WIDTHS[-1])
    else:
        stages = [even_knots(width) for width in range(1, WIDTHS[-1] + 1)]
    return {M: (stages[M - 1], largest_error(curve, stages[M - 1])) for M in WIDTHS}


class WidthError(Demo):
    title = "Error against width"
    description = (
        "A target curve with a network's broken line through it; beside it, the largest error "
        "against the number of units, on logarithmic axes."
    )

    target = Choice("Target", ["sine", "bump", "square root", "step"])
    placement = Choice("Knots", PLACEMENTS)
    width = Steps("Hidden units M", WIDTHS, 6)

    def draw(self) -> Frame:
        curve, results = TARGETS[self.target], fits(self.target, self.placement)
        knots, error = results[self.width]
        fit = fit_plot(curve, ex.interpolant(curve, knots), knots, "The fit")
        fit.points(knots, curve(knots), BLUE, size=3)
        text = f"With {self.width} units the largest error is {number(error)}."
        if self.width // 2 in results:
            ratio = results[self.width // 2][1] / error
            text += f" Half as many units give {number(ratio, 1)} times that error."
        if self.target not in CURVATURES:
            text += " This target's curvature has no limit, so the guarantee does not apply."
        return Frame([fit, self._error_plot(error)], text)

    def _error_plot(self, error: float) -> Plot:
        plot = Plot(
            (1.7, 75),
            (1e-4, 20),
            "hidden units M",
            "largest error",
            "The error at every width",
            log_x=True,
            log_y=True,
            xticks=WIDTHS[::2],
        )
        for placement, color in PLACEMENTS.items():
            errors = [error for _, error in fits(self.target, placement).values()]
            plot.line(WIDTHS, errors, color, placement, 3 if placement == self.placement else 1.4)
        if self.target in CURVATURES:
            bound = CURVATURES[self.target] * (2 / np.array(WIDTHS)) ** 2 / 8
            plot.line(WIDTHS, bound, GREY, "guarantee for even knots", 1.5, "dashed")
        plot.points(self.width, error, INK, "this network", 6, hollow=True)
        return plot
