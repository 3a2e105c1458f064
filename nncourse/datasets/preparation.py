"""Get data ready for training: hold some back, and put the inputs on one scale."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.support.arrays import Array, Labels, as_inputs, column_names, number_in
from nncourse.support.labels import as_labels


def split(
    X: ArrayLike,
    y: ArrayLike,
    test_fraction: float = 0.25,
    seed: int | None = 0,
    stratify: bool = False,
) -> tuple[Array, Array, Labels, Labels]:
    """Shuffle the samples and hold some back. Returns X_train, X_test, y_train, y_test.

    With `stratify`, each class is shared between the two parts in the same proportion.

    >>> X_train, X_test, y_train, y_test = split(np.zeros((8, 2)), list("aaaabbbb"), stratify=True)
    >>> X_train.shape, sorted(y_test.tolist())
    ((6, 2), ['a', 'b'])
    """
    inputs, targets = as_inputs(X), as_labels(y).reshape(np.shape(y))
    n = len(inputs)
    if targets.ndim == 0 or len(targets) != n:
        raise ValueError(f"X has shape {inputs.shape} and y {targets.shape}: their rows differ.")
    n_test = round(n * number_in(test_fraction, "test_fraction", below=1))
    if not 0 < n_test < n:
        raise ValueError(f"A test_fraction of {test_fraction} of {n} rows leaves one part empty.")
    order = np.random.default_rng(seed).permutation(n)
    # Evenly spaced picks from the shuffled rows; sorted by class first, they are a fair share.
    picks = ((np.arange(n_test) + 0.5) * n / n_test).astype(int)
    if stratify:
        _, group = np.unique(targets[order], axis=0, return_inverse=True)
        picks = np.argsort(group.ravel(), kind="stable")[picks]
    train, test = np.delete(order, picks), order[np.sort(picks)]
    return inputs[train], inputs[test], targets[train], targets[test]


class Standardizer:
    """Shifts and scales each column to mean 0 and standard deviation 1.

    Make it from the training inputs alone, shape (n, n_features), then call it on any inputs.
    A column that never varies is shifted but not scaled.

    Attributes
    ----------
    mean, scale : shape (n_features,)
        What is subtracted from each column, and what it is then divided by.

    Examples
    --------
    >>> standardize = Standardizer([[1, 7], [3, 7]])
    >>> standardize([[4, 7]])
    array([[2., 0.]])
    """

    def __init__(self, X: ArrayLike) -> None:
        self._names = column_names(X)
        X = as_inputs(X)
        size = np.where(X.any(axis=0), np.abs(X).max(axis=0), 1.0)
        unit = X / size  # the squares of very large or very small numbers leave the float range
        self.mean: Array = unit.mean(axis=0) * size
        # The spread of a constant column can be rounding error instead of exactly 0.
        self.scale: Array = np.where(unit.std(axis=0) > 1e-15, unit.std(axis=0) * size, 1.0)

    def __call__(self, X: ArrayLike) -> Array:
        """Return the standardised copy of X, shape (n, n_features)."""
        return (as_inputs(X, len(self.mean), feature_names=self._names) - self.mean) / self.scale

    def inverse(self, X: ArrayLike) -> Array:
        """Return standardised values, shape (n, n_features), to their original units."""
        return as_inputs(X, len(self.mean)) * self.scale + self.mean
