"""Chapter 12: why it works."""

from typing import Any

import numpy as np

from nncourse.exercises.chapters.ch08_counting import count_regions
from nncourse.exercises.chapters.ch11_training import (
    TRAIN_ON_PENGUINS,
    UNTRAINED,
    judge_classifier,
    standardise,
    train_on_penguins,
)
from nncourse.exercises.comparison import is_sequence, wrong_form
from nncourse.exercises.display import show
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    Layers,
    extremes,
    floats,
    network,
    normal,
)


def weight_decay(weights: Layers, strength: float) -> tuple[float, Layers]:
    """The penalty strength / 2 times the sum of the squared weights, and its gradients.

    >>> weight_decay([np.array([[3.0, -4.0]])], 0.5)
    (6.25, [array([[ 1.5, -2. ]])])
    """
    penalty = strength / 2 * sum(np.sum(W**2) for W in weights)
    return float(penalty), [strength * W for W in weights]


def _decay_inputs(rng: Generator) -> Cases:
    yield [np.array([[3.0, -4.0]])], 0.5
    for sizes, strength in [([2, 2, 2], 0.1), ([3, 4, 2, 1], 0.01), ([1, 2, 1], 0.0)]:
        yield network(rng, sizes)[0], strength
    yield from extremes(([np.array([[0.3, -0.4]])], 0.5), [1])


WEIGHT_DECAY = Exercise(
    name="weight-decay",
    chapter=12,
    title="A penalty for large weights",
    function=weight_decay,
    parts=("penalty", "gradients"),
    prompt=r"""
    To pass through every noisy point, a network needs large weights. **Weight decay**
    discourages them by adding a penalty to the loss, just as ridge regression does:

    $$\frac{\lambda}{2} \sum_{l} \sum_{j, k} \left(W^{(l)}_{jk}\right)^2.$$

    Write `weight_decay(weights, strength)`, where `weights` is a list of matrices and `strength` is
    $\lambda$. Return the penalty, which is a number, and a list of its derivatives with respect to
    each matrix, in the same shapes as `weights`.

    For example, the weights $(3, -4)$ with $\lambda = 0.5$ cost $0.25 \times 25 = 6.25$, and the
    derivatives are $(1.5, -2)$.
    """,
    inputs=_decay_inputs,
    hints=(
        "The matrices differ in shape, so deal with them one at a time.",
        r"The derivative of $\frac{\lambda}{2} w^2$ is $\lambda w$.",
        "Add up `np.sum(W**2)` over the list. The gradients are `[strength * W for W in weights]`.",
    ),
    mistakes=(
        Mistake("strength / 2", "strength", "The penalty is missing its factor of one half."),
        Mistake("[strength", "[2 * strength", "In the derivative, the 2 cancels the half."),
        Mistake("np.sum", "np.mean", "You have averaged each layer's squares. Add them up."),
        Mistake(
            "[strength",
            "[-strength",
            "The gradient points uphill. The minus sign comes in the step.",
        ),
    ),
)


def early_stopping(losses: Array, patience: int) -> int:
    """The epoch whose network is kept, if we stop after `patience` epochs with no new best.

    >>> early_stopping(np.array([5.0, 3.0, 4.0, 4.0, 1.0]), 2)
    1
    """
    best = 0
    for epoch in range(len(losses)):
        if losses[epoch] < losses[best]:
            best = epoch
        if epoch - best >= patience:
            break
    return best


def _history_inputs(rng: Generator) -> Cases:
    for patience in [2, 3]:
        yield np.array([5.0, 3, 4, 4, 1]), patience
    yield np.array([3.0, 2, 2, 2, 1]), 2
    yield np.array([4.0, 5, 3, 4, 2, 3]), 2
    yield np.array([3.0, 9, 8, 7, 1]), 3
    yield np.array([3.0, 9, 8, 7, 6, 1]), 2
    yield np.array([1.0]), 1
    for patience in [1, 4, 10]:
        yield (np.linspace(-1, 1, 30) ** 2 + rng.uniform(0, 0.3, 30)).round(2), patience
    yield from extremes((np.array([5.0, 3, 4, 2, 6]), 2), [0])


