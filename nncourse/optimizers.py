"""Optimisers: rules that turn a gradient into a step.

Each works on one flat vector of all the parameters, theta, and changes it in place. An optimiser
holds only its settings. What it remembers between steps lives in a `Memory`, so one optimiser can
serve many runs.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from nncourse.support.arrays import Array
from nncourse.support.optimizer_state import Memory, check_settings

__all__ = ["SGD", "Adam", "Memory", "Momentum", "Optimizer"]


@dataclass(frozen=True)
class Optimizer(ABC):
    """The settings of an update rule. Subclass it and write `step` to try your own."""

    learning_rate: float

    def __post_init__(self) -> None:
        check_settings(self)

    @abstractmethod
    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        """Move `parameters`, shape (p,), in place, given the `gradient` of the same shape."""


@dataclass(frozen=True)
class SGD(Optimizer):
    """Gradient descent: step against the gradient, by `learning_rate` times its size.

    >>> SGD(learning_rate=0.1)
    SGD(learning_rate=0.1)
    """

    learning_rate: float = 0.01

    def step(self, parameters: Array, gradient: Array, memory: Memory) -> None:
        theta, eta = parameters, self.learning_rate

        theta -= eta * gradient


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
        theta, G, v = parameters, gradient, memory.velocity
        eta, mu = self.learning_rate, self.momentum

        v = mu * v + G
        theta -= eta * v

        memory.velocity = v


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
        theta, G, m, s = parameters, gradient, memory.velocity, memory.squares
        eta, beta1, beta2, epsilon = self.learning_rate, self.beta1, self.beta2, self.epsilon

        m = beta1 * m + (1 - beta1) * G
        s = beta2 * s + (1 - beta2) * G**2
        m_hat = m / (1 - beta1**memory.steps)
        s_hat = s / (1 - beta2**memory.steps)
        theta -= eta * m_hat / (np.sqrt(s_hat) + epsilon)

        memory.velocity, memory.squares = m, s
