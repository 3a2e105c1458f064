"""Publish each chapter's notebook and the archives, and link them from the chapters."""

import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook import launch, own, slides
from nnbook.callouts import html
from nnbook.notebooks.archive import write_archive
from nnbook.notebooks.assignment import assignment_text
from nnbook.notebooks.chapter import notebook_text, sources
from nnbook.notebooks.wheel import build_wheel, publish_wheel
from nnbook.pages import chapter_number
from nnbook.paths import BOOK

ARCHIVES = {False: "nncourse-notebooks.zip", True: "nncourse-solved-notebooks.zip"}


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir) / "downloads"
    shutil.rmtree(folder, ignore_errors=True)  # or solutions from an earlier build would remain
    folder.mkdir()
    solutions, wheel = app.config.nncourse_solutions, build_wheel()
    publish_wheel(folder, wheel)
    pages = sources(Path(app.srcdir, BOOK.name))
    for solved in {False, solutions}:
        notebooks = {
            f"{page.stem}.ipynb": notebook_text(page, solved, solutions, app.config.html_baseurl)
            for page in pages
        }
        if not solved:
            for name, homework in own.assignments().items():
                notebooks[f"{name}.ipynb"] = assignment_text(
                    name, homework, app.config.html_baseurl
                )
        write_archive(folder / ARCHIVES[solved], notebooks, wheel)
        if not solved:
            for name, text in notebooks.items():
                (folder / name).write_text(text, "utf-8")


def link_notebook(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put the links under the page's title."""
    name = Path(docname).name
    if name in (source.stem for source in sources(Path(app.srcdir, BOOK.name))):
        links = (
            f'<p class="nn-downloads">Download <a href="../downloads/{name}.ipynb" download>this '
            f'page as a notebook</a>, or <a href="../downloads/{ARCHIVES[False]}">all the '
            f"notebooks with the package</a>.{launch.links(app.config, f'{name}.ipynb')}"
            f"{slides.link(app, name)}</p>"
        )
        section = next(doctree.findall(nodes.section))
        # The playground must fit on a phone's first screen, so there they go under it.
        place = 1 if chapter_number(name) else section.first_child_matching_class(nodes.section)
        section.insert(place or 1, html(links))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", link_notebook)
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
