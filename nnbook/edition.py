"""Make the site follow an edition's name and its choice of pages."""

import shutil
from itertools import groupby
from pathlib import Path
from typing import Any

from docutils import nodes
from markupsafe import escape
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block
from nnbook.contents import cut_paths, page_paths
from nnbook.glossary import unneeded_entries
from nnbook.pages import as_markdown, chapter_number
from nnbook.paths import BOOK


def in_words(chapters: list[int]) -> str:
    """Runs of chapters, for a sentence.

    >>> in_words([2, 4, 5, 9, 10, 11]), in_words([7])
    ('chapters 2, 4, 5 and 9 to 11', 'chapter 7')
    """
    parts = []
    for _, pairs in groupby(enumerate(chapters), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]
    return f"chapter{'s' * (len(chapters) > 1)} {listed}"


class LeftOut(Block):
    """A sentence that names the cut chapters, and then the body. Nothing, if none is cut."""

    def run(self) -> list[nodes.Node]:
        chapters = [number for name in self.config.nncourse_cut if (number := chapter_number(name))]
        if not chapters:
            return []
        opening = f"This edition leaves out {in_words(sorted(chapters))}."
        return self.parse_text_to_nodes(" ".join([opening, *self.content]))


def note_choices(app: Sphinx, config: Config) -> None:
    """When one of these changes, Sphinx reads every page again."""
    folder = Path(app.srcdir, BOOK.name)
    config.nncourse_name = " ".join(config.html_title.split())
    config.nncourse_cut = [path.stem for path in cut_paths(folder)]
    dropped = unneeded_entries(folder)
    config.nncourse_dropped_terms = sorted(term for entry in dropped for term in entry.terms)


def remove_earlier_build(app: Sphinx) -> None:
    """Sphinx never deletes what it wrote, so a cut page and its figures would stay published."""
    site, wanted = Path(app.outdir), page_paths(Path(app.srcdir, BOOK.name))
    if {page.stem for page in site.glob(f"{BOOK.name}/*.html")} <= {page.stem for page in wanted}:
        return
    for path in site.glob("[!.]*"):
        if path.is_dir():
            shutil.rmtree(path)
        elif path.suffix == ".html" and path.name != "index.html":
            path.unlink()


def adapt_source(app: Sphinx, docname: str, source: list[str]) -> None:
    folder = Path(app.srcdir, BOOK.name)
    if docname == app.config.root_doc:
        pages = page_paths(folder)
        first = next((page for page in pages if chapter_number(page.stem)), pages[-1])
        source[0] = source[0].replace("{{ first chapter }}", first.name)
        source[0] = source[0].replace("{{ title }}", as_markdown(app.config.nncourse_name))
    if "{glossary}" in source[0]:
        for entry in unneeded_entries(folder):
            # As many lines stay, so that a warning's line number is still right.
            blank = "\n" * entry.source.count("\n")
            source[0] = source[0].replace(f"\n{entry.source}", f"\n{blank}")


def escape_name(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """The theme's sidebar would take the course's name for HTML."""
    for key in context.keys() & {"docstitle", "root_title"}:
        context[key] = escape(context[key])


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_name", "", "env", str)
    app.add_config_value("nncourse_cut", [], "env", list)
    app.add_config_value("nncourse_dropped_terms", [], "env", list)
    app.add_directive("left-out", LeftOut)
    app.connect("config-inited", note_choices)
    app.connect("builder-inited", remove_earlier_build, priority=100)  # before anything is written
    app.connect("source-read", adapt_source)
    app.connect("html-page-context", escape_name, priority=900)
    return {"parallel_read_safe": True}
