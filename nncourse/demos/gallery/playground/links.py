"""A set-up as text, such as "data=spirals&layers=8,8&rate=0.1". The playground's page documents it.

Links end up in other people's lecture notes, so keys can be added but never renamed or removed.
"""

from typing import Any
from urllib.parse import unquote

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
from nncourse.demos.links import parsed, read_number, read_parts, spelled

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


def write_link(settings: Settings) -> str:
    """The data set, and every other setting that is not at its default."""
    values = {key: getattr(settings, key) for key in KEYS}
    if settings.data != "hand":
        del values["placed"]
    kept = (key for key, value in values.items() if key == "data" or value != DEFAULTS[key])
    return "&".join(f"{key}={spelled(values[key])}" for key in kept)


def read_link(link: str) -> tuple[dict[str, Any], str]:
    """A value for every key, and a message about any part of the link that could not be used."""
    return read_parts(unquote(link).split("&"), DEFAULTS, _parsed)


def _parsed(key: str, text: str) -> Any:
    """The value that `text` spells, or a ValueError that says what it should have been."""
    if key == "layers":
        return _layers(text)
    if key == "placed":
        return _points(text)
    value = parsed(Settings.controls[key], text)
    if key == "inputs" and not value:
        raise ValueError(f"a list from {', '.join(Settings.inputs.options)}")
    return value


def _layers(text: str) -> list[int]:
    widths = [] if text == "none" else [read_number(width) for width in text.split(",")]
    if len(widths) > MOST_LAYERS or any(w not in range(1, MOST_UNITS + 1) for w in widths):
        raise ValueError(f"none, or up to {MOST_LAYERS} widths from 1 to {MOST_UNITS}")
    return [int(width) for width in widths if width]


def _points(text: str) -> tuple[Placed, ...]:
    points: list[Placed] = []
    for point in [] if text == "none" else text.split(";"):
        match [read_number(part) for part in point.split(",")]:
            case [float(x1), float(x2), float(k)] if (
                max(abs(x1), abs(x2)) <= REACH
                and k in range(MOST_CLASSES)
                and len(points) < MOST_PLACED
            ):
                points.append((round(x1, 2), round(x2, 2), int(k)))
            case _:
                raise ValueError(f"up to {MOST_PLACED} points in the picture, each as x1,x2,class")
    return tuple(points)
