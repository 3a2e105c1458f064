"""One question with its numbers filled in, and how an answer to it is judged."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from nncourse.drills.markup import as_plain
from nncourse.drills.typed import readings
from nncourse.support.arrays import Array

ROUNDING = 0.01  # how far out an answer may be, if two decimal places cannot hold it
NOISE = 1e-9


class Shape(NamedTuple):
    """An answer that is a matrix's shape."""

    rows: int
    columns: int


@dataclass(frozen=True, repr=False)
class Reply:
    """The verdict on an answer. `passed` is None if it could not be read."""

    passed: bool | None
    message: str
    slip: str | None = None

    def __repr__(self) -> str:
        return as_plain(self.message)

    def __bool__(self) -> bool:
        return bool(self.passed)


@dataclass(frozen=True, repr=False)
class Prompt:
    """All that a student may see of a question before answering: its text, and what to type."""

    text: str
    size: int = 1
    is_shape: bool = False

    @property
    def advice(self) -> str:
        """How to write the answer."""
        if self.is_shape:
            return "Give rows, then columns, as in 20 x 30."
        what = "one number" if self.size == 1 else f"{self.size} numbers, with ; between them"
        return f"Give {what}. Use a fraction, or round to two decimal places, if you need to."

    def read(self, typed: Any) -> list[Array]:
        """What an answer can mean. It is text, or in Python a number or a list of them."""
        if isinstance(typed, list | tuple | np.ndarray):
            typed = "; ".join(map(str, np.ravel(typed)))
        return [_entries(each) for each in readings(str(typed), self.size, self.is_shape)]

    def unreadable(self, typed: Any) -> Reply:
        """The reply to an answer that `read` makes nothing of."""
        problem = "That could not be read." if str(typed).strip() else "There is no answer yet."
        return Reply(None, f"{problem} {self.advice}")


@dataclass(frozen=True, repr=False)
class Question:
    r"""What a drill draws. Its texts are paragraphs, with TeX between dollar signs.

    Attributes
    ----------
    text
        The question.
    answer
        A number, a sequence of numbers or a `Shape`.
    working
        How to reach the answer.
    slips
        For each likely slip, what to tell the learner, and the answer that it leads to.

    Examples
    --------
    >>> question = Question(r"Find $2 \times 3 + 1$.", 7, "Multiply, then add.", {"Add the 1.": 6})
    >>> question.check("6")
    Not yet. Add the 1.
    >>> question.check("14/2").passed
    True
    """

    text: str
    answer: Any
    working: str
    slips: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", inspect.cleandoc(self.text).strip())
        object.__setattr__(self, "working", inspect.cleandoc(self.working).strip())
        for value in (self.answer, *self.slips.values()):
            if np.size(value) != np.size(self.answer) or not np.isfinite(_entries(value)).all():
                raise ValueError(f"An answer and its slips must be finite and of one size: {value}")

    def __repr__(self) -> str:
        return as_plain(self.text)

    def _repr_markdown_(self) -> str:
        return self.text

    @property
    def prompt(self) -> Prompt:
        """The question without its answer."""
        return Prompt(self.text, int(np.size(self.answer)), isinstance(self.answer, Shape))

    @property
    def is_telling(self) -> bool:
        """Whether no typed answer can fit two of the right answer and the slips."""
        results = map(_entries, [self.answer, *self.slips.values()])
        return all(
            (abs(one - other) > _margin(one) + _margin(other)).any()
            for one, other in combinations(results, 2)
        )

    def check(self, typed: Any) -> Reply:
        """Judge an answer, and name the slip that would explain a wrong one."""
        meanings, right = self.prompt.read(typed), _entries(self.answer)
        if not meanings:
            return self.prompt.unreadable(typed)
        if any(_fits(meaning, right) for meaning in meanings):
            return Reply(True, "Correct.")
        if str(typed).count("=") > 1 and _fits(np.sort(meanings[0]), np.sort(right)):
            return Reply(None, "Labels are not read. Give the numbers in the question's order.")
        for slip, result in self.slips.items():
            if any(_fits(meaning, _entries(result)) for meaning in meanings):
                return Reply(False, f"Not yet. {slip}", slip)
        return Reply(False, f"Not yet. {_nudge(meanings[0], right)}")


def _entries(value: Any) -> Array:
    return np.ravel(value).astype(float)


def _margin(right: Array) -> Array:
    """An entry that two decimal places can hold must be exact."""
    return np.where(abs(right - right.round(2)) < NOISE, NOISE, ROUNDING)


def _fits(given: Array, right: Array) -> bool:
    return bool((abs(given - right) <= _margin(right)).all())


def _nudge(given: Array, right: Array) -> str:
    """What can be said of a wrong answer that is none of the known slips."""
    if _fits(-given, right):
        return "Check your signs."
    if _fits(given, right.round(1)):
        return "That is close. Give two decimal places."
    if good := int((abs(given - right) <= _margin(right)).sum()):
        return f"You have {good} of the {len(right)} numbers right."
    return "Go through it again, one step at a time."
