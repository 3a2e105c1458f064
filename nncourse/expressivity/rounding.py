"""How the sweep tells a true zero from rounding error.

Each computed number travels with its *scale*: the sum of the absolute values of the terms that
were added up to make it. Rounding error is proportional to the scale, not to the result. So
0.1 + 0.2 - 0.3, which comes out as 6e-17 at scale 0.6, is zero, while a weight of 1e-30 is not.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Signs: TypeAlias = NDArray[np.int8]

ROUNDING = 2.0**-50
"""A weight that `looks_rounded` may be off by this fraction of itself."""

TOLERANCE = 1e-13
"""A number counts as zero when it is at most this fraction of its scale."""

TINY = 1e-150  # the least error bound but zero, so that a product of two cannot underflow

BLOCK = 2**18  # cells times units in a block: enough to keep NumPy busy, and only megabytes
WIDE = 32  # the number of units above which the short cuts for wide layers pay


class Maps:
    """One affine function of the d inputs for each of n cells and m units.

    Both arrays have shape (d + 1, n, m): the d slopes come first, then the intercept.
    `cancelled` is the largest scale of any coefficient that was taken to be zero.
    """

    def __init__(self, coefficients: Floats, scales: Floats, cancelled: float = 0.0) -> None:
        self.cancelled = cancelled
        self.coefficients = coefficients
        self._scales = scales

    @staticmethod
    def cleaned(coefficients: Floats, scales: Floats) -> "Maps":
        """Set to zero, in place, the coefficients whose terms cancelled.

        Left alone, their rounding error would pass for signal in the next layer.
        """
        cancelled = np.abs(coefficients) < TOLERANCE * scales
        if not cancelled.any():
            return Maps(coefficients, scales)
        largest = scales[cancelled].max()
        coefficients[cancelled] = scales[cancelled] = 0.0
        return Maps(coefficients, scales, largest)

    @property
    def scales(self) -> Floats:
        return self._scales

    def margins(self, reach: Floats) -> Floats | float:
        """The rounding in each function, (n, m), at points no further out than `reach`, (d, n)."""
        return TOLERANCE * evaluate(self.scales, reach)

    def sizes(self) -> Floats | None:
        """What each coefficient adds to the next layer's scales, if that is not just its own size.

        One that has lost many digits to cancellation passes on its whole scale.
        """
        sizes = np.abs(self.coefficients)
        lost = _has_lost_digits(sizes, self.scales)
        return np.where(lost, self.scales, sizes) if lost.any() else None

    def pick(self, cell: Indices, unit: Indices) -> tuple[Floats, Floats]:
        """The coefficients and scales for k pairs of a cell and a unit, both (d + 1, k)."""
        return self.coefficients[:, cell, unit], self.scales[:, cell, unit]


class _MapsFromTerms(Maps):
    """Maps that work out their scales on demand. In a wide layer, few are ever needed."""

    def __init__(self, coefficients: Floats, incoming: Floats, W: Floats, b: Floats) -> None:
        self.coefficients, self.cancelled = coefficients, 0.0
        self._terms = incoming, W, b  # all absolute values

    @cached_property
    def scales(self) -> Floats:
        return _affine(*self._terms)

    def margins(self, reach: Floats) -> float:
        return 0.0  # no digits have been lost, so the rounding in the points themselves covers it

    def sizes(self) -> None:
        return None

    def pick(self, cell: Indices, unit: Indices) -> tuple[Floats, Floats]:
        incoming, W, b = self._terms
        if len(cell) > 8 * incoming.shape[1]:
            return super().pick(cell, unit)
        scales = np.vecdot(incoming.take(cell, axis=1), W[unit])
        scales[-1] += b[unit]
        return self.coefficients[:, cell, unit], scales


def weighted_sums(incoming: Floats, sizes: Floats, W: Floats, b: Floats) -> Maps:
    """The maps of W a + b, shape (d + 1, n, m), from a's maps and sizes, (d + 1, n, m_in)."""
    coefficients = _affine(incoming, W, b)
    W, b = np.abs(W), np.abs(b)
    if min(W.shape) > WIDE:
        # If nothing cancels against the largest scale in any cell, and no unit loses digits more
        # often than chance would have it, the rest can wait.
        largest, found = _affine(sizes.max(axis=1, keepdims=True), W, b), np.abs(coefficients)
        sample = found[:, :: 1 + found.shape[1] // 64]
        is_steady = _has_lost_digits(sample, largest).mean(axis=1).max() < 0.25
        if is_steady and not (found < TOLERANCE * largest).any():
            return _MapsFromTerms(coefficients, sizes, W, b)
    return Maps.cleaned(coefficients, _affine(sizes, W, b))


def _has_lost_digits(sizes: Floats, scales: Floats) -> Mask:
    """Whether terms have cancelled far more than random ones do in a layer of this width."""
    return sizes < scales / (32 * max(8, sizes.shape[2]))


def _affine(incoming: Floats, W: Floats, b: Floats) -> Floats:
    n_rows, n, m_in = incoming.shape
    sums = (incoming.reshape(n_rows * n, m_in) @ W.T).reshape(n_rows, n, len(b))
    sums[-1] += b
    return sums


def evaluate(coefficients: Floats, points: Floats) -> Floats:
    """Each cell's functions, shape (d + 1, n, m), at its point, shape (d, n). Returns (n, m)."""
    values: Floats = np.einsum("dnm,dn->nm", coefficients[:-1], points)
    values += coefficients[-1]
    return values


def looks_rounded(values: ArrayLike) -> Mask:
    """Which numbers need over 42 binary digits. 1/3 and 0.1 do, but not 7, 0.25 or a float32."""
    return np.asarray(np.ldexp(np.frexp(values)[0], 42) % 1 != 0)


def floored(bounds: Floats) -> Floats:
    """Raise the bounds that are not zero to at least `TINY`, in place."""
    np.maximum(bounds, TINY, out=bounds, where=bounds > 0)
    return bounds


def blocks(n: int, width: int) -> Iterator[Indices]:
    """Share the numbers below n into even blocks that suit a layer of the given width."""
    n_blocks = min(n, -(-n * max(width, 16) // BLOCK))
    return (np.arange(n * k // n_blocks, n * (k + 1) // n_blocks) for k in range(n_blocks))


def runs(starts: Indices, counts: Indices) -> Indices:
    """Runs of consecutive numbers, end to end: starts 5, 20 and counts 2, 1 give 5, 6, 20."""
    numbers: Indices = (starts + counts - counts.cumsum()).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers
