"""Check a gradient against finite differences, which are slow but hard to get wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nncourse.activations import Elementwise
from nncourse.backpropagation import Gradients, backprop
from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.support.arrays import Array, number_in


@dataclass(frozen=True, repr=False)
class GradientCheck:
    """The verdict of `check_gradients`. It prints as a sentence.

    Attributes
    ----------
    passed
        Whether every derivative agreed with its finite difference.
    worst
        The parameter where they differed most, such as ``"weights[0][2, 1]"``.
    error
        Their relative difference there, beyond what rounding and curvature explain.
    claimed, measured
        The derivative and the finite difference there.
    n_kinks
        For how many parameters a nudge crossed a kink, so that some sample had to be skipped.
    """

    passed: bool
    worst: str
    error: float
    claimed: float
    measured: float
    n_kinks: int

    @property
    def message(self) -> str:
        """The verdict in words."""
        text = (
            f"{'Passed' if self.passed else 'Failed'}. The worst match is at {self.worst}: the "
            f"gradient says {self.claimed:.6g} and finite differences say {self.measured:.6g}."
        )
        if self.n_kinks:
            text += (
                f" A kink, where there is no derivative, was skipped for {self.n_kinks} "
                f"parameter{'s' * (self.n_kinks > 1)}."
            )
        return text

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.passed


def check_gradients(
    net: Network,
    X: ArrayLike,
    y: ArrayLike,
    gradients: Gradients | None = None,
    *,
    loss: str | Loss | None = None,
    step: float = 1e-6,
    tolerance: float = 1e-4,
) -> GradientCheck:
    """Nudge each parameter both ways, and compare the change in the loss with the gradient.

    It always works in float64, and costs two forward passes for each parameter. A sample whose
    nudge crosses a kink is skipped: its share of the gradient may use the slope on either side.

    Parameters
    ----------
    net, X, y, loss
        As for `backprop`.
    gradients
        Your own gradients: anything with lists ``.weights`` and ``.biases``. By default the
        package's are checked, which tests a custom activation's or loss's derivative.
    step
        The size of the nudge. It is rescaled where it would move the network far more or far less.
    tolerance
        The largest relative difference that passes.

    Examples
    --------
    >>> net = Network.random([2, 4, 1], "tanh")
    >>> check_gradients(net, [[1, 2], [0, -1]], [1, 0]).passed
    True
    """
    number_in(step, "step", low=1e-15)
    number_in(tolerance, "tolerance")
    claims_are_float32 = gradients is not None and net.dtype == np.float32
    precision, smallest = (1e-5, 1e-37) if claims_are_float32 else (1e-13, 1e-300)
    net = net.copy("float64")
    X = net.inputs(X)
    Y, _ = net.targets(y, len(X))  # unlike a loss, the verdict holds for any coding of the labels
    net.classes = None  # from here on, Y stands for the labels
    sample_losses = loss_on_logits(net.output, loss).function
    own = backprop(net, X, Y, loss)
    claims = own if gradients is None else gradients
    z, _ = net.propagate(X)
    losses, yardsticks = sample_losses(z[-1], Y), _yardsticks(net, z, Y)
    # Each loss is rounded, and so are the logits that it was computed from.
    size = np.abs(losses).mean() + np.abs(own.deltas[-1] * z[-1]).sum()

    results, n_kinks = [], 0
    for kind, l, index in _parameters(net, claims):
        h, above, below = _nudge_both_ways(net, X, getattr(net, kind)[l], index, step, yardsticks)
        kinked = _crosses_kink(net, above, below)
        right = (sample_losses(above[-1], Y) - losses)[~kinked].sum() / (h * len(X))
        left = (losses - sample_losses(below[-1], Y))[~kinked].sum() / (h * len(X))
        claimed = float(np.asarray(getattr(claims, kind)[l])[index])
        measured = float(left + right) / 2
        if kinked.any():
            n_kinks += 1
            sides = (backprop(side, X[kinked], Y[kinked], loss) for side in _kink_conventions(net))
            shares = [getattr(g, kind)[l][index] * kinked.mean() for g in sides]
            measured += float(np.clip(np.nan_to_num(claimed - measured), min(shares), max(shares)))
        rounding = 1e-14 * size / h + precision * np.abs(getattr(own, kind)[l]).max() + smallest
        curvature = abs(right - left) / 2  # the true slope lies between those of the two sides
        excess = max(abs(claimed - measured) - float(rounding + curvature), 0)
        error = excess / (abs(claimed) + abs(measured) + smallest)
        name = f"{kind}[{l}]{list(index)}"
        results.append((float(np.nan_to_num(error, nan=np.inf)), claimed, measured, name))

    error, claimed, measured, name = max(results, key=lambda r: (r[0], abs(r[1] - r[2])))
    return GradientCheck(error <= tolerance, name, error, claimed, measured, n_kinks)


def _parameters(net: Network, claims: Gradients) -> Iterator[tuple[str, int, tuple[int, ...]]]:
    """Yield the place of every parameter, as ("weights", layer, (row, column))."""
    for kind in ("weights", "biases"):
        shapes, given = ([np.shape(p) for p in getattr(owner, kind)] for owner in (net, claims))
        if given != shapes:
            raise ValueError(f"The {kind} have shapes {shapes}, but their gradients {given}.")
        for l, shape in enumerate(shapes):
            for index in np.ndindex(shape):
                yield kind, l, index


def _yardsticks(net: Network, z: list[Array], Y: Array) -> list[Array]:
    """What counts as a large change in each layer's pre-activations."""
    is_straight = [g.negative_slope is not None for g in net.activation_functions] + [False]
    sizes = [
        np.maximum(1.0, np.abs(layer).max() if straight else np.abs(layer))  # curves bend near 1
        for layer, straight in zip(z, is_straight, strict=True)
    ]
    if net.output == "identity":
        sizes[-1] = max(np.abs(z[-1]).max(), np.abs(Y).max()) or 1.0
    return [10 * size for size in sizes[:-1]] + sizes[-1:]


