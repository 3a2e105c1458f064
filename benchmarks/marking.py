"""Marking, against ``nbgrader autograde``. Run it as ``python -m benchmarks.marking``.

Both commands run the same cells and the same checks, one notebook at a time. They are timed by the
clock, from the start of the process, since each works in child processes.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, best_times, compare, table
from nncourse import exercises

STUDENTS = 10
CHAPTER = 4
TARGET = 10


def rows() -> list[Row]:
    """One row: each side's whole command."""
    with tempfile.TemporaryDirectory() as scratch:
        run = partial(subprocess.run, cwd=scratch, check=True, capture_output=True)
        for student in range(STUDENTS):
            _write(Path(scratch, "submitted", f"student{student}", "hw"), wrong=student)
        ours = [sys.executable, "-m", "nncourse.marking", "submitted", "marks.csv"]
        works = {"ours": partial(run, [*ours, "--overwrite", "--jobs", "1"])}
        if nbgrader := shutil.which("nbgrader", path=Path(sys.executable).parent):
            _write(Path(scratch, "source", "hw"), wrong=None)
            run([nbgrader, "generate_assignment", "hw"])
            works["peer"] = partial(run, [nbgrader, "autograde", "hw", "--force"])
        times = best_times(works, repeats=2, measure=_clock_seconds)
    work = f"Mark {STUDENTS} notebooks of {len(exercises.in_chapter(CHAPTER))} exercises"
    return [compare(work, times["ours"], "nbgrader", times.get("peer"), TARGET)]


def _write(folder: Path, wrong: int | None) -> None:
    """A homework notebook that nbgrader can read too. One answer in it may be wrong."""
    cells = [_cell("set-up", "from nncourse import exercises")]
    for index, exercise in enumerate(exercises.in_chapter(CHAPTER)):
        name, answer = exercise.name, exercise.solution
        if index == wrong:
            answer = exercise.mistakes[0].apply(answer)
        check = f'assert exercises.check("{name}", {exercise.function_name})'
        cells.append(_cell(name, answer, solution=True))
        cells.append(_cell(f"check-{name}", check, grade=True, points=1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    folder.mkdir(parents=True)
    (folder / "hw.ipynb").write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}))


def _cell(name: str, source: str, **role: int) -> dict[str, object]:
    about = {"grade_id": name, "schema_version": 3, "grade": False, "solution": False}
    metadata = {"nbgrader": about | {"locked": "solution" not in role} | role}
    unrun = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": name, "metadata": metadata, "source": source, **unrun}


def _clock_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    print(table(rows()))
