"""Find, without running it, which names each cell of a page uses, defines and changes.

The code is followed in the order in which Python would run it, and into a function wherever that
function is used. In doubt, a name counts as used or changed, which costs only time. A change that
cannot be seen from here is caught as it happens, in `session.py`.
"""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from nncourse.cells import habits
from nncourse.cells.habits import RANDOM, SETTINGS

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Effects:
    """What one cell does."""

    uses: dict[str, int] = field(default_factory=dict)  # each name, and the cell that last set it
    sets: set[str] = field(default_factory=set)  # the names that it defines or changes
    imports: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Value:
    """The little that is known of a value before the code runs."""

    objects: frozenset[object] = frozenset()  # a token for each object that it may share data with
    functions: frozenset["Function"] = frozenset()  # those of the page that using it may run
    has_state: bool = False  # whether any use changes it, as with a random generator
    imported: str = ""  # its full name, if it is a module or comes from one


@dataclass
class Scope:
    """The names inside a function, class or comprehension."""

    values: dict[str, Value] = field(default_factory=dict)
    globals: set[str] = field(default_factory=set)
    results: list[Value] = field(default_factory=list)


@dataclass(eq=False)
class Function:
    """A function that the page defines, and the scopes around its definition."""

    name: str
    parameters: list[str]
    body: Sequence[ast.AST]
    scopes: list[Scope]


def either(values: Iterable[Value]) -> Value:
    """A value that may be, or hold, any of these."""
    values = list(values)
    return Value(
        frozenset().union(*(value.objects for value in values)),
        frozenset().union(*(value.functions for value in values)),
        any(value.has_state for value in values),
    )


