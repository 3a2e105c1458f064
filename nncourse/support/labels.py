"""Translate between labels as people write them and the numbers that a loss compares."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncourse.support.arrays import Array, Labels, finite_array, reject_masked
from nncourse.support.names import check_names


def encode(
    y: ArrayLike,
    shape: tuple[int, int],
    output: str,
    classes: Labels | None = None,
    dtype: DTypeLike = np.float64,
) -> tuple[Array, Labels | None]:
    """Turn `y` into a matrix of targets with the `shape` of the outputs, (n, n_outputs).

    Also returns the label that each class stands for: the `classes` given, or else the sorted
    labels in `y`. That is None where `y` holds measurements or probabilities rather than labels.
    """
    n, n_outputs = shape
    given = np.atleast_1d(finite_array(y, "y", dtype) if output == "identity" else _as_array(y))
    columns = given[:, None] if given.ndim == 1 else given
    is_label_column = output != "identity" and columns.shape == (n, 1)
    if columns.shape != shape and not is_label_column:
        raise ValueError(
            f"y has shape {given.shape}, but the network's outputs for X have shape {shape}. "
            "y needs one row for each row of X, with a label or a target for each output."
        )
    if output == "identity":
        return columns, None
    if not is_label_column:
        return _probabilities(columns, output, dtype), classes
    labels = as_labels(y)
    if output == "sigmoid" and _are_fractions(labels, classes):
        return _probabilities(labels[:, None], output, dtype), classes

    found, which = np.unique(labels, return_inverse=True)
    if classes is None:
        classes = _choose_classes(found, max(2, n_outputs), output)
    position = {label: k for k, label in enumerate(classes.tolist())}
    for label in found.tolist():
        if label not in position:
            raise ValueError(
                f"y has the label {label!r}, but this network's classes are {classes.tolist()}."
            )
    index = np.array([position[label] for label in found.tolist()])[which, None]
    one_hot = index if n_outputs == 1 else index == np.arange(n_outputs)
    return one_hot.astype(dtype), classes


def check_numbered(classes: Labels | None) -> None:
    """Refuse labels other than 0, 1, 2, ..., which are all that a network without classes knows."""
    if classes is not None and classes.tolist() != list(range(len(classes))):
        raise ValueError(
            f"y has the labels {classes.tolist()}, but this network's classes are only numbered "
            f"from 0 to {len(classes) - 1}. Say which label each number stands for, as in "
            f"net.classes = {classes.tolist()}."
        )


def check_one_hot_order(names: list[str] | None, classes: Labels | None) -> None:
    """Refuse one-hot columns that are named after the classes, but come in another order."""
    if names is not None:
        labels = range(len(names)) if classes is None else classes.tolist()
        check_names(names, _column_for_each(labels, names), "y")


def in_column_order(classes: Labels, names: list[str]) -> Labels:
    """The classes in the order of some one-hot columns, if those are named after them."""
    columns = _column_for_each(classes.tolist(), names)
    return classes[[columns.index(name) for name in names]] if columns else classes


def _column_for_each(labels: Sequence[object], names: list[str]) -> list[str] | None:
    """The name of each label's column, or None if the columns are not named after the labels."""
    for end in range(len(names[0])):  # they may share a prefix, as in kind_a, kind_b, ...
        columns = [f"{names[0][:end]}{label}" for label in labels]
        if sorted(columns) == sorted(names):
            return columns
    return None


def decode(logits: Array, output: str, classes: Labels | None) -> Labels:
    """The likeliest label for each row of logits, shape (n,); (n, k) for k separate sigmoids."""
    if output == "softmax":
        index: Labels = logits.argmax(axis=1)
    else:
        index = (logits[:, 0] if logits.shape[1] == 1 else logits) > 0
    return index.astype(int) if classes is None else classes[index.astype(int)]


def as_labels(y: ArrayLike) -> Labels:
    """Return `y` as a flat array of all text or all numbers, with none missing."""
    given = _as_array(y)
    labels = given.ravel()
    n_columns = math.prod(given.shape[1:])
    # NumPy would quietly turn the NaN in ["a", nan] into a class called "nan".
    if labels.dtype.kind in "OT" or (labels.dtype.kind in "SU" and not isinstance(y, np.ndarray)):
        items: list[Any] = np.asarray(y, dtype=object).ravel().tolist()
        for i, item in enumerate(items):
            row = i // n_columns
            if not np.isscalar(item) or item != item:
                raise ValueError(
                    f"y has no label in row {row} (counting from 0): it is {item!r}, "
                    "but a label must be text or a number."
                )
            if isinstance(item, str | bytes) != isinstance(items[0], str | bytes):
                raise ValueError(f"y mixes text and numbers: {items[0]!r}, {item!r} in row {row}.")
        labels = np.array(items)
    if labels.dtype.kind in "fcmM":
        finite_array(labels.reshape(given.shape), "y")
    return labels


def _as_array(y: ArrayLike) -> Labels:
    reject_masked(y, "y")
    try:
        return np.asarray(y)
    except ValueError:
        raise ValueError("The rows of y are not all the same length.") from None


def _are_fractions(y: Labels, classes: Labels | None) -> bool:
    """Whether `y` holds probabilities such as 0.9, rather than labels."""
    if y.dtype.kind != "f" or (classes is not None and set(y) <= set(classes)):
        return False
    return bool(((y >= 0) & (y <= 1)).all() and ((y > 0) & (y < 1)).any())


def _probabilities(y: Labels, output: str, dtype: DTypeLike) -> Array:
    Y = finite_array(y, "y", dtype)
    is_bad = ((Y < 0) | (Y > 1)).any(axis=1)
    if output == "softmax":
        is_bad |= np.abs(Y.sum(axis=1) - 1) > 1e-5
    if is_bad.any():
        row = int(is_bad.argmax())
        rule = "lie between 0 and 1" + (" and sum to 1" if output == "softmax" else "")
        raise ValueError(f"Row {row} of y is {Y[row].tolist()}, but {output} targets must {rule}.")
    return Y


def _choose_classes(found: Labels, n_classes: int, output: str) -> Labels:
    if len(found) == n_classes:
        return found
    numbered = np.arange(n_classes)
    if found.dtype.kind in "biuf" and np.isin(found, numbered).all():
        return numbered.astype(found.dtype if n_classes == 2 else int)  # some class is absent
    examples = ", ".join(map(repr, found[:5].tolist())) + (", ..." if len(found) > 5 else "")
    advice = (
        f'Use {len(found)} outputs with output="softmax", or output="identity" for regression.'
        if len(found) > n_classes
        else "Set net.classes to the full list of labels, or change the number of outputs."
    )
    raise ValueError(
        f"y has {len(found)} different label{'s' * (len(found) > 1)} ({examples}), but this "
        f"network's {output} output tells {n_classes} classes apart. {advice}"
    )
