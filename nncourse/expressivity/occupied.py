"""Count the regions that hold data, which takes one forward pass however large the network is."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.expressivity.question import Question
from nncourse.expressivity.rounding import Floats, Mask, blocks
from nncourse.network import Network
from nncourse.support.arrays import as_inputs


def count_occupied(net: Network, X: ArrayLike, *, layers: int | None = None) -> int:
    """Count the activation regions that hold at least one sample. This works at any size.

    A sample that lies exactly on a border is put into one of the regions beside it.

    Parameters
    ----------
    net
        A network with any number of inputs, whose hidden layers are ReLU, leaky ReLU or identity.
    X
        The samples, shape (n, n_inputs), scaled as the network expects them.
    layers
        Use only this many hidden layers.

    Examples
    --------
    Two units make four quadrants, and these three samples are in two of them:

    >>> quadrants = Network([[[1, 0], [0, 1]], [[1, 1]]], [[0, 0], [0]])
    >>> count_occupied(quadrants, [[1, 2], [3, 1], [-1, 5]])
    2
    """
    everywhere = [(-np.inf, np.inf)] * (net.sizes[0] if isinstance(net, Network) else 0)
    question = Question.checked(net, everywhere, layers, limit=None)
    samples = np.asarray(as_inputs(X, net.sizes[0], np.float64, net.feature_names), np.float64)
    if not question.slopes:
        return 1
    seen: set[bytes] = set()
    for block in blocks(len(samples), max(net.sizes[1:])):
        packed = np.packbits(_patterns(question, samples[block]), axis=1)
        seen.update(row.tobytes() for row in packed)
    return len(seen)


@np.errstate(over="ignore", invalid="ignore")
def _patterns(question: Question, X: Floats) -> Mask:
    """Which hidden units are on for each sample, shape (n, n_hidden_units)."""
    layers = list(question.pre_activations(X))
    if not all(np.isfinite(z).all() for z, _ in layers):
        raise ValueError("The network overflows on these samples. Rescale them or its weights.")
    # On a border, "off" for all the units at zero may be a pattern that no region has. So see
    # how each z changes on a tiny step: mostly to their off side, and along no border.
    border = np.flatnonzero(np.any([(z == 0).any(axis=1) for z, _ in layers], axis=0))
    first = question.weights[0]
    anywhere = np.random.default_rng(0).normal(size=X.shape[1]) * np.abs(first).max()
    change = 1e-6 * anywhere - (layers[0][0][border] == 0) @ first
    patterns = []
    for W, (z, slope) in zip(question.weights, layers, strict=False):
        on, change = (z > 0) | (slope == 1), change @ W.T
        on[border] |= (z[border] == 0) & (change > 0)
        change = np.where(on[border], change, slope * change)
        patterns.append(on)
    return np.hstack(patterns)
