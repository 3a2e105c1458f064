"""What the sizes of a network say: its parameters, and how many regions it can have.

The bounds are on the most activation regions, over the whole input space, that any choice of
weights gives a ReLU network. They are Python integers, so they are exact however large.
"""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from nncourse.support.arrays import whole_number


def count_parameters(sizes: Iterable[int], bias: bool = True) -> int:
    """Count the weights and biases of a fully connected network.

    Parameters
    ----------
    sizes
        The number of inputs, the width of each hidden layer, then the number of outputs.
    bias
        Whether to count the biases.

    Examples
    --------
    >>> sizes = [1, 10, 10, 10, 10, 10, 1]
    >>> count_parameters(sizes), count_parameters(sizes, bias=False)
    (471, 420)
    """
    sizes = checked_sizes(sizes, "sizes")
    if len(sizes) < 2:
        raise ValueError(f"sizes must give at least the inputs and the outputs, not {sizes}.")
    return sum(n_out * (n_in + 1 if bias else n_in) for n_in, n_out in pairwise(sizes))


def zaslavsky(n_inputs: int, width: int) -> int:
    """The most regions that one hidden layer can make: the sum of C(width, j) for j <= n_inputs.

    Hyperplanes in general position make exactly this many (Zaslavsky, 1975).

    Parameters
    ----------
    n_inputs, width
        The number of inputs and of hidden units.

    Examples
    --------
    >>> zaslavsky(2, 3), zaslavsky(10, 8)
    (7, 256)
    """
    n_inputs, width = whole_number(n_inputs, "n_inputs"), whole_number(width, "width")
    return sum(_binomials(width, n_inputs))


def upper_bound(n_inputs: int, widths: Iterable[int]) -> int:
    """No ReLU network of these sizes has more regions than this (Serra et al., 2018).

    It is the sum, over all (j_1, ..., j_L), of the product of C(n_l, j_l), where each j_l is at
    most n_0, n_l and every earlier n_k - j_k. It does not cover leaky ReLU, whose units pass on
    their input even when off: there, multiply `zaslavsky` over the layers.

    Parameters
    ----------
    n_inputs
        n_0.
    widths
        The hidden layers' widths n_1, ..., n_L.

    Examples
    --------
    >>> upper_bound(1, [10] * 5), upper_bound(4, [3, 2, 1])
    (161051, 47)
    """
    # Regions by the dimension of their image. With j units off, at most width - j dimensions pass.
    regions = Counter({whole_number(n_inputs, "n_inputs"): 1})
    for width in checked_sizes(widths, "widths"):
        ways = _binomials(width, max(regions))
        after: Counter[int] = Counter()
        for dimension, count in regions.items():
            for j in range(min(dimension, width) + 1):
                after[min(dimension, width - j)] += count * ways[j]
        regions = after
    return regions.total()


def lower_bound(n_inputs: int, widths: Iterable[int]) -> int:
    """Some ReLU network of these sizes has at least this many regions. Valid for any sizes.

    Each layer but the last folds the input, in Serra et al.'s way if it is wide enough and in
    Montúfar et al.'s if not. A network may also ignore some inputs, so the best number of inputs
    is used. The result is never below `montufar_lower_bound` or `serra_lower_bound`.

    Parameters
    ----------
    n_inputs, widths
        The number of inputs, and the hidden layers' widths.

    Examples
    --------
    >>> lower_bound(1, [10] * 5), lower_bound(2, [6, 6]), lower_bound(4, [4, 4, 4])
    (161051, 352, 176)
    """
    n_inputs, widths = whole_number(n_inputs, "n_inputs"), checked_sizes(widths, "widths")
    if len(widths) < 2:
        return zaslavsky(n_inputs, widths[0]) if widths else 1
    *folding, last = widths
    return max(
        math.prod((n // d + (n >= 3 * d)) ** d for n in folding) * zaslavsky(d, last)
        for d in range(1, min(n_inputs, *folding) + 1)
    )


def montufar_lower_bound(n_inputs: int, widths: Iterable[int]) -> int:
    """The regions in Montúfar et al.'s (2014) construction.

    Each layer but the last multiplies the count by floor(n_l / n_0)^n_0, and the last by
    `zaslavsky`.

    Parameters
    ----------
    n_inputs, widths
        The number of inputs, and the hidden layers' widths, each at least `n_inputs`.

    Examples
    --------
    >>> montufar_lower_bound(1, [10] * 5)
    110000
    """
    d, (*folding, last) = _wide_enough(n_inputs, widths, 1, "Montúfar")
    return math.prod([n // d for n in folding] * d) * zaslavsky(d, last)


def serra_lower_bound(n_inputs: int, widths: Iterable[int]) -> int:
    """The regions in Serra et al.'s (2018) construction.

    Each layer but the last multiplies the count by (floor(n_l / n_0) + 1)^n_0, and the last by
    `zaslavsky`.

    Parameters
    ----------
    n_inputs, widths
        The number of inputs, and the hidden layers' widths, each at least 3 times `n_inputs`.

    Examples
    --------
    >>> serra_lower_bound(1, [10] * 5)
    161051
    """
    d, (*folding, last) = _wide_enough(n_inputs, widths, 3, "Serra")
    return math.prod([n // d + 1 for n in folding] * d) * zaslavsky(d, last)


def expected_regions(n_inputs: int, widths: Iterable[int]) -> float:
    """About how many regions a randomly initialised network has (Hanin and Rolnick, 2019).

    With N hidden units in all, however they are arranged, it is N^n_0 / n_0!, or 2^N if N is less
    than n_0. This is an order of magnitude and not a bound. It assumes random biases and many
    more units than inputs, and a small box holds only some of the regions.

    Parameters
    ----------
    n_inputs, widths
        The number of inputs n_0, and the hidden layers' widths.

    Examples
    --------
    >>> expected_regions(1, [10] * 5), expected_regions(2, [16, 16])
    (50.0, 512.0)
    """
    d, units = whole_number(n_inputs, "n_inputs"), sum(checked_sizes(widths, "widths"))
    try:
        return float(units**d / math.factorial(d) if units >= d else 2**units)
    except OverflowError:
        return math.inf


def checked_sizes(sizes: Iterable[int], name: str) -> list[int]:
    """Return layer sizes as Python integers, which cannot overflow."""
    if not isinstance(sizes, Iterable):
        raise ValueError(f"{name} must be a list with one number for each layer, not {sizes!r}.")
    return [whole_number(size, f"Each entry of {name}") for size in sizes]


def _binomials(n: int, most: int) -> list[int]:
    """C(n, 0), C(n, 1), ... as far as C(n, most) or C(n, n)."""
    row = [1]
    for j in range(min(n, most)):
        row.append(row[-1] * (n - j) // (j + 1))
    return row


def _wide_enough(
    n_inputs: int, widths: Iterable[int], factor: int, author: str
) -> tuple[int, list[int]]:
    n_inputs, widths = whole_number(n_inputs, "n_inputs"), checked_sizes(widths, "widths")
    if min(widths, default=0) < factor * n_inputs:
        raise ValueError(
            f"With n_inputs={n_inputs}, {author} et al.'s bound needs hidden layers of at least "
            f"{factor * n_inputs} units, not {widths}. Use lower_bound, which holds for any widths."
        )
    return n_inputs, widths
