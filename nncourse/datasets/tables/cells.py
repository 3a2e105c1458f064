"""Read a column of text as numbers or labels, or name the cell that prevents it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from reprlib import repr as brief
from unicodedata import normalize

import numpy as np

from nncourse.datasets.tables.spelling import (
    EITHER_WAY,
    NO_LABEL,
    NO_NUMBER,
    OTHER_MARK,
    SPACERS,
    decimal_marks,
    split_unit,
)
from nncourse.support.arrays import Array, Labels

MAX_LABEL_LENGTH = 100  # NumPy gives every label as much room as the longest

# A column is kept as one string with this between its cells. A string for each cell would take
# twenty times the memory.
BETWEEN = "\0"

_TRUTH = {"TRUE": 1.0, "True": 1.0, "true": 1.0, "FALSE": 0.0, "False": 0.0, "false": 0.0}
_ONES = str.maketrans("23456789", "11111111")
_PLAIN = {
    mark: str.maketrans(f"{mark}−({BETWEEN}", ".--,", f"{other}{SPACERS})")
    for mark, other in OTHER_MARK.items()
}


@dataclass(frozen=True, eq=False)
class Column:
    """A named column of text, with the row of the file that each cell is in."""

    name: str
    text: str
    rows: Sequence[int]

    @property
    def cells(self) -> list[str]:
        """The text of each cell."""
        return self.text.split(BETWEEN)

    @property
    def holds_numbers(self) -> bool:
        """Whether at least half of the cells that are filled in are numbers."""
        n_numbers = self._votes.total() - self._votes[""]
        return n_numbers > 0 and n_numbers >= self._votes[""]

    @property
    def holds_truths(self) -> bool:
        """Whether the cells that are filled in all say TRUE or FALSE."""
        return bool(self._patterns) and self._patterns.keys() <= _TRUTH.keys()

    @property
    def marks(self) -> list[str]:
        """The decimal marks that some cell leaves no doubt about, the more common one first."""
        return [mark for mark, _ in self._votes.most_common() if len(mark) == 1]

    @cached_property
    def _patterns(self) -> Counter[str]:
        """How many filled cells have each pattern. Even a long column has few to examine."""
        counts = Counter(_pattern(self.text).split(BETWEEN))
        for gap in NO_NUMBER:
            del counts[gap]
        return counts

    @cached_property
    def _votes(self) -> Counter[str]:
        return self._tally(decimal_marks)

    def numbers(self, decimal: str | None, usual_mark: Callable[[], str | None]) -> Array:
        """The column as floats, shape (n,), with NaN where a value is missing.

        `decimal` is the mark that the caller gave, if any. `usual_mark` finds the one that the rest
        of the file uses, and is only called if this column leaves it open.
        """
        if self.holds_truths:
            return np.array([_TRUTH.get(cell, np.nan) for cell in self.cells])
        mark = decimal or self._decimal_mark(usual_mark)
        ((unit, _),) = self._tally(lambda pattern: split_unit(pattern)[1]).most_common(1)
        for pattern in self._patterns:
            if problem := _problem(pattern, mark, unit):
                raise self._error(self._first_like(pattern), problem)

        text = self.text
        if self._patterns.total() < len(self.rows):
            text = BETWEEN.join(["nan" if cell in NO_NUMBER else cell for cell in self.cells])
        if unit:
            text = text.replace(unit, "e-2" if unit == "%" else "")
        values: Array = np.loadtxt([text.translate(_PLAIN[mark])], delimiter=",", ndmin=1)
        if np.isinf(values).any():
            raise self._error(
                self.cells[np.isinf(values).argmax()], "is too large to compute with."
            )
        return values

    def labels(self) -> Labels:
        """The column as text, shape (n,), with "" where a label is missing."""
        cells = self.cells
        for cell in dict.fromkeys(cells):
            if "\n" in cell or "\r" in cell:
                raise self._error(cell, "runs over several lines. Is a quotation mark astray?")
            if len(cell) > MAX_LABEL_LENGTH:
                raise self._error(
                    cell, f"is too long for a label: the limit is {MAX_LABEL_LENGTH}."
                )
        # An accent or a space can be stored in several ways, which must not make several classes.
        tidy = {cell: " ".join(normalize("NFC", cell).split()) for cell in set(cells)}
        return np.array(["" if cell in NO_LABEL else tidy[cell] for cell in cells])

    def why_not_numeric(self) -> str:
        """A sentence that points to the first cell with text in it."""
        for cell in self.cells:
            if cell not in NO_NUMBER and not decimal_marks(cell):
                return str(self._error(cell, "is not a number, and a feature must be."))
        return f"Column {self.name!r} has no values."

    def _tally(self, kind_of: Callable[[str], str]) -> Counter[str]:
        tally: Counter[str] = Counter()
        for pattern, count in self._patterns.items():
            tally[kind_of(pattern)] += count
        return tally

    def _decimal_mark(self, usual_mark: Callable[[], str | None]) -> str:
        """Decide whether 1,234 is about one or about a thousand, without guessing."""
        either = [p for p in self._patterns if EITHER_WAY.fullmatch(split_unit(p)[0])]
        if not either:
            return self.marks[0] if self.marks else "."
        mark = self.marks[0] if self.marks else usual_mark()
        is_grouped = mark and any(_shows_grouping(p, mark) for p in self._patterns)
        for pattern in either:
            if not mark or not (mark in pattern or is_grouped):
                cell = self._first_like(pattern)
                raise self._error(
                    cell,
                    f"could mean {cell.replace(',', '.')} or {re.sub('[.,]', '', cell)}. Save the "
                    "file without thousands separators, or give its decimal mark as "
                    'decimal="." or decimal=",".',
                )
        return mark or "."

    def _first_like(self, pattern: str) -> str:
        return next(cell for cell in self.cells if _pattern(cell) == pattern)

    def _error(self, cell: str, problem: str) -> ValueError:
        row = self.rows[self.cells.index(cell)]
        return ValueError(f"In row {row}, column {self.name!r}: {brief(cell)} {problem}")


def _pattern(text: str) -> str:
    """Text with its digits turned into 1s, so that 12.5 and 90.3 are alike.

    Only a 0 that starts a number makes a difference: 0,125 cannot be in the thousands.
    """
    return text.translate(_ONES).replace("10", "11").replace("10", "11")


def _shows_grouping(cell: str, mark: str) -> bool:
    """Whether a cell such as 1,234.5 or $1,234 shows that its column groups the thousands."""
    starts_with_currency = split_unit(cell)[1] not in ("", "%") and cell.rstrip(")")[-1].isdigit()
    is_clear = decimal_marks(cell) == mark or (starts_with_currency and mark == ".")
    return OTHER_MARK[mark] in cell and is_clear


def _problem(cell: str, mark: str, unit: str) -> str:
    """Why a cell is not a number with this decimal mark and unit, or "" if it is one."""
    marks = decimal_marks(cell)
    if not marks:
        return "is not a number. Correct it, or empty it to leave the row out."
    if mark not in marks:
        return f"does not use this column's decimal mark, {mark!r}. Write them all alike."
    if split_unit(cell)[1] != unit:
        others = f"are in {unit}" if unit else "have no unit"
        return f"does not match this column's other numbers, which {others}. Write them all alike."
    return ""
