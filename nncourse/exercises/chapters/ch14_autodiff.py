"""Chapter 14: automatic differentiation. The first five solutions are the package's own engine."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nncourse import autodiff
from nncourse.autodiff import Tensor, add_rule, gradients, matmul_rule
from nncourse.exercises.chapters.ch10_backpropagation import BACKWARD_PASS, backward_pass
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
    normal,
)

# Pairs of shapes that NumPy can broadcast together.
_SHAPES = [
    ((3,), (3,)),
    ((2, 2), (2,)),
    ((2,), (3, 2)),
    ((3, 1), (1, 3)),
    ((), (2, 3)),
    ((2, 3, 2), (3, 1)),
    ((1, 1), (2, 3)),
]


def _unbroadcast_inputs(rng: Generator) -> Cases:
    G = np.array([[1.0, 2.0], [10.0, 20.0]])
    yield G, (2,)
    for shapes in _SHAPES:
        for shape in shapes:
            yield normal(rng, *np.broadcast_shapes(*shapes)), shape
    yield from extremes((G, (2, 1)), [0])
    yield from extremes((G, (2,)), [0], factor=1e10)


UNBROADCAST = Exercise(
    name="unbroadcast",
    chapter=14,
    title="Your engine, part 1: undo broadcasting",
    function=autodiff.unbroadcast,
    prompt=r"""
    Broadcasting uses an array many times. So its gradient is a sum, with one term for each use.
    NumPy broadcasts in two ways: it puts new axes at the front, and it stretches axes of length 1.

    Write `unbroadcast(G, shape)`. An array with this `shape` was broadcast to the shape of `G`. Add
    up `G` along every axis that was new or stretched, and return an array with this `shape`.

    For example, let `G` have the rows $(1, 2)$ and $(10, 20)$. The shape `(2,)` gives $(11, 22)$.
    The shape `(2, 1)` gives a column that holds 3 and 30. The shape `()` gives 33.
    """,
    inputs=_unbroadcast_inputs,
    hints=(
        "Use two steps. First remove the new axes, and then deal with the stretched ones.",
        "While `G.ndim > len(shape)`, replace `G` by its sum along axis 0.",
        """Then loop over `enumerate(shape)`. Where the length is 1, sum along that axis with
        `keepdims=True`.""",
    ),
    mistakes=(
        Mistake("G.sum(axis=0)", "G.mean(axis=0)", "You have averaged the copies. Add them up."),
        Mistake(
            "G.sum(axis=0)", "G.sum(axis=-1)", "The new axes are at the front, not at the end."
        ),
        Mistake(
            "length == 1", "False", "An axis of length 1 was stretched too. Sum along it as well."
        ),
    ),
)


def _pair_inputs(rng: Generator) -> Cases:
    example = floats([1, 2], [5, 6], [7])
    yield example
    for first, second in _SHAPES:
        G = normal(rng, *np.broadcast_shapes(first, second))
        yield G, np.array(normal(rng, *first)), normal(rng, *second)
    yield from extremes(example, [0], factor=1e10)


ADD_RULE = Exercise(
    name="add-rule",
    chapter=14,
    title="Your engine, part 2: the rule for a sum",
    function=autodiff.add_rule,
    uses=("unbroadcast",),
    parts=("dA", "dB"),
    prompt=r"""
    Write `add_rule(G, A, B)`, the backward rule for `A + B`. `G` is the gradient of the loss with
    respect to the result. Return `dA, dB`, the gradients with respect to the two arrays, each with
    the shape of its array. Either array may have been broadcast. You can call `unbroadcast`.

    For example, let `A` be $(5, 6)$, let `B` hold only 7, and let `G` be $(1, 2)$. Then `dA` is
    $(1, 2)$. The 7 was used twice, so `dB` holds $1 + 2 = 3$.
    """,
    inputs=_pair_inputs,
    hints=(
        "If an entry of `A` rises a little, the sum rises by the same amount.",
        "So both arrays receive `G`. Only their shapes matter, and not their values.",
        "`dA` is `unbroadcast(G, A.shape)`.",
    ),
    mistakes=(
        Mistake("unbroadcast(G, B.shape)", "G", "B may have been broadcast. Undo that."),
        Mistake("unbroadcast(G, A.shape)", "G", "A may have been broadcast too. Undo that."),
    ),
)

MULTIPLY_RULE = Exercise(
    name="multiply-rule",
    chapter=14,
    title="Your engine, part 3: the rule for a product",
    function=autodiff.multiply_rule,
    uses=("unbroadcast",),
    parts=("dA", "dB"),
    prompt=r"""
    Write `multiply_rule(G, A, B)`, the backward rule for `A * B`, the product entry by entry.
    Return `dA, dB`, as for a sum. Again, either array may have been broadcast.

    For example, let `A` be $(5, 6)$, let `B` hold only 7, and let `G` be $(1, 2)$. Then `dA` is
    $(7, 14)$, and `dB` holds $1 \times 5 + 2 \times 6 = 17$.
    """,
    inputs=_pair_inputs,
    hints=(
        "The local derivative for each factor is the other factor.",
        "Multiply `G` by the local derivative first. Undo the broadcasting afterwards.",
        "`dA` is `unbroadcast(G * B, A.shape)`.",
    ),
    mistakes=(
        Mistake(
            "G * B, A.shape), unbroadcast(G * A",
            "G * A, A.shape), unbroadcast(G * B",
            "Each factor's gradient uses the value of the other factor, and not its own.",
        ),
        Mistake(
            "G * B, A.shape), unbroadcast(G * A",
            "np.ones_like(G) * B, A.shape), unbroadcast(np.ones_like(G) * A",
            "These are only the local derivatives. The chain rule multiplies them by G.",
        ),
    ),
)


def _matrix_inputs(rng: Generator) -> Cases:
    example = floats([[2]], [[1, 3]], [[4], [5]])
    yield example
    for rows, inner, columns in [(2, 2, 2), (3, 3, 3), (4, 2, 3)]:
        yield normal(rng, rows, columns), normal(rng, rows, inner), normal(rng, inner, columns)
    yield from extremes(example, [0])


MATMUL_RULE = Exercise(
    name="matmul-rule",
    chapter=14,
    title="Your engine, part 4: the rule for a matrix product",
    function=autodiff.matmul_rule,
    parts=("dA", "dB"),
    prompt=r"""
    Write `matmul_rule(G, A, B)`, the backward rule for `A @ B`. The shapes are `(n, d)` for `A`,
    `(d, M)` for `B` and `(n, M)` for `G`. Return `dA, dB`. Each is one matrix product of `G` with
    the other matrix. Use the shapes to find the order, and what to transpose.

    For example, let `A` be the row $(1, 3)$, let `B` be a column that holds 4 and 5, and let `G`
    hold only 2. Then `dA` is the row $(8, 10)$, and `dB` is a column that holds 2 and 6.
    """,
    inputs=_matrix_inputs,
    hints=(
        "`dA` must have shape `(n, d)`. Make that from `G` and `B`.",
        "A matrix of shape `(n, M)`, times one of shape `(M, d)`, has shape `(n, d)`.",
        "So `dA` is `G @ B.T`. For `dB`, the transposed matrix goes on the left.",
    ),
    mistakes=(
        Mistake("G @ B.T", "G @ B", "For dA, the matrix B must be transposed."),
        Mistake("A.T @ G", "G.T @ A", "dB is transposed. It must have the shape of B."),
        Mistake("G @ B.T, A.T @ G", "A.T @ G, G @ B.T", "Return dA first, and then dB."),
    ),
)


class _Shown(Tensor):
    """A copy of a tensor, with the text that a failure shows for it."""

    def __init__(self, tensor: Tensor, text: str) -> None:
        super().__init__(tensor.value, tensor.inputs, tensor.rule)
        self.text = text

    def __repr__(self) -> str:
        return self.text


def _parameters(**values: Array | list[float]) -> list[Tensor]:
    return [_Shown(Tensor(value), f"{name} = {show(value)}") for name, value in values.items()]


def _graph_inputs(rng: Generator) -> Cases:
    (x,) = _parameters(x=[3.0])
    yield _Shown(x * x + x, "x * x + x"), [x]
    yield _Shown(x * 2, "x * 2"), [x]
    x, w = _parameters(x=normal(rng, 1), w=normal(rng, 1))
    u = x * w
    yield _Shown(u * u.exp() + u, "u * u.exp() + u, where u = x * w"), [w, x]
    X, W, b = _parameters(X=normal(rng, 3, 2), W=normal(rng, 2, 2), b=normal(rng, 2))
    yield _Shown((X @ W.T + b).relu().sum(), "(X @ W.T + b).relu().sum()"), [W, b]
    yield _Shown(X.sum(), "X.sum()"), [X, b]
    for size in (1e-9, 1e9):
        x, w = _parameters(x=[size], w=[-2 * size])
        yield _Shown(x * w, "x * w"), [x, w]


GRADIENTS = Exercise(
    name="reverse-sweep",
    chapter=14,
    title="Your engine, part 5: go back through the graph",
    function=autodiff.gradients,
    prompt=r"""
    Write `gradients(loss, parameters)`. The loss is a tensor that holds one number, and
    `parameters` is a list of tensors. Return a list with the gradient for each parameter, as an
    array of its shape. If the loss does not depend on a parameter, that gradient is all zeros.

    Every tensor has:

    - `.value`, its array;
    - `.inputs`, the tensors from which it was computed;
    - `.rule`, which takes the tensor's gradient and then its inputs' values, and returns one
      gradient for each input;
    - `.history()`, which lists it and all that it depends on, oldest first.

    For example, at $x = 3$ the loss `x * x + x` sends three shares back to `x`: 3, 3 and 1. Its
    gradient is 7. To try this yourself, start with `from nncourse.autodiff import Tensor`.
    """,
    inputs=_graph_inputs,
    hints=(
        """Keep a dictionary `found` from each tensor to its gradient so far. Start with zeros for
        each parameter, and with `np.ones_like(loss.value)` for the loss.""",
        """Loop over `reversed(loss.history())`. Collect the inputs' values in a list `values`. Then
        `tensor.rule(found[tensor], *values)` gives their shares. The star passes the items of the
        list as separate arguments.""",
        """For each `source, share` in `zip(tensor.inputs, shares)`, set `found[source]` to
        `found.get(source, 0) + share`. Avoid `+=`, because two tensors may share one array.""",
    ),
    mistakes=(
        Mistake(
            "found.get(source, 0) + share",
            "share",
            "A tensor that is used twice gets two shares. Add them, and do not keep only the last.",
        ),
        Mistake(
            "found[tensor], *values",
            "np.ones_like(tensor.value), *values",
            "Each rule needs the gradient that has reached its tensor. Only the loss starts at 1.",
        ),
        Mistake(
            "np.ones_like(loss.value)",
            "loss.value",
            "Start from 1, the derivative of the loss with respect to itself, not from its value.",
        ),
    ),
)


def both_gradients(
    X: Array, labels: Array, weights: Layers, biases: Layers
) -> tuple[Layers, Layers]:
    """The gradients for all the weights and then all the biases: by the engine, and by hand.

    >>> X, labels = np.array([[2.0]]), np.array([0])
    >>> automatic, by_hand = both_gradients(X, labels, [np.zeros((2, 1))], [np.zeros(2)])
    >>> automatic[0].tolist(), by_hand[0].tolist()
    ([[-1.0], [1.0]], [[-1.0], [1.0]])
    """
    Ws = [autodiff.Tensor(W) for W in weights]
    bs = [autodiff.Tensor(b) for b in biases]
    A = autodiff.Tensor(X)
    for W, b in zip(Ws, bs, strict=True):
        product = autodiff.Tensor(A.value @ W.value.T, [A, W.T], matmul_rule)
        Z = autodiff.Tensor(product.value + b.value, [product, b], add_rule)
        A = Z.relu()
    automatic = gradients(autodiff.cross_entropy(Z, labels), Ws + bs)
    dWs, dbs = backward_pass(X, labels, weights, biases)
    return automatic, dWs + dbs


def _network_inputs(rng: Generator) -> Cases:
    yield np.array([[2.0]]), np.array([0]), [np.zeros((2, 1))], [np.zeros(2)]
    yield from BACKWARD_PASS.inputs(rng)


BOTH_GRADIENTS = Exercise(
    name="engine-against-backward-pass",
    chapter=14,
    title="Your engine, part 6: test it against your backward pass",
    function=both_gradients,
    uses=("backward-pass", "add-rule", "matmul-rule", "reverse-sweep"),
    parts=("automatic", "by_hand"),
    prompt=r"""
    You now have two ways to find a network's gradient. Show that they agree.

    Write `both_gradients(X, labels, weights, biases)`, with the arguments of your `backward_pass`
    from chapter 10. Put `from nncourse import autodiff` above it. Make a tensor from each array,
    and write the forward pass with your own rules. For two tensors `A` and `B`, the sum is
    `autodiff.Tensor(A.value + B.value, [A, B], add_rule)`, and a matrix product is similar. Take
    `.T`, `.relu()` and `autodiff.cross_entropy(Z, labels)` from the package.

    Return two lists, `automatic, by_hand`. The first comes from your `gradients`, and the second
    from your `backward_pass`. Each holds the gradients for all the weights, and then for all the
    biases. The check passes only if both lists hold the same, correct numbers.

    For example, take one input $x = 2$ of class 0, and one layer of two units whose parameters are
    all 0. In both lists, the weights get $(-1, 1)$ and the biases get $(-0.5, 0.5)$.
    """,
    inputs=_network_inputs,
    hints=(
        """Make two lists of tensors, `Ws` and `bs`, and start from `A = autodiff.Tensor(X)`. Then
        loop over the layers.""",
        """A layer's product is `autodiff.Tensor(A.value @ W.value.T, [A, W.T], matmul_rule)`. Add
        the bias to get `Z`, and then set `A = Z.relu()`.""",
        """The loss uses the last `Z`, with no ReLU. Ask for `gradients(loss, Ws + bs)`, where `+`
        joins the two lists.""",
    ),
    mistakes=(
        Mistake("A = Z.relu()", "A = Z", "The hidden layers need their ReLU."),
        Mistake(
            "cross_entropy(Z,",
            "cross_entropy(A,",
            "The output layer has no ReLU. Give the loss the last Z.",
        ),
        Mistake(
            "A = Z.relu()",
            "A = autodiff.Tensor(Z.relu().value)",
            "A tensor made from a value alone has no history, so the gradient stops there.",
        ),
    ),
)


Model = Callable[[Array, list[Tensor]], Tensor]


def train_model(
    model: Model, start: Layers, X: Array, labels: Array, batches: Layers, learning_rate: float
) -> Layers:
    """The parameters after one step of gradient descent on each minibatch.

    >>> def linear(X, parameters):
    ...     return X @ parameters[0].T
    >>> X, labels = np.array([[2.0]]), np.array([0])
    >>> train_model(linear, [np.zeros((2, 1))], X, labels, [np.array([0])], 0.5)[0].tolist()
    [[0.5], [-0.5]]
    """
    values = start
    for rows in batches:
        parameters = [autodiff.Tensor(value) for value in values]
        loss = autodiff.cross_entropy(model(X[rows], parameters), labels[rows])
        pairs = zip(values, gradients(loss, parameters), strict=True)
        values = [value - learning_rate * G for value, G in pairs]
    return values


@dataclass(frozen=True, repr=False)
class _ShownModel:
    """A model, with the text that a failure shows for it."""

    text: str
    model: Model

    def __call__(self, X: Array, parameters: list[Tensor]) -> Tensor:
        return self.model(X, parameters)

    def __repr__(self) -> str:
        return self.text


def _convolution(X: Array, parameters: list[Tensor]) -> Tensor:
    """Three filters of two weights each, moved along every row of X, shape (n, d)."""
    filters, W = parameters
    patches = np.lib.stride_tricks.sliding_window_view(X, 2, axis=1).reshape(-1, 2)
    maps = (Tensor(patches) @ filters.T).reshape(len(X), -1, 3)
    return maps.max(axis=1).relu() @ W.T


def _training_inputs(rng: Generator) -> Cases:
    linear = _ShownModel("X @ parameters[0].T", lambda X, parameters: Tensor(X) @ parameters[0].T)
    example = linear, [np.zeros((2, 1))], np.array([[2.0]]), np.array([0]), [np.array([0])], 0.5
    yield example
    X, labels = normal(rng, 6, 4), classes(rng, 6, 2)
    batches = [np.array([4, 0, 2]), np.array([1, 5]), np.array([3, 0])]
    yield linear, [normal(rng, 2, 4)], X, labels, batches, 0.3
    convolution = _ShownModel("a small convolutional network", _convolution)
    yield convolution, [normal(rng, 3, 2), normal(rng, 2, 3)], X, labels, batches, 0.1
    yield from extremes(example, [5])


TRAIN_MODEL = Exercise(
    name="train-any-model",
    chapter=14,
    title="Your engine, part 7: train a convolution",
    function=train_model,
    uses=("reverse-sweep",),
    prompt=r"""
    With your `gradients`, one loop can train any classifier. This is the loop that the chapter
    called `train`. The check gives yours a linear model, and then a convolutional network.

    Write `train_model(model, start, X, labels, batches, learning_rate)`, with
    `from nncourse import autodiff` above it. `start` is a list of arrays, the starting parameters.
    `model(X, parameters)` takes some rows of `X` and a list of *tensors*, and returns the logits as
    a tensor. Each item of `batches` is an array of row numbers. For each in turn, take one step of
    gradient descent on `autodiff.cross_entropy`. Return the final parameters as a list of arrays.

    For example, take a linear model with two weights of 0, and one input $x = 2$ of class 0. The
    gradient is $(-1, 1)$, so one step with a learning rate of $0.5$ gives $(0.5, -0.5)$.
    """,
    inputs=_training_inputs,
    hints=(
        "Keep the parameters as a list of arrays. Make new tensors from them for each minibatch.",
        "The loss is `autodiff.cross_entropy(model(X[rows], parameters), labels[rows])`.",
        """`gradients(loss, parameters)` gives one `G` for each array. The new array is
        `value - learning_rate * G`.""",
    ),
    mistakes=(
        Mistake("value - ", "value + ", "You step up the gradient. Subtract it, to go down."),
        Mistake("learning_rate * G", "G", "Multiply the gradient by the learning rate."),
        Mistake(
            "X[rows], parameters), labels[rows]",
            "X, parameters), labels",
            "Each step should use only the rows in its minibatch.",
        ),
    ),
)
