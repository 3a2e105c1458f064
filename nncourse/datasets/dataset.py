"""The form that every data set takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nncourse.support.arrays import Array, Labels
from nncourse.support.names import as_names, with_names


@dataclass(frozen=True, eq=False)
class Dataset:
    """Inputs and their labels or targets. It unpacks as ``X, y = data``.

    Attributes
    ----------
    X : shape (n, n_features)
        One sample a row. It carries the `feature_names`, so that a model trained on it can refuse
        a table with other columns.
    y : shape (n,)
        The labels as they were given, or the targets.
    feature_names
        What each column of X measures.
    """

    X: Array
    y: Labels
    feature_names: list[str]

    def __post_init__(self) -> None:
        if isinstance(self.X, np.ndarray) and self.X.shape[1:] == (len(self.feature_names),):
            named = with_names(self.X, as_names(self.feature_names))
            object.__setattr__(self, "X", named)  # a data set is frozen

    def __iter__(self) -> Iterator[Any]:
        return iter((self.X, self.y))

    def __repr__(self) -> str:
        names = self.feature_names
        shown = ", ".join(names if len(names) <= 6 else [*names[:2], "...", names[-1]])
        return f"Dataset({len(self.X)} samples of {shown})"
