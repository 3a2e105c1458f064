"""Restate a network and a box at a size that floating point handles well."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nncourse.expressivity.question import Question
from nncourse.expressivity.rounding import WIDE, Floats, Indices, Maps, weighted_sums

NOTHING = -(2**20)  # the power of a unit with no terms: so low that it never decides a later one's


@dataclass(frozen=True)
class Layer:
    """Weights (m, m_in) and biases (m,), with the negative slope of the activation *before* them.

    A slope of 1 means that nothing comes before, or only the identity.
    """

    weights: Floats
    biases: Floats
    slope_before: float

    def own_maps(self, n: int = 1) -> Maps:
        """The first layer's maps, which are the same on all n cells. Shape (d + 1, n, m)."""
        coefficients = np.vstack([self.weights.T, self.biases])[:, None].repeat(n, axis=1)
        return Maps(coefficients, np.abs(coefficients))

    def gates(self, values: Floats) -> Floats:
        """What the activation multiplies each incoming pre-activation by."""
        if self.slope_before == 0:
            return (values > 0).astype(np.float64)
        return np.where(values > 0, 1.0, self.slope_before)

    def apply(self, z: Floats, gates: Floats, sizes: Floats | None = None) -> Maps:
        """This layer's maps, from the maps z before it, (d + 1, n, m_in), and gates, (n, m_in).

        For `sizes`, see `Maps.sizes`.
        """
        W = self.weights
        # Nearby cells agree on most units, and those that are off can go.
        if min(W.shape) > WIDE and sizes is None:
            live = np.flatnonzero(gates.any(axis=0))
            z, gates, W = z.take(live, axis=2), gates.take(live, axis=1), W.take(live, axis=1)
        a = z * gates
        return weighted_sums(a, np.abs(a if sizes is None else sizes * gates), W, self.biases)


class Problem:
    """A network on a box, in local coordinates u, where x = origin + u * 2^input_powers.

    Dividing a ReLU unit by a positive number and multiplying its outgoing weights by the same
    changes nothing, and with a power of two it does not even round. Doing so to every input and
    unit keeps weights such as 1e200 from overflowing. The true outputs are those of `layers`
    times 2^output_powers.
    """

    def __init__(self, question: Question) -> None:
        self.question, self.box, self.n_inputs = question, question.box, question.n_inputs
        self.origin = np.array([_origin(low, high) for low, high in self.box.tolist()])
        moved = self.box - self.origin[:, None]
        reach = np.abs(moved).max(axis=1)
        self.input_powers = powers = _power(np.where(np.isfinite(reach), reach, 1.0))
        self.local_box = np.ldexp(moved, -powers[:, None])

        self.layers: list[Layer] = []
        self.unit_powers: list[Indices] = []
        smallest = 0.0  # no term of a hidden unit's map is below 2 to this power, unless it is 0
        for l, slope in enumerate([1.0, *question.slopes]):
            W, b = question.weights[l], question.biases[l]
            if l == 0 and self.origin.any():
                b = _exactly(W, self.origin, b)
            row_powers, least_weight, least_bias = _row_powers(W, b, powers)
            if l < len(question.slopes):
                leak = min(0, math.frexp(slope)[1] - 1) if slope else 0
                smallest = min(smallest + leak + least_weight, least_bias)
            W, b = np.ldexp(W, powers - row_powers[:, None]), np.ldexp(b, -row_powers)
            self.layers.append(Layer(W, b, slope))
            self.unit_powers.append(row_powers)
            powers = row_powers
        self.output_powers = powers
        self.may_underflow = smallest < -900 / self.n_inputs

    def to_inputs(self, points: Floats) -> Floats:
        """Turn local points, shape (..., d), into the network's own coordinates."""
        inputs: Floats = self.origin + np.ldexp(points, self.input_powers)
        # A corner on the side of the box may have been rounded to just outside it.
        return inputs.clip(self.box[:, 0], self.box[:, 1])


def _origin(low: float, high: float) -> float:
    """A point near a range that is far from zero, so that no digits go on saying where it is."""
    width = high - low
    if low > 16 * width:
        return low - width
    return high + width if high < -16 * width else 0.0


def _exactly(W: Floats, x: Floats, b: Floats) -> Floats:
    """W x + b, rounded only once: its terms are large and mostly cancel."""
    exact = np.vectorize(Fraction, otypes=[object])
    try:
        return np.array(exact(W) @ exact(x) + exact(b), dtype=np.float64)
    except OverflowError:
        raise ValueError("The first layer overflows in this box. Rescale the inputs.") from None


def _power(values: Floats) -> Indices:
    """The whole number p with 2^p <= |value| < 2^(p + 1)."""
    powers: Indices = np.frexp(values)[1] - 1
    return powers


def _row_powers(W: Floats, b: Floats, incoming: Indices) -> tuple[Indices, int, int]:
    """The power of two of each unit's largest term, and of the least weight and bias beside it."""
    terms = np.concatenate([W, b[:, None]], axis=1)
    powers = _power(terms)
    powers[:, :-1] += incoming
    present = (terms != 0) & (powers > NOTHING // 2)
    largest: Indices = np.where(present, powers, NOTHING).max(axis=1)
    least = (powers - largest[:, None]) * present
    return largest, int(least[:, :-1].min()), int(least[:, -1].min())
