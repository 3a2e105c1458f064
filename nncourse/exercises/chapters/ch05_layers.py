"""Chapter 5: layers and the forward pass."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

from typing import Any

import numpy as np

from nncourse.exercises.chapters.ch04_activations import relu
from nncourse.exercises.comparison import is_sequence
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
from nncourse.exercises.judges import wrong_network


def pre_activations(A: Array, W: Array, b: Array) -> Array:
    """One layer's z for each row of A, shape (n, n_out).

    >>> W = np.array([[1.0, 0.0], [1.0, 1.0], [0.0, -2.0]])
    >>> pre_activations(np.array([[1.0, 2.0]]), W, np.array([0.0, 1.0, 1.0]))
    array([[ 1.,  4., -3.]])
    """
    return A @ W.T + b


def _layer_inputs(rng: Generator) -> Cases:
    yield floats([[1, 2]], [[1, 0], [1, 1], [0, -2]], [0, 1, 1])
    for n, n_in, n_out in [(2, 2, 2), (4, 3, 3), (3, 4, 1), (5, 1, 2)]:
        yield normal(rng, n, n_in), normal(rng, n_out, n_in), normal(rng, n_out)
    yield from extremes((normal(rng, 2, 3), normal(rng, 2, 3), normal(rng, 2)), [0, 2])


PRE_ACTIVATIONS = Exercise(
    name="layer",
    chapter=5,
    title="Your network, part 3: one layer",
    function=pre_activations,
    prompt=r"""
    A layer is a stack of neurons that read the same inputs. Each row of $W^{(l)}$ holds one
    neuron's weights, and for one sample the layer's pre-activations are
    $z^{(l)} = W^{(l)} a^{(l-1)} + b^{(l)}$.

    Write `pre_activations(A, W, b)` for a whole batch. Each **row** of `A`, shape `(n, n_in)`, is
    one sample's $a^{(l-1)}$. `W` has shape `(n_out, n_in)` and `b` has shape `(n_out,)`. Return one
    row of $z^{(l)}$ for each sample, shape `(n, n_out)`. Apply no activation function yet.

    For example, three neurons with weights $(1, 0)$, $(1, 1)$ and $(0, -2)$ and biases $0, 1, 1$
    turn the sample $(1, 2)$ into $(1, 4, -3)$.
    """,
    inputs=_layer_inputs,
    hints=(
        "The formula treats a sample as a column, but in `A` it is a row. Follow the shapes.",
        "To turn `(n, n_in)` into `(n, n_out)`, multiply on the right by shape `(n_in, n_out)`.",
        "That matrix is `W.T`. Adding `b` then adds it to every row.",
    ),
    mistakes=(
        Mistake(
            "W.T", "W", "The matrix needs transposing: each row of W is one neuron, so use W.T."
        ),
        Mistake(" + b", "", "You have forgotten the bias."),
        Mistake("A @ W.T", "W @ A", "W @ A is for samples in columns. Here they are rows."),
        Mistake(
            "A @ W.T + b",
            "W @ A.T + b[:, None]",
            "The numbers are right, but each sample has come out as a column. Make it a row.",
        ),
        Mistake(
            "A @ W.T + b", "np.maximum(A @ W.T + b, 0)", "Leave out the ReLU: return z itself."
        ),
    ),
)


def forward_pass(X: Array, weights: Layers, biases: Layers) -> tuple[Layers, Layers]:
    """Every layer's pre-activations, and every layer's activations with X first.

    >>> weights = [np.array([[1.0], [-1.0]]), np.array([[-2.0, 5.0]])]
    >>> Zs, As = forward_pass(np.array([[3.0]]), weights, [np.zeros(2), np.ones(1)])
    >>> Zs
    [array([[ 3., -3.]]), array([[-5.]])]
    >>> As
    [array([[3.]]), array([[3., 0.]]), array([[-5.]])]
    """
    Zs: Layers = []
    As = [X]
    for l in range(len(weights)):
        Z = pre_activations(As[-1], weights[l], biases[l])
        Zs.append(Z)
        is_last = l == len(weights) - 1
        As.append(Z if is_last else relu(Z))
    return Zs, As


def _network_inputs(rng: Generator) -> Cases:
    yield np.array([[3.0]]), list(floats([[1], [-1]], [[-2, 5]])), list(floats([0, 0], [1]))
    for n, sizes in [(2, [2, 2, 2]), (3, [2, 1]), (4, [3, 5, 4, 2]), (1, [4, 3, 3, 3, 3])]:
        yield normal(rng, n, sizes[0]), *network(rng, sizes)
    yield from extremes((normal(rng, 3, 2), *network(rng, [2, 3, 2])), [0, 2])


FORWARD_PASS = Exercise(
    name="forward-pass",
    chapter=5,
    title="Your network, part 4: the forward pass",
    function=forward_pass,
    uses=("relu", "layer"),
    parts=("Zs", "As"),
    prompt=r"""
    Your network is two lists, `weights` and `biases`, with one entry for each of its $L$ layers.
    Starting from $a^{(0)} = x$, it computes $z^{(l)} = W^{(l)} a^{(l-1)} + b^{(l)}$ and
    $a^{(l)} = g(z^{(l)})$. In the hidden layers $g$ is the ReLU. In the last layer it is the
    identity: $a^{(L)} = z^{(L)}$.

    Write `forward_pass(X, weights, biases)`, where `X` has shape `(n, d)`. Later parts need the
    values in between as well as the result, so return two lists: `Zs` holds
    $Z^{(1)}, \dots, Z^{(L)}$ and `As` holds $A^{(0)}, \dots, A^{(L)}$. Each entry has shape
    `(n, n_l)`. You can call `pre_activations` and `relu`.

    For example, let the hidden layer have weights $1$ and $-1$ and no bias, and the output weights
    $(-2, 5)$ and bias 1. Then $x = 3$ gives $z^{(1)} = (3, -3)$, $a^{(1)} = (3, 0)$ and
    $z^{(2)} = a^{(2)} = -5$.
    """,
    inputs=_network_inputs,
    hints=(
        "Start with `Zs = []` and `As = [X]`. Each layer adds one array to each list.",
        "A layer's input is always the newest activation, `As[-1]`.",
        """Loop with `for l in range(len(weights))`. Append `Z` to `Zs`. Append `relu(Z)` to `As`,
        unless `l == len(weights) - 1`, when you append `Z` itself.""",
    ),
    mistakes=(
        Mistake(
            "Z if is_last else relu(Z)",
            "relu(Z)",
            "You have applied the ReLU to the last layer too, so the output can never be negative.",
        ),
        Mistake(
            "Z if is_last else relu(Z)",
            "Z",
            "The hidden layers have no ReLU, so the whole network is linear.",
        ),
        Mistake("Zs, As\n", "Zs, As[1:]\n", "As should begin with the inputs, X."),
        Mistake("Zs, As\n", "As, Zs\n", "The two lists are swapped. Return Zs first."),
        Mistake("biases[l]", "0", "You have forgotten the biases."),
    ),
)


def refit_last_layer(X: Array, y: Array, weights: Layers, biases: Layers) -> tuple[Array, float]:
    """The output weights and bias that fit y best, with the hidden layers left as they are.

    >>> weights, biases = [np.array([[1.0], [-1.0]]), np.zeros((1, 2))], [np.zeros(2), np.zeros(1)]
    >>> X, y = np.array([[-1.0], [0.0], [2.0]]), np.array([4.0, 1.0, 5.0])
    >>> beta, beta_0 = refit_last_layer(X, y, weights, biases)
    >>> beta.round(3), round(beta_0, 3)
    (array([2., 3.]), 1.0)
    """
    _, As = forward_pass(X, weights, biases)
    H = np.column_stack([np.ones(len(X)), As[-2]])
    coefficients = np.linalg.lstsq(H, y)[0]
    return coefficients[1:], float(coefficients[0])


def _refitting_inputs(rng: Generator) -> Cases:
    weights, biases = floats([[1], [-1]], [[0, 0]]), floats([0, 0], [0])
    yield *floats([[-1], [0], [2]], [4, 1, 5]), list(weights), list(biases)
    for sizes in [[2, 3, 1], [3, 6, 2, 1], [2, 5, 3, 1]]:
        while True:  # a unit that is never on would leave the best fit ambiguous
            X, layers = 2 * normal(rng, 15, sizes[0]), network(rng, sizes)
            H = np.column_stack([np.ones(15), forward_pass(X, *layers)[1][-2]])
            if np.linalg.cond(H) < 100:
                break
        yield X, normal(rng, 15), *layers
    case = *floats([[-1], [0], [2.345]], [4, 1, 5]), list(weights), list(biases)
    yield from extremes(case, [1])
    yield from extremes(case, [0], factor=1e4)  # any further, and the intercept is lost in rounding


REFIT_LAST_LAYER = Exercise(
    name="refit-last-layer",
    chapter=5,
    title="The last layer is a basis regression",
    function=refit_last_layer,
    uses=("forward-pass",),
    parts=("beta", "beta_0"),
    prompt=r"""
    The last hidden layer's activations are the network's features, $\phi(x) = a^{(L-1)}$. The
    output is $\beta_0 + \sum_j \beta_j \phi_j(x)$: a basis regression. So if the hidden layers
    stay as they are, least squares gives the best possible last layer in one step.

    Write `refit_last_layer(X, y, weights, biases)` for a network with one output. `X` has shape
    `(n, d)` and `y` has shape `(n,)`. Return `beta`, with one entry for each feature, and the
    number `beta_0`. You can call `forward_pass`.

    For example, the features $\mathrm{relu}(x)$ and $\mathrm{relu}(-x)$ fit the targets
    $4, 1, 5$ at $x = -1, 0, 2$ exactly, with $\beta = (2, 3)$ and $\beta_0 = 1$.
    """,
    inputs=_refitting_inputs,
    hints=(
        "Run the forward pass. The features are the second last entry of `As`.",
        r"Put a column of ones in front of the features. Its coefficient will be $\beta_0$.",
        "`np.linalg.lstsq(H, y)[0]` gives all the coefficients. Split off the first.",
    ),
    mistakes=(
        Mistake(
            "As[-2]", "As[1]", "You used the first hidden layer. The features come from the last."
        ),
        Mistake(
            "As[-2]", "As[-1]", "As[-1] is the old output. The features are one layer earlier."
        ),
        Mistake(
            "np.ones(len(X))",
            "np.zeros(len(X))",
            "You have fitted no intercept. Give the features a column of ones.",
        ),
    ),
)


def xor_network() -> tuple[Layers, Layers]:
    """The weights and biases of a ReLU network that computes the XOR of three inputs.

    >>> weights, biases = xor_network()
    >>> weights[0].shape[1], weights[-1].shape[0]
    (3, 1)
    """
    # Every unit adds the inputs. Their knots, at sums of 0, 1 and 2, make the output zigzag.
    weights = [np.ones((3, 3)), np.array([[1.0, -2.0, 2.0]])]
    biases = [np.array([0.0, -1.0, -2.0]), np.array([0.0])]
    return weights, biases


_LINEAR = (
    "On these eight points your network is linear. Use a bias to make a unit bend between them."
)
_ALL_THREE = (
    "Seven corners are right, but not (1, 1, 1). You need a unit that is on only there, and brings "
    "the output to 1."
)


def _judge_xor(result: Any) -> str | None:
    if not (is_sequence(result) and len(result) == 2):
        return "Return two lists: weights, biases."
    if fault := wrong_network(result[0], result[1], n_inputs=3, n_outputs=1):
        return fault
    corners = np.array(list(np.ndindex(2, 2, 2)))
    wanted = corners.sum(axis=1) % 2
    weights, biases = list(floats(*result[0])), list(floats(*result[1]))
    out = forward_pass(corners.astype(float), weights, biases)[1][-1].ravel()
    right = np.abs(out - wanted) < 1e-5
    if right.all():
        return None
    i = np.argmin(right)
    found = f"At {tuple(corners[i].tolist())} it gives {show(out[i])}, not {wanted[i]}."
    slopes = out[[4, 2, 1]] - out[0]  # from the corners with a single 1
    if np.allclose(out, out[0] + corners @ slopes):
        return f"{_LINEAR}\n{found}"
    return f"{_ALL_THREE}\n{found}" if right[:7].all() else f"This network is not XOR. {found}"


XOR_NETWORK = Exercise(
    name="xor-by-hand",
    chapter=5,
    title="XOR of three inputs, by hand",
    function=xor_network,
    uses=("forward-pass",),
    parts=("weights", "biases"),
    judge=_judge_xor,
    prompt=r"""
    The chapter solved XOR for two inputs. The XOR of three inputs, each 0 or 1, is 1 when an odd
    number of them are 1, and is 0 otherwise. One hidden layer is still enough.

    Write `xor_network()`, which takes no arguments and returns `weights, biases` for a network
    with one hidden layer of $M$ ReLUs. The weights have shapes `(M, 3)` and `(1, M)`, and the
    biases `(M,)` and `(1,)`. Any network whose output is exactly right for all eight inputs
    passes, and you can try yours with `forward_pass`.

    For example, AND needs only $M = 1$. The unit $\mathrm{relu}(x_1 + x_2 + x_3 - 2)$ is 1 at
    $(1, 1, 1)$ and 0 at the other seven, so the weights `[[1, 1, 1]]` and `[[1]]` with the biases
    `[-2]` and `[0]` compute it.
    """,
    inputs=lambda rng: [()],
    hints=(
        "XOR depends only on $u = x_1 + x_2 + x_3$. Sketch the output against $u = 0, 1, 2, 3$.",
        "The sketch is a zigzag with slopes $1$, $-1$ and $1$. Three units are enough.",
        r"""Combine $\mathrm{relu}(u)$, $\mathrm{relu}(u - 1)$ and $\mathrm{relu}(u - 2)$. Each
        unit's output weight is the change of slope at its knot.""",
    ),
    mistakes=(
        Mistake("[0.0, -1.0, -2.0]", "[0.0, 0.0, 0.0]", _LINEAR),
        Mistake("-2.0, 2.0", "-2.0, 1.0", _ALL_THREE),
    ),
)
