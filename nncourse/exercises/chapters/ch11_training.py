"""Chapter 11: training in practice."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

from functools import cache
from typing import Any

import numpy as np

from nncourse import datasets
from nncourse.exercises.chapters.ch01_introduction import accuracy
from nncourse.exercises.chapters.ch05_layers import forward_pass
from nncourse.exercises.chapters.ch09_losses import cross_entropy
from nncourse.exercises.chapters.ch10_backpropagation import backward_pass
from nncourse.exercises.comparison import is_sequence, wrong_form
from nncourse.exercises.display import show
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    Layers,
    classes,
    extremes,
    floats,
    network,
    normal,
)
from nncourse.exercises.judges import wrong_network


def standardise(X: Array, X_train: Array) -> Array:
    """Shift and scale the columns of X by the means and standard deviations of X_train.

    >>> standardise(np.array([[4.0, 7.0]]), np.array([[1.0, 7.0], [3.0, 7.0]]))
    array([[2., 0.]])
    """
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    varies = X_train.min(axis=0) < X_train.max(axis=0)
    return (X - mean) / np.where(varies, spread, 1)


def _scaling_inputs(rng: Generator) -> Cases:
    yield floats([[4, 0], [0, 50]], [[1, 10], [3, 50]])
    yield floats([[4, 7], [2, 9]], [[1, 7], [3, 7]])
    for n, n_train in [(3, 3), (1, 6), (5, 20)]:
        yield tuple(normal(rng, rows, 3) * [1, 10, 500] + [0, 40, 4000] for rows in (n, n_train))
    yield floats([[4, 7, 0], [2, 9, 5]], [[1, 7, -2], [5, 7, 6]])
    yield from extremes(floats([[4, 0], [0, 5]], [[1, 1], [3, 7]]), [0, 1])
    yield floats([[1e9]], [[-1], [1]])
    yield floats([[4, 0.6]], [[1, 0.1], [2, 0.1], [6, 0.1]])  # np.std of the 0.1s is 1e-17


STANDARDISE = Exercise(
    name="standardise",
    chapter=11,
    title="Your network, part 13: put the inputs on one scale",
    function=standardise,
    prompt=r"""
    A penguin's bill is about 17 mm deep and its mass about 4,200 g. No single learning rate suits
    both, so subtract each column's mean and divide by its standard deviation. Take both from the
    **training** data, so that a given penguin is treated the same way whoever is measured with it.

    Write `standardise(X, X_train)`, with shapes `(n, d)` and `(n_train, d)`. Return the rescaled
    `X`. Use the standard deviation as `np.std` computes it, dividing by the number of rows. If a
    column of `X_train` never varies, shift it but do not scale it. Find such a column by comparing
    its smallest and largest values, because rounding can leave its standard deviation just above 0.

    For example, a training column $(1, 3)$ has mean 2 and standard deviation 1, so 4 becomes 2.
    With the training column $(7, 7)$, the value 7 becomes 0.
    """,
    inputs=_scaling_inputs,
    hints=(
        "`X_train.mean(axis=0)` has one entry for each column, and so has `X_train.std(axis=0)`.",
        "An array of shape `(d,)` is applied to every row of `X` when you subtract or divide.",
        """With `varies = X_train.min(axis=0) < X_train.max(axis=0)`, divide by
        `np.where(varies, spread, 1)`. A constant column then gets a harmless 1.""",
    ),
    mistakes=(
        Mistake(
            "X_train.mean(axis=0), X_train.std",
            "X.mean(axis=0), X.std",
            "You used the mean and spread of X itself. Both must come from X_train.",
        ),
        Mistake(
            "mean(axis=0), X_train.std(axis=0)",
            "mean(), X_train.std()",
            "You used one mean and spread for the whole table. Each column needs its own: axis=0.",
        ),
        Mistake(".std(", ".var(", "You divided by the variance. Use its square root."),
        Mistake("std(axis=0", "std(axis=0, ddof=1", "Your variance divides by n - 1. Here, use n."),
        Mistake(
            "np.where(varies, spread, 1)",
            "spread",
            "A column that never varies has a spread of 0. Divide that column by 1 instead.",
        ),
        Mistake(
            "np.where(varies,",
            "np.where(spread > 0,",
            """Rounding can give a constant column a spread such as 1e-17 instead of 0. To see
            whether a column varies, compare its smallest and largest values.""",
        ),
    ),
)


def initialise(sizes: list[int], rng: Generator) -> tuple[Layers, Layers]:
    """Random weights with variance 2 / n_in, and zero biases, for layers of these sizes.

    >>> weights, biases = initialise([4, 8, 3], np.random.default_rng(0))
    >>> [W.shape for W in weights], [b.shape for b in biases]
    ([(8, 4), (3, 8)], [(8,), (3,)])
    """
    weights: Layers = []
    biases: Layers = []
    for l in range(1, len(sizes)):
        n_in, n_out = sizes[l - 1], sizes[l]
        weights.append(rng.normal(0, np.sqrt(2 / n_in), size=(n_out, n_in)))
        biases.append(np.zeros(n_out))
    return weights, biases


_SYMMETRIC = "A layer's units all have the same weights, so they would always learn the same thing."
_NO_ROOT = "You used 2 / n_in as the standard deviation. It is the variance: take its square root."
_FAN_OUT = "You scaled by the number of units in the layer. Scale by its number of inputs."
_HALF = "The variance is 1 / n_in. A ReLU removes half the signal, so it needs 2 / n_in."
_UNSCALED = "The weights have variance 1, so the signal would grow at every layer. Scale them."
_NOT_NORMAL = "The variance is right, but the weights are not normally distributed. Use rng.normal."
_LARGE = 10_000  # with this many weights, chance moves their variance by about 1.4%


def _judge_initialisation(result: Any, sizes: list[int], rng: Generator) -> str | None:
    form = initialise(sizes, np.random.default_rng(0))
    if fault := wrong_form(result, form, ("weights", "biases")):
        return fault
    if any(b.any() for b in floats(*result[1])):
        return "The biases should all start at 0."
    weights = floats(*result[0])
    if not all(np.isfinite(W).all() for W in weights):
        return "The weights contain NaN or infinity."
    if any(len(W) > 1 and (W[0] == W).all() for W in weights):
        return _SYMMETRIC

    large = [W for W in weights if W.size >= _LARGE]
    if any(abs(W.mean()) > 0.05 * W.std() for W in large):
        return "The weights should average 0, with as many negative as positive."
    variances = {
        None: [2 / W.shape[1] for W in large],
        _NO_ROOT: [(2 / W.shape[1]) ** 2 for W in large],
        _FAN_OUT: [2 / len(W) for W in large],
        _HALF: [1 / W.shape[1] for W in large],
        _UNSCALED: [1 for W in large],
    }
    found = [W.var() for W in large]
    for fault, variance in variances.items():
        if np.allclose(found, variance, rtol=0.07, atol=0):
            return fault or (None if all(map(_looks_normal, large)) else _NOT_NORMAL)
    return f"The layers' variances are {show(found)}, but should be near {show(variances[None])}."


def _looks_normal(W: Array) -> bool:
    """The mean fourth power of a standard normal is 3. For a uniform distribution it is 1.8."""
    return bool(abs(np.mean((W / W.std()) ** 4) - 3) < 0.4)


def _size_inputs(rng: Generator) -> Cases:
    for sizes in [[4, 8, 3], [2, 1], [50, 200, 50], [2, 5000]]:
        yield sizes, *rng.spawn(1)


INITIALISE = Exercise(
    name="initialise",
    chapter=11,
    title="Your network, part 14: a good start",
    function=initialise,
    parts=("weights", "biases"),
    judge=_judge_initialisation,
    prompt=r"""
    Weights must start out random, or the units of a layer would all stay alike. They must also
    be the right size, or the signal would grow or shrink at every layer. For ReLUs, He
    initialisation draws $W^{(l)}$ from a normal distribution with mean 0 and variance
    $2 / n_{l-1}$.

    Write `initialise(sizes, rng)`, where `sizes` lists $n_0, \dots, n_L$ and `rng` is a NumPy
    random generator. Return the lists `weights, biases`. Each matrix has shape `(n_out, n_in)` and
    is drawn using `rng`. Each bias has shape `(n_out,)` and is all zeros.

    For example, `[4, 8, 3]` gives matrices of shapes `(8, 4)` and `(3, 8)`, whose entries have
    standard deviations $\sqrt{2/4} \approx 0.71$ and $\sqrt{2/8} = 0.5$.
    """,
    inputs=_size_inputs,
    hints=(
        "Loop over neighbouring pairs of sizes. Each pair is one layer's `n_in` and `n_out`.",
        "`rng.normal(mean, standard_deviation, size=shape)` takes no variance.",
        "Each matrix is `rng.normal(0, np.sqrt(2 / n_in), size=(n_out, n_in))`.",
    ),
    mistakes=(
        Mistake("np.sqrt(2 / n_in)", "2 / n_in", _NO_ROOT),
        Mistake("2 / n_in", "2 / n_out", _FAN_OUT),
        Mistake("2 / n_in", "1 / n_in", _HALF),
        Mistake("np.sqrt(2 / n_in)", "1", _UNSCALED),
        Mistake("np.sqrt(2 / n_in)", "0", _SYMMETRIC),
        Mistake(
            "normal(0, np.sqrt(2 / n_in),", "uniform(-(r := np.sqrt(6 / n_in)), r,", _NOT_NORMAL
        ),
    ),
)


def minibatches(n: int, batch_size: int, rng: Generator) -> list[Array]:
    """Shuffle the row numbers 0 to n - 1, and deal them into batches.

    >>> [len(batch) for batch in minibatches(5, 2, np.random.default_rng(0))]
    [2, 2, 1]
    """
    order = rng.permutation(n)
    return [order[i : i + batch_size] for i in range(0, n, batch_size)]


_DROPPED = "The last, shorter batch is missing, so some rows are never used."
_REPEATED = "Some rows appear twice and others not at all. Shuffle once, then cut into batches."
_IN_ORDER = "The rows are not shuffled: each batch holds neighbours, which are often of one class."


def _judge_batches(result: Any, n: int, batch_size: int, rng: Generator) -> str | None:
    sizes = [min(batch_size, n - i) for i in range(0, n, batch_size)]
    form = [np.empty(size) for size in sizes]
    if fault := wrong_form(result, form):
        return _DROPPED if n % batch_size and not wrong_form(result, form[:-1]) else fault
    if any(np.asarray(batch).dtype.kind not in "iu" for batch in result):
        return "Row numbers must be integers, or they cannot be used to index X."
    rows = set(np.concatenate(result).tolist())
    if not rows <= set(range(n)):
        return f"The row numbers must run from 0 to {n - 1}."
    if len(rows) < n:
        return _REPEATED
    # Shuffling parts most neighbours, unless there are few rows or one batch holds most of them.
    together = sum(np.count_nonzero(np.diff(np.sort(batch)) == 1) for batch in result)
    if n >= 30 and together > 0.6 * n:
        return _IN_ORDER
    return None


def _batch_inputs(rng: Generator) -> Cases:
    for n, batch_size in [(30, 8), (5, 2), (12, 4), (3, 10), (100, 32)]:
        yield n, batch_size, *rng.spawn(1)


MINIBATCHES = Exercise(
    name="minibatches",
    chapter=11,
    title="Your network, part 15: make the minibatches",
    function=minibatches,
    judge=_judge_batches,
    prompt=r"""
    A gradient from a few dozen samples is nearly as useful as one from all of them, and far
    cheaper. An epoch shuffles the data, cuts it into minibatches and takes one step on each.

    Write `minibatches(n, batch_size, rng)`. Return a list of integer arrays that between them hold
    each row number from 0 to $n - 1$ exactly once, in an order shuffled by the generator `rng`.
    Every batch has shape `(batch_size,)`, except that the last may be shorter.

    For example, $n = 5$ in batches of 2 might give $(2, 4)$, $(3, 0)$ and $(1)$.
    """,
    inputs=_batch_inputs,
    hints=(
        "`rng.permutation(n)` gives the numbers from 0 to $n - 1$ in a random order.",
        "`range(0, n, batch_size)` gives the position at which each batch starts.",
        """Take `order[i : i + batch_size]` for each start `i`. A slice past the end
        just stops short.""",
    ),
    mistakes=(
        Mistake("range(0, n,", "range(0, n - batch_size + 1,", _DROPPED),
        Mistake("rng.permutation(n)", "rng.choice(n, n)", _REPEATED),
        Mistake("rng.permutation", "np.arange", _IN_ORDER),
    ),
)


def adam_step(
    theta: Array, gradient: Array, m: Array, s: Array, t: int, learning_rate: float
) -> tuple[Array, Array, Array]:
    """Take step number t of Adam. Returns the new theta, m and s.

    >>> zeros = np.zeros(2)
    >>> theta, m, s = adam_step(np.ones(2), np.array([10.0, -0.1]), zeros, zeros, 1, 0.1)
    >>> theta.round(3)
    array([0.9, 1.1])
    """
    m = 0.9 * m + 0.1 * gradient
    s = 0.999 * s + 0.001 * gradient**2
    m_hat, s_hat = m / (1 - 0.9**t), s / (1 - 0.999**t)
    return theta - learning_rate * m_hat / (np.sqrt(s_hat) + 1e-8), m, s


def _adam_inputs(rng: Generator) -> Cases:
    yield *floats([1, 1], [10, -0.1], [0, 0], [0, 0]), 1, 0.1
    for t in [2, 10, 5000]:
        yield normal(rng, 3), normal(rng, 3), normal(rng, 3), abs(normal(rng, 3)) + 0.1, t, 0.5
    yield *floats([2], [0], [0], [0]), 1, 0.1
    yield *(abs(normal(rng, 2, 3)) for _ in range(4)), 3, 0.1  # a layer's weights
    # Only beside a tiny gradient does the 1e-8 count.
    yield *floats([0, 0], [1e-5, -3e-9], [0, 0], [0, 0]), 1, 0.1
    yield from extremes((*floats([1], [3], [2], [0]), 2, 0.5), [0, 1, 2, 5])
    yield from extremes((*floats([1], [0], [0], [4]), 2, 0.5), [3])


ADAM_STEP = Exercise(
    name="adam-step",
    chapter=11,
    title="One step of Adam",
    function=adam_step,
    parts=("theta", "m", "s"),
    prompt=r"""
    Adam keeps running averages of each parameter's gradient $G$ and of its square:

    $$\begin{aligned}
    m &\leftarrow 0.9\,m + 0.1\,G, \\
    s &\leftarrow 0.999\,s + 0.001\,G^2.
    \end{aligned}$$

    Both start at 0 and so are too small at first. Adam corrects them to
    $\hat{m} = m / (1 - 0.9^{\text{steps}})$ and $\hat{s} = s / (1 - 0.999^{\text{steps}})$, and
    then moves:

    $$\theta \leftarrow \theta - \eta \, \frac{\hat{m}}{\sqrt{\hat{s}} + 10^{-8}}.$$

    Write `adam_step(theta, gradient, m, s, t, learning_rate)`, where the four arrays have one
    shape, and `t` is the number of steps, including this one. Return new arrays `theta, m, s`, with
    `m` and `s` updated but not corrected.

    For example, a first step from $(1, 1)$ with gradient $(10, -0.1)$ and $\eta = 0.1$ reaches
    $(0.9, 1.1)$. Both parameters move by $\eta$, although one gradient is 100 times the other.
    """,
    inputs=_adam_inputs,
    hints=(
        "Follow the formulas in order. Every operation is entry by entry.",
        """Give the corrected averages names of their own, since you must return the
        uncorrected ones.""",
        "`m_hat = m / (1 - 0.9**t)`, using the `m` that you have just updated. Likewise `s_hat`.",
    ),
    mistakes=(
        Mistake(
            "m / (1 - 0.9**t), s / (1 - 0.999**t)",
            "m, s",
            "The correction is missing, so the early steps are the wrong size.",
        ),
        Mistake("), m, s", "), m_hat, s_hat", "Return m and s as they were before the correction."),
        Mistake("np.sqrt(s_hat)", "s_hat", "Divide by the square root of s_hat."),
        Mistake(" + 1e-8", "", "Without the 1e-8, a gradient that has always been 0 gives 0 / 0."),
        Mistake(
            "np.sqrt(s_hat) + 1e-8",
            "np.sqrt(s_hat + 1e-8)",
            "The epsilon, 1e-8, is inside the square root, where it acts as 1e-4. Add it outside.",
        ),
    ),
)


def train_epoch(
    X: Array,
    labels: Array,
    weights: Layers,
    biases: Layers,
    batches: list[Array],
    learning_rate: float,
) -> tuple[Layers, Layers]:
    """The new weights and biases after one step of gradient descent on each batch in turn.

    >>> X, labels, batches = np.array([[2.0]]), np.array([0]), [np.array([0])]
    >>> weights, biases = train_epoch(X, labels, [np.zeros((2, 1))], [np.zeros(2)], batches, 0.1)
    >>> weights[0].tolist(), biases[0].tolist()
    ([[0.1], [-0.1]], [0.05, -0.05])
    """
    for batch in batches:
        dWs, dbs = backward_pass(X[batch], labels[batch], weights, biases)
        weights = [W - learning_rate * dW for W, dW in zip(weights, dWs, strict=True)]
        biases = [b - learning_rate * db for b, db in zip(biases, dbs, strict=True)]
    return weights, biases


def _epoch_inputs(rng: Generator) -> Cases:
    yield np.array([[2.0]]), np.array([0]), [np.zeros((2, 1))], [np.zeros(2)], [np.array([0])], 0.1
    for n, sizes, batch_size, rate in [
        (4, [2, 2], 2, 0.5),
        (3, [2, 3, 2], 3, 0.2),
        (11, [4, 5, 4, 3], 4, 0.05),
    ]:
        X, labels = normal(rng, n, sizes[0]), classes(rng, n, sizes[-1])
        yield X, labels, *network(rng, sizes), minibatches(n, batch_size, rng), rate
    layer = [np.zeros((2, 1))], [np.zeros(2)]
    yield from extremes((np.array([[2.0]]), np.array([0]), *layer, [np.array([0])], 0.1), [5])


TRAIN_EPOCH = Exercise(
    name="train-epoch",
    chapter=11,
    title="Your network, part 16: one epoch",
    function=train_epoch,
    uses=("backward-pass",),
    parts=("weights", "biases"),
    prompt=r"""
    Now your network can learn. For each minibatch in turn, find the gradient on those rows alone,
    and move every parameter against it:

    $$\begin{aligned}
    W^{(l)} &\leftarrow W^{(l)} - \eta \, \partial \mathcal{L} / \partial W^{(l)}, \\
    b^{(l)} &\leftarrow b^{(l)} - \eta \, \partial \mathcal{L} / \partial b^{(l)}.
    \end{aligned}$$

    Write `train_epoch(X, labels, weights, biases, batches, learning_rate)`. `X` has shape `(n, d)`,
    `labels` has shape `(n,)`, and `batches` is a list of arrays of row numbers. Return new lists
    `weights, biases`, leaving the old ones as they were. You can call `backward_pass`.

    For example, a single layer of zeros sees $x = 2$ with label 0, so $\delta = (-0.5, 0.5)$. With
    $\eta = 0.1$ its two weights become $0.1$ and $-0.1$, and its biases $0.05$ and $-0.05$.
    """,
    inputs=_epoch_inputs,
    hints=(
        "`X[batch]` and `labels[batch]` are one minibatch. Pass them to `backward_pass`.",
        "Update after every batch, so that the next gradient is taken at the new weights.",
        """`[W - learning_rate * dW for W, dW in zip(weights, dWs)]` builds a new list of new
        arrays. Do the same for the biases.""",
    ),
    mistakes=(
        Mistake(
            "X[batch], labels[batch]",
            "X, labels",
            "Every step has used all the data. Use only the rows of the current batch.",
        ),
        Mistake("b - learning_rate * db", "b", "The biases never change. They must learn too."),
        Mistake(
            "labels[batch]",
            "labels[: len(batch)]",
            "The labels do not match the rows. Index X and labels with the same batch.",
        ),
        Mistake(
            "    return weights",
            "        return weights",
            "You stop after the first batch. Is the return statement inside the loop?",
        ),
        Mistake(
            "    for batch in",
            "    learning_rate = -learning_rate\n    for batch in",
            "Your steps raise the loss. Subtract the gradient.",
        ),
    ),
)


def train_on_penguins(X: Array, labels: Array, rng: Generator) -> tuple[Layers, Layers]:
    """The weights and biases of a network trained on standardised penguin measurements.

    >>> from nncourse import datasets
    >>> X, species = datasets.penguins()
    >>> labels = np.unique(species, return_inverse=True)[1]
    >>> weights, biases = train_on_penguins(X, labels, np.random.default_rng(0))
    loss ..., accuracy ...
    """
    X = standardise(X, X)
    weights, biases = initialise([4, 8, 8, 3], rng)
    for _ in range(30):
        batches = minibatches(len(X), 32, rng)
        weights, biases = train_epoch(X, labels, weights, biases, batches, 0.1)
    Zs, _ = forward_pass(X, weights, biases)
    print(f"loss {cross_entropy(Zs[-1], labels):.3f}, accuracy {accuracy(Zs[-1], labels):.1%}")
    return weights, biases


UNTRAINED = "The biases are all still 0, so this network is untrained. Keep what training returns."
_RAW = (
    "Training has collapsed: the units have died or the weights have overflowed. Raw measurements "
    "cause this, so standardise them first. If you have, lower the learning rate."
)
_PASS_MARK = 0.9


@cache
def _penguins() -> tuple[Array, Array]:
    X, species = datasets.penguins()
    return X, np.unique(species, return_inverse=True)[1]


def _penguin_inputs(rng: Generator) -> Cases:
    """Two different training sets, each of three penguins in four."""
    X, labels = _penguins()
    for _ in range(2):
        rows = rng.permutation(len(X))[: 3 * len(X) // 4]
        yield X[rows], labels[rows], *rng.spawn(1)


def judge_classifier(result: Any, X_train: Array, *_: Any) -> str | None:
    """Test a network on the penguins that are not in its training set."""
    if not (is_sequence(result) and len(result) == 2):
        return "Return two lists: weights, biases."
    if fault := wrong_network(result[0], result[1], n_inputs=4, n_outputs=3):
        return fault
    weights, biases = list(floats(*result[0])), list(floats(*result[1]))

    def scores(X: Array) -> Array:
        return forward_pass(X, weights, biases)[0][-1]

    X, labels = _penguins()
    unseen = ~(X[:, None] == X_train).all(axis=2).any(axis=1)
    score = accuracy(scores(standardise(X[unseen], X_train)), labels[unseen])
    if score >= _PASS_MARK:
        return None
    found = f"It is right about {score:.0%} of the unseen penguins, and needs {_PASS_MARK:.0%}."
    if not any(b.any() for b in biases):
        return f"{UNTRAINED}\n{found}"
    if not np.ptp(scores(X_train), axis=0).max() > 0:  # constant, or NaN
        return f"{_RAW}\n{found}"
    return f"{found} Standardise the inputs, then try more epochs or another learning rate."


TRAIN_ON_PENGUINS = Exercise(
    name="train-on-penguins",
    chapter=11,
    title="Your network, part 17: train it on penguins",
    function=train_on_penguins,
    uses=("accuracy", "cross-entropy", "standardise", "initialise", "minibatches", "train-epoch"),
    parts=("weights", "biases"),
    judge=judge_classifier,
    prompt=r"""
    Put your functions together for a first test. Teach your network to name a penguin's
    species from four measurements of its body.

    Write `train_on_penguins(X, labels, rng)`. `X`, shape `(n, 4)`, holds raw measurements in
    millimetres and grams, and `labels`, shape `(n,)`, holds 0, 1 or 2. Use `standardise`,
    `initialise`, `minibatches` and `train_epoch` to train a network with at least one hidden layer,
    and return its `weights, biases`. Print its `cross_entropy` and `accuracy` to see how it did.

    The checker holds out a quarter of the penguins, standardises them by your `X`, and asks your
    network about them. It must get at least 90% right.

    The design is yours. For example, sizes `[4, 8, 8, 3]` trained for 30 epochs in batches of 32
    with $\eta = 0.1$ will do. How small can the network be?
    """,
    inputs=_penguin_inputs,
    hints=(
        "Before the loop: `X = standardise(X, X)`, and a call to `initialise`.",
        "Each epoch needs fresh batches, from `minibatches(len(X), 32, rng)`.",
        """`train_epoch` does not change its arguments, so keep what it returns:
        `weights, biases = train_epoch(X, labels, weights, biases, batches, 0.1)`.""",
    ),
    mistakes=(
        Mistake("weights, biases = train_epoch", "train_epoch", UNTRAINED),
        Mistake("X = standardise(X, X)", "pass", _RAW),
    ),
)
