"""Stagewise boosting: add the one term that best fits what is left over, and repeat.

Each search is exact. With the samples sorted, running sums score every possible place for a step
or a knot in a single pass. The score of a feature h is the fall in the sum of squared residuals r
when we regress them on it, which is (sum of h r)^2 / (sum of (h - mean h)^2) if r has mean 0.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nncourse.baselines.basis_functions import BasisFunction, Hinge, Step
from nncourse.baselines.model import AdditiveModel, training_data
from nncourse.support.arrays import Array, number_in, whole_number
from nncourse.support.names import column_names

# Takes one input in rising order, the residuals in the same order, and the input's column number.
Search: TypeAlias = Callable[[Array, Array, int], tuple[float, BasisFunction]]


def boost_stumps(
    X: ArrayLike, y: ArrayLike, n_terms: int, learning_rate: float = 1.0
) -> AdditiveModel:
    """Boost regression trees that have a single split. The result is a staircase.

    Parameters
    ----------
    X : shape (n,) or (n, n_inputs)
        Each stump splits one input.
    y : shape (n,)
        The targets.
    n_terms
        How many stumps to add.
    learning_rate
        The share of each stump's best coefficient that is kept. Smaller shares need more terms.

    Examples
    --------
    >>> model = boost_stumps([0, 1, 2, 3], [0, 0, 4, 6], n_terms=2)
    >>> [step.threshold for step in model.basis]
    [1.5, 2.5]
    >>> model.staged_predict([3]).round(2).ravel()
    array([2.5, 5. , 6. ])
    """
    return _boost(_best_step, X, y, n_terms, learning_rate)


def boost_relus(
    X: ArrayLike, y: ArrayLike, n_terms: int, learning_rate: float = 1.0
) -> AdditiveModel:
    """Boost single ReLU units. The result is a network with one hidden layer, built unit by unit.

    Parameters
    ----------
    X : shape (n,) or (n, n_inputs)
        Each unit reads one input, unlike a neuron, which can mix them all.
    y : shape (n,)
        The targets.
    n_terms
        How many units to add. Each may face either way and have its knot anywhere.
    learning_rate
        The share of each unit's best coefficient that is kept. Smaller shares need more terms.

    Examples
    --------
    >>> model = boost_relus([0, 1, 2, 3, 4], [0, 0, 1, 3, 5], n_terms=1)
    >>> round(model.basis[0].knot, 6), model.coefficients.round(6)
    (1.5, array([2.]))
    """
    return _boost(_best_hinge, X, y, n_terms, learning_rate)


def _boost(
    search: Search, X: ArrayLike, y: ArrayLike, n_terms: int, learning_rate: float
) -> AdditiveModel:
    inputs, targets = training_data(X, y)
    n_terms = whole_number(n_terms, "n_terms", minimum=0)
    rate = number_in(learning_rate, "learning_rate", below=2)  # from 2 up, the error never falls
    orders = {j: np.argsort(x) for j, x in enumerate(inputs.T) if x.min() < x.max()}
    if n_terms and not orders:
        raise ValueError("Every row of X is the same, so there is nowhere to put a step or a knot.")

    basis, coefficients, intercepts = [], [], [targets.mean()]
    residuals = targets - targets.mean()
    for _ in range(n_terms):
        candidates = [search(inputs[order, j], residuals[order], j) for j, order in orders.items()]
        _, h = max(candidates, key=lambda candidate: candidate[0])
        feature = h(inputs)
        mean = feature.mean()
        centred = feature - mean
        beta = rate * (centred @ residuals) / (centred @ centred)
        residuals -= beta * centred
        basis.append(h)
        coefficients.append(beta)
        intercepts.append(intercepts[-1] - beta * mean)
    return AdditiveModel(
        basis,
        np.array(coefficients),
        np.array(intercepts),
        n_parameters=2 * n_terms + 1,
        n_inputs=inputs.shape[1],
        feature_names=column_names(X),
    )


def _best_step(x: Array, r: Array, column: int) -> tuple[float, BasisFunction]:
    gaps = np.flatnonzero(x[:-1] < x[1:])  # a split cannot separate equal values
    k = gaps + 1.0  # how many samples lie before each gap
    scores = r.cumsum()[gaps] ** 2 / (k * (1 - k / len(x)))
    best = gaps[scores.argmax()]
    low, high = x[best : best + 2].tolist()
    middle = (low + high) / 2  # between neighbouring floats, this can round up to `high`
    return float(scores.max()), Step(middle if middle < high else low, column)


def _best_hinge(x: Array, r: Array, column: int) -> tuple[float, BasisFunction]:
    left_score, left_knot = _best_left_knot(x, r)
    right_score, mirrored_knot = _best_left_knot(-x[::-1], r[::-1])
    if left_score > right_score:
        return left_score, Hinge(left_knot, -1, column)
    return right_score, Hinge(-mirrored_knot, 1, column)


def _best_left_knot(x: Array, r: Array) -> tuple[float, float]:
    """The best score of any relu(knot - x), and that knot."""
    gaps = np.flatnonzero(x[:-1] < x[1:])
    k, n = gaps + 1.0, len(x)
    d = x - x[0]  # measured from the first sample, the sums below lose few digits
    sum_d, sum_dd, sum_r, sum_dr = (values.cumsum()[gaps] for values in (d, d * d, r, d * r))
    # A knot t in the gap after k samples gives them h = t - d and the others 0. Its score is
    # (t sum_r - sum_dr)^2 / (a t^2 - 2 b t + c), which has a single peak.
    share_off = 1 - k / n
    a, b, c = k * share_off, sum_d * share_off, sum_dd - sum_d**2 / n
    with np.errstate(divide="ignore", invalid="ignore"):  # a flat score has no peak
        peak = x[0] + (b * sum_dr - c * sum_r) / (a * sum_dr - b * sum_r)
    # If the peak is outside the gap, an end is best. The near end is the previous gap's far end.
    near, far = x[gaps], x[gaps + 1]
    knots = np.where((near < peak) & (peak < far), peak, far)
    t = knots - x[0]
    scores = (t * sum_r - sum_dr) ** 2 / (a * t * t - 2 * b * t + c)
    return float(scores.max()), float(knots[scores.argmax()])
