"""Find the exercises in `chapters`, and look them up."""

import difflib
import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType

from nncourse.exercises import chapters
from nncourse.exercises.exercise import Exercise


class Text(str):
    """A string that shows without quotes as the value of a notebook cell."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


def names() -> list[str]:
    """Return the name of every exercise, in book order.

    Examples
    --------
    >>> "relu" in names()
    True
    """
    return list(_everything())


def get(name: str | Exercise) -> Exercise:
    """Return the exercise with this name. An `Exercise` of your own stands for itself.

    Raises
    ------
    ValueError
        If there is none.

    Examples
    --------
    >>> get("relu").function_name
    'relu'
    """
    if isinstance(name, Exercise):
        return name
    if not isinstance(name, str):
        raise ValueError(f'Give the name of the exercise first, such as "relu", not {name!r}.')
    if name not in _everything():
        close = difflib.get_close_matches(name, names(), n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "exercises.names() lists them."
        raise ValueError(f'There is no exercise called "{name}". {advice}')
    return _everything()[name]


def in_chapter(number: int) -> list[Exercise]:
    """Return a chapter's exercises, in order.

    Examples
    --------
    >>> in_chapter(4)[0]
    Exercise('relu')
    """
    return [exercise for exercise in _everything().values() if exercise.chapter == number]


def hint(name: str | Exercise, number: int = 1) -> str:
    """Return one of an exercise's hints, as Markdown. Each gives more away than the one before.

    Parameters
    ----------
    name
        The exercise, or its name.
    number
        Which hint, counting from 1. Past the last, the text says how many there are.

    Examples
    --------
    >>> hint("relu", 9)
    This exercise has 3 hints, numbered from 1.
    """
    hints = get(name).hints
    if number not in range(1, len(hints) + 1):
        return Text(f"This exercise has {len(hints)} hints, numbered from 1.")
    return Text(hints[int(number) - 1])


@cache
def available_to(exercise: Exercise) -> tuple[Exercise, ...]:
    """The exercises whose functions an answer may call: all that come before it, in book order.

    An exercise that is not in the catalogue comes after the others of its chapter.
    """
    found = {}
    for other in _everything().values():
        if other.function is exercise.function or other.chapter > exercise.chapter:
            break
        found[other.function_name] = other
    for other in needed_by(exercise):
        found[other.function_name] = other
    found.pop(exercise.function_name, None)
    return tuple(found.values())


@cache
def needed_by(exercise: Exercise) -> tuple[Exercise, ...]:
    """The exercises that the task says it builds on, directly or through others."""
    needed = (each for used in map(get, exercise.uses) for each in (*needed_by(used), used))
    return tuple(dict.fromkeys(needed))


def _modules() -> list[ModuleType]:
    """The files that define exercises, in book order."""
    files = sorted(module.name for module in pkgutil.iter_modules(chapters.__path__))
    return [import_module(f"{chapters.__name__}.{file}") for file in files]


@cache
def _everything() -> dict[str, Exercise]:
    # A file may import another's exercise, to name it in `uses`.
    defined = dict.fromkeys(
        item
        for module in _modules()
        for item in vars(module).values()
        if isinstance(item, Exercise)
    )
    found: dict[str, Exercise] = {}
    for exercise in sorted(defined, key=lambda exercise: exercise.chapter):
        if exercise.name in found:
            raise ValueError(f'Two exercises are called "{exercise.name}".')
        found[exercise.name] = replace(exercise, uses=_all_uses(exercise, found))
    return found


def _all_uses(exercise: Exercise, earlier: dict[str, Exercise]) -> tuple[str, ...]:
    """The names of what an exercise uses directly or through others, in book order."""
    needed = set()
    for used in exercise.uses:
        name = used.name if isinstance(used, Exercise) else used
        if name not in earlier:
            raise ValueError(f'"{exercise.name}" uses "{name}", which is not an earlier exercise.')
        needed.update([name, *earlier[name].uses])
    return tuple(name for name in earlier if name in needed)
