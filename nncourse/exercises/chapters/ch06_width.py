"""Chapter 6: width."""

import math

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    extremes,
    floats,
    normal,
)


def count_pieces(w: Array, b: Array, beta: Array, low: float, high: float) -> int:
    """How many straight pieces the sum of beta * relu(w * x + b) has between low and high.

    >>> count_pieces(np.ones(3), np.array([0.0, -1.0, -5.0]), np.array([1.0, -2.0, 1.0]), -2, 2)
    3
    """
    turns: dict[float, float] = {}  # the change of slope at each knot
    for j in np.flatnonzero(w):
        knot = -b[j] / w[j]
        if low < knot < high:
            turns[knot] = turns.get(knot, 0) + beta[j] * abs(w[j])
    bends = [knot for knot in turns if turns[knot] != 0]
    return len(bends) + 1


def _piece_inputs(rng: Generator) -> Cases:
    yield *floats([1, 1, 1], [0, -1, -5], [1, -2, 1]), -2.0, 2.0
    yield *floats([1, 2], [-1, -2], [1, 1]), 0.0, 3.0
    yield *floats([1, -1], [0, 0], [1, -1]), -1.0, 1.0
    yield *floats([1, -1], [0, 0], [1, 1]), -1.0, 1.0
    yield *floats([1, 1, 2, 0], [0, -1, -1, 3], [1, 1, 1, 1]), 0.0, 1.0
    yield *floats([1, 2, 1], [-1, -2, 1], [2, -1, 0]), -4.0, 4.0
    yield rng.choice([-2.0, -1.0, 1.0, 2.0], 12), rng.permutation(12) - 5.5, np.ones(12), -4.0, 4.0
    for scaled in [[1, 3, 4], [2]]:
        yield from extremes((*floats([1, 1, 1], [0, -1, -5], [1, -2, 1]), -2.0, 2.0), scaled)
    yield *floats([1, 1, 1], [0, 0, 0], [1e7, 2e7, -3e7]), -1.0, 1.0
    yield *floats([1, 1], [-1e7, -2e7], [1, 1]), 0.0, 3e7


COUNT_PIECES = Exercise(
    name="count-pieces",
    chapter=6,
    title="At most one more piece than units",
    function=count_pieces,
    prompt=r"""
    The function $\sum_j \beta_j\,\mathrm{relu}(w_j x + b_j)$ with $M$ units has **at most** $M + 1$
    straight pieces. As $x$ increases past unit $j$'s knot, the slope changes by $\beta_j |w_j|$.
    There are fewer pieces if knots lie out of range, coincide, or cancel.

    Write `count_pieces(w, b, beta, low, high)`, where the three arrays have shape `(M,)`. Return
    the number of pieces from `low` to `high`. A knot exactly at either end makes no new piece,
    and a unit with $w_j = 0$ has no knot. The numbers are chosen so that you can safely use `==`.

    For example, knots at 0, 1 and 5 give 3 pieces from $-2$ to $2$. And
    $\mathrm{relu}(x) - \mathrm{relu}(-x)$ has only 1, since its two changes of slope cancel.
    """,
    inputs=_piece_inputs,
    hints=(
        "Count the places where the slope really changes, then add one.",
        "Find each knot $-b_j / w_j$, and keep those strictly between `low` and `high`.",
        "For each distinct knot, add up `beta[j] * abs(w[j])` over its units. Count it if not 0.",
    ),
    mistakes=(
        Mistake(" + 1", "", "This is the number of bends. There is one more piece than that."),
        Mistake("low < knot < high", "True", "You have counted knots that lie outside the range."),
        Mistake(
            "< knot <", "<= knot <=", "A knot at the very end of the range makes no new piece."
        ),
        Mistake(
            " if turns[knot] != 0",
            "",
            "You have counted a knot at which the slope does not change, because its units cancel.",
        ),
        Mistake(
            "abs(w[j])",
            "w[j]",
            "A unit with a negative weight switches off at its knot, so the change is beta * |w|.",
        ),
    ),
)


def join_the_dots(t: Array, y: Array) -> Array:
    """The beta for which y[0] + the sum of beta[j] * relu(x - t[j]) passes through every point.

    >>> join_the_dots(np.array([0.0, 1.0, 3.0]), np.array([1.0, 3.0, 1.0]))
    array([ 2., -3.])
    """
    slopes = np.diff(y) / np.diff(t)
    return np.diff(slopes, prepend=0)


