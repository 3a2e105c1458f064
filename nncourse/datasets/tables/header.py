"""Find where the table starts, and the row that names its columns."""

import re
from itertools import pairwise, zip_longest

from nncourse.datasets.tables.cells import BETWEEN, Column
from nncourse.datasets.tables.rows import Row
from nncourse.datasets.tables.spelling import NO_NUMBER, decimal_marks

ONE_COLUMN = "This table has only one column of data. It needs two: a feature and a target."


def find_header(sample: list[Row]) -> tuple[Row | None, int]:
    """The header, if the file's first rows have one, and the position of the first row of data.

    The header is the first row that spans the table and is no title.
    """
    columns = list(zip_longest(*(row.cells for row in sample), fillvalue=""))
    fullest = max(len(cells) - cells.count("") for cells in columns)
    used = [j for j, cells in enumerate(columns) if 2 * (len(cells) - cells.count("")) > fullest]

    for i, (written, below) in enumerate(pairwise(sample)):
        row = uncommented(written, below)
        named = _filled(row)
        lacks_row_names = len(row.cells) == len(below.cells) - 1 == len(named)
        if len(named) < 2 and not _heads_one_column(row, sample[i + 1 :]):
            continue
        if not (named.issuperset(used[1:]) or lacks_row_names):
            continue
        if _is_comment(written) and (_is_comment(below) or len(row.cells) > len(below.cells)):
            continue
        numeric = {j for j in used if _holds_numbers(columns[j][i + 1 :])}
        might_be_title = (
            not named.issuperset(used)
            or below.number > row.number + 1
            or written.cells[0].startswith("#")
            or row.cells[0].endswith(":")
            or any(map(decimal_marks, row.cells))
        )
        if might_be_title and numeric and numeric <= _words(below):
            continue
        if _is_data(row, numeric, sample[i + 1 :]):
            return _look_above(sample, i, numeric)
        return row, i + 1
    if len(used) < 2 and len(sample) > 1:
        raise ValueError(f"{ONE_COLUMN} Separate them by commas, semicolons, tabs, bars or spaces.")
    raise ValueError(
        "No table was found. It needs at least two rows and two columns, separated by commas, "
        "semicolons, tabs, bars or spaces."
    )


def uncommented(header: Row, below: Row) -> Row:
    """A header without the "# " that `np.savetxt` puts before it. "# of rooms" is a name."""
    first, *others = header.cells
    if first == "#" and len(others) >= len(below.cells):
        return Row(header.number, others)
    return Row(header.number, [re.sub("^# +(?!of )", "", first), *others])


def _look_above(sample: list[Row], start: int, numeric: set[int]) -> tuple[Row | None, int]:
    """Above the first full row of data may be rows with gaps, or a header with a name missing."""
    while start and len(sample[start - 1].cells) == len(sample[start].cells):
        above = sample[start - 1]
        if _is_comment(above):
            break
        if not _is_data(above, numeric, sample[start:]):
            return (above if len(_filled(above)) > 1 else None), start
        start -= 1
    return None, start


def _heads_one_column(row: Row, rest: list[Row]) -> bool:
    """Whether this is one name over two columns, the first of which may hold row names."""
    if len(rest[0].cells) != 2:
        return False
    is_counted = all(below.cells[0] == str(k) for k, below in enumerate(rest, start=1))
    return not row.cells[0] or (len(row.cells) == 1 and is_counted)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") or row.cells[0] == "#"


def _holds_numbers(cells: tuple[str, ...]) -> bool:
    return Column("", BETWEEN.join(cells), []).holds_numbers


def _filled(row: Row) -> set[int]:
    return {j for j, cell in enumerate(row.cells) if cell}


def _words(row: Row) -> set[int]:
    return {j for j in _filled(row) if row.cells[j] not in NO_NUMBER} - _numbers(row).keys()


def _numbers(row: Row) -> dict[int, str]:
    return {j: cell for j, cell in enumerate(row.cells) if decimal_marks(cell)}


def _is_data(row: Row, numeric: set[int], rest: list[Row]) -> bool:
    """Whether a row has numbers, and no words, where the rows beneath it have numbers."""
    numbers, words = list(_numbers(row).values()), _words(row)
    if not (numbers or numeric) or words & numeric:
        return False
    if any(other.cells[j : j + 1] == [row.cells[j]] for other in rest for j in words):
        return True  # a label, since it comes up again
    if not numbers:
        return False
    # Numbers do serve as names in two common cases: pandas' 0, 1, 2, ... and years.
    is_counting = numbers == [str(k) for k in range(len(numbers))]
    are_years = len(numbers) > 1 and all(re.fullmatch(r"(19|20)\d\d", n) for n in numbers)
    return not (is_counting or are_years)
