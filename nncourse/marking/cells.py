"""Turn a cell into Python with IPython's own transformer, and stand in for its magics."""

import ast
import importlib
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

HOLD_PYTHON = {"time", "timeit", "capture", "prun"}
STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass(frozen=True)
class Parsed:
    """A cell as plain Python: its lines, the statements that can be read, and the rest."""

    lines: list[str]
    statements: list[ast.stmt]
    unreadable: dict[int, str]  # the text of each statement that cannot, by its first line


def parse(source: str) -> Parsed:
    """Read a cell. A statement in newer syntax, or in none, does not take the others with it.

    >>> cell = parse(">>> x = 7 % 2\\n>>> y = 1 +* 2\\n>>> z = 3")
    >>> [ast.unparse(statement) for statement in cell.statements], cell.unreadable
    (['x = 7 % 2', 'z = 3'], {2: 'y = 1 +* 2'})
    """
    # Older versions of IPython, such as Colab's, take the first line's indent off every line.
    if indent := re.match(r"(?:[ \t]*\n)*([ \t]+)\S", source):
        source = re.sub(f"(?m)^{indent[1]}", "", source)
    with suppress(SyntaxError, RuntimeError):  # then the rest may still be plain Python
        source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call, unused-ignore]
    lines = re.split(r"\r\n|\r|\n", source)
    readable, unreadable = list(lines), {}
    while True:
        try:
            statements = ast.parse("\n".join(readable)).body
            break
        except SyntaxError as error:
            start, end = _statement_around(readable, error.lineno)
            unreadable[start + 1] = "\n".join(readable[start:end])
            readable[start:end] = [""] * (end - start)

    if len(statements) == 1 and (body := _python_inside(statements[0])):
        return parse(body)
    return Parsed(lines, statements, unreadable)


def _statement_around(lines: list[str], number: int | None) -> tuple[int, int]:
    """The slice of lines that holds the top-level statement at a line. It is never all blank."""
    if not number or not "".join(lines[:number]).strip():
        return 0, len(lines)
    starts = [index for index, line in enumerate(lines) if STARTS_STATEMENT.match(line)]
    start = max((index for index in starts if index < number), default=0)
    return start, min((index for index in starts if index >= number), default=len(lines))


def _python_inside(statement: ast.stmt) -> str | None:
    """The body of a cell magic such as %%time, which only wraps ordinary code."""
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(name), _, ast.Constant(str(body))],
            )
        ) if name in HOLD_PYTHON:
            return body
    return None


class Shell:
    """What ``get_ipython()`` gives. It carries out only the magics that an answer can depend on.

    Shell commands and %pip do nothing, since they would change the instructor's computer.
    """

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        """Carry out %%writefile, in the student's own folder."""
        if name in ("writefile", "file"):
            path = _local_path(line)
            path.parent.mkdir(parents=True, exist_ok=True)
            is_appended = not {"-a", "--append"}.isdisjoint(line.split())
            with path.open("a" if is_appended else "w", encoding="utf-8") as file:
                file.write(body)
            # To see a new version, the student would have reloaded it or restarted Python.
            if getattr(sys.modules.get(path.stem), "__file__", None) == str(path.absolute()):
                del sys.modules[path.stem]
            importlib.invalidate_caches()

    def run_line_magic(self, name: str, line: str) -> Any:
        """Carry out %time and %run."""
        if name == "time":
            caller = sys._getframe(1)
            is_value = isinstance(ast.parse(line).body[-1], ast.Expr) and ";" not in line
            return (eval if is_value else exec)(line, caller.f_globals, caller.f_locals)
        if name == "run":
            path = _local_path(line)
            exec(compile(path.read_bytes(), path.name, "exec"), self.user_ns)
        return None

    def system(self, command: str) -> None:
        """Leave a shell command out."""

    def getoutput(self, command: str) -> list[str]:
        """Leave a shell command out, as if it had printed nothing."""
        return []


def _local_path(arguments: str) -> Path:
    """The file that a magic names. One elsewhere on the student's computer is looked for here."""
    path = Path(re.sub(r"(^|\s)--?\w+", "", arguments).strip(" '\""))
    return Path(path.name) if path.anchor or {"..", "~"} & set(path.parts) else path
