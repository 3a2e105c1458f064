"""What an optimiser remembers between steps, and the limits on its settings."""

import math
from dataclasses import fields
from typing import Any

import numpy as np

from nncourse.support.arrays import Array, number_in

_RANGES = {
    "learning_rate": (0.0, math.inf),
    "momentum": (0.0, 1.0),
    "beta1": (0.0, 1.0),
    "beta2": (0.0, 1.0),
    "epsilon": (1e-30, math.inf),
}


def check_settings(optimizer: Any) -> None:
    """Refuse a setting that is out of range, and store the others as plain floats.

    A NumPy float64 among them would turn float32 training into float64.
    """
    for name in (field.name for field in fields(optimizer)):
        if name in _RANGES:
            value = number_in(getattr(optimizer, name), name, *_RANGES[name])
            object.__setattr__(optimizer, name, value)  # an optimiser is frozen


class Memory:
    """What an optimiser carries from one step to the next, for parameters of shape (p,).

    Attributes
    ----------
    steps
        How many times `count_step` has been called.
    velocity, squares : shape (p,)
        Running totals or means of the gradients and of their squares. They start at 0.
    scratch : shape (p,)
        Working space for your own optimiser.

    Examples
    --------
    >>> from nncourse import SGD
    >>> theta = np.array([1.0])
    >>> SGD(learning_rate=0.25).step(theta, np.array([2.0]), Memory(theta))
    >>> theta
    array([0.5])
    """

    def __init__(self, parameters: Array) -> None:
        self.steps = 0
        self.velocity = np.zeros_like(parameters)
        self.squares = np.zeros_like(parameters)
        self.scratch = np.empty_like(parameters)

    def count_step(self) -> None:
        """Count one step, and now and then set to 0 whatever has decayed to almost nothing."""
        self.steps += 1
        if self.steps % 128 == 0:
            # A dead unit's totals sink to subnormal numbers, on which processors are very slow.
            tiny = np.finfo(self.velocity.dtype).tiny
            self.velocity *= np.abs(self.velocity) > 1e12 * tiny
            self.squares *= self.squares > tiny
