"""Keep the names of a table's columns with its numbers, and refuse a table whose names differ."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class NamedArray(np.ndarray[Any, Any]):
    """An ordinary array that also knows the `names` along its last axis: a matrix's columns.

    The names follow indexing, copying and arithmetic on each entry. Anything else drops them.

    >>> X = with_names(np.eye(3), ["a", "b", "c"])
    >>> (2 * X[:2, ::-1]).names, X.T.names
    (['c', 'b', 'a'], None)
    """

    names: list[str] | None = None

    def __getitem__(self, index: Any) -> Any:
        values = np.asarray(self)[index]
        parts = index if isinstance(index, tuple) else (index,)
        if self.names is None or np.ndim(values) == 0 or not self._keeps_columns(parts):
            return values
        columns = parts[-1] if len(parts) == self.ndim else slice(None)
        names = np.array(self.names, dtype=object)[columns]
        return with_names(values, names.ravel().tolist()) if np.ndim(names) else values

    def _keeps_columns(self, parts: tuple[Any, ...]) -> bool:
        """Whether this index picks rows and columns, rather than single entries or a new axis."""
        if any(part is None for part in parts) or len(parts) > self.ndim:
            return False
        dimensions = [np.ndim(part) for part in parts]
        is_grid = dimensions == [2, 2] and len(parts[1]) == 1  # as np.ix_ makes
        return sum(dimensions) <= 1 or is_grid

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """NumPy calls this on each result of arithmetic. `context` is (function, inputs, ...)."""
        if array is self:  # changed in place
            return self
        values = np.asarray(array)
        is_entrywise = context is not None and context[0].signature is None
        if is_entrywise and values.shape == self.shape:
            return with_names(values, self.names)
        return values[()] if return_scalar else values

    def copy(self, *args: Any, **kwargs: Any) -> Any:
        return with_names(np.asarray(self).copy(*args, **kwargs), self.names)

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return with_names(np.asarray(self).astype(*args, **kwargs), self.names)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> Any:
        return with_names, (np.asarray(self), self.names)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def with_names(values: NDArray[Any], names: Sequence[str] | None) -> NDArray[Any]:
    """`values` as a `NamedArray`, which shares their memory, or unchanged if there are no names."""
    if names is None:
        return values
    named = values.view(NamedArray)
    named.names = list(names)
    return named


def column_names(table: object, n_columns: int | None = None) -> list[str] | None:
    """The names of the columns of a DataFrame or `NamedArray`, or None if it has none.

    Flat values, such as a pandas Series, are one row if several columns are expected, and
    otherwise one column.
    """
    is_row = n_columns not in (None, 1)
    if isinstance(table, NamedArray):
        return table.names if table.ndim > 1 or is_row else None
    if hasattr(table, "columns"):
        return [str(name) for name in table.columns]
    index = _pandas_index(table)
    if index is None:
        return None
    if is_row:
        return [str(name) for name in index]
    name = getattr(table, "name", None)  # of a row with one value, this is the row's label
    return [name] if isinstance(name, str) and len(index) > 1 else None


def row_names(table: Any) -> list[str] | None:
    """The index of a DataFrame that has a row for each input, as ``X.agg(...).T`` has."""
    return as_names(table.index) if hasattr(table, "columns") and hasattr(table, "iloc") else None


def target_columns(y: object) -> list[str] | None:
    """The names of y's columns, if it has several. A single column cannot be out of order."""
    names = column_names(y)
    return names if names and len(names) > 1 else None


def check_names(names: Sequence[str] | None, expected: Sequence[str] | None, table: str) -> None:
    """Refuse a table whose columns are not the `expected` ones, in that order."""
    if not names or not expected or list(names) == list(expected):
        return
    is_reordered = sorted(names) == sorted(expected)
    if is_reordered or not (_are_positions(names) or _are_positions(expected)):
        advice = "Put them in that order." if is_reordered else "Select or rename the columns."
        raise ValueError(
            f"{table} has the columns {list(names)}, but expected {list(expected)}. {advice}"
        )


def check_same_rows(X: object, y: object) -> None:
    """Refuse pandas objects whose indexes show that they hold the same rows in different orders."""
    rows, y_rows = _pandas_index(X), _pandas_index(y)
    if rows is None or y_rows is None or rows.equals(y_rows) or len(rows) != len(y_rows):
        return
    if set(rows) == set(y_rows):
        raise ValueError(
            "X and y have the same index in different orders. Pass y.loc[X.index] to match their "
            "rows by the index, or y.to_numpy() to match them by position."
        )


def as_names(names: Iterable[object] | None) -> list[str] | None:
    """The names as a list of text."""
    return None if names is None else [str(name) for name in names]


def _pandas_index(table: Any) -> Any:
    return table.index if hasattr(table, "iloc") else None


def _are_positions(names: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, ..., as pandas numbers columns that were given no names."""
    return list(names) == [str(k) for k in range(len(names))]
