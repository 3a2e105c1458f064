"""Compare a result with the expected one: first its form, then its numbers.

The expected value sets the form. A tuple or list stands for several things, each compared in
turn. Anything else is one array or number, and shapes must match exactly: nothing broadcasts.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nncourse.support.arrays import Array

TOLERANCE = 1e-5  # loose enough for single precision, or for sums taken in another order
NOISE = 1e-12  # what rounding leaves behind when ordinary numbers cancel
SINGLE_NOISE = 1e-6  # the same, for a result in single precision
WHOLE_TOLERANCE = 1e-12  # a count that is out by one is wrong, even in the millions


def numbers(value: Any) -> Array | None:
    """The value as an array of floats, or None if it is not a regular block of real numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # such as integers too large for NumPy
            return np.array([float(item + 0) for item in array.flat]).reshape(array.shape)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except Exception:  # converting a learner's object runs the learner's code
        return None


def wrong_form(got: Any, expected: Any, parts: Sequence[str] = (), label: str = "") -> str | None:
    """Say how the result differs in type, length or shape, if it does."""
    subject = label or "The result"
    if got is None:
        return f"{subject} is None." + ("" if label else " Is a return statement missing?")
    if isinstance(expected, tuple | list):
        wanted = f"{len(expected)} item{'s' * (len(expected) != 1)}"
        wanted += f" ({', '.join(parts)})" if parts else ""
        if not is_sequence(got):
            return f"{subject} should hold {wanted}, but it is a single {type(got).__name__}."
        if len(got) != len(expected):
            return f"{subject} should hold {wanted}, but it holds {len(got)}."
        items = zip(got, expected, _labels(len(got), parts, label), strict=True)
        return next(filter(None, (wrong_form(g, e, (), name) for g, e, name in items)), None)

    array, shape = numbers(got), np.shape(expected)
    wanted = f"an array of shape {shape}" if shape else "a single number"
    if array is None:
        return f"{subject} should be {wanted}, but this {type(got).__name__} cannot be read as one."
    if array.shape == shape:
        return None
    found = f"has shape {array.shape}" if array.shape else "is a single number"
    return f"{subject} should be {wanted}, but it {found}.{_shape_advice(array.shape, shape)}"


def wrong_numbers(got: Any, expected: Any, parts: Sequence[str] = ()) -> str | None:
    """Say where a result of the right form has the wrong numbers, if it does."""
    for label, array, target in _arrays(got, expected, parts, ""):
        subject = label or "The result"
        if not np.isfinite(array).all():
            return (
                f"{subject} contains {'NaN' if np.isnan(array).any() else 'infinity'}. Look for "
                "an overflow in np.exp, a logarithm of 0 or a division by 0."
            )
        is_whole = np.asarray(target).dtype.kind != "f"
        target = np.asarray(target, dtype=float)
        allowed = WHOLE_TOLERANCE * (1 + np.abs(target)) if is_whole else _allowance(array, target)
        wrong = ~(np.abs(array - target) <= allowed)
        if wrong.any():
            index = tuple(np.argwhere(wrong)[0].tolist())
            digits = 15 if is_whole else 7
            values = f"is {array[index]:.{digits}g} but should be {target[index]:.{digits}g}"
            if not index:
                return f"{subject} {values}."
            return (
                f"{subject} has the right shape, but is wrong in {wrong.sum()} of {wrong.size} "
                f"places. Entry {list(index)} {values}."
            )
    return None


def alike(got: Any, other: Any) -> bool:
    """Whether two results, right or wrong, are the same. All overflows count as the same."""
    if wrong_form(got, other):
        return False
    pairs = [(a, numbers(b)) for _, a, b in _arrays(got, other, (), "")]
    if any(b is None or not np.isfinite(b).all() for _, b in pairs):
        return any(not np.isfinite(a).all() for a, _ in pairs)
    return wrong_numbers(got, other) is None


def is_sequence(value: Any) -> bool:
    """Whether the value can stand for a tuple or a list."""
    return isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _allowance(array: Array, target: Array) -> Array:
    """How far out each entry may be: a fraction of its own size, however small that is."""
    size = np.abs(target)
    largest = size.max(initial=0)
    # An entry near 0 may be the difference of two numbers as large as its neighbours.
    noise = NOISE * (1 + largest)
    if np.array_equal(array, array.astype(np.float32)):
        noise += SINGLE_NOISE * min(largest, 1)
    allowed: Array = TOLERANCE * size + noise
    return allowed


def _arrays(
    got: Any, expected: Any, parts: Sequence[str], label: str
) -> Iterator[tuple[str, Array, Any]]:
    """Pair up the arrays in two values of the same form."""
    if isinstance(expected, tuple | list):
        for g, e, name in zip(got, expected, _labels(len(got), parts, label), strict=True):
            yield from _arrays(g, e, (), name)
    elif (array := numbers(got)) is not None:
        yield label, array, expected


def _labels(count: int, parts: Sequence[str], label: str) -> Sequence[str]:
    return parts or [f"{label or 'result'}[{i}]" for i in range(count)]


def _shape_advice(got: tuple[int, ...], expected: tuple[int, ...]) -> str:
    if len(got) == 2 and got == expected[::-1]:
        return " Its rows and columns are the other way round."
    if len(got) == 2 and got[0] == got[1] > 1 and expected in (got[:1], (got[0], 1)):
        return " Combining shapes (n, 1) and (n,) broadcasts to (n, n): has that happened?"
    if [n for n in got if n != 1] == [n for n in expected if n != 1]:
        return " The two differ only by an axis of length 1."
    return ""
