"""Find vertices and their signs in Python's integers, which never round.

Every float is a whole number times a power of two, and multiplying a layer by a positive number
changes no sign. So each layer can be restated in whole numbers.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nncourse.expressivity.rounding import ROUNDING, Floats, Indices, Signs, looks_rounded

Integers: TypeAlias = NDArray[np.object_]

CANCELLED = 2**40  # how many times smaller than its biases a value must be to be a coincidence


@dataclass(frozen=True)
class Stage:
    """A layer in homogeneous coordinates, where the point x is (w, w x) for any w > 0.

    With w = 0 that is a direction: a point at infinity. Row 0 of `matrix` passes w on, and column
    0 holds the biases. Each row is a *plane*, and the planes of all stages are numbered in turn.
    """

    matrix: Floats
    slope: float  # the negative slope of the activation that follows
    first: int  # the number of the plane in row 0
    n_sides: int = 0  # how many rows after row 0 are sides of the box, and not units

    @property
    def planes(self) -> slice:
        return slice(self.first, self.first + len(self.matrix))

    @property
    def units(self) -> Indices:
        """The planes that are hidden units."""
        return np.arange(self.first + 1 + self.n_sides, self.planes.stop)

    @cached_property
    def integers(self) -> Integers:
        return as_integers(self.matrix)

    def gates(self, signs: Signs) -> Integers:
        """What the activation multiplies each row by, given the signs of all the planes."""
        below, above = self.slope.as_integer_ratio()
        gates = np.array([above if self.slope == 1 else 0, above, below], dtype=object)
        return gates[signs[:, self.planes]]


class ExactVertices:
    """n vertices, each given by d planes that meet there and by its signs so far, (n, planes)."""

    def __init__(self, stages: list[Stage], planes: Indices, signs: Signs) -> None:
        self.stages = stages
        self.gates = [stage.gates(signs) for stage in stages[:-1]]
        self.maps = affine_maps(stages, signs)
        # The planes fix a line through the origin. Any sign that is not zero tells which half.
        self.rows = np.arange(len(signs))[:, None]
        self.planes, witness = planes, (signs != 0).argmax(axis=1)[:, None]
        self.system = self.maps[self.rows, np.hstack([planes, witness])]
        target = np.zeros(self.system.shape[:2], dtype=object)
        target[:, -1:] = signs[self.rows, witness]
        self.points, _ = solve(self.system, target)

    def value(self, plane: int) -> Integers:
        """A positive multiple of a plane's value at each vertex."""
        values: Integers = (self.maps[:, plane] * self.points).sum(axis=1)
        return values

    @cached_property
    def values(self) -> Integers:
        """The same for all the planes, shape (n, planes)."""
        values: Integers = (self.maps @ self.points[:, :, None])[:, :, 0]
        return values

    def scales(self) -> Integers:
        """The sum of the sizes of the terms in each of the last stage's `values`.

        A term that is itself the result of heavy cancellation counts at its own scale.
        """
        scales: Integers = np.abs(self.points) @ np.abs(self.stages[0].integers).T
        for (before, stage), gates in zip(pairwise(self.stages), self.gates, strict=True):
            sizes = np.abs(self.values[:, before.planes])
            sizes = np.where(32 * len(before.matrix) * sizes < scales, scales, sizes)
            scales = (sizes * np.abs(gates)) @ np.abs(stage.integers).T
        return scales

    def is_coincidence(self, plane: int) -> NDArray[np.bool_]:
        """Whether the rounding in the weights explains why a plane misses each vertex.

        Changing a weight moves the vertex as well as the plane. So take from the plane the
        multiples of the vertex's own planes that leave it flat, and backpropagate what is left.
        """
        multiples, scale = solve(self.system.transpose(0, 2, 1), self.maps[:, plane])
        seeds = np.zeros(self.maps.shape[:2], dtype=object)
        seeds[self.rows, self.planes] = -multiples[:, :-1]
        seeds[:, plane] += scale
        values = self.values

        # For each unit: what all its terms, and its bias alone, contribute to the gap.
        slack, terms, biases = np.zeros(len(scale), dtype=object), [], []
        delta = seeds[:, self.stages[-1].planes]
        for l in range(len(self.stages) - 1, -1, -1):
            stage, before = self.stages[l], self.stages[l - 1]
            a = values[:, before.planes] * self.gates[l - 1] if l else self.points
            sizes, units = np.abs(stage.integers), slice(1 + stage.n_sides, None)
            rounded = np.abs(delta) @ (sizes * looks_rounded(stage.matrix))
            slack = slack + (rounded * np.abs(a)).sum(axis=1)
            terms.append(np.abs(delta[:, units]) * (np.abs(a) @ sizes[units].T))
            biases.append(np.abs(delta[:, units]) * (np.abs(a[:, :1]) * sizes[units, 0]))
            if l:
                back = delta @ stage.integers
                if looks_rounded(before.slope):
                    slack = slack + np.abs(back * a * (values[:, before.planes] < 0)).sum(axis=1)
                delta = seeds[:, before.planes] + back * self.gates[l - 1]
        gap = np.abs(scale * self.value(plane))
        # Far from the origin the slack drowns whole biases, but that does not make them cancel.
        involved = np.hstack(terms) * CANCELLED > slack[:, None]
        bias = np.where(involved, np.hstack(biases), 0).sum(axis=1)
        cancels = (bias == 0) | (gap * CANCELLED <= bias)
        return np.asarray((gap * round(1 / ROUNDING) <= slack) & cancels)


