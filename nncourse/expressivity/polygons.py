"""The cells of a network with two inputs: convex polygons, cut many at a time.

A new corner is found by intersecting two lines, not by interpolating between two old corners.
Errors then do not pile up from cut to cut, and a tiny cell in a huge box keeps all its digits.
"""

from collections.abc import Sequence
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from nncourse.expressivity.rounding import TOLERANCE, Floats, Indices, Maps, Mask, evaluate, runs
from nncourse.expressivity.ties import Ties

# What is known about a corner, as rows of a table.
XY = slice(0, 2)
SLIDES = slice(2, 6)  # two vectors: how far rounding may have slid it along each of its lines
POINT = slice(0, 6)  # both of those
LINE = slice(6, 12)  # the side that leaves it, a x + b y + c = 0: a, b, c, then their margins
LAYER = 12  # which layer made that side: 0 for the box, and negated for one of its two cells

MOST_TESTS = 2**17  # corners to test against lines in one go, which bounds the memory in use

Number = TypeVar("Number", bound=np.generic)


class Polygons:
    """n convex polygons.

    `table` has shape (13, total), one column a corner: first the ``counts[0]`` corners of polygon
    0, anticlockwise, then those of polygon 1, and so on.
    """

    def __init__(self, table: Floats, counts: Indices) -> None:
        self.table = table
        self.counts = counts
        self.starts = counts.cumsum() - counts

    @classmethod
    def from_box(cls, box: Floats) -> Self:
        (left, right), (bottom, top) = box
        lines = np.array([[0, 1, 0, 1], [1, 0, 1, 0], [-bottom, -right, -top, -left]])
        table = np.zeros((13, 4))
        table[XY] = [left, right, right, left], [bottom, bottom, top, top]
        table[LINE] = np.vstack([lines, TOLERANCE * np.abs(lines)])
        return cls(table, np.array([4]))

    @classmethod
    def through(cls, corners: Floats, counts: Indices, layers: Indices) -> Self:
        """The polygons with these corners, shape (2, total), and sides made by these layers."""
        polygons = cls(np.zeros((13, counts.sum())), counts)
        table, (x, y) = polygons.table, corners
        next_x, next_y = corners[:, polygons._following()]
        a, b = y - next_y, next_x - x
        line = np.array([a, b, -(a * (x + next_x) + b * (y + next_y)) / 2])
        scales = np.abs([a, b, np.abs(a * x) + np.abs(b * y)])
        table[XY], table[LINE], table[LAYER] = corners, _lines(line, scales), layers
        table[SLIDES][[0, 3]] = TOLERANCE * np.abs(corners)
        return polygons

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(np.hstack([p.table for p in parts]), np.hstack([p.counts for p in parts]))

    def __len__(self) -> int:
        return len(self.counts)

    def take(self, which: Indices) -> Self:
        counts = self.counts[which]
        return type(self)(self.table.take(runs(self.starts[which], counts), axis=1), counts)

    def corners(self) -> Floats:
        """The corners, shape (n, most corners, 2). A short row repeats its last corner."""
        steps = np.minimum(np.arange(self.counts.max()), self.counts[:, None] - 1)
        corners: Floats = self.table[XY].T[self.starts[:, None] + steps]
        return corners

    def centres(self) -> Floats:
        """The mean of each polygon's corners, shape (2, n)."""
        centres: Floats = np.add.reduceat(self.table[XY], self.starts, axis=1) / self.counts
        return centres

    def volumes(self) -> Floats:
        """Each polygon's area, by the shoelace formula."""
        x, y = self.table[XY] - self.table[XY, self.starts.repeat(self.counts)]
        following = self._following()
        areas: Floats = np.add.reduceat(x * y[following] - y * x[following], self.starts) / 2
        return areas

    def cuts(self) -> tuple[Floats, Floats]:
        """Each side that two polygons share, shape (k, 2, 2), and the layer that made it."""
        sides = np.flatnonzero(self.table[LAYER] > 0)
        return self._segments(sides), self.table[LAYER, sides]

    def neighbours(self) -> tuple[Indices, Indices, Floats]:
        """Each pair of polygons that share a side, and that side, shape (k, 2, 2).

        The network is continuous, so a cut that reaches a side carries on beyond it. Neighbours
        therefore share whole sides, and can be matched by their midpoints.
        """
        sides = np.flatnonzero(self.table[LAYER])
        ends = self._following()[sides]
        points = self.table[XY]
        blur = np.abs(self.table[SLIDES]).reshape(2, 2, -1).sum(axis=0)
        first, second = _coinciding(
            points[:, sides] + points[:, ends], blur[:, sides] + blur[:, ends]
        )
        owner = np.arange(len(self)).repeat(self.counts)[sides]
        return owner[first], owner[second], self._segments(sides[first])

    def cut(self, maps: Maps, layer: int, ties: Ties, most: int) -> tuple[Self, Indices] | None:
        """Cut each polygon wherever one of its functions changes sign.

        Returns the parts and the polygon that each came from, or None if there are more than
        `most`. In each round, every polygon is halved by one of the lines that still cross it.
        """
        owner, unit = np.divmod(np.flatnonzero(self._may_cross(maps)), maps.coefficients.shape[2])
        # Neat networks list their lines in order, and taking them so would shave off one sliver a
        # round. Taking multiples of the highest powers of two first (4, 2, 6, 1, ...) halves them.
        unit = unit[np.lexsort([-((unit + 1) & ~unit), owner])]
        lines = _lines(*maps.pick(owner, unit))
        # A task is some polygons, their parents, and pairs of a polygon and a line to try on it.
        tasks = [(self, np.arange(len(self)), owner, np.arange(len(owner)))]
        parts, parts_parents, total = [], [], len(self)
        while tasks:
            cells, parents, owner, line = tasks.pop()
            if len(cells) > 1 and len(owner) * int(cells.counts.max()) > MOST_TESTS:
                middle = len(cells) // 2
                for half in np.split(np.arange(len(cells)), [middle]):
                    own = (half[0] <= owner) & (owner <= half[-1])
                    tasks.append((cells.take(half), parents[half], owner[own] - half[0], line[own]))
                continue

            signs = cells._signs(owner, lines.take(line, axis=1), ties)
            crossing = np.flatnonzero(signs.max(axis=0) - signs.min(axis=0) == 2)
            pending = np.bincount(owner[crossing], minlength=len(cells))
            finished, active = np.flatnonzero(pending == 0), np.flatnonzero(pending)
            if len(finished):
                parts.append(cells.take(finished))
                parts_parents.append(parents[finished])
            if len(active) == 0:
                continue
            total += len(active)
            if total > most:
                return None

            pending = pending[active]
            chosen = crossing[pending.cumsum() - pending]
            halves = cells._halve(active, lines[:, line[chosen]], signs[:, chosen], layer)
            rest = line[crossing[crossing != chosen.repeat(pending)]]
            owner = np.arange(len(halves)).repeat(_twice(pending - 1))
            tasks.append((halves, _twice(parents[active]), owner, _twice(rest)))
        return self.join(parts), np.concatenate(parts_parents)

    def clip(self, maps: Maps, keep_zero: Mask) -> tuple[Self, Indices]:
        """The part of each polygon where its one function is positive, and which have one.

        Where the function is zero throughout, `keep_zero` decides.
        """
        lines = _lines(maps.coefficients[:, :, 0], maps.scales[:, :, 0])
        signs = self._signs(np.arange(len(self)), lines)
        above, below = signs.max(axis=0) > 0, signs.min(axis=0) < 0
        whole = np.flatnonzero(~below & (above | keep_zero))
        crossed = np.flatnonzero(above & below)
        if len(crossed) == 0:
            return self.take(whole), whole
        halves = self._halve(crossed, lines[:, crossed], signs[:, crossed], layer=1)
        parts = [self.take(whole), halves.take(np.arange(len(crossed)))]
        return self.join(parts), np.concatenate([whole, crossed])

    def _may_cross(self, maps: Maps) -> Mask:
        """A quick first test: does the line meet the rectangle around the polygon? Shape (n, m)."""
        low = np.minimum.reduceat(self.table[XY], self.starts, axis=1)
        high = np.maximum.reduceat(self.table[XY], self.starts, axis=1)
        radius = (high - low) / 2 + TOLERANCE * (np.abs(low) + np.abs(high))
        swing = np.einsum("dnm,dn->nm", np.abs(maps.coefficients[:2]), radius)
        meets: Mask = np.abs(evaluate(maps.coefficients, (low + high) / 2)) < swing
        return meets

    def _signs(self, which: Indices, lines: Floats, ties: Ties | None = None) -> NDArray[np.int8]:
        """The side of its line that each corner is on: 1, -1, or 0 if rounding could explain it.

        The shape is (most corners, len(which)). A short column starts round its polygon again.
        """
        counts = self.counts[which]
        steps = np.arange(counts.max(initial=1))[:, None] % counts
        x, y, dx1, dy1, dx2, dy2 = self.table[POINT].take(self.starts[which] + steps, axis=1)
        a, b, c, margin_a, margin_b, margin_c = lines
        value = a * x + b * y + c
        margin = margin_a * np.abs(x) + margin_b * np.abs(y) + margin_c
        margin += np.abs(a * dx1 + b * dy1) + np.abs(a * dx2 + b * dy2)
        signs: NDArray[np.int8] = np.subtract(value > margin, value < -margin, dtype=np.int8)
        if ties and not signs.all():
            ties.note_corners(margin[signs == 0])
        return signs

    def _halve(self, which: Indices, lines: Floats, signs: NDArray[np.int8], layer: int) -> Self:
        """Cut each chosen polygon along its line. All the positive halves come first."""
        n, counts, starts = len(which), self.counts[which], self.starts[which]
        # Walk round from a negative corner, and note the first and last positive ones.
        begin = signs.argmin(axis=0)
        steps = (np.arange(len(signs))[:, None] - begin) % counts
        first = begin + np.where(signs > 0, steps, len(signs)).min(axis=0)
        last = begin + np.where(signs > 0, steps, 0).max(axis=0)
        # The line passes just before `first` and just after `last`: through a corner, or a side.
        on_entry = signs[(first - 1) % counts, np.arange(n)] == 0
        on_exit = signs[(last + 1) % counts, np.arange(n)] == 0
        n_positive = last - first + 1
        n_kept = np.concatenate([n_positive, counts - n_positive - on_entry - on_exit])

        # Each half is one end of the cut, a run of old corners, then the other end of the cut.
        # It starts as a copy of that run, with one more old corner at each end to overwrite.
        sizes = n_kept + 2
        walk = runs(np.concatenate([first - 1, last + on_exit]), sizes)
        columns = _twice(starts).repeat(sizes) + walk % _twice(counts).repeat(sizes)
        halves = type(self)(self.table.take(columns, axis=1), sizes)
        table, opening, closing = halves.table, halves.starts, halves.starts + sizes - 1
        lines = _twice(lines)
        new = np.flatnonzero(~np.concatenate([on_entry, on_exit]))
        table[POINT, opening[new]] = _meet(table[LINE, opening[new]], lines[:, new])
        table[POINT, closing] = table[POINT, np.concatenate([opening[n:], opening[:n]])]
        table[LINE, closing] = lines
        table[LAYER, closing[:n]], table[LAYER, closing[n:]] = layer, -layer
        return halves

    def _following(self) -> Indices:
        """For each column of the table, the column of the next corner round its polygon."""
        following = np.arange(1, self.table.shape[1] + 1)
        following[self.starts + self.counts - 1] = self.starts
        return following

    def _segments(self, sides: Indices) -> Floats:
        segments: Floats = self.table[XY].T[np.stack([sides, self._following()[sides]], axis=1)]
        return segments