EARLY_STOPPING = Exercise(
    name="early-stopping",
    chapter=12,
    title="Early stopping",
    function=early_stopping,
    prompt=r"""
    As a network starts to overfit, its validation loss stops falling. **Early stopping** ends
    training once `patience` epochs in a row have failed to beat the best loss so far, and goes
    back to the network from the best epoch. A tie does not count as beating it.

    Write `early_stopping(losses, patience)`, where `losses`, shape `(epochs,)`, is the validation
    loss that each epoch would give. Return the index, from 0, of the epoch that is kept. If
    training never stops early, that is the best of them all.

    For example, with losses $5, 3, 4, 4, 1$ and a patience of 2, training stops before it ever sees
    the 1, and keeps epoch 1. With a patience of 3 it keeps epoch 4.
    """,
    inputs=_history_inputs,
    hints=(
        "Go through the epochs in order, as training would, remembering the best so far.",
        "The number of epochs without an improvement is `epoch - best`.",
        "Update `best` when a loss is strictly lower. Then `break` if `epoch - best >= patience`.",
    ),
    mistakes=(
        Mistake("break", "pass", "This is the best epoch of all, but training may stop before it."),
        Mistake(
            "return best", "return epoch", "This is where training stops. Return the best epoch."
        ),
        Mistake(">= patience", "> patience", "You wait one epoch too long before stopping."),
        Mistake(
            "] < losses", "] <= losses", "A loss that only equals the best is not an improvement."
        ),
    ),
)


def smallest_fit(H: Array, y: Array) -> Array:
    """Of all the beta with H @ beta equal to y, the one with the smallest sum of squares.

    >>> smallest_fit(np.array([[1.0, 2.0]]), np.array([5.0]))
    array([1., 2.])
    """
    return H.T @ np.linalg.solve(H @ H.T, y)


def _wide_inputs(rng: Generator) -> Cases:
    yield floats([[1, 2]], [5])
    yield floats([[2, 1], [0, 1]], [4, 2])
    for n, m in [(2, 4), (3, 7), (5, 40)]:
        yield normal(rng, n, m), normal(rng, n)
    for scaled in [[1], [0, 1]]:
        yield from extremes((normal(rng, 2, 3), normal(rng, 2)), scaled)


SMALLEST_FIT = Exercise(
    name="minimum-norm-fit",
    chapter=12,
    title="More parameters than data",
    function=smallest_fit,
    prompt=r"""
    With more features than samples, infinitely many $\beta$ fit the data exactly. Gradient descent
    from $\beta = 0$ only ever adds multiples of the rows of $H$, so it ends at the exact fit of
    the form $\beta = H^\top c$. That is also the fit with the smallest $\sum_j \beta_j^2$.
    More features let it be smaller still, which helps to explain double descent.

    Write `smallest_fit(H, y)`. `H` has shape `(n, M)` with $M \ge n$ and independent rows, and `y`
    has shape `(n,)`. Return that $\beta$, shape `(M,)`. Do it by finding the vector $c$.

    For example, $\beta_1 + 2\beta_2 = 5$ is solved by $(5, 0)$ and by $(3, 1)$, whose squares sum
    to 25 and 10. The smallest solution is $(1, 2)$, with 5.
    """,
    inputs=_wide_inputs,
    hints=(
        r"Substitute $\beta = H^\top c$ into $H\beta = y$.",
        r"""$H H^\top c = y$ is $n$ equations in $n$ unknowns, which
        `np.linalg.solve` can handle.""",
        "Multiply `np.linalg.solve(H @ H.T, y)` by `H.T`. `np.linalg.lstsq` makes the same choice.",
    ),
    mistakes=(
        Mistake("H.T @ np", "np", "This is c, with one entry for each sample. Multiply it by H.T."),
        Mistake(
            "H.T @ np.linalg.solve(H @ H.T, y)",
            "np.append(np.linalg.solve(H[:, : len(y)], y), np.zeros(H.shape[1] - len(y)))",
            "This fits exactly, but with only the first n features. Use them all.",
        ),
        Mistake(
            "np.linalg.solve(H @ H.T, y)",
            "y",
            "H.T @ y is only the direction of the first step. It does not fit the data.",
        ),
    ),
)


