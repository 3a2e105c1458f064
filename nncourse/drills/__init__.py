"""Drills: short calculations with fresh numbers each time, to be done on paper.

>>> from nncourse import drills
>>> question = drills.ask("knot", seed=1)
>>> question.check("a quarter").passed is None
True
>>> question.check(question.answer)
Correct.
"""

from typing import Any

from nncourse.drills.catalogue import ask, get, in_chapter, names
from nncourse.drills.dice import Dice
from nncourse.drills.drill import Drill, drill
from nncourse.drills.homework import Homework
from nncourse.drills.question import Question, Reply, Shape
from nncourse.drills.tex import dot, linear, matrix, tex, times, total

__all__ = [
    "Dice",
    "Drill",
    "Homework",
    "Question",
    "Reply",
    "Shape",
    "ask",
    "dot",
    "drill",
    "get",
    "in_chapter",
    "linear",
    "matrix",
    "names",
    "show",
    "tex",
    "times",
    "total",
]


def show(name: str | Drill) -> Any:
    """Return a drill as a widget for a notebook, with a box for the answer."""
    from nncourse.drills.jupyter import DrillWidget  # the browser has no ipywidgets

    return DrillWidget(get(name)).widget
