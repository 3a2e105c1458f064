"""What students get of a private exercise: its task, and its public cases with their results.

A handout is built from a list of what may be shown, so whatever an `Exercise` gains later stays
private. It has no solution, no named mistakes (which are edits of the solution) and no judge.
"""

import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from nncourse.exercises.exercise import Exercise
from nncourse.exercises.source import UNFINISHED

FILE = "handouts.pickle"  # part of the published package, and so as trusted as its code
PROTOCOL = 4  # fixed, so that any Python that students have can read it


@dataclass(frozen=True, eq=False, repr=False)
class Handout(Exercise):
    """A private exercise without its secrets. `expected` holds a result for each case."""

    text: str = ""
    expected: tuple[Any, ...] = ()

    @cached_property
    def starter(self) -> str:
        """The text that the learner starts from."""
        return self.text

    @cached_property
    def solution(self) -> str:
        """In place of the solution, a function that asks for the learner's own."""
        return _stand_in(self.text, self.title)


def pack(exercise: Exercise, results: list[Any]) -> bytes:
    """The public part of an exercise, whose solution gave these results on all its cases."""
    public = {
        "name": exercise.name,
        "chapter": exercise.chapter,
        "title": exercise.title,
        "prompt": exercise.prompt,
        "hints": exercise.shown_hints,
        "uses": exercise.uses,
        "parts": exercise.parts,
        "text": exercise.starter,
        "function_name": exercise.function_name,
        "cases": exercise.cases[: exercise.public_cases],
        # Where many results are right, the solution's would be an answer to copy.
        "expected": None if exercise.judge else tuple(results[: exercise.public_cases]),
    }
    return pickle.dumps(public, PROTOCOL)


def read(path: Path) -> list[Handout]:
    """The handouts in a file that holds what `pack` gave for each, one after another."""
    handouts = []
    with path.open("rb") as file:
        while file.peek(1):
            handouts.append(_unpack(**pickle.load(file)))
    return handouts


def _unpack(function_name: str, cases: Any, expected: Any, **public: Any) -> Handout:
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(_stand_in(public["text"], public["title"]), namespace)
    return Handout(
        **public,
        function=namespace[function_name],
        inputs=lambda rng: _with_native_integers(cases),
        judge=None if expected else lambda *_: None,  # it can only see that the answer runs
        expected=expected or (None,) * len(cases),
        public_cases=len(cases),
        public_hints=len(public["hints"]),
        kind="homework",
    )


def _stand_in(starter: str, title: str) -> str:
    message = f'Finish "{title}" first. It is homework, so the course cannot stand in for it.'
    return (
        f"{starter.removesuffix(UNFINISHED)}"
        "    from nncourse.exercises.errors import Unavailable\n"
        f"    raise Unavailable({message!r})\n"
    )


def _with_native_integers(value: Any) -> Any:
    """In the browser NumPy's own integer has 32 bits, and np.bincount refuses any larger."""
    if type(value) in (tuple, list):
        return type(value)(map(_with_native_integers, value))
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        native = value.astype(int)
        return native if np.array_equal(native, value) else value
    return value
