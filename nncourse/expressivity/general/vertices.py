"""The value of each unit at each vertex, in floating point with a bound on its error.

A sign is trusted if the value is well clear of the bound, or if both are zero. The rest go to
`exact`. The bounds also allow for the rounding in the weights, so that coincidences go there too.
"""

import math
from collections.abc import Iterator

import numpy as np

from nncourse.expressivity.general.budget import Budget
from nncourse.expressivity.general.exact import ExactVertices, Stage, quotients
from nncourse.expressivity.general.faces import Faces, Links
from nncourse.expressivity.rounding import ROUNDING, TINY, Floats, Indices, Mask, Signs, floored

EPSILON = 2.0**-52
FRESH = 64 * ROUNDING  # the relative error allowed for a vertex that was found exactly
BATCH = 2**17  # the most products of integers to hold at once


class Vertices:
    """The vertices of some `Faces`, as a network's stages are taken in turn.

    Attributes
    ----------
    values, errors
        Shape (n, d + 1 + m): the homogeneous coordinates, then the m rows of the current stage.
    signs
        Shape (n, planes): the side of each plane so far that a vertex is on, and 0 for the rest.
    """

    def __init__(self, stages: list[Stage], faces: Faces, axes: Indices, budget: Budget) -> None:
        self.stages, self.faces, self.budget = stages, faces, budget
        self.depth, self.n_coordinates = 1, len(axes)
        n = len(faces.first_signs)
        self.signs = np.zeros((n, stages[-1].planes.stop), dtype=np.int8)
        self.signs[:, axes] = faces.first_signs
        self.values = np.zeros((n, len(axes) + len(stages[0].matrix)))
        self.errors = np.full_like(self.values, np.inf)
        self.refresh(np.arange(n))

    @property
    def coordinates(self) -> Floats:
        return self.values[:, : self.n_coordinates]

    def signs_at(self, plane: int) -> Signs:
        """Work out and record the side of a plane that each vertex is on."""
        column = self._column(plane)
        value, error = self.values[:, column].copy(), self.errors[:, column].copy()
        signs = np.subtract(value > 0, value < 0, dtype=np.int8)
        doubtful = np.flatnonzero(~(np.abs(value) > 4 * error) & (error != 0))
        for which, exact in self._exactly(doubtful):
            signs[which] = np.sign(exact.value(plane))
        for which, exact in self._exactly(doubtful[signs[doubtful] != 0]):
            is_coincidence = exact.is_coincidence(plane)
            signs[which[is_coincidence]] = 0
            # The bounds of the others were too wide to be of use, and would infect new vertices.
            self._store(which, exact, ~is_coincidence)
        on = doubtful[signs[doubtful] == 0]
        self.values[on, column] = self.errors[on, column] = 0
        self.signs[:, plane] = signs
        return signs

    def add(self, plane: int, ends: Links) -> None:
        """Add the vertex at which a plane crosses each edge, given its (above, below) ends."""
        column = self._column(plane)
        p, q = self.values[ends[0]], self.values[ends[1]]
        p_error, q_error = self.errors[ends[0]], self.errors[ends[1]]
        height, depth = np.abs(p[:, [column]]), np.abs(q[:, [column]])
        span, noise = height + depth, p_error[:, [column]] + q_error[:, [column]]
        s, t = depth / span, height / span
        # The errors in the plane's two values slide the new vertex along the edge.
        slide = (s * p_error[:, [column]] + t * q_error[:, [column]]) / (span - noise)
        slide = np.where(span > noise, slide.clip(TINY, 1), 1)
        errors = slide * (np.abs(q - p) + p_error + q_error)
        p, q = s * p, t * q
        errors += s * p_error + t * q_error + 4 * EPSILON * (np.abs(p) + np.abs(q))
        values = p + q
        w = np.where(values[:, :1] > 0, values[:, :1], 1)
        values, errors = values / w, floored(errors / w)
        values[:, column] = errors[:, column] = 0
        signs = np.sign(self.signs[ends[0]] + self.signs[ends[1]])

        for table, rows in ((self.values, values), (self.errors, errors), (self.signs, signs)):
            # Growing in place avoids a second copy. No view of these arrays outlives a cut.
            table.resize((len(table) + len(rows), table.shape[1]), refcheck=False)
            table[len(table) - len(rows) :] = rows

    def keep(self, kept: Mask) -> None:
        self.values, self.errors = self.values[kept], self.errors[kept]
        self.signs = self.signs[kept]

    def advance(self) -> None:
        """Go through the activation and the next stage."""
        before, stage = self.stages[self.depth - 1 : self.depth + 1]
        k, self.depth = self.n_coordinates, self.depth + 1
        gates = np.where(self.signs[:, before.planes] < 0, before.slope, 1.0)
        a = gates * self.values[:, k:]
        errors = floored(np.abs(gates)) * self.errors[:, k:]
        errors += (2 * ROUNDING + a.shape[1] * EPSILON) * np.abs(a)
        errors = floored(floored(errors) @ floored(np.abs(stage.matrix)).T)
        self.values = _table(self.values[:, :k], a @ stage.matrix.T)
        self.errors = _table(self.errors[:, :k], errors)
        self.signs[:, stage.first] = self.signs[:, 0]

    def blurred(self) -> Indices:
        """The vertices whose coordinates cannot be promised even six correct digits."""
        errors = self.errors[:, : self.n_coordinates]
        return np.flatnonzero(~(errors <= 1e-6 * np.abs(self.coordinates)).all(axis=1))

    def refresh(self, chosen: Indices) -> None:
        """Find some vertices exactly, which rids them of the errors that have built up."""
        for which, exact in self._exactly(chosen):
            self._store(which, exact, np.ones(len(which), dtype=bool))

    def _column(self, plane: int) -> int:
        return self.n_coordinates + plane - self.stages[self.depth - 1].first

    def _exactly(self, chosen: Indices) -> Iterator[tuple[Indices, ExactVertices]]:
        stages, k = self.stages[: self.depth], self.n_coordinates
        products = k * (k * k + len(stages[0].matrix) + sum(s.matrix.size for s in stages[1:]))
        if len(chosen):
            self.budget.spend(products=len(chosen) * products)
        step = math.ceil(BATCH / products)
        for start in range(0, len(chosen), step):
            which = chosen[start : start + step]
            planes = self.faces.planes[0][which].astype(np.intp)
            yield which, ExactVertices(stages, planes, self.signs[which])

    def _store(self, which: Indices, exact: ExactVertices, wanted: Mask) -> None:
        which, points = which[wanted], exact.points[wanted]
        size = np.where(points[:, :1] > 0, points[:, :1], np.abs(points).max(axis=1)[:, None])
        # The whole numbers are too large by the same factor as the row that only passes on w.
        factor = math.prod(s.integers[0, 0] for s in exact.stages)
        factor *= math.prod(s.slope.as_integer_ratio()[1] for s in exact.stages[:-1])
        z, scales = exact.values[wanted, exact.stages[-1].planes], exact.scales()[wanted]
        x = quotients(points, size)
        values = np.hstack([x, quotients(z, size * factor)])
        scales = np.hstack([np.abs(x), quotients(scales, size * factor)])
        settled = np.hstack([x == 0, z == 0]) | (self.errors[which] == 0)
        self.values[which] = np.where(settled, 0, values)
        self.errors[which] = np.where(settled, 0, np.maximum(FRESH * scales, TINY))


def _table(left: Floats, right: Floats) -> Floats:
    """The two side by side, stored row by row so that more rows can be added."""
    return np.ascontiguousarray(np.hstack([left, right]))
