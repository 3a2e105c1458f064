"""Run one cell as a notebook would, and collect what it shows."""

import ast
import io
import linecache
import pprint
import tokenize
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from typing import Any, NoReturn

from nncourse.drawing import Figure, Panel, quick_plot
from nncourse.exercises.errors import YOUR_CODE, Unavailable, describe
from nncourse.exercises.output import Output, captured
from nncourse.exercises.page import page_builtins

MOST_FIGURES = 20
NO_MATPLOTLIB = (
    "matplotlib does not run in the page. To draw an array here, write quick_plot(y) or "
    "quick_plot(x, y). For matplotlib, use the chapter's notebook."
)


@dataclass
class Shown:
    """What goes under a cell."""

    output: str = ""  # what it printed, and then the value of its last line
    figures: list[str] = field(default_factory=list)  # as SVG
    error: str = ""

    def display(self, *values: object) -> None:
        """Show values, as the function of this name does in a notebook."""
        for value in values:
            if isinstance(value, Panel):
                value = Figure(value, description="A figure drawn by this cell.")
            if not isinstance(value, Figure):
                print(pprint.pformat(value, sort_dicts=False) if _is_plain(value) else repr(value))
            elif len(self.figures) < MOST_FIGURES:
                self.figures.append(value.svg())
            else:
                raise Unavailable(f"A cell can show at most {MOST_FIGURES} figures.")


class _Errors(io.StringIO):
    """Standard error. A progress bar, which rewrites its line, shows only while the cell runs."""

    def __init__(self, output: Output) -> None:
        super().__init__()
        self._output, self._is_in_bar = output, False

    def write(self, text: str) -> int:
        if text.startswith("\r"):
            self._is_in_bar = True
            self._output.mention(text[1:])
        elif text:
            self._output.write(text.removeprefix("\n") if self._is_in_bar else text)
            self._is_in_bar = False
        return len(text)


def execute(code: str, filename: str, namespace: dict[str, Any]) -> Shown:
    """Run code in a namespace, whose `__builtins__` must come from `cell_builtins`."""
    shown = Shown()
    namespace["__builtins__"]["display"] = shown.display
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    with captured(live=True) as output, redirect_stderr(_Errors(output)):
        try:
            compile(code, YOUR_CODE, "exec")  # under this name, a syntax error is explained
            tree = ast.parse(code)
            last = tree.body[-1] if tree.body else None
            if isinstance(last, ast.Expr) and not _ends_with_semicolon(code):
                exec(compile(ast.Module(tree.body[:-1], []), filename, "exec"), namespace)
                value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
                if value is not None:
                    shown.display(value)
            else:
                exec(compile(tree, filename, "exec"), namespace)
        except BaseException as error:
            shown.error = NO_MATPLOTLIB if _wants_matplotlib(error) else describe(error, code)
    shown.output = output.text()
    return shown


def cell_builtins() -> dict[str, Any]:
    """The names that every cell has without an import."""
    return page_builtins() | {"input": _no_input, "quick_plot": quick_plot}


def _no_input(*_: object) -> NoReturn:
    raise Unavailable("input() does not work here. Write the value in the code.")


def _is_plain(value: object) -> bool:
    """Whether it is a container with no arrays in it, which reads best with its lines wrapped."""
    return isinstance(value, list | tuple | dict | set) and "\n" not in repr(value)


def _ends_with_semicolon(code: str) -> bool:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    words = [t.string for t in tokens if t.string.strip() and t.type != tokenize.COMMENT]
    return words[-1] == ";"


def _wants_matplotlib(error: BaseException) -> bool:
    if isinstance(error, ModuleNotFoundError):
        return str(error.name).partition(".")[0] in ("matplotlib", "mpl_toolkits", "pylab")
    return isinstance(error, NameError) and error.name in ("plt", "plots")
