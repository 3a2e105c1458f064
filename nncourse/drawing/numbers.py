"""Numbers as a reader should see them: in sentences and along axes."""

import math

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_WIDTHS = (
    dict.fromkeys(".,", 0.32) | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", 0.41) | dict.fromkeys("−×≤≥", 0.84)
)


def number(value: float, decimals: int | None = None) -> str:
    """Format with a true minus sign, to `decimals` places or else to three significant figures.

    >>> number(-0.5, 2), number(-0.001, 2), number(161051), number(0.00002)
    ('−0.50', '0.00', '161,051', '2×10⁻⁵')
    """
    if decimals is not None:
        text = f"{value:z,.{decimals}f}"
    elif 1000 <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = _raised(f"{value:z.3g}")
    return text.replace("-", "−")


def text_width(text: str, size: float) -> float:
    """The most pixels that a number is likely to take, going by a wide font, DejaVu Sans."""
    return size * sum(_WIDTHS.get(letter, 0.64) for letter in text)


def superscript(n: int) -> str:
    """A whole number in raised digits."""
    return str(n).translate(_SUPERSCRIPT)


def layer_mark(layer: int) -> str:
    """A layer's number as the book writes it, raised and in brackets.

    >>> "z" + layer_mark(2)
    'z⁽²⁾'
    """
    return f"⁽{superscript(layer)}⁾"


def subscript(n: int) -> str:
    """A whole number in lowered digits."""
    return str(n).translate(_SUBSCRIPT)


def linear_ticks(low: float, high: float, most: int = 6) -> dict[float, str]:
    """Up to about `most` round values from `low` to `high`, with their labels."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(m * power for m in (1, 2, 5, 10) if (high - low) / (m * power) <= most + 1e-9)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    values, last_digit = [k * step for k in multiples], math.floor(math.log10(step) + 1e-9)
    if last_digit >= -5 and max(-low, high) < 1e6:
        return {value: number(value, max(0, -last_digit)) for value in values}
    return {value: _scientific(value, last_digit) for value in values}


def log_ticks(low: float, high: float, most: int = 6) -> dict[float, str]:
    """Powers of ten from `low` to `high`, with 2s and 5s between them if there is room."""
    powers = range(math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1)
    if high / low <= 100:
        values = [m * 10.0**p for p in range(powers.start - 1, powers.stop) for m in (1, 2, 5)]
        return {v: number(v) for v in values if low * 0.999 <= v <= high * 1.001}
    is_short = powers[0] >= -3 and powers[-1] <= 3
    shown = powers[:: math.ceil(len(powers) / (most + 1))]
    return {10.0**p: number(10.0**p) if is_short else f"10{superscript(p)}" for p in shown}


def _scientific(value: float, last_digit: int) -> str:
    """A number such as 7.25×10⁷, with digits down to the place of 10 to the `last_digit`."""
    if value == 0:
        return "0"
    first_digit = math.floor(math.log10(abs(value)) + 1e-14)
    return _raised(f"{value:.{max(0, first_digit - last_digit)}e}").replace("-", "−")


def _raised(text: str) -> str:
    """Write Python's 2e-05 as 2×10⁻⁵."""
    digits, _, exponent = text.partition("e")
    if not exponent or int(exponent) == 0:
        return digits
    return f"{digits}×10{superscript(int(exponent))}".removeprefix("1×")
