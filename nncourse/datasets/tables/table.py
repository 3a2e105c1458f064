"""Read a table, then choose its target and features."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, dropwhile, islice
from unicodedata import normalize

import numpy as np

from nncourse.datasets.dataset import Dataset
from nncourse.datasets.tables.cells import Column
from nncourse.datasets.tables.columns import Sheet, line_up
from nncourse.datasets.tables.header import find_header, uncommented
from nncourse.datasets.tables.rows import (
    SAMPLE_ROWS,
    Row,
    Source,
    find_separator,
    read_bytes,
    split_rows,
)
from nncourse.datasets.tables.spelling import NO_NUMBER
from nncourse.support.arrays import Array, Labels


@dataclass(frozen=True, eq=False, repr=False)
class CsvDataset(Dataset):
    """A `Dataset` from a file, which also knows what was left out.

    Attributes
    ----------
    target_name
        The name of y's column, as the file spells it.
    left_out
        The rows that had a missing value, numbered as a spreadsheet shows them.
    report
        What was left out or assumed, in words. It is empty if nothing was.

    Examples
    --------
    >>> data = read_table(b"x,y\\n1,2\\n3,NA\\n").select("y")
    >>> data.left_out
    [3]
    >>> print(data.report)
    Left out 1 of 2 rows for missing values in 'y': row 3.
    """

    target_name: str
    left_out: list[int]
    report: str


class Table:
    """The columns of a file, before any is chosen. `read_table` makes one.

    Attributes
    ----------
    names
        The name of each column.
    n_rows
        How many rows of data there are, including those with missing values.

    Examples
    --------
    >>> table = read_table(b"name,mass,kind\\nAda,3.2,cat\\nBo,9.5,dog\\n")
    >>> table.names, table.numeric, table.n_rows
    (['name', 'mass', 'kind'], ['mass'], 2)
    """

    def __init__(self, sheet: Sheet, separator: str, decimal: str | None) -> None:
        self.names = [column.name for column in sheet.columns]
        self.n_rows = len(sheet.columns[0].rows)
        self._columns = {column.name: column for column in sheet.columns}
        self._sheet, self._separator, self._decimal = sheet, separator, decimal

    @property
    def numeric(self) -> list[str]:
        """The columns that can be features: those mostly of numbers, or all TRUE and FALSE."""
        return [name for name, c in self._columns.items() if c.holds_numbers or c.holds_truths]

    def select(
        self, target: str, features: Sequence[str] | None = None, *, text_labels: bool = False
    ) -> CsvDataset:
        """Make a data set from some columns. What the other columns hold does not matter.

        The parameters are those of `read_csv`. It gives no warning: show the result's `report`.

        Examples
        --------
        >>> table = read_table(b"name,mass,kind\\nAda,3.2,cat\\nBo,9.5,dog\\n")
        >>> table.select("kind", features=["mass"])
        Dataset(2 samples of mass)
        """
        answer = self._find(target)
        inputs = self._features(features, answer)
        usual_mark = cache(self._usual_mark)
        X = np.empty((self.n_rows, len(inputs)))
        for j in range(0, len(inputs), 32):  # one column at a time would jump all over the memory
            some = [column.numbers(self._decimal, usual_mark) for column in inputs[j : j + 32]]
            X[:, j : j + 32] = np.transpose(some)
        if answer.holds_numbers and not text_labels:
            try:
                y: Labels = answer.numbers(self._decimal, usual_mark)
            except ValueError as error:
                raise ValueError(f"{error} If these are labels, pass text_labels=True.") from None
            is_missing = np.column_stack([np.isnan(X), np.isnan(y)])
            y = _as_written(answer, y)
        else:
            y = answer.labels()
            is_missing = np.column_stack([np.isnan(X), y == ""])

        names = [column.name for column in [*inputs, answer]]
        gappy = [names[j] for j in np.flatnonzero(is_missing.any(axis=0))]
        keep = ~is_missing.any(axis=1)
        if short := np.flatnonzero(keep & self._sheet.is_short).tolist():
            raise ValueError(
                f"Row {answer.rows[short[0]]} has fewer cells than "
                "the table has columns, and there is no telling which is missing. Fill it in, or "
                f"mark its place with another {self._separator!r}."
            )
        if not keep.any():
            raise ValueError(f"Every row has a missing value, in {_some(gappy)}.")
        left_out = np.array(answer.rows)[~keep].tolist()
        report = self._report(left_out, gappy)
        if left_out:
            X, y = X[keep], y[keep]
        return CsvDataset(X, y, names[:-1], answer.name, left_out, report)

    def cells(self, name: str) -> list[str]:
        """A column's cells, as the file spells them.

        Examples
        --------
        >>> read_table(b"name,mass\\nAda,3.2\\nBo,NA\\n").cells("mass")
        ['3.2', 'NA']
        """
        return self._find(name).cells

    def why_not_numeric(self, name: str) -> str:
        """A sentence that says why a column is not among `numeric`.

        Examples
        --------
        >>> print(read_table(b"name,mass\\nAda,3.2\\n").why_not_numeric("name"))
        In row 2, column 'name': 'Ada' is not a number, and a feature must be.
        """
        return self._find(name).why_not_numeric()

    def _find(self, name: str) -> Column:
        if name in self._columns:
            return self._columns[name]
        matches = [known for known in self.names if _loosely(known) == _loosely(str(name))]
        if len(matches) > 1:
            raise ValueError(f"{name!r} could mean any of {_some(matches)}. Spell it exactly.")
        if not matches:
            known = f"The columns are {_some(self.names)}."
            raise ValueError(" ".join([f"There is no column {name!r}.", known, *self._sheet.notes]))
        return self._columns[matches[0]]

    def _features(self, names: Sequence[str] | None, target: Column) -> list[Column]:
        if names is None:
            names = [name for name in self.names if name != target.name]
        columns = [self._find(name) for name in ([names] if isinstance(names, str) else names)]
        if not columns:
            raise ValueError(f"Choose at least one feature besides the target {target.name!r}.")
        if target in columns:
            raise ValueError(f"{target.name!r} is the target, so it cannot also be a feature.")
        for column in columns:
            if not (column.holds_numbers or column.holds_truths):
                others = [name for name in self.numeric if name != target.name]
                advice = f"choose features from {_some(others)}" if others else "add some numbers"
                raise ValueError(f"{column.why_not_numeric()} Correct the column, or {advice}.")
        return columns

    def _usual_mark(self) -> str | None:
        """The decimal mark of the whole file, if its numbers or its separator settle that."""
        marks = {mark for c in self._columns.values() if c.holds_numbers for mark in c.marks}
        if not marks and self._separator in ", ":  # where commas are decimal, these are not used
            return "."
        return marks.pop() if len(marks) == 1 else None

    def _report(self, left_out: list[int], gappy: list[str]) -> str:
        sentences = []
        if left_out:
            sentences.append(
                f"Left out {len(left_out):,} of {self.n_rows:,} rows for missing values in "
                f"{_some(gappy)}: row{'s' * (len(left_out) > 1)} {_some(left_out)}."
            )
        return " ".join(sentences + self._sheet.notes)

    def __repr__(self) -> str:
        return f"Table({self.n_rows} rows of {_some(self.names)})"


def read_table(
    source: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
) -> Table:
    """Read a CSV file, to see its columns before choosing among them with `Table.select`.

    The parameters are those of `read_csv`.

    Examples
    --------
    >>> read_table(b"My pets\\n\\nname;mass\\nAda;3,2\\nBo;9,5\\n")
    Table(2 rows of 'name', 'mass')
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    content = read_bytes(source)
    separator = separator or find_separator(content)
    rows = dropwhile(lambda row: row.number < (header_row or 0), split_rows(content, separator))
    sample = [Row(n, [cell.strip() for cell in cells]) for n, cells in islice(rows, SAMPLE_ROWS)]
    header: Row | None
    if header_row:
        if len(sample) < 2 or sample[0].number != header_row:
            raise ValueError(f"Row {header_row} is not a header: it is empty or has no data below.")
        header, start = uncommented(sample[0], sample[1]), 1
    elif not sample:
        raise ValueError("This file is empty.")
    else:
        header, start = find_header(sample) if header_row is None else (None, 0)
    return Table(line_up(header, chain(sample[start:], rows), separator), separator, decimal)


