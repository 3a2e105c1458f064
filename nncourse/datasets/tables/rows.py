"""Split a file into rows of cells."""

import csv
import io
import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from nncourse.datasets.tables.spelling import NO_NUMBER, decimal_marks

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview

MAX_BYTES = 2_000_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 100_000_000

SAMPLE_ROWS = 100  # the separator and the header are judged from this many


class Row(NamedTuple):
    """A row's cells, and its number as a spreadsheet shows it: the top of the file is row 1."""

    number: int
    cells: list[str]


def read_bytes(source: Source) -> bytes:
    """The contents of a file, given its path or the contents themselves."""
    file = Path(source).expanduser() if isinstance(source, str | os.PathLike) else source
    if (file.stat().st_size if isinstance(file, Path) else len(file)) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 10**9} GB")
    return file.read_bytes() if isinstance(file, Path) else bytes(file)


def find_separator(content: bytes) -> str:
    """The character that cuts the first rows into an even table with numbers in it."""
    start = list(islice(filter(str.strip, _lines(content)), 10 * SAMPLE_ROWS))
    # Commas also appear inside numbers and names, so they lose a tie.
    fits = {separator: _fit(start, separator) for separator in "\t;|,"}
    best = max(fits, key=lambda separator: fits[separator])
    # Spaces appear everywhere, so they are the last resort.
    return " " if not fits[best][0] and _fit(start, " ")[0] else best


def split_rows(content: bytes, separator: str) -> Iterator[Row]:
    """The rows that are not empty, one at a time."""
    number = n_lines = n_rows = width = 0
    reader = csv.reader(_lines(content), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, start=1):
            if reader.line_num > n_lines + 1 and _hides_a_row(cells, separator):
                raise ValueError(
                    f"Row {number} has a quotation mark that joins it to the row below, as a ditto "
                    "mark does. Remove the marks, or write out what they stand for."
                )
            n_lines = reader.line_num
            if not any(map(str.strip, cells)):
                continue
            width = max(width, len(cells))
            if width > MAX_COLUMNS:
                raise _too_large(f"{MAX_COLUMNS:,} columns")
            if n_rows * width > MAX_CELLS:
                raise _too_large(f"{MAX_CELLS:,} cells")
            n_rows += 1
            yield Row(number, cells)
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} cannot be split into cells ({error}). Look there for a quotation "
            "mark that is not closed, or that has text after it."
        ) from None


def _hides_a_row(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines is really the end of one row and the start of another."""
    numeric = [j for j, cell in enumerate(cells) if decimal_marks(cell.strip())]

    def is_row(parts: list[str]) -> bool:
        values = (parts[j].strip() for j in numeric)
        return len(parts) >= len(cells) and all(v in NO_NUMBER or decimal_marks(v) for v in values)

    between = None if separator == " " else separator  # None takes several spaces for one
    for j, cell in enumerate(cells):
        lines = [line.split(between) for line in f'"{cell}"'.splitlines()]
        if len(lines) > 1 and is_row(cells[:j] + lines[0]) and is_row(lines[-1] + cells[j + 1 :]):
            return True
    return False


def _fit(lines: list[str], separator: str) -> tuple[bool, int, int]:
    """Whether a separator finds numbers, how many rows agree on a width, and how many numbers."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    with suppress(csv.Error):  # `split_rows` reports it, if this separator wins
        rows.extend(row[:MAX_COLUMNS] for row in islice(filter(any, reader), SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, 0, 0
    ((width, n_rows),) = widths.most_common(1)
    cells = Counter(cell for row in rows if len(row) == width for cell in row)
    n_numbers = sum(count for cell, count in cells.items() if decimal_marks(cell.strip()))
    return n_numbers > 0, n_rows, n_numbers


def _lines(content: bytes) -> Iterator[str]:
    """The file's lines, whatever their ending. It is kept, since it may be inside quotes."""
    not_text = ValueError(
        "This file is not UTF-8 text. Open it in a spreadsheet or an editor and save it as "
        'UTF-8: in Excel, choose the type "CSV UTF-8".'
    )
    try:
        for line in io.TextIOWrapper(
            io.BytesIO(content), json.detect_encoding(content), newline=""
        ):
            if "\0" in line:
                raise not_text
            yield line
    except UnicodeDecodeError:
        raise not_text from None


def _too_large(limit: str) -> ValueError:
    return ValueError(f"This file is over the limit of {limit}. Save a part of it as a new file.")