def _dot_inputs(rng: Generator) -> Cases:
    yield floats([0, 1, 3], [1, 3, 1])
    yield floats([-1, 1], [0, 5])
    yield floats([0, 1, 2, 3], [2, 4, 6, 8])
    for m in [5, 12]:
        yield np.cumsum(rng.integers(1, 6, m)) / 4 - 2, normal(rng, m)
    for scaled in [[1], [0, 1]]:
        yield from extremes(floats([0, 1, 3], [1, 3, 2]), scaled)


JOIN_THE_DOTS = Exercise(
    name="join-the-dots",
    chapter=6,
    title="Universal approximation, by construction",
    function=join_the_dots,
    prompt=r"""
    To approximate a curve, pick points $(t_0, y_0), \dots, (t_M, y_M)$ on it and join them with
    straight lines. A network with one unit starting at each point but the last does just that:

    $$f(x) = y_0 + \sum_{j=1}^{M} \beta_j \, \mathrm{relu}(x - t_{j-1}).$$

    Write `join_the_dots(t, y)`. Both have shape `(M + 1,)`, and `t` is increasing but may be
    unevenly spaced. Return $\beta_1, \dots, \beta_M$, shape `(M,)`, for which $f$ passes through
    every point.

    For example, the lines through $(0, 1)$, $(1, 3)$ and $(3, 1)$ have slopes $2$ and $-1$. The
    answer is $\beta = (2, -3)$.
    """,
    inputs=_dot_inputs,
    hints=(
        "Once a unit is on, it stays on. What is the slope of $f$ between $t_1$ and $t_2$?",
        r"Each $\beta_j$ is the change in slope at $t_{j-1}$. To the left of $t_0$ the slope is 0.",
        "The slopes are `np.diff(y) / np.diff(t)`. Take their differences, with a 0 in front.",
    ),
    mistakes=(
        Mistake(
            "np.diff(slopes, prepend=0)",
            "slopes",
            """These are the slopes. Earlier units stay on, so each beta is only the
            change in slope.""",
        ),
        Mistake(" / np.diff(t)", "", "A slope is the rise divided by the gap, and the gaps vary."),
        Mistake(", prepend=0", "", "The first unit is missing. It takes the slope up from 0."),
    ),
)


def width_needed(curvature: float, length: float, tolerance: float) -> int:
    """The fewest equal pieces that are sure to come within the tolerance of a curve.

    >>> width_needed(2.0, 1.0, 0.02)
    4
    """
    pieces = length * math.sqrt(curvature / (8 * tolerance))
    return max(1, math.ceil(pieces))


def _tolerance_inputs(rng: Generator) -> Cases:
    yield from [(2.0, 1.0, 0.02), (1.0, 6.28, 0.01), (8.0, 2.0, 0.25), (0.0, 5.0, 0.1)]
    yield from [(3.0, 0.5, 1e-3), (39.5, 2.0, 3e-6)]
    yield 2.0, 1.0, 0.2499999999  # one piece is very nearly enough
    yield from extremes((2.0, 1.0, 0.02), [0, 2])


WIDTH_NEEDED = Exercise(
    name="width-for-accuracy",
    chapter=6,
    title="The width for a given accuracy",
    function=width_needed,
    prompt=r"""
    Suppose that a curve's second derivative is never larger in size than $C$. Joining $M + 1$
    evenly spaced points on it, across an interval of a given length, takes $M$ units and makes
    an error of at most

    $$\frac{C}{8} \left(\frac{\text{length}}{M}\right)^2.$$

    Write `width_needed(curvature, length, tolerance)`, where `curvature` is $C$. Return the
    smallest whole number $M \ge 1$ for which this bound is no more than `tolerance`.

    For example, $x^2$ on $[0, 1]$ has $C = 2$. Three units give a bound of $0.028$ and four give
    $0.016$, so a tolerance of $0.02$ needs 4.
    """,
    inputs=_tolerance_inputs,
    hints=(
        "Set the bound equal to the tolerance, and solve for $M$.",
        r"""$M = \text{length} \cdot \sqrt{C / (8 \cdot \text{tolerance})}$, which is seldom whole.
        Which way is safe to round?""",
        "Round up with `np.ceil`, and use `max` to return at least 1 when $C = 0$.",
    ),
    mistakes=(
        Mistake("math.ceil", "int", "You have rounded down, which leaves the error too large."),
        Mistake("math.ceil", "round", "Always round up: the nearest whole number may be too few."),
        Mistake("math.sqrt", "", "The error falls with the square of M, so M needs a square root."),
        Mistake("max(1,", "max(0,", "Even a straight line needs one piece: return at least 1."),
    ),
)
