"""The notebook's widget for each kind of control. Stock ipywidgets serve for all but files."""

from collections.abc import Callable
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
import traitlets

from nncourse.demos.controls import (
    AnyControl,
    Button,
    Checks,
    Choice,
    Control,
    Download,
    Field,
    Link,
    Menu,
    Play,
    Slider,
    Steps,
    Upload,
)
from nncourse.demos.demo import Demo, Event

ROW = {"flex_flow": "row wrap", "grid_gap": "2px 20px"}


def input_for(control: AnyControl, demo: Demo, send: Callable[[Event], None]) -> Any:
    """A widget that shows one of the demo's controls, and calls `send` when the reader uses it."""
    name = control.name
    if isinstance(control, Upload | Download):
        return _file_button(control, send)
    if isinstance(control, Button):
        widget = widgets.Button(description=control.label, layout={"width": "auto"})
        widget.on_click(lambda _: send({"type": "press", "name": name}))
        return widget
    widget = _setting(control, demo)
    widget.observe(lambda change: send({"type": "set", "name": name, "value": change.new}), "value")
    return widget


def script(*names: str) -> str:
    """Some of this folder's JavaScript files, as one module for anywidget."""
    return "\n".join((files(__package__) / name).read_text("utf-8") for name in names)


def _setting(control: Control[Any], demo: Demo) -> Any:
    value = getattr(demo, control.name)
    width = "280px" if demo.is_wide else "360px"
    look = {"style": {"description_width": "initial"}, "layout": {"width": width}}
    common = {"description": control.label, "value": value}
    if isinstance(control, Slider):
        is_whole = isinstance(control.default, int)
        limits = {"min": control.low, "max": control.high, "step": control.step}
        if isinstance(control, Field):
            kind = widgets.BoundedIntText if is_whole else widgets.BoundedFloatText
            return kind(**common, **look, **limits)
        kind = widgets.IntSlider if is_whole else widgets.FloatSlider
        return kind(**common, **look, **limits, readout_format=f".{control.decimals}f")
    if isinstance(control, Choice):
        kind = widgets.SelectionSlider if isinstance(control, Steps) else widgets.Dropdown
        options = list(zip(control.texts, control.options, strict=True))
        return kind(**common, **look, options=options)
    if isinstance(control, Menu):
        return widgets.Dropdown(description=control.label, **look)  # each frame fills it in
    if isinstance(control, Checks):
        return _Checkboxes(control, value)
    if isinstance(control, Link):
        return widgets.Text(**common, **look, continuous_update=False)
    if isinstance(control, Play):
        widget = widgets.ToggleButton(**common, icon="play", layout={"width": "auto"})
        widgets.dlink((widget, "value"), (widget, "icon"), lambda on: "pause" if on else "play")
        widgets.dlink((widget, "value"), (widget, "description"), control.text)
        return widget
    return widgets.Checkbox(**common, **look, indent=False)


class _Checkboxes(widgets.Box):  # type: ignore[misc]
    """A row of checkboxes, whose `value` lists the options that are ticked."""

    value: "traitlets.List[str]" = traitlets.List()

    def __init__(self, control: Checks, value: list[str]) -> None:
        self.description = control.label
        self.boxes = {
            option: widgets.Checkbox(description=text, indent=False, layout={"width": "auto"})
            for option, text in zip(control.options, control.texts, strict=True)
        }
        heading = widgets.HTML(escape(control.label), layout={"width": "100%"})
        super().__init__([heading, *self.boxes.values()], layout=ROW)
        self.observe(self._tick, "value")
        self.value = value
        for option, box in self.boxes.items():
            box.observe(lambda change, option=option: self._follow(option, change.new), "value")

    def _tick(self, change: object) -> None:
        for option, box in self.boxes.items():
            box.value = option in self.value

    def _follow(self, option: str, is_on: bool) -> None:
        self.value = [o for o in self.boxes if (is_on if o == option else o in self.value)]


def _file_button(chosen: Upload | Download, send: Callable[[Event], None]) -> Any:
    """The stock widgets cannot save a file, nor check one's size before reading it."""
    import anywidget

    class FileButton(anywidget.AnyWidget):  # type: ignore[misc]
        _esm = script("files.js", "jupyter_files.js")
        control = traitlets.Unicode(chosen.name).tag(sync=True)
        description = traitlets.Unicode(chosen.label).tag(sync=True)
        types = traitlets.Unicode(getattr(chosen, "types", "")).tag(sync=True)
        most_bytes = traitlets.Int(getattr(chosen, "most_bytes", 0)).tag(sync=True)

    pieces: list[str] = []

    def receive(widget: Any, message: str | Event, buffers: object) -> None:
        if isinstance(message, str):
            pieces.append(message)
            return
        if pieces:
            message["content"] = "".join([*pieces, message["content"]])
            pieces.clear()
        send(message)

    widget = FileButton()
    widget.on_msg(receive)
    return widget
