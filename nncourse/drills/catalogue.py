"""Find the drills in `chapters` and in an instructor's own folder, and look them up."""

import difflib
import pkgutil
import random
import re
from dataclasses import replace
from functools import cache
from importlib import import_module

from nncourse import own
from nncourse.drills import chapters
from nncourse.drills.drill import Drill
from nncourse.drills.question import Question


def names() -> list[str]:
    """Return the name of every drill, in book order.

    >>> "knot" in names()
    True
    """
    return list(_everything())


def get(name: str | Drill) -> Drill:
    """Return the drill with this name. A `Drill` of your own stands for itself.

    >>> get("knot").chapter
    4
    """
    if isinstance(name, Drill):
        return name
    if name not in _everything():
        close = difflib.get_close_matches(str(name), names(), n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "drills.names() lists them."
        raise ValueError(f'There is no drill called "{name}". {advice}')
    return _everything()[name]


def in_chapter(number: int) -> list[Drill]:
    """Return a chapter's drills, in order. Private homework is in no chapter.

    >>> in_chapter(4)[0]
    Drill('knot')
    """
    return [d for d in _everything().values() if d.chapter == number and not d.is_private]


def ask(name: str | Drill, seed: int | None = None) -> Question:
    """Return a question to practise on: a fresh one, unless you give a seed.

    >>> ask("knot", seed=3).text == ask("knot", seed=3).text
    True
    """
    return get(name).question(f"practice {random.random() if seed is None else seed}")


@cache
def _everything() -> dict[str, Drill]:
    files = sorted(module.name for module in pkgutil.iter_modules(chapters.__path__))
    modules = [("book", import_module(f"{chapters.__name__}.{file}")) for file in files]
    modules += [(k, own.load(path)) for k in ("practice", "homework") for path in own.files(k)]
    found: dict[str, Drill] = {}
    for kind, module in modules:
        for item in vars(module).values():
            if not isinstance(item, Drill):
                continue
            if not (isinstance(item.name, str) and re.fullmatch(r"[\w-]+", item.name, re.ASCII)):
                raise ValueError(f"{module.__file__}: name {item!r} with letters, digits and -.")
            if type(item.chapter) is not int:
                raise ValueError(f"{module.__file__}: give {item!r} a whole number as its chapter.")
            first = found.setdefault(item.name, replace(item, is_private=kind == "homework"))
            if first.draw is not item.draw:  # otherwise this file has only imported it
                raise ValueError(f'{module.__file__}: a drill is called "{item.name}" already.')
    return {each.name: each for each in sorted(found.values(), key=lambda each: each.chapter)}