class Reader(ast.NodeVisitor):
    """Reads a page's cells in order. Visiting an expression gives its `Value`."""

    def __init__(self) -> None:
        self.effects: list[Effects] = []
        self._values: dict[str, Value] = {}
        self._makers: dict[str, int] = {}

    def read(self, tree: ast.Module, seen_to_set: Iterable[str] = ()) -> None:
        """Add the next cell's effects. `seen_to_set` names what it has been seen to set."""
        self._cell = Effects()
        self._defined: set[str] = set()  # surely, by this cell
        self._scopes: list[Scope] = []
        self._branches = 0
        self._followed: dict[tuple[object, ...], Value] = {}
        self._use(SETTINGS)
        with suppress(RecursionError):
            self.visit(tree)
        for name in seen_to_set:
            self._touch(name)
        self._makers |= dict.fromkeys(self._cell.sets, len(self.effects))
        self.effects.append(self._cell)

    # Using, defining and changing

    def _use(self, name: str) -> Value:
        if name in self._makers and name not in self._defined:
            self._cell.uses[name] = self._makers[name]
        return self._values.get(name, Value())

    def _touch(self, name: str) -> None:
        self._use(name)
        self._cell.sets.add(name)

    def _define(self, name: str, value: Value) -> None:
        if self._scopes and name not in self._scopes[-1].globals:
            self._scopes[-1].values[name] = value
            return
        if self._branches or self._scopes:  # this line may not run, and leave the old value
            value = replace(either([value, self._use(name)]), imported=value.imported)
        else:
            self._defined.add(name)
        self._values[name] = replace(value, objects=value.objects | {object()})
        self._cell.sets.add(name)
        if not self._scopes:
            self._followed.clear()

    def _change(self, changed: Value, added: Sequence[Value] = ()) -> None:
        """An object changes under every name that it has, and may keep what is `added`."""
        for name, value in self._values.items():
            if value.objects & changed.objects and not value.imported:
                self._touch(name)
                self._values[name] = replace(value, functions=either([value, *added]).functions)

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._define(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List | ast.Starred):
            for part in [target.value] if isinstance(target, ast.Starred) else target.elts:
                self._assign(part, replace(value, has_state=False))
        elif isinstance(target, ast.Attribute | ast.Subscript):
            if isinstance(target, ast.Subscript):
                self.visit(target.slice)
            owner = self.visit(target.value)
            self._change(owner, [value])
            if owner.imported:
                self._touch(SETTINGS)

    def _visit_all(self, nodes: Iterable[ast.AST | None]) -> list[Value]:
        return [self.visit(node) or Value() for node in nodes if node]

    # Expressions

    def generic_visit(self, node: ast.AST) -> Value:
        parts = either(self._visit_all(ast.iter_child_nodes(node)))
        holders = ast.Tuple | ast.List | ast.Set | ast.Dict | ast.Starred | ast.IfExp | ast.BoolOp
        match node:
            case ast.BinOp(ast.Attribute(), ast.Add(), ast.Attribute()):
                return parts  # two lists, perhaps, such as net.weights + net.biases
        return parts if isinstance(node, holders) else Value(functions=parts.functions)

    def visit_Name(self, node: ast.Name) -> Value:
        local = [scope.values[node.id] for scope in self._scopes if node.id in scope.values]
        value = local[-1] if local else self._use(node.id)
        if value.has_state:
            self._change(value)
        for function in value.functions:
            self._follow(function)
        return value

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        owner: Value = self.visit(node.value)
        if owner.imported:
            return Value(imported=f"{owner.imported}.{node.attr}")
        return Value() if node.attr in habits.PLAIN_ATTRIBUTES else owner

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        whole, _ = self._visit_all([node.value, node.slice])
        return whole

    def visit_ListComp(self, node: Comprehension) -> Value:
        self._scopes.append(Scope())
        for loop in node.generators:
            self._assign(loop.target, replace(self.visit(loop.iter), has_state=False))
            self._visit_all(loop.ifs)
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        items = either(self._visit_all(parts))
        self._scopes.pop()
        return replace(items, has_state=True) if isinstance(node, ast.GeneratorExp) else items

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    # Statements

    def visit_Assign(self, node: ast.Assign) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)) if len(targets) == len(parts):
                values = self._visit_all(parts)
            case _:
                targets, values = node.targets, [self.visit(node.value)] * len(node.targets)
        for target, value in zip(targets, values, strict=True):
            self._assign(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit(node.annotation)
        if node.value:
            self._assign(node.target, self.visit(node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        target, value = self._visit_all([node.target, node.value])
        self._change(target, [value])
        self._assign(node.target, target)

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.visit(target)
            self._assign(target, Value())

    def visit_withitem(self, node: ast.withitem) -> None:
        value = self.visit(node.context_expr)
        if node.optional_vars:
            self._assign(node.optional_vars, value)

    def visit_For(self, node: ast.For) -> None:
        self._assign(node.target, replace(self.visit(node.iter), has_state=False))
        self._visit_all([*node.body, *node.orelse])

    def visit_If(self, node: ast.If | ast.While | ast.Try | ast.Match) -> None:
        self._branches += 1
        self.generic_visit(node)
        self._branches -= 1

    visit_While = visit_Try = visit_Match = visit_If

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Value:
        value: Value = self.visit(node.value)
        self._assign(node.target, value)
        return value

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self._cell.imports.add(alias.name)
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            self._define(alias.asname or module, Value(imported=module))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            imported = f"{node.module}.{alias.name}"
            self._cell.imports.add(imported)
            if alias.name == "*":  # any later name could come from here
                self._touch(SETTINGS)
            else:
                self._define(alias.asname or alias.name, Value(imported=imported))

    # Functions and classes. A function looks names up when it is used, not when it is defined.

    def _function(self, name: str, signature: ast.arguments, body: Sequence[ast.AST]) -> Value:
        defaults = self.visit(signature)
        parameters = [node.arg for node in ast.iter_child_nodes(signature) if type(node) is ast.arg]
        function = Function(name, parameters, body, list(self._scopes))
        return Value(functions=defaults.functions | {function})

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        others = self._visit_all([*node.decorator_list, node.returns])
        function = self._function(node.name, node.args, node.body)
        self._define(node.name, either([function, *others]))

    def visit_Lambda(self, node: ast.Lambda) -> Value:
        value = self._function("", node.args, [ast.Return(node.body)])
        for function in value.functions:
            self._follow(function)
        return value

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        bases = self._visit_all([*node.bases, *node.decorator_list])
        self._scopes.append(Scope())
        self._visit_all(node.body)
        members = self._scopes.pop().values
        self._define(node.name, either([*members.values(), *bases]))
        members.clear()  # methods cannot see these as plain names

    def visit_Global(self, node: ast.Global) -> None:
        if self._scopes:
            self._scopes[-1].globals.update(node.names)

    def visit_Return(self, node: ast.Return | ast.Yield | ast.YieldFrom) -> Value:
        result = either(self._visit_all([node.value]))
        if not isinstance(node, ast.Return):
            result = replace(result, has_state=True)
        if self._scopes:
            self._scopes[-1].results.append(result)
        return Value()

    visit_Yield = visit_YieldFrom = visit_Return

    def _follow(self, function: Function, arguments: tuple[tuple[str, Value], ...] = ()) -> Value:
        """Read a function's body as if it were called here, and give its result."""
        call = (function.body[0], arguments)
        if call not in self._followed:
            self._followed[call] = Value()  # for any call that it makes to itself
            scope = Scope(dict.fromkeys(function.parameters, Value()) | dict(arguments))
            outside, self._scopes = self._scopes, [*function.scopes, scope]
            self._visit_all(function.body)
            self._scopes = outside
            self._followed[call] = either(scope.results)
        return self._followed[call]

    def visit_Call(self, node: ast.Call) -> Value:
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        callee = self.visit(node.func)
        given = self._visit_all(node.args)
        named = {keyword.arg or "": self.visit(keyword.value) for keyword in node.keywords}

        results = []
        for function in callee.functions:
            is_method = function.parameters[:1] == ["self"]
            if is_method and function.name not in (name, "__call__"):
                continue
            in_order = zip(function.parameters, [callee] * is_method + given, strict=False)
            results.append(self._follow(function, (*in_order, *named.items())))
            if function.name == name and not is_method:
                return results[-1]
        return either([*results, self._library_call(name, callee, given, named)])

    def _library_call(
        self, name: str, callee: Value, given: list[Value], named: dict[str, Value]
    ) -> Value:
        if name in habits.CHANGE_THEIR_OWNER:
            self._change(callee, given)
        if name in habits.CHANGE_THEIR_FIRST_ARGUMENT:
            self._change(either(given[:1]))
        if "out" in named:
            self._change(named["out"])
        if habits.CHANGES_SETTINGS.fullmatch(callee.imported):
            self._touch(SETTINGS)
        # Until that generator has a seed, the order of its draws does not matter.
        is_seeded = name == "seed" or RANDOM in self._makers
        if is_seeded and habits.USES_GLOBAL_GENERATOR.fullmatch(callee.imported):
            self._touch(RANDOM)

        inputs = either([callee, *given, *named.values()])
        objects = inputs.objects if name in habits.RETURN_PARTS_OF_THEIR_INPUT else frozenset()
        return Value(objects, inputs.functions, name in habits.RETURN_SOMETHING_WITH_STATE)
