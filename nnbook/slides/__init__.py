"""Publish each file in `book/lectures` as `slides/NAME.html`, and link the decks from the book."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.typing import ExtensionMetadata

from nnbook.pages import read_book
from nnbook.paths import BOOK
from nnbook.slides.deck import Edition, deck_paths, read_deck
from nnbook.slides.markup import deck_html

logger = logging.getLogger(__name__)


def edition_of(app: Sphinx) -> Edition:
    folder, solutions = Path(app.srcdir, BOOK.name), app.config.nncourse_solutions
    return Edition(
        folder=folder,
        pages=read_book(folder, solutions),
        solutions=solutions,
        site=Path(app.outdir),
        executed=Path(app.env.mystnb_config.output_folder, BOOK.name),  # type: ignore[attr-defined]
    )


def add_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    # Or a deck that was cut, or one with solutions, would remain from an earlier build.
    shutil.rmtree(Path(app.outdir, "slides"), ignore_errors=True)
    edition = edition_of(app)
    course = app.config.html_title
    for path in deck_paths(edition.folder):
        try:
            deck = read_deck(path, edition)
            context = {"deck_title": deck.page.title, "slides": deck_html(deck, edition, course)}
        except ValueError as error:
            logger.error("lectures/%s", error)
            continue
        context["mathjax_path"] = app.config.mathjax_path
        yield f"slides/{path.stem}", context, "slides.html"


class SlidesRole(ReferenceRole):
    """{slides}`words <03-neuron>` links a deck. It is plain words in an edition without it."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.title, deck=self.target)], []


def published(app: Sphinx) -> list[str]:
    """The names of this edition's decks."""
    return [path.stem for path in deck_paths(Path(app.srcdir, BOOK.name))]


def link(app: Sphinx, name: str) -> str:
    """A sentence for the top of a chapter, if it has a deck."""
    sentence = f' To teach it, open <a href="../slides/{name}.html">the slides</a>.'
    return sentence if name in published(app) else ""


def link_decks(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for words in list(doctree.findall(nodes.inline)):
        if "deck" in words and words["deck"] in published(app):
            address = f"{'../' * docname.count('/')}slides/{words['deck']}.html"
            words.replace_self(nodes.reference("", words.astext(), refuri=address, internal=True))


def pages_to_write(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx does not read the decks, and would write nothing if only a deck had changed."""
    before, names = getattr(env, "nncourse_decks", None), published(app)
    env.nncourse_decks = names  # type: ignore[attr-defined]
    return [app.config.root_doc] if names == before else sorted(env.found_docs)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_role("slides", SlidesRole())
    app.connect("env-get-updated", pages_to_write)
    app.connect("doctree-resolved", link_decks)
    app.connect("html-collect-pages", add_pages)
    return {"parallel_read_safe": True}
