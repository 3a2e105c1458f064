"""The reader's own CSV file, and the columns that they choose from it."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

import nncourse as nc
from nncourse.datasets import CsvDataset, Table
from nncourse.datasets.tables.spelling import NO_LABEL
from nncourse.demos.controls import File
from nncourse.drawing import COLORS

MOST_BYTES = 20_000_000  # Python in a browser is slower, and has less memory
MOST_KEPT_BYTES = 400_000  # a tab has little room for what it keeps across a reload
MOST_FILE_CLASSES = len(COLORS)
LARGEST_NUMBER = 1e30  # its square, after several layers, still has to be a number

# The reader's advice is for people who call it from Python. Here there are controls instead.
_ADVICE = {
    "pass text_labels=True": "set “Kind of target”, under Data, to Classes",
    'give its decimal mark as decimal="." or decimal=","': "set “Decimal mark”, under Data",
    "pass header_row=": "set “Header row”, under Data, to ",
}
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no\.?|nr\.?)$|^(#|index|row|number)$)|[a-z]I[Dd]$")


@dataclass(frozen=True)
class Columns:
    """What to take from a table. `kind` is "classes", "numbers" or "auto"."""

    target: str
    across: str
    up: str
    kind: str


class OwnFile:
    """A file, read with the given decimal mark ("auto" to work it out) and header row (or 0).

    Attributes
    ----------
    table
        Its columns, or None if it could not be read.
    error
        Why it could not be read.
    """

    def __init__(self, file: File, decimal: str, header_row: int) -> None:
        self.file, self.options = file, (decimal, header_row)
        self._decimal, self._header_row = None if decimal == "auto" else decimal, header_row or None
        self.table: Table | None = None
        self.error = ""
        self.names: list[str] = []
        self.numeric: list[str] = []
        self._chosen: dict[Columns, CsvDataset] = {}
        try:
            self.table = nc.datasets.read_table(
                file.content, decimal=self._decimal, header_row=self._header_row
            )
            self.names, self.numeric = self.table.names, self.table.numeric
        except ValueError as error:
            self.error = reworded(str(error))

    def __getstate__(self) -> dict[str, Any]:
        """What is kept across a reload. A run on a large file carries on without the file."""
        state: dict[str, Any] = vars(self) | {"_chosen": {}}
        if len(self.file.content) > MOST_KEPT_BYTES:
            error = "It was too large to keep when you left the page. Choose it again."
            state |= {"file": File(self.file.name, b""), "table": None, "error": error}
        return state

    def reread(self, decimal: str, header_row: int) -> "OwnFile":
        """The same file read with these options, if it is still here to read."""
        if self.options == (decimal, header_row) or not self.file.content:
            return self
        return OwnFile(self.file, decimal, header_row)

    def guess(self) -> list[str]:
        """A target and two inputs to begin with: the last that will do, and the first two."""
        if self.table is None:
            return ["", "", ""]
        telling = [name for name in self.names if not _is_idle(name, self.table.cells(name))]
        measured = [name for name in telling if name in self.numeric]
        labels = [name for name in telling if _is_few(self.table.cells(name))]
        targets = [name for name in telling if name in measured or name in labels]
        if len(measured) <= 2:  # they are needed as inputs
            targets = [name for name in targets if name not in measured]
        others = [name for name in self.names if name not in self.numeric]
        target = (targets or (others if len(self.numeric) == 2 else []) or self.names)[-1]
        inputs = dict.fromkeys(measured + self.numeric + self.names)
        return [target, *[name for name in inputs if name != target], target][:3]

    def select(self, columns: Columns) -> CsvDataset:
        """The chosen columns, or a ValueError that tells the reader what to put right."""
        if columns not in self._chosen:
            self._chosen = {columns: self._select(columns)}
        return self._chosen[columns]

    def code(self, columns: Columns) -> str:
        """Python that reads the same data. `repr` keeps every name a string."""
        arguments = [self.file.name, columns.target, [columns.across, columns.up]]
        options = {
            "text_labels": columns.kind == "classes",
            "decimal": self._decimal,
            "header_row": self._header_row,
        }
        written = [*map(repr, arguments), *(f"{k}={v!r}" for k, v in options.items() if v)]
        return f"X, y = nc.datasets.read_csv({', '.join(written)})"

    def _select(self, columns: Columns) -> CsvDataset:
        if self.table is None:
            raise ValueError(self.error)
        if len(self.names) < 3:
            raise ValueError("The playground needs two columns of numbers and a third to predict.")
        if len({columns.target, columns.across, columns.up}) < 3:
            raise ValueError("Choose three different columns: one to predict and two inputs.")
        inputs = [columns.across, columns.up]
        for name in inputs:
            if name not in self.numeric:
                reason = self.table.why_not_numeric(name)
                raise ValueError(f"{reason} Correct that column, or choose another input.")
        try:
            data = self.table.select(columns.target, inputs, text_labels=columns.kind == "classes")
        except ValueError as error:
            raise ValueError(reworded(str(error))) from None

        is_text, n_values = data.y.dtype.kind not in "iuf", len(np.unique(data.y))
        if is_text and columns.kind == "numbers":
            raise ValueError(f"{columns.target!r} holds text, so it can only be classes.")
        if n_values == 1:
            raise ValueError(
                f"{columns.target!r} has only one value, so there is nothing to learn."
            )
        if is_text and n_values > MOST_FILE_CLASSES:
            raise ValueError(
                f"{columns.target!r} has {n_values:,} different labels, and the playground can "
                f"show {MOST_FILE_CLASSES}. Choose another column to predict."
            )
        if max(np.abs(data.X).max(), 0 if is_text else np.abs(data.y).max()) > LARGEST_NUMBER:
            raise ValueError(f"These columns hold a number above {LARGEST_NUMBER:g}. Rescale them.")
        return data


def holds_classes(data: CsvDataset, kind: str) -> bool:
    """Whether the target is labels. Left to us, a few whole numbers that recur count as labels."""
    if data.y.dtype.kind not in "iuf":
        return True
    values = np.unique(data.y)
    is_few = len(values) <= min(MOST_FILE_CLASSES, len(data.y) - 1)
    return kind == "auto" and is_few and bool((values % 1 == 0).all())


def reworded(message: str) -> str:
    """A message from the CSV reader, with its advice put in terms of the playground's controls."""
    for advice, instead in _ADVICE.items():
        message = message.replace(advice, instead)
    return message


def _is_few(cells: list[str]) -> bool:
    return len(set(cells) - NO_LABEL) <= MOST_FILE_CLASSES


def _is_idle(name: str, cells: list[str]) -> bool:
    """Whether a column only tells the rows apart, as an id does, or never changes."""
    if len(set(cells)) == 1 or _ID_NAME.search(name):
        return True
    if len(cells) < 5 or not re.fullmatch("[0-9]{1,18}", cells[0]):
        return False
    return all(cell == str(k) for k, cell in enumerate(cells, start=int(cells[0])))
