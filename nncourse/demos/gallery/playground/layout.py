"""Where each unit and edge of the network diagram goes, and which of them a press lands on."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nncourse.demos.gallery.playground.heatmaps import TILE
from nncourse.demos.gallery.playground.run import Parameter
from nncourse.drawing.panel import Box
from nncourse.support.arrays import Array

LEFT, RIGHT, TOP, BOTTOM = 62, 338, 30, 336  # of the outer columns' centres, and of the tallest
MOST_EDGES = 128  # between two layers: any more would be a solid block of colour
NEAR = 9  # pixels


class Column(NamedTuple):
    """A layer's squares. `gap` is the space between two, in samples of a heatmap."""

    x: float
    ys: Array
    side: float
    gap: int

    def box(self, unit: int) -> Box:
        """One unit's square."""
        return self.x - self.side / 2, float(self.ys[unit]) - self.side / 2, self.side, self.side


@lru_cache(maxsize=4)
def columns(sizes: tuple[int, ...]) -> list[Column]:
    """A column for each layer, from the inputs to the outputs."""
    stride, placed = (RIGHT - LEFT) / (len(sizes) - 1), []
    for l, n in enumerate(sizes):
        room = min(58, (BOTTOM - TOP) / n)
        side = min(38, 0.55 * stride, room * TILE / (TILE + 3))
        gap = int(TILE * (room / side - 1) + 1e-9)  # whole, so that a column is a single image
        ys = (TOP + BOTTOM) / 2 + (np.arange(n) - (n - 1) / 2) * side * (1 + gap / TILE)
        placed.append(Column(LEFT + l * stride, ys, side, gap))
    return placed


@lru_cache(maxsize=16)
def edge_ends(sizes: tuple[int, ...], layer: int) -> Array:
    """The line for each entry of ``weights[layer].ravel()``, as (x0, y0, x1, y1)."""
    start, end = columns(sizes)[layer : layer + 2]
    parts = start.x + start.side / 2, start.ys, end.x - end.side / 2, end.ys[:, None]
    return np.stack(np.broadcast_arrays(*parts), axis=-1).reshape(-1, 4)


def drawn_edges(W: Array) -> NDArray[np.intp]:
    """The entries of ``W.ravel()`` that get a line: all of them, or else the strongest."""
    if W.size <= MOST_EDGES:
        return np.arange(W.size)
    return np.argpartition(np.abs(W).ravel(), -MOST_EDGES)[-MOST_EDGES:]


def unit_at(sizes: tuple[int, ...], x: float, y: float) -> tuple[int, int] | None:
    """The (layer, position) of the square at a pixel, with the inputs as layer 0."""
    for l, column in enumerate(columns(sizes)):
        j = int(np.abs(column.ys - y).argmin())
        if max(abs(column.x - x), abs(column.ys[j] - y)) <= column.side / 2 + 1:
            return l, j
    return None


def edge_at(sizes: tuple[int, ...], weights: list[Array], x: float, y: float) -> Parameter | None:
    """The weight whose line passes nearest to a pixel, if any is near."""
    for l, W in enumerate(weights):
        shown = drawn_edges(W)
        x0, y0, x1, y1 = edge_ends(sizes, l)[shown].T
        distances = np.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / np.hypot(x1 - x0, y1 - y0)
        if x0[0] <= x <= x1[0] and distances.min() <= NEAR:
            return Parameter(l, *divmod(int(shown[distances.argmin()]), W.shape[1]))
    return None
