"""Read a column of text as numbers or labels, or name the cell that prevents it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from reprlib import repr as brief
from unicodedata import normalize

import numpy as np

from nncourse.support.arrays import Array, Labels

MAX_LABEL_LENGTH = 100  # NumPy gives every label as much room as the longest

NO_LABEL = {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
# "None" or "-" may well be a class, but in a column of numbers they can only mean a gap.
NO_NUMBER = NO_LABEL | {"na", "NAN", "None", "none", "-", "–", "—", "."}

_TRUTH = {"TRUE": 1.0, "True": 1.0, "true": 1.0, "FALSE": 0.0, "False": 0.0, "false": 0.0}
_OTHER_MARK = {".": ",", ",": "."}
_SPACERS = " \u00a0\u202f'’"  # these group thousands whatever the decimal mark is


def _spelling(mark: str) -> re.Pattern[str]:
    """How a number looks if `mark` is the decimal mark, as in -1,234.5 or 1.234,5 or 1e-3."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]}{_SPACERS}]\d{{3}})+"
    plain = rf"(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-−+]?\d+)?"
    return re.compile(rf"[-−+]?(?:{plain}|{grouped}(?:[{mark}]\d*)?)", re.ASCII)


_SPELLINGS = {mark: _spelling(mark) for mark in ".,"}
_EITHER_WAY = re.compile(rf"[-−+]?[1-9]\d{{0,2}}(?:[{_SPACERS}]\d{{3}})*[.,]\d{{3}}", re.ASCII)
_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(other + _SPACERS, ""))
    for mark, other in _OTHER_MARK.items()
}


def decimal_marks(cell: str) -> str:
    """The decimal marks with which this cell would be a number.

    >>> [decimal_marks(cell) for cell in ["1.5", "1,5", "1,500", "15", "tall"]]
    ['.', ',', '.,', '.,', '']
    """
    point, comma = _SPELLINGS["."].fullmatch(cell), _SPELLINGS[","].fullmatch(cell)
    return (".," if comma else ".") if point else ("," if comma else "")


@dataclass(frozen=True, eq=False)
class Column:
    """A named column of text, with the row of the file that each cell is in."""

    name: str
    cells: Sequence[str]
    rows: Sequence[int]

    @cached_property
    def holds_numbers(self) -> bool:
        """Whether at least half of the cells that are filled in are numbers."""
        n_numbers = self._votes.total() - self._votes[""]
        return n_numbers > 0 and n_numbers >= self._votes[""]

    @cached_property
    def holds_truths(self) -> bool:
        """Whether the cells that are filled in all say TRUE or FALSE."""
        values = set(self.cells) - NO_NUMBER
        return bool(values) and values <= _TRUTH.keys()

    @property
    def marks(self) -> list[str]:
        """The decimal marks that some cell leaves no doubt about, the more common one first."""
        return [mark for mark, _ in self._votes.most_common() if len(mark) == 1]

    @cached_property
    def _votes(self) -> Counter[str]:
        return Counter(decimal_marks(cell) for cell in self.cells if cell not in NO_NUMBER)

    def numbers(self, decimal: str | None, usual_mark: Callable[[], str | None]) -> Array:
        """The column as floats, shape (n,), with NaN where a value is missing.

        `decimal` is the mark that the caller gave, if any. `usual_mark` finds the one that the rest
        of the file uses, and is only called if this column leaves it open.
        """
        written = [cell for cell in dict.fromkeys(self.cells) if cell not in NO_NUMBER]
        if self.holds_truths:
            values = _TRUTH
        else:
            mark = decimal or self._decimal_mark(written, usual_mark)
            values = {cell: self._number(cell, mark) for cell in written}
        return np.array([values.get(cell, math.nan) for cell in self.cells])

    def labels(self) -> Labels:
        """The column as text, shape (n,), with "" where a label is missing."""
        for cell in dict.fromkeys(self.cells):
            if "\n" in cell or "\r" in cell:
                raise self._error(cell, "runs over several lines. Is a quotation mark astray?")
            if len(cell) > MAX_LABEL_LENGTH:
                raise self._error(
                    cell, f"is too long for a label: the limit is {MAX_LABEL_LENGTH}."
                )
        # An accent or a space can be stored in several ways, which must not make several classes.
        tidy = {cell: " ".join(normalize("NFC", cell).split()) for cell in set(self.cells)}
        return np.array(["" if cell in NO_LABEL else tidy[cell] for cell in self.cells])

    def why_not_numeric(self) -> str:
        """A sentence that points to the first cell with text in it."""
        for cell in self.cells:
            if cell not in NO_NUMBER and not decimal_marks(cell):
                return str(self._error(cell, "is not a number, and a feature must be."))
        return f"Column {self.name!r} has no values."

    def _decimal_mark(self, written: list[str], usual_mark: Callable[[], str | None]) -> str:
        """Decide whether 1,234 is about one or about a thousand, without guessing."""
        either = [cell for cell in written if _EITHER_WAY.fullmatch(cell)]
        mark = self.marks[0] if self.marks else usual_mark() if either else "."
        # A cell such as 1,234.5 shows that this column does group its thousands.
        is_grouped = (mark and either) and any(
            _OTHER_MARK[mark] in cell and decimal_marks(cell) == mark for cell in written
        )
        for cell in either:
            if not mark or not (mark in cell or is_grouped):
                raise self._error(
                    cell,
                    f"could mean {cell.replace(',', '.')} or {re.sub('[.,]', '', cell)}. Save the "
                    "file without thousands separators, or give its decimal mark as "
                    'decimal="." or decimal=",".',
                )
        return mark or "."

    def _number(self, cell: str, mark: str) -> float:
        if not _SPELLINGS[mark].fullmatch(cell):
            if decimal_marks(cell):
                raise self._error(
                    cell,
                    f"does not use this column's decimal mark, {mark!r}. Write them all alike.",
                )
            raise self._error(
                cell, "is not a number. Correct it, or empty it to leave the row out."
            )
        value = float(cell.translate(_PLAIN[mark]))
        if math.isinf(value):
            raise self._error(cell, "is too large to compute with.")
        return value

    def _error(self, cell: str, problem: str) -> ValueError:
        row = self.rows[self.cells.index(cell)]
        return ValueError(f"In row {row}, column {self.name!r}: {brief(cell)} {problem}")
