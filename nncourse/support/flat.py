"""Hold all of a network's parameters in one vector.

An optimiser's step then costs a few NumPy calls, however many layers there are.
"""

import numpy as np

from nncourse.support.arrays import Array, Layers


def flatten(weights: Layers, biases: Layers) -> Array:
    """A new vector, shape (p,), of all the weights and then all the biases."""
    return np.concatenate([W.ravel() for W in weights] + biases)


def share_one_vector(weights: Layers, biases: Layers) -> Array:
    """Flatten the arrays, and replace each in its list with a view of the vector returned.

    From then on, a change to the vector is a change to the network.
    """
    vector, start = flatten(weights, biases), 0
    for arrays in (weights, biases):
        for l, array in enumerate(arrays):
            arrays[l] = vector[start : start + array.size].reshape(array.shape)
            start += array.size
    return vector
