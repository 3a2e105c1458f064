"""The standard normal distribution, which GELU needs."""

import math
from functools import cache

import numpy as np

from nncourse.support.arrays import Array, as_floats


@np.errstate(over="ignore")  # z * z may overflow, and exp(-infinity) is rightly 0
def normal_density(z: Array) -> Array:
    """Phi'(z), the bell curve."""
    return np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)


_REACH, _STEPS = 40, 256  # Phi is tabulated from -40 to 40, at 256 points for each unit


def normal_cdf(z: Array) -> Array:
    """Phi(z): the value at the nearest point of a table, plus the area from there to z.

    NumPy has no error function, and calling Python's for each entry is many times slower.
    """
    z = np.fmax(z.clip(-_REACH, _REACH), -_REACH)  # fmax keeps NaN out of the table
    nearest = np.rint(z * _STEPS)
    width = z - nearest / _STEPS
    middle = z - 0.5 * width
    area = width * normal_density(middle)
    if z.itemsize > 4:  # the midpoint rule's error, which is too small for float32 to see
        area *= 1.0 + width * width * (middle * middle - 1.0) / 24
    return as_floats(_cdf_table(z.dtype).take(nearest.astype(np.intp) + _REACH * _STEPS) + area)


@cache
def _cdf_table(dtype: np.dtype[np.floating]) -> Array:
    points = range(-_REACH * _STEPS, _REACH * _STEPS + 1)
    return np.array([0.5 * math.erfc(-k / _STEPS / math.sqrt(2)) for k in points], dtype)
