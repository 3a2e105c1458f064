"""Reverse-mode automatic differentiation on arrays, as chapter 14 builds it.

A `Tensor` remembers how it was made: from which inputs, and with which backward rule. A rule takes
G, the gradient of the loss with respect to the result, and then the inputs' values. It returns the
gradient for each input. `gradients` applies the rules, from the loss back to the parameters.

The design owes much to Andrej Karpathy's micrograd, which does the same for single numbers.

>>> x = Tensor(3.0)
>>> (slope,) = gradients(x * x + x, [x])
>>> float(slope)
7.0
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nncourse.support.arrays import Array

Rule = Callable[..., Sequence[Array]]

_counter = itertools.count()


class Tensor:
    """An array that remembers how it was computed. It supports +, -, * and @.

    Attributes
    ----------
    value
        The array.
    inputs
        The tensors from which it was computed. Parameters and data have none.
    rule
        The backward rule of the operation that computed it.

    Examples
    --------
    >>> w = Tensor([1.0, -2.0])
    >>> (3 * w).relu()
    Tensor([3. 0.])
    """

    __array_ufunc__ = None  # so that in `array * tensor`, NumPy leaves the work to the tensor

    def __init__(
        self, value: ArrayLike, inputs: Sequence[Tensor] = (), rule: Rule = lambda G: []
    ) -> None:
        self.value: Array = np.asarray(value, dtype=float)
        self.inputs = inputs
        self.rule = rule
        self._number = next(_counter)

    def __repr__(self) -> str:
        return f"Tensor({self.value})"

    def history(self) -> list[Tensor]:
        """This tensor and all that it depends on, once each, in the order they were made."""
        found, waiting = set(), [self]
        while waiting:
            tensor = waiting.pop()
            if tensor not in found:
                found.add(tensor)
                waiting.extend(tensor.inputs)
        return sorted(found, key=lambda tensor: tensor._number)

    def __add__(self, other: Tensor | ArrayLike) -> Tensor:
        other = as_tensor(other)
        return Tensor(self.value + other.value, [self, other], add_rule)

    def __mul__(self, other: Tensor | ArrayLike) -> Tensor:
        other = as_tensor(other)
        return Tensor(self.value * other.value, [self, other], multiply_rule)

    def __matmul__(self, other: Tensor | ArrayLike) -> Tensor:
        other = as_tensor(other)
        if self.value.ndim != 2 or other.value.ndim != 2:
            shapes = f"{self.value.shape} and {other.value.shape}"
            raise ValueError(f"@ needs two matrices, but the shapes are {shapes}. Use reshape.")
        return Tensor(self.value @ other.value, [self, other], matmul_rule)

    def __neg__(self) -> Tensor:
        return self * -1

    def __sub__(self, other: Tensor | ArrayLike) -> Tensor:
        return self + -as_tensor(other)

    # Python calls these four when a number or an array stands on the left.
    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other) - self

    def __rmatmul__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other) @ self

    def relu(self) -> Tensor:
        """max(z, 0) for each entry z."""

        def rule(G: Array, Z: Array) -> list[Array]:
            return [G * (Z > 0)]

        return Tensor(np.maximum(self.value, 0), [self], rule)

    def exp(self) -> Tensor:
        """e to the power of each entry."""
        return Tensor(np.exp(self.value), [self], lambda G, A: [G * np.exp(A)])

    def log(self) -> Tensor:
        """The natural logarithm of each entry."""
        return Tensor(np.log(self.value), [self], lambda G, A: [G / A])

    @property
    def T(self) -> Tensor:
        """The transpose."""
        return Tensor(self.value.T, [self], lambda G, A: [G.T])

    def reshape(self, *shape: int) -> Tensor:
        """The same entries in another shape."""
        return Tensor(self.value.reshape(*shape), [self], lambda G, A: [G.reshape(A.shape)])

    def sum(self, axis: int | None = None) -> Tensor:
        """The sum along one axis, or of all the entries."""

        def rule(G: Array, A: Array) -> list[Array]:
            if axis is not None:
                G = np.expand_dims(G, axis)
            return [G * np.ones_like(A)]

        return Tensor(self.value.sum(axis), [self], rule)

    def max(self, axis: int) -> Tensor:
        """The largest entry along one axis. If several tie, the first gets the gradient."""

        def rule(G: Array, A: Array) -> list[Array]:
            winners = A.argmax(axis, keepdims=True)
            dA = np.zeros_like(A)
            np.put_along_axis(dA, winners, np.expand_dims(G, axis), axis)
            return [dA]

        return Tensor(self.value.max(axis), [self], rule)


def as_tensor(value: Tensor | ArrayLike) -> Tensor:
    """A tensor as it is, or a new tensor that holds a number or an array."""
    return value if isinstance(value, Tensor) else Tensor(value)


def unbroadcast(G: Array, shape: tuple[int, ...]) -> Array:
    """Add up G over the copies that broadcasting made of an array with this shape.

    >>> unbroadcast(np.array([[1.0, 2.0], [10.0, 20.0]]), (2,))
    array([11., 22.])
    """
    while G.ndim > len(shape):  # broadcasting put new axes at the front...
        G = G.sum(axis=0)
    for axis, length in enumerate(shape):
        if length == 1:  # ...and stretched the axes of length 1
            G = G.sum(axis=axis, keepdims=True)
    return G


def add_rule(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The gradients for A and B, given the gradient G for A + B.

    >>> add_rule(np.array([1.0, 2.0]), np.array([5.0, 6.0]), np.array([7.0]))
    (array([1., 2.]), array([3.]))
    """
    return unbroadcast(G, A.shape), unbroadcast(G, B.shape)


