"""Chapter 3: from logistic regression to a neuron."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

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


def sigmoid(z: Array) -> Array:
    """Squash every entry of z into the range from 0 to 1.

    >>> sigmoid(np.array([-2.0, 0.0, 2.0])).round(3)
    array([0.119, 0.5  , 0.881])
    """
    # Below -700 the result is as good as 0, and np.exp would warn of an overflow.
    return 1 / (1 + np.exp(-np.maximum(z, -700)))


def _sigmoid_inputs(rng: Generator) -> Cases:
    yield floats([-2, 0, 2])
    yield (3 * normal(rng, 2, 3),)
    yield floats([0.5])
    yield floats([-1000, -30, 30, 1000])
    yield floats([-19, -20])
    yield (np.float64(-1.5),)  # one neuron on one sample has a single z
    yield (normal(rng, 2, 1, 2),)


SIGMOID = Exercise(
    name="sigmoid",
    chapter=3,
    title="The sigmoid",
    function=sigmoid,
    prompt=r"""
    Logistic regression turns a score $z$, which may be any number, into a probability:

    $$\sigma(z) = \frac{1}{1 + e^{-z}}.$$

    Write `sigmoid(z)`. It takes an array of any shape and returns a new one of the same shape.
    It must also work on a single number, and on scores as extreme as $\pm 1000$.

    For example, $\sigma(0) = 0.5$, $\sigma(2) \approx 0.881$ and $\sigma(-2) \approx 0.119$.
    """,
    inputs=_sigmoid_inputs,
    hints=(
        "`np.exp` works on every entry of an array at once.",
        """`np.exp(1000)` overflows to infinity. One over infinity is 0, but infinity
        over itself is NaN.""",
        "Copy the formula as it stands, with brackets round the whole denominator.",
    ),
    mistakes=(
        Mistake("-np.maximum(z, -700)", "z", "The curve is backwards: the exponent should be -z."),
        Mistake(
            "1 / (1 + np.exp(-np.maximum(z, -700)))",
            "1 / 1 + np.exp(-z)",
            "The denominator needs brackets. Without them Python works out (1 / 1) + exp(-z).",
        ),
        Mistake(
            "1 / (1 + np.exp(-np.maximum(z, -700)))",
            "np.exp(z) / (1 + np.exp(z))",
            "The formula is right, but for large z it divides infinity by infinity.",
        ),
    ),
)


def neuron_output(X: Array, w: Array, b: float) -> Array:
    """The activation of one sigmoid neuron for each row of X.

    >>> neuron_output(np.array([[1.0, 3.0], [2.0, 3.0]]), np.array([2.0, -1.0]), 1.0).round(3)
    array([0.5  , 0.881])
    """
    z = X @ w + b
    return sigmoid(z)


def _neuron_inputs(rng: Generator) -> Cases:
    yield *floats([[1, 3], [2, 3]], [2, -1]), 1.0
    for n, d, b in [(4, 2, -0.5), (1, 3, 2.0), (5, 1, 0.0), (3, 3, 0.7)]:
        yield normal(rng, n, d), normal(rng, d), b
    yield *floats([[9, 1], [8, 2]], [-2, -1]), -1.0
    yield from extremes((*floats([[1, 3], [2, 1]], [2, -1]), -2.0), [0, 2])


NEURON = Exercise(
    name="neuron",
    chapter=3,
    title="One neuron, many samples",
    function=neuron_output,
    uses=("sigmoid",),
    prompt=r"""
    A neuron works in two steps. It forms the pre-activation $z = w^\top x + b$, then
    applies its activation function to get $a = \sigma(z)$.

    Write `neuron_output(X, w, b)`. Each row of `X`, shape `(n, d)`, is one sample. The weights
    `w` have shape `(d,)` and the bias `b` is a number. Return the $n$ activations, shape `(n,)`.
    You can call `sigmoid`.

    For example, with $w = (2, -1)$ and $b = 1$, the sample $(1, 3)$ has $z = 0$ and $a = 0.5$.
    The sample $(2, 3)$ has $z = 2$ and $a \approx 0.881$.
    """,
    inputs=_neuron_inputs,
    hints=(
        "Find all $n$ pre-activations first, then pass them to `sigmoid` together.",
        "A matrix times a vector is the dot product of each row with that vector.",
        "The pre-activations are `X @ w + b`.",
    ),
    mistakes=(
        Mistake(" + b", "", "You have forgotten the bias."),
        Mistake(
            "sigmoid(z)", "z", "This is the pre-activation. It still has to pass through sigmoid."
        ),
        Mistake(
            "sigmoid(z)", "sigmoid(X @ w) + b", "Add the bias before the sigmoid, not after it."
        ),
        Mistake("X @ w", "X * w", "* multiplies entry by entry without adding up. Use @."),
        Mistake("X @ w", "w @ X", "w @ X combines the rows of X. Each row is a sample: use X @ w."),
    ),
)


def absorb_bias(X: Array, w: Array, b: float) -> tuple[Array, Array]:
    """Put a column of ones in front of X, and b in front of w.

    >>> absorb_bias(np.array([[4.0, 3.0]]), np.array([2.0, -1.0]), 5.0)
    (array([[1., 4., 3.]]), array([ 5.,  2., -1.]))
    """
    ones = np.ones(len(X))
    return np.column_stack([ones, X]), np.append(b, w)


def _absorbing_inputs(rng: Generator) -> Cases:
    yield *floats([[4, 3]], [2, -1]), 5.0
    for n, d, b in [(3, 3, -0.5), (4, 1, 0.0), (2, 4, 1.5)]:
        yield normal(rng, n, d), normal(rng, d), b
    yield from extremes((normal(rng, 2, 2), normal(rng, 2), 0.5), [0, 1, 2])


ABSORB_BIAS = Exercise(
    name="absorb-bias",
    chapter=3,
    title="The bias is just another weight",
    function=absorb_bias,
    parts=("X1", "w1"),
    prompt=r"""
    Give every sample an extra input $x_0$ that is always 1, and the bias becomes the weight
    $w_0$ on that input. This is why many texts never mention biases at all.

    Write `absorb_bias(X, w, b)`, where `X` has shape `(n, d)`, `w` has shape `(d,)` and `b` is a
    number. Return `X1, w1`, of shapes `(n, d + 1)` and `(d + 1,)`, so that `X1 @ w1` equals
    `X @ w + b`. Put the new input first.

    For example, the sample $(4, 3)$ becomes $(1, 4, 3)$, and $w = (2, -1)$ with $b = 5$ becomes
    $(5, 2, -1)$. Either way, $z = 10$.
    """,
    inputs=_absorbing_inputs,
    hints=(
        "`X` needs one more column, and `w` one more entry.",
        "`np.ones(len(X))` has a 1 for each sample. `np.column_stack` joins columns side by side.",
        "Use `np.column_stack([ones, X])` for the inputs and `np.append(b, w)` for the weights.",
    ),
    mistakes=(
        Mistake(
            "[ones, X]), np.append(b, w)",
            "[X, ones]), np.append(w, b)",
            "This gives the right z, but the task puts the new input first, not last.",
        ),
        Mistake(
            "(b, w)", "(w, b)", "The ones come first but the bias comes last, so they never meet."
        ),
        Mistake("np.ones", "np.zeros", "An input that is always 0 removes the bias. Use ones."),
    ),
)


def boundary_height(x1: Array, w: Array, b: float) -> Array:
    """For each x1, the x2 at which a neuron with two inputs outputs one half.

    >>> boundary_height(np.array([0.0, 2.0]), np.array([1.0, 2.0]), -6.0)
    array([3., 2.])
    """
    return -(w[0] * x1 + b) / w[1]


def _boundary_inputs(rng: Generator) -> Cases:
    yield *floats([0, 2], [1, 2]), -6.0
    yield normal(rng, 4), np.array([3.0, -0.5]), 1.0
    yield normal(rng, 3), np.array([0.0, 4.0]), 2.0
    yield normal(rng, 1), np.array([-2.0, 1.0]), 0.0
    for scaled in [[0, 2], [1, 2]]:
        yield from extremes((*floats([0, 2], [1, 2]), -6.0), scaled)


BOUNDARY = Exercise(
    name="decision-boundary",
    chapter=3,
    title="Draw the boundary",
    function=boundary_height,
    prompt=r"""
    A sigmoid neuron changes its answer where its output is $0.5$. With two inputs those points
    form a straight line, which is why no single neuron can solve XOR.

    Write `boundary_height(x1, w, b)`. The array `x1` has shape `(n,)`, the weights
    `w` $= (w_1, w_2)$ have shape `(2,)` with $w_2 \ne 0$, and `b` is a number. For each $x_1$,
    return the $x_2$ on the boundary, shape `(n,)`.

    For example, with $w = (1, 2)$ and $b = -6$, the boundary passes through $(0, 3)$ and
    $(2, 2)$. So `x1` $= (0, 2)$ gives $(3, 2)$.
    """,
    inputs=_boundary_inputs,
    hints=(
        r"For which $z$ is $\sigma(z) = 0.5$?",
        "Solve $w_1 x_1 + w_2 x_2 + b = 0$ for $x_2$.",
        "$x_2 = -(w_1 x_1 + b) / w_2$. Python counts from 0, so $w_1$ is `w[0]`.",
    ),
    mistakes=(
        Mistake("-(", "(", "The sign is wrong: terms change sign when they cross the equals sign."),
        Mistake(
            "+ b", "+ b - 0.5", "You solved z = 0.5. It is the output that is 0.5, and there z = 0."
        ),
        Mistake(" + b", "", "Without the bias, the boundary always passes through the origin."),
    ),
)
