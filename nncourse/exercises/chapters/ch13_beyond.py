"""Chapter 13: what depth learns, and what comes next."""

import numpy as np

from nncourse.exercises.chapters.ch01_introduction import accuracy
from nncourse.exercises.chapters.ch04_activations import relu
from nncourse.exercises.chapters.ch05_layers import pre_activations
from nncourse.exercises.chapters.ch09_losses import softmax
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    extremes,
    floats,
    network,
    normal,
)


def linear_probe(H_train: Array, labels_train: Array, H_test: Array, labels_test: Array) -> float:
    """The test accuracy of a linear classifier fitted to the features by least squares.

    >>> H_train, H_test = np.array([[1.0], [3.0]]), np.array([[0.0], [1.5], [2.5], [4.0]])
    >>> linear_probe(H_train, np.array([0, 1]), H_test, np.array([0, 0, 0, 1]))
    0.75
    """
    Y = np.eye(labels_train.max() + 1)[labels_train]
    train = np.column_stack([np.ones(len(H_train)), H_train])
    test = np.column_stack([np.ones(len(H_test)), H_test])
    B = np.linalg.lstsq(train, Y)[0]
    return accuracy(test @ B, labels_test)


def _probe_inputs(rng: Generator) -> Cases:
    yield (
        np.array([[1.0], [3]]),
        np.array([0, 1]),
        np.array([[0], [1.5], [2.5], [4]]),
        np.array([0, 0, 0, 1]),
    )
    for m, k in [(2, 2), (2, 3), (5, 4)]:
        labels = rng.permutation(np.arange(24 + 50) % k)
        H = normal(rng, k, m)[labels] + normal(rng, len(labels), m) + 3
        yield H[:24], labels[:24], H[24:], labels[24:]
    H_train, H_test = floats([[-1], [6]], [[-2], [2.498], [2.502], [7]])
    yield from extremes(
        (H_train, np.array([0, 1]), H_test, np.array([0, 0, 1, 1])), [0, 2], factor=1e4
    )
    # The lowest fitted value is the furthest from 0.
    H_train, H_test = floats([[0], [1], [2], [9]], [[-30], [30]])
    yield H_train, np.array([0, 1, 1, 2]), H_test, np.array([1, 2])


LINEAR_PROBE = Exercise(
    name="linear-probe",
    chapter=13,
    title="Probe a layer",
    function=linear_probe,
    uses=("accuracy",),
    prompt=r"""
    What has a layer learnt? Record its activations, fit a linear classifier to them, and
    see how well that does on new samples. This is a **linear probe**. The chapter scored its probes
    by their squared error. This one is scored by its accuracy.

    Write `linear_probe(H_train, labels_train, H_test, labels_test)`. The features have shapes
    `(n_train, m)` and `(n_test, m)`, and every class appears in `labels_train`. For each class, fit
    a least-squares regression, with an intercept, to a target that is 1 for that class and 0 for
    the rest. Predict the class with the highest fitted value, and return the `accuracy` on the test
    set.

    For example, with one feature that is 1 for class 0 and 3 for class 1, the fitted lines cross
    at 2.
    The test points $0, 1.5, 2.5, 4$ are called $0, 0, 1, 1$. If their labels are $0, 0, 0, 1$, the
    answer is $0.75$.
    """,
    inputs=_probe_inputs,
    hints=(
        "`np.eye(k)[labels_train]` holds the targets for all $k$ classes, one in each column.",
        """Give both tables of features a column of ones. `np.linalg.lstsq` fits every
        target at once.""",
        "With `B = np.linalg.lstsq(train, Y)[0]`, the test scores are `test @ B`.",
    ),
    mistakes=(
        Mistake(
            "test @ B, labels_test",
            "train @ B, labels_train",
            "This is the accuracy on the training set, which is too high. Use the test set.",
        ),
        Mistake(
            "np.ones(len(H_train))", "np.zeros(len(H_train))", "The regressions need an intercept."
        ),
        Mistake(
            "lstsq(train, Y)",
            "lstsq(test, np.eye(Y.shape[1])[labels_test])",
            "You have fitted the probe to the test set. Fit it to the training set.",
        ),
    ),
)


