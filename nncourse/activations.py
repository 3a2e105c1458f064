"""Activation functions g(z), each beside its derivative g'(z).

All but `softmax` act on each entry alone, so they return an array of the shape they are given.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nncourse.support.arrays import Array, as_floats, finite_array
from nncourse.support.normal import normal_cdf, normal_density
from nncourse.support.own_functions import call_elementwise

Elementwise: TypeAlias = Callable[[Array], Array]


def relu(z: ArrayLike) -> Array:
    """The rectified linear unit, max(0, z).

    >>> relu([-2, 0, 3])
    array([0., 0., 3.])
    """
    return np.maximum(0.0, as_floats(z))


def relu_derivative(z: Array) -> Array:
    """1 where the unit is on and 0 where it is off. At the kink, z = 0, we choose 0."""
    return (z > 0.0).astype(z.dtype)


def leaky_relu(z: ArrayLike, slope: float = 0.01) -> Array:
    """A ReLU that keeps a small slope on the negative side.

    >>> leaky_relu([-100, 3])
    array([-1.,  3.])
    """
    z = as_floats(z)
    return np.maximum(0.0, z) + slope * np.minimum(0.0, z)


def leaky_relu_derivative(z: Array, slope: float = 0.01) -> Array:
    """1 on the positive side and `slope` on the other."""
    return slope + (1 - slope) * relu_derivative(z)


@np.errstate(over="ignore")  # if exp overflows, 1 / infinity is rightly 0
def sigmoid(z: ArrayLike) -> Array:
    """The logistic function, 1 / (1 + exp(-z)), which squashes any number into (0, 1).

    >>> sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    z = as_floats(z)
    return 1.0 / (1.0 + np.exp(-z))


def sigmoid_derivative(z: Array) -> Array:
    """sigmoid(z) * (1 - sigmoid(z)). The second factor equals sigmoid(-z)."""
    return sigmoid(z) * sigmoid(-z)


def tanh(z: ArrayLike) -> Array:
    """The hyperbolic tangent: a sigmoid stretched to (-1, 1).

    >>> tanh([0, 100])
    array([0., 1.])
    """
    return np.tanh(as_floats(z))


def tanh_derivative(z: Array) -> Array:
    """1 - tanh(z)^2."""
    return 1 - tanh(z) ** 2


def gelu(z: ArrayLike) -> Array:
    """The Gaussian error linear unit, z * Phi(z). Phi is the standard normal CDF.

    >>> gelu([-1, 0, 1]).round(3)
    array([-0.159,  0.   ,  0.841])
    """
    z = as_floats(z)
    return z * normal_cdf(z)


def gelu_derivative(z: Array) -> Array:
    """Phi(z) + z * Phi'(z), by the product rule."""
    return normal_cdf(z) + z * normal_density(z)


def identity(z: ArrayLike) -> Array:
    """No activation at all: a copy of z.

    >>> identity([-1, 2])
    array([-1.,  2.])
    """
    return as_floats(z).copy()


def identity_derivative(z: Array) -> Array:
    """1 everywhere."""
    return np.ones_like(z)


def softmax(z: ArrayLike) -> Array:
    """Turn each row of scores, shape (n, k), into k probabilities that sum to 1.

    >>> softmax([[1000, 1000], [0, np.log(3)]])
    array([[0.5 , 0.5 ],
           [0.25, 0.75]])
    """
    z = as_floats(z)
    z = z - z.max(axis=-1, keepdims=True)  # so that exp cannot overflow
    e = np.exp(z)
    return e / e.sum(axis=-1, keepdims=True)


def _no_derivative(z: Array) -> Array:
    raise ValueError(
        "Backpropagation needs your activation's derivative. "
        "Pass activation=nc.Activation(function, derivative)."
    )


@dataclass(frozen=True)
class Activation:
    """An activation function with its derivative. Make one to use your own in a network.

    Parameters
    ----------
    function
        g, applied to every entry of an array of pre-activations.
    derivative
        g', also as a function of the pre-activation. Only backpropagation needs it.
    name
        What to call it in messages.
    negative_slope
        For a function that is z when z > 0 and a straight line otherwise, that line's slope.
        Networks of such functions are piecewise linear, and their regions can be counted.

    Examples
    --------
    >>> sine = Activation(np.sin, np.cos, name="sine")
    >>> sine([0.0])
    array([0.])
    """

    function: Elementwise = field(repr=False)
    derivative: Elementwise = field(default=_no_derivative, repr=False)
    name: str = "custom"
    negative_slope: float | None = field(default=None, repr=False)
    built_in: bool = field(default=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if not self.built_in:
            for part in ("function", "derivative"):
                description = f"{self.name} activation's {part}"
                guarded = partial(call_elementwise, getattr(self, part), description)
                object.__setattr__(self, part, guarded)

    def __call__(self, z: ArrayLike) -> Array:
        return self.function(as_floats(z))


def leaky_relu_with(slope: float) -> Activation:
    """A leaky ReLU whose negative side has the given slope.

    >>> leaky_relu_with(0.2)([-1, 1])
    array([-0.2,  1. ])
    """
    slope = finite_array(slope, "slope").item()
    function, derivative = (partial(f, slope=slope) for f in (leaky_relu, leaky_relu_derivative))
    return Activation(function, derivative, "leaky_relu", slope, built_in=True)


ACTIVATIONS = {
    "relu": Activation(relu, relu_derivative, "relu", 0.0, built_in=True),
    "leaky_relu": leaky_relu_with(0.01),
    "sigmoid": Activation(sigmoid, sigmoid_derivative, "sigmoid", built_in=True),
    "tanh": Activation(tanh, tanh_derivative, "tanh", built_in=True),
    "gelu": Activation(gelu, gelu_derivative, "gelu", built_in=True),
    "identity": Activation(identity, identity_derivative, "identity", 1.0, built_in=True),
}

OUTPUTS: dict[str, Elementwise] = {"identity": identity, "sigmoid": sigmoid, "softmax": softmax}

ActivationLike: TypeAlias = str | Activation | Elementwise


def get_activation(activation: ActivationLike) -> Activation:
    """Look an activation up by name, or wrap a plain function as one.

    >>> get_activation("relu").derivative(np.array([-1.0, 2.0]))
    array([0., 1.])
    """
    if isinstance(activation, Activation):
        return activation
    if isinstance(activation, str) and activation in ACTIVATIONS:
        return ACTIVATIONS[activation]
    if not callable(activation):
        raise ValueError(
            f"Unknown activation {activation!r}. Choose from {', '.join(ACTIVATIONS)}, "
            "or pass nc.Activation(function, derivative)."
        )
    name = getattr(activation, "__name__", "custom")
    if name in ACTIVATIONS and activation is globals()[name]:  # nc.relu means the same as "relu"
        return ACTIVATIONS[name]
    return Activation(activation, name=name)
