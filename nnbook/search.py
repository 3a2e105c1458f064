"""Publish the search page and `search.json`, which `web/search/` reads.

Sphinx's own search knows only which pages hold a word, and cuts its snippets out of their HTML.
Ours has an entry for each section, exercise, glossary term and documented object.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.typing import ExtensionMetadata


@dataclass
class Entry:
    """One place that a search can lead to."""

    url: str
    page: str
    title: str
    text: str = ""  # the prose, from which snippets are cut
    unshown: str = ""  # words in code and folds, which are found but would make poor snippets
    bold: list[str] = field(default_factory=list)  # the terms that it introduces
    taught_in: list[str] = field(default_factory=list)  # the pages that a glossary term links to


def prose(node: nodes.Node) -> str:
    """A node's words, with maths marked for MathJax, and without HTML or pictures."""
    if isinstance(node, nodes.Text):
        return re.sub(r"\s+", " ", node.astext())
    if isinstance(node, nodes.math):
        return rf"\({' '.join(node.astext().split())}\)"
    if isinstance(node, nodes.raw | nodes.image):
        return ""
    return "".join(map(prose, node.children))


def is_exercise(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and "nn-exercise" in node["classes"]


class PageReader:
    """Splits one page into `entries`."""

    def __init__(self, url: str, page: str) -> None:
        self.url, self.page = url, page
        self.entries: list[Entry] = []
        self.open_folds = 0

    def read(self, node: nodes.Node, entry: Entry) -> None:
        """Add `node` to `entry`, unless it deserves an entry of its own."""
        if isinstance(node, nodes.section) or (is_exercise(node) and node["ids"]):
            self._add(node, node[0], node.children[1:])
        elif isinstance(node, addnodes.desc) and node[0]["ids"]:
            self._add(node[0], nodes.Text(node[0]["ids"][0]), node.children[1:])
        elif isinstance(node, addnodes.glossary):
            for item in node.findall(nodes.definition_list_item):
                self._add_terms(item)
        elif isinstance(node, nodes.raw):
            self.open_folds += node.astext().count("<details") - node.astext().count("</details")
        elif isinstance(node, nodes.math_block):
            entry.text += "… " * (not self.open_folds)
        elif isinstance(node, nodes.TextElement):
            self._add_text(node, entry)
        else:
            for child in node.children:
                self.read(child, entry)

    def _add(self, target: nodes.Element, title: nodes.Node, body: list[nodes.Node]) -> Entry:
        entry = Entry(f"{self.url}#{target['ids'][0]}", self.page, prose(title))
        self.entries.append(entry)
        for node in body:
            self.read(node, entry)
        entry.text = entry.text.strip()
        entry.unshown = " ".join(sorted(set(re.findall(r"\w+", entry.unshown))))
        return entry

    def _add_terms(self, item: nodes.definition_list_item) -> None:
        *terms, definition = item.children
        links = (link.get("refuri", "") for link in definition.findall(nodes.reference))
        pages = [urljoin(self.url, link).partition("#")[0] for link in links if ".html" in link]
        for term in terms:
            self._add(term, term, [definition]).taught_in = pages

    def _add_text(self, block: nodes.TextElement, entry: Entry) -> None:
        if self.open_folds or isinstance(block, nodes.FixedTextElement):
            entry.unshown += f" {prose(block)}"
            return
        text = prose(block).strip()
        # Table cells and the titles of boxes have no full stop to part them from what follows.
        entry.text += f"{text} " if text.endswith((*".,:;?!", r"\)")) or not text else f"{text} · "
        entry.bold += map(prose, block.findall(nodes.strong))


def kept_entries(app: Sphinx, docname: str) -> Path:
    """Where a page's entries wait, since a later build may not write that page again."""
    return Path(app.doctreedir, f"{docname}.search.json")


def index_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    reader = PageReader(app.builder.get_target_uri(docname), prose(app.env.titles[docname]))
    reader.read(doctree, Entry("", "", ""))  # whatever comes before the title is left out
    entries = [asdict(entry) for entry in reader.entries]
    kept_entries(app, docname).write_text(json.dumps(entries), "utf-8")


def publish(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    paths = [kept_entries(app, docname) for docname in sorted(app.env.found_docs)]
    entries = [entry for path in paths for entry in json.loads(path.read_text("utf-8"))]
    Path(app.outdir, "search.json").write_text(json.dumps(entries, ensure_ascii=False), "utf-8")
    mathjax = {"path": app.config.mathjax_path, "config": app.config.mathjax3_config}
    yield "search", {"title": "Search", "mathjax": mathjax}, "search.html"


def turn_off_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", turn_off_sphinx_search)
    app.connect("doctree-resolved", index_page)
    app.connect("html-collect-pages", publish)
    return {"parallel_read_safe": True}
