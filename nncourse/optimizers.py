"""Optimisers: rules that turn a gradient into a step.

Each works on one flat vector of parameters and changes it in place, which costs a few NumPy
calls however many layers there are. An optimiser holds only its settings. What it remembers
between steps lives in a `Memory`, so one optimiser can serve many runs.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields

import numpy as np

from nncourse.support.arrays import Array, constant, number_in


class Memory:
    """What an optimiser carries from one step to the next, for parameters of shape (p,).

    >>> theta = np.array([1.0])
    >>> SGD(learning_rate=0.25).step(theta, np.array([2.0]), Memory(theta))
    >>> theta
    array([0.5])
    """

    def __init__(self, parameters: Array) -> None:
        self.steps = 0
        self.velocity = np.zeros_like(parameters)  # a decaying sum of past gradients
        self.squares = np.zeros_like(parameters)  # a decaying sum of their squares
        self.scratch = np.empty_like(parameters)  # working space, so that no step allocates

    def count_step(self) -> None:
        """Count one step, and now and then forget sums that have decayed to almost nothing."""
        self.steps += 1
        if self.steps % 128 == 0:
            # A dead unit's sums sink to subnormal numbers, on which processors are very slow.
            tiny = np.finfo(self.velocity.dtype).tiny
            self.velocity *= np.abs(self.velocity) > 1e12 * tiny
            self.squares *= self.squares > tiny


@dataclass(frozen=True)
class Optimizer(ABC):
    """The settings of an update rule. Subclass it and write `step` to try your own."""

    learning_rate: float

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            if name in _RANGES:  # as plain floats: a NumPy float64 would slow float32 training
                object.__setattr__(self, name, number_in(getattr(self, name), name, *_RANGES[name]))

    @abstractmethod
    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        """Move `parameters`, shape (p,), in place, given the `gradient` of the same shape."""


_RANGES = {
    "learning_rate": (0.0, math.inf),
    "momentum": (0.0, 1.0),
    "beta1": (0.0, 1.0),
    "beta2": (0.0, 1.0),
    "epsilon": (1e-30, math.inf),
}


@dataclass(frozen=True)
class SGD(Optimizer):
    """Gradient descent: step against the gradient, by `learning_rate` times its size.

    >>> SGD(learning_rate=0.1)
    SGD(learning_rate=0.1)
    """

    learning_rate: float = 0.01

    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        parameters -= np.multiply(gradient, self.learning_rate, out=memory.scratch)


@dataclass(frozen=True)
class Momentum(Optimizer):
    """Step against a velocity v, where v <- momentum * v + gradient.

    >>> Momentum(learning_rate=0.1)
    Momentum(learning_rate=0.1, momentum=0.9)
    """

    learning_rate: float = 0.01
    momentum: float = 0.9

    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        memory.count_step()
        velocity = memory.velocity
        velocity *= self.momentum
        velocity += gradient
        parameters -= np.multiply(velocity, self.learning_rate, out=memory.scratch)


@dataclass(frozen=True)
class Adam(Optimizer):
    """Step against the mean gradient divided by its root mean square (Kingma and Ba, 2015).

    Both means are weighted towards recent steps: a gradient from k steps ago has weight beta^k.

    >>> Adam(learning_rate=0.01)
    Adam(learning_rate=0.01, beta1=0.9, beta2=0.999, epsilon=1e-08)
    """

    learning_rate: float = 0.001
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        memory.count_step()
        velocity, squares, step = memory.velocity, memory.squares, memory.scratch
        velocity *= constant(self.beta1, velocity.dtype)
        velocity += gradient
        squares *= constant(self.beta2, squares.dtype)
        squares += np.square(gradient, out=step)

        # A weighted sum becomes a mean on dividing by the total weight, 1 + beta + beta^2 + ...
        # We fold those divisions into two scalars, which saves passes over the arrays.
        total = (1 - self.beta1**memory.steps) / (1 - self.beta1)
        root_total = math.sqrt((1 - self.beta2**memory.steps) / (1 - self.beta2))
        np.sqrt(squares, out=step)
        step += self.epsilon * root_total
        np.divide(velocity, step, out=step)
        step *= self.learning_rate * root_total / total
        parameters -= step
