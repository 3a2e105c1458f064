"""Activation functions g(z), each beside its derivative g'(z).

All but `softmax` act on each entry alone, so they return an array of the shape they are given.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nncourse.support.arrays import Array, as_floats, constant, finite_array

Elementwise: TypeAlias = Callable[[Array], Array]


def relu(z: ArrayLike) -> Array:
    """The rectified linear unit, max(0, z).

    >>> relu([-2, 0, 3])
    array([0., 0., 3.])
    """
    z = as_floats(z)
    a: Array = np.maximum(z, np.zeros(z.shape, z.dtype))  # far quicker than with the number 0
    return a


def relu_derivative(z: Array) -> Array:
    """1 where the unit is on and 0 where it is off. At the kink, z = 0, we choose 0."""
    return (z > constant(0, z.dtype)).astype(z.dtype)


def leaky_relu(z: ArrayLike, slope: float = 0.01) -> Array:
    """A ReLU that keeps a small slope on the negative side.

    >>> leaky_relu([-100, 3])
    array([-1.,  3.])
    """
    z = as_floats(z)
    return relu(z) + slope * np.minimum(z, 0.0)


def leaky_relu_derivative(z: Array, slope: float = 0.01) -> Array:
    """1 on the positive side and `slope` on the other."""
    return slope + (1.0 - slope) * relu_derivative(z)


@np.errstate(over="ignore")  # exp may overflow to infinity, and 1 / infinity is rightly 0
def sigmoid(z: ArrayLike) -> Array:
    """The logistic function, 1 / (1 + exp(-z)), which squashes any number into (0, 1).

    >>> sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    z = as_floats(z)
    a: Array = np.reciprocal(constant(1, z.dtype) + np.exp(-z))
    return a


def sigmoid_derivative(z: Array) -> Array:
    """sigmoid(z) * (1 - sigmoid(z))."""
    s = sigmoid(-np.abs(z))  # the derivative is symmetric, and on this side 1 - s loses no digits
    return s * (1.0 - s)


def tanh(z: ArrayLike) -> Array:
    """The hyperbolic tangent: a sigmoid stretched to (-1, 1).

    >>> tanh([0, 100])
    array([0., 1.])
    """
    return np.tanh(as_floats(z))


def tanh_derivative(z: Array) -> Array:
    """1 - tanh(z)^2."""
    t = tanh(z)
    return 1.0 - t * t


def gelu(z: ArrayLike) -> Array:
    """The Gaussian error linear unit, z * Phi(z), where Phi is the standard normal CDF.

    >>> gelu([-1, 0, 1]).round(3)
    array([-0.159,  0.   ,  0.841])
    """
    z = as_floats(z)
    return z * _normal_cdf(z)


def gelu_derivative(z: Array) -> Array:
    """Phi(z) + z * Phi'(z), by the product rule."""
    return _normal_cdf(z) + z * _normal_density(z)


@np.errstate(over="ignore")  # z * z may overflow, and exp(-infinity) is rightly 0
def _normal_density(z: Array) -> Array:
    return np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)


_REACH, _STEPS = 40, 256  # Phi is tabulated from -40 to 40, at 256 points for each unit


def _normal_cdf(z: Array) -> Array:
    """Phi(z): the value at the nearest point of a table, plus the area from there to z.

    NumPy has no error function, and calling Python's for each entry is many times slower.
    """
    z = np.fmax(z.clip(-_REACH, _REACH), -_REACH)  # fmax keeps NaN out of the table
    nearest = np.rint(z * _STEPS)
    width = z - nearest / _STEPS
    middle = z - 0.5 * width
    area = width * _normal_density(middle)
    if z.itemsize > 4:  # the midpoint rule's error, which is too small for float32 to see
        area *= 1.0 + width * width * (middle * middle - 1.0) / 24
    return as_floats(_cdf_table(z.dtype).take(nearest.astype(np.intp) + _REACH * _STEPS) + area)


@cache
def _cdf_table(dtype: np.dtype[np.floating]) -> Array:
    points = range(-_REACH * _STEPS, _REACH * _STEPS + 1)
    return np.array([0.5 * math.erfc(-k / _STEPS / math.sqrt(2)) for k in points], dtype)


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
    # NumPy reduces many short rows slowly, so we work on a transposed copy: one class a row.
    scores = as_floats(z).T.copy()
    scores -= np.maximum.reduce(scores)  # a shift changes no probability and keeps exp in range
    np.exp(scores, out=scores)
    scores /= np.add.reduce(scores)
    return scores.T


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
                guarded = partial(_guarded, getattr(self, part), f"{self.name} activation's {part}")
                object.__setattr__(self, part, guarded)

    def __call__(self, z: ArrayLike) -> Array:
        return self.function(as_floats(z))


def _guarded(function: Elementwise, description: str, z: Array) -> Array:
    """Call a learner's function so that it cannot change z, its shape or its precision."""
    result = np.array(function(z.copy()), dtype=z.dtype)
    if result.shape != z.shape:
        raise ValueError(
            f"The {description} turned shape {z.shape} into {result.shape}. "
            "It must return one number for each entry."
        )
    return result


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
