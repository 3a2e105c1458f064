"""Run cells in any order, with the results that running the page from the top would give.

A cell sees only the names that it uses, each as the cell above that last set it left it. Those
values are kept from one run to the next. A value that has changed since, such as a generator that
has been drawn from, is made again by running its cell again.
"""

from dataclasses import dataclass, replace
from typing import Any

from nncourse.cells.fingerprint import fingerprint
from nncourse.cells.graph import Graph
from nncourse.cells.running import Shown, cell_builtins, execute


@dataclass
class Kept:
    """What a cell left behind when it ran."""

    recipe: list[tuple[int, str]]  # its code, and that of the cells that it depends on
    values: dict[str, Any]
    fingerprints: dict[str, int | None]
    spoilt: set[str]  # the names whose values have changed since


class Session:
    """What has been run on one page."""

    def __init__(self) -> None:
        self._kept: dict[int, Kept] = {}
        self._builtins = cell_builtins()
        self._namespace: dict[str, Any] = {}  # just one, as functions remember where they were made

    def plan(self, graph: Graph, target: int) -> list[int]:
        """The cells to run, in order, which end with `target`."""
        planned = {target}
        while True:
            missing = {
                maker
                for index in planned
                for name, maker in graph.effects[index].uses.items()
                if not self._has(graph, maker, name) or planned & set(graph.ancestors(maker))
            }
            if missing <= planned:
                return sorted(planned)
            planned |= missing

    def run(self, graph: Graph, index: int) -> tuple[Shown, tuple[str, ...]]:
        """Run the first cell of a plan. Also gives the cell's `seen_to_set`, brought up to date."""
        cell, effects = graph.cells[index], graph.effects[index]
        # What was built on this cell's old objects would not share anything with its new ones.
        for other, kept in list(self._kept.items()):
            if index in dict(kept.recipe):
                del self._kept[other]

        given = {"__name__": "__main__", "__builtins__": self._builtins}
        for name, maker in effects.uses.items():
            if name in self._kept[maker].values:
                given[name] = self._kept[maker].values[name]
        self._namespace.clear()
        self._namespace.update(given)
        shown = execute(cell.code, f"<cell {index}>", self._namespace)

        changed = self._find_changes(graph, index)
        bound = {
            name: value
            for name, value in self._namespace.items()
            if not name.startswith("__") and (name not in given or value is not given[name])
        }
        unforeseen = (changed.keys() | bound.keys()) - effects.sets
        seen_to_set = tuple(sorted({*cell.seen_to_set, *unforeseen}))
        if unforeseen:
            cells = list(graph.cells)
            cells[index] = replace(cell, seen_to_set=seen_to_set)
            graph = Graph(cells)
        if not shown.error:
            self._keep(graph, index, changed | self._namespace)
        return shown, seen_to_set

    def _has(self, graph: Graph, maker: int, name: str) -> bool:
        kept = self._kept.get(maker)
        return kept is not None and kept.recipe == _recipe(graph, maker) and name not in kept.spoilt

    def _keep(self, graph: Graph, index: int, names: dict[str, Any]) -> None:
        values = {name: names[name] for name in graph.effects[index].sets if name in names}
        fingerprints = {name: fingerprint(value) for name, value in values.items()}
        self._kept[index] = Kept(_recipe(graph, index), values, fingerprints, set())

    def _find_changes(self, graph: Graph, index: int) -> dict[str, Any]:
        """Mark every kept value that this cell has changed. Gives those that come before it."""
        changed = {}
        for maker, kept in self._kept.items():
            for name in kept.values.keys() - kept.spoilt:
                before = kept.fingerprints[name]
                if before is None:
                    has_changed = graph.effects[index].uses.get(name) == maker
                else:
                    has_changed = fingerprint(kept.values[name]) != before
                if has_changed:
                    if graph.maker(name, before=index) == maker and self._has(graph, maker, name):
                        changed[name] = kept.values[name]
                    kept.spoilt.add(name)
        return changed


def _recipe(graph: Graph, index: int) -> list[tuple[int, str]]:
    return [(i, graph.cells[i].code) for i in [*graph.ancestors(index), index]]
