"""Get data ready for training: hold some back, and put the inputs on one scale."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nncourse.network import Network
from nncourse.support.arrays import Array, Labels, as_inputs, number_in
from nncourse.support.labels import as_labels
from nncourse.support.names import (
    check_names,
    check_same_rows,
    column_names,
    target_columns,
    with_names,
)


def split(
    X: ArrayLike,
    y: ArrayLike,
    test_fraction: float = 0.25,
    seed: int | None = 0,
    stratify: bool | ArrayLike | None = False,
) -> tuple[Array, Array, Labels, Labels]:
    """Shuffle the samples and hold some back. Returns X_train, X_test, y_train, y_test.

    With ``stratify=True``, each class is shared between the two parts in the same proportion.
    `stratify` may instead give each row's group. The parts keep the names of X's and y's columns.

    >>> X_train, X_test, y_train, y_test = split(np.zeros((8, 2)), list("aaaabbbb"), stratify=True)
    >>> X_train.shape, sorted(y_test.tolist())
    ((6, 2), ['a', 'b'])
    """
    check_same_rows(X, y)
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
    if stratify is not None and np.ndim(stratify) > 0:
        check_same_rows(X, stratify)
        picks = _by_group(np.asarray(stratify), order)[picks]
    elif stratify:
        picks = _by_group(targets, order)[picks]
    train, test = np.delete(order, picks), order[np.sort(picks)]
    inputs, targets = with_names(inputs, column_names(X)), with_names(targets, target_columns(y))
    return inputs[train], inputs[test], targets[train], targets[test]


def _by_group(groups: Labels, order: NDArray[np.intp]) -> NDArray[np.intp]:
    """The positions in `order`, sorted so that the rows of each group come together."""
    if len(groups) != len(order):
        raise ValueError(f"stratify has {len(groups)} rows, but X has {len(order)}.")
    try:
        groups = as_labels(groups).reshape(groups.shape)
    except ValueError as error:
        raise ValueError(f"stratify must be labels, like y: {error}") from None
    _, group = np.unique(groups[order], axis=0, return_inverse=True)
    return np.argsort(group.ravel(), kind="stable")


class Standardizer:
    """Shifts and scales each column to mean 0 and standard deviation 1.

    Make it from the training inputs alone, shape (n, n_features), then call it on any inputs.
    A column that never varies is shifted but not scaled.

    Attributes
    ----------
    mean, scale : shape (n_features,)
        What is subtracted from each column, and what it is then divided by.
    feature_names
        The columns that a table must have, if the training inputs had names.

    Examples
    --------
    >>> standardize = Standardizer([[1, 7], [3, 7]])
    >>> standardize([[4, 7]])
    array([[2., 0.]])
    """

    def __init__(self, X: ArrayLike) -> None:
        self.feature_names = column_names(X)
        X = as_inputs(X)
        size = np.where(X.any(axis=0), np.abs(X).max(axis=0), 1.0)
        unit = X / size  # the squares of very large or very small numbers leave the float range
        self.mean: Array = unit.mean(axis=0) * size
        # The spread of a constant column can be rounding error instead of exactly 0.
        self.scale: Array = np.where(unit.std(axis=0) > 1e-15, unit.std(axis=0) * size, 1.0)

    def __call__(self, X: ArrayLike) -> Array:
        """Return the standardised copy of X, shape (n, n_features)."""
        return (self._checked(X) - self.mean) / self.scale

    def inverse(self, X: ArrayLike) -> Array:
        """Return standardised values, shape (n, n_features), to their original units."""
        return self._checked(X) * self.scale + self.mean

    def fold_into(self, net: Network, targets: "Standardizer | None" = None) -> Network:
        """A network that does to raw inputs what `net` does to standardised ones.

        W (x - mean) / scale + b is itself a layer, so only the first weights and biases change.
        The result is in float64, because raw inputs can need more digits than float32 has.

        Parameters
        ----------
        net
            A network that was trained on standardised inputs. It is not changed.
        targets
            For regression, the `Standardizer` that y went through, if any. It is undone in the
            last layer, so that the predictions are in y's own units.

        Examples
        --------
        >>> raw = Standardizer([10, 30]).fold_into(Network([[[1]]], [[0]]))
        >>> raw.predict([10, 20, 30])
        array([-1.,  0.,  1.])
        """
        net = net.copy("float64")
        net.feature_names = self._shared_names(net.sizes[0], net.feature_names, "inputs")
        net.weights[0] = net.weights[0] / self.scale
        net.biases[0] = net.biases[0] - net.weights[0] @ self.mean
        if targets is not None:
            if net.output != "identity":
                raise ValueError("A classifier has no standardised targets. Leave `targets` out.")
            names = targets._shared_names(net.sizes[-1], net.target_names, "outputs")
            net.target_names = names if net.sizes[-1] > 1 else None  # one cannot be out of order
            net.weights[-1] = net.weights[-1] * targets.scale[:, None]
            net.biases[-1] = net.biases[-1] * targets.scale + targets.mean
        return net

    def _checked(self, X: ArrayLike) -> Array:
        n_columns = len(self.mean)
        inputs = as_inputs(X, n_columns, feature_names=self.feature_names)
        return with_names(inputs, self.feature_names or column_names(X, n_columns))

    def _shared_names(self, count: int, names: list[str] | None, side: str) -> list[str] | None:
        """Check that a network's inputs or outputs are this standardiser's columns."""
        if count != len(self.mean):
            raise ValueError(
                f"The network has {count} {side}, but the Standardizer {len(self.mean)} columns."
            )
        check_names(self.feature_names, names, "The Standardizer")
        return names or self.feature_names
