"""Write a drill's numbers and sums in TeX."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np


def tex(value: Any) -> str:
    r"""A number, or a vector in round brackets.

    >>> print(tex(0.1 * 3), tex(Fraction(-2, 3)), tex([1, -2.5]))
    0.3 -\frac{2}{3} (1, -2.5)
    """
    if np.ndim(value):
        return f"({', '.join(map(tex, value))})"
    if isinstance(value, Fraction) and value.denominator > 1:
        return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return f"{round(float(value), 9) + 0:.12g}"  # adding 0 turns -0 into 0


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    """A matrix in brackets."""
    lines = r" \\ ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{bmatrix}} {lines} \end{{bmatrix}}"


def times(*factors: Any) -> str:
    r"""A product, with brackets round any negative factor after the first.

    >>> print(times(-2, -3, 4))
    -2 \times (-3) \times 4
    """
    first, *rest = map(tex, factors)
    return r" \times ".join([first, *(f"({text})" if text[0] == "-" else text for text in rest)])


def total(*terms: Any) -> str:
    """A sum of numbers or pieces of TeX, which subtracts any that starts with a minus sign.

    >>> total("2x", -3, 1)
    '2x - 3 + 1'
    """
    first, *rest = (term if isinstance(term, str) else tex(term) for term in terms)
    return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in rest)


def dot(weights: Iterable[Any], inputs: Iterable[Any], *bias: Any) -> str:
    r"""A weighted sum written out, with its bias if it has one.

    >>> print(dot([2, -1], [3, 4], -5))
    2 \times 3 - 1 \times 4 - 5
    """
    return total(*(times(w, x) for w, x in zip(weights, inputs, strict=True)), *bias)


def linear(weight: Any, symbol: str, *bias: Any) -> str:
    """A multiple of a symbol, with its bias if it has one.

    >>> linear(-1, "x", 2), linear(3, "x", 0)
    ('-x + 2', '3x')
    """
    factor = {"1": "", "-1": "-"}.get(tex(weight), tex(weight))
    return total(factor + symbol, *filter(None, bias))
