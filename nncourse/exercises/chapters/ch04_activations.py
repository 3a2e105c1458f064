"""Chapter 4: activation functions."""

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import Array, Cases, Generator, extremes, floats, normal


def relu(z: Array) -> Array:
    """Replace every negative entry of z with 0.

    >>> relu(np.array([-2.0, 0.0, 3.0]))
    array([0., 0., 3.])
    """
    return np.maximum(z, 0)


def _relu_inputs(rng: Generator) -> Cases:
    yield floats([-2, 0, 3])
    yield floats([-1, -0.5])
    yield (normal(rng, 3, 4),)
    yield floats([-1e6, -0.001, 0.001, 1e6])
    yield (normal(rng, 1, 1),)
    yield from extremes(floats([-2, 0, 3]), [0])
    yield (normal(rng, 2, 1, 2),)


RELU = Exercise(
    name="relu",
    chapter=4,
    title="Your network, part 2: the ReLU",
    function=relu,
    prompt=r"""
    The inner layers of your network will use the rectified linear unit, $g(z) = \max(0, z)$.
    It keeps positive numbers and replaces the rest with 0.

    Write `relu(z)`. It takes an array of any shape and returns a new array of the same shape.
    Leave `z` itself as it was: when you come to train the network, you will need it again.

    For example, $(-2, 0, 3)$ becomes $(0, 0, 3)$.
    """,
    inputs=_relu_inputs,
    hints=(
        "Python's `max` and `if` want one number at a time. You need to treat every entry at once.",
        "`np.max` finds the largest entry of one array. `np.maximum` compares two, entry by entry.",
        "Compare `z` with 0 using `np.maximum`. NumPy repeats the 0 to fit the shape of `z`.",
    ),
    mistakes=(
        Mistake(
            "np.maximum(z, 0)",
            "np.max(z, 0)",
            "This is np.max, which picks the largest entry along an axis. You need np.maximum.",
        ),
        Mistake(
            "np.maximum(z, 0)",
            "np.abs(z)",
            "This is the absolute value. A ReLU turns negative numbers into 0, not into positives.",
        ),
        Mistake(
            "np.maximum(z, 0)",
            "z > 0",
            """This says only whether each entry is positive. A ReLU keeps the positive
            value itself.""",
        ),
        Mistake(
            "np.maximum",
            "np.minimum",
            "You have kept the negative entries and replaced the positive ones. Do the opposite.",
        ),
        Mistake(
            "return np.maximum(z, 0)",
            "z[z < 0] = 0\n    return z",
            "The numbers are right, but assigning to entries of z overwrites the pre-activations.",
        ),
    ),
)


def find_knots(w: Array, b: Array) -> Array:
    """Where each unit relu(w[j] * x + b[j]) bends, from left to right.

    >>> find_knots(np.array([2.0, 1.0]), np.array([1.0, 3.0]))
    array([-3. , -0.5])
    """
    bends = w != 0
    return np.sort(-b[bends] / w[bends])


def _knot_inputs(rng: Generator) -> Cases:
    yield floats([2, 1], [1, 3])
    yield floats([-4], [2])
    yield rng.uniform(0.5, 2, 5).round(2) * [1, -1, 1, -1, 1], normal(rng, 5)
    yield floats([1, 0, -2], [-4, 5, 2])
    yield floats([1, 2], [-1, -2])
    for scaled in [[1], [0, 1]]:
        yield from extremes(floats([2, 1], [1, 3]), scaled)


FIND_KNOTS = Exercise(
    name="find-knots",
    chapter=4,
    title="Find the knots",
    function=find_knots,
    prompt=r"""
    A ReLU unit with one input, $\mathrm{relu}(wx + b)$, is flat on one side of a point and a
    sloping line on the other. That point is its knot, and the pre-activation there is 0.

    Write `find_knots(w, b)`. Both arguments have shape `(M,)`, with one entry for each of $M$
    units. Return the knots as an array, sorted from left to right. A unit whose weight is 0 is
    constant and has no knot, so leave it out. If two units share a knot, list it twice.

    For example, $\mathrm{relu}(2x + 1)$ bends at $-0.5$ and $\mathrm{relu}(x + 3)$ at $-3$, so
    `w` $= (2, 1)$ and `b` $= (1, 3)$ give $(-3, -0.5)$.
    """,
    inputs=_knot_inputs,
    hints=(
        "Solve $wx + b = 0$ for $x$.",
        "`w != 0` is an array of true and false. Index `w` and `b` with it before you divide.",
        "With `bends = w != 0`, the knots are `-b[bends] / w[bends]`. Finish with `np.sort`.",
    ),
    mistakes=(
        Mistake("-b[", "b[", "The sign is wrong: w x + b = 0 gives x = -b / w."),
        Mistake(
            " / w[bends]",
            "",
            "The knot is at -b only when the weight is 1. In general the weight moves it too.",
        ),
        Mistake("np.sort", "np.array", "These are the right knots, but they are not sorted."),
        Mistake(
            "-b[bends] / w[bends]",
            "-b / w",
            "A unit with weight 0 never bends. Leave it out before you divide.",
        ),
    ),
)


