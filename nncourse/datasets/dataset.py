"""The form that every data set takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nncourse.support.arrays import Array, Labels


@dataclass(frozen=True, eq=False)
class Dataset:
    """Inputs and their labels or targets. It unpacks as ``X, y = data``.

    Attributes
    ----------
    X : shape (n, n_features)
        One sample a row.
    y : shape (n,)
        The labels as they were given, or the targets.
    feature_names
        What each column of X measures.
    """

    X: Array
    y: Labels
    feature_names: list[str]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.X, self.y))

    def __repr__(self) -> str:
        names = self.feature_names
        shown = ", ".join(names if len(names) <= 6 else [*names[:2], "...", names[-1]])
        return f"Dataset({len(self.X)} samples of {shown})"
