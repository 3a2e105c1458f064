"""The cells of a network with two inputs: convex polygons, cut many at a time."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from nncourse.expressivity.quick.chords import count_segments, cut_along_chords
from nncourse.expressivity.quick.corners import (
    LAYER,
    LINE,
    POINT,
    SLIDES,
    XY,
    as_lines,
    blur_of,
    meet,
    sides_of,
)
from nncourse.expressivity.quick.ties import CloseCallError, Ties
from nncourse.expressivity.rounding import (
    TOLERANCE,
    Floats,
    Indices,
    Maps,
    Mask,
    Signs,
    evaluate,
    runs,
)

MOST_TESTS = 2**16  # corners to test against lines in one go, which bounds the memory in use
MOST_CHORDS = 16  # to cut a polygon along in one round: the work grows with the square of this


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
        lines = np.array([[0, -1, 0, 1], [1, 0, -1, 0], [-bottom, right, top, -left]])
        table = np.zeros((13, 4))
        table[XY] = [left, right, right, left], [bottom, bottom, top, top]
        table[LINE] = np.concatenate([lines, TOLERANCE * np.abs(lines)])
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
        table[XY], table[LINE], table[LAYER] = corners, as_lines(line, scales), layers
        table[SLIDES][[0, 3]] = TOLERANCE * np.abs(corners)
        return polygons

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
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
        points, blur = self.table[XY], blur_of(self.table[POINT])
        first, second = _coinciding(
            points[:, sides] + points[:, ends], blur[:, sides] + blur[:, ends]
        )
        owner = np.arange(len(self)).repeat(self.counts)[sides]
        return owner[first], owner[second], self._segments(sides[first])

    def cut(self, maps: Maps, layer: int, ties: Ties, most: int) -> tuple[Self, Indices] | None:
        """Cut each polygon wherever one of its functions changes sign.

        Returns the parts and the polygon that each came from, or None if there are more than
        `most`. Each round cuts every polygon by some of the lines that still cross it.
        """
        owner, unit = self._may_cross(maps)
        # Neat networks list their lines in order, and taking them so would shave off only slivers.
        # Taking multiples of the highest powers of two first (4, 2, 6, 1, ...) spreads the cuts.
        unit = unit[np.lexsort([-((unit + 1) & ~unit), owner])]
        lines = as_lines(*maps.pick(owner, unit))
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

            crossing, signs = cells._crossing(owner, lines.take(line, axis=1))
            owner, line = owner[crossing], line[crossing]
            now = np.arange(len(owner)) - np.searchsorted(owner, owner) < MOST_CHORDS
            smaller, source = cells._split(owner[now], lines[:, line[now]], signs[:, now], layer)
            total += len(smaller) - len(cells)
            if total > most:
                return None
            if now.all():
                parts.append(smaller)
                parts_parents.append(parents[source])
                continue
            waiting = np.bincount(owner[~now], minlength=len(cells))
            line = line[~now][runs((waiting.cumsum() - waiting)[source], waiting[source])]
            owner = np.arange(len(smaller)).repeat(waiting[source])
            tasks.append((smaller, parents[source], owner, line))
        return self.join(parts), np.concatenate(parts_parents)

    def count_new_parts(self, maps: Maps) -> int | None:
        """How many parts `cut` would add, without making them. None if that is too much at once."""
        owner, unit = self._may_cross(maps)
        lines = as_lines(*maps.pick(owner, unit))
        crossing, signs = self._crossing(owner, lines)
        owner = owner[crossing]
        n_earlier = np.arange(len(owner)) - np.searchsorted(owner, owner)
        if n_earlier.sum() > 2 * MOST_TESTS:
            return None
        chords, ends = self._chords(owner, lines.take(crossing, axis=1), signs, layer=1)
        return count_segments(chords, ends, n_earlier)

    def clip(self, maps: Maps, keep_zero: Mask) -> tuple[Self, Indices]:
        """The part of each polygon where its one function is positive, and which have one.

        Where the function is zero throughout, `keep_zero` decides.
        """
        lines = as_lines(maps.coefficients[:, :, 0], maps.scales[:, :, 0]).repeat(self.counts, 1)
        here, _ = sides_of(self.table[POINT], lines)
        following = here[self._following()]
        highest, lowest = (end.reduceat(here, self.starts) for end in (np.maximum, np.minimum))
        kept = (highest > 0) | ((lowest == 0) & keep_zero)
        # A corner stays unless it is negative, and is followed by a new one if its side crosses.
        crosses = here * following < 0
        copies = np.add(here >= 0, crosses, dtype=np.intp) * kept.repeat(self.counts)
        table, last = self.table.repeat(copies, axis=1), copies.cumsum() - 1
        table[POINT, last[crosses]] = meet(self.table[LINE, crosses], lines[:, crosses])
        leaves = (copies > 0) & (following < 0)
        table[LINE, last[leaves]], table[LAYER, last[leaves]] = lines[:, leaves], 1
        return type(self)(table, np.add.reduceat(copies, self.starts)[kept]), np.flatnonzero(kept)

    def _may_cross(self, maps: Maps) -> tuple[Indices, Indices]:
        """A quick first test: the pairs of a polygon and a line that meets its bounding box."""
        low = np.minimum.reduceat(self.table[XY], self.starts, axis=1)
        high = np.maximum.reduceat(self.table[XY], self.starts, axis=1)
        reach = np.abs(low) + np.abs(high)
        radius = (high - low) / 2 + TOLERANCE * reach
        swing = np.einsum("dnm,dn->nm", np.abs(maps.coefficients[:2]), radius)
        swing += maps.margins(reach)
        meets: Mask = np.abs(evaluate(maps.coefficients, (low + high) / 2)) < swing
        return np.divmod(np.flatnonzero(meets), meets.shape[1])

    def _crossing(self, which: Indices, lines: Floats) -> tuple[Indices, Signs]:
        """The k lines that cross their polygons, and the side of them that each corner is on.

        The sides have shape (most corners, k). A short column starts round its polygon again.
        """
        counts = self.counts[which]
        corners = self.starts[which] + np.arange(counts.max(initial=1))[:, None] % counts
        signs, margins = sides_of(self.table[POINT].take(corners, axis=1), lines)
        if margins[signs == 0].any():
            raise CloseCallError
        crossing = np.flatnonzero(signs.max(axis=0) - signs.min(axis=0) == 2)
        return crossing, signs.take(crossing, axis=1)

    def _split(
        self, owner: Indices, lines: Floats, signs: Signs, layer: int
    ) -> tuple[Self, Indices]:
        """Cut along lines that cross their owners. Returns the parts, and where each came from."""
        if len(owner) == 0:
            return self, np.arange(len(self))
        chords, ends = self._chords(owner, lines, signs, layer)
        table, counts, source = cut_along_chords(
            np.concatenate([self.table, chords], axis=1),
            np.concatenate([self.table[POINT].take(self._following(), axis=1), ends], axis=1),
            np.concatenate([np.arange(len(self)).repeat(self.counts), owner]),
            len(owner),
        )
        return type(self)(table, counts), source

    def _chords(
        self, owner: Indices, lines: Floats, signs: Signs, layer: int
    ) -> tuple[Floats, Floats]:
        """The lines' stretches inside their owners: a table of their starts, and their ends."""
        # A chord leaves the side after the last positive corner, for the side before the first.
        k, counts, starts = len(owner), self.counts[owner], self.starts[owner]
        each, steps = np.arange(k), np.arange(len(signs))[:, None]
        next_signs = signs[(steps + 1) % counts, each]
        leaves = ((signs > 0) & (next_signs <= 0)).argmax(axis=0)
        enters = ((signs <= 0) & (next_signs > 0)).argmax(axis=0)
        sides = self.table[LINE].take(np.concatenate([starts + leaves, starts + enters]), axis=1)
        ends = meet(sides, np.concatenate([lines, lines], axis=1))
        if not signs.all():
            at_corner = np.concatenate([next_signs[leaves, each], signs[enters, each]]) == 0
            corners = np.concatenate([starts + (leaves + 1) % counts, starts + enters])
            ends[:, at_corner] = self.table[POINT, corners[at_corner]]
        return np.concatenate([ends[:, :k], lines, np.full((1, k), layer)]), ends[:, k:]

    def _following(self) -> Indices:
        """For each column of the table, the column of the next corner round its polygon."""
        following = np.arange(1, self.table.shape[1] + 1)
        following[self.starts + self.counts - 1] = self.starts
        return following

    def _segments(self, sides: Indices) -> Floats:
        segments: Floats = self.table[XY].T[np.stack([sides, self._following()[sides]], axis=1)]
        return segments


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
