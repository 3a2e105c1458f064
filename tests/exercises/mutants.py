"""Make every small change to a solution, one at a time, and run the result safely."""

import ast
import sys

import numpy as np

from nncourse.exercises.catalogue import available_to

FILENAME = "<mutant>"
MOST_LINES = 100_000  # in one call; a mutant that runs more is taken to loop for ever

OPERATORS = {
    ast.Add: ["-", "*"],
    ast.Sub: ["+"],
    ast.Mult: ["/", "+"],
    ast.Div: ["*", "//"],
    ast.Pow: ["*"],
    ast.MatMult: ["*"],
}
COMPARISONS = {
    ast.Lt: ["<=", ">", "!="],
    ast.LtE: ["<", ">=", "=="],
    ast.Gt: [">=", "<", "!="],
    ast.GtE: [">", "<=", "=="],
    ast.Eq: ["!=", ">=", "<="],
    ast.NotEq: ["==", ">", "<"],
}
# Each function is replaced by the others in its group.
GROUPS = [
    ("sum", "mean", "max", "min"),
    ("mean", "median"),
    ("argmax", "argmin"),
    ("maximum", "minimum"),
    ("ceil", "floor"),
    ("std", "var"),
    ("sort", "unique"),
    ("ones", "zeros"),
    ("exp", "exp2"),
    ("log", "log2", "log1p"),
]


def _on_floats(change):
    def apply(value):
        is_float = isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f"
        return change(value) if is_float else value

    return apply


# Each is applied to every value that a solution stores or returns.
DISTORTIONS = {
    "_round": _on_floats(lambda x: np.round(x, 6)),
    "_flush": _on_floats(lambda x: x * (abs(x) > 1e-8)),
    "_cap": _on_floats(lambda x: np.clip(x, -1e6, 1e6)),
}


def mutants(solution):
    """Yield a description and the source text of each mutant."""
    solution = ast.unparse(ast.parse(solution))  # without comments, and a statement to a line
    lines = solution.splitlines()
    function = ast.parse(solution).body[-1]
    seen = {solution}
    for statement in function.body[1:]:
        for node, text in _changes(statement):
            number = node.lineno - 1
            old = lines[number].encode()
            new = old[: node.col_offset] + text.encode() + old[node.end_col_offset :]
            source = "\n".join([*lines[:number], new.decode(), *lines[number + 1 :]])
            if source not in seen:
                seen.add(source)
                yield new.decode().strip(), source


def _changes(statement):
    """Pairs of a node, and a text to put in its place."""
    for node in ast.walk(statement):
        yield from ((node, text) for text in _replacements(node))
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            for value in node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]:
                value = value.elt if isinstance(value, ast.ListComp) else value
                yield from ((value, f"{name}({_text(value)})") for name in DISTORTIONS)


def _replacements(node):
    """The texts that might stand in this node's place."""
    if isinstance(node, ast.Break | ast.Continue):
        yield "pass"
    elif isinstance(node, ast.AugAssign):
        for operator in [*OPERATORS.get(type(node.op), []), ""]:
            yield f"{ast.unparse(node.target)} {operator}= {ast.unparse(node.value)}"
    elif isinstance(node, ast.expr):
        yield from (f"({text})" for text in _expressions(node))


def _expressions(node):
    if isinstance(node, ast.BinOp):
        left, right = _text(node.left), _text(node.right)
        yield from (f"{left} {operator} {right}" for operator in OPERATORS.get(type(node.op), []))
        yield from (left, right)
        if isinstance(node.op, ast.Div):
            yield f"{left} / ({right} + 1e-8)"
        if isinstance(node.op, ast.Pow):
            yield f"abs({left})"
    elif isinstance(node, ast.Compare):
        yield from _comparisons(node)
    elif isinstance(node, ast.UnaryOp):
        yield _text(node.operand)
    elif isinstance(node, ast.Constant):
        yield from map(repr, _constants(node.value))
    elif isinstance(node, ast.Attribute):
        owner = _text(node.value)
        if node.attr == "T":
            yield owner
        for group in GROUPS:
            if node.attr in group:
                yield from (f"{owner}.{other}" for other in group if other != node.attr)
    elif isinstance(node, ast.Call):
        yield from _calls(node)
    if isinstance(node, ast.BinOp | ast.Call):
        yield f"abs({_text(node)})"


def _comparisons(node):
    terms = [_text(term) for term in (node.left, *node.comparators)]
    for i, operator in enumerate(node.ops):
        for symbol in COMPARISONS.get(type(operator), []):
            others = [_pair(terms[j], op, terms[j + 1]) for j, op in enumerate(node.ops) if j != i]
            yield " and ".join([f"{terms[i]} {symbol} {terms[i + 1]}", *others])
    if len(terms) == 2:
        left, right = terms
        for slack in ("+ 1e-8", "- 1e-8"):
            yield _pair(left, node.ops[0], f"({right} {slack})")
        yield f"{_text(node)} & ~np.isclose({left}, {right})"
        yield f"{_text(node)} | np.isclose({left}, {right})"


def _calls(node):
    function, arguments = _text(node.func), [_text(argument) for argument in node.args]
    keywords = [ast.unparse(keyword) for keyword in node.keywords]
    for dropped in keywords:  # such as axis=0
        yield f"{function}({', '.join(arguments + [k for k in keywords if k != dropped])})"
    if len(arguments) == 1:
        yield arguments[0]
        if function.endswith(("sqrt)", "log)")):
            yield f"{function}({arguments[0]} + 1e-8)"
        if function.endswith("ceil)"):
            yield from (f"round({arguments[0]})", f"int({arguments[0]}) + 1")
    if len(arguments) == 2 and not keywords:
        yield f"{function}({arguments[1]}, {arguments[0]})"


def _constants(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    if isinstance(value, float):
        return [value * 0.99, value * 10, value + 1, 0.0]
    return []


def _pair(left, operator, right):
    return ast.unparse(ast.Compare(ast.Name(left), [operator], [ast.Name(right)]))


def _text(node):
    return ast.unparse(node) if isinstance(node, ast.Starred) else f"({ast.unparse(node)})"


def define(exercise, source):
    """The function that the source defines. It raises an error if it runs too many lines."""
    namespace = DISTORTIONS | {
        other.function_name: other.function for other in available_to(exercise)
    }
    exec(compile(source, FILENAME, "exec"), namespace)

    def limited(*arguments):
        lines = 0

        def count(frame, event, _):
            nonlocal lines
            lines += 1
            if lines > MOST_LINES:
                raise TimeoutError("The mutant loops.")
            return count if frame.f_code.co_filename == FILENAME else None

        tracer = sys.gettrace()
        sys.settrace(count)
        try:
            return namespace[exercise.function_name](*arguments)
        finally:
            sys.settrace(tracer)

    return limited
