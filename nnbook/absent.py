"""Turn references to what an edition has cut into plain text.

Each is looked up in the cut page's source. One that is not there is a mistake, and is reported
as in the whole book.
"""

from pathlib import Path

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util import docname_join, logging
from sphinx.util.typing import ExtensionMetadata

from nnbook.glossary import entries_of, term_key
from nnbook.notebooks.citations import cite
from nnbook.pages import Page, chapter_number, read_cut
from nnbook.paths import BOOK

logger = logging.getLogger(__name__)

# These pages describe the course, so they lose the rows and items that are about cut pages alone.
OVERVIEWS = ("book/index", "book/instructors")


class Absent:
    """What can be referred to in the cut pages."""

    def __init__(self, pages: list[Page], dropped_terms: list[str]) -> None:
        self.pages = {f"{BOOK.name}/{page.path.stem}": page for page in pages}
        self.labels = {b.label.lower(): (p, b) for p in pages for b in p.walk() if b.label}
        entries = [entry for page in pages for entry in entries_of(page)]
        self.terms = set(dropped_terms).union(*(entry.terms for entry in entries))
        self.has_references = any(block for page in pages for block in page.walk("bibliography"))

    def name_of(self, link: pending_xref) -> str | None:
        """What the link would have called its target, or None unless that target is absent."""
        kind, target = link["reftype"], link["reftarget"]
        if link["refdomain"] == "cite":
            return self._citation(target, kind.startswith("t")) if self.has_references else None
        if kind == "term":
            return link.astext() if term_key(target) in self.terms else None
        if link["refdomain"] == "doc":
            return self._heading(target, link["reftargetid"])
        if kind in ("eq", "numref", "ref", "myst") and target.lower() in self.labels:
            page, block = self.labels[target.lower()]
            if kind in ("eq", "numref") or block.kind == "math":
                return block.numbered_name
            return _plain(page, block.caption or block.argument or block.text)
        if kind in ("doc", "myst"):
            return self._heading(docname_join(link["refdoc"], target), None)
        return None

    def text_for(self, link: pending_xref) -> list[nodes.Node] | None:
        """What takes the link's place, or None if it stays."""
        name = self.name_of(link)
        if name is None:
            return None
        if not link.get("refexplicit") or link["refdomain"] == "cite":
            return [nodes.Text(name)]
        if link["reftype"] == "numref":
            number = self.labels[link["reftarget"].lower()][1].number
            return [nodes.Text(link.astext().replace("%s", number).replace("{number}", number))]
        return list(link[0].children)

    def _heading(self, docname: str, anchor: str | None) -> str | None:
        if page := self.pages.get(docname):
            for heading in page.walk("heading"):
                words = _plain(page, heading.text)
                if not anchor or anchor == default_slugify(words):
                    return words
        return None

    def _citation(self, keys: str, in_sentence: bool) -> str | None:
        try:
            return cite([key.strip() for key in keys.split(",")], in_sentence)
        except KeyError:
            return None


def _plain(page: Page, text: str) -> str:
    words = page.inline(text).walk()
    return "".join(node.content for node in words if node.type.startswith(("text", "code")))


def drop_rows(doctree: nodes.document, absent: Absent) -> None:
    """Remove each table row or list item that is about absent chapters, or else absent pages."""
    for part in list(doctree.findall(lambda node: isinstance(node, nodes.row | nodes.list_item))):
        links = [link for link in part.findall(pending_xref) if link["refdomain"] == "doc"]
        links = [link for link in links if chapter_number(link["reftarget"])] or links
        if links and all(absent.name_of(link) for link in links):
            part.parent.remove(part)
    for body in list(doctree.findall(nodes.tbody)):
        if not body.children:  # a lecture's plan, of which nothing is left
            section = body.parent.parent.parent
            if isinstance(section, nodes.section) and section.parent is not doctree:
                section.parent.remove(section)


def unlink(app: Sphinx, doctree: nodes.document) -> None:
    cut = read_cut(Path(app.srcdir, BOOK.name))
    if not cut:
        return
    absent = Absent(cut, app.config.nncourse_dropped_terms)
    if app.env.docname in OVERVIEWS:
        drop_rows(doctree, absent)
    for link in list(doctree.findall(pending_xref)):
        if (text := absent.text_for(link)) is not None:
            link.parent.replace(link, text)
        elif link["refdomain"] == "doc" and link["reftarget"] in absent.pages:
            # Sphinx would blame the page's name.
            page, anchor = link["reftarget"], link["reftargetid"]
            logger.warning("%s has no heading #%s", page, anchor, location=link)
            link.parent.replace(link, link[0].children)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", unlink, priority=400)  # before Sphinx lists the page's sections
    return {"parallel_read_safe": True}
