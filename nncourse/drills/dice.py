"""Random numbers that are easy to work with by hand."""

import random
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Dice:
    """Draws the same numbers from the same seed, in the browser and wherever work is marked.

    Python promises that of `random.random` alone, and NumPy of none of a `Generator`'s methods.

    >>> dice = Dice("any text")
    >>> dice.whole(1, 6) in range(1, 7), dice.array(3, 2, 4).shape
    (True, (2, 4))
    """

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def pick(self, options: Iterable[T]) -> T:
        """One of the options."""
        listed = list(options)
        return listed[int(self._random.random() * len(listed))]

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return self.pick(range(low, high + 1))

    def signed(self, most: int) -> int:
        """A whole number from `-most` to `most`, but never 0."""
        return self.pick([-1, 1]) * self.whole(1, most)

    def array(self, most: int, *shape: int) -> NDArray[np.int_]:
        """An array of such numbers."""
        return np.reshape([self.signed(most) for _ in np.ndindex(shape)], shape)
