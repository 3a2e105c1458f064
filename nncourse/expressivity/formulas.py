"""One hidden layer in general position, whose count is known without any cutting."""

import math
from itertools import combinations

import numpy as np

from nncourse.expressivity.bounds import zaslavsky
from nncourse.expressivity.question import Question
from nncourse.expressivity.rounding import Floats, blocks

MOST_ENTRIES = 10**8  # in all the determinants that are checked
CLEAR = 1e-12  # a determinant of unit rows that is larger than this is not zero, nor meant to be


def count_by_formula(question: Question) -> int | None:
    """The number of regions, or None if no formula is sure to apply."""
    if (
        len(question.slopes) != 1
        or question.slopes == [1]
        or not question.weights[0].any(axis=1).all()
    ):
        return None
    W, b, box = question.weights[0], question.biases[0], question.box
    width, d = W.shape
    if width <= d:
        independent = np.linalg.svd(_unit_rows(W), compute_uv=False).min() > 1e-6
        return 2**width if independent and _all_meet_inside(question) else None
    if np.isinf(box).all() and _in_general_position(np.column_stack([b, W])):
        return zaslavsky(d, width)
    return None


@np.errstate(all="ignore")
def _all_meet_inside(question: Question) -> bool:
    """Whether independent units are all zero at a point in the box. Every pattern is next to it."""
    W, b, box = question.weights[0], question.biases[0], question.box
    if np.isinf(box).all():
        return True
    # From the middle, step in turn to the nearest such point and to the nearest well in the box.
    middle, half = question.inner_box.mean(axis=1), np.diff(question.inner_box)
    inverse = half * np.linalg.pinv(W * half.T, rtol=0)
    x, reach = middle, 0.49 * half[:, 0]
    for _ in range(50):
        x = x.clip(middle - reach, middle + reach)
        x = x - inverse @ (W @ x + b)
    miss = np.abs(W @ x + b) + 1e-12 * (np.abs(W) @ np.abs(x) + np.abs(b))
    doubt = 2 * np.abs(inverse) @ miss
    return bool(((box[:, 0] < x - doubt) & (x + doubt < box[:, 1])).all())


def _in_general_position(rows: Floats) -> bool:
    """Whether every d planes, given as rows (b, w), meet in one point that no other passes."""
    size = rows.shape[1]
    rows = _unit_rows(np.vstack([np.eye(1, size), rows]))  # the first is the plane at infinity
    n = math.comb(len(rows), size)
    if n * size**2 > MOST_ENTRIES or n > 10**6:
        return False
    choices = np.fromiter(combinations(range(len(rows)), size), dtype=(np.int32, size), count=n)
    determinants = (np.linalg.det(rows[choices[block]]) for block in blocks(n, size**2))
    return all((np.abs(values) > CLEAR).all() for values in determinants)


def _unit_rows(rows: Floats) -> Floats:
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