def convolve(image: Array, kernel: Array) -> Array:
    """The weighted sum of the pixels under the kernel, at each place where it fits.

    >>> convolve(np.array([[0.0, 0.0, 5.0], [0.0, 2.0, 2.0]]), np.array([[-1.0, 1.0]]))
    array([[0., 5.],
           [2., 0.]])
    """
    p, q = kernel.shape
    result = np.zeros((image.shape[0] - p + 1, image.shape[1] - q + 1))
    for i in range(result.shape[0]):
        for j in range(result.shape[1]):
            result[i, j] = np.sum(image[i : i + p, j : j + q] * kernel)
    return result


def _image_inputs(rng: Generator) -> Cases:
    yield floats([[0, 0, 5], [0, 2, 2]], [[-1, 1]])
    for image, kernel in [((3, 3), (2, 2)), ((2, 2), (2, 2)), ((5, 4), (3, 2)), ((8, 8), (3, 3))]:
        yield *floats(rng.integers(17, size=image)), normal(rng, *kernel)
    yield from extremes(floats([[0, 0, 5], [0, 2, 2]], [[-1, 1]]), [0])


CONVOLVE = Exercise(
    name="convolution",
    chapter=13,
    title="One neuron, slid across an image",
    function=convolve,
    prompt=r"""
    An edge looks the same wherever it is, so a convolutional layer applies one small set of
    weights $w$, the **filter** or **kernel**, at every position in the image $x$. With no bias,

    $$z_{jk} = \sum_{u, q} w_{uq} \, x_{j+u,\, k+q}.$$

    Write `convolve(image, kernel)`, with shapes `(height, width)` and `(rows, columns)`. Use only
    the positions at which the whole kernel fits, so that the result has shape
    `(height - rows + 1, width - columns + 1)`.

    For example, the kernel $(-1, 1)$ responds where the ink increases from left to right. It turns
    the rows $(0, 0, 5)$ and $(0, 2, 2)$ into $(0, 5)$ and $(2, 0)$.
    """,
    inputs=_image_inputs,
    hints=(
        "Make an array of zeros in the result's shape, and fill it with two nested loops.",
        "The patch at position `j, k` is `image[j : j + rows, k : k + columns]`.",
        "Multiply the patch by the kernel entry by entry, with `*`, and add up the products.",
    ),
    mistakes=(
        Mistake(
            "* kernel",
            "* kernel[::-1, ::-1]",
            "You have flipped the kernel, as signal processing does. Networks leave it as it is.",
        ),
        Mistake("* kernel", "@ kernel", "@ is a matrix product. Multiply entry by entry, with *."),
        Mistake("np.sum", "np.mean", "You have averaged the products. Add them up."),
        Mistake(
            "p + 1, image.shape[1] - q + 1",
            "p, image.shape[1] - q",
            "The last row and column are missing. The kernel fits in one more place each way.",
        ),
    ),
)


