"""Backpropagation: the gradient of the loss, from one pass forward and one pass back."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.support.arrays import Array, Layers


def backward(net: Network, z: Layers, a: Layers, delta: Array) -> tuple[Layers, ...]:
    """Carry the last layer's error signal `delta`, shape (n, n_outputs), backwards.

    Here layers count from 0, so layer l takes in a[l] and computes z[l].
    Returns the gradients dW and db and the error signals, first layer first.
    """
    W, g = net.weights, net.activation_functions
    dW, db, deltas = [], [], []
    for l in reversed(range(len(W))):
        deltas.append(delta)
        dW.append(delta.T @ a[l])
        db.append(delta.sum(axis=0))
        if l > 0:
            delta = delta @ W[l]  # back through the weights...
            delta = delta * g[l - 1].derivative(z[l - 1])  # ...and through the activation
    return dW[::-1], db[::-1], deltas[::-1]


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
    X, Y = net.samples(X, y)
    chosen = loss_on_logits(net.output, loss)

    z, a = net.propagate(X)
    delta = chosen.derivative(z[-1], Y) / len(X)
    dW, db, deltas = backward(net, z, a, delta)
    return Gradients(float(chosen.function(z[-1], Y).mean()), dW, db, deltas)
