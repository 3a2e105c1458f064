"""Find the exercises in `chapters` and in an instructor's own folder, and look them up."""

import difflib
import inspect
import pkgutil
import re
from dataclasses import replace
from functools import cache
from importlib import import_module

from nncourse import own
from nncourse.exercises import chapters, handout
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
    """Return a chapter's exercises, in order. Private homework is in no chapter.

    Examples
    --------
    >>> in_chapter(4)[0]
    Exercise('relu')
    """
    return [e for e in _everything().values() if e.chapter == number and not e.is_private]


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

    An instructor's own comes after the book's in its chapter, and is lent only through `uses`.
    """
    found = {}
    for other in _everything().values():
        if other.function is exercise.function or other.chapter > exercise.chapter:
            break
        if other.kind == "book":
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


def _defined() -> list[tuple[Exercise, str]]:
    """Every exercise, and the file that defines it: the book's first, then the instructor's."""
    files = sorted(module.name for module in pkgutil.iter_modules(chapters.__path__))
    modules = [("book", import_module(f"{chapters.__name__}.{file}")) for file in files]
    modules += [(k, own.load(path)) for k in ("practice", "homework") for path in own.files(k)]
    found: dict[Exercise, tuple[Exercise, str]] = {}
    for kind, module in modules:
        for item in vars(module).values():
            # A file may import another's exercise, to name it in `uses`.
            if isinstance(item, Exercise) and item not in found:
                found[item] = replace(item, kind=kind), str(module.__file__)
    handouts = own.folder() / handout.FILE
    published = handout.read(handouts) if handouts.exists() else []
    return [*found.values(), *((exercise, str(handouts)) for exercise in published)]


@cache
def _everything() -> dict[str, Exercise]:
    defined, homes = _defined(), dict[str, str]()
    for exercise, file in defined:
        if not (isinstance(exercise.name, str) and re.fullmatch(r"[\w-]+", exercise.name, re.A)):
            raise ValueError(f"{file}: name {exercise!r} with letters, digits and hyphens only.")
        if type(exercise.chapter) is not int:
            raise ValueError(f'{file}: the chapter of "{exercise.name}" must be a whole number.')
        if not inspect.isfunction(exercise.function):
            raise ValueError(f'{file}: give "{exercise.name}" its solution, written with def.')
        # Functions must differ too, since marking finds an answer by its function's name.
        for what in (f'are called "{exercise.name}"', f"ask for {exercise.function_name}()"):
            if what in homes:
                raise ValueError(f"Two exercises {what}: in {homes[what]} and {file}. Rename one.")
            homes[what] = file

    found: dict[str, Exercise] = {}
    for exercise, _ in sorted(defined, key=lambda pair: pair[0].chapter):
        found[exercise.name] = replace(exercise, uses=_all_uses(exercise, found))
    return found


def _all_uses(exercise: Exercise, earlier: dict[str, Exercise]) -> tuple[str, ...]:
    """The names of what an exercise uses directly or through others, in book order."""
    needed = set()
    for used in exercise.uses:
        name = used.name if isinstance(used, Exercise) else used
        if name not in earlier:
            raise ValueError(f'"{exercise.name}" uses "{name}", which is not an earlier exercise.')
        if earlier[name].is_private and not exercise.is_private:
            raise ValueError(f'"{exercise.name}" is public, so it cannot use private "{name}".')
        needed.update([name, *earlier[name].uses])
    return tuple(name for name in earlier if name in needed)
