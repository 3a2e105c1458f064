"""Find and count the regions of a piecewise-linear network."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nncourse.expressivity.bounds import zaslavsky
from nncourse.expressivity.cells import Partition
from nncourse.expressivity.formulas import count_by_formula
from nncourse.expressivity.general.budget import Budget
from nncourse.expressivity.general.sifting import sift
from nncourse.expressivity.general.subdivision import MOST_DIMENSIONS, Subdivision
from nncourse.expressivity.pieces import Switches, bends_between, components
from nncourse.expressivity.question import Question
from nncourse.expressivity.quick.intervals import Intervals
from nncourse.expressivity.quick.polygons import Polygons
from nncourse.expressivity.quick.problem import Problem
from nncourse.expressivity.quick.sweep import Cells, sweep
from nncourse.expressivity.quick.ties import CloseCallError
from nncourse.expressivity.quick.tracing import trace_intervals, trace_polygons
from nncourse.expressivity.refusals import PrecisionError, TooManyRegionsError
from nncourse.expressivity.rounding import Floats, Maps, Mask, Signs, blocks
from nncourse.network import Network

FEW_SIDES = 6  # a box that bounds up to this many inputs is always quick to cut
FEW_REGIONS = 200_000  # so many in the whole space can be sifted in seconds
MOST_UNCOUNTED = 2**24  # coefficients to store before making sure that the limit will be met


class Regions:
    """The n activation regions of a network with d inputs, as made by `find_regions`.

    Attributes
    ----------
    patterns
        Which hidden units are on in each region, layer after layer. Shape (n, n_hidden_units).
    """

    def __init__(self, signs: Signs, locate: Callable[[], Floats], merge: bool = False) -> None:
        """`locate` gives the points, with NaN for none. `merge` if a pattern may be repeated."""
        patterns, self._locate = signs > 0, locate
        self._chosen = np.arange(len(patterns))
        if merge:
            self._chosen = np.unique(np.packbits(patterns, axis=1), axis=0, return_index=True)[1]
        self.patterns: Mask = patterns[self._chosen]

    def __len__(self) -> int:
        return len(self.patterns)

    def __repr__(self) -> str:
        return f"Regions({len(self):,} region{'s' * (len(self) > 1)})"

    @cached_property
    def points(self) -> Floats:
        """A point inside each region, shape (n, d). Each has been checked against its pattern."""
        points: Floats = self._locate()[self._chosen]
        if missing := np.isnan(points).any(axis=1).sum():
            raise PrecisionError(
                f"{missing} of the {len(self):,} regions are too thin or too far away to "
                "give a float64 point inside. The count and the patterns are still right."
            )
        return points


def count_regions(
    net: Network, box: ArrayLike, *, layers: int | None = None, limit: int | None = None
) -> int:
    """Count the activation regions in a box: the on/off patterns that fill some volume.

    Parameters
    ----------
    net
        A network whose hidden layers are ReLU, leaky ReLU or identity. It may have about eight
        inputs, or more if its first layer is narrow or is the only hidden layer.
    box
        A ``(low, high)`` for each input. Any end may be infinite.
    layers
        Use only this many hidden layers.
    limit
        The most regions to allow. By default 5,000,000 with one input and 500,000 with more, or
        fewer if counting them would take more than seconds. A larger limit allows more work.

    Raises
    ------
    TooManyRegionsError
        As soon as the limit is passed. `count_occupied` works at any size.
    PrecisionError
        If the count cannot be settled.

    Examples
    --------
    relu(x) - relu(-x) is just x, but its units still switch at 0:

    >>> line = Network([[[1], [-1]], [[1, -1]]], [[0, 0], [0]])
    >>> count_regions(line, [(-1, 1)])
    2
    >>> net = Network.random([4, 8, 3], bias_scale=0.5)
    >>> count_regions(net, [(-np.inf, np.inf)] * 4)
    163
    """
    question = Question.checked(net, box, layers, limit)
    if _can_sweep(question):
        problem = Problem(question)
        with suppress(CloseCallError):
            if question.n_inputs == 1:
                return sweep(problem, Intervals.from_box(problem.local_box))
            return sweep(problem, Polygons.from_box(problem.local_box))
    elif known := count_by_formula(question):
        if limit is not None and known > limit:
            raise TooManyRegionsError(limit)
        return known
    return len(_find(question))


def find_regions(
    net: Network, box: ArrayLike, *, layers: int | None = None, limit: int | None = None
) -> Regions:
    """List the activation regions in a box: each one's on/off pattern, and a point inside it.

    Parameters
    ----------
    net, box, layers, limit
        As for `count_regions`.

    Examples
    --------
    >>> net = Network([[[1, 1, 1]], [[1]]], [[-1], [0]])
    >>> regions = find_regions(net, [(0, np.inf)] * 3)
    >>> regions.patterns.ravel(), regions.points.sum(axis=1) > 1
    (array([ True, False]), array([ True, False]))
    """
    return _find(Question.checked(net, box, layers, limit))


def count_pieces(
    net: Network, box: ArrayLike, *, layers: int | None = None, limit: int | None = None
) -> int:
    """Count the linear pieces in a box: the largest connected sets with one affine map.

    Regions join into one piece when they share a side, not just a corner, and all the outputs
    agree. For a sigmoid or softmax network the outputs meant are the logits.

    Parameters
    ----------
    net, box, layers, limit
        As for `count_regions`. The limit is on the regions, which have to be found first.

    Examples
    --------
    >>> line = Network([[[1], [-1]], [[1, -1]]], [[0, 0], [0]])
    >>> count_pieces(line, [(-1, 1)])
    1
    """
    question = Question.checked(net, box, layers, limit)
    if _can_sweep(question):
        return _partition(question, separate_outputs=False).n_pieces
    cells = _subdivide(question)
    first, second, _ = cells.faces.neighbours()
    is_bend = bends_between(_switches(Problem(question), cells.unit_signs), None, first, second)
    return int(components(len(cells.faces), first[~is_bend], second[~is_bend]).max()) + 1


def partition(
    net: Network, box: ArrayLike, *, layers: int | None = None, limit: int | None = None
) -> Partition:
    """Cut an interval or a rectangle into the network's activation regions, ready to be drawn.

    Parameters
    ----------
    net
        A network with one or two inputs, whose hidden layers are ReLU, leaky ReLU or identity.
        For more inputs, see `find_regions` and `slice_through`.
    box
        ``[(low, high)]``, where either end may be infinite, or
        ``[(x_low, x_high), (y_low, y_high)]``.
    layers
        Use only this many hidden layers. The next layer's pre-activations then take the place
        of the outputs.
    limit
        As for `count_regions`.

    Returns
    -------
    Partition
        The cells with their patterns and affine maps, the cuts and the decision boundary.

    Examples
    --------
    >>> absolute = Network([[[1], [-1]], [[1, 1]]], [[0, 0], [0]])
    >>> cells = partition(absolute, [(-2, 3)])
    >>> len(cells), cells.cuts, cells.slopes.ravel()
    (2, array([0.]), array([-1.,  1.]))
    """
    question = Question.checked(net, box, layers, limit)
    if not _can_sweep(question):
        raise ValueError(
            "partition gives corners to draw, so it needs one input, or two in a finite box. This "
            f"network has {question.n_inputs}. Use slice_through(net, points) to study it along a "
            "line or a plane. count_regions and find_regions take more inputs and infinite sides."
        )
    return _partition(question, separate_outputs=net.output == "sigmoid")


def _can_sweep(question: Question) -> bool:
    d = question.n_inputs
    return d == 1 or (d == 2 and bool(np.isfinite(question.box).all()))


def _subdivide(question: Question) -> Subdivision:
    return Subdivision(question, Budget(question))


def _find(question: Question) -> Regions:
    if all(slope == 1 for slope in question.slopes):
        signs = np.ones((1, sum(len(b) for b in question.biases[:-1])), dtype=np.int8)
        return Regions(signs, lambda: question.inner_box.mean(axis=1)[None])
    merge = question.slopes[0] == 1
    # A box with many sides is slow to cut, so sift the whole space if that is the smaller job.
    bounded = np.isfinite(question.box).any(axis=1).sum()
    most = math.prod(zaslavsky(question.n_inputs, len(b)) for b in question.biases[:-1])
    if bounded > (FEW_SIDES if most <= FEW_REGIONS else MOST_DIMENSIONS):
        try:
            signs, points = sift(question, Budget(question))
        except PrecisionError:
            if question.n_inputs > MOST_DIMENSIONS:
                raise
        else:
            regions = Regions(signs, lambda: points, merge)
            if len(regions) > question.limit:
                raise TooManyRegionsError(question.limit)
            return regions
    cells = _subdivide(question)
    return Regions(cells.unit_signs, cells.points, merge)


def _partition(question: Question, separate_outputs: bool) -> Partition:
    problem = Problem(question)
    cells: Intervals | Polygons
    with suppress(CloseCallError):
        if question.n_inputs == 1:
            cells, maps = _collect(problem, Intervals.from_box(problem.local_box))
        else:
            cells, maps = _collect(problem, Polygons.from_box(problem.local_box))
        return Partition(problem, cells, maps, separate_outputs)

    exact = _subdivide(question)
    signs, neighbours = exact.unit_signs, None
    if question.n_inputs == 1:
        cells, signs = trace_intervals(problem, exact)
    else:
        cells, neighbours = trace_polygons(problem, exact)
    switches, widest = _switches(problem, signs), max(len(b) for b in question.biases)
    maps = _joined([switches.output_maps(block) for block in blocks(len(cells), widest)])
    return Partition(problem, cells, maps, separate_outputs, signs, neighbours)


def _switches(problem: Problem, signs: Signs) -> Switches:
    return Switches(problem.layers, np.empty((problem.n_inputs, 0)), signs)


def _collect(problem: Problem, box: Cells) -> tuple[Cells, Maps]:
    parts, outputs, stored = [], [], 0

    def keep(cells: Cells, maps: Maps) -> None:
        nonlocal stored
        parts.append(cells)
        outputs.append(Maps(maps.coefficients, maps.scales))
        # With many outputs, the maps could fill the memory before the limit is reached.
        if stored <= MOST_UNCOUNTED < stored + maps.scales.size:
            sweep(problem, box)
        stored += maps.scales.size

    sweep(problem, box, keep)
    return box.join(parts), _joined(outputs)


def _joined(parts: list[Maps]) -> Maps:
    return Maps(np.hstack([m.coefficients for m in parts]), np.hstack([m.scales for m in parts]))
