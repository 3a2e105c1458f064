"""Run an assembled program, in the page or in a notebook."""

from dataclasses import dataclass, field
from typing import Any

from nncourse.exercises.errors import SOURCE, YOUR_CODE, describe
from nncourse.exercises.output import captured
from nncourse.exercises.running import no_warnings


@dataclass(frozen=True)
class Trained:
    """The program's `weights` as JSON, or else the `error` that stopped it, and what it printed."""

    weights: str = field(repr=False)
    error: str
    output: str


def train(text: str) -> str:
    """Run the text of a program, and return what it would save in my_weights.json."""
    namespace: dict[str, Any] = {"__name__": "my_network", SOURCE: text}
    with no_warnings():
        exec(compile(text, YOUR_CODE, "exec"), namespace)
        return str(namespace["main"]())


def train_in_page(text: str) -> Trained:
    """Like `train`, but the page follows what is printed, and an error is put into words."""
    with captured(live=True) as output:
        try:
            return Trained(train(text), "", output.text())
        except (Exception, SystemExit) as error:
            return Trained("", describe(error, text), output.text())
