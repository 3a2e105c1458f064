"""Show inputs and results compactly, as plain text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

MOST_ENTRIES = 30  # larger arrays are shown by their corners
MOST_IN_FULL = 100_000
MOST_OUTLINED = 10
MOST_ITEMS = 4
MOST_CHARACTERS = 200
WIDTH = 76


def block(heading: str, values: Iterable[tuple[str, Any]]) -> str:
    """A heading, then an indented ``name = value`` for each value. Names may be empty."""
    lines = [_after(f"  {name} = " if name else "  ", show(value)) for name, value in values]
    return "\n".join([f"{heading}:", *lines])


def show(value: Any, depth: int = 0) -> str:
    """A short text for any value, however large or strange."""
    if isinstance(value, np.random.Generator):
        return "a NumPy random generator"
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
        return _array(np.asarray(value))
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, tuple | list):
        return _sequence(value, depth)
    try:
        return shorten(repr(value))
    except Exception:  # a learner's own __repr__, or an integer with thousands of digits
        return f"a value of type {type(value).__name__}"


def in_full(value: Any, depth: int = 0) -> str:
    """Every digit of every entry, with a line for each row. Only a runaway result is cut."""
    if isinstance(value, np.ndarray | np.generic) and value.size <= MOST_IN_FULL:
        value = value.tolist()
    if isinstance(value, float):
        return repr(value)
    if not isinstance(value, tuple | list) or len(value) > MOST_IN_FULL or depth > 5:
        return show(value)
    is_nested = any(isinstance(item, tuple | list | np.ndarray) for item in value)
    items = (",\n" if is_nested else ", ").join(in_full(item, depth + 1) for item in value)
    opening, closing = "()" if isinstance(value, tuple) else "[]"
    return _after(opening, items) + closing


def outline(value: Any, depth: int = 0) -> Any:
    """The value with each sizeable array replaced by its shape, for when the numbers say little."""
    if isinstance(value, np.ndarray) and value.size > MOST_OUTLINED:
        return _Shape(value.shape)
    if isinstance(value, tuple | list) and depth < 2:
        return [outline(item, depth + 1) for item in value]
    return value


@dataclass(frozen=True, repr=False)
class _Shape:
    shape: tuple[int, ...]

    def __repr__(self) -> str:
        return f"<shape {self.shape}>"


def shorten(text: str, limit: int = MOST_CHARACTERS) -> str:
    """The text, cut off if it is longer than the limit."""
    return text if len(text) <= limit else text[:limit] + " ..."


def _number(value: Any) -> str:
    value = value + 0.0  # turns -0 into 0
    # A number such as 0.2499999999 was chosen for its last digit, so do not round that away.
    exact = f"{value:.15g}"
    return exact if exact == f"{value:.11g}" else f"{value:.6g}"


def _array(array: Any) -> str:
    if array.ndim > 3:
        return f"an array of shape {array.shape}"
    text = np.array2string(
        array,
        max_line_width=WIDTH - 12,
        separator=", ",
        threshold=MOST_ENTRIES,
        edgeitems=2,
        formatter={"float_kind": _number},
    ).replace("\n\n", "\n")
    return text + (f"  shape {array.shape}" if array.size > MOST_ENTRIES else "")


def _sequence(items: tuple[Any, ...] | list[Any], depth: int) -> str:
    if depth > 2:
        return "[...]"
    flat = all(isinstance(item, int | float | np.generic) for item in items)
    limit = MOST_ENTRIES if flat else MOST_ITEMS
    texts = [show(item, depth + 1) for item in items[:limit]]
    if len(items) > limit:
        texts.append(f"... {len(items)} items in all")
    line = ", ".join(texts)
    if not flat and ("\n" in line or len(line) > WIDTH - 12):
        line = ",\n".join(texts)
    opening, closing = "()" if isinstance(items, tuple) else "[]"
    return _after(opening, shorten(line, 8 * MOST_CHARACTERS)) + closing


def _after(prefix: str, text: str) -> str:
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
