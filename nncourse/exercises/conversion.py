"""Lists may stand for arrays in an answer, but the code that builds on it needs arrays."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import wraps
from itertools import chain, repeat
from typing import Any

import numpy as np

from nncourse.exercises.comparison import is_sequence, numbers
from nncourse.exercises.exercise import Exercise, Function
from nncourse.exercises.verdict import expected_results


def with_arrays(exercise: Exercise, function: Function) -> Function:
    """A right answer that takes and returns arrays wherever the solution does."""

    @wraps(function)
    def converting(*arguments: Any, **keywords: Any) -> Any:
        if keywords:  # the learner may have named the parameters differently
            with suppress(TypeError):
                bound = inspect.signature(exercise.function).bind(*arguments, **keywords)
                arguments, keywords = bound.args, bound.kwargs
        value = function(*_in_form(arguments, exercise.cases[0]), **keywords)
        return _in_form(value, expected_results(exercise)[0])

    return converting


def _in_form(value: Any, form: Any) -> Any:
    """The value, with arrays, lists and tuples where `form` has them, as far as it fits."""
    if isinstance(form, np.ndarray):
        if isinstance(value, np.ndarray) and value.dtype == form.dtype:
            return value
        value = list(value) if isinstance(value, Iterator) else value
        if (array := numbers(value)) is None:
            return value
        return array if form.dtype.kind == "f" else np.asarray(value)
    if is_sequence(value) or isinstance(value, Iterator):
        if isinstance(form, tuple):
            return tuple(map(_in_form, value, chain(form, repeat(None))))
        if isinstance(form, list) and form:
            return [_in_form(item, form[0]) for item in value]
    return value
