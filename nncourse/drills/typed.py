"""Read numbers as people type them. Nothing that is typed is ever run."""

import re
import unicodedata
from fractions import Fraction
from itertools import product

LONGEST = 200  # characters
SIGNS = str.maketrans("−–—‐‑－＋⁄∕÷／，．（）٫’", "------+////,.().'")
DECIMAL = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?")
GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'_])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
LABEL = re.compile(r"[^\W\d]\w* ?=")  # as in "w = 1, b = 2"
WRAPPING = re.compile(r"(?:np\.)?array|[()\[\]{}$]|\^[t⊤]|ᵀ|pieces|regions|parameters|columns")
# The surest separator comes first, since a comma may also be a decimal comma.
SEPARATORS = (r" ?; ?", r" ?, | and ", r" ", r" ?,")
IN_A_SHAPE = r" ?(?:[x×*]|by|rows,?(?: and)?) ?"


def readings(text: str, size: int = 1, is_shape: bool = False) -> list[tuple[Fraction, ...]]:
    """What the text can mean as `size` numbers. The list is empty if it cannot be read.

    Only a text such as "1,250" has two meanings, and one is a thousand times the other.

    >>> [float(value) for (value,) in readings("−1,5")]
    [-1.5]
    >>> readings("3x4", 2, is_shape=True) == readings("(3, 4)", 2) == [(3, 4)]
    True
    """
    if len(text) > LONGEST:
        return []
    text = _tidied(text)
    if size == 1:
        return [(value,) for value in _number(text)]
    for separator in (IN_A_SHAPE, *SEPARATORS) if is_shape else SEPARATORS:
        parts = re.split(separator, text)
        if len(parts) == size and (found := list(product(*map(_number, parts)))):
            return found
    return []


def _tidied(text: str) -> str:
    """Only the answer itself, with plain signs, single spaces and no brackets."""
    # Left to itself, Unicode would write one and a half as 11/2.
    text = re.sub("[¼-¾⅐-⅞]", lambda part: f" {unicodedata.normalize('NFKC', part[0])}", text)
    text = text.translate(SIGNS).lower()
    if len(LABEL.findall(text)) > 1:
        text = LABEL.sub("", text)
    text = re.split("[=≈~]", text)[-1]
    text = " ".join(WRAPPING.sub(" ", text).split()).removesuffix(".")
    return re.sub(r"([-+]) ", r"\1", re.sub(" ?/ ?", "/", text))


def _number(text: str) -> list[Fraction]:
    text = text.strip()
    if fraction := re.fullmatch(r"([^/ ]+)/([^/ ]+)", text):
        pairs = product(_number(fraction[1]), _number(fraction[2]))
        return [top / bottom for top, bottom in pairs if bottom]
    sign = -1 if text.startswith("-") else 1
    return [sign * value for value in _unsigned(re.sub("^[-+]", "", text))]


def _unsigned(text: str) -> list[Fraction]:
    if text.endswith("%"):
        return [value / 100 for value in _unsigned(text[:-1].strip())]
    if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", text):
        return [int(mixed[1]) + part for part in _number(mixed[2]) if part < 1]
    values = []
    if DECIMAL.fullmatch(text):
        values.append(Fraction(text.replace(",", ".")))
    if grouped := GROUPED.fullmatch(text):
        values.append(Fraction(text.replace(grouped[1], "").replace(",", ".")))
    return values