def _nudge_both_ways(
    net: Network,
    X: Array,
    array: Array,
    index: tuple[int, ...],
    step: float,
    yardsticks: list[Array],
) -> tuple[float, list[Array], list[Array]]:
    """A nudge h, and every layer's pre-activations with one parameter moved by h and by -h.

    Too small a nudge is lost in rounding and too large a one meets curvature, so h is rescaled
    until the layer that moves most does so by roughly `step` yardsticks.
    """
    original, h = float(array[index]), step
    for _attempt in range(6):
        h = max(h, 1e-9 * abs(original))  # any less could vanish on being added to the parameter
        array[index] = original + h
        above, _ = net.propagate(X)
        array[index] = original - h
        below, _ = net.propagate(X)
        array[index], used = original, h
        moves = zip(above, below, yardsticks, strict=True)
        moved = max(float((np.abs(high - low) / size).max()) for high, low, size in moves)
        if step / 100 <= moved <= step * 100:
            break
        h *= step / moved if moved > 0 else 1e8
    return used, above, below


def _crosses_kink(net: Network, above: list[Array], below: list[Array]) -> NDArray[np.bool_]:
    """For each sample, whether some unit's slope jumps between the two nudges. Shape (n,)."""
    crosses = np.zeros(len(above[0]), dtype=bool)
    for g, high, low in zip(net.activation_functions, above, below, strict=False):
        if g.negative_slope is None:
            # A third of the way along, a smooth slope has made a third of its change; a jump not.
            start, third, end = (g.derivative(z) for z in (low, (2 * low + high) / 3, high))
            surprise = np.abs(third - (2 * start + end) / 3)
            crosses |= (surprise > 1e-6 + np.abs(end - start) / 10).any(axis=1)
        elif g.negative_slope != 1:
            crosses |= ((high > 0) != (low > 0)).any(axis=1)
    return crosses


def _kink_conventions(net: Network) -> Iterator[Network]:
    """Copies of `net` that take the slope at a kink from its left, its right, or both equally."""
    for right_share in (0.0, 0.5, 1.0):
        side = net.copy()
        side.activation_functions = [
            replace(g, derivative=partial(_blend_slopes, g.derivative, right_share))
            for g in net.activation_functions
        ]
        yield side


def _blend_slopes(derivative: Elementwise, right_share: float, z: Array) -> Array:
    left, right = (derivative(np.nextafter(z, end)) for end in (-np.inf, np.inf))
    return left + right_share * (right - left)
