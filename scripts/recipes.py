"""Take a training recipe from the chapter that teaches it, so that it is written only there."""

import ast
from collections.abc import Callable
from typing import Any

import numpy as np

import nncourse as nc
from nnbook.pages import read_page
from nnbook.paths import BOOK


def recipe(chapter: str, name: str) -> Callable[..., nc.Network]:
    """The function `name` of a chapter. Of its cell, only the functions are run."""
    for cell in read_page(BOOK / f"{chapter}.md").walk("code-cell"):
        if f"def {name}(" in cell.text:
            code = ast.parse(cell.text)
            code.body = [part for part in code.body if isinstance(part, ast.FunctionDef)]
            names: dict[str, Any] = {"nc": nc, "np": np}
            exec(compile(code, chapter, "exec"), names)
            return names[name]
    raise LookupError(f"{chapter}.md defines no function called {name}.")
