"""Call a function on one case, and record what happened."""

import copy
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from nncourse.exercises.comparison import NOISE
from nncourse.exercises.errors import describe
from nncourse.exercises.exercise import Arguments, Exercise, Function

MOST_ITEMS = 10_000  # taken from a generator, which may never end


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any = None
    error: str | None = None
    changed: tuple[str, ...] = ()  # the parameters that were modified in place
    ignored_rng: bool = False


def run(exercise: Exercise, function: Function, case: Arguments) -> Outcome:
    """Call the function on copies of the arguments, so that it cannot alter the case."""
    arguments = copy.deepcopy(case)
    try:
        with no_warnings():
            value = _snapshot(function(*arguments))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Outcome(error=describe(error))

    changed, ignored_rng = [], False
    for name, before, after in zip(exercise.parameters, case, arguments, strict=True):
        if isinstance(before, np.random.Generator):
            ignored_rng = _state(before) == _state(after)
        elif not _unchanged(before, after):
            changed.append(name)
    return Outcome(value, None, tuple(changed), ignored_rng)


@contextmanager
def no_warnings() -> Iterator[None]:
    """Judge by results alone: an overflow on the way to the right answer is harmless."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def _snapshot(value: Any, depth: int = 0) -> Any:
    """A copy that later calls cannot alter, with lists in place of generators and ranges."""
    if isinstance(value, np.ndarray):
        return np.array(value)
    if depth < 3 and isinstance(value, tuple | list | range | Iterator):
        items = [_snapshot(item, depth + 1) for item in islice(value, MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    return value


def _unchanged(before: Any, after: Any) -> bool:
    if type(before) is not type(after):
        return False
    if isinstance(before, tuple | list):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if not isinstance(before, np.ndarray) or np.array_equal(before, after):
        return True
    if before.shape != after.shape or before.dtype.kind != "f":
        return False
    # Adding a nudge and taking it off again may leave a rounding error.
    return np.allclose(after, before, rtol=NOISE, atol=NOISE, equal_nan=True)


def _state(rng: np.random.Generator) -> tuple[Any, Any]:
    """Changes when the generator is drawn from, or spawns another."""
    return rng.bit_generator.state, getattr(rng.bit_generator.seed_seq, "n_children_spawned", 0)
