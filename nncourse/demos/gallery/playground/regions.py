"""The exact linear regions of the playground's network, where it has any."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import nncourse as nc
from nncourse import expressivity as ex
from nncourse.demos.gallery.playground.problem import Problem
from nncourse.demos.gallery.playground.recipe import Design
from nncourse.support.arrays import Array

# The count grows like the square of the number of units. Past this, it would hold up every frame.
MOST_LIVE_UNITS = 64
RASTER_SIDE = 580


def obstacle(design: Design) -> str:
    """Why this network has no linear regions in the picture, or "" if it has."""
    if not set(design.inputs) <= {"x1", "x2"}:
        return "derived inputs are curved"
    if design.layers and design.activation not in ("relu", "leaky_relu", "identity"):
        return "this activation is smooth"
    return ""


def is_quick(design: Design) -> bool:
    """Whether the regions can be found afresh for every frame."""
    return sum(design.layers) <= MOST_LIVE_UNITS or design.activation == "identity"


def upper_bound(design: Design) -> int:
    """No network of this design has more regions than this in the whole plane."""
    if not design.layers or design.activation == "identity":
        return 1
    if design.activation == "relu":
        return ex.upper_bound(len(design.inputs), design.layers)
    return math.prod(ex.zaslavsky(len(design.inputs), width) for width in design.layers)


class Regions:
    """The regions that a network cuts a problem's box into.

    Attributes
    ----------
    count
        How many there are, or None if the weights are too extreme for them to be found.
    cuts
        The borders between them, shape (k, 2, 2), in the problem's own units.
    """

    def __init__(self, net: nc.Network, design: Design, problem: Problem) -> None:
        self._box = problem.box
        # An input that is switched off is one whose weights are all 0.
        first = np.zeros((net.sizes[1], 2))
        first[:, [("x1", "x2").index(name) for name in design.inputs]] = net.weights[0]
        flat = nc.Network([first, *net.weights[1:]], net.biases, net.activation_functions)
        self.count: int | None = None
        self.cuts: Array = np.empty((0, 2, 2))
        try:
            cells = ex.partition(flat, problem.scaled(problem.box.T).T)
        except ValueError:
            return
        self.count = len(cells)
        self.cuts = problem.unscaled(cells.cuts.reshape(-1, 2)).reshape(-1, 2, 2)

    @cached_property
    def raster(self) -> NDArray[np.bool_]:
        """Which pixels of a square picture the cuts cross, top row first."""
        low, high = self._box.T
        ends = (self.cuts - low) / (high - low) * (RASTER_SIDE - 1)
        starts, spans = ends[:, 0], ends[:, 1] - ends[:, 0]
        lengths = np.abs(spans).max(axis=1).astype(np.intp) + 1
        cut = np.arange(len(ends)).repeat(lengths)
        along = (np.arange(len(cut)) - (lengths.cumsum() - lengths)[cut] + 0.5) / lengths[cut]
        pixels = np.rint(starts[cut] + along[:, None] * spans[cut]).astype(np.intp)
        columns, rows = pixels.clip(0, RASTER_SIDE - 1).T
        picture = np.zeros((RASTER_SIDE, RASTER_SIDE), bool)
        picture[rows, columns] = True
        return picture[::-1]
