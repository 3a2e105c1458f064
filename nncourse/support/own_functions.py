"""Call a learner's own activation or loss, so that a mistake in it cannot spread."""

from collections.abc import Callable

import numpy as np

from nncourse.support.arrays import Array


def call_elementwise(function: Callable[[Array], Array], description: str, z: Array) -> Array:
    """Call an activation so that it cannot change z, its shape or its precision."""
    result = np.array(function(z.copy()), dtype=z.dtype)
    if result.shape != z.shape:
        raise ValueError(
            f"The {description} turned shape {z.shape} into {result.shape}. "
            "It must return one number for each entry."
        )
    return result


def call_loss(function: Callable[[Array, Array], Array], outputs: Array, Y: Array) -> Array:
    """Each sample's loss, shape (n,), for outputs and targets of shape (n, n_outputs)."""
    losses = np.array(function(outputs, Y.copy()), dtype=outputs.dtype)
    if losses.shape not in ((len(Y),), (len(Y), 1)):
        raise ValueError(
            f"The loss returned shape {losses.shape}. It must return one number for each sample, "
            f"shape ({len(Y)},)."
        )
    return losses.ravel()


def call_loss_derivative(
    derivative: Callable[[Array, Array], Array], outputs: Array, Y: Array
) -> Array:
    """The derivative of each sample's loss at its outputs, shape (n, n_outputs)."""
    slope = np.array(derivative(outputs.copy(), Y.copy()), dtype=outputs.dtype)
    if slope.shape != outputs.shape:
        raise ValueError(
            f"The loss's derivative has shape {slope.shape}, but must be {outputs.shape}."
        )
    return slope
