"""Find the answers to drills in a notebook or in the page's file. No code is run."""

import ast
import re
from dataclasses import dataclass, fields
from typing import Any

STAMP = re.compile(r"\(Question ([0-9a-f]{8})\)")
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
ANSWERED = re.compile(r"""\.answer\(\s*["']([\w-]+)["'](.*)""")


@dataclass(frozen=True)
class Attempt:
    """An answer, whose numbers it is for, and the stamp of the question that was on show."""

    assignment: str
    student: str
    drill: str
    typed: str
    stamp: str = ""


def in_records(records: Any) -> list[Attempt]:
    """The attempts in the `practice` part of exported answers: see docs/answers.md."""
    found = []
    for record in records.values() if isinstance(records, dict) else []:
        if isinstance(record, dict) and "typed" in record:
            found.append(Attempt(*(str(record.get(field.name, "")) for field in fields(Attempt))))
    return found


def in_cells(cells: list[tuple[str, str]]) -> list[Attempt]:
    """The attempts in some cells, each given as its code and its saved output."""
    assignment, student, answers = "", "", []
    for source, output in cells:
        if ".answer(" not in source and "Homework(" not in source:
            continue
        try:
            tree = ast.parse(MAGIC.sub("", source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # The rest of the line cannot be read as a number, so a person will look at it.
            answers += [(name, rest, "") for name, rest in ANSWERED.findall(source)]
            continue
        stamps = STAMP.findall(output)
        stamp = stamps[0] if len(stamps) == 1 else ""
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            function = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            given = [_as_typed(node) for node in (*call.args, *(k.value for k in call.keywords))]
            if function == "Homework" and len(given) == 2:
                assignment, student = given
            elif function == "answer" and given:
                answers.append((given[0], "; ".join(given[1:]), stamp))
    return [Attempt(assignment, student, *answer) for answer in answers]


def _as_typed(node: ast.expr) -> str:
    """The text in quotation marks, or else the code itself, such as -3/2 or (3, 4)."""
    try:
        return str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
    except (RecursionError, ValueError):
        return "a very long expression"