def read_csv(
    path: Source,
    target: str,
    features: Sequence[str] | None = None,
    *,
    text_labels: bool = False,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
) -> CsvDataset:
    """Read a data set from a CSV file, as a spreadsheet, pandas or R saves it.

    Rows with a missing value in a chosen column are left out, with a warning. The file may hold up
    to 2 GB, 10,000 columns and 100 million cells.

    Parameters
    ----------
    path
        Where the file is, or its contents as bytes.
    target
        The name of the column to predict. Letter case does not matter.
    features
        The names of the columns of X, in order. By default, all the others.
    text_labels
        Keep the target as text even if it is mostly numbers, as with the labels 1, 2 and 3+.
    separator, decimal, header_row
        The character between cells, the decimal mark, and the number of the row of column names,
        counting from 1, or 0 if there is none. By default they are worked out from the file.

    Raises
    ------
    ValueError
        If a cell is not a number where one is needed, or could be read in two ways. The message
        names its row and column.

    Examples
    --------
    >>> data = read_csv(b"mass;age;Kind\\n3,2;4;cat\\n9,5;2;dog\\n", target="kind")
    >>> data.X
    array([[3.2, 4. ],
           [9.5, 2. ]])
    >>> data.y, data.feature_names
    (array(['cat', 'dog'], dtype='<U3'), ['mass', 'age'])
    """
    table = read_table(path, separator=separator, decimal=decimal, header_row=header_row)
    data = table.select(target, features, text_labels=text_labels)
    if data.left_out:
        warnings.warn(data.report, stacklevel=2)
    return data


def _as_written(target: Column, values: Array) -> Labels:
    """A numeric target in the type that it was written in: 7 stays whole, and 007 stays text."""
    written = set(target.cells) - NO_NUMBER
    if not all(re.fullmatch(r"[-+]?[0-9]{1,18}", cell) for cell in written):
        return values
    if any(re.match(r"0[0-9]", cell) for cell in written):
        return target.labels()
    return np.array([int(cell) if cell in written else 0 for cell in target.cells], np.int64)


def _loosely(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().removeprefix("# ").split())


def _some(items: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(map(repr, items[:most]))
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")
