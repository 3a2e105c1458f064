"""The result of `partition`: arrays that describe all the cells, and a view of any one."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nncourse.expressivity.boundary import boundary
from nncourse.expressivity.pieces import Switches, bends_between, components
from nncourse.expressivity.quick.intervals import Intervals
from nncourse.expressivity.quick.polygons import Polygons
from nncourse.expressivity.quick.problem import Problem
from nncourse.expressivity.rounding import Floats, Indices, Maps, Mask, Signs, blocks


@dataclass(frozen=True, eq=False)
class Cell:
    """One activation region, on which the logits are ``slope @ x + intercept``.

    Attributes
    ----------
    corners
        Shape (n_corners, n_inputs): left then right, or anticlockwise.
    pattern
        Which hidden units are on, layer after layer. Shape (n_hidden_units,).
    slope, intercept
        Shapes (n_outputs, n_inputs) and (n_outputs,).

    Examples
    --------
    >>> from nncourse import expressivity as ex
    >>> cell = ex.partition(ex.sawtooth(1), [(0, 1)])[1]
    >>> cell.corners.ravel(), cell.pattern, cell.slope, cell.intercept
    (array([0.5, 1. ]), array([ True,  True]), array([[-2.]]), array([2.]))
    """

    corners: Floats
    pattern: Mask
    slope: Floats
    intercept: Floats


class Partition:
    """The n activation regions of a network with d inputs, as made by `partition`.

    Each array is worked out when it is first asked for. ``len`` gives n, and indexing or looping
    gives a `Cell`. With one input, cells and cuts are in order from left to right. "Outputs" are
    the last layer's pre-activations, so for a sigmoid or softmax network they are the logits.

    Examples
    --------
    >>> from nncourse import Network, expressivity as ex
    >>> net = Network([[[1, 0], [0, 1]], [[1, 1]]], [[0, 0], [-0.5]], output="sigmoid")
    >>> cells = ex.partition(net, [(-1, 1), (-1, 1)])
    >>> cells
    Partition(4 regions in [[-1.0, 1.0], [-1.0, 1.0]])
    >>> cells.areas, cells.cuts.shape, cells.decision_boundary.shape
    (array([1., 1., 1., 1.]), (4, 2, 2), (3, 2, 2))
    """

    def __init__(
        self,
        problem: Problem,
        cells: Intervals | Polygons,
        maps: Maps,
        separate_outputs: bool,
        signs: Signs | None = None,
        neighbours: tuple[Indices, Indices, Floats] | None = None,
    ) -> None:
        self._problem, self._cells, self._maps = problem, cells, maps
        self._separate_outputs = separate_outputs
        # These are given when some cells are too thin for them to be read off the coordinates.
        self._signs, self._known_neighbours = signs, neighbours

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: int) -> Cell:
        i = operator.index(index)
        corners = self.corners[i, : self.n_corners[i]]
        return Cell(corners, self.patterns[i], self.slopes[i], self.intercepts[i])

    def __iter__(self) -> Iterator[Cell]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"Partition({len(self):,} region{'s' * (len(self) > 1)} in {self.box.tolist()})"

    @property
    def box(self) -> Floats:
        """The range of each input, shape (d, 2)."""
        return self._problem.box.copy()

    @cached_property
    def corners(self) -> Floats:
        """Each cell's corners, shape (n, most corners, d). A short row repeats its last corner."""
        return self._problem.to_inputs(self._cells.corners())

    @cached_property
    def n_corners(self) -> Indices:
        """How many corners each cell has, shape (n,)."""
        return self._cells.counts.copy()

    @cached_property
    def centres(self) -> Floats:
        """A point inside each cell, shape (n, d): if it is bounded, the mean of its corners."""
        return self._problem.to_inputs(self._cells.centres().T)

    @cached_property
    def areas(self) -> Floats:
        """Each cell's area, or with one input its length. Shape (n,)."""
        return np.asarray(np.ldexp(self._cells.volumes(), int(self._problem.input_powers.sum())))

    @cached_property
    def patterns(self) -> Mask:
        """Which hidden units are on in each cell, layer after layer. Shape (n, n_hidden_units).

        A unit is on where its pre-activation is above zero. An identity unit is always on.
        """
        widths = [len(layer.biases) for layer in self._problem.layers[:-1]]
        patterns = np.empty((len(self), sum(widths)), dtype=bool)
        for block in blocks(len(self), max(widths)) if widths else ():
            patterns[block] = np.hstack([gates == 1 for _, _, gates in self._switches.walk(block)])
        return patterns

    @cached_property
    def slopes(self) -> Floats:
        """The matrix of each cell's affine map, shape (n, n_outputs, d)."""
        powers = self._problem.output_powers[:, None] - self._problem.input_powers
        return np.asarray(np.ldexp(self._maps.coefficients[:-1].transpose(1, 2, 0), powers))

    @cached_property
    def intercepts(self) -> Floats:
        """The constant of each cell's affine map, shape (n, n_outputs)."""
        at_origin = np.ldexp(self._maps.coefficients[-1], self._problem.output_powers)
        return np.asarray(at_origin - self.slopes @ self._problem.origin)

    @cached_property
    def corner_values(self) -> Floats:
        """The outputs at `corners`, shape (n, most corners, n_outputs). At infinity, the limit."""
        *slopes, intercepts = self._maps.coefficients[:, :, None]
        corners = self._cells.corners()
        values = intercepts.repeat(corners.shape[1], axis=1)
        for axis, slope in enumerate(slopes):
            values += slope * np.where(slope == 0, 0.0, corners[:, :, axis, None])
        return np.asarray(np.ldexp(values, self._problem.output_powers))

    @cached_property
    def graph(self) -> tuple[Floats, Floats]:
        """For one input, the points to join up to plot the outputs exactly.

        Returns x, shape (n + 1,), which is the `cuts` between the two ends of the box, and the
        outputs there, shape (n + 1, n_outputs).
        """
        if self._problem.n_inputs != 1:
            raise ValueError("Only a network with one input has a graph. Use corner_values.")
        x, y = self.corners[:, :, 0], self.corner_values
        return np.append(x[:, 0], x[-1, 1]), np.vstack([y[:, 0], y[-1, 1]])

    @cached_property
    def cuts(self) -> Floats:
        """Each border between two cells, once.

        With one input these are the breakpoints, shape (k,). With two they are segments, shape
        (k, 2, 2), each as ``[[x0, y0], [x1, y1]]``.
        """
        return self._as_borders(self._cells.cuts()[0])

    @cached_property
    def cut_layers(self) -> Indices:
        """The first hidden layer that switches at each of the `cuts`, from 1. Shape (k,)."""
        return self._cells.cuts()[1].astype(np.intp)

    @cached_property
    def bends(self) -> Floats:
        """Those `cuts` at which the output really bends: the borders between linear pieces."""
        _, _, borders, is_bend = self._neighbours
        return self._as_borders(borders[is_bend])

    @cached_property
    def pieces(self) -> Indices:
        """The linear piece that each cell belongs to, numbered from 0. Shape (n,)."""
        first, second, _, is_bend = self._neighbours
        return components(len(self), first[~is_bend], second[~is_bend])

    @property
    def n_pieces(self) -> int:
        """How many linear pieces there are."""
        return int(self.pieces.max()) + 1

    @cached_property
    def decision_boundary(self) -> Floats:
        """Where the predicted class changes, as points or segments like the `cuts`.

        With one output that is where it starts or stops being above zero, and with several it is
        where the largest changes. Separate sigmoid outputs each add their own boundary.
        """
        z, scales, powers = self._maps.coefficients, self._maps.scales, self._problem.output_powers
        if self._separate_outputs:
            contests = [Maps(z[:, :, [k]], scales[:, :, [k]]) for k in range(len(powers))]
        else:
            powers = powers - powers.max()
            contests = [Maps(np.ldexp(z, powers), np.ldexp(scales, powers))]
        cells = self._cells
        if isinstance(cells, Intervals):
            points = np.unique(np.concatenate([boundary(cells, logits) for logits in contests]))
            return self._as_borders(points[:, None, None])
        return self._as_borders(np.concatenate([boundary(cells, logits) for logits in contests]))

    @cached_property
    def _switches(self) -> Switches:
        return Switches(self._problem.layers, self._cells.centres(), self._signs)

    @cached_property
    def _neighbours(self) -> tuple[Indices, Indices, Floats, Mask]:
        first, second, borders = self._known_neighbours or self._cells.neighbours()
        is_bend = bends_between(self._switches, self._maps, first, second)
        return first, second, borders, is_bend

    def _as_borders(self, local: Floats) -> Floats:
        borders = self._problem.to_inputs(local)
        return borders.ravel() if self._problem.n_inputs == 1 else borders