def penguin_regions(X: Array, labels: Array, rng: Generator) -> tuple[Layers, Layers, list[int]]:
    """Train a network, then count its regions between the average penguins of each species.

    >>> from nncourse import datasets
    >>> X, species = datasets.penguins()
    >>> labels = np.unique(species, return_inverse=True)[1]
    >>> weights, biases, counts = penguin_regions(X, labels, np.random.default_rng(0))
    loss ..., accuracy ...
    regions [...]
    """
    weights, biases = train_on_penguins(X, labels, rng)
    inputs = standardise(X, X)
    average = [inputs[labels == species].mean(axis=0) for species in range(3)]
    pairs = [(0, 1), (0, 2), (1, 2)]
    counts = [count_regions(average[i], average[j], weights, biases) for i, j in pairs]
    print("regions", counts)
    return weights, biases, counts


_RAW_PATH = (
    "Your paths join averages in millimetres and grams, but the network reads standardised inputs."
)


def _judge_regions(result: Any, X: Array, labels: Array, rng: Generator) -> str | None:
    if not (is_sequence(result) and len(result) == 3):
        return "Return three things: weights, biases, counts."
    fault = judge_classifier(result[:2], X) or wrong_form(result[2], np.empty(3), label="counts")
    if fault:
        return fault
    layers = list(floats(*result[0])), list(floats(*result[1]))

    def counts(inputs: Array) -> list[int]:
        average = [inputs[labels == species].mean(axis=0) for species in range(3)]
        return [count_regions(average[i], average[j], *layers) for i, j in [(0, 1), (0, 2), (1, 2)]]

    given, expected = list(result[2]), counts(standardise(X, X))
    if given == expected:
        return None
    found = f"For the network that you returned, the counts are {expected}, not {show(given)}."
    return f"{_RAW_PATH}\n{found}" if given == counts(X) else found


PENGUIN_REGIONS = Exercise(
    name="penguin-regions",
    chapter=12,
    title="Your network, part 18: how many regions did it need?",
    function=penguin_regions,
    uses=("count-regions", "standardise", "train-on-penguins"),
    parts=("weights", "biases", "counts"),
    judge=_judge_regions,
    prompt=r"""
    Along a straight path, two hidden layers of 8 could make $9 \times 9 = 81$ regions. A network
    that used them all would bend very often. Does yours? Make a guess, then measure it.

    Write `penguin_regions(X, labels, rng)`, with the same arguments as `train_on_penguins`. Train
    your network. Then find each species' average penguin: the mean of its standardised rows, shape
    `(4,)`. Use `count_regions` on the paths from species 0 to 1, from 0 to 2 and from 1 to 2.
    Return `weights, biases, counts`, where `counts` lists the three numbers, and print them too.

    For example, `counts` $= (5, 9, 8)$ would mean that the network is linear in just 5 stretches
    on the way from the average Adelie to the average Chinstrap. Compare your counts with the best
    case, and with the number of hidden units. Which are they nearer?
    """,
    # The same splits and seeds, so that a network that passed there passes here.
    inputs=lambda rng: TRAIN_ON_PENGUINS.cases,
    hints=(
        """`train_on_penguins` takes raw measurements, but the network it returns reads
        standardised ones.""",
        "With `inputs = standardise(X, X)`, species 0 has the rows `inputs[labels == 0]`.",
        """Average those with `axis=0`. Then call
        `count_regions(start, end, weights, biases)` three times.""",
    ),
    mistakes=(
        Mistake("standardise(X, X)", "X", _RAW_PATH),
        Mistake("train_on_penguins(X, labels, rng)", "initialise([4, 8, 8, 3], rng)", UNTRAINED),
    ),
)
