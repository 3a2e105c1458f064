"""The process that runs one student's code. `supervisor` starts it and watches its log.

It goes a statement at a time, so that an error costs only what depends on it. Each step is logged
before it is taken: if the process hangs or dies there, the next attempt is told to skip that step.
"""

import __future__

import ast
import builtins
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from nncourse import exercises
from nncourse.exercises.earlier import is_provided
from nncourse.exercises.errors import COURSE_CODE
from nncourse.exercises.notebook import check
from nncourse.marking.magics import statements
from nncourse.marking.processes import limit_resources
from nncourse.marking.submission import Cell, defined_in

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


class Attempt:
    """One run through a notebook. In a `hurry`, it runs only imports and definitions."""

    def __init__(self, log: TextIO, chapter: int, skip: list[str], hurry: bool) -> None:
        self.log, self.skip, self.hurry = log, skip, hurry
        self.marked = exercises.in_chapter(chapter)
        needed = {name for exercise in self.marked for name in (*exercise.uses, exercise.name)}
        self.needed = [exercises.get(name) for name in exercises.names() if name in needed]
        # Every version of each function that the student defines, oldest first.
        self.versions: dict[str, list[Any]] = {e.function_name: [] for e in self.needed}
        self.namespace: dict[str, Any] = {"__name__": "__main__", "display": print}

    def run(self, cells: list[Cell]) -> None:
        """Run the cells in order, then try again whatever came before a name that it needs."""
        steps = [(cell, statement) for cell in cells for statement in self._parse(cell)]
        too_early = [step for step in steps if isinstance(self._execute(*step), NameError)]
        for step in too_early:
            self._execute(*step)

    def check(self) -> None:
        """Log a verdict for each of the chapter's exercises, leaving each right answer defined.

        As in the page, the course's solution stands in for a wrong one in later exercises.
        """
        for exercise in self.needed:
            answer, reason = self._right_answer(exercise)
            if exercise in self.marked:
                self._write(exercise=exercise.name, passed=answer is not None, reason=reason)
            self.namespace[exercise.function_name] = exercise.function if answer is None else answer

    def _parse(self, cell: Cell) -> list[ast.stmt]:
        if self._begin(f"Reading cell {cell.number}"):
            try:
                return statements(cell.source)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self._write(note=f"Cell {cell.number} is not valid Python.")
        return []

    def _execute(self, cell: Cell, statement: ast.stmt) -> BaseException | None:
        if self.hurry and not isinstance(statement, DEFINITIONS):
            return None
        if not self._begin(f"Line {statement.lineno} of cell {cell.number}"):
            return None
        try:
            # A chapter's own text may define a function that one of its exercises asks for.
            is_given = not set(cell.given).isdisjoint(defined_in(ast.unparse(statement)))
            filename = COURSE_CODE if is_given else f"<cell {cell.number}>"
            module = ast.Module([statement], [])
            exec(
                compile(module, filename, "exec", __future__.annotations.compiler_flag),
                self.namespace,
            )
        except BaseException as error:
            return error
        finally:
            self._collect()
        return None

    def _collect(self) -> None:
        for name, versions in self.versions.items():
            value = self.namespace.get(name)
            if _is_students(value) and not any(value is version for version in versions):
                versions.append(value)

    def _right_answer(self, exercise: exercises.Exercise) -> tuple[Any, str]:
        """The student's latest version that passes, or None and the reason."""
        name, reasons = exercise.function_name, []
        for number, answer in reversed(list(enumerate(self.versions[name], 1))):
            if not self._begin(f"Version {number} of {name}" if number > 1 else name):
                reasons.append("it did not return")
                continue
            self.namespace[name] = answer  # it may call itself
            result = check(exercise, answer)
            if result.passed:
                return answer, ""
            reasons.append(_gist(result.message))
        return None, reasons[0] if reasons else f"the student has not defined {name}"

    def _begin(self, step: str) -> bool:
        self._write(step=step)
        return step not in self.skip

    def _write(self, **event: Any) -> None:
        self.log.write(json.dumps(event) + "\n")
        self.log.flush()


def _is_students(value: Any) -> bool:
    """Whether this is a function that did not come with the notebook or from the package."""
    with suppress(Exception):  # the student's own class may raise on any attribute
        package = str(getattr(value, "__module__", "")).partition(".")[0]
        return callable(value) and not is_provided(value) and package != "nncourse"
    return False


def _gist(message: str) -> str:
    """The checker's first paragraph, without its indented traceback."""
    lines = message.removeprefix("Not yet. ").partition("\n\n")[0].splitlines()
    return " ".join(line for line in lines if not line.startswith(" "))[:200]


def _unchecked(*_: object, **__: object) -> exercises.Result:
    return exercises.Result(True, "")


def main(job_path: str, log_path: str) -> None:
    """Carry out the job that the supervisor wrote."""
    job = json.loads(Path(job_path).read_text("utf-8"))
    limit_resources()
    # The notebook's own checks count for nothing, and would run an endless loop a second time.
    vars(exercises)["check"] = _unchecked
    vars(builtins)["breakpoint"] = lambda *_: None
    with Path(log_path).open("a", encoding="utf-8") as log:
        attempt = Attempt(log, job["chapter"], job["skip"], job["hurry"])
        attempt.run([Cell(**cell) for cell in job["cells"]])
        attempt.check()
    os._exit(0)  # without waiting for any thread that the student started


if __name__ == "__main__":
    main(*sys.argv[1:])
