"""Points and lines in the plane, with how far rounding may have moved them.

A new corner is found by intersecting two lines, not by interpolating between two old corners.
Errors then do not pile up from cut to cut, and a tiny cell in a huge box keeps all its digits.
"""

import numpy as np

from nncourse.expressivity.rounding import TOLERANCE, Floats, Signs

# What is known about a corner of a polygon, as rows of a table.
XY = slice(0, 2)
SLIDES = slice(2, 6)  # two vectors: how far rounding may have slid it along each of its lines
POINT = slice(0, 6)  # both of those
ABC = slice(6, 9)  # the side that leaves it, with a x + b y + c > 0 inside
LINE = slice(6, 12)  # those, then their margins
LAYER = 12  # which layer made that side: 0 for the box, and negated for one of its two cells
SIDE = slice(6, 13)  # all that is known about the side


def as_lines(coefficients: Floats, scales: Floats) -> Floats:
    """Stack k functions, shape (3, k), on their margins, at a size that is safe to multiply."""
    powers = np.frexp(scales.max(axis=0))[1]
    lines: Floats = np.ldexp(np.concatenate([coefficients, TOLERANCE * scales]), -powers)
    return lines


def sides_of(points: Floats, lines: Floats) -> tuple[Signs, Floats]:
    """The side of its line that each point is on, and the margin within which that is 0.

    `points` has shape (6, ..., k), and `lines` has shape (6, k).
    """
    x, y, dx1, dy1, dx2, dy2 = points
    a, b, c, margin_a, margin_b, margin_c = lines
    value = a * x + b * y + c
    margin = margin_a * np.abs(x) + margin_b * np.abs(y) + margin_c
    margin += np.abs(a * dx1 + b * dy1) + np.abs(a * dx2 + b * dy2)
    return np.subtract(value > margin, value < -margin, dtype=np.int8), margin


def meet(one: Floats, other: Floats) -> Floats:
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


def blur_of(points: Floats) -> Floats:
    """How far each point, shape (6, k), may be off in x and in y. Shape (2, k)."""
    slides = np.abs(points[SLIDES])
    return slides[:2] + slides[2:]