def residual_block(A: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    """Each row of A, plus a correction worked out by a small ReLU network.

    >>> W1, W2 = np.array([[1.0, 1.0]]), np.array([[0.5], [-1.0]])
    >>> residual_block(np.array([[1.0, 2.0]]), W1, np.zeros(1), W2, np.zeros(2))
    array([[ 2.5, -1. ]])
    """
    hidden = relu(pre_activations(A, W1, b1))
    return A + pre_activations(hidden, W2, b2)


def _block_inputs(rng: Generator) -> Cases:
    yield floats([[1, 2]], [[1, 1]], [0], [[0.5], [-1]], [0, 0])
    yield normal(rng, 2, 2), normal(rng, 3, 2), normal(rng, 3), np.zeros((2, 3)), np.zeros(2)
    for n, d, m in [(3, 3, 3), (5, 2, 4)]:
        weights, biases = network(rng, [d, m, d])
        yield normal(rng, n, d), weights[0], biases[0], weights[1], biases[1]
    yield from extremes(floats([[1, 2]], [[1, 1]], [1], [[0.5], [-1]], [2, 0]), [0, 2, 4])


RESIDUAL_BLOCK = Exercise(
    name="residual-block",
    chapter=13,
    title="A residual block",
    function=residual_block,
    uses=("relu", "layer"),
    prompt=r"""
    A residual block keeps its input and adds a correction, much as a round of boosting does:

    $$a \mapsto a + W^{(2)} \, \mathrm{relu}(W^{(1)} a + b^{(1)}) + b^{(2)}.$$

    With small weights the block does almost nothing, so the signal and its gradient can cross
    many blocks almost unchanged.

    Write `residual_block(A, W1, b1, W2, b2)`. `A` has shape `(n, d)`, `W1` has shape `(m, d)` and
    `W2` has shape `(d, m)`, with biases to match. Return shape `(n, d)`. You can call
    `pre_activations` and `relu`.

    For example, for $a = (1, 2)$ and no biases, a hidden unit with weights $(1, 1)$ gives 3.
    Outgoing weights of $0.5$ and $-1$ make the correction $(1.5, -3)$, and the result $(2.5, -1)$.
    """,
    inputs=_block_inputs,
    hints=(
        "The correction is an ordinary network with one hidden layer.",
        "Its hidden activations are `relu(pre_activations(A, W1, b1))`.",
        "Pass those through the second layer, with no ReLU, and add `A`.",
    ),
    mistakes=(
        Mistake("A + ", "", "This is only the correction. Add the input back on."),
        Mistake("relu(", "(", "The hidden layer needs its ReLU."),
        Mistake(
            "A + pre_activations(hidden, W2, b2)",
            "relu(A + pre_activations(hidden, W2, b2))",
            "Some designs end with a ReLU, but this one lets negative values through.",
        ),
        Mistake(
            "A + pre_activations(hidden, W2, b2)",
            "A + relu(pre_activations(hidden, W2, b2))",
            "The correction has no ReLU of its own: it must be able to subtract.",
        ),
    ),
)


def attention(Q: Array, K: Array, V: Array) -> Array:
    """For each query, an average of the values, weighted by how well their keys match it.

    >>> K, V = np.array([[0.0], [1.0], [2.0]]), np.array([[10.0], [20.0], [30.0]])
    >>> attention(np.array([[0.0], [1.0]]), K, V).round(1)
    array([[20. ],
           [25.8]])
    """
    scores = Q @ K.T / np.sqrt(Q.shape[1])
    return softmax(scores) @ V


def _attention_inputs(rng: Generator) -> Cases:
    yield floats([[0], [1]], [[0], [1], [2]], [[10], [20], [30]])
    for n, m, d, c in [(3, 3, 3, 3), (2, 5, 4, 3), (2, 1, 2, 2)]:
        yield normal(rng, n, d), normal(rng, m, d), normal(rng, m, c)
    yield floats([[100]], [[10], [-10]], [[1, 2], [3, 4]])
    yield floats([[1e4]], [[1e4], [2e4]], [[1, 2], [3, 4]])
    yield from extremes((normal(rng, 2, 2), normal(rng, 3, 2), normal(rng, 3, 1)), [2])


ATTENTION = Exercise(
    name="attention",
    chapter=13,
    title="Attention for many queries",
    function=attention,
    uses=("softmax",),
    prompt=r"""
    In attention, each item offers a **key** and a **value**. A **query** is
    compared with every key, and gets back an average of the values that favours the best matches:

    $$\text{score}_j = \frac{\text{query}^\top \text{key}_j}{\sqrt{d}}.$$

    A softmax turns the scores into the weights of the average. The $\sqrt{d}$ is new. A dot product
    of $d$ random terms grows like $\sqrt{d}$, so transformers divide by that, to stop the softmax
    from giving everything to one item.

    Write `attention(Q, K, V)`, for many queries at once. The rows of `Q`, `K` and `V` are the
    queries, keys and values, with shapes `(n, d)`, `(m, d)` and `(m, c)`. Each query's weights
    sum to 1. Return one row for each query, shape `(n, c)`. You can call `softmax`.

    For example, take the keys $0, 1, 2$ with values $10, 20, 30$. The query 0 matches all three
    equally and gets 20. The query 1 weights them $0.090, 0.245, 0.665$ and gets $25.8$.
    """,
    inputs=_attention_inputs,
    hints=(
        "`Q @ K.T` holds the dot product of every query with every key, shape `(n, m)`.",
        "$d$ is the length of one query, `Q.shape[1]`. Divide by its root before the softmax.",
        "`softmax` already works along each row. Multiply its result by `V` with `@`.",
    ),
    mistakes=(
        Mistake(
            " / np.sqrt(Q.shape[1])", "", "The scores must be divided by the square root of d."
        ),
        Mistake(
            "Q.shape[1]", "Q.shape[0]", "d is the length of a query, not the number of queries."
        ),
        Mistake(
            "softmax(scores)", "scores", "The scores need a softmax to turn them into weights."
        ),
        Mistake(
            "softmax(scores)",
            "softmax(scores.T).T",
            "Your softmax runs over the queries. It should run over the keys, along each row.",
        ),
    ),
)
