"""Chapter 10: backpropagation."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

import numpy as np

from nncourse.exercises.chapters.ch03_neuron import sigmoid
from nncourse.exercises.chapters.ch05_layers import forward_pass
from nncourse.exercises.chapters.ch09_losses import softmax
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Formula,
    Generator,
    Layers,
    classes,
    extremes,
    floats,
    network,
    normal,
)


def numerical_gradient(f: Formula, theta: Array, h: float) -> Array:
    """Estimate the gradient of f at theta by central differences with step h.

    >>> numerical_gradient(lambda theta: np.sum(theta**3), np.array([1.0, 2.0]), 0.5)
    array([ 3.25, 12.25])
    """
    gradient = np.zeros(len(theta))
    for i in range(len(theta)):
        step = np.zeros(len(theta))
        step[i] = h
        gradient[i] = (f(theta + step) - f(theta - step)) / (2 * h)
    return gradient


def _difference_inputs(rng: Generator) -> Cases:
    cubes = Formula("lambda theta: np.sum(theta**3)", lambda theta: np.sum(theta**3))
    product = Formula("lambda theta: np.prod(theta)", np.prod)
    yield cubes, np.array([1.0, 2.0]), 0.5
    yield cubes, normal(rng, 1), 0.1
    yield product, np.array([2.0, -1.0, 3.0]), 0.25
    yield product, normal(rng, 4), 1e-4
    yield product, np.array([3e-9]), 1e-9
    yield from extremes((cubes, np.array([1.0, 2.0]), 0.5), [1, 2], factor=1e5)
    yield product, np.array([1e9, 3e9]), 1e7


NUMERICAL_GRADIENT = Exercise(
    name="numerical-gradient",
    chapter=10,
    title="The slow way to a gradient",
    function=numerical_gradient,
    prompt=r"""
    You can estimate a derivative with no calculus: nudge one parameter each way and see how much
    the loss moves. With $e_k$ the vector that is 1 in place $k$ and 0 elsewhere,

    $$\frac{\partial f}{\partial \theta_k} \approx
    \frac{f(\theta + \epsilon e_k) - f(\theta - \epsilon e_k)}{2\epsilon}.$$

    This takes two evaluations for each parameter, so it is too slow for training. But it is the
    way to test a faster method.

    Write `numerical_gradient(f, theta, h)`, where `theta` has shape `(P,)` and `f`
    turns such an array into a number. The argument `h` is the nudge $\epsilon$. Return the $P$
    estimates, shape `(P,)`.

    For example, for $f = \theta_1^3 + \theta_2^3$ at $(1, 2)$, the rather large nudge of 0.5
    gives $(3.25, 12.25)$. The true gradient is $(3, 12)$.
    """,
    inputs=_difference_inputs,
    hints=(
        "Loop over the parameters. Each turn of the loop fills in one entry of the result.",
        "Make an array of zeros with `h` in place `i`. Adding it to `theta` leaves `theta` intact.",
        "Entry `i` is `(f(theta + step) - f(theta - step)) / (2 * h)`.",
    ),
    mistakes=(
        Mistake("(2 * h)", "h", "The two points are 2h apart, so divide by 2h."),
        Mistake("(2 * h)", "2 * h", "Put brackets round 2 * h. Without them you multiply by h."),
        Mistake(
            "f(theta - step)) / (2 * h)",
            "f(theta)) / h",
            "This is a one-sided difference, which is less accurate. Step both ways.",
        ),
        Mistake(
            "step[i] = h", "step[:] = h", "You have nudged every parameter at once. Move only one."
        ),
    ),
)


def neuron_gradient(x: Array, y: float, w: Array, b: float) -> tuple[Array, float]:
    """The derivatives of (sigmoid(w @ x + b) - y) ** 2 with respect to w and b.

    >>> neuron_gradient(np.array([1.0, 3.0]), 1.0, np.array([2.0, -1.0]), 1.0)
    (array([-0.25, -0.75]), -0.25)
    """
    z = w @ x + b
    a = sigmoid(z)
    delta = 2 * (a - y) * a * (1 - a)
    return delta * x, float(delta)


def _neuron_inputs(rng: Generator) -> Cases:
    yield np.array([1.0, 3.0]), 1.0, np.array([2.0, -1.0]), 1.0
    yield np.zeros(2), 0.0, normal(rng, 2), -1.0
    for d, y in [(1, 0.0), (3, 1.0), (4, 0.3)]:
        yield normal(rng, d), y, normal(rng, d), 0.4
    yield np.array([1.0, 3.0]), 1.0, np.array([-4.0, -5.0]), -1.0  # saturated
    yield from extremes((np.array([1.0, 3.0]), 1.0, np.zeros(2), 0.5), [0])


NEURON_GRADIENT = Exercise(
    name="neuron-gradient",
    chapter=10,
    title="The chain rule through one neuron",
    function=neuron_gradient,
    uses=("sigmoid",),
    parts=("dw", "db"),
    prompt=r"""
    One neuron and one sample make a chain of three steps: $z = w^\top x + b$, then
    $a = \sigma(z)$, then $\mathcal{L} = (a - y)^2$. Walk back along it, multiplying derivatives, to
    reach the error signal $\delta = \partial \mathcal{L} / \partial z$. The rest follows from that.
    You will need $\sigma'(z) = \sigma(z)(1 - \sigma(z))$.

    Write `neuron_gradient(x, y, w, b)`, where `x` and `w` have shape `(d,)`. Return
    $\partial \mathcal{L} / \partial w$, shape `(d,)`, and the number
    $\partial \mathcal{L} / \partial b$. You can call `sigmoid`.

    For example, $x = (1, 3)$, $w = (2, -1)$ and $b = 1$ give $z = 0$ and $a = 0.5$. With $y = 1$,
    $\delta = -1 \times 0.25$. The derivatives are $(-0.25, -0.75)$ and $-0.25$.
    """,
    inputs=_neuron_inputs,
    hints=(
        r"Compute $z$ and $a$ first. Then $\partial \mathcal{L} / \partial a = 2(a - y)$.",
        r"Since $a$ is already $\sigma(z)$, the sigmoid's slope is just $a(1 - a)$.",
        r"""$\partial z / \partial w = x$ and $\partial z / \partial b = 1$. Multiply
        each by $\delta$.""",
    ),
    mistakes=(
        Mistake(
            "a * (1 - a)",
            "sigmoid(a) * (1 - sigmoid(a))",
            "You took the sigmoid's derivative at the activation a. It belongs at z.",
        ),
        Mistake("a * (1 - a)", "z * (1 - z)", "The sigmoid's slope is a (1 - a), not z (1 - z)."),
        Mistake(" * a * (1 - a)", "", "A link in the chain is missing: the slope of the sigmoid."),
        Mistake("2 * ", "", "The derivative of (a - y) squared has a factor of 2."),
        Mistake("a - y", "y - a", "The sign is reversed. The derivative is 2 (a - y)."),
    ),
)


def output_error(Z: Array, labels: Array) -> Array:
    """The derivative of the mean cross-entropy with respect to each logit.

    >>> output_error(np.zeros((2, 2)), np.array([0, 1]))
    array([[-0.25,  0.25],
           [ 0.25, -0.25]])
    """
    n, k = Z.shape
    Y = np.eye(k)[labels]  # each row is 1 at the true class and 0 elsewhere
    return (softmax(Z) - Y) / n


def _logit_inputs(rng: Generator) -> Cases:
    yield np.zeros((2, 2)), np.array([0, 1])
    yield normal(rng, 2, 3), np.array([1, 1])
    for n, k in [(1, 3), (4, 4), (7, 3)]:
        yield 2 * normal(rng, n, k), classes(rng, n, k)
    yield np.array([[1000.0, 0.0]]), np.array([1])


OUTPUT_ERROR = Exercise(
    name="output-error",
    chapter=10,
    title="Your network, part 10: where the error starts",
    function=output_error,
    uses=("softmax",),
    prompt=r"""
    The backward pass starts from the last layer's error signals, $\Delta^{(L)}$, with one row for
    each of the $n$ samples. For softmax with cross-entropy, a sample's row is

    $$\frac{1}{n} (p - y),$$

    where $p$ holds its probabilities and $y$ is its one-hot label. The $1/n$ is there because the
    loss is a mean.

    Write `output_error(Z, labels)`. The logits `Z` have shape `(n, K)` and `labels` has shape
    `(n,)`. Return $\Delta^{(L)}$, shape `(n, K)`. You can call `softmax`.

    For example, one of two samples has $p = (0.5, 0.5)$ and label 0. Its row is $(-0.25, 0.25)$.
    """,
    inputs=_logit_inputs,
    hints=(
        "Start from `softmax(Z)`. Exactly one entry in each row needs 1 taken from it.",
        "Row `c` of the identity matrix `np.eye(k)` is 1 at class `c` and 0 elsewhere.",
        "Subtract `np.eye(k)[labels]` from the probabilities, then divide by the number of rows.",
    ),
    mistakes=(
        Mistake(
            " / n", "", "This is the derivative of the summed loss. For the mean, divide by n."
        ),
        Mistake("/ n", "/ (n * k)", "Divide by the number of samples, not the number of entries."),
        Mistake("softmax(Z) - Y", "Y - softmax(Z)", "The sign is reversed. It is p - y."),
        Mistake("softmax(Z)", "Z", "These are logits. Turn them into probabilities first."),
    ),
)


def layer_gradients(delta: Array, A: Array) -> tuple[Array, Array]:
    """The derivatives for one layer's weights and biases, from its error signal and its input.

    >>> layer_gradients(np.array([[1.0], [-2.0]]), np.array([[3.0, 0.0], [1.0, 4.0]]))
    (array([[ 1., -8.]]), array([-1.]))
    """
    return delta.T @ A, delta.sum(axis=0)


def _signal_inputs(rng: Generator) -> Cases:
    yield floats([[1], [-2]], [[3, 0], [1, 4]])
    for n, n_in, n_out in [(3, 3, 3), (1, 2, 3), (5, 4, 2)]:
        yield normal(rng, n, n_out), normal(rng, n, n_in)
    yield from extremes(floats([[1], [-2]], [[3, 0], [1, 4]]), [0])


LAYER_GRADIENTS = Exercise(
    name="layer-gradients",
    chapter=10,
    title="Your network, part 11: one layer's gradients",
    function=layer_gradients,
    parts=("dW", "db"),
    prompt=r"""
    A weight's derivative is the error signal at its end times the activation at its start. For
    one sample,

    $$\frac{\partial \mathcal{L}}{\partial W^{(l)}_{jk}} = \delta^{(l)}_j \, a^{(l-1)}_k, \qquad
    \frac{\partial \mathcal{L}}{\partial b^{(l)}_j} = \delta^{(l)}_j.$$

    For a batch, add these over the samples: the $1/n$ is already inside their error signals.

    Write `layer_gradients(delta, A)`. `delta` has shape `(n, n_out)` and the layer's input `A` has
    shape `(n, n_in)`. Return `dW, db`, of shapes `(n_out, n_in)` and `(n_out,)`.

    For example, one unit has $\delta = 1$ on the input $(3, 0)$ and $\delta = -2$ on $(1, 4)$. Its
    weights get $(3, 0) - 2\,(1, 4) = (1, -8)$, and its bias gets $-1$.
    """,
    inputs=_signal_inputs,
    hints=(
        """Each derivative has the shape of its parameter. The axis of length `n` must
        be summed away.""",
        "A matrix product sums over its inner axis: `(n_out, n)` times `(n, n_in)`.",
        "`dW` is `delta.T @ A`, and `db` is `delta` summed with `axis=0`.",
    ),
    mistakes=(
        Mistake(
            "delta.T @ A", "A.T @ delta", "dW is transposed. Like W, it has a row for each unit."
        ),
        Mistake(
            "A, delta.sum",
            "A / len(A), delta.mean",
            "You have averaged over the samples. delta already includes the 1 / n, so add them up.",
        ),
        Mistake(
            "delta.sum", "delta.mean", "db should be a sum too: delta already includes the 1 / n."
        ),
        Mistake(
            "axis=0", "axis=1", "db is summed over the units. Sum over the samples, with axis=0."
        ),
    ),
)


def backward_pass(
    X: Array, labels: Array, weights: Layers, biases: Layers
) -> tuple[Layers, Layers]:
    """The derivatives of the mean cross-entropy for every weight and bias, first layer first.

    >>> weights = [np.array([[1.0]]), np.array([[1.0], [-1.0]])]
    >>> biases = [np.array([0.0]), np.array([-2.0, 2.0])]
    >>> dWs, dbs = backward_pass(np.array([[2.0]]), np.array([0]), weights, biases)
    >>> [dW.tolist() for dW in dWs]
    [[[-2.0]], [[-1.0], [1.0]]]
    """
    Zs, As = forward_pass(X, weights, biases)
    delta = output_error(Zs[-1], labels)
    dWs: Layers = []
    dbs: Layers = []
    for l in reversed(range(len(weights))):
        dW, db = layer_gradients(delta, As[l])
        dWs.append(dW)
        dbs.append(db)
        if l > 0:
            delta = delta @ weights[l]  # back through the weights...
            delta = delta * (Zs[l - 1] > 0)  # ...and through the ReLU
    return dWs[::-1], dbs[::-1]


def _network_inputs(rng: Generator) -> Cases:
    weights, biases = list(floats([[1]], [[1], [-1]])), list(floats([0], [-2, 2]))
    yield np.array([[2.0]]), np.array([0]), weights, biases
    for n, sizes in [(2, [3, 2]), (3, [2, 2, 2]), (5, [3, 3, 3, 3]), (6, [4, 5, 6, 2, 3])]:
        yield normal(rng, n, sizes[0]), classes(rng, n, sizes[-1]), *network(rng, sizes)
    yield np.array([[0.0]]), np.array([1]), weights, biases
    # The hidden unit is barely on. Then the error signal that reaches it is tiny, or huge.
    yield np.array([[1e-9]]), np.array([1]), weights, biases
    yield from extremes((np.array([[2.0]]), np.array([1]), weights, biases), [2])


BACKWARD_PASS = Exercise(
    name="backward-pass",
    chapter=10,
    title="Your network, part 12: the backward pass",
    function=backward_pass,
    uses=("forward-pass", "output-error", "layer-gradients"),
    parts=("dWs", "dbs"),
    prompt=r"""
    One step remains: carrying the error signal from each layer to the one before. It goes back
    through the weights, then through the activation function, entry by entry:

    $$\Delta^{(l)} = g'(Z^{(l)}) \odot \big(\Delta^{(l+1)} W^{(l+1)}\big).$$

    For the ReLU, $g'(z)$ is 1 where $z > 0$ and 0 elsewhere, including at 0.

    Write `backward_pass(X, labels, weights, biases)`, where `X` has shape `(n, d)` and `labels` has
    shape `(n,)`. Return two lists, `dWs, dbs`: the derivatives of the mean cross-entropy, in the
    same order and shapes as `weights` and `biases`. You can call `forward_pass`, `output_error`
    and `layer_gradients`.

    For example, let one hidden unit have $a^{(1)} = x = 2$, with outgoing weights $1$ and $-1$,
    and let $\delta^{(2)} = (-0.5, 0.5)$. The outgoing weights get $2\delta^{(2)} = (-1, 1)$. The
    unit is on, so $\delta^{(1)} = -0.5 - 0.5 = -1$, and its incoming weight gets
    $\delta^{(1)} x = -2$.
    """,
    inputs=_network_inputs,
    hints=(
        """Run the forward pass and get `delta` from `output_error`. Then loop over the layers with
        `for l in reversed(range(len(weights)))`.""",
        """Python counts from 0: `weights[l]` reads `As[l]` and produces `Zs[l]`. So its gradients
        are `layer_gradients(delta, As[l])`.""",
        """Samples are rows, so while `l > 0` the step back is
        `delta = (delta @ weights[l]) * (Zs[l - 1] > 0)`. Reverse both lists at the end.""",
    ),
    mistakes=(
        Mistake(
            " * (Zs[l - 1] > 0)",
            "",
            "The ReLU's derivative is missing. No error passes back through a unit that is off.",
        ),
        Mistake(
            "(Zs[l - 1] > 0)",
            "As[l]",
            "You have multiplied by the ReLU's value. Multiply by its slope, which is 0 or 1.",
        ),
        Mistake(
            "Zs[l - 1] > 0",
            "Zs[l] > 0",
            """The ReLU's slope comes from the wrong layer. Use the one that you are
            stepping back to.""",
        ),
        Mistake(
            "Zs[l - 1] > 0", "Zs[l - 1] >= 0", "At exactly z = 0, take the ReLU's slope to be 0."
        ),
        Mistake(
            "@ weights[l]",
            "@ weights[l].T",
            "The matrix is transposed. With samples as rows, the step back is delta @ W.",
        ),
        Mistake(
            "dWs[::-1], dbs[::-1]",
            "dWs, dbs",
            "Your lists run backwards. Put the first layer first.",
        ),
    ),
)
