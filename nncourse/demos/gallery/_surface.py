"""Networks with only two free parameters, so that the whole loss surface fits in a picture."""

from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

import nncourse as nc
from nncourse.demos.gallery._contours import contour_segments
from nncourse.drawing import BLUE, GREY, INK, Plot
from nncourse.drawing.panel import Point
from nncourse.optimizers import Memory
from nncourse.support.arrays import Array

REACH = 5.0  # both parameters are shown from -REACH to REACH
CELLS = 50


@dataclass(frozen=True, eq=False)
class Surface:
    """The squared error of `net` on x and y, each shape (n,), as two of its parameters vary.

    With a hidden layer those are the two hidden biases, and otherwise the weight and the bias.
    `start` and `rate` are a starting point and a learning rate that suit the surface.
    """

    net: nc.Network
    x: Array
    y: Array
    labels: tuple[str, str]
    start: Point
    rate: float

    def network(self, theta: ArrayLike) -> nc.Network:
        """The network with its two free parameters set to `theta`, shape (2,)."""
        net = self.net.copy()
        first, second = np.asarray(theta, dtype=float)
        if len(net.weights) == 1:
            net.weights[0][:], net.biases[0][:] = first, second
        else:
            net.biases[0][:] = first, second
        return net

    def losses(self, thetas: Array) -> Array:
        """The loss at each row of `thetas`, shape (k, 2). Returns shape (k,)."""
        # We pass the free parameters in as inputs, so that one forward pass serves every row.
        x = np.tile(self.x, len(thetas))
        first, second = np.repeat(thetas, len(self.x), axis=0).T
        net = self.network((0, 0))
        if len(net.weights) == 1:
            net.weights[0], inputs = np.ones((1, 2)), [first * x, second]
        else:
            net.weights[0], inputs = np.hstack([net.weights[0], np.eye(2)]), [x, first, second]
        outputs = net(np.column_stack(inputs)).reshape(len(thetas), -1)
        return nc.losses.squared_error(outputs, np.broadcast_to(self.y, outputs.shape))


def _surfaces() -> dict[str, Surface]:
    steps = nc.Network([[[2], [2]], [[0.8, 1.2]]], [[2.5, -2.5], [0]], "tanh")
    x = np.linspace(-2, 2, 40)
    y = steps(x)[:, 0] + np.random.default_rng(0).normal(0, 0.1, len(x))
    line, names = nc.Network([[[0]]], [[0]]), ("weight w", "bias b")
    return {
        "Network": Surface(steps, x, y, ("bias b₁", "bias b₂"), (4.5, 3.0), 0.7),
        "Line": Surface(line, x, y, names, (-3.5, 4.0), 0.1),
        "Line, input stretched": Surface(line, 5 * x, y, names, (-3.5, 4.0), 0.02),
        "Line, input shifted": Surface(line, x + 2, y, names, (2.5, 4.0), 0.1),
    }


SURFACES = _surfaces()
RATES = [0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 2, 3, 5, 10, 20]


@dataclass(frozen=True)
class _MoveTwo(nc.Optimizer):
    """Lets `rule` move only the two parameters at `free`, and adds each new position to `path`."""

    rule: nc.Optimizer
    free: slice
    path: list[Array]

    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        masked = np.zeros(len(gradient))
        masked[self.free] = gradient[self.free]
        self.rule.step(parameters, masked, memory)
        self.path.append(parameters[self.free].copy())


@lru_cache(maxsize=16)
def descend(
    surface: Surface,
    start: Point,
    optimizer: nc.Optimizer,
    steps: int,
    batch_size: int | None = None,
) -> tuple[Array, Array]:
    """The path, shape (steps + 1, 2), and its losses. Both stop short if training blows up."""
    net, path = surface.network(start), [np.array(start, dtype=float)]
    # An optimiser sees all the weights and then all the biases.
    first = 0 if len(net.weights) == 1 else sum(W.size for W in net.weights)
    two = _MoveTwo(optimizer.learning_rate, optimizer, slice(first, first + 2), path)
    # Laid end to end, the minibatches make one long epoch, which is checked just once. It has an
    # extra step, because a blow-up is only seen by the step after it.
    size = batch_size or len(surface.x)
    rows = _shuffled_rows(len(surface.x), (steps + 1) * size)
    try:
        nc.Trainer(net, surface.x[rows], surface.y[rows], two, size, shuffle=False).epoch()
    except nc.DivergenceError as error:
        steps = error.step - 2
    kept = np.array(path[: steps + 1])
    return kept, surface.losses(kept)


@cache
def _shuffled_rows(n: int, count: int) -> NDArray[np.intp]:
    """`count` row numbers, from one shuffle of the n rows after another."""
    rng = np.random.default_rng(0)
    return np.concatenate([rng.permutation(n) for _ in range(count // n + 1)])[:count]


@dataclass(frozen=True)
class Survey:
    """A surface's heights from 0 to 1, top row first, its contour lines and its lowest point."""

    heights: Array
    contours: Array
    best: Point
    lowest: float


@cache
def survey(surface: Surface) -> Survey:
    """Measure the loss on a grid, and descend from the grid's best point to find the bottom."""
    ticks = np.linspace(-REACH, REACH, CELLS)
    thetas = np.stack(np.meshgrid(ticks, ticks[::-1]), axis=-1)
    losses = surface.losses(thetas.reshape(-1, 2))
    nearby = tuple(thetas.reshape(-1, 2)[losses.argmin()])
    path, path_losses = descend(surface, nearby, nc.Momentum(surface.rate, 0.6), 60)
    # Equal steps in the square root put contours near the bottom too, where the detail is.
    heights = np.sqrt(losses - losses.min()).reshape(CELLS, CELLS)
    heights /= heights.max()
    contours = contour_segments(thetas, heights, np.linspace(0, 1, 14)[1:-1])
    return Survey(heights, contours, tuple(path[-1]), float(path_losses[-1]))


def surface_plot(surface: Surface) -> Plot:
    """A contour map of the loss that takes pointer input, ready to be drawn on."""
    plot = copy(_contour_map(surface))
    plot.parts, plot.keys = plot.parts.copy(), plot.keys.copy()
    return plot


@cache
def _contour_map(surface: Surface) -> Plot:
    limits, found = (-REACH, REACH), survey(surface)
    plot = Plot(
        limits,
        limits,
        *surface.labels,
        "The loss surface",
        equal=True,
        pointer="start",
        tap_only=True,
    )
    plot.image(plot.box, 0.45 * found.heights, colors=[BLUE], smooth=True)
    plot.segments(found.contours, GREY, width=0.8, opacity=0.7)
    plot.key("higher loss", BLUE, "area", 0.4)
    plot.points(*found.best, INK, "lowest point", 6, "diamond", hollow=True)
    return plot
