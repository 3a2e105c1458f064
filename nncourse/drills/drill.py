"""A drill: a function that draws a question, with a name and a place in the book."""

from collections.abc import Callable
from dataclasses import dataclass

from nncourse.drills.dice import Dice
from nncourse.drills.question import Question

MOST_DRAWS = 1000

Draw = Callable[[Dice], Question | None]


@dataclass(frozen=True, repr=False)
class Drill:
    """Make one with the decorator `drill`. The catalogue says whether it is private homework."""

    name: str
    chapter: int
    title: str
    draw: Draw
    is_private: bool = False

    def __repr__(self) -> str:
        return f"Drill({self.name!r})"

    def question(self, seed: str) -> Question:
        """The question for a seed. Numbers that would hide one of the slips are drawn again."""
        dice = Dice(f"{self.name} {seed}")
        for _ in range(MOST_DRAWS):
            if (question := self.draw(dice)) and question.is_telling:
                return question
        raise ValueError(
            f'In {MOST_DRAWS} draws, "{self.name}" gave no question whose answer and slips all '
            "differ. Return a Question, and leave out any slip that does not apply to it."
        )


def drill(name: str, chapter: int, title: str) -> Callable[[Draw], Drill]:
    """Make a drill of a function that takes `Dice`, and returns a `Question` or None to draw again.

    >>> @drill("double", chapter=1, title="Twice as much")
    ... def double(dice):
    ...     x = dice.whole(3, 9)
    ...     return Question(f"Double {x}.", 2 * x, f"{x} + {x}", {"You squared it.": x * x})
    >>> double
    Drill('double')
    """
    return lambda draw: Drill(name, chapter, title, draw)
