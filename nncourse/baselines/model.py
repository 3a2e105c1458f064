"""The form that all the baselines share: f(x) = beta_0 + sum of beta_j h(x; theta_j)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nncourse.baselines.basis_functions import BasisFunction
from nncourse.network import Network
from nncourse.neuron import Neuron
from nncourse.support.arrays import Array, as_inputs, finite_array
from nncourse.support.names import check_same_rows


@dataclass(frozen=True, eq=False)
class AdditiveModel:
    """A constant plus M weighted basis functions.

    Attributes
    ----------
    basis
        The M functions h(x; theta_j), in the order in which they were added.
    coefficients : shape (M,)
        beta_1 to beta_M.
    intercepts : shape (M + 1,)
        The constant that goes with the first 0, 1, ..., M terms. The last is beta_0.
    n_parameters
        How many real numbers were fitted: the betas, and the thetas unless they were fixed
        beforehand. Which column a term reads, and which way a hinge faces, are not counted.
    n_inputs, feature_names
        The columns that X must have.

    Examples
    --------
    >>> from nncourse.baselines import boost_stumps
    >>> model = boost_stumps([0, 1, 2, 3], [1, 1, 5, 5], n_terms=1)
    >>> model
    AdditiveModel(1 term, 3 parameters)
    >>> model.intercept, model.coefficients, model.basis
    (1.0, array([4.]), [Step(threshold=1.5, column=0)])
    >>> model.features([0, 3])
    array([[0.],
           [1.]])
    >>> model.terms([0, 3])
    array([[0.],
           [4.]])
    >>> model.predict([0, 3])
    array([1., 5.])
    >>> model.staged_predict([0, 3])
    array([[3., 3.],
           [1., 5.]])
    """

    basis: Sequence[BasisFunction]
    coefficients: Array
    intercepts: Array
    n_parameters: int
    n_inputs: int = 1
    feature_names: list[str] | None = None

    @property
    def intercept(self) -> float:
        """The constant beta_0."""
        return float(self.intercepts[-1])

    def features(self, X: ArrayLike) -> Array:
        """h(x; theta_j) for each row of X and each term, shape (n, M)."""
        return evaluate(self.basis, as_inputs(X, self.n_inputs, feature_names=self.feature_names))

    def terms(self, X: ArrayLike) -> Array:
        """beta_j h(x; theta_j), shape (n, M). A row's sum plus `intercept` is its prediction."""
        return self.features(X) * self.coefficients

    def predict(self, X: ArrayLike) -> Array:
        """f(x) for each row of X, shape (n,)."""
        return self.intercept + self.features(X) @ self.coefficients

    __call__ = predict

    def staged_predict(self, X: ArrayLike) -> Array:
        """The predictions from the first 0, 1, ..., M terms, shape (M + 1, n).

        For boosting, row m is exactly the model that stops after m terms. The other methods fit
        their terms together, so row m is only a partial sum: fit again to get the best m terms.
        """
        terms = self.terms(X).T
        sums = np.cumsum(np.vstack([np.zeros(terms.shape[1]), terms]), axis=0)
        stages: Array = self.intercepts[:, None] + sums
        return stages

    def __repr__(self) -> str:
        M, P = len(self.basis), self.n_parameters
        return f"AdditiveModel({M} term{'s' * (M != 1)}, {P} parameter{'s' * (P != 1)})"


def from_network(net: Network) -> AdditiveModel:
    """A network as a sum of terms, one for each hidden unit.

    Parameters
    ----------
    net
        A regression network with one hidden layer and one output.

    Examples
    --------
    >>> model = from_network(Network([[[1], [-1]], [[1, 2]]], [[0, 0], [0]]))
    >>> model.terms([-3, 2])
    array([[0., 6.],
           [2., 0.]])
    """
    if net.sizes[2:] != [1] or net.output != "identity":
        raise ValueError(
            f"Only a network with one hidden layer and one identity output is a sum of single "
            f"units, and this is {net}."
        )
    net = net.copy("float64")
    (W, beta), (b, beta_0), (g,) = net.weights, net.biases, net.activation_functions
    names = net.feature_names
    units = [Neuron(w, float(bias), g, feature_names=names) for w, bias in zip(W, b, strict=True)]
    intercepts = np.repeat(beta_0, len(units) + 1)
    return AdditiveModel(units, beta[0], intercepts, net.n_parameters, net.sizes[0], names)


def evaluate(basis: Sequence[BasisFunction], X: Array) -> Array:
    """Apply M basis functions to inputs that are already checked. Returns shape (n, M)."""
    return np.array([h(X) for h in basis]).reshape(len(basis), len(X)).T


def training_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Check the samples to fit. Returns X with shape (n, n_inputs) and y with shape (n,)."""
    check_same_rows(X, y)
    inputs, targets = as_inputs(X), finite_array(y, "y")
    if targets.shape not in ((len(inputs),), (len(inputs), 1)) or inputs.size == 0:
        raise ValueError(
            f"X has shape {inputs.shape} and y has shape {targets.shape}, but each sample needs a "
            "row of inputs in X and one number in y."
        )
    return inputs, targets.ravel()
