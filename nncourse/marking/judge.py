"""Judge each answer as it stands: when it is defined, when it is checked, and when it changes.

So whatever the student does further down the notebook cannot take a mark away.
"""

import inspect
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nncourse import exercises
from nncourse.exercises import Exercise, Result
from nncourse.exercises.catalogue import available_to
from nncourse.exercises.earlier import is_provided
from nncourse.exercises.errors import UNFINISHED
from nncourse.exercises.notebook import check
from nncourse.marking.log import Log
from nncourse.marking.marks import Verdict
from nncourse.marking.reach import reach

LACKING_HERE = re.compile(r"^(?:ModuleNotFound|Import|FileNotFound)Error.*", re.MULTILINE)
ANSWER = "the answer"  # stands for the function among the names that it uses


@dataclass(frozen=True)
class Trial:
    """A version of an answer that failed: the values that it used then, and the result."""

    used: dict[str, Any]
    result: Result | None  # None if it did not return

    @property
    def answer(self) -> Any:
        """The function itself."""
        return self.used[ANSWER]

    def stands(self, used: dict[str, Any]) -> bool:
        """Whether nothing that it used has been rebound since."""
        return used.keys() == self.used.keys() and all(used[n] is self.used[n] for n in used)


class Judge:
    """Logs a verdict on each version of each answer, until one passes."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.marked = [exercises.get(name) for name in log.job.marked]
        # Earlier exercises earn nothing, but the checker builds on their answers if they pass.
        relevant = {*self.marked, *(other for e in self.marked for other in available_to(e))}
        self.exercises = [e for e in map(exercises.get, exercises.names()) if e in relevant]
        self.passed: dict[str, Any] = {}
        self.failed: dict[tuple[Exercise, int], Trial] = {}  # by the id of the function
        self.checks: list[tuple[Exercise, Any]] = []

    @property
    def is_satisfied(self) -> bool:
        """Whether everything has passed, so that no more code need be run."""
        return all(exercise.name in self.passed for exercise in self.marked)

    def note_check(self, name: str | Exercise, answer: Any, earlier: object = None) -> Result:
        """Stands in for `exercises.check`. The answer is judged once the statement has ended."""
        self.checks.append((exercises.get(name), answer))
        return Result(True, "")

    def look(self, namespace: dict[str, Any], lost: dict[str, str]) -> None:
        """Judge whatever the last statement defined, changed or checked."""
        for exercise in self.exercises:
            self._consider(exercise, namespace.get(exercise.function_name), lost, is_checked=False)
        while self.checks:
            exercise, answer = self.checks.pop(0)
            if exercise in self.marked and _is_from_package(answer):
                self.log.write(flag=f"{exercise.name}: the package's own function was checked.")
            if exercise in self.exercises:
                self._consider(exercise, answer, lost, is_checked=True)

    def doubt(self, names: set[str], reason: str) -> None:
        """Record that a statement which sets these names could not be run."""
        for exercise in self.marked:
            if exercise.function_name in names:
                self._report(exercise, Verdict(None, reason))

    def is_endless(self, value: Any) -> bool:
        """Whether this is an answer that did not return when it was last tried."""
        return any(t.answer is value and t.result is None for t in self.failed.values())

    def _consider(
        self, exercise: Exercise, answer: Any, lost: dict[str, str], is_checked: bool
    ) -> None:
        if exercise.name in self.passed or not _is_students(answer):
            return
        used = reach([ANSWER], {ANSWER: answer})
        before = self.failed.get((exercise, id(answer)))
        if before and before.stands(used) and not (is_checked and before.result is not None):
            return
        if fate := self.log.begin(exercise.function_name, _version(used)):
            self.failed[exercise, id(answer)] = Trial(used, None)
            self._report(exercise, Verdict(None, f"The answer {fate}.", code=_source(answer)))
            return

        result = check(exercise, answer, earlier=self.passed)
        if result.passed:
            self.passed[exercise.name] = answer
            self._flag_borrowing(exercise, used)
        else:
            self.failed[exercise, id(answer)] = Trial(used, result)
        # Scratch work may have broken it since. What the student saw is the better feedback.
        if result.passed or is_checked or not before or "NameError" in str(before.result):
            self._report(exercise, _verdict(exercise, result, used, lost))

    def _flag_borrowing(self, exercise: Exercise, used: dict[str, Any]) -> None:
        allowed = {other.function_name for other in available_to(exercise)}
        # A task may say to build on a module of the package. Its solution then does so too.
        modules = set(re.findall(r"^import (nncourse\S+)", exercise.solution, re.MULTILINE))
        for name, value in used.items():
            is_borrowed = name.startswith("nncourse") or _is_from_package(value) or _is_given(value)
            is_allowed = name in allowed or _module_of(value) in modules
            if is_borrowed and not is_allowed and exercise in self.marked:
                self.log.write(flag=f"{exercise.name}: the answer uses the course's code ({name}).")
                return

    def _report(self, exercise: Exercise, verdict: Verdict) -> None:
        self.log.write(exercise=exercise.name, verdict=verdict)


def _verdict(
    exercise: Exercise, result: Result, used: dict[str, Any], lost: dict[str, str]
) -> Verdict:
    """The checker's result, unless the answer may have failed only for want of something here."""
    code = _source(used[ANSWER])
    if result.passed:
        return Verdict(True, result.message, code=code)
    if UNFINISHED in result.message:
        return Verdict(False, UNFINISHED, answered=False)
    # The checker supplies the earlier exercises' functions, so losing one of those does no harm.
    needed = used.keys() - {other.function_name for other in available_to(exercise)}
    needed |= {"*"} if "NameError" in result.message else set()
    doubts = [lost[name] for name in sorted(needed & lost.keys())]
    doubts += [f"It raised {error}" for error in LACKING_HERE.findall(result.message)]
    if doubts:
        return Verdict(None, doubts[0], code=code)
    return Verdict(False, result.message, True, result.mistake, result.failure, code)


def _version(used: dict[str, Any]) -> str:
    """Where an answer and its helpers were defined. This is the same in every attempt."""
    places = []
    for name, value in sorted(used.items()):
        if inspect.isfunction(value) and not _is_given(value):
            code = value.__code__
            places.append(f"{name} {code.co_filename} {code.co_firstlineno} {_source(value)}")
    return "\n".join(places)


def _source(function: Any) -> str:
    with suppress(Exception):  # it need not be a function, nor have come from a cell
        return inspect.getsource(function)
    return ""


def _is_students(value: Any) -> bool:
    return callable(value) and not _is_given(value) and not _is_from_package(value)


def _is_given(value: Any) -> bool:
    return inspect.isfunction(value) and is_provided(value)


def _is_from_package(value: Any) -> bool:
    return _module_of(value).partition(".")[0] == "nncourse"


def _module_of(value: Any) -> str:
    with suppress(Exception):  # the student's own class may raise on any attribute
        return str(value.__name__ if inspect.ismodule(value) else value.__module__)
    return ""
