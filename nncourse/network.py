"""A fully connected network and its forward pass.

The book numbers layers from 1 and Python numbers lists from 0, so the book's W^(l), b^(l) and z^(l)
are ``weights[l - 1]``, ``biases[l - 1]`` and ``pre_activations[l - 1]``. The input counts as a^(0),
so a^(l) is ``activations[l]``.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncourse.activations import OUTPUTS, Activation, ActivationLike, get_activation
from nncourse.support import labels, network_file
from nncourse.support.arrays import Array, Labels, Layers, as_inputs, number_in, whole_number
from nncourse.support.layers import check_shapes, finite_copies
from nncourse.support.names import as_names, check_names, check_same_rows, target_columns


@dataclass(frozen=True)
class ForwardPass:
    """Everything that a network with L layers computed on n samples.

    Attributes
    ----------
    pre_activations
        z^(1) to z^(L), each of shape (n, n_l).
    activations
        a^(0) (the input) to a^(L) (the output), each of shape (n, n_l).
    """

    pre_activations: list[Array]
    activations: list[Array]


class Network:
    """Layers of neurons, each computing a^(l) = g^(l)(W^(l) a^(l-1) + b^(l)).

    Parameters
    ----------
    weights
        One matrix a layer, of shape (n_out, n_in). Row j holds unit j's weights. They are copied.
    biases
        One vector a layer, of shape (n_out,).
    activation
        The hidden layers' activation, or a list with one for each hidden layer: "relu",
        "leaky_relu", "sigmoid", "tanh", "gelu", "identity" or your own `Activation`.
    output
        "identity" for regression, "sigmoid" for two classes or "softmax" for several.
    dtype
        "float64" or "float32". By default float32 if all the weights are, and otherwise float64.
    classes
        The label that each class stands for. Training fills this in.
    feature_names, target_names
        The columns that a table of inputs, or of several targets, must have. Training on named
        columns fills these in.

    Examples
    --------
    Two ReLU units make the absolute value:

    >>> net = Network([[[1], [-1]], [[1, 1]]], [[0, 0], [0]])
    >>> net([-3, 2])
    array([[3.],
           [2.]])
    >>> net.sizes, net.n_parameters
    ([1, 2, 1], 7)
    """

    def __init__(
        self,
        weights: Sequence[ArrayLike],
        biases: Sequence[ArrayLike],
        activation: ActivationLike | Sequence[ActivationLike] = "relu",
        output: str = "identity",
        dtype: DTypeLike | None = None,
        *,
        classes: ArrayLike | None = None,
        feature_names: Sequence[str] | None = None,
        target_names: Sequence[str] | None = None,
    ) -> None:
        if dtype is None:
            is_single = all(getattr(W, "dtype", None) == np.float32 for W in weights)
            dtype = "float32" if is_single else "float64"
        if dtype not in ("float32", "float64", np.float32, np.float64, float):
            raise ValueError(f'dtype must be "float64" or "float32", not {dtype!r}.')
        self._dtype: np.dtype[np.floating] = np.dtype(dtype)
        self.weights = finite_copies(weights, "weights", dtype)
        self.biases = finite_copies(biases, "biases", dtype)
        check_shapes(self.weights, self.biases)
        self.activation_functions = _one_per_hidden_layer(activation, len(self.weights) - 1)
        if output not in OUTPUTS:
            raise ValueError(f"Unknown output {output!r}. Choose from {', '.join(OUTPUTS)}.")
        if output == "softmax" and self.sizes[-1] == 1:
            raise ValueError('A softmax over one output is always 1. Use output="sigmoid".')
        self.output = output
        self.classes = classes
        self.feature_names = as_names(feature_names)
        self.target_names = as_names(target_names)

    @classmethod
    def random(
        cls,
        sizes: Sequence[int],
        activation: ActivationLike | Sequence[ActivationLike] = "relu",
        output: str = "identity",
        seed: int | np.random.Generator | None = 0,
        dtype: DTypeLike = "float64",
        *,
        init: str | None = None,
        bias_scale: float = 0.0,
    ) -> "Network":
        """A network with normally distributed weights, ready to train.

        Parameters
        ----------
        sizes
            The number of inputs, the width of each hidden layer, then the number of outputs.
        seed
            The same seed gives the same network.
        init
            "he" gives the weights variance 2 / n_in, and "glorot" 2 / (n_in + n_out). By default
            layers of ReLU, leaky ReLU or GELU units get He's and others Glorot's; the output
            layer follows the one before it.
        bias_scale
            The standard deviation of the biases. By default they are all 0.

        Examples
        --------
        >>> Network.random([2, 16, 16, 1], seed=0)
        Network(2-16-16-1, relu, identity output, 337 parameters)
        """
        sizes = [whole_number(size, "Each layer's size") for size in sizes]
        if len(sizes) < 2:
            raise ValueError(f"sizes must give at least the inputs and the outputs, not {sizes}.")
        if init not in (None, "he", "glorot"):
            raise ValueError(f'Unknown init {init!r}. Choose "he" or "glorot".')
        hidden = _one_per_hidden_layer(activation, len(sizes) - 2)
        names = [g.name for g in hidden + hidden[-1:]] or ["identity"]
        rng = np.random.default_rng(seed)
        weights = []
        for (n_in, n_out), name in zip(pairwise(sizes), names, strict=True):
            use_he = init == "he" if init else name in ("relu", "leaky_relu", "gelu")
            variance = 2 / n_in if use_he else 2 / (n_in + n_out)
            weights.append(rng.normal(0.0, np.sqrt(variance), (n_out, n_in)))
        biases = [rng.normal(0.0, number_in(bias_scale, "bias_scale"), n) for n in sizes[1:]]
        return cls(weights, biases, hidden, output, dtype)

    def propagate(self, X: Array) -> tuple[Layers, Layers]:
        """The forward pass, for inputs X of shape (n, n_inputs) that are already checked.

        Here layers count from 0, so layer l takes in a[l] and computes z[l].
        Returns z and a. The caller applies the output function to the last z.
        """
        W, b, g = self.weights, self.biases, self.activation_functions
        z, a = [], [X]
        for l in range(len(W)):
            z.append(a[l] @ W[l].T + b[l])
            if l < len(W) - 1:  # a hidden layer
                a.append(g[l].function(z[l]))
        return z, a

    def forward(self, X: ArrayLike) -> ForwardPass:
        """Run X, shape (n, n_inputs), through the network and keep every layer's values.

        >>> Network([[[1], [-1]], [[1, 1]]], [[0, 0], [0]]).forward([-3]).activations
        [array([[-3.]]), array([[0., 3.]]), array([[3.]])]
        """
        z, a = self.propagate(self.inputs(X).copy())
        return ForwardPass(z, [*a, OUTPUTS[self.output](z[-1])])

    def logits(self, X: ArrayLike) -> Array:
        """The last layer's pre-activations z^(L), shape (n, n_outputs)."""
        return np.concatenate([z[-1] for z, _ in self.propagate_in_blocks(self.inputs(X))])

    def propagate_in_blocks(self, X: Array) -> Iterator[tuple[Layers, Layers]]:
        """`propagate` a block of rows at a time, so that any number of them needs little memory."""
        rows = max(256, 2**16 // max(self.sizes[1:]))  # about what fits in the processor's cache
        for start in range(0, len(X), rows):
            yield self.propagate(X[start : start + rows])

    def __call__(self, X: ArrayLike) -> Array:
        """The outputs a^(L) for X, shape (n, n_inputs). Always returns shape (n, n_outputs)."""
        return OUTPUTS[self.output](self.logits(X))

    def features(self, X: ArrayLike) -> Array:
        """The last hidden layer's activations phi(x), shape (n, n_(L-1))."""
        return np.concatenate([a[-1] for _, a in self.propagate_in_blocks(self.inputs(X))])

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest label for each row of X, or for regression its value. Shape (n,).

        With several regression outputs, or several separate sigmoids, the shape is (n, n_outputs).

        >>> Network([[[1]]], [[0]], output="sigmoid", classes=["no", "yes"]).predict([-1, 2])
        array(['no', 'yes'], dtype='<U3')
        """
        logits = self.logits(X)
        if self.output == "identity":
            return logits[:, 0] if logits.shape[1] == 1 else logits
        return labels.decode(logits, self.output, self.classes)

    def inputs(self, X: ArrayLike) -> Array:
        """Check X and return it in this network's precision, shape (n, n_inputs)."""
        self.accept_edits()
        return as_inputs(X, self.weights[0].shape[1], self.dtype, self.feature_names)

    def accept_edits(self) -> None:
        """Convert and check weights or biases that were assigned by hand. Every use does this."""
        self.weights[:] = [np.asarray(W, self.dtype) for W in self.weights]
        self.biases[:] = [np.asarray(b, self.dtype) for b in self.biases]
        check_shapes(self.weights, self.biases)
        n_hidden = len(self.weights) - 1
        self.activation_functions = _one_per_hidden_layer(self.activation_functions, n_hidden)

    def targets(self, y: ArrayLike, n: int) -> tuple[Array, Labels | None]:
        """Check y and return it as numbers, shape (n, n_outputs), with the classes it implies."""
        Y, classes = labels.encode(y, (n, self.sizes[-1]), self.output, self.classes, self.dtype)
        names = target_columns(y)
        check_names(names, self.target_names, "y")
        if self.output == "softmax" and self.target_names is None:
            labels.check_one_hot_order(names, self.classes)
        elif self.target_names and self.classes is None and classes is not None:
            # One-hot columns have fixed the order already.
            labels.check_numbered(labels.in_column_order(classes, self.target_names))
        return Y, classes

    def samples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check X and y, and return them as numbers. Labels mean just what `predict` means."""
        check_same_rows(X, y)
        inputs = self.inputs(X)
        Y, classes = self.targets(y, len(inputs))
        if self.classes is None:
            labels.check_numbered(classes)
        return inputs, Y

    def copy(self, dtype: DTypeLike | None = None) -> "Network":
        """A network that shares no array with this one, in another precision if one is given."""
        return Network(
            self.weights,
            self.biases,
            self.activation_functions,
            self.output,
            self.dtype if dtype is None else dtype,
            classes=self.classes,
            feature_names=self.feature_names,
            target_names=self.target_names,
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write this network to exactly this path, as a NumPy ``.npz`` file.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     Network.random([2, 3, 1]).save(f"{folder}/net.npz")
        ...     Network.load(f"{folder}/net.npz")
        Network(2-3-1, relu, identity output, 13 parameters)
        """
        network_file.save(self, path)

    @staticmethod
    def load(path: str | PathLike[str]) -> "Network":
        """Read back, bit for bit, a network that `save` wrote. See the example there."""
        return network_file.load(path, Network)

    @property
    def classes(self) -> Labels | None:
        """The label that each class stands for, or None if they are simply 0, 1, 2, ..."""
        return self._classes

    @classes.setter
    def classes(self, classes: ArrayLike | None) -> None:
        names = None if classes is None else labels.as_labels(classes).copy()
        n_outputs = self.sizes[-1]
        wanted = {"softmax": n_outputs, "sigmoid": 2 * (n_outputs == 1), "identity": 0}[self.output]
        if names is not None and not len(names) == len(set(names)) == wanted:
            raise ValueError(f"This network has {wanted} classes, but was given {names.tolist()}.")
        self._classes = names

    @property
    def sizes(self) -> list[int]:
        """The number of inputs, the width of each hidden layer, then the number of outputs."""
        return [np.shape(self.weights[0])[1], *(len(W) for W in self.weights)]

    @property
    def n_parameters(self) -> int:
        """How many weights and biases there are."""
        return sum(np.size(array) for array in self.weights + self.biases)

    @property
    def dtype(self) -> np.dtype[np.floating]:
        """The precision that the network computes in."""
        return self._dtype

    def __repr__(self) -> str:
        names = [g.name for g in self.activation_functions] or ["no hidden layer"]
        hidden = names[0] if len(set(names)) == 1 else "/".join(names)
        sizes = "-".join(map(str, self.sizes))
        return f"Network({sizes}, {hidden}, {self.output} output, {self.n_parameters} parameters)"


def _one_per_hidden_layer(
    activation: ActivationLike | Sequence[ActivationLike], n_hidden: int
) -> list[Activation]:
    if isinstance(activation, str) or not isinstance(activation, Sequence):
        return [get_activation(activation)] * n_hidden
    if len(activation) != n_hidden:
        raise ValueError(
            f"Got {len(activation)} activations for {n_hidden} hidden layers. Give one for each "
            "hidden layer; the last layer's is set by `output`."
        )
    return [get_activation(g) for g in activation]
