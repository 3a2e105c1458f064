"""Chapter 8: spend a fixed number of parameters on width or on depth."""

from functools import cache

import numpy as np

from nncourse import expressivity as ex
from nncourse.demos import Demo, Frame, Slider, Steps
from nncourse.demos.gallery._budget import shape, widest
from nncourse.drawing import BLUE, GREEN, INK, ORANGE, Plot, number

DEPTHS = range(1, 11)


@cache
def options(budget: int, n_inputs: int) -> list[tuple[list[int], int, int]]:
    """At each depth: the sizes, and the lower and upper bounds on the most regions."""
    networks = (widest(budget, depth, n_inputs) for depth in DEPTHS)
    return [
        (sizes, ex.lower_bound(n_inputs, sizes[1:-1]), ex.upper_bound(n_inputs, sizes[1:-1]))
        for sizes in networks
    ]


class ParameterBudget(Demo):
    title = "Spend a budget of parameters"
    description = (
        "Bars for the weights and biases in each layer of a network; beside them, bounds on the "
        "most regions that the same budget allows at each depth."
    )

    budget = Steps("Budget (parameters)", [100, 200, 500, 1000, 2000, 5000], 500)
    depth = Slider("Hidden layers D", DEPTHS[0], DEPTHS[-1], step=1, value=5)
    n_inputs = Steps("Inputs d", [1, 2, 4, 16, 64])

    def draw(self) -> Frame:
        sizes, lower, upper = options(self.budget, self.n_inputs)[self.depth - 1]
        total, weights = ex.count_parameters(sizes), ex.count_parameters(sizes, bias=False)
        most = number(float(upper))
        if lower < upper:
            most = f"between {number(float(lower))} and {most}"
        text = (
            f"The budget allows {shape(sizes)}: {weights:,} weights and {total - weights:,} "
            f"biases, {total:,} in all. The most regions that it can have is {most}."
        )
        return Frame([_cost_plot(sizes), self._bounds_plot()], text)

    def _bounds_plot(self) -> Plot:
        _, lowers, uppers = zip(*options(self.budget, self.n_inputs), strict=True)
        lower, upper = np.array(lowers, dtype=float), np.array(uppers, dtype=float)
        limits = (0.5, DEPTHS[-1] + 0.5), (1, 2 * upper.max() ** 1.06)
        labels = "hidden layers D", "regions", "The best case at each depth"
        plot = Plot(*limits, *labels, log_y=True, xticks=DEPTHS)
        plot.vertical(self.depth, label="this network")
        plot.line(DEPTHS, upper, INK, "upper bound")
        plot.points(DEPTHS, lower, GREEN, "lower bound", 4.5, "diamond")
        return plot


def _cost_plot(sizes: list[int]) -> Plot:
    n_in, n_out = np.array(sizes[:-1]), np.array(sizes[1:])
    layers, weights = np.arange(1, len(sizes)), n_in * n_out
    ticks = {float(l): str(l) for l in layers[:-1]} | {float(layers[-1]): "out"}
    limits = (0.4, len(layers) + 0.6), (0, 1.15 * max((weights + n_out).max(), 3))
    plot = Plot(*limits, "layer", "parameters", "Where the parameters go", xticks=ticks)
    plot.bars(layers, weights + n_out, ORANGE, "biases")
    plot.bars(layers, weights, BLUE, "weights")
    for l, cost in zip(layers, weights + n_out, strict=True):
        plot.note((float(l), cost + 0.05 * plot.y[1]), f"{cost:,}")
    return plot
