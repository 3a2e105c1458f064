"""Show a drill in a notebook, with stock ipywidgets."""

from typing import Any

import ipywidgets as widgets
from IPython.display import display

from nncourse.drills.catalogue import ask
from nncourse.drills.drill import Drill
from nncourse.drills.markup import as_plain


class DrillWidget:
    """The question, a box for the answer, three buttons and the reply."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.asked, self.replied = widgets.Output(), widgets.Output()
        self.box = widgets.Text(description="Answer", continuous_update=False)
        self.box.observe(self.check, "value")  # on Enter
        actions = {"Check": self.check, "Show the working": self.work, "New numbers": self.draw}
        buttons = [widgets.Button(description=label) for label in actions]
        for button, action in zip(buttons, actions.values(), strict=True):
            button.on_click(action)
        row = widgets.HBox([self.box, *buttons], layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([self.asked, row, self.replied])
        self.draw()

    def draw(self, _: Any = None) -> None:
        """Start again with fresh numbers."""
        self.question = ask(self.drill)
        self.box.value = ""
        _say(self.asked, f"{self.question.text}\n\n*{self.question.prompt.advice}*")
        _say(self.replied, "")

    def check(self, _: Any = None) -> None:
        """Judge what is in the box."""
        _say(self.replied, self.question.check(self.box.value).message)

    def work(self, _: Any = None) -> None:
        """Show the working."""
        _say(self.replied, self.question.working)


def _say(output: Any, markdown: str) -> None:
    # As Markdown, the maths is typeset by the notebook itself.
    output.clear_output(wait=True)
    with output:
        forms = {"text/markdown": markdown, "text/plain": as_plain(markdown)}
        display(forms, raw=True)  # type: ignore[no-untyped-call]
