"""How a single cell may spell a number, or the lack of one."""

import re

NO_LABEL = {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
# "None" or "-" may well be a class, but in a column of numbers they can only mean a gap.
NO_NUMBER = NO_LABEL | {"na", "NAN", "None", "none", "-", "–", "—", "."}

OTHER_MARK = {".": ",", ",": "."}
SPACERS = " \u00a0\u202f'’"  # these group thousands whatever the decimal mark is

# A number that is a thousand times as large with one decimal mark as with the other.
EITHER_WAY = re.compile(rf"[-−+]?[1-9]\d{{0,2}}(?:[{SPACERS}]\d{{3}})*[.,]\d{{3}}", re.ASCII)

_UNIT = re.compile(r"[A-Z]{0,2}[$€£¥₹₩₽₺₪₫₱฿]|%")
_UNIT_AT_AN_END = re.compile(
    rf"[-−+(]?(?!%)(?:{_UNIT.pattern})[^eE]+|[^eE]+(?:{_UNIT.pattern})\)?", re.ASCII
)


def _spelling(mark: str) -> re.Pattern[str]:
    """How a number looks if `mark` is the decimal mark, as in -1,234.5 or 1.234,5 or 1e-3."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{OTHER_MARK[mark]}{SPACERS}]\d{{3}})+"
    plain = rf"(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-−+]?\d+)?"
    return re.compile(rf"[-−+]?(?:{plain}|{grouped}(?:[{mark}]\d*)?)", re.ASCII)


_SPELLINGS = {mark: _spelling(mark) for mark in ".,"}


def split_unit(cell: str) -> tuple[str, str]:
    """A cell without its currency or percent sign, and that sign.

    >>> split_unit("-$5"), split_unit("7,5 %"), split_unit("(£20)"), split_unit("3")
    (('-5', '$'), ('7,5', '%'), ('-20', '£'), ('3', ''))
    """
    unit = _UNIT.search(cell)
    if not unit or not _UNIT_AT_AN_END.fullmatch(cell):
        return cell, ""
    number = cell[: unit.start()].rstrip(SPACERS) + cell[unit.end() :].lstrip(SPACERS)
    if number.startswith("(") and number.endswith(")"):  # how accountants write a minus
        number = f"-{number[1:-1]}"
    return number, unit[0]


def decimal_marks(cell: str) -> str:
    """The decimal marks with which this cell would be a number.

    >>> [decimal_marks(cell) for cell in ["1.5", "1,5", "1,500", "15%", "tall"]]
    ['.', ',', '.,', '.,', '']
    """
    number, _ = split_unit(cell)
    return "".join(mark for mark in ".," if _SPELLINGS[mark].fullmatch(number))
