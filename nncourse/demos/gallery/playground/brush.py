"""Placing and erasing points by hand."""

import math

from nncourse.demos.demo import Pointer
from nncourse.demos.gallery.playground.settings import MOST_PLACED, Placed

SPACING = 0.12  # between the points that a drag leaves, and the eraser's radius


def brushed(placed: tuple[Placed, ...], pointer: Pointer, brush: str) -> tuple[Placed, ...]:
    """The points after a press or a drag with a brush such as "class 1" or "eraser"."""
    if pointer.phase == "up":
        return placed
    here = (round(float(pointer.x), 2), round(float(pointer.y), 2))
    far = tuple(point for point in placed if math.dist(point[:2], here) >= SPACING)
    if brush == "eraser":
        return far
    if len(placed) == MOST_PLACED or (pointer.phase == "move" and far != placed):
        return placed
    return (*placed, (*here, int(brush.removeprefix("class "))))
