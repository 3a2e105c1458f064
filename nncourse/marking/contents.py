"""Tell from a file's text, without running it, which exercises it answers."""

import inspect
import re
from collections import Counter

from nncourse import exercises
from nncourse.exercises import Exercise
from nncourse.exercises.catalogue import needed_by
from nncourse.marking.submission import Cell, Work

NAMES_EXERCISE = re.compile(r"""(?:check|exercises\.get)\(\s*(?:name\s*=\s*)?["']([\w-]+)""")
DEFINES_FUNCTION = re.compile(r"\bdef +(\w+)|\b(\w+) *= *lambda\b")
FETCHES_SOLUTION = re.compile(
    r"""\.solution\b|get\(.*\)\.function\b|["']solution["']\s*\)|exercises\.chapters|nncourse\.own"""
    r"|drills\.(?:get|catalogue|chapters|homework)\b"
)


def chapters(work: Work) -> list[int]:
    """The chapters that it answers, whichever it says it is.

    A helper that was copied in adds no chapter, nor does a lone function with an exercise's name,
    such as a `sigmoid` written for a plot.
    """
    named, defined, code = _named(work), _defined(work), _code(work)
    helpers = {other for exercise in named | defined for other in needed_by(exercise)}
    own = defined - helpers
    counts = Counter(exercise.chapter for exercise in own)
    sure = named | {e for e in own if counts[e.chapter] > 1 or _first_words(e) in code}
    sure |= {exercise for exercise in defined if exercise.chapter == work.stated_chapter}
    found = sorted({exercise.chapter for exercise in sure or own})
    return found or ([work.stated_chapter] if work.stated_chapter else [])


def left_over(work: Work, marked: list[Exercise]) -> list[str]:
    """The exercises that it seems to answer besides these and their helpers."""
    helpers = {other for exercise in marked for other in needed_by(exercise)}
    return sorted(exercise.name for exercise in _defined(work) - helpers - set(marked))


def mentions_any(work: Work, marked: list[Exercise]) -> bool:
    """Whether any of these exercises appears at all. If not, it is probably the wrong file."""
    named, words = _named(work), set(re.findall(r"\w+", _code(work)))
    return any(exercise in named or exercise.function_name in words for exercise in marked)


def fetching_solutions(work: Work) -> list[Cell]:
    """The cells that seem to take a solution out of the package."""
    return [cell for cell in work.cells if FETCHES_SOLUTION.search(cell.source)]


def _code(work: Work) -> str:
    return "\n".join(cell.source for cell in work.cells)


def _named(work: Work) -> set[Exercise]:
    names = work.answers.union(NAMES_EXERCISE.findall(_code(work)))
    return {exercises.get(name) for name in names.intersection(exercises.names())}


def _defined(work: Work) -> set[Exercise]:
    functions = set()
    for cell in work.cells:
        found = DEFINES_FUNCTION.findall(cell.source)
        functions |= {by_def or by_lambda for by_def, by_lambda in found} - set(cell.given)
    return {e for e in map(exercises.get, exercises.names()) if e.function_name in functions}


def _first_words(exercise: Exercise) -> str:
    """The first line of the starter's docstring, which an answer usually keeps."""
    return (inspect.getdoc(exercise.function) or exercise.title).splitlines()[0]