def sum_of_relus(x: Array, w: Array, b: Array, beta: Array) -> Array:
    """The sum over j of beta[j] * relu(w[j] * x + b[j]), at each x.

    >>> w, b, beta = np.array([[1, 1, 1], [1, -1, 0.5], [0.5, -1, 1.5]])
    >>> sum_of_relus(np.array([0.0, 2.0]), w, b, beta)
    array([1.25, 4.25])
    """
    H = relu(x[:, None] * w + b)  # one row for each x, one column for each unit
    return H @ beta


def _sum_inputs(rng: Generator) -> Cases:
    yield floats([0, 2], [1, 1, 1], [1, -1, 0.5], [0.5, -1, 1.5])
    yield floats([-2, 0, 1], [2], [1], [-1])
    for n, m in [(4, 4), (7, 3), (1, 5)]:
        yield 2 * normal(rng, n), normal(rng, m), normal(rng, m), normal(rng, m)
    yield from extremes(floats([0, 2], [1, 1, 1], [1, -1, 0.5], [0.5, -1, 1.5]), [0, 2])


SUM_OF_RELUS = Exercise(
    name="sum-of-relus",
    chapter=4,
    title="Add up some ReLUs",
    function=sum_of_relus,
    uses=("relu",),
    prompt=r"""
    Take ReLU units as the basis functions in $\sum_j \beta_j h(x; \theta_j)$ and you have a
    network. With $\beta_0 = 0$, it is

    $$f(x) = \sum_{j=1}^{M} \beta_j \, \mathrm{relu}(w_j x + b_j).$$

    Write `sum_of_relus(x, w, b, beta)`. The inputs `x` have shape `(n,)`, and `w`, `b` and
    `beta` have shape `(M,)`. Return $f$ at each input, shape `(n,)`. You can call `relu`.

    For example, $0.5\,\mathrm{relu}(x + 1) - \mathrm{relu}(x - 1) + 1.5\,\mathrm{relu}(x + 0.5)$
    is $0.5 - 0 + 0.75 = 1.25$ at $x = 0$, and $1.5 - 1 + 3.75 = 4.25$ at $x = 2$.
    """,
    inputs=_sum_inputs,
    hints=(
        "A loop over the units will do: start from zeros and add one term at a time.",
        "Without a loop, `x[:, None] * w + b` holds every pre-activation, in shape `(n, M)`.",
        "Apply `relu` to that table, then multiply it by `beta` with `@`.",
    ),
    mistakes=(
        Mistake(" + b)", ")", "The biases are missing, so every unit bends at 0."),
        Mistake(
            " * w + b)", " * w) + b", "The bias belongs inside the ReLU, where it moves the knot."
        ),
        Mistake(
            "relu(x[",
            "(x[",
            "The ReLU is missing. Without it, the sum is just one straight line.",
        ),
        Mistake(
            "H @ beta",
            "relu((x[:, None] * w + b) @ beta)",
            "You have applied one ReLU to the sum. Each unit needs its own, before the sum.",
        ),
        Mistake("H @ beta", "H.sum(axis=1)", "Each unit must be multiplied by its beta."),
    ),
)


def collapse(w: Array, b: Array, beta: Array, beta_0: float) -> tuple[float, float]:
    """The slope and intercept of beta_0 + the sum over j of beta[j] * (w[j] * x + b[j]).

    >>> collapse(np.array([2.0, -1.0]), np.array([1.0, 4.0]), np.array([3.0, 1.0]), 0.5)
    (5.0, 7.5)
    """
    slope = beta @ w
    intercept = beta @ b + beta_0
    return float(slope), float(intercept)


def _collapse_inputs(rng: Generator) -> Cases:
    yield *floats([2, -1], [1, 4], [3, 1]), 0.5
    yield *floats([1, 1], [2, 0], [1, -1]), 0.0
    for m in [1, 4, 20]:
        yield normal(rng, m), normal(rng, m), normal(rng, m), float(normal(rng, 1)[0])
    yield from extremes((*floats([2, -1], [1, 4], [3, 1]), 0.5), [2, 3])


COLLAPSE = Exercise(
    name="collapse-to-a-line",
    chapter=4,
    title="Switch the non-linearity off",
    function=collapse,
    parts=("slope", "intercept"),
    prompt=r"""
    Replace the ReLU with the identity, $g(z) = z$, and the network becomes

    $$f(x) = \beta_0 + \sum_{j=1}^{M} \beta_j (w_j x + b_j).$$

    However many units it has, this is a straight line. Show it by finding the line.

    Write `collapse(w, b, beta, beta_0)`. The first three arguments have shape `(M,)` and
    `beta_0` is a number. Return two numbers, `slope, intercept`.

    For example, $0.5 + 3(2x + 1) + (-x + 4) = 5x + 7.5$, so the answer is `5.0, 7.5`.
    """,
    inputs=_collapse_inputs,
    hints=(
        "Multiply out the brackets, then gather the terms with $x$ and the terms without.",
        r"The slope is $\sum_j \beta_j w_j$, a dot product. What happens to each $b_j$?",
        "The slope is `beta @ w`. The intercept is built from `b` in the same way, plus `beta_0`.",
    ),
    mistakes=(
        Mistake("beta @ b", "b.sum()", "Each bias is multiplied by its unit's beta too."),
        Mistake(" + beta_0", "", "The intercept is missing the output's own bias, beta_0."),
        Mistake(
            "float(slope), float(intercept)",
            "float(intercept), float(slope)",
            "The two numbers are right but swapped. Return the slope first.",
        ),
    ),
)
