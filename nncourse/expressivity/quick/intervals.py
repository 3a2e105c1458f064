"""The cells of a network with one input: intervals, cut many at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nncourse.expressivity.quick.ties import Ties
from nncourse.expressivity.rounding import TOLERANCE, Floats, Indices, Maps, Mask

# What is known about an end: where it is, how far rounding may have moved it, and which layer
# made it (0 for the box).
X, BLUR, LAYER = range(3)


@dataclass(frozen=True)
class Intervals:
    """n intervals. `left` and `right` describe their ends, and have shape (3, n)."""

    left: Floats
    right: Floats

    @classmethod
    def from_box(cls, box: Floats) -> Self:
        left, right = np.zeros((2, 3, 1))
        left[X], right[X] = box[0]
        return cls(left, right)

    @classmethod
    def between(cls, x: Floats, layers: Indices) -> Self:
        """The intervals between points that are in order, made by these layers."""
        ends = np.array([x, np.where(np.isinf(x), 0, TOLERANCE * np.abs(x)), layers])
        return cls(ends[:, :-1], ends[:, 1:])

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(np.hstack([p.left for p in parts]), np.hstack([p.right for p in parts]))

    def __len__(self) -> int:
        return len(self.left[X])

    def take(self, which: Indices) -> Self:
        return type(self)(self.left.take(which, axis=1), self.right.take(which, axis=1))

    @property
    def counts(self) -> Indices:
        """How many corners each interval has."""
        return np.full(len(self), 2)

    def corners(self) -> Floats:
        """The two ends, shape (n, 2, 1)."""
        return np.stack([self.left[X], self.right[X]], axis=1)[:, :, None]

    def centres(self) -> Floats:
        """A point well inside each interval, even an unbounded one. Shape (1, n)."""
        low, high = self.left[X], self.right[X]
        if np.isinf(low).any() or np.isinf(high).any():
            ends = np.abs([low, high])
            far = 1 + 3 * np.where(np.isinf(ends), 0.0, ends).max(axis=0)
            low, high = np.maximum(low, -far), np.minimum(high, far)
        centres: Floats = (low + high)[None] / 2
        return centres

    def volumes(self) -> Floats:
        """Each interval's length."""
        lengths: Floats = self.right[X] - self.left[X]
        return lengths

    def cuts(self) -> tuple[Floats, Floats]:
        """The points between intervals that are in order, shape (k, 1, 1), and their layers."""
        return self.left[X, 1:, None, None], self.left[LAYER, 1:]

    def neighbours(self) -> tuple[Indices, Indices, Floats]:
        """Each pair of intervals that touch, and the point between them, shape (k, 1, 1)."""
        order = np.argsort(self.left[X], kind="stable")
        return order[:-1], order[1:], self.left[X, order[1:], None, None]

    def cut(self, maps: Maps, layer: int, ties: Ties, most: int) -> tuple[Self, Indices] | None:
        """Cut each interval wherever one of its functions changes sign.

        Returns the parts from left to right and the interval that each came from, or None if
        there are more than `most`.
        """
        x, blur, inside = self._zeros(maps)
        for end in (self.left, self.right):
            with np.errstate(invalid="ignore"):
                both = blur + end[BLUR][:, None]
                tied = np.flatnonzero(np.abs(x - end[X][:, None]) < 2 * both)
            ties.note_knots(layer, x.take(tied), end[X].take(tied // x.shape[1]), both.take(tied))
        found = np.flatnonzero(inside)
        owner, x, blur = found // inside.shape[1], x.take(found), blur.take(found)
        # The intervals are in order, so sorting all the knots together leaves `owner` as it is.
        order = np.argsort(x, kind="stable")
        x, blur = x[order], blur[order]
        distinct = np.ones(len(x), dtype=bool)
        gaps, both = np.diff(x), blur[1:] + blur[:-1]
        distinct[1:] = gaps > both
        tied = np.flatnonzero(gaps < 2 * both)
        ties.note_knots(layer, x[tied], x[tied + 1], both[tied])
        owner, x, blur = owner[distinct], x[distinct], blur[distinct]
        if len(self) + len(x) > most:
            return None

        parents = np.arange(len(self)).repeat(1 + np.bincount(owner, minlength=len(self)))
        parts = self.take(parents)
        before = owner + np.arange(len(x))  # the part that ends at each knot
        for row, value in ((X, x), (BLUR, blur), (LAYER, layer)):
            parts.right[row][before] = parts.left[row][before + 1] = value
        return parts, parents

    def clip(self, maps: Maps, keep_zero: Mask) -> tuple[Self, Indices]:
        """The part of each interval where its one function is positive, and which have one.

        Where the function is zero throughout, `keep_zero` decides.
        """
        x, blur, inside = (array[:, 0] for array in self._zeros(maps))
        slope, intercept = maps.coefficients[:, :, 0]
        value = slope * self.centres()[0] + intercept
        left, right = self.left.copy(), self.right.copy()
        for end, moves in ((left, inside & (slope > 0)), (right, inside & (slope < 0))):
            end[X, moves], end[BLUR, moves] = x[moves], blur[moves]
        kept = np.flatnonzero(inside | (value > 0) | ((value == 0) & keep_zero))
        return type(self)(left, right).take(kept), kept

    def _zeros(self, maps: Maps) -> tuple[Floats, Floats, Mask]:
        """Where each function is zero, its blur, and whether that is clearly inside. All (n, m)."""
        (slope, intercept), (slope_scale, intercept_scale) = maps.coefficients, maps.scales
        # A flat function gives infinity or NaN here, and then fails both comparisons.
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            x = -intercept / slope
            blur = TOLERANCE * (slope_scale * np.abs(x) + intercept_scale) / np.abs(slope)
            inside = x - blur > (self.left[X] + self.left[BLUR])[:, None]
            inside &= x + blur < (self.right[X] - self.right[BLUR])[:, None]
        return x, blur, inside
