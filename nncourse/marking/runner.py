"""Run one student's code, in the process that `supervisor` starts and watches.

It goes a statement at a time, so that an error costs only what depends on it. Each step is logged
before it is taken: if the process hangs or dies there, the next attempt is told to skip that step.
"""

import __future__

import ast
import builtins
import linecache
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from nncourse import exercises
from nncourse.exercises.errors import COURSE_CODE
from nncourse.marking.cells import Shell, parse
from nncourse.marking.judge import Judge
from nncourse.marking.log import Job, Log
from nncourse.marking.reach import names_bound, names_read, reach
from nncourse.marking.submission import Cell

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
# Errors that say more about the marker's computer than about the student's code.
NOT_THEIR_FAULT = (ImportError, OSError, EOFError, MemoryError, SyntaxError)
PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"


@dataclass(frozen=True)
class Step:
    """A top-level statement, and the cell that it is in."""

    cell: Cell
    statement: ast.stmt

    @property
    def label(self) -> str:
        """What to call it in a note."""
        return f"Line {self.statement.lineno} of {self.cell.label}"


class Run:
    """One run through a list of cells, with a namespace of its own."""

    def __init__(self, log: Log, judge: Judge) -> None:
        self.log, self.judge = log, judge
        self.namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
        self.namespace["get_ipython"] = lambda: Shell(self.namespace)
        # Names that the student had but we lack, and why. An answer that uses one may be right.
        self.lost: dict[str, str] = {}

    def run(self, cells: list[Cell]) -> None:
        """Run the cells in order, then try again whatever came before a name that it needs."""
        too_early = []
        for cell in cells:
            too_early += [s for s in self._read(cell) if isinstance(self._take(s), NameError)]
        for step in too_early:
            self._take(step)

    def _read(self, cell: Cell) -> list[Step]:
        steps, unreadable = [], {1: cell.source}
        if not self.log.begin(f"Reading {cell.label}"):
            with suppress(ValueError, RecursionError, MemoryError):
                parsed = parse(cell.source)
                steps, unreadable = [Step(cell, s) for s in parsed.statements], parsed.unreadable
                filename, lines = f"<{cell.label}>", [f"{line}\n" for line in parsed.lines]
                linecache.cache[filename] = (0, None, lines, filename)  # for tracebacks
        for line, text in unreadable.items():
            reason = f"Line {line} of {cell.label} starts a statement that {PYTHON} cannot read."
            self.log.write(note=reason)
            bound = re.findall(r"\b(?:def|class) +(\w+)|^(\w+) *=(?!=)", text, re.MULTILINE)
            self._lose({defined or assigned for defined, assigned in bound}, reason)
        return steps

    def _take(self, step: Step) -> BaseException | None:
        """Run a statement unless that is known to be hopeless, and judge whatever it changed."""
        if self.judge.is_satisfied:
            return None
        if self.log.job.hurry and not isinstance(step.statement, DEFINITIONS):
            return None
        used, bound = reach(names_read(step.statement), self.namespace), names_bound(step.statement)
        if any(map(self.judge.is_endless, used.values())):
            self._lose(bound, f"{step.label} was left out: it calls an answer that did not return.")
            return None
        if fate := self.log.begin(step.label):
            self._lose(bound, f"{step.label} {fate}.")
            return None

        error = self._execute(step)
        if error is None:
            self.lost = {name: why for name, why in self.lost.items() if name not in bound - {"*"}}
        elif isinstance(error, NOT_THEIR_FAULT):
            self._lose(bound, f"{step.label} raised {type(error).__name__} here: {error}")
        elif causes := sorted(self.lost.keys() & used):
            self._lose(bound, self.lost[causes[0]])
        self.judge.look(self.namespace, self.lost)
        return error

    def _execute(self, step: Step) -> BaseException | None:
        is_given = not names_bound(step.statement).isdisjoint(step.cell.given)
        filename = COURSE_CODE if is_given else f"<{step.cell.label}>"
        module = ast.Module([step.statement], [])
        try:
            code = compile(module, filename, "exec", __future__.annotations.compiler_flag)
            exec(code, self.namespace)
        except BaseException as error:
            return error
        return None

    def _lose(self, names: set[str], reason: str) -> None:
        self.lost |= dict.fromkeys(names, reason)
        self.judge.doubt(names, reason)


def main(job: Job, connection: "Connection[Any, Any]") -> None:
    """Carry out the supervisor's job, and tell it what happens."""
    log = Log(job, connection)
    judge = Judge(log)
    vars(exercises)["check"] = judge.note_check
    vars(builtins)["breakpoint"] = lambda *_: None
    for cells in job.runs:
        Run(log, judge).run(cells)
    log.write(finished=True)
    os._exit(0)  # without waiting for any thread that the student started
