"""Chapter 8: the most regions that a budget allows, against how many networks really have."""

from functools import cache

import numpy as np

import nncourse as nc
from nncourse import expressivity as ex
from nncourse.demos import Demo, Frame, Play, Slider, Steps, button
from nncourse.demos.gallery._budget import shape, widest
from nncourse.drawing import BLUE, GREEN, GREY, INK, ORANGE, Plot, number
from nncourse.support.arrays import Array

LINE = [(-np.inf, np.inf)]
DEPTHS = range(1, 7)
EPOCHS = 400
X = np.linspace(-1, 1, 256)


@cache
def best_cases(budget: int) -> tuple[list[int], list[int]]:
    """At each depth, the upper bound and the regions of the network built to reach it."""
    hidden = [widest(budget, depth)[1:-1] for depth in DEPTHS]
    bounds = [ex.upper_bound(1, widths) for widths in hidden]
    # Walking through up to a million regions would stall the page, so use their formula.
    return bounds, [ex.lower_bound(1, widths) for widths in hidden]


class BoundVsMeasured(Demo):
    title = "What is possible, and what happens"
    description = (
        "Regions against depth on a logarithmic axis: the upper bound and a hand-built network "
        "climb together, far above untrained and trained networks. Beside it, one network's fit."
    )

    budget = Steps("Budget (parameters)", [100, 250, 500], 250)
    waves = Steps("Waves in the target", [1, 2, 4, 8, 16], 4)
    depth = Slider("Depth to inspect", DEPTHS[0], DEPTHS[-1], step=1, value=4)
    playing = Play("Train all six")

    def __init__(self) -> None:
        self.seed = 0
        self._restart()

    def changed(self, name: str) -> None:
        is_replay = name == "playing" and self.playing and self.trainers[0].epochs >= EPOCHS
        if name in ("budget", "waves") or is_replay:
            self._restart()

    @button("New random weights")
    def redraw_weights(self) -> None:
        self.seed += 1
        self._restart()

    def advance(self) -> None:
        for trainer in self.trainers:
            trainer.epoch()
            trainer.epoch()
        self.counts = self._count()
        self.playing = self.trainers[0].epochs < EPOCHS

    def draw(self) -> Frame:
        counts, i = self.counts, self.depth - 1
        bounds, built = best_cases(self.budget)
        limits = (0.6, DEPTHS[-1] + 0.4), (1, 3e6)
        labels = "hidden layers D", "regions on the whole line", "Six networks, one budget"
        plot = Plot(*limits, *labels, log_y=True, xticks=DEPTHS)
        plot.vertical(self.depth)
        plot.line(DEPTHS, bounds, INK, "upper bound", 1.6)
        plot.points(DEPTHS, built, GREEN, "built by hand", 5, "diamond")
        plot.points(DEPTHS, self.initial_counts, BLUE, "untrained", 6.5, hollow=True)
        plot.points(DEPTHS, counts, ORANGE, "now", 4, "triangle")

        net, epochs = self.trainers[i].network, self.trainers[i].epochs
        text = (
            f"With {shape(net.sizes)} ({net.n_parameters} parameters) the bound is {bounds[i]:,} "
            f"regions. This network began with {self.initial_counts[i]}. After {epochs} passes "
            f"through the data it has {counts[i]}, and a mean squared error of "
            f"{number(nc.loss(net, X, self._target()), 3)}."
        )
        return Frame([plot, self._fit_plot(net)], text)

    def _fit_plot(self, net: nc.Network) -> Plot:
        x, y = ex.partition(net, [(-1, 1)]).graph
        reach = np.ceil(max(np.abs(y).max(), 1.5)) + 0.1
        plot = Plot((-1, 1), (-reach, reach), "input x", "output", shape(net.sizes))
        plot.line(X, self._target(), GREY, "target", 1.2)
        plot.line(x, y, ORANGE, "network")
        plot.points(x[1:-1], y[1:-1], INK, "a unit switches", 2.2)
        return plot

    def _target(self) -> Array:
        return np.sin(self.waves * np.pi * X)

    def _count(self) -> list[int]:
        return [ex.count_regions(trainer.network, LINE) for trainer in self.trainers]

    def _restart(self) -> None:
        sizes = (widest(self.budget, depth) for depth in DEPTHS)
        nets = (ex.spread_start(s, self.seed) for s in sizes)
        self.trainers = [nc.Trainer(net, X, self._target(), nc.Adam(0.01), 64) for net in nets]
        self.initial_counts = self.counts = self._count()
