"""Line the cells up in columns, beneath their names."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nncourse.datasets.tables.cells import BETWEEN, Column
from nncourse.datasets.tables.header import ONE_COLUMN
from nncourse.datasets.tables.rows import SAMPLE_ROWS, Row
from nncourse.datasets.tables.spelling import decimal_marks

BLOCK_ROWS = 64  # only this many rows are ever held as separate cells

# What pandas and R's readr call a column of row names after reading it in and saving it again.
_INDEX_NAME = re.compile(r"|Unnamed: 0(\.\d+)?|\.\.\.1")


class Sheet(NamedTuple):
    """The columns that hold data, which rows lack a cell, and what was assumed on the way."""

    columns: list[Column]
    is_short: NDArray[np.bool_]
    notes: list[str]


def line_up(header: Row | None, body: Iterator[Row], separator: str) -> Sheet:
    """Gather the rows into columns. With no header, those are named by their position."""
    texts, rows, widths = _transposed(body)
    usual_width = int(np.flatnonzero(np.bincount(widths) == np.bincount(widths).max())[-1])
    notes = []
    if header is None:
        names = [f"column {j + 1}" if text.strip(BETWEEN) else "" for j, text in enumerate(texts)]
        names = names[:usual_width]
        notes.append(
            "No row of column names was found, so the columns are named by position. If row "
            f"{rows[0]} holds the names, pass header_row={rows[0]}."
        )
    else:
        names = [" ".join(name.split()) for name in header.cells]
        if (widths == len(names) + 1).all() and _starts_with_row_names(texts, separator):
            names.insert(0, "")
        if all(map(decimal_marks, filter(None, names))):
            notes.append(f"Took the numbers in row {header.number} for the columns' names.")

    n_named = max((j + 1 for j, name in enumerate(names) if name), default=0)
    if (i := _first_overfull(texts[n_named:], widths > len(names))) is not None:
        others = f"the header in row {header.number} has" if header else "most rows have"
        raise ValueError(
            f"Row {rows[i]} has {widths[i]} cells, but {others} {len(names)}. Add the missing "
            f"name, or put quotation marks around a value that contains {separator!r}."
        )

    uses = Counter(names)
    columns: dict[int, Column] = {}  # by position in the file, from 1
    texts += [BETWEEN * (len(rows) - 1)] * (len(names) - len(texts))
    for j, (name, text) in enumerate(zip(names, texts, strict=False), start=1):
        if not (name or text.strip(BETWEEN)):
            continue
        label = name if name and uses[name] == 1 else f"{name} (column {j})".strip()
        column = Column(label, text, rows)
        if not columns and _INDEX_NAME.fullmatch(name) and _could_be_row_names(column):
            notes = ["Left out the unnamed first column, taking it for row names."]
        else:
            columns[j] = column
    if len(columns) < 2:
        raise ValueError(" ".join([ONE_COLUMN, *notes]))

    # Spreadsheets may leave off the empty cells at the end of a row. That is only safe to assume
    # of columns of notes, which most rows do without.
    beyond = (j for j, column in columns.items() if j > usual_width and column.holds_numbers)
    needed = max(beyond, default=min(usual_width, max(columns)))
    return Sheet(list(columns.values()), widths < needed, notes)


def _transposed(body: Iterator[Row]) -> tuple[list[str], Sequence[int], NDArray[np.int64]]:
    """The text of each column, with short rows filled out, and each row's number and width."""
    pieces: list[list[str]] = []
    rows, widths = array("q"), array("q")
    while block := list(islice(body, BLOCK_ROWS)):
        columns = list(zip_longest(*(row.cells for row in block), fillvalue=""))
        while len(pieces) < len(columns):
            pieces.append([BETWEEN * (len(rows) - 1)] if rows else [])
        for column, cells in zip_longest(pieces, columns, fillvalue=[""] * len(block)):
            column.append(BETWEEN.join(cells))
        rows.extend(row.number for row in block)
        widths.extend(len(row.cells) for row in block)
    texts = []
    for column in pieces:
        texts.append(_stripped(BETWEEN.join(column)))
        column.clear()
    return texts, rows, np.array(widths)


def _stripped(text: str) -> str:
    """A column without the spaces around its cells. Most have none, which is quick to see."""
    if text.split(maxsplit=1) == [text]:
        return text
    return BETWEEN.join(map(str.strip, text.split(BETWEEN)))


def _first_overfull(unnamed: list[str], is_long: NDArray[np.bool_]) -> int | None:
    """The position of the first long row that has something in a column after the last name."""
    is_filled = np.zeros_like(is_long)
    for text in unnamed:
        is_filled |= [bool(cell) for cell in text.split(BETWEEN)]
    return next(iter(np.flatnonzero(is_long & is_filled).tolist()), None)


def _could_be_row_names(column: Column) -> bool:
    """Whether a column holds whole numbers, or labels that all differ: not measurements."""
    cells = column.cells
    if column.holds_numbers:
        return all(cell.isdecimal() for cell in cells if decimal_marks(cell) or not cell)
    return len(set(cells)) == len(cells)


def _could_be_halves(cells: tuple[str, str]) -> bool:
    return cells[0].lstrip("-").isdecimal() and cells[1].isdecimal()


def _starts_with_row_names(texts: list[str], separator: str) -> bool:
    """Whether this is how R's write.table saves row names: with no cell for them in the header."""
    firsts = texts[0].split(BETWEEN)
    if len(set(firsts)) < len(firsts) or not texts[-1].strip(BETWEEN):
        return False
    sample = zip(*(text.split(BETWEEN, SAMPLE_ROWS)[:SAMPLE_ROWS] for text in texts), strict=True)
    if separator == "," and all(any(map(_could_be_halves, pairwise(cells))) for cells in sample):
        # The extra cell could come from a number such as 5,1, unless the first counts the rows.
        return firsts == [str(k + 1) for k in range(len(firsts))]
    return all(first.isdecimal() or not decimal_marks(first) for first in firsts)
