"""The Python half of `web/drills/`. Every text that it returns is HTML."""

from nncourse.drills.catalogue import ask
from nncourse.drills.homework import Homework
from nncourse.drills.markup import as_html


def question(name: str, seed: int) -> dict[str, str]:
    """A question to practise on."""
    asked = ask(name, seed)
    return {
        "text": as_html(asked.text),
        "advice": as_html(asked.prompt.advice),
        "working": as_html(asked.working),
    }


def check(name: str, seed: int, typed: str) -> dict[str, str | bool | None]:
    """The verdict on an answer to that question."""
    reply = ask(name, seed).check(typed)
    return {"passed": reply.passed, "message": as_html(reply.message)}


def homework(assignment: str, student: str, name: str, typed: str) -> dict[str, str]:
    """A student's own question, and how their answer reads. Nothing says whether it is right."""
    receipt = Homework(assignment, student).answer(name, typed)
    return {
        "text": as_html(receipt.question),
        "message": as_html(receipt.message),
        "stamp": receipt.stamp,
    }
