"""Networks whose weights are written down, not trained."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.expressivity.bounds import checked_sizes
from nncourse.expressivity.regions import partition
from nncourse.network import Network
from nncourse.support.arrays import Array, finite_array, whole_number
from nncourse.support.names import check_names, target_columns


def interpolant(function: Callable[[Any], ArrayLike] | ArrayLike, knots: ArrayLike) -> Network:
    """The one-layer ReLU network that joins a function's values at the knots by straight lines.

    Parameters
    ----------
    function
        A function of one number or of an array of them. Or its values at the knots, shape
        (M + 1,) or (M + 1, n_outputs).
    knots
        M + 1 increasing numbers.

    Returns
    -------
    Network
        M hidden units, relu(x - knot) for each knot but the last. It is flat to the left of the
        first knot, and carries straight on to the right of the last.

    Examples
    --------
    >>> net = interpolant(np.square, [0, 1, 2, 3])
    >>> net.sizes, net([1, 1.5, 2]).ravel()
    ([1, 3, 1], array([1. , 2.5, 4. ]))
    """
    x = finite_array(knots, "knots")
    if x.ndim != 1 or len(x) < 2 or (np.diff(x) <= 0).any():
        raise ValueError(
            "knots must be two or more numbers in increasing order, with no repeats, such as "
            f"np.linspace(0, 1, 11). Got {np.array2string(x, threshold=12)}."
        )
    y = finite_array(_values(function, x) if callable(function) else function, "The function")
    if y.ndim not in (1, 2) or len(y) != len(x):
        raise ValueError(f"There are {len(x)} knots, but the values have shape {y.shape}.")
    y, gaps = y.reshape(len(x), -1), np.diff(x)[:, None]
    slopes = np.diff(y, axis=0) / gaps
    changes = np.diff(slopes, axis=0, prepend=0)
    # Along a straight stretch the slopes differ only by rounding, which must not become a bend.
    sizes = np.maximum(np.abs(y[:-1]), np.abs(y[1:])) + np.abs(slopes * x[1:, None])
    noise = np.finfo(np.float64).eps * sizes / gaps
    straight = np.abs(changes[1:]) <= noise[1:] + noise[:-1]
    changes = np.column_stack(
        [_straightened(x, y[:, k], straight[:, k]) for k in range(y.shape[1])]
    )
    weights, biases = [np.ones((len(gaps), 1)), changes.T], [-x[:-1], y[0]]
    return Network(weights, biases, target_names=target_columns(function))


def sawtooth(depth: int, width: int = 2) -> Network:
    """A network that zigzags between 0 and 1 in width^depth equal pieces on [0, 1].

    Each layer folds [0, 1] onto itself `width` times. With width 2 this is the tent map applied
    again and again, as in Telgarsky (2015).

    Parameters
    ----------
    depth, width
        The number of hidden layers, and of units in each.

    Examples
    --------
    >>> sawtooth(2)([0, 0.25, 0.5, 0.75, 1]).ravel()
    array([0., 1., 0., 1., 0.])
    >>> sawtooth(3, width=5).sizes
    [1, 5, 5, 5, 1]
    """
    depth, width = whole_number(depth, "depth"), whole_number(width, "width")
    # Unit i is relu(width x - i). Whole-number weights put the knots at i / width without rounding.
    turns = 2.0 * (-1) ** np.arange(width)
    turns[0] = 1.0
    fold = Network([np.full((width, 1), width), [turns]], [-np.arange(width), [0]])
    return _chain([fold] * depth)


def most_regions(widths: Iterable[int]) -> Network:
    """A network with the product of (n_l + 1) regions on [0, 1]: the most that one input allows.

    This is Serra et al.'s (2018) construction. Each region is a piece of its own, unless the last
    layer is a single unit.

    Parameters
    ----------
    widths
        The hidden layers' widths n_l. All but the last must be at least 3.

    Examples
    --------
    >>> len(partition(most_regions([3, 4, 5]), [(0, 1)]))
    120
    """
    widths = checked_sizes(widths, "widths")
    if not widths or min(widths[:-1], default=3) < 3:
        raise ValueError(
            "Reaching the product of (width + 1) takes one or more layers, with at least 3 units "
            f"in all but the last, not {widths}. For narrower ones use sawtooth(depth, width)."
        )
    return _chain([_full_fold(width) for width in widths])


def compose(outer: Network, inner: Network) -> Network:
    """The network that computes ``outer(inner(x))``.

    The last layer of `inner` and the first of `outer` are both affine, so they merge into one, and
    the hidden layers are just those of `inner` followed by those of `outer`.

    Parameters
    ----------
    outer
        The network to apply second.
    inner
        The network to apply first, whose output must be "identity".

    Examples
    --------
    >>> net = compose(sawtooth(1, width=3), sawtooth(1))
    >>> net.sizes, len(partition(net, [(0, 1)]))
    ([1, 2, 3, 1], 6)
    """
    if inner.output != "identity":
        raise ValueError(
            f"The inner network ends in a {inner.output}, which cannot merge with the next layer. "
            'Give it output="identity".'
        )
    if inner.sizes[-1] != outer.sizes[0]:
        raise ValueError(
            f"The inner network has {inner.sizes[-1]} outputs, but the outer one takes "
            f"{outer.sizes[0]} inputs. compose(outer, inner) applies inner first."
        )
    check_names(inner.target_names, outer.feature_names, "The inner network's output")
    return _chain([inner, outer])


def shallow(net: Network, box: ArrayLike, *, limit: int | None = None) -> Network:
    """The one-layer ReLU network that equals a deep network with one input, within a box.

    Parameters
    ----------
    net, box, limit
        As for `partition`. With ``[(-np.inf, np.inf)]`` the two are equal everywhere.

    Returns
    -------
    Network
        One hidden unit for each linear piece: one at each bend, and one for the first slope.
        (A straight line with no left end takes two.)

    Examples
    --------
    >>> shallow(sawtooth(5), [(0, 1)]).sizes
    [1, 32, 1]
    """
    if net.sizes[0] != 1:
        raise ValueError(
            f"shallow needs a network with one input, not {net.sizes[0]}. Use slice_through(net, "
            "points) to take the network along a line."
        )
    cells = partition(net, box, limit=limit)
    slopes = cells.slopes[np.flatnonzero(np.diff(cells.pieces, prepend=-1)), :, 0]
    low, bends = cells.box[0, 0], cells.bends
    if np.isfinite(low):
        knots, facing = np.append(low, bends), np.ones(len(slopes))
        changes, start = np.diff(slopes, axis=0, prepend=0), cells.corner_values[0, 0]
    else:
        # No knot lies to the left of everything, so a unit that faces left gives the first slope.
        if len(bends) == 0:
            bends, slopes = np.zeros(1), slopes[[0, 0]]
        knots, facing = np.append(bends[0], bends), np.append(-1.0, np.ones(len(bends)))
        changes = np.vstack([-slopes[0], np.diff(slopes[1:], axis=0, prepend=0)])
        start = slopes[0] * bends[0] + cells.intercepts[0]
    return Network(
        [facing[:, None], changes.T],
        [-facing * knots, start],
        output=net.output,
        classes=net.classes,
        feature_names=net.feature_names,
        target_names=net.target_names,
    )


def _values(function: Callable[[Any], ArrayLike], x: Array) -> ArrayLike:
    """Call a function on all the knots at once if it allows that, and otherwise one by one."""
    try:
        values = function(x.copy())
    except (TypeError, ValueError):
        values = None
    if values is None or np.ndim(values) == 0:
        return np.array([function(knot) for knot in x.tolist()])
    return values


def _straightened(x: Array, y: Array, straight: ArrayLike) -> Array:
    """The change of slope at each knot but the last, going straight past the inner ones marked."""
    kept = np.flatnonzero(np.concatenate([[True], np.logical_not(straight), [True]]))
    changes = np.zeros(len(x) - 1)
    changes[kept[:-1]] = np.diff(np.diff(y[kept]) / np.diff(x[kept]), prepend=0)
    return changes


def _full_fold(width: int) -> Network:
    """One layer with width + 1 pieces on [0, 1]. From width 3 on, each piece covers all of [0, 1].

    With u = (2 width + 1) x, the knots are at u = 1, 3, 5, ... Were all the units to face right,
    the first piece would be flat. So the third faces left, and gives that piece its slope.
    """
    facing = np.ones(width)
    if width >= 3:
        turns, start = (-1.0) ** np.arange(1, width + 1), 5.0
        turns[0], facing[2] = -1.5, -1.0
    elif width == 2:
        turns, start, facing[1] = np.array([0.25, 0.125]), 0.0, -1.0
    else:
        turns, start = np.array([0.5]), 0.0
    knots = 2 * np.arange(width) + 1
    return Network([(2 * width + 1) * facing[:, None], [turns]], [-facing * knots, [start]])


def _chain(nets: Sequence[Network]) -> Network:
    """Feed each network into the next."""
    weights, biases = list(nets[0].weights), list(nets[0].biases)
    for net in nets[1:]:
        W, b = net.weights[0].astype(np.float64), net.biases[0]
        weights[-1:] = [W @ weights[-1], *net.weights[1:]]
        biases[-1:] = [W @ biases[-1] + b, *net.biases[1:]]
    return Network(
        weights,
        biases,
        [activation for net in nets for activation in net.activation_functions],
        nets[-1].output,
        np.result_type(*{net.dtype for net in nets}),
        classes=nets[-1].classes,
        feature_names=nets[0].feature_names,
        target_names=nets[-1].target_names,
    )
