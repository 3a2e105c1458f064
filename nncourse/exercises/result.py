"""What the checker hands back. It holds only text and numbers, so it can be sent as JSON."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote


@dataclass(frozen=True)
class Mention:
    """Another exercise, whose title stands in double quotes in a message."""

    name: str
    title: str
    chapter: int


@dataclass(frozen=True)
class Failure:
    """The case that an answer failed on, with every value written out in full.

    Attributes
    ----------
    number
        Which case, counting from 1.
    inputs
        Each argument, under its parameter's name.
    expected
        The right result, or None if the task has many.
    got
        What the answer returned, or None if it raised an error.
    """

    number: int
    inputs: dict[str, str]
    expected: str | None
    got: str | None


@dataclass(frozen=True, repr=False)
class Result:
    """The checker's verdict. It is true if the answer passed, and shows as its message.

    Attributes
    ----------
    passed
        Whether the answer was right on every case.
    message
        What to tell the learner, in plain text with lines laid out for a fixed-width font.
    output
        What the answer printed. Only `check_source` collects this.
    mistake
        The message of the known mistake that the answer makes, if it makes one.
    failure
        The first case that failed, if the answer got as far as being called.
    mentions
        The exercises that the message names by title.
    at_fault
        The name of an earlier exercise whose answer passes, but breaks this right one.

    Examples
    --------
    >>> Result(True, "Correct.")
    Correct.
    """

    passed: bool
    message: str
    output: str = ""
    mistake: str | None = None
    failure: Failure | None = None
    mentions: tuple[Mention, ...] = ()
    at_fault: str | None = None

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str | None:
        """In Jupyter, link each title to its chapter's notebook, if that is in the same folder."""
        html = plain = escape(self.message)
        for mention in self.mentions:
            if notebook := min(Path().glob(f"{mention.chapter:02}-*.ipynb"), default=None):
                title = escape(f'"{mention.title}"')
                html = html.replace(title, f'<a href="{quote(notebook.name)}">{title}</a>')
        return None if html == plain else f"<pre>{html}</pre>"
