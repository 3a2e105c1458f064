"""Basis regression: fix the basis functions, then find all their coefficients by least squares."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nncourse.baselines.basis_functions import BasisFunction, Hinge, Power
from nncourse.baselines.model import AdditiveModel, evaluate, training_data
from nncourse.support.arrays import Array, finite_array, whole_number
from nncourse.support.names import column_names


def polynomial(X: ArrayLike, y: ArrayLike, degree: int) -> AdditiveModel:
    """The polynomial of this degree with the least squared error. It has `degree` terms.

    The terms are powers of x rescaled to [-1, 1], because powers of a number such as a year are too
    alike to tell apart in floating point. Beyond a degree of about 30 even these are, and the fit
    is then smoother than the exact one.

    Parameters
    ----------
    X : shape (n,) or (n, n_inputs)
        Each input gets its own `degree` terms. There are no products of different inputs.
    y : shape (n,)
        The targets.
    degree
        The highest power.

    Examples
    --------
    >>> model = polynomial([-1, 0, 1], [2, 1, 2], degree=2)
    >>> model.predict([3]).round(6), model.n_parameters
    (array([10.]), 3)
    """
    inputs, targets = training_data(X, y)
    degrees = range(1, whole_number(degree, "degree", minimum=0) + 1)
    basis = [_power(d, inputs, column) for d in degrees for column in range(inputs.shape[1])]
    return _least_squares(basis, inputs, targets, column_names(X))


def linear_spline(X: ArrayLike, y: ArrayLike, knots: int | ArrayLike) -> AdditiveModel:
    """The line that bends only at the knots and has the least squared error.

    Its first term is a straight line, and each knot adds one more term, relu(x - knot).

    Parameters
    ----------
    X : shape (n,) or (n, n_inputs)
        Each input gets its own terms.
    y : shape (n,)
        The targets.
    knots
        A list of where the knots are, or how many to space evenly inside the range of x.

    Examples
    --------
    >>> model = linear_spline([-2, -1, 1, 2], [2, 1, 1, 2], knots=1)
    >>> model.basis[1]
    Hinge(knot=0.0, direction=1, column=0)
    >>> model.predict([-5, 0.5]).round(6)
    array([5. , 0.5])
    """
    inputs, targets = training_data(X, y)
    basis: list[BasisFunction] = []
    for column, x in enumerate(inputs.T):
        if np.ndim(knots) == 0:
            n_knots = whole_number(knots, "knots, unless it is a list of positions,", minimum=0)
            positions: Array = np.linspace(x.min(), x.max(), n_knots + 2)[1:-1]
        else:
            positions = finite_array(knots, "knots").ravel()
        basis.append(_power(1, inputs, column))
        basis.extend(Hinge(knot, column=column) for knot in positions.tolist())
    return _least_squares(basis, inputs, targets, column_names(X))


def _power(degree: int, X: Array, column: int) -> Power:
    low, high = float(X[:, column].min()), float(X[:, column].max())
    return Power(degree, centre=(low + high) / 2, scale=(high - low) / 2 or 1.0, column=column)


def _least_squares(
    basis: Sequence[BasisFunction], X: Array, y: Array, names: list[str] | None
) -> AdditiveModel:
    H = evaluate(basis, X)
    # Centring leaves the intercept out of the problem, and scaling makes the units of x irrelevant.
    means, spreads = H.mean(axis=0), np.ptp(H, axis=0)
    spreads[spreads == 0] = np.inf  # a feature that never varies gets the coefficient 0
    # If several fits are equally good, as with more terms than samples, lstsq takes the smallest.
    beta = np.linalg.lstsq((H - means) / spreads, y - y.mean())[0] / spreads
    intercepts = y.mean() - np.cumsum([0.0, *(beta * means)])
    return AdditiveModel(basis, beta, intercepts, len(basis) + 1, X.shape[1], names)
