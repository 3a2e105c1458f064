"""The rule about earlier answers. The page, the notebooks and marking all follow it.

An answer may call the function of any earlier exercise. The call goes to the learner's own answer
if that passes its check, and to the course's solution if not. So a mistake costs one exercise.
"""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial, wraps
from typing import Any

from nncourse.exercises.catalogue import available_to
from nncourse.exercises.conversion import with_arrays
from nncourse.exercises.errors import COURSE_CODE
from nncourse.exercises.exercise import Exercise, Function
from nncourse.exercises.handout import Handout
from nncourse.exercises.output import captured
from nncourse.exercises.result import Mention, Result
from nncourse.exercises.verdict import assess

Namespace = dict[str, Any]
# Gives the learner's answer to an exercise, or None if they have not begun it.
Finder = Callable[[Exercise, "EarlierAnswers"], Any]


class EarlierAnswers(ExitStack):
    """A learner's earlier answers, during one check. Each is tested when it is first called."""

    def __init__(self, find: Finder) -> None:
        super().__init__()
        self._find = find
        self._own: dict[Exercise, Function] = {}  # those that pass, in the order they did
        self._failing: list[Exercise] = []
        self._missing: list[Exercise] = []
        self._trusted: list[Exercise] | None = None  # only these, while looking for a fault
        self._solutions: dict[Exercise, Function] = {}

    def functions(self, exercise: Exercise) -> Namespace:
        """Every function that an answer to this exercise may call, by name."""
        return {other.function_name: self._stand_in(other) for other in available_to(exercise)}

    def judge(self, exercise: Exercise, attempt: Callable[[], Result]) -> Result:
        """Give the verdict on an answer, which `attempt` tries out, and say what it stood on."""
        result, at_fault = attempt(), None
        if not result.passed and self._own:
            with captured():
                result, at_fault = self._second_opinion(result, attempt)

        order = available_to(exercise)
        own = [other for other in order if other in self._own and other is not at_fault]
        solved = [other for other in order if not isinstance(other, Handout)]
        failing = [other for other in solved if other in self._failing]
        missing = [other for other in solved if other in self._missing]
        notes = [_blame(at_fault)] if at_fault else []
        if own:
            notes.append(f"Built on your own {_listed(own)}.")
        notes += [
            f'Using the course\'s {e.function_name}, until your answer to "{e.title}" passes.'
            for e in failing
        ]
        if missing:
            notes.append(f"Using the course's {_listed(missing)}, until you write your own.")

        message = "\n\n".join(filter(None, [result.message, "\n".join(notes)]))
        named = [other for other in order if f'"{other.title}"' in message]
        return replace(
            result,
            message=message,
            mentions=tuple(Mention(other.name, other.title, other.chapter) for other in named),
            at_fault=at_fault.name if at_fault else None,
        )

    def _second_opinion(
        self, result: Result, attempt: Callable[[], Result]
    ) -> tuple[Result, Exercise | None]:
        """Try a failed answer on the course's solutions alone. If it passes, find out why."""
        second = self._trusting([], attempt)
        if not second.passed:
            return (result if _case(result) == _case(second) else second), None
        suspects = list(self._own)
        for count, suspect in enumerate(suspects, start=1):
            if not self._trusting(suspects[:count], attempt).passed:
                return second, suspect
        return result, None  # the answer does not do the same thing each time

    def _trusting(self, trusted: list[Exercise], attempt: Callable[[], Result]) -> Result:
        """Make the attempt with the course's solutions in place of all but the trusted answers."""
        before, self._trusted = self._trusted, trusted
        result = attempt()
        self._trusted = before
        return result

    def _stand_in(self, exercise: Exercise) -> Function:
        @wraps(exercise.function)
        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            return self._choose(exercise)(*arguments, **keywords)

        return stand_in

    def _choose(self, exercise: Exercise) -> Function:
        if exercise not in self._solutions:
            self._solutions[exercise] = course_version(exercise, self.functions(exercise))
            with captured():
                self._try_own(exercise)
        is_trusted = self._trusted is None or exercise in self._trusted
        # A handout has no solution to compare with.
        if exercise in self._own and (is_trusted or isinstance(exercise, Handout)):
            return self._own[exercise]
        return self._solutions[exercise]

    def _try_own(self, exercise: Exercise) -> None:
        answer = self._find(exercise, self)
        if answer is None or is_provided(answer):
            self._missing.append(exercise)
            return
        self._own[exercise] = answer  # it may call itself
        attempt = partial(assess, exercise, answer)
        passed = attempt().passed or self._trusting([exercise], attempt).passed
        del self._own[exercise]
        if passed:
            self._own[exercise] = with_arrays(exercise, answer)
        else:
            self._failing.append(exercise)


def course_version(exercise: Exercise, namespace: Namespace) -> Function:
    """The course's solution, run in the namespace so that it calls the functions there."""
    exec(compile(exercise.solution, COURSE_CODE, "exec"), namespace)
    return with_arrays(exercise, namespace[exercise.function_name])


def is_provided(function: Any) -> bool:
    """Whether this function is one that the course stood in with, and so earns no credit."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return getattr(code, "co_filename", None) == COURSE_CODE


def _case(result: Result) -> int | None:
    return result.failure.number if result.failure else None


def _blame(exercise: Exercise) -> str:
    return (
        f"It works with the course's {exercise.function_name}, but fails with yours. "
        f'The fault is in your answer to "{exercise.title}".'
    )


def _listed(exercises: list[Exercise]) -> str:
    names = [exercise.function_name for exercise in exercises]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