def affine_maps(stages: list[Stage], signs: Signs) -> Integers:
    """Each plane's coefficients where the units have these signs. Shape (n, planes, d + 1)."""
    maps = [np.broadcast_to(stages[0].integers, (len(signs), *stages[0].matrix.shape))]
    for before, stage in pairwise(stages):
        maps.append(stage.integers @ (before.gates(signs)[:, :, None] * maps[-1]))
    return np.hstack(maps)


def solve(A: Integers, b: Integers) -> tuple[Integers, Integers]:
    """Whole numbers x, (n, k), and s > 0, (n,), with A x = s b, by Bareiss's elimination."""
    table, each = np.dstack([A, b]), np.arange(len(A))
    previous = np.ones((len(A), 1, 1), dtype=object)
    for j in range(A.shape[1]):
        best = j + (table[:, j:, 0] != 0).argmax(axis=1)
        row = table[each, best]
        table[each, best] = table[:, j]
        pivot = row[:, :1, None]
        table = (pivot * table[:, :, 1:] - table[:, :, :1] * row[:, None, 1:]) // previous
        table[:, j], previous = row[:, 1:], pivot
    scale = previous[:, 0, 0]
    return table[:, :, 0] * np.sign(scale)[:, None], np.abs(scale)


def strictly_inside(rows: Integers) -> Integers | None:
    """A point v with every entry of rows @ v above zero, or None if there is none.

    There is none just when a mixture of the rows is zero. The simplex method looks for that
    mixture, with Bland's rule against going round in circles. If it fails, its prices give v.
    """
    m, k = rows.shape
    # Rows of a like size lead to a point that is well clear of them all.
    bits = np.array([int(size).bit_length() for size in np.abs(rows).max(axis=1)], dtype=object)
    table = np.zeros((k + 2, m + k + 2), dtype=object)
    table[:k, :m], table[k, :m], table[k, -1] = (rows << (bits.max() - bits)[:, None]).T, 1, 1
    table[:-1, m:-1] = np.eye(k + 1, dtype=object)
    table[-1] = table.sum(axis=0)
    basis, previous = list(range(m, m + k + 1)), 1
    while table[-1, -1] > 0:
        useful = np.flatnonzero(table[-1, :m] > 0)
        if len(useful) == 0:
            return np.asarray(-table[-1, m : m + k])
        j = useful[0]
        options = np.flatnonzero(table[:-1, j] > 0)
        i = min((Fraction(table[i, -1], table[i, j]), basis[i], i) for i in options)[2]
        row = table[i]
        table = (row[j] * table - table[:, [j]] * row) // previous
        table[i], basis[i], previous = row, j, row[j]
    return None


def as_integers(values: Floats) -> Integers:
    """The values times one power of two that makes them all whole."""
    ratios = [value.as_integer_ratio() for value in values.ravel().tolist()]
    common = max(denominator for _, denominator in ratios)
    whole = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.array(whole, dtype=object).reshape(values.shape)


def quotients(top: Integers, bottom: Integers | int) -> Floats:
    """top / bottom, each rounded once. Overflow gives infinity, and underflow never gives zero."""

    def quotient(a: int, b: int) -> float:
        try:
            return a / b or (a != 0) * 5e-324
        except OverflowError:
            return np.inf

    return np.asarray(np.frompyfunc(quotient, 2, 1)(top, bottom), dtype=np.float64)
