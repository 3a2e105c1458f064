"""Chapter 9: losses and gradient descent."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Formula,
    Generator,
    classes,
    extremes,
    floats,
    normal,
)


def squared_error(predictions: Array, y: Array) -> float:
    """The mean squared difference between a column of predictions and the targets.

    >>> squared_error(np.array([[1.0], [5.0]]), np.array([0.0, 2.0]))
    5.0
    """
    errors = predictions[:, 0] - y
    return float(np.mean(errors**2))


def _error_inputs(rng: Generator) -> Cases:
    yield floats([[1], [5]], [0, 2])
    yield floats([[3]], [-1])
    yield floats([[1], [2], [4]], [1, 2, 4])
    for n in [4, 25]:
        yield normal(rng, n, 1), normal(rng, n)
    yield from extremes(floats([[1], [5]], [0, 2]), [0, 1], factor=1e7)
    yield floats([[1.23456e-4]], [0.8e-4])


SQUARED_ERROR = Exercise(
    name="squared-error",
    chapter=9,
    title="Squared error",
    function=squared_error,
    prompt=r"""
    A loss says in one number how badly a network is doing. For regression the usual one is

    $$\mathcal{L} = \frac{1}{n} \sum_{i=1}^{n} (\hat{y}_i - y_i)^2.$$

    Write `squared_error(predictions, y)` and return this number. Check the shapes: a network with
    one output gives `predictions` of shape `(n, 1)`, while the targets `y` have shape `(n,)`.

    For example, the predictions 1 and 5 against the targets 0 and 2 give $(1 + 9) / 2 = 5$.
    """,
    inputs=_error_inputs,
    hints=(
        "Print the shape of `predictions - y`. Is it what you expected?",
        """NumPy pairs every entry of a column with every entry of a row. Make the
        shapes agree first.""",
        "`predictions[:, 0]` has shape `(n,)`. Subtract `y`, square, and take the mean.",
    ),
    mistakes=(
        Mistake(
            "[:, 0]",
            "",
            """Shapes (n, 1) and (n,) have broadcast to (n, n), so every prediction was compared
            with every target. Make the shapes agree before you subtract.""",
        ),
        Mistake("np.mean", "np.sum", "This is the sum over the samples. The loss is their mean."),
        Mistake(
            "np.mean", "0.5 * np.mean", "Some books halve the squared error. This one does not."
        ),
        Mistake(
            "np.mean(errors**2)", "np.mean(errors) ** 2", "Square each error before you average."
        ),
    ),
)


def softmax(Z: Array) -> Array:
    """Turn each row of logits into probabilities that sum to 1.

    >>> softmax(np.array([[0.0, 1.0, 2.0]])).round(3)
    array([[0.09 , 0.245, 0.665]])
    """
    E = np.exp(Z - Z.max(axis=1, keepdims=True))  # at most exp(0), so it cannot overflow
    return E / E.sum(axis=1, keepdims=True)


def _logit_inputs(rng: Generator) -> Cases:
    yield floats([[0, 1, 2]])
    yield (normal(rng, 3, 3),)
    yield (2 * normal(rng, 4, 2),)
    yield floats([[1000, 1001, 999]])
    yield floats([[0, 1], [-1000, -1002], [900, -900]])
    yield floats([[3], [-1]])
    yield floats([[0, 1, 20]])


SOFTMAX = Exercise(
    name="softmax",
    chapter=9,
    title="Your network, part 8: softmax",
    function=softmax,
    prompt=r"""
    Your network's last layer gives each of $K$ classes a logit. Softmax turns one sample's logits
    into probabilities:

    $$p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}.$$

    Write `softmax(Z)`, where `Z` has shape `(n, K)`. Return the probabilities in the same shape,
    with each row summing to 1. It must cope with logits as large as $\pm 1000$, although
    $e^{1000}$ is too large for a computer to store.

    For example, $(0, 1, 2)$ gives about $(0.090, 0.245, 0.665)$, and so does $(1000, 1001, 1002)$.
    """,
    inputs=_logit_inputs,
    hints=(
        "Adding the same number to all of a row's logits leaves its probabilities unchanged.",
        "Subtract each row's own largest logit before you exponentiate.",
        """Use `axis=1, keepdims=True` for both the maximum and the sum, so that each
        stays a column.""",
    ),
    mistakes=(
        Mistake(
            " - Z.max(axis=1, keepdims=True)",
            "",
            "The formula is right, but np.exp overflows. First subtract each row's largest logit.",
        ),
        Mistake(
            "Z.max(axis=1, keepdims=True)",
            "Z.max()",
            """You subtracted the largest logit of the whole batch, so a row far below it becomes
            0 / 0. Subtract each row's own largest.""",
        ),
        Mistake(
            "E.sum(axis=1, keepdims=True)",
            "E.sum(axis=1)",
            "The row sums were lined up with the columns. Use keepdims=True to keep them a column.",
        ),
        Mistake(
            "E.sum(axis=1, keepdims=True)",
            "E.sum()",
            "The whole table sums to 1. Each row should: sum with axis=1.",
        ),
    ),
)


def cross_entropy(Z: Array, labels: Array) -> float:
    """The mean, over the rows of logits, of minus the log of the true class's probability.

    >>> round(cross_entropy(np.array([[0.0, 1.0, 2.0], [0.0, 0.0, 0.0]]), np.array([2, 0])), 3)
    0.753
    """
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return float(-np.mean(log_p[np.arange(len(Z)), labels]))


