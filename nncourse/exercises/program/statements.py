"""Pick out the statements that a function needs, and leave behind the learner's trials of it."""

import ast
import dis
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType


@dataclass(frozen=True)
class Statement:
    """One statement at the top level of some code, and the global names that it deals with."""

    text: str
    defines: frozenset[str]
    changes: frozenset[str]  # as `table[0] = 1` and `table.append(1)` change `table`
    uses: frozenset[str]
    is_import: bool  # of a whole module


def read_statements(source: str) -> list[Statement]:
    """The statements of some code. There are none if Python cannot read it."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    try:
        source = _without_stars(source)
        return [_statement(node, source) for node in ast.parse(source).body]
    except (SyntaxError, ValueError):
        return []


def needed_for(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    """The statements that give these names their values, directly or not, in their order.

    >>> code = read_statements("low = 0\\ndef relu(z): return max(z, low)\\nprint(relu(1))")
    >>> [statement.text for statement in needed_for(["relu"], code)]
    ['low = 0', 'def relu(z): return max(z, low)']
    """
    modules = defined_by(s for s in statements if s.is_import)  # calling np.sum changes nothing
    wanted = set(names)
    while True:
        kept = [s for s in statements if wanted & (s.defines | (s.changes - modules))]
        if used_by(kept) <= wanted:
            return kept
        wanted |= used_by(kept)


def defined_by(statements: Iterable[Statement]) -> set[str]:
    """Every name that the statements define."""
    return {name for statement in statements for name in statement.defines}


def used_by(statements: Iterable[Statement]) -> set[str]:
    """Every global name that the statements look up."""
    return {name for statement in statements for name in statement.uses}


def _without_stars(source: str) -> str:
    """Spell out `from numpy import *`, which would replace `min` and `sum` for the whole file."""
    tree = ast.parse(source)
    names = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            module = sys.modules.get(node.module or "")
            offered = getattr(module, "__all__", dir(module))
            if used := ", ".join(name for name in names if name in offered):
                star = ast.get_source_segment(source, node) or ""
                return _without_stars(source.replace(star, f"from {node.module} import {used}"))
    return source


def _statement(node: ast.stmt, source: str) -> Statement:
    code = compile(ast.Module([node], []), "<statement>", "exec")
    defines = {i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME"}
    is_import = isinstance(node, ast.Import)

    text = ast.get_source_segment(source, node) or ""
    changes: Iterable[str] = ()
    if isinstance(node, ast.FunctionDef | ast.ClassDef):  # whole lines, with any last comment
        first = min(part.lineno for part in [node, *node.decorator_list])
        text = "\n".join(source.split("\n")[first - 1 : node.end_lineno])
    else:
        changes = _changed(node)
    return Statement(
        text, frozenset(defines), frozenset(changes), frozenset(_used(code)), is_import
    )


def _used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _used(instruction.argval)


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(value=ast.Name(name), ctx=ast.Store())
                | ast.Attribute(value=ast.Name(name), ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                yield name
