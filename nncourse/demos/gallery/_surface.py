"""Networks with only two free parameters, so that the whole loss surface fits in a picture."""

from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

import nncourse as nc
from nncourse.backpropagation import backward
from nncourse.demos.gallery._contours import contour_segments
from nncourse.drawing import BLUE, GREY, INK, Plot
from nncourse.drawing.panel import Point
from nncourse.fitting.trainer import BLOW_UP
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
        _tie(np.array(theta, dtype=float), net.weights, net.biases)
        return net

    def losses(self, thetas: Array) -> Array:
        """The loss at each row of `thetas`, shape (k, 2). Returns shape (k,)."""
        net, X, theta = self.net.copy(), self.x[:, None], np.empty(2)
        _tie(theta, net.weights, net.biases)
        outputs = np.empty((len(thetas), len(X)))
        for i, row in enumerate(thetas):
            theta[:] = row
            outputs[i] = net.propagate(X)[0][-1][:, 0]
        return self.score(outputs)

    def score(self, outputs: Array) -> Array:
        """The loss of each row of predictions, shape (k, n). Returns shape (k,)."""
        return nc.losses.squared_error(outputs, np.broadcast_to(self.y, outputs.shape))


def _tie(pair: Array, weights: list[Array], biases: list[Array]) -> None:
    """Replace the two free parameters in these lists with views of `pair`, shape (2,)."""
    if len(weights) == 1:
        weights[0], biases[0] = pair[None, :1], pair[1:]
    else:
        biases[0] = pair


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


@lru_cache(maxsize=16)
@np.errstate(all="ignore")  # a path that overflows is cut short at the end
def descend(
    surface: Surface,
    start: Point,
    optimizer: nc.Optimizer,
    steps: int,
    batch_size: int | None = None,
) -> tuple[Array, Array]:
    """The path, shape (steps + 1, 2), and its losses. Both stop short if training blows up.

    This is `nc.Trainer`'s loop without its checks, which would take most of a frame.
    """
    net, X, Y = surface.net.copy(), surface.x[:, None], surface.y[:, None]
    dW, db = [np.empty_like(W) for W in net.weights], [np.empty_like(b) for b in net.biases]
    theta, gradient = np.array(start, dtype=float), np.empty(2)
    _tie(theta, net.weights, net.biases)
    _tie(gradient, dW, db)
    memory, shares = Memory(theta), _shares(len(X), batch_size or len(X), steps + 1)
    path, outputs = np.empty((steps + 1, 2)), np.empty((steps + 1, len(X), 1))
    for step, share in enumerate(shares):
        z, a = net.propagate(X)
        path[step], outputs[step] = theta, z[-1]
        backward(net, z, a, 2 * (z[-1] - Y) * share, dW, db)
        optimizer.step(theta, gradient, memory)
    losses = surface.score(outputs[..., 0])
    is_kept = np.logical_and.accumulate(losses < BLOW_UP * max(losses[0], 1))
    return path[is_kept], losses[is_kept]


@cache
def _shares(n: int, batch_size: int, steps: int) -> Array:
    """Each sample's share in each step's mean, shape (steps, n, 1): 0 outside the minibatch.

    `batch_size` must divide n. One forward pass then gives both the whole loss and a step.
    """
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(n) for _ in range(steps)])
    batches = order.reshape(-1, batch_size)[:steps]
    shares = np.zeros((steps, n))
    np.put_along_axis(shares, batches, 1 / batch_size, axis=1)
    return shares[..., None]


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
    plot = Plot(limits, limits, *surface.labels, "The loss surface", equal=True, pointer="start")
    plot.image(plot.box, 0.45 * found.heights, colors=[BLUE], smooth=True)
    plot.segments(found.contours, GREY, width=0.8, opacity=0.7)
    plot.key("higher loss", BLUE, "area", 0.4)
    plot.points(*found.best, INK, "lowest point", 6, "diamond", hollow=True)
    return plot
