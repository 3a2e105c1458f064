"""Code on a slide, and what a chapter's cell printed or drew when the book was built."""

import json
from html import escape
from textwrap import dedent
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from nnbook.pages import Block, Page
from nnbook.slides.deck import Edition


def line_with(lines: list[str], text: str) -> int:
    """The index of the first line that holds the text."""
    for index, line in enumerate(lines):
        if text in line:
            return index
    raise LookupError(f"No line of the code has `{text}`.")


def excerpt(code: str, start: str, end: str) -> str:
    """From the first line that holds `start`, to the next that holds `end`. Either may be empty."""
    lines = code.splitlines()
    lines = lines[line_with(lines, start) :]
    if end:
        lines = lines[: line_with(lines, end) + 1]
    return dedent("\n".join(lines)).strip("\n")


def listing(code: str, language: str, marks: dict[int, str]) -> str:
    """Coloured code. At each step in `marks`, the line with that step's text is lit."""
    lexer = get_lexer_by_name(language or "text", stripnl=False)
    coloured = highlight(code, lexer, HtmlFormatter(nowrap=True)).splitlines()
    for step, text in marks.items():
        index = line_with(code.splitlines(), text)
        opening = f'<span class="fragment custom nn-line" data-fragment-index="{step}">'
        coloured[index] = f"{opening}{coloured[index]}</span>"
    markup = "\n".join(coloured)
    return f'<div class="nn-listing"><pre>{markup}</pre></div>'


def printed(page: Page, cell: Block, edition: Edition) -> str:
    """A cell's text output. It is empty if the chapter was not run."""
    outputs = _outputs(page, cell, edition)
    streams = [output["text"] for output in outputs if output.get("name") == "stdout"]
    results = [each["data"]["text/plain"] for each in outputs if "execution_count" in each]
    # With `nb_merge_streams`, the first stream has the others' text added to it.
    text = "".join(line for lines in streams[:1] + results for line in lines)
    return text and f'<div class="nn-printed"><pre>{escape(text.rstrip())}</pre></div>'


def _outputs(page: Page, cell: Block, edition: Edition) -> list[dict[str, Any]]:
    if edition.executed is None:
        return []
    notebook = json.loads((edition.executed / f"{page.path.stem}.ipynb").read_bytes())
    cells = [each for each in notebook["cells"] if each["cell_type"] == "code"]
    return list(cells[list(page.walk("code-cell")).index(cell)]["outputs"])
