"""Coding exercises that check themselves, in a notebook or in the browser.

>>> from nncourse import exercises
>>> exercises.check("relu", lambda z: (z + abs(z)) / 2).passed
True
"""

from nncourse.exercises.catalogue import get, hint, in_chapter, names
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.notebook import check, provide
from nncourse.exercises.page import check_source
from nncourse.exercises.result import Result

__all__ = [
    "Exercise",
    "Mistake",
    "Result",
    "check",
    "check_source",
    "get",
    "hint",
    "in_chapter",
    "names",
    "provide",
]
