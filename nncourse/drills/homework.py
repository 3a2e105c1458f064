"""Drills as homework. A student's name picks their version, and only marking judges the answer."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from nncourse import own
from nncourse.drills.catalogue import get
from nncourse.drills.markup import as_plain
from nncourse.drills.question import Prompt, Question
from nncourse.drills.tex import tex
from nncourse.support.people import simplified

VERSIONS = 500  # a private drill's questions are published as text, so their number is fixed
FILE = "drills.json"
NO_NAME = "Give your name above, to get your own numbers."


@dataclass(frozen=True, repr=False)
class Receipt:
    """What a student sees of a drill: the question, and how their answer was read."""

    question: str
    message: str
    stamp: str = ""

    def __repr__(self) -> str:
        return as_plain(self._repr_markdown_())

    def _repr_markdown_(self) -> str:
        stamp = self.stamp and f"(Question {self.stamp})"
        return "\n\n".join(filter(None, [self.question, self.message, stamp]))


@dataclass(frozen=True)
class Homework:
    """One student's drills in the assignment with this title.

    >>> Homework("Homework 1", student="Ada Example").answer("knot", "3/2").message
    'Read as $1.5$. It is marked after you hand it in.'
    """

    assignment: str
    student: str | int

    def answer(self, name: str, typed: Any = "") -> Receipt:
        """Show your question, and how your answer reads. Marking finds it in the saved notebook."""
        if not simplified(str(self.student)):
            return Receipt("", NO_NAME)
        version = _version(self, name)
        published = _published().get(name)
        prompt = Prompt(**published[version]) if published else _question(name, version).prompt
        if meanings := prompt.read(typed):
            shown = [tex(each.round(4) if len(each) > 1 else each[0].round(4)) for each in meanings]
            message = f"Read as ${'$ or $'.join(shown)}$. It is marked after you hand it in."
        else:
            message = prompt.unreadable(typed).message
        return Receipt(prompt.text, message, stamp_of(prompt.text))


def to_mark(homework: Homework, name: str) -> Question:
    """A student's question with its answer. For a private drill, only the instructor has this."""
    return _question(name, _version(homework, name))


def stamp_of(text: str) -> str:
    """A short name for a question, by which marking can tell if the student saw another."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def pack(names: Iterable[str]) -> bytes:
    """What is published of private drills: every version's question, and no answer."""
    prompts = {name: [vars(_question(name, v).prompt) for v in range(VERSIONS)] for name in names}
    return json.dumps(prompts).encode()


def _version(homework: Homework, name: str) -> int:
    key = f"{simplified(homework.assignment)} {name} {simplified(str(homework.student))}"
    return int(stamp_of(key), 16) % VERSIONS


def _question(name: str, version: int) -> Question:
    return get(name).question(f"homework {version}")


@cache
def _published() -> dict[str, list[dict[str, Any]]]:
    path = own.folder() / FILE
    return json.loads(path.read_bytes()) if path.exists() else {}
