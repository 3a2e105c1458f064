"""Turn a solution, written as a typed function, into the text that learners see."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

UNFINISHED = "    raise NotImplementedError  # replace this line with your code\n"


def solution(function: Callable[..., Any]) -> str:
    """The function without its annotations, after the imports that it needs."""
    head, body, names = _split(function)
    modules = {name: function.__globals__.get(name) for name in sorted(names - {"np"})}
    imports = "".join(
        f"import {name}\n" if name == module.__name__ else f"import {module.__name__} as {name}\n"
        for name, module in modules.items()
        if inspect.ismodule(module)
    )
    return f"{imports}\nimport numpy as np\n\n\n{head}{body}".lstrip()


def starter(function: Callable[..., Any]) -> str:
    """The function's first line and docstring, with a body that is left to be written."""
    head, _, _ = _split(function)
    return f"import numpy as np\n\n\n{head}{UNFINISHED}"


def _split(function: Callable[..., Any]) -> tuple[str, str, set[str]]:
    """The plain signature and docstring; the code after them; the names that the code mentions."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef) or not ast.get_docstring(definition):
        raise ValueError(f"Write the solution {function.__name__} with def, and a docstring.")
    lines = text.splitlines(keepends=True)
    names = set()
    for node in ast.walk(definition):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.AnnAssign):
            annotation = f": {ast.get_source_segment(text, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(annotation, "", 1)

    docstring = definition.body[0]
    signature = f"def {definition.name}({', '.join(a.arg for a in definition.args.args)}):\n"
    head = signature + "".join(lines[docstring.lineno - 1 : docstring.end_lineno])
    return head, "".join(lines[docstring.end_lineno :]), names