def _labelled_inputs(rng: Generator) -> Cases:
    yield np.array([[0.0, 1, 2], [0, 0, 0]]), np.array([2, 0])
    for n, k in [(3, 3), (1, 2), (8, 4)]:
        yield 2 * normal(rng, n, k), classes(rng, n, k)
    yield np.array([[1000.0, 1001.0]]), np.array([0])
    yield np.array([[0.0, 1000.0], [1.0, 0.0]]), np.array([0, 0])
    yield np.array([[0.0, 19.0]]), np.array([1])
    yield np.array([[0.0, 1e9]]), np.array([0])
    yield np.array([[-1000.0, -1001.0]]), np.array([1])


CROSS_ENTROPY = Exercise(
    name="cross-entropy",
    chapter=9,
    title="Your network, part 9: cross-entropy",
    function=cross_entropy,
    uses=("softmax",),
    prompt=r"""
    Each sample's cross-entropy is $-\log p_y$, where $p_y$ is the probability that the network
    gave to its true class $y$. In terms of the logits, that is

    $$-\log p_y = \log \sum_j e^{z_j} - z_y.$$

    Write `cross_entropy(Z, labels)`. The logits `Z` have shape `(n, K)`, and `labels`, shape
    `(n,)`, holds whole numbers from 0 to $K - 1$. Return the mean over the samples. Prefer the
    right-hand form: if the network is confidently wrong, $p_y$ rounds to 0 and has no logarithm.

    For example, the logits $(0, 1, 2)$ with label 2 cost $-\log 0.665 = 0.408$, and $(0, 0, 0)$
    with label 0 cost $\log 3 = 1.099$. The mean is $0.753$.
    """,
    inputs=_labelled_inputs,
    hints=(
        "As for softmax, begin by subtracting each row's largest logit. The loss does not change.",
        "`shifted[np.arange(len(Z)), labels]` picks one entry from each row.",
        "Subtract those entries from `np.log(np.exp(shifted).sum(axis=1))`, and take the mean.",
    ),
    mistakes=(
        Mistake("np.mean", "np.sum", "This is the sum over the samples. The loss is their mean."),
        Mistake(
            "-np.mean", "np.mean", "The minus sign is missing. A cross-entropy is never negative."
        ),
        Mistake(
            "np.arange(len(Z)), labels",
            ":, labels",
            "[:, labels] pairs every row with every label, n by n. Take one entry from each row.",
        ),
        Mistake(
            "shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
            "np.log(softmax(Z))",
            "A tiny probability has rounded to 0 before you took its log. Work from the logits.",
        ),
        Mistake(
            " - Z.max(axis=1, keepdims=True)",
            "",
            "The formula is right, but np.exp overflows. First subtract each row's largest logit.",
        ),
    ),
)


def descend(gradient: Formula, theta: Array, learning_rate: float, steps: int) -> Array:
    """Where gradient descent from theta stands after the given number of steps.

    >>> descend(lambda theta: 2 * theta, np.array([8.0]), 0.25, 3)
    array([1.])
    """
    for _ in range(steps):
        theta = theta - learning_rate * gradient(theta)
    return theta


def _descent_inputs(rng: Generator) -> Cases:
    bowl = Formula("lambda theta: 2 * theta", lambda theta: 2 * theta)
    wells = Formula("lambda theta: theta**3 - theta", lambda theta: theta**3 - theta)
    yield bowl, np.array([8.0]), 0.25, 3
    yield bowl, normal(rng, 2), 0.1, 0
    yield bowl, normal(rng, 2), 1.1, 5
    yield wells, np.array([-0.1, 0.0, 0.2, 2.0]), 0.1, 20
    yield from extremes((bowl, np.array([8.0]), 0.25, 3), [1])


DESCEND = Exercise(
    name="gradient-descent",
    chapter=9,
    title="Walk downhill",
    function=descend,
    prompt=r"""
    The gradient points uphill, so gradient descent keeps stepping the other way:

    $$\theta \leftarrow \theta - \eta \, \nabla \mathcal{L}(\theta).$$

    Write `descend(gradient, theta, learning_rate, steps)`. The starting point `theta` has shape
    `(P,)`, and `gradient` is a function that takes such an array and returns another. Return the
    point reached after `steps` steps, without altering the array that you were given.

    For example, $\mathcal{L} = \theta^2$ has gradient $2\theta$. With $\eta = 0.25$, three steps go
    $8 \to 4 \to 2 \to 1$. What would happen with $\eta = 1.1$?
    """,
    inputs=_descent_inputs,
    hints=(
        "Use a loop, and call `gradient` again at each new point.",
        "`theta -= ...` changes the caller's array. `theta = theta - ...` makes a new one.",
        "Repeat `theta = theta - learning_rate * gradient(theta)`, then return `theta`.",
    ),
    mistakes=(
        Mistake(
            "theta - learning", "theta + learning", "You are walking uphill. Subtract the step."
        ),
        Mistake("learning_rate * ", "", "Multiply the gradient by the learning rate."),
        Mistake(
            "for _ in range(steps):\n        theta = theta -",
            "for _ in range(1):\n        theta = theta - steps *",
            "Every step has used the first gradient. Work it out again at each new point.",
        ),
        Mistake(
            "theta = theta -",
            "theta -=",
            "The steps are right, but -= overwrites the starting point. Write theta = theta - ...",
        ),
    ),
)
