"""Read the code in a notebook, a script or the page's exported answers, without running it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nncourse import exercises
from nncourse.exercises.catalogue import needed_by
from nncourse.marking.attempts import Attempt, in_cells, in_records
from nncourse.marking.given import IN_THE_BOOK, definitions

LARGEST_FILE = 200 << 20
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")  # some browsers add one of their own
ANSWERS_FORMAT = "nncourse-answers"


class Unreadable(Exception):
    """A file that cannot be marked. The message says why."""


@dataclass(frozen=True)
class Cell:
    """A piece of code, what to call it in a note, and the functions in it that are the course's."""

    label: str
    source: str
    given: tuple[str, ...] = ()


@dataclass(frozen=True)
class Work:
    """A file's code, as `runs`: each is a list of cells that starts with an empty namespace."""

    runs: list[list[Cell]]
    stated_chapter: int | None = None
    answers: set[str] = field(default_factory=set)  # the exercises that the file itself names
    seen_to_pass: set[str] = field(default_factory=set)  # functions, going by the saved outputs
    attempts: list[Attempt] = field(default_factory=list)  # at drills
    stated_assignment: str | None = None

    @property
    def cells(self) -> list[Cell]:
        """Every cell, once."""
        return list(dict.fromkeys(cell for run in self.runs for cell in run))


def looks_like_work(name: str, path: Path) -> bool:
    """Whether a file is a notebook or exported answers, by its name or else by its first bytes."""
    if name.lower().endswith(NOTEBOOK_ENDINGS):
        return True
    with suppress(OSError), path.open("rb") as file:
        start = file.read(4096).decode("ascii", "ignore").replace("\0", "").lstrip()
        signs = ('"cells"', '"nbformat', '"kernelspec"', f'"{ANSWERS_FORMAT}"')
        return start.startswith("{") and any(sign in start for sign in signs)
    return False


def is_readable(name: str, path: Path) -> bool:
    """Whether `read` would succeed."""
    with suppress(Unreadable):
        read(name, path)
        return True
    return False


def read(name: str, path: Path, wanted: list[str] | None = None) -> Work:
    """A file's code. From exported answers, only what the `wanted` exercises need is taken."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Unreadable(f"The file is larger than {LARGEST_FILE >> 20} MB.")
        if looks_like_work(name, path):
            contents = json.loads(path.read_bytes())
        elif name.endswith(".py"):
            script = path.read_text("utf-8-sig", errors="replace")
            return Work([[Cell("the script", script)]], attempts=in_cells([(script, "")]))
        else:
            raise Unreadable("The file is not a notebook, a script or a file of answers.")
    except OSError as error:
        raise Unreadable(f"The file could not be opened ({error.strerror}).") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise Unreadable("The file is damaged, or is not a notebook.") from error
    if _field(contents, "format") == ANSWERS_FORMAT:
        return _answers(contents, wanted or exercises.names())
    return _notebook(contents)


def _notebook(notebook: Any) -> Work:
    """The cells from top to bottom and, if that differs, in the order that the student ran them."""
    if not isinstance(raw_cells := _field(notebook, "cells"), list):
        raise Unreadable("The file is not a notebook: it has no cells.")
    # The chapter's own text ends where its exercises are set.
    end_of_text = next((i for i, raw in enumerate(raw_cells) if _starts_exercises(raw)), 0)
    cells, ran, shown, seen = [], [], [], set[str]()
    for index, raw in enumerate(raw_cells):
        if _field(raw, "cell_type") != "code":
            continue
        source, given = _text(raw.get("source")), {}
        if index < end_of_text:
            known = {*IN_THE_BOOK, *_strings(_field(raw, "metadata", "nncourse", "given"))} - seen
            given = {name: text for name, text in definitions(source).items() if text in known}
            seen.update(given.values())
        cells.append(Cell(f"cell {index + 1}", source, tuple(given)))
        shown.append((source, str(raw.get("outputs"))))
        if type(count := raw.get("execution_count")) is int:
            ran.append((count, cells[-1]))

    as_run = [cell for _, cell in sorted(ran, key=lambda pair: pair[0])]
    runs = [cells, as_run] if as_run and as_run != cells[: len(as_run)] else [cells]
    stated = _field(notebook, "metadata", "nncourse", "chapter")
    outputs = str([_field(raw, "outputs") for raw in raw_cells])
    passes = set(re.findall(r"Correct: (\w+) passed", outputs))
    chapter = stated if type(stated) is int else None
    homework = _assignment_in(_field(notebook, "metadata", "nncourse"))
    return Work(
        runs, chapter, seen_to_pass=passes, attempts=in_cells(shown), stated_assignment=homework
    )


def _starts_exercises(cell: Any) -> bool:
    """Whether this is the heading "Exercises", or the task of a coding exercise."""
    if _field(cell, "cell_type") != "markdown":
        return False
    text = _text(cell.get("source"))
    return bool(re.search(r"^#+ Exercises\s*$|exercises\.hint\(", text, re.MULTILINE))


def _answers(export: dict[str, Any], wanted: list[str]) -> Work:
    """The page's file (see docs/answers.md). Each version runs alone, as it did there."""
    if export.get("version") != 1 or not isinstance(export.get("answers"), dict):
        raise Unreadable("The file of answers is damaged, or comes from a newer edition.")
    needed = {*wanted, *(other.name for n in wanted for other in needed_by(exercises.get(n)))}
    runs, begun = [], set()
    for name in filter(needed.__contains__, exercises.names()):
        record = export["answers"].get(name)
        versions = _strings(_field(record, "others"))
        versions += _strings([_field(record, "solved"), _field(record, "code")])
        provide = f"from nncourse.exercises import provide\nprovide({name!r}, globals())"
        for number, source in enumerate(dict.fromkeys(versions), 1):
            if source.strip() and source != _field(record, "starter"):
                answer = Cell(f"version {number} of the answer to {name}", source)
                runs.append([Cell("the earlier exercises", provide), answer])
                begun.add(name)
    attempts = in_records(export.get("practice"))
    return Work(runs, answers=begun, attempts=attempts, stated_assignment=_assignment_in(export))


def _assignment_in(about: Any) -> str | None:
    name = _field(about, "assignment")
    return name if isinstance(name, str) else None


def _field(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _strings(value: Any) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _text(source: Any) -> str:
    return source if isinstance(source, str) else "".join(_strings(source))
