"""What `web/cells` calls. Arguments and results are JSON.

`cells` lists every cell of the page, each with the fields of a `Cell` and with `can_run`.
"""

from functools import lru_cache
from typing import Any

from nncourse.cells.graph import Cell, Graph
from nncourse.cells.habits import RANDOM, SETTINGS
from nncourse.cells.session import Session

Cells = list[dict[str, Any]]

_session = Session()
_cached_graph = lru_cache(maxsize=4)(Graph)


def warm_up() -> None:
    """Load whatever a run needs."""
    Session().run(Graph([Cell("import numpy.random\n[]")]), 0)


def ancestors(cells: Cells) -> list[list[int]]:
    """For each cell, all those that it depends on."""
    runnable, whole = _graph(cells), _graph(cells, whole=True)
    graphs = [runnable if cell["can_run"] else whole for cell in cells]
    return [graph.ancestors(index) for index, graph in enumerate(graphs)]


def plan(cells: Cells, target: int) -> list[int]:
    """The cells to run, in order, which end with `target`."""
    return _session.plan(_graph(cells), target)


def advance(cells: Cells, target: int) -> dict[str, Any]:
    """Run the first cell of the plan. If `alters_python`, the next plan needs a fresh Python."""
    graph = _graph(cells)
    index = plan(cells, target)[0]
    shown, seen_to_set = _session.run(graph, index)
    cells[index]["seen_to_set"] = seen_to_set
    return vars(shown) | {
        "index": index,
        "ancestors": _graph(cells).ancestors(index),
        "seen_to_set": seen_to_set,
        "alters_python": bool(graph.effects[index].sets & {SETTINGS, RANDOM}),
        "plan": plan(cells, target),
    }


def _graph(cells: Cells, whole: bool = False) -> Graph:
    """Unless `whole`, cells that cannot run are empty, so that no other takes a name from them."""
    return _cached_graph(
        tuple(
            Cell(cell["code"], cell["original"], tuple(cell["seen_to_set"]))
            if whole or cell["can_run"]
            else Cell("")
            for cell in cells
        )
    )
