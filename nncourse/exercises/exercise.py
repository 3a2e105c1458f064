"""What an exercise is made of. The files in `chapters` fill these in."""

import inspect
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nncourse.exercises import source

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A usual way to go wrong, written as a change to the solution.

    The checker runs the changed solution and compares what it computes with what the learner's
    answer computes. It never looks for `new` in the learner's text.

    Parameters
    ----------
    old, new
        A piece of the solution's code, and what the mistaken version has in its place.
    message
        What to tell the learner, in plain text.

    Examples
    --------
    >>> Mistake("mean", "sum", "Take the mean.").apply("return x.mean()")
    'return x.sum()'
    """

    old: str
    new: str
    message: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", " ".join(self.message.split()))

    def apply(self, solution: str) -> str:
        """Return the source text of an answer that makes this mistake."""
        head, quotes, code = solution.rpartition('"""')
        if code.count(self.old) != 1:
            raise ValueError(f"{self.old!r} must occur exactly once in the solution's code.")
        return head + quotes + code.replace(self.old, self.new)


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    """One coding exercise.

    Attributes
    ----------
    name
        Stored answers are keyed by it, so it must never change.
    chapter, title
        The chapter's number, and a title in plain text.
    function
        The solution, from which `solution`, `starter` and `function_name` are derived.
    prompt
        The task, in Markdown with $maths$.
    inputs
        Takes a random generator and yields a tuple of arguments for each case, simplest first.
    hints
        In Markdown, gentlest first.
    mistakes
        The wrong answers that the checker can name.
    uses
        The earlier exercises whose functions the solution calls, or their names. The catalogue
        adds those that they use in turn, and lists their names in book order.
    parts
        Names for the items of the result, if it is a tuple.
    judge
        For a task with many right results. It takes the result and then the arguments, and
        returns what is wrong, or None.
    public_cases, public_hints
        For private homework, how many of the first cases and hints the students get.
    kind
        The catalogue sets this to "practice" or "homework" for those in an instructor's folder.

    Examples
    --------
    >>> from nncourse import exercises
    >>> exercise = exercises.get("relu")
    >>> exercise.chapter, exercise.function_name
    (4, 'relu')
    """

    name: str
    chapter: int
    title: str
    function: Function
    prompt: str
    inputs: Callable[[np.random.Generator], Iterable[Arguments]]
    hints: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    uses: tuple[Any, ...] = ()
    parts: tuple[str, ...] = ()
    judge: Callable[..., str | None] | None = None
    public_cases: int = 1
    public_hints: int = 0
    kind: str = "book"

    def __post_init__(self) -> None:
        object.__setattr__(self, "prompt", inspect.cleandoc(self.prompt))
        object.__setattr__(self, "hints", tuple(" ".join(hint.split()) for hint in self.hints))

    def __repr__(self) -> str:
        return f"Exercise({self.name!r})"

    @property
    def is_private(self) -> bool:
        """Whether students get only a handout, without the solution and the hidden cases."""
        return self.kind == "homework"

    @property
    def shown_hints(self) -> tuple[str, ...]:
        """The hints that may be published."""
        return self.hints[: self.public_hints] if self.is_private else self.hints

    @property
    def function_name(self) -> str:
        """The name of the function that the learner writes."""
        return self.function.__name__

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of that function's parameters."""
        return tuple(inspect.signature(self.function).parameters)

    @cached_property
    def solution(self) -> str:
        """The solution's source text, with its imports."""
        return source.solution(self.function)

    @cached_property
    def starter(self) -> str:
        """The text that the learner starts from: the solution without its body."""
        return source.starter(self.function)

    @cached_property
    def cases(self) -> tuple[Arguments, ...]:
        """The arguments that an answer is tried on. They are the same every time."""
        return tuple(self.inputs(np.random.default_rng(zlib.crc32(self.name.encode()))))
