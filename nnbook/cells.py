"""Mark the code cells that a reader can run, and end each chapter with a scratch cell.

`web/cells` brings them to life. It reads their code from the page, which so holds no second copy.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block as Directive
from nnbook.callouts import html
from nnbook.pages import Block, Page, parse_page, read_page
from nncourse.cells.graph import Cell, Graph, is_python

ABSENT = {"remove-cell", "remove-input", "remove_cell", "remove_input"}
FOLDED = {"hide-cell", "hide-input"}

SECTION = "\n\n## Scratch cell\n\n:::{scratch-cell}\n:::\n"
INTRODUCTION = """<p>Try anything here. You can use the names from this chapter’s cells.
To draw an array, write <code class="literal">quick_plot(y)</code> or
<code class="literal">quick_plot(x, y)</code>.</p>"""
SCRATCH = "import numpy as np\n\nquick_plot(np.arange(10) ** 2)"


@dataclass
class PageCell:
    """A code cell whose code is in the page."""

    block: Block
    name: str  # what a reader's edit is saved under
    needs: list[int]  # the earlier cells in the page that it depends on, by index
    obstacle: str  # why it cannot run in the browser, if it cannot

    @property
    def is_visible(self) -> bool:
        return not FOLDED & set(self.block.tags)


def cells_of(page: Page) -> list[PageCell]:
    """The cells of a page as the site has them: without those whose code is removed."""
    blocks = _code_cells(page)
    graph = Graph(Cell(block.text) for block in blocks)
    present = [i for i, block in enumerate(blocks) if _is_present(block)]
    obstacles: list[str] = []
    for i, block in enumerate(blocks):
        if graph.imports_matplotlib(i):
            obstacle = f"line {block.line} imports matplotlib"
        elif "skip-execution" in block.tags or not is_python(block.text):
            obstacle = f"line {block.line} is skipped, or is not plain Python"
        elif i not in present:
            obstacle = f"line {block.line} is removed from the page"
        else:
            uses = sorted(graph.effects[i].uses.items(), key=lambda use: (-use[1], use[0]))
            chains = (
                f"line {block.line} takes `{name}` from line {blocks[maker].line}; "
                + obstacles[maker]
                for name, maker in uses
                if obstacles[maker]
            )
            obstacle = next(chains, "")
        obstacles.append(obstacle)

    names = _names([blocks[i].text.strip() for i in present])
    return [
        PageCell(
            blocks[i],
            name,
            [present.index(need) for need in graph.ancestors(i) if need in present],
            obstacles[i],
        )
        for i, name in zip(present, names, strict=True)
    ]


def _code_cells(page: Page) -> list[Block]:
    return [block for block in page.blocks if block.kind == "code-cell"]


def _is_present(block: Block) -> bool:
    is_removed = block.options.get("mystnb", {}).get("remove_code_source")
    return not is_removed and not ABSENT & set(block.tags)


def _names(codes: list[str]) -> list[str]:
    """Cells are named after their code, so an edit follows a cell that moves, and finds no other.

    Cells with the same code are told apart by the cell before each.
    """
    names = [""]
    for code in codes:
        text = code if codes.count(code) == 1 else names[-1] + code
        names.append(hashlib.sha256(text.encode()).hexdigest()[:10])
    return names[1:]


def _opening(page_name: str, cell: PageCell) -> str:
    attributes = f'class="nn-code" data-needs="{" ".join(map(str, cell.needs))}"'
    if cell.obstacle:
        attributes += " data-book-only"
    elif cell.is_visible:
        attributes += f' data-cell="{page_name}/{cell.name}" data-state="static"'
    return f"<div {attributes}>"


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    inputs = [node for node in doctree.findall(nodes.container) if "cell_input" in node["classes"]]
    if not inputs:
        return
    for node, cell in zip(inputs, cells_of(read_page(path)), strict=True):
        whole = node.parent
        place = whole.parent.index(whole)
        whole.parent.insert(place + 1, html("</div>"))
        whole.parent.insert(place, html(_opening(path.stem, cell)))


class ScratchCell(Directive):
    def run(self) -> list[nodes.Node]:
        name = f"{Path(self.env.docname).name}/scratch"
        opening = f'<div class="nn-code" data-needs="" data-cell="{name}" data-state="static">'
        return [
            html(f'{INTRODUCTION}{opening}<div class="cell"><div class="cell_input">'),
            nodes.literal_block(SCRATCH, SCRATCH, language="python"),
            html("</div></div></div>"),
        ]


def append_scratch_cell(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if "{code-cell}" not in source[0]:  # most pages, which then need not be parsed
        return
    if any(map(_is_present, _code_cells(parse_page(source[0], path)))):
        source[0] += SECTION


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("scratch-cell", ScratchCell)
    app.connect("source-read", append_scratch_cell)
    app.connect("doctree-read", mark_cells)
    return {"parallel_read_safe": True}
