"""Which cells of a page depend on which."""

import ast
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from nncourse.cells.names import Effects, Reader

PLOTTING = ("matplotlib", "mpl_toolkits", "nncourse.plots")


@dataclass(frozen=True)
class Cell:
    """A code cell, as the reader has it now."""

    code: str
    original: str = ""  # the book's code, whose names stand in while `code` cannot be parsed
    seen_to_set: tuple[str, ...] = ()  # names that this code changed in ways that it does not show


class Graph:
    """The cells of a page in reading order, each known by its index.

    >>> graph = Graph([Cell("x = 1"), Cell("y = 2"), Cell("x += 1"), Cell("print(x)")])
    >>> graph.needs(3), graph.ancestors(3)
    ([2], [0, 2])
    """

    def __init__(self, cells: Iterable[Cell]) -> None:
        self.cells = list(cells)
        reader = Reader()
        for cell in self.cells:
            tree = _parse(cell.code) or _parse(cell.original) or ast.Module([], [])
            reader.read(tree, cell.seen_to_set)
        self.effects: list[Effects] = reader.effects
        self._ancestors: list[set[int]] = []
        for index in range(len(self.cells)):
            needs = self.needs(index)
            self._ancestors.append(set(needs).union(*(self._ancestors[need] for need in needs)))

    def needs(self, index: int) -> list[int]:
        """The cells whose names this one uses."""
        return sorted(set(self.effects[index].uses.values()))

    def ancestors(self, index: int) -> list[int]:
        """Every cell that must run before this one."""
        return sorted(self._ancestors[index])

    def maker(self, name: str, before: int) -> int | None:
        """The last cell to set a name, of those before the given one."""
        return max((i for i in range(before) if name in self.effects[i].sets), default=None)

    def imports_matplotlib(self, index: int) -> bool:
        """Whether the cell itself imports what the browser does not have."""
        return any(name.startswith(PLOTTING) for name in self.effects[index].imports)


def is_python(code: str) -> bool:
    """Whether Python can parse the code. It cannot parse a notebook's %magics."""
    return _parse(code) is not None


@lru_cache(maxsize=256)
def _parse(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
