"""Backpropagation: the gradient of the loss, from one pass forward and one pass back."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.support.arrays import Array


def backward(
    net: Network, z: list[Array], a: list[Array], delta: Array, dW: list[Array], db: list[Array]
) -> list[Array]:
    """Carry the error signal from the last layer to the first, filling in dW and db.

    `z` and `a` come from the forward pass. `delta` is the last layer's error signal, dLoss/dz^L,
    shape (n, n_outputs). Returns every layer's error signal, first layer first.
    """
    ones = _ones(len(delta), delta.dtype)
    deltas = [delta]
    for l in reversed(range(len(net.weights))):
        delta.T.dot(a[l], out=dW[l])  # error at a weight's end times activation at its start
        ones.dot(delta, out=db[l])  # a bias is a weight on an input that is always 1
        if l > 0:
            delta = delta.dot(net.weights[l])  # back through the weights...
            delta *= net.activation_functions[l - 1].derivative(z[l - 1])  # ...and the activation
            deltas.append(delta)
    return deltas[::-1]


@lru_cache(maxsize=4)
def _ones(n: int, dtype: np.dtype[np.floating]) -> Array:
    return np.ones(n, dtype)


@dataclass(frozen=True)
class Gradients:
    """The loss on n samples, and its derivative with respect to everything in the network.

    Attributes
    ----------
    loss
        The loss, averaged over the samples.
    weights, biases
        Its derivatives, in the shapes of ``net.weights`` and ``net.biases``.
    deltas
        Each layer's error signal, shape (n, n_l): the derivative of that average with respect to
        the layer's pre-activations. It includes the factor 1 / n.
    """

    loss: float
    weights: list[Array]
    biases: list[Array]
    deltas: list[Array]


def backprop(net: Network, X: ArrayLike, y: ArrayLike, loss: str | Loss | None = None) -> Gradients:
    """Compute the loss and its gradient.

    Parameters
    ----------
    net
        The network, which is not changed.
    X : shape (n, n_inputs)
        The inputs.
    y : shape (n,) or (n, n_outputs)
        The targets or labels.
    loss
        "squared_error", "cross_entropy" or your own `Loss`. By default, squared error for an
        identity output and cross-entropy for a sigmoid or softmax.

    Examples
    --------
    The line 2x predicts 6 at x = 3. Against a target of 5 the loss is (6 - 5)^2:

    >>> g = backprop(Network([[[2]]], [[0]]), [3], [5])
    >>> g.loss, g.weights, g.biases
    (1.0, [array([[6.]])], [array([2.])])
    """
    net = net.copy()  # checks again any weights that were assigned by hand
    X = net.inputs(X)
    Y, _ = net.targets(y, len(X))
    chosen = loss_on_logits(net.output, loss)
    dW = [np.empty_like(W) for W in net.weights]
    db = [np.empty_like(b) for b in net.biases]

    z, a = net.propagate(X)
    deltas = backward(net, z, a, chosen.derivative(z[-1], Y) / len(X), dW, db)
    return Gradients(float(chosen.function(z[-1], Y).mean()), dW, db, deltas)
