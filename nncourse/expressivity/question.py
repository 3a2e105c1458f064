"""A network and a box to count in, once they have been checked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nncourse.expressivity.refusals import TooManyRegionsError
from nncourse.expressivity.rounding import Floats, Mask, Signs, blocks
from nncourse.network import Network
from nncourse.support.arrays import whole_number
from nncourse.support.names import check_names, row_names

DEFAULT_LIMIT = 500_000
"""The most regions that are counted unless you set `limit`. One input is allowed ten times this."""

MOST_WORK = 10**11
"""With several inputs, the most regions times weights between hidden layers, by default."""


@dataclass(frozen=True)
class Question:
    """The layers that matter, in float64, with each hidden layer's negative slope.

    `box` has shape (d, 2). `own_limit` is the caller's limit, if there is one.
    """

    weights: list[Floats]
    biases: list[Floats]
    slopes: list[float]
    box: Floats
    own_limit: int | None

    @staticmethod
    def checked(net: Network, box: ArrayLike, layers: int | None, limit: int | None) -> "Question":
        slopes = negative_slopes(net, layers)
        weights = [np.array(W, np.float64) for W in net.weights[: len(slopes) + 1]]
        biases = [np.array(b, np.float64) for b in net.biases[: len(slopes) + 1]]
        for l, (W, b) in enumerate(zip(weights, biases, strict=True)):
            if not (np.isfinite(W).all() and np.isfinite(b).all()):
                raise ValueError(f"weights[{l}] or biases[{l}] holds NaN or infinity.")
        limit = None if limit is None else whole_number(limit, "limit")
        return Question(weights, biases, slopes, _checked_box(box, net), limit)

    @property
    def n_inputs(self) -> int:
        return len(self.box)

    @property
    def limit(self) -> int:
        if self.own_limit is not None:
            return self.own_limit
        if self.n_inputs == 1:
            return 10 * DEFAULT_LIMIT
        # Every cell passes through every layer, so a very wide network is refused sooner.
        return min(DEFAULT_LIMIT, MOST_WORK // max(1, sum(W.size for W in self.weights[1:-1])))

    @property
    def sides(self) -> Floats:
        """A row (c, a) for each finite side of the box, with c + a . x > 0 inside."""
        end, axis = np.nonzero(np.isfinite(self.box.T))
        facing = 1 - 2 * end
        sides = np.zeros((len(axis), 1 + self.n_inputs))
        sides[:, 0] = -facing * self.box[axis, end]
        sides[np.arange(len(axis)), 1 + axis] = facing
        return sides

    @property
    def inner_box(self) -> Floats:
        """The box, with each infinite side brought in to a modest distance. Shape (d, 2)."""
        other = np.nan_to_num(self.box[:, ::-1], posinf=0, neginf=0)
        return np.where(np.isfinite(self.box), self.box, other + (2 + np.abs(other)) * [-1, 1])

    def pre_activations(self, X: Floats) -> Iterator[tuple[Floats, float]]:
        """Each hidden layer's z for X, shape (n, d), with the layer's negative slope."""
        a = X
        for W, b, slope in zip(self.weights, self.biases, self.slopes, strict=False):
            z = a @ W.T + b
            yield z, slope
            a = np.where(z > 0, z, slope * z)

    def has_signs(self, points: Floats, signs: Signs) -> Mask:
        """Whether each point gives the hidden units these signs, wherever they are not 0."""
        agrees = np.asarray(np.isfinite(points).all(axis=1))
        for block in blocks(len(points), signs.shape[1]):
            start = 0
            for z, slope in self.pre_activations(points[block]):
                wanted, start = signs[block, start : start + z.shape[1]], start + z.shape[1]
                if slope != 1:
                    agrees[block] &= ((wanted * z > 0) | (wanted == 0)).all(axis=1)
        return agrees

    def too_many_inputs(self, most: int) -> TooManyRegionsError:
        return TooManyRegionsError(
            self.limit,
            f"Regions can be counted in at most {most} dimensions, and the first layer of this "
            f"network uses more of its {self.n_inputs} inputs' directions than that. "
            "slice_through(net, points) gives the network along a line or a plane.",
        )


def negative_slopes(net: Network, layers: int | None) -> list[float]:
    """The slope below zero of the first `layers` hidden layers' activations."""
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
        slopes.append(float(activation.negative_slope))
    return slopes


def _checked_box(box: ArrayLike, net: Network) -> Floats:
    n_inputs = net.sizes[0]
    try:
        ranges = np.array(box, dtype=np.float64, ndmin=2)
    except (TypeError, ValueError):
        ranges = np.empty(0)
    if ranges.shape != (n_inputs, 2) or np.isnan(ranges).any():
        example = "[(low, high)]" + f" * {n_inputs}" * (n_inputs > 1)
        raise ValueError(f"box needs one range for each input, as in {example}, but is {box!r}.")
    check_names(row_names(box), net.feature_names, "The box")
    for axis, (low, high) in enumerate(ranges.tolist()):
        if low >= high:
            raise ValueError(
                f"The box is empty: input {axis} runs from {low} to {high}. Each range must have "
                "low < high."
            )
    return ranges