def multiply_rule(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The gradients for A and B, given the gradient G for A * B.

    >>> multiply_rule(np.array([1.0, 2.0]), np.array([5.0, 6.0]), np.array([7.0]))
    (array([ 7., 14.]), array([17.]))
    """
    return unbroadcast(G * B, A.shape), unbroadcast(G * A, B.shape)


def matmul_rule(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The gradients for the matrices A and B, given the gradient G for A @ B.

    >>> dA, dB = matmul_rule(np.array([[2.0]]), np.array([[1.0, 3.0]]), np.array([[4.0], [5.0]]))
    >>> dA.tolist(), dB.tolist()
    ([[8.0, 10.0]], [[2.0], [6.0]])
    """
    return G @ B.T, A.T @ G


def gradients(loss: Tensor, parameters: Sequence[Tensor]) -> list[Array]:
    """The gradient of the loss for each parameter, as an array of that parameter's shape.

    If the loss has several entries, this is the gradient of their sum.

    >>> x = Tensor([3.0])
    >>> gradients(x * x + x, [x])
    [array([7.])]
    """
    found = {parameter: np.zeros_like(parameter.value) for parameter in parameters}
    found[loss] = np.ones_like(loss.value)
    for tensor in reversed(loss.history()):
        values = [source.value for source in tensor.inputs]
        shares = tensor.rule(found[tensor], *values)
        for source, share in zip(tensor.inputs, shares, strict=True):
            found[source] = found.get(source, 0) + share  # where paths meet, add
    return [found[parameter] for parameter in parameters]


def cross_entropy(Z: Tensor, labels: ArrayLike) -> Tensor:
    """The mean cross-entropy of logits Z, shape (n, K), for class numbers of shape (n,).

    It is made of simpler operations, so it needs no rule of its own.

    >>> cross_entropy(Tensor([[0.0, 0.0]]), [1])
    Tensor(0.693...)
    """
    n, K = Z.value.shape
    Y = np.asarray(labels)[..., None] == np.arange(K)  # one-hot rows
    if Y.shape != (n, K) or Y.sum() != n:
        raise ValueError(f"The labels must be {n} class numbers, each from 0 to {K - 1}.")
    Z = Z - Z.value.max(axis=1, keepdims=True)  # the same loss, but exp cannot overflow
    losses = Z.exp().sum(axis=1).log() - (Z * Y).sum(axis=1)
    mean: Tensor = losses.sum() * (1 / n)
    return mean
