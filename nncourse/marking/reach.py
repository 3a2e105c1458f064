"""Find the global names that a function or a statement depends on, without running it."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType
from typing import Any

from nncourse.exercises.errors import is_learners

MISSING = object()


def reach(names: Iterable[str], namespace: dict[str, Any]) -> dict[str, Any]:
    """These names, and all that the student's functions among them mention, with their values.

    Attributes count as names too, so it finds a little too much. An unbound name is `MISSING`.

    >>> namespace = {}
    >>> exec("SLOPE = 2\\ndef line(x): return SLOPE * x\\ndef f(x): return line(x)", namespace)
    >>> sorted(reach(["f"], namespace))
    ['SLOPE', 'f', 'line']
    """
    found: dict[str, Any] = {}
    waiting = [(name, namespace) for name in names]
    while waiting:
        name, where = waiting.pop()
        if name not in found:
            found[name] = where.get(name, MISSING)
            for function in _functions(found[name], depth=3):
                waiting += [(used, function.__globals__) for used in _names(function.__code__)]
    return found


def names_read(statement: ast.stmt) -> set[str]:
    """The names that running a statement may look up. A function's body is not run yet."""
    if isinstance(statement, ast.FunctionDef):
        return _named([*statement.decorator_list, statement.args], ast.Load)
    if isinstance(getattr(statement, "value", None), ast.Lambda):
        return set()
    return _named([statement], ast.Load)


def names_bound(statement: ast.stmt) -> set[str]:
    """The names that a statement may set. It holds "*" if they could be any."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    bound = _named([statement], ast.Store)
    for node in ast.walk(statement):
        match node:
            case ast.alias():
                bound.add((node.asname or node.name).partition(".")[0])
            case ast.FunctionDef():
                bound.add(node.name)
            case ast.Call(ast.Name("exec") | ast.Attribute(attr="run_line_magic")):
                bound.add("*")
    return bound


def _named(trees: Iterable[ast.AST], use: type[ast.expr_context]) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _functions(value: Any, depth: int) -> Iterator[Any]:
    """The student's functions in a value: itself, its methods, or what it wraps."""
    inner: list[Any] = []
    if inspect.isfunction(value):
        if is_learners(value.__code__, value.__globals__):
            yield value
            inner = [getattr(value, "__wrapped__", None)]
    elif isinstance(value, partial):
        inner = [value.func]
    elif inspect.isclass(value) and value.__module__ == "__main__":
        inner = list(vars(value).values())
    elif callable(value):
        inner = [inspect.getattr_static(value, "__wrapped__", None), type(value)]
    for item in inner if depth else []:
        yield from _functions(item, depth - 1)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
