"""A set-up as text, such as "data=spirals&layers=8,8&rate=0.1". The playground's page documents it.

Links end up in other people's lecture notes, so keys can be added but never renamed or removed.
"""

from typing import Any
from urllib.parse import unquote

from nncourse.demos.controls import Checks, Choice, Slider, Toggle
from nncourse.demos.gallery.playground.problem import REACH
from nncourse.demos.gallery.playground.settings import (
    MOST_CLASSES,
    MOST_LAYERS,
    MOST_PLACED,
    MOST_UNITS,
    WIDTHS,
    Placed,
    Settings,
)
from nncourse.demos.gallery.playground.text import shortened

KEYS = (
    *("data", "classes", "points", "noise", "test", "sample"),
    *("inputs", "layers", "activation", "init", "seed"),
    *("optimiser", "rate", "batch", "l1", "l2", "loss", "speed"),
    *("regions", "testpoints", "sharp", "hide", "placed"),
)
DEFAULTS: dict[str, Any] = {
    "layers": [getattr(Settings, name).default for name in WIDTHS[: Settings.depth.default]],
    "placed": (),
} | {key: getattr(Settings, key).default for key in KEYS if key in Settings.controls}

MOST_COMPLAINTS = 4


def write_link(settings: Settings) -> str:
    """The data set, and every other setting that is not at its default."""
    values = {key: getattr(settings, key) for key in KEYS}
    if settings.data != "hand":
        del values["placed"]
    kept = (key for key, value in values.items() if key == "data" or value != DEFAULTS[key])
    return "&".join(f"{key}={_spelled(values[key])}" for key in kept)


def read_link(link: str) -> tuple[dict[str, Any], str]:
    """A value for every key, and a message about any part of the link that could not be used."""
    values, complaints = dict(DEFAULTS), []
    for part in filter(None, unquote(link).split("&")):
        key, _, text = part.partition("=")
        if key not in KEYS:
            complaints.append(f"“{shortened(part)}” is not a setting.")
            continue
        try:
            values[key] = _parsed(key, text)
        except ValueError as error:
            complaints.append(f"In “{shortened(part)}”, {key} must be {error}.")
    if len(complaints) > MOST_COMPLAINTS:
        complaints[MOST_COMPLAINTS:] = ["The link has more errors too."]
    opening = "Part of this link could not be used, so those settings are at their defaults."
    return values, " ".join([opening, *complaints]) if complaints else ""


def _spelled(value: Any) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case float():
            return f"{value:zf}".rstrip("0").rstrip(".")
        case [tuple(), *_]:
            return ";".join(map(_spelled, value))
        case [*items]:
            return ",".join(map(_spelled, items)) or "none"
    return str(value)


def _parsed(key: str, text: str) -> Any:
    """The value that `text` spells, or a ValueError that says what it should have been."""
    match control := Settings.controls.get(key):
        case Toggle():
            return _one_of([True, False], text)
        case Choice():
            return _one_of(control.options, text)
        case Slider():
            value = _number(text)
            if value is None or control.accept(value) != value:
                low, high, step = map(_spelled, (control.low, control.high, control.step))
                raise ValueError(f"from {low} to {high}, in steps of {step}")
            return value
        case Checks():
            items = [] if text == "none" and not control.default else text.split(",")
            if not set(items) <= set(control.options):
                raise ValueError(f"a list from {', '.join(control.options)}")
            return items
    return _layers(text) if key == "layers" else _points(text)


def _one_of(options: list[Any], text: str) -> Any:
    for option in options:
        if text == _spelled(option) or (not isinstance(option, bool) and _number(text) == option):
            return option
    raise ValueError(f"one of {', '.join(map(_spelled, options))}")


def _layers(text: str) -> list[int]:
    widths = [] if text == "none" else [_number(width) for width in text.split(",")]
    if len(widths) > MOST_LAYERS or any(w not in range(1, MOST_UNITS + 1) for w in widths):
        raise ValueError(f"none, or up to {MOST_LAYERS} widths from 1 to {MOST_UNITS}")
    return [int(width) for width in widths if width]


def _points(text: str) -> tuple[Placed, ...]:
    points: list[Placed] = []
    for point in [] if text == "none" else text.split(";"):
        match [_number(part) for part in point.split(",")]:
            case [float(x1), float(x2), float(k)] if (
                max(abs(x1), abs(x2)) <= REACH
                and k in range(MOST_CLASSES)
                and len(points) < MOST_PLACED
            ):
                points.append((round(x1, 2), round(x2, 2), int(k)))
            case _:
                raise ValueError(f"up to {MOST_PLACED} points in the picture, each as x1,x2,class")
    return tuple(points)


def _number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if abs(value) < 1e9 else None  # which also turns away NaN
