"""Outside the site: find a learner's answers in their notebooks, and save their program."""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from nncourse.exercises.catalogue import available_to, get, names
from nncourse.exercises.exercise import Exercise
from nncourse.exercises.program.assembly import Program
from nncourse.exercises.program.statements import (
    Statement,
    defined_by,
    needed_for,
    read_statements,
    used_by,
)
from nncourse.exercises.source import UNFINISHED


def find_answers(folder: str | Path = ".", cells: Sequence[str] = ()) -> dict[str, str]:
    """A learner's code for each exercise that they have begun, by the exercise's name.

    Parameters
    ----------
    folder
        It holds the chapters' saved notebooks, or answers exported from the site. Where several
        files answer an exercise, the newest counts.
    cells
        The cells that have been run in this notebook, oldest first. They count before any file.

    Examples
    --------
    >>> find_answers("no folder", ["def relu(z): return z * (z > 0)", "relu(3)"])
    {'relu': 'def relu(z): return z * (z > 0)'}
    """
    answers: dict[str, str] = {}
    files = [*Path(folder).glob("*.ipynb"), *Path(folder).glob("nncourse-answers*.json")]
    for path in sorted(files, key=lambda path: path.stat().st_mtime):
        try:
            content = json.loads(path.read_text("utf-8"))
            answers |= _in_notebook(content) if path.suffix == ".ipynb" else _in_export(content)
        except (ValueError, KeyError, TypeError, AttributeError):
            print(f"{path.name} is damaged, so no answers were taken from it.")
    return answers | _in_cells(cells, [get(name) for name in names()])


def save(program: Program, folder: str | Path = ".") -> Path:
    """Write the program as my_network.py. If another file has that name, add a number to it."""
    paths = (Path(folder, f"my_network{f'_{n}' * (n > 1)}.py") for n in count(1))
    text = program.text.encode()
    path = next(path for path in paths if not path.exists() or path.read_bytes() == text)
    path.write_bytes(text)
    return path


def _in_export(export: dict[str, Any]) -> dict[str, str]:
    answers = export["answers"].items()
    return {name: a["code"] for name, a in answers if a["code"].strip() and _is_begun(a["code"])}


def _in_notebook(notebook: dict[str, Any]) -> dict[str, str]:
    chapter = notebook["metadata"].get("nncourse", {}).get("chapter")
    cells = [
        "".join(cell["source"])
        for cell in notebook["cells"]
        # A chapter's own text may define a function that has the name of an exercise's.
        if cell["cell_type"] == "code" and "given" not in cell["metadata"].get("nncourse", {})
    ]
    return _in_cells(cells, [e for e in map(get, names()) if e.chapter == chapter])


def _in_cells(sources: Sequence[str], exercises: list[Exercise]) -> dict[str, str]:
    cells = [read_statements(_without_magics(source)) for source in sources]
    found = {e.name: "\n\n\n".join(s.text for s in _answer(e, cells)) for e in exercises}
    return {name: code for name, code in found.items() if code and _is_begun(code)}


def _answer(exercise: Exercise, cells: list[list[Statement]]) -> Iterator[Statement]:
    """The last definition of the exercise's function, after whatever it needs from any cell."""
    earlier = {other.function_name for other in available_to(exercise)}
    missing, taken, blocks = [exercise.function_name], set(earlier), []
    while missing:
        name = missing.pop()
        cell = next((cell for cell in reversed(cells) if name in defined_by(cell)), None)
        if cell is not None and name not in taken:
            blocks.append(needed_for([name], cell))
            taken |= defined_by(blocks[-1])
            missing += sorted(used_by(blocks[-1]))
    return (statement for block in reversed(blocks) for statement in block)


def _without_magics(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if not line.startswith(("%", "!")))


def _is_begun(code: str) -> bool:
    return UNFINISHED.strip() not in code
