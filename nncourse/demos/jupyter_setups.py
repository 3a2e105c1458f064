"""A notebook's stand-in for a link that sets a demo up.

Colab and VS Code keep each output apart from the text, so a link there cannot reach a demo.
"""

import sys
from typing import Any

import ipywidgets as widgets

from nncourse.demos import show


def set_up_button(name: str, **values: Any) -> Any:
    """A button that opens a demo below itself, as ``show(name, **values)`` would."""
    # anywidget does this as its first widget is made, but Colab must know before the box is shown.
    if colab := sys.modules.get("google.colab.output"):
        colab.enable_custom_widget_manager()
    button = widgets.Button(description="Set it up")
    box = widgets.VBox([button])

    def open_demo(_: object) -> None:
        for earlier in box.children[1:]:
            earlier.close()
        box.children = [button, show(name, **values)]
        button.description = "Set it up again"

    button.on_click(open_demo)
    return box
