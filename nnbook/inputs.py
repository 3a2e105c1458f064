"""The native HTML input for each kind of control. `web/controls.js` reads and writes them."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from nncourse.demos.controls import (
    AnyControl,
    Button,
    Checks,
    Choice,
    Download,
    Field,
    Link,
    Menu,
    Play,
    Slider,
    Steps,
    Upload,
)
from nncourse.demos.demo import Demo, Update
from nncourse.drawing import number


def input_html(control: AnyControl, demo: Demo, identifier: str, first: Update) -> str:
    """A control with its label, as it stands in the demo's first frame."""
    hidden = " hidden" * (control.name in first["hidden"])
    text, value = escape(control.label), getattr(demo, control.name)
    if isinstance(control, Button | Download | Play):
        play = ""
        if isinstance(control, Play):
            play = f' data-playing="false" data-interval="{control.interval * 1000:.1f}"'
            play += " " + _list("texts", [control.text(False), control.text(True)])
        return f'<button type="button" name="{control.name}"{play}{hidden}>{text}</button>'
    if isinstance(control, Checks):
        boxes = "".join(
            f'<label><input type="checkbox" value="{escape(option)}" autocomplete="off"'
            f"{' checked' * (option in value)}>{escape(words)}</label>"
            for option, words in zip(control.options, control.texts, strict=True)
        )
        opening = f'<fieldset class="nn-checks" name="{control.name}"{hidden}>'
        return f"{opening}<legend>{text}</legend>{boxes}</fieldset>"

    label = f'<label for="{identifier}">{text}</label>'
    common = f'id="{identifier}" name="{control.name}"'
    if isinstance(control, Upload):
        limits = f'accept="{escape(control.types)}" data-most-bytes="{control.most_bytes}"'
        field = f'<input type="file" {common} {limits}>'
        return f'<div class="nn-setting nn-upload"{hidden}>{field}{label}</div>'
    # Without autocomplete="off", going back to a page restores the inputs but not the frame.
    common += ' autocomplete="off"'
    kind = "nn-setting"
    if isinstance(control, Slider):
        content = label + _number(control, value, common)
    elif isinstance(control, Choice):
        content = label + _choice(control, value, common)
    elif isinstance(control, Menu):
        options = first["menus"][control.name]
        content = label + _select(common, options, options, value)
    elif isinstance(control, Link):
        kind += " nn-link"
        content = (
            f'{label}<button type="button">Copy</button>'
            f'<input type="text" {common} spellcheck="false" data-link="{escape(value)}">'
        )
    else:
        kind += " nn-toggle"
        content = f'<input type="checkbox" {common}{" checked" * value}>{label}'
    return f'<div class="{kind}"{hidden}>{content}</div>'


def _number(control: Slider[Any], value: float, common: str) -> str:
    common += f' min="{control.low}" max="{control.high}" value="{value}"'
    if isinstance(control, Field):
        return f'<input type="number" {common} step="{"any" if control.decimals else 1}">'
    common += f' step="{control.step}" data-decimals="{control.decimals}"'
    return _range(common, number(value, control.decimals))


def _choice(control: Choice[Any], value: Any, common: str) -> str:
    if not isinstance(control, Steps):
        return _select(common, control.options, control.texts, value)
    index = control.options.index(value)
    limits = f'min="0" max="{len(control.options) - 1}" value="{index}"'
    lists = f"{_list('options', control.options)} {_list('texts', control.texts)}"
    return _range(f"{common} {limits} {lists}", control.texts[index])


def _select(common: str, options: Sequence[Any], texts: Sequence[str], value: Any) -> str:
    items = "".join(
        f"<option{' selected' * (option == value)}>{escape(text)}</option>"
        for option, text in zip(options, texts, strict=True)
    )
    return f"<select {common} {_list('options', options)}>{items}</select>"


def _range(attributes: str, text: str) -> str:
    value = f'<span class="nn-value" aria-hidden="true">{escape(text)}</span>'
    return f'{value}<input type="range" {attributes}>'


def _list(name: str, items: Sequence[Any]) -> str:
    return f'data-{name}="{escape(json.dumps(items))}"'
