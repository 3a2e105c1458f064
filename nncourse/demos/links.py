"""A demo's settings as text for an address, such as "w1=2.5&activation=tanh".

Links end up in other people's lecture notes, so think twice before you rename a control.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from nncourse.demos.controls import Checks, Choice, Control, Link, Play, Slider, Toggle
from nncourse.demos.demo import Demo, Event
from nncourse.demos.text import shortened

MOST_COMPLAINTS = 4


def link_to(demo: Demo) -> str:
    """The value of the demo's `Link` if it has one, or else every setting not at its default."""
    if name := link_control(demo):
        return str(getattr(demo, name))
    settings = _settings(demo)
    moved = (key for key in settings if getattr(demo, key) != settings[key].default)
    return "&".join(f"{key}={quote(spelled(getattr(demo, key)), safe=',')}" for key in moved)


def following(demo: Demo, link: str) -> tuple[list[Event], str]:
    """The events that give a new demo a link's settings, and a message about any fault in it."""
    if name := link_control(demo):
        return [{"type": "set", "name": name, "value": link}] if link else [], ""
    settings = _settings(demo)
    values, message = read_parts(
        map(unquote, link.split("&")),
        {key: control.default for key, control in settings.items()},
        lambda key, text: parsed(settings[key], text),
    )
    return demo.restoring(values) if link else [], message


def link_control(demo: Demo) -> str | None:
    """The name of the control through which the demo writes and reads links of its own."""
    return next((key for key, control in demo.controls.items() if isinstance(control, Link)), None)


def read_parts(
    parts: Iterable[str], defaults: Mapping[str, Any], parse: Callable[[str, str], Any]
) -> tuple[dict[str, Any], str]:
    """A value for every key in `defaults`, and a message about any "key=text" that was no use."""
    values, complaints = dict(defaults), []
    for part in filter(None, parts):
        key, _, text = part.partition("=")
        if key not in defaults:
            complaints.append(f"“{shortened(part)}” is not a setting.")
            continue
        try:
            values[key] = parse(key, text)
        except ValueError as error:
            complaints.append(f"In “{shortened(part)}”, {key} must be {error}.")
    if len(complaints) > MOST_COMPLAINTS:
        complaints[MOST_COMPLAINTS:] = ["The link has more errors too."]
    opening = "Part of this link could not be used, so those settings are at their defaults."
    return values, " ".join([opening, *complaints]) if complaints else ""


def spelled(value: Any) -> str:
    """A value as a link writes it.

    >>> spelled(True), spelled(1e-7), spelled([8, 8])
    ('on', '0.0000001', '8,8')
    """
    match value:
        case bool():
            return "on" if value else "off"
        case float():
            return np.format_float_positional(value + 0.0, trim="-")  # adding 0 turns -0 into 0
        case [tuple(), *_]:
            return ";".join(map(spelled, value))
        case [*items]:
            return ",".join(map(spelled, items)) or "none"
    return str(value)


def parsed(control: object, text: str) -> Any:
    """The control's value that `text` spells, or a ValueError that says what it should be."""
    match control:
        case Toggle():
            return _one_of([True, False], text)
        case Choice():
            return _one_of(control.options, text)
        case Slider():
            value = read_number(text)
            if value is None or control.accept(value) != value:
                low, high, step = map(spelled, (control.low, control.high, control.step))
                raise ValueError(f"from {low} to {high}, in steps of {step}")
            return value
        case Checks():
            items = [] if text == "none" else text.split(",")
            if not set(items) <= set(control.options):
                raise ValueError(f"a list from {', '.join(control.options)}")
            return items
    return text


def read_number(text: str) -> float | None:
    """The number that `text` spells, if it is one of a sensible size."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if abs(value) < 1e9 else None  # which also turns away NaN


def _settings(demo: Demo) -> dict[str, Control[Any]]:
    controls = demo.controls.items()
    return {k: c for k, c in controls if isinstance(c, Control) and not isinstance(c, Play)}


def _one_of(options: list[Any], text: str) -> Any:
    for option in options:
        is_same_number = not isinstance(option, bool) and read_number(text) == option
        if text == spelled(option) or is_same_number:
            return option
    raise ValueError(f"one of {', '.join(map(spelled, options))}")
