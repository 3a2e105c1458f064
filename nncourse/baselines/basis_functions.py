"""The shapes h(x; theta) that the baselines add up. An object's fields are its theta.

Each reads one column of X, shape (n, n_inputs), and returns shape (n,).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from nncourse.activations import relu
from nncourse.support.arrays import Array

BasisFunction: TypeAlias = Callable[[Array], Array]


@dataclass(frozen=True)
class Power:
    """((x - centre) / scale) ** degree.

    Examples
    --------
    >>> Power(2)(np.array([[-2.0], [3.0]]))
    array([4., 9.])
    """

    degree: int
    centre: float = 0.0
    scale: float = 1.0
    column: int = 0

    def __call__(self, X: Array) -> Array:
        return ((X[:, self.column] - self.centre) / self.scale) ** self.degree


@dataclass(frozen=True)
class Hinge:
    """A ReLU unit, relu(direction * (x - knot)). It rises to the right (1) or to the left (-1).

    Examples
    --------
    >>> Hinge(knot=1)(np.array([[-2.0], [3.0]]))
    array([0., 2.])
    """

    knot: float
    direction: int = 1
    column: int = 0

    def __call__(self, X: Array) -> Array:
        return relu(self.direction * (X[:, self.column] - self.knot))


@dataclass(frozen=True)
class Step:
    """1 where x > threshold, and 0 elsewhere. Scaled and shifted, it is a stump.

    Examples
    --------
    >>> Step(threshold=1)(np.array([[-2.0], [3.0]]))
    array([0., 1.])
    """

    threshold: float
    column: int = 0

    def __call__(self, X: Array) -> Array:
        return (X[:, self.column] > self.threshold).astype(np.float64)
