"""A single neuron: a weighted sum, then an activation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nncourse.activations import ActivationLike, get_activation
from nncourse.support.arrays import Array, as_inputs, finite_array
from nncourse.support.names import as_names, column_names


class Neuron:
    """One unit, a = g(w . x + b). With the sigmoid for g it is logistic regression.

    Parameters
    ----------
    weights : shape (n_inputs,)
        One weight for each input. They are copied.
    bias
        The number added to the weighted sum.
    activation
        A name such as "relu", or your own function.
    feature_names
        The columns that a table of inputs must have. By default the weights' own names, if they
        are a pandas Series.

    Examples
    --------
    >>> neuron = Neuron([2.0, -1.0], bias=1.0, activation="relu")
    >>> neuron([[1, 1], [0, 3]])
    array([2., 0.])
    """

    def __init__(
        self,
        weights: ArrayLike,
        bias: ArrayLike = 0.0,
        activation: ActivationLike = "sigmoid",
        *,
        feature_names: Sequence[str] | None = None,
    ) -> None:
        self.weights = np.atleast_1d(finite_array(weights, "weights")).copy()
        biases = finite_array(bias, "bias")
        if self.weights.ndim != 1 or self.weights.size == 0 or biases.size != 1:
            raise ValueError(
                "A neuron has a flat list of weights and one bias, but their shapes are "
                f"{self.weights.shape} and {biases.shape}. For several units, use a Network."
            )
        self.bias: float = biases.item()
        self.activation = get_activation(activation)
        self.feature_names = as_names(feature_names) or column_names(weights, len(self.weights))

    def pre_activation(self, X: ArrayLike) -> Array:
        """z = w . x + b for each row of X, shape (n, n_inputs). Returns shape (n,)."""
        X = as_inputs(X, len(self.weights), feature_names=self.feature_names)
        return X @ self.weights + self.bias

    def __call__(self, X: ArrayLike) -> Array:
        """a = g(z) for each row of X, shape (n, n_inputs). Returns shape (n,)."""
        return self.activation(self.pre_activation(X))

    def __repr__(self) -> str:
        return f"Neuron({self.weights.tolist()}, {self.bias}, {self.activation.name!r})"
