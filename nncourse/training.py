"""The training loop: one epoch of minibatch gradient descent.

`nncourse.train` and `nncourse.Trainer` check the data, shuffle them, call this loop and record its
losses. They live in the folder ``fitting``.
"""

import numpy as np
from numpy.typing import NDArray

from nncourse.backpropagation import backward
from nncourse.losses import Loss
from nncourse.network import Network
from nncourse.optimizers import Memory, Optimizer
from nncourse.support.arrays import Array
from nncourse.support.flat import flatten


def train_epoch(
    net: Network,
    theta: Array,
    X: Array,
    Y: Array,
    order: NDArray[np.intp],
    batch_size: int,
    loss: Loss,
    optimizer: Optimizer,
    memory: Memory,
    l1: float = 0.0,
    l2: float = 0.0,
) -> list[Array]:
    """Go through the samples in a shuffled `order`, and take one step on each minibatch.

    `theta` holds the network's own weights and biases, as one vector.
    Returns each minibatch's logits, so that the caller can record the loss.
    """
    logits = []
    for start in range(0, len(order), batch_size):
        rows = order[start : start + batch_size]
        z, a = net.propagate(X.take(rows, axis=0))  # the same as X[rows]
        delta = loss.derivative(z[-1], Y.take(rows, axis=0)) / len(rows)
        dW, db, _ = backward(net, z, a, delta)
        if l1 or l2:  # penalties on large weights
            for l, W in enumerate(net.weights):
                dW[l] += l1 * np.sign(W) + l2 * W
        optimizer.step(theta, flatten(dW, db), memory)
        logits.append(z[-1])
    return logits
