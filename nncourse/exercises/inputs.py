"""Building blocks for the cases that answers are tried on."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nncourse.exercises.exercise import Arguments

Array = NDArray[Any]
Layers = list[Array]  # one array for each layer, first layer first
Cases = Iterator[Arguments]
Generator = np.random.Generator


def floats(*values: Any) -> tuple[Array, ...]:
    """Each value as an array of floats."""
    return tuple(np.array(value, dtype=float) for value in values)


def normal(rng: Generator, *shape: int) -> Array:
    """Normal random numbers with two decimals, so that a failure shows its input exactly."""
    return rng.normal(size=shape).round(2)


def classes(rng: Generator, n: int, n_classes: int) -> Array:
    """Random labels. Their type is the platform's own, which np.bincount insists on."""
    return rng.integers(n_classes, size=n).astype(int)


def network(rng: Generator, sizes: Sequence[int]) -> tuple[Layers, Layers]:
    """Random weights and biases for layers of these sizes."""
    weights = [normal(rng, n_out, n_in) for n_in, n_out in pairwise(sizes)]
    return weights, [normal(rng, n_out) for n_out in sizes[1:]]


def extremes(case: Arguments, scaled: Collection[int], factor: float = 1e9) -> Cases:
    """The case with the arguments at the positions in `scaled` made tiny, and then made huge.

    These catch an answer that rounds, clips, or takes a small number for 0.

    >>> list(extremes((2.0, 3.0), [0], factor=1000))
    [(0.002, 3.0), (2000.0, 3.0)]
    """
    for scale in (1 / factor, factor):
        yield tuple(_times(value, scale) if i in scaled else value for i, value in enumerate(case))


def _times(value: Any, scale: float) -> Any:
    return [_times(item, scale) for item in value] if isinstance(value, list) else value * scale


@dataclass(frozen=True, repr=False)
class Formula:
    """A function to pass as an argument, with the text that a failure shows for it."""

    text: str
    function: Callable[[Array], Any]

    def __call__(self, theta: ArrayLike) -> Any:
        return self.function(np.asarray(theta))

    def __repr__(self) -> str:
        return self.text
