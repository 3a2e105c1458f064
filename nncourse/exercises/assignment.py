"""An assignment: a title, and exercises and drills from any chapters with their points.

It is one short TOML file::

    title = "Homework 2"

    [exercises]
    relu = 1
    forward-pass = 2.5

    [drills]
    knot = 1
"""

import math
import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nncourse import drills, own
from nncourse.exercises.catalogue import get, in_chapter, needed_by

SETTINGS = ("title", "exercises", "drills")


@dataclass(frozen=True)
class Assignment:
    """What is set, and what it is worth.

    Attributes
    ----------
    title
        In plain text.
    points
        Each exercise's points by its name, in the order in which they are set.
    drills
        The same for its drills.
    """

    title: str
    points: dict[str, float]
    drills: dict[str, float] = field(default_factory=dict)

    @property
    def total(self) -> float:
        """The points for getting everything right."""
        return round(sum(self.points.values()) + sum(self.drills.values()), 6)


def of_chapters(*numbers: int) -> Assignment:
    """Every exercise of some chapters, for one point each.

    >>> of_chapters(4).title, of_chapters(4).points["relu"]
    ('Chapter 4', 1)
    """
    title = "Chapter" if len(numbers) == 1 else "Chapters"
    points: dict[str, float] = {e.name: 1 for number in numbers for e in in_chapter(number)}
    return Assignment(f"{title} {' and '.join(map(str, numbers))}", points)


def own_files() -> dict[str, Path]:
    """The assignments in the instructor's folder, by name."""
    return {path.stem: path for path in own.files("homework", ".toml")}


def read(path: str | os.PathLike[str]) -> Assignment:
    """Read an assignment's file. Whatever is wrong with it raises a ValueError that names it."""
    try:
        return _checked(tomllib.loads(Path(path).read_text("utf-8-sig")))
    except OSError as error:
        problem = f"The file could not be opened ({error.strerror})."
    except UnicodeDecodeError:
        problem = "Save the file as UTF-8 text."
    except tomllib.TOMLDecodeError as error:
        problem = (
            f"{error}. The title needs straight quotation marks round it, and each exercise is "
            "listed once, as in: relu = 2"
        )
    except ValueError as error:
        problem = str(error)
    raise ValueError(f"{path}: {problem}")


def _checked(settings: dict[str, Any]) -> Assignment:
    for key in settings:
        if key not in SETTINGS:
            raise ValueError(
                f'"{key}" is not one of the settings, which are: {", ".join(SETTINGS)}. '
                "Exercises go under the line [exercises], and drills under [drills]."
            )
    title, points = settings.get("title"), settings.get("exercises", {})
    drill_points = settings.get("drills", {})
    if not isinstance(drill_points, dict):
        raise ValueError("List the drills with their points under [drills], as in: knot = 1")
    if not (isinstance(title, str) and title.strip()):
        raise ValueError('The file must start with a title, as in: title = "Homework 2"')
    if not (isinstance(points, dict) and (points or drill_points)):
        raise ValueError("List the exercises with their points under [exercises], as in: relu = 2")
    for name in drill_points:
        drills.get(name)
    for name in points:
        for other in needed_by(get(name)):
            if other.is_private and other.name not in points:
                raise ValueError(f'"{name}" uses the private "{other.name}", so set that too.')
    for name, worth in (*points.items(), *drill_points.items()):
        if type(worth) not in (int, float) or not 0 < worth < math.inf:
            raise ValueError(f'The points for "{name}" must be a number above 0, not {worth!r}.')
    return Assignment(" ".join(title.split()), points, drill_points)
