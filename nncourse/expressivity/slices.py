"""Look at a network with many inputs along a line or a plane."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.network import Network
from nncourse.support.arrays import as_inputs


def slice_through(net: Network, points: ArrayLike) -> Network:
    """Restrict a network to the line through two points, or the plane through three.

    Parameters
    ----------
    net
        A network with any number of inputs.
    points
        Two or three samples p, q (and r), shape (2, n_inputs) or (3, n_inputs).

    Returns
    -------
    Network
        For a line, t -> net(p + t (q - p)), so p is at 0 and q at 1. For a plane,
        (s, t) -> net(p + s (q - p) + t (r - p)), so the points are at (0, 0), (1, 0) and (0, 1).

    Examples
    --------
    >>> net = Network.random([4, 8, 3], output="softmax")
    >>> plane = slice_through(net, [[1, 2, 3, 4], [0, 1, 0, 1], [2, 0, 0, 0]])
    >>> plane.sizes
    [2, 8, 3]
    >>> np.allclose(plane([1, 0]), net([0, 1, 0, 1]))
    True
    """
    samples = as_inputs(points, net.sizes[0], np.float64, net.feature_names)
    if len(samples) not in (2, 3):
        raise ValueError(f"Give two points for a line or three for a plane, not {len(samples)}.")
    start, directions = samples[0], samples[1:] - samples[0]
    if not directions.any(axis=1).all():
        raise ValueError("Two of the points are the same. Choose different ones.")
    # Each input is measured against its own size, so that its units do not matter.
    sizes = np.abs(samples).max(axis=0)
    relative = directions / np.where(sizes > 0, sizes, 1.0)
    if len(samples) == 3 and np.linalg.matrix_rank(relative, tol=1e-14) < 2:
        raise ValueError("The three points lie on one line, so they fix no plane. Move one off it.")
    W, b = net.weights[0], net.biases[0]
    return Network(
        [W @ directions.T, *net.weights[1:]],
        [W @ start + b, *net.biases[1:]],
        net.activation_functions,
        net.output,
        "float64",
        classes=net.classes,
        target_names=net.target_names,
    )
