"""Losses, each beside its derivative.

Every function here takes predictions and targets of one shape, (n, n_outputs). A loss gives one
number for each sample, shape (n,). Its derivative is that of each sample's own loss, shape
(n, n_outputs). `nncourse.loss` and `nncourse.backprop` average them over the samples.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from nncourse.activations import OUTPUTS, sigmoid, softmax
from nncourse.support.arrays import Array, by_column, shaped_like
from nncourse.support.own_functions import call_loss, call_loss_derivative


def squared_error(predictions: Array, Y: Array) -> Array:
    """The squared difference, averaged over the outputs.

    >>> squared_error(np.array([[1.0, 5.0]]), np.array([[0.0, 2.0]]))
    array([5.])
    """
    errors = predictions - shaped_like(predictions, Y)
    return np.square(errors).sum(axis=1) / errors.shape[1]


def squared_error_derivative(predictions: Array, Y: Array) -> Array:
    """2 (prediction - y), shared among the outputs."""
    errors = predictions - shaped_like(predictions, Y)
    return errors * (2.0 / errors.shape[1])


def binary_cross_entropy(logits: Array, Y: Array) -> Array:
    """-y log(p) - (1 - y) log(1 - p) with p = sigmoid(logit), summed over the outputs.

    It never forms p, which rounds to exactly 1 for logits above 37 and would make log(1 - p)
    infinite.

    >>> binary_cross_entropy(np.array([[40.0], [40.0]]), np.array([[1.0], [0.0]]))
    array([4.24835426e-18, 4.00000000e+01])
    """
    Y = shaped_like(logits, Y)
    losses = np.maximum(logits, 0.0) - Y * logits + np.log1p(np.exp(-np.abs(logits)))
    return losses.sum(axis=1)


def binary_cross_entropy_derivative(logits: Array, Y: Array) -> Array:
    """p - y."""
    return sigmoid(logits) - shaped_like(logits, Y)


def cross_entropy(logits: Array, Y: Array) -> Array:
    """-sum_k y_k log(p_k) with p = softmax(logits). Each row of Y sums to 1.

    >>> cross_entropy(np.array([[0.0, 1000.0]]), np.array([[1.0, 0.0]]))
    array([1000.])
    """
    Y = shaped_like(logits, Y)
    logits = by_column(logits)
    shifted = logits - logits.max(axis=1, keepdims=True)
    # The largest term of the softmax's sum is now 1. Adding the rest to it would round a tiny loss
    # to 0, so we leave it out and use log1p(x) = log(1 + x).
    is_largest = shifted == 0
    rest = (np.exp(shifted) - is_largest).sum(axis=1)
    ties = is_largest.sum(axis=1, dtype=rest.dtype) - 1
    return np.log1p(rest + ties) - np.einsum("nk,nk->n", Y, shifted)


def cross_entropy_derivative(logits: Array, Y: Array) -> Array:
    """p - y, just as for two classes."""
    return softmax(by_column(logits)) - shaped_like(logits, Y)


@dataclass(frozen=True)
class Loss:
    """A loss with its derivative. Make one to train with your own.

    Parameters
    ----------
    function
        Takes the network's outputs and the targets, both (n, n_outputs), and returns shape (n,).
    derivative
        Takes the same and returns the derivative with respect to each output, (n, n_outputs).

    Examples
    --------
    >>> absolute = Loss(lambda p, y: abs(p - y).sum(axis=1), lambda p, y: np.sign(p - y))
    >>> absolute.function(np.array([[3.0]]), np.array([[1.0]]))
    array([2.])
    """

    function: Callable[[Array, Array], Array]
    derivative: Callable[[Array, Array], Array]


SQUARED_ERROR = Loss(squared_error, squared_error_derivative)

_USUAL_LOSS = {
    "identity": SQUARED_ERROR,
    "sigmoid": Loss(binary_cross_entropy, binary_cross_entropy_derivative),
    "softmax": Loss(cross_entropy, cross_entropy_derivative),
}


def loss_on_logits(output: str, loss: str | Loss | None = None) -> Loss:
    """Return the chosen loss as a function of the last layer's pre-activations."""
    if loss is None or loss == ("squared_error" if output == "identity" else "cross_entropy"):
        return _USUAL_LOSS[output]
    if loss == "cross_entropy":
        raise ValueError('Cross-entropy needs probabilities: use output="sigmoid" or "softmax".')
    if loss == "squared_error":
        loss = SQUARED_ERROR
    if not isinstance(loss, Loss):
        raise ValueError(
            f'Unknown loss {loss!r}. Choose "squared_error" or "cross_entropy", '
            "or pass nc.Loss(function, derivative)."
        )
    return Loss(partial(_after_output, loss, output), partial(_through_output, loss, output))


def _after_output(loss: Loss, output: str, logits: Array, Y: Array) -> Array:
    return call_loss(loss.function, OUTPUTS[output](logits), Y)


def _through_output(loss: Loss, output: str, logits: Array, Y: Array) -> Array:
    """The chain rule, from the derivative at the outputs back to the logits."""
    p = OUTPUTS[output](logits)
    slope = call_loss_derivative(loss.derivative, p, Y)
    if output == "sigmoid":
        return slope * p * (1.0 - p)
    if output == "softmax":
        return p * (slope - (slope * p).sum(axis=1, keepdims=True))
    return slope
