"""Choose independent rows and columns of the first layer, to drop directions that it ignores."""

import numpy as np

from nncourse.expressivity.general.exact import as_integers, quotients
from nncourse.expressivity.rounding import ROUNDING, Floats, Indices, looks_rounded


def pivots(matrix: Floats, most: int, preferred: int = 0) -> tuple[Indices, Indices]:
    """As many independent rows and columns as the rank, or `most` + 1 if the rank is higher.

    The first `preferred` rows are used where they can be. The elimination is exact, and what is
    left of an entry counts as zero only if the rounding in the weights explains it.
    """
    rows: list[int] = []
    columns: list[int] = []
    if matrix.any():
        # Balance the rows and columns, so that the units they are measured in do not matter.
        for axis in (1, 0):
            matrix = np.ldexp(matrix, -np.frexp(np.abs(matrix).max(axis, keepdims=True))[1])
        if min(matrix.shape) > most:  # a clearly high rank is seen far sooner in floating point
            mixed = matrix @ np.random.default_rng(0).normal(size=(matrix.shape[1], most + 1))
            if np.linalg.matrix_rank(mixed, rtol=1e-8) > most:
                return np.arange(most + 1), np.arange(most + 1)
        left, previous = as_integers(np.append(matrix, 1.0)), 1
        left, one = left[:-1].reshape(matrix.shape), left[-1]
        slack = ROUNDING * np.abs(matrix) * looks_rounded(matrix)
        while len(rows) <= most:
            sizes = np.abs(quotients(left, one * previous))
            real = np.where(sizes > slack, sizes, 0)
            if not real.any():
                break
            candidates = real[:preferred] if real[:preferred].any() else real
            i, j = divmod(int(candidates.argmax()), matrix.shape[1])
            down, across = sizes[:, [j]] / sizes[i, j], sizes[i] / sizes[i, j]
            slack = slack + down * slack[i] + (slack[:, [j]] + down * slack[i, j]) * across
            left, previous = (left[i, j] * left - left[:, [j]] * left[i]) // previous, left[i, j]
            rows.append(i)
            columns.append(j)
    return np.array(rows, dtype=np.intp), np.sort(np.array(columns, dtype=np.intp))
