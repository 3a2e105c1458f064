"""Carry the cells through the network, one layer at a time.

On a cell where no earlier unit switches, each pre-activation of the next layer is an affine
function of the input. Cut the cell where those functions are zero, and the same holds of the
layer after. Cells go depth first, a block at a time, so few of their maps are in memory at once.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from nncourse.expressivity.quick.intervals import Intervals
from nncourse.expressivity.quick.polygons import Polygons
from nncourse.expressivity.quick.problem import Layer, Problem
from nncourse.expressivity.quick.ties import Ties
from nncourse.expressivity.refusals import TooManyRegionsError
from nncourse.expressivity.rounding import WIDE, Floats, Indices, Maps, blocks, evaluate

Cells = TypeVar("Cells", Intervals, Polygons)


def sweep(
    problem: Problem, box: Cells, collect: Callable[[Cells, Maps], None] | None = None
) -> int:
    """Count the regions, or raise `CloseCallError`.

    `collect` is given them in blocks, with the outputs' maps. Intervals come from left to right.
    """
    layers, limit, ties, total = problem.layers, problem.question.limit, Ties(problem), 1
    # Each entry is a layer's number l, and a way to get a block of cells with the maps of its z.
    stack: list[tuple[int, Callable[[], tuple[Cells, Maps]]]]
    stack = [(1, lambda: (box, layers[0].own_maps()))]
    while stack:
        l, get_block = stack.pop()
        cells, maps = get_block()
        if l % 16 == 0 and np.abs(maps.coefficients).max() > 2.0**800:
            raise ValueError(f"The slopes are about to overflow at layer {l}. Use fewer layers.")
        if l == len(layers):
            if collect:
                collect(cells, maps)
            continue

        ties.note_maps(l, maps)
        is_last, parents = l == len(layers) - 1 and not collect, np.arange(len(cells))
        if layers[l].slope_before != 1:
            added = None
            if is_last and isinstance(cells, Polygons):  # the last parts need only be counted
                added = cells.count_new_parts(maps)
            if added is None and (parts := cells.cut(maps, l, ties, limit - total + len(cells))):
                added, (cells, parents) = len(parts[0]) - len(cells), parts
            if added is None or total + added > limit:
                raise TooManyRegionsError(limit)
            total += added
        if not is_last:
            steps = _steps(cells, parents, maps, layers[l])
            stack.extend((l + 1, step) for step in reversed(steps))
    ties.check()
    return total


def _steps(
    cells: Cells, parents: Indices, before: Maps, layer: Layer
) -> list[Callable[[], tuple[Cells, Maps]]]:
    """Plan to take the cells through `layer`, given the maps before it on their parents."""
    centres, z, sizes = cells.centres(), before.coefficients, before.sizes()
    if z.shape[:2] == (2, 1) and z.shape[2] > WIDE and sizes is None:
        maps = running_sums(z[:, 0], centres[0], layer)

        def look_up(block: Indices) -> tuple[Cells, Maps]:
            coefficients, scales = maps.coefficients[:, block], maps.scales[:, block]
            return cells.take(block), Maps(coefficients, scales, maps.cancelled)

        return [partial(look_up, block) for block in blocks(len(cells), len(layer.biases))]

    def work_out(block: Indices) -> tuple[Cells, Maps]:
        incoming = z.take(parents[block], axis=1)
        gates = layer.gates(evaluate(incoming, centres[:, block]))
        own_sizes = None if sizes is None else sizes.take(parents[block], axis=1)
        return cells.take(block), layer.apply(incoming, gates, own_sizes)

    shares = list(blocks(len(cells), max(layer.weights.shape)))
    if len(centres) == 2 and len(shares) > 1:
        order = _by_neighbourhood(centres)  # nearby cells have the same units off, which saves work
        shares = [order[block] for block in shares]
    return [partial(work_out, block) for block in shares]


def _by_neighbourhood(points: Floats) -> Indices:
    """Order points, shape (2, n), quadrant by quadrant, and likewise within each quadrant."""
    x, y = points.argsort().argsort() / points.shape[1]  # ranks, so that the scale does not matter
    order: Indices = np.lexsort([np.floor(axis * 2**k) for k in (4, 3, 2, 1) for axis in (x, y)])
    return order


def running_sums(z: Floats, centres: Floats, layer: Layer) -> Maps:
    """`layer`'s maps on the parts of one interval, given the maps z before it, shape (2, m).

    From one part to the next only one unit switches, so a wide layer takes m steps and not m^2.
    """
    slope, intercept = z
    with np.errstate(over="ignore"):
        knots = np.divide(-intercept, slope, out=np.zeros_like(slope), where=slope != 0)
    order = np.argsort(knots)
    passed = np.searchsorted(knots[order], centres)
    right = layer.gates(np.where(slope != 0, slope, intercept))  # to the right of each knot
    left = layer.gates(np.where(slope != 0, -slope, intercept))

    def total(z: Floats, left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
        # Summing from both ends means that no term is ever added and then taken away again.
        sums = np.zeros((2, len(order) + 1, len(b)))
        sums[:, 1:] += ((z * right)[:, order, None] * W.T[order]).cumsum(axis=1)
        sums[:, -2::-1] += ((z * left)[:, order, None] * W.T[order])[:, ::-1].cumsum(axis=1)
        sums[-1] += b
        return sums[:, passed]

    terms = (z, left, right, layer.weights, layer.biases)
    return Maps.cleaned(total(*terms), total(*map(np.abs, terms)))
