"""Check a function that the learner has defined in a notebook or a script."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from nncourse.exercises.catalogue import available_to, get, needed_by
from nncourse.exercises.earlier import EarlierAnswers, Namespace, course_version, is_provided
from nncourse.exercises.errors import is_learners
from nncourse.exercises.exercise import Exercise
from nncourse.exercises.result import Result
from nncourse.exercises.verdict import assess, expected_results, not_callable


def check(name: str | Exercise, answer: Any, earlier: Mapping[str, Any] | None = None) -> Result:
    """Try your function on several inputs, and say what is wrong if it fails.

    A wrong, crashing or unfinished answer gives a failed result, never an exception.

    Parameters
    ----------
    name
        The exercise, or its name.
    answer
        Your function.
    earlier
        Your functions for other exercises, by the exercise's name. If this is left out, they are
        the ones defined beside `answer`.

    Returns
    -------
    Result
        With `passed` and `message`.

    Examples
    --------
    >>> import numpy as np
    >>> check("relu", lambda z: np.where(z > 0, z, 0))
    Correct: relu passed all 8 checks.
    >>> check("relu", np.abs).passed
    False
    """
    exercise = get(name)
    if is_provided(answer):
        return Result(
            False,
            f"Not yet. This {exercise.function_name} is the course's own, provided for a later "
            "exercise. Run the cell that defines yours, then check again.",
        )
    beside = dict(_globals(answer))

    def find(other: Exercise, answers: EarlierAnswers) -> Any:
        own = beside.get(other.function_name) if earlier is None else earlier.get(other.name)
        if not callable(own):
            return None
        _lend(other, own, answers)
        return own

    with EarlierAnswers(find) as answers:
        _lend(exercise, answer, answers)
        return answers.judge(exercise, partial(assess, exercise, answer))


def provide(name: str | Exercise, namespace: Namespace) -> None:
    """Define the functions from earlier exercises, so that you can try out your answer.

    Any that you have defined yourself are kept, and the course's versions of the rest call them.

    Parameters
    ----------
    name
        The exercise that you are about to do.
    namespace
        Where to define them: ``globals()``.

    Examples
    --------
    >>> namespace = {}
    >>> provide("sum-of-relus", namespace)
    >>> namespace["relu"]([-1, 2])
    array([0., 2.])
    """
    exercise = get(name)
    for other in available_to(exercise):
        key = other.function_name
        if key not in namespace or (other in needed_by(exercise) and not callable(namespace[key])):
            namespace[key] = course_version(other, namespace)


def _lend(exercise: Exercise, answer: Any, answers: EarlierAnswers) -> None:
    """Put the earlier functions where the answer will look for them, until the check is over."""
    expected_results(exercise)  # first, since the solution may live in the same notebook
    namespace, functions = _globals(answer), answers.functions(exercise)
    for other in available_to(exercise):
        key = other.function_name
        if key not in namespace:
            answers.callback(namespace.pop, key, None)
        elif other in needed_by(exercise) or not not_callable(other, namespace[key]):
            answers.callback(namespace.update, {key: namespace[key]})
        else:
            continue  # something else of the learner's, which happens to have this name
        namespace[key] = functions[key]


def _globals(answer: Any) -> Namespace:
    """The notebook or script that the answer was written in. A library is never touched."""
    function = inspect.unwrap(answer.func if isinstance(answer, partial) else answer)
    if inspect.isfunction(function) and is_learners(function.__code__, function.__globals__):
        return function.__globals__
    return {}
