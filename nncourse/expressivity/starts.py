"""Starting weights that give wide and deep networks a fair chance on a curve."""

from collections.abc import Sequence

import numpy as np

from nncourse.network import Network

STEEPNESS = 5.0  # so that a small change in an output weight makes a clear bend


def spread_start(sizes: Sequence[int], seed: int = 0) -> Network:
    """A ReLU network with one input, ready to train on data between -1 and 1.

    `Network.random` leaves some knots outside the data, and gives others very gentle slopes. That
    slows a shallow network most, because its first layer makes all of its bends. Here each of the M
    first-layer units has its knot in its own M-th of [-1, 1], and faces left or right at random.
    Later hidden layers are random, and the output starts at 0.

    Parameters
    ----------
    sizes
        1, the width of each hidden layer, then the number of outputs.
    seed
        The same seed gives the same network.

    Examples
    --------
    >>> spread_start([1, 10, 10, 1])
    Network(1-10-10-1, relu, identity output, 141 parameters)
    """
    rng = np.random.default_rng(seed)
    net = Network.random(sizes, seed=rng, bias_scale=0.5)
    if net.sizes[0] != 1 or len(net.sizes) < 3:
        raise ValueError(
            f"spread_start needs one input and a hidden layer, as in [1, 10, 1], not {net.sizes}."
        )
    M = net.sizes[1]
    knots = 2 * (np.arange(M) + rng.uniform(size=M)) / M - 1
    w = rng.choice([-STEEPNESS, STEEPNESS], M)
    net.weights[0][:, 0] = w
    net.biases[0][:] = -w * knots
    net.weights[-1][:] = 0
    net.biases[-1][:] = 0
    return net
