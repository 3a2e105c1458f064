"""Carry the cells through the network, one layer at a time.

On a cell where no earlier unit switches, each pre-activation of the next layer is an affine
function of the input. Cut the cell where those functions are zero, and the same holds of the
layer after. Cells go depth first, a block at a time, so few of their maps are in memory at once.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from nncourse.expressivity.intervals import Intervals
from nncourse.expressivity.polygons import Polygons
from nncourse.expressivity.problem import Layer, Problem
from nncourse.expressivity.refusals import TooManyRegionsError
from nncourse.expressivity.rounding import WIDE, Floats, Indices, Maps, blocks, evaluate
from nncourse.expressivity.ties import Ties

Cells = TypeVar("Cells", Intervals, Polygons)


def sweep(
    problem: Problem, box: Cells, ties: Ties, with_outputs: bool
) -> Iterator[tuple[Cells, Maps]]:
    """Yield every region, in blocks, with the outputs' maps. Intervals come from left to right.

    Without `with_outputs` the last step is skipped, and the maps are not to be used.
    """
    layers, limit, total = problem.layers, problem.question.limit, 1
    # Each entry is a layer's number l, and a way to get a block of cells with the maps of z^l.
    stack: list[tuple[int, Callable[[], tuple[Cells, Maps]]]]
    stack = [(1, lambda: (box, layers[0].own_maps()))]
    while stack:
        l, get_block = stack.pop()
        cells, maps = get_block()
        if l % 16 == 0 and np.abs(maps.coefficients).max() > 2.0**800:
            raise ValueError(f"The slopes are about to overflow at layer {l}. Use fewer layers.")
        if l < len(layers):
            ties.note_maps(l, maps)
        parents = np.arange(len(cells))
        if l < len(layers) and layers[l].slope_before != 1:
            total -= len(cells)
            parts = cells.cut(maps, l, ties, most=limit - total)
            if parts is None:
                raise TooManyRegionsError(limit)
            cells, parents = parts
            total += len(cells)
        if l >= (len(layers) if with_outputs else len(layers) - 1):
            yield cells, maps
        else:
            steps = _steps(cells, parents, maps.coefficients, layers[l])
            stack.extend((l + 1, step) for step in reversed(steps))


def _steps(
    cells: Cells, parents: Indices, z: Floats, layer: Layer
) -> list[Callable[[], tuple[Cells, Maps]]]:
    """Plan to take the cells through `layer`, given the maps z before it on their parents."""
    centres = cells.centres()
    if z.shape[:2] == (2, 1) and z.shape[2] > WIDE:
        maps = running_sums(z[:, 0], centres[0], layer)

        def look_up(block: Indices) -> tuple[Cells, Maps]:
            coefficients, scales = maps.coefficients[:, block], maps.scales[:, block]
            return cells.take(block), Maps(coefficients, scales, maps.cancelled)

        return [partial(look_up, block) for block in blocks(len(cells), len(layer.biases))]

    def work_out(block: Indices) -> tuple[Cells, Maps]:
        incoming = z.take(parents[block], axis=1)
        gates = layer.gates(evaluate(incoming, centres[:, block]))
        return cells.take(block), layer.apply(incoming, gates)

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
