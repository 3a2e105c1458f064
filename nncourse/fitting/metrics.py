"""How well a network fits some data."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.support.labels import decode


def loss(net: Network, X: ArrayLike, y: ArrayLike, loss: str | Loss | None = None) -> float:
    """The loss averaged over the samples, with the same arguments as `backprop`.

    >>> loss(Network([[[2]]], [[0]]), [1, 3], [2, 4])
    2.0
    """
    inputs, Y = net.samples(X, y)
    logits = net.logits(inputs)
    return float(loss_on_logits(net.output, loss).function(logits, Y).mean())


def accuracy(net: Network, X: ArrayLike, y: ArrayLike) -> float:
    """The fraction of the samples whose label a classifier gets right.

    >>> accuracy(Network([[[1]]], [[0]], output="sigmoid"), [-2, -1, 1, 2], [0, 1, 1, 1])
    0.75
    """
    if net.output == "identity":
        raise ValueError("Accuracy needs a sigmoid or softmax output. For regression, use loss.")
    inputs, Y = net.samples(X, y)
    logits = net.logits(inputs)
    is_right = decode(logits, net.output, None) == decode(Y - 0.5, net.output, None)
    return float(np.mean(is_right.reshape(len(Y), -1).all(axis=1)))
