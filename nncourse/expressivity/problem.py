"""Check a network and a box, and restate them at a size that floating point handles well."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from nncourse.expressivity.rounding import WIDE, Floats, Indices, Maps, weighted_sums
from nncourse.network import Network
from nncourse.support.arrays import whole_number

DEFAULT_LIMITS = {1: 5_000_000, 2: 500_000}
"""The most regions that are counted unless you set `limit`, by number of inputs."""

MOST_WORK = 10**11
"""With two inputs, the most regions times weights between hidden layers, unless you set `limit`."""


class TooManyRegionsError(ValueError):
    """The network has more regions in the box than `limit` allows.

    Examples
    --------
    >>> from nncourse import expressivity as ex
    >>> try:
    ...     ex.count_regions(ex.sawtooth(40), [(0, 1)], limit=1000)
    ... except ex.TooManyRegionsError as error:
    ...     print(error.limit)
    1000
    """

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return (
            f"The network has more than {self.limit:,} regions in this box. Choose a smaller box "
            "or network, pass a larger limit, or use upper_bound, which needs no counting."
        )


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

    def apply(self, z: Floats, gates: Floats) -> Maps:
        """This layer's maps, from the maps z before it, (d + 1, n, m_in), and gates, (n, m_in)."""
        W = self.weights
        if min(W.shape) > WIDE:  # nearby cells agree on most units, and those that are off can go
            live = np.flatnonzero(gates.any(axis=0))
            z, gates, W = z.take(live, axis=2), gates.take(live, axis=1), W.take(live, axis=1)
        return weighted_sums(z * gates, W, self.biases)


class Problem:
    """A network on a box, in local coordinates u, where x = origin + u * 2^input_powers.

    Dividing a ReLU unit by a positive number and multiplying its outgoing weights by the same
    changes nothing, and with a power of two it does not even round. Doing so to every input and
    unit keeps weights such as 1e200 from overflowing. The true outputs are those of `layers`
    times 2^output_powers.
    """

    def __init__(self, net: Network, box: ArrayLike, layers: int | None, limit: int | None) -> None:
        slopes = _negative_slopes(net, layers)
        self.n_inputs = net.sizes[0]
        self.box = _checked_box(box, self.n_inputs)
        self.limit = (
            _default_limit(net, len(slopes)) if limit is None else whole_number(limit, "limit")
        )
        self.origin = np.array([_origin(low, high) for low, high in self.box.tolist()])
        moved = self.box - self.origin[:, None]
        reach = np.abs(moved).max(axis=1)
        self.input_powers = powers = _power(np.where(np.isfinite(reach), reach, 1.0))
        self.local_box = np.ldexp(moved, -powers[:, None])

        self.layers: list[Layer] = []
        for l, slope in enumerate([1.0, *slopes]):
            W, b = (np.asarray(array[l], np.float64) for array in (net.weights, net.biases))
            if not (np.isfinite(W).all() and np.isfinite(b).all()):
                raise ValueError(f"weights[{l}] or biases[{l}] holds NaN or infinity.")
            if l == 0 and self.origin.any():
                b = _exactly(W, self.origin, b)
            row_powers = _row_powers(W, b, powers)
            W, b = np.ldexp(W, powers - row_powers[:, None]), np.ldexp(b, -row_powers)
            self.layers.append(Layer(W, b, slope))
            powers = row_powers
        self.output_powers = powers

    def to_inputs(self, points: Floats) -> Floats:
        """Turn local points, shape (..., d), into the network's own coordinates."""
        inputs: Floats = self.origin + np.ldexp(points, self.input_powers)
        # A corner on the side of the box may have been rounded to just outside it.
        return inputs.clip(self.box[:, 0], self.box[:, 1])


def _default_limit(net: Network, depth: int) -> int:
    """Every cell passes through every layer, so a very wide network is refused sooner."""
    n_inputs, n_weights = net.sizes[0], sum(W.size for W in net.weights[1:depth])
    affordable = MOST_WORK // n_weights if n_inputs == 2 and n_weights else DEFAULT_LIMITS[n_inputs]
    return min(DEFAULT_LIMITS[n_inputs], affordable)


def _negative_slopes(net: Network, layers: int | None) -> list[float]:
    if not isinstance(net, Network):
        raise TypeError(
            f"Expected a Network, not a {type(net).__name__}. After training, pass run.network."
        )
    hidden = net.activation_functions
    if layers is not None and whole_number(layers, "layers", minimum=0) > len(hidden):
        raise ValueError(f"layers is {layers}, but the network has {len(hidden)} hidden layers.")
    slopes = []
    for l, activation in enumerate(hidden[:layers], start=1):
        if activation.negative_slope is None:
            raise ValueError(
                f"Hidden layer {l} uses {activation.name}, which is not piecewise linear, so the "
                'network has no linear regions. Use activation="relu" or "leaky_relu".'
            )
        slopes.append(activation.negative_slope)
    return slopes


def _checked_box(box: ArrayLike, n_inputs: int) -> Floats:
    if n_inputs > 2:
        raise ValueError(
            f"Regions can be found for one or two inputs, but this network has {n_inputs}. Use "
            "slice_through(net, points) to study it along a line or a plane."
        )
    example = "[(low, high)]" if n_inputs == 1 else "[(x_low, x_high), (y_low, y_high)]"
    wanted = f"box needs one range for each input, here {example}, but is {box!r}."
    try:
        ranges = np.array(box, dtype=np.float64, ndmin=2)
    except (TypeError, ValueError):
        raise ValueError(wanted) from None
    if ranges.shape != (n_inputs, 2) or np.isnan(ranges).any():
        raise ValueError(wanted)
    if (ranges[:, 0] >= ranges[:, 1]).any():
        raise ValueError(f"The box {ranges.tolist()} is empty. Each range must have low < high.")
    if n_inputs == 2 and np.isinf(ranges).any():
        raise ValueError("With two inputs the box must be finite. Use a large one instead.")
    return ranges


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


def _row_powers(W: Floats, b: Floats, incoming: Indices) -> Indices:
    """The power of two of each unit's largest term."""
    # A unit with no terms gets so low a power that it never decides the power of a later one.
    nothing = -(2**20)
    weights = np.where(W != 0, _power(W) + incoming, nothing).max(axis=1)
    powers: Indices = np.maximum(weights, np.where(b != 0, _power(b), nothing))
    return powers