def _lines(coefficients: Floats, scales: Floats) -> Floats:
    """Stack k functions, shape (3, k), on their margins, at a size that is safe to multiply."""
    powers = np.frexp(scales.max(axis=0))[1]
    return np.vstack([np.ldexp(coefficients, -powers), TOLERANCE * np.ldexp(scales, -powers)])


def _meet(one: Floats, other: Floats) -> Floats:
    """Where pairs of lines meet, and the two slides of each such point. Shape (6, k)."""
    (a, b, c), (p, q, r) = one[:3], other[:3]
    aq, bp = a * q, b * p
    determinant = aq - bp
    x = (b * r - c * q) / determinant
    # Reading y off the flatter line keeps the point on both, even if they are nearly parallel.
    flatter = np.where(np.abs(aq) < np.abs(bp), one[:3], other[:3])
    y = -(flatter[0] * x + flatter[2]) / flatter[1]
    # Each line may be off by its margin, which slides the point along the other line.
    size_x, size_y = np.abs(x), np.abs(y)
    u = (one[3] * size_x + one[4] * size_y + one[5]) / determinant
    v = (other[3] * size_x + other[4] * size_y + other[5]) / determinant
    return np.array([x, y, u * q, -u * p, v * b, -v * a])


def _coinciding(points: Floats, blur: Floats) -> tuple[Indices, Indices]:
    """The pairs of points, shape (2, k), that are equal to within their blur."""
    # Sort along a direction that no tidy network favours, so that few points share a position.
    direction = np.array([1.0, np.e / 4])
    position, reach = direction @ points, 2 * direction @ blur
    order = np.argsort(position)
    position, reach = position[order], reach[order]
    low = np.searchsorted(position, position - reach, side="left")
    counts = np.searchsorted(position, position + reach, side="right") - low
    i, j = np.arange(len(order)).repeat(counts), runs(low, counts)
    # The blurrier point of a pair is sure to find the other, so only that one reports it.
    reports = (reach[i] > reach[j]) | ((reach[i] == reach[j]) & (i < j))
    i, j = order[i[reports]], order[j[reports]]
    same = (np.abs(points[:, i] - points[:, j]) <= blur[:, i] + blur[:, j]).all(axis=0)
    return i[same], j[same]


def _twice(array: NDArray[Number]) -> NDArray[Number]:
    return np.concatenate([array, array], axis=-1)
