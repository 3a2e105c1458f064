"""Notice when training has blown up."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nncourse.losses import Loss
from nncourse.network import Network
from nncourse.support.arrays import Array

BLOW_UP = 1e6  # a loss this many times the largest ordinary one has blown up


class DivergenceError(ArithmeticError, ValueError):
    """Training blew up. `step` is the first step, counting from 1, that saw it."""

    def __init__(self, step: int, learning_rate: float) -> None:
        super().__init__(step, learning_rate)
        self.step, self.learning_rate = step, learning_rate

    def __str__(self) -> str:
        return (
            f"Training diverged: the loss blew up at step {self.step}. Try a smaller learning "
            f"rate, such as {self.learning_rate / 10:g} instead of {self.learning_rate:g}, and "
            "check that the inputs are standardised."
        )


@dataclass
class LossLimit:
    """The loss that no sample of X and Y reaches unless training has blown up.

    It is `BLOW_UP` times the largest of 1, any sample's loss under `initial_network`, and any
    sample's loss when the logits are all 0. The last allows for a start that fits very well.
    """

    initial_network: Network
    X: Array
    Y: Array
    loss: Loss

    def first_beyond(self, losses: Array) -> int | None:
        """The index of the first of these losses, shape (n,), that is NaN or at the limit."""
        sizes = np.abs(losses)  # a loss of your own may run away downwards
        if float(sizes.max()) < BLOW_UP * self._largest_with_zero_logits:
            return None  # the usual case, which needs no pass through the initial network
        limit = BLOW_UP * max(self._largest_before_training, self._largest_with_zero_logits)
        is_fine = sizes < limit
        return None if is_fine.all() else int(is_fine.argmin())

    @cached_property
    def _largest_with_zero_logits(self) -> float:
        largest = self._largest(np.zeros_like(self.Y))
        return max(1.0, largest) if math.isfinite(largest) else 1.0

    @cached_property
    def _largest_before_training(self) -> float:
        largest = self._largest(self.initial_network.logits(self.X))
        if not math.isfinite(largest):
            raise ValueError(
                "The loss is not finite even before training. Standardise the inputs and targets, "
                "and check any activation or loss of your own."
            )
        return largest

    def _largest(self, logits: Array) -> float:
        return float(np.abs(self.loss.function(logits, self.Y)).max())


def is_finite(vector: Array) -> bool:
    """Whether every entry is finite. One dot product settles it, unless that overflows."""
    return math.isfinite(vector.dot(vector)) or bool(np.isfinite(vector).all())
