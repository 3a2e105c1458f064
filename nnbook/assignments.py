"""Give each of the instructor's assignments a page, where it is done and downloaded to hand in."""

from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata
from sphinx_external_toc.api import Document, FileItem, TocTree

from nnbook import launch, own
from nnbook.callouts import html
from nnbook.drills import STUDENT, homework_box
from nnbook.exercises import CodingExercises
from nnbook.notebooks.chapter import sources
from nnbook.pages import as_markdown
from nncourse import drills, exercises

PAGES = "book/homework"
# Sphinx builds a page only from a file, so each assignment gets a short one.
MARK = "% The build writes this file from an assignment, and replaces any changes."
SOURCE = "---\norphan: true\n---\n{mark}\n\n# {title}\n\n:::{{assignment}} {name}\n:::\n"

OPENING = """<p>This is worth {points}. Work here, then <a href="#hand-in">download your answers</a>
and hand in that file. Or work in <a href="../../downloads/{name}.ipynb" download>the notebook</a>,
and hand that in.{launch}</p>"""
HIDDEN_CASES = "*Check runs the public checks only. Marking tries other inputs too.*"
HAND_IN = """<div id="hand-in" class="nn-box nn-hand-in" data-hand-in="{name}" hidden>
<p class="nn-box-title">Hand in</p>
<p>This page sends nothing to your instructor. Download your answers, and upload the file where your
instructor asks for it. If you change an answer later, download it again.</p>
<p class="nn-actions"><button type="button" name="hand-in">Download to hand in</button></p>
<p class="nn-news" role="status"></p></div>"""


def in_words(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


class AssignmentPage(CodingExercises):
    """The argument is the assignment's name."""

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        homework = own.assignments()[name]
        chosen = [exercises.get(each) for each in homework.points]
        here = {e.name: (e.title, f"{self.env.docname}.html") for e in chosen}
        links = launch.links(self.config, f"{name}.ipynb")
        page = [
            html(OPENING.format(name=name, points=in_words(homework.total), launch=links)),
            self.progress(self.catalogue() | here),
        ]
        for exercise in chosen:
            title = f"{exercise.title} ({in_words(homework.points[exercise.name])})"
            remark = HIDDEN_CASES if exercise.is_private else ""
            page.append(self.exercise(exercise, title, solutions=False, remark=remark))
        if homework.drills:
            page.append(html(STUDENT.format(title=escape(homework.title))))
        for drill, worth in homework.drills.items():
            page.append(homework_box(drills.get(drill), in_words(worth)))
        return [*page, html(HAND_IN.format(name=name))]


def check_folder(app: Sphinx, config: Config) -> None:
    try:
        own.published()
    except ValueError as error:
        raise ConfigError(str(error)) from None


def add_pages(app: Sphinx, config: Config) -> None:
    """Write the pages' sources, and list them in the contents."""
    # When this changes, Sphinx reads every page again.
    config.nncourse_own = own.version() + launch.links(config, "")
    folder, assignments = Path(app.srcdir, PAGES), own.assignments()
    for old in folder.glob("*.md"):
        if old.stem not in assignments and MARK in old.read_text("utf-8"):
            old.unlink()
    for name, homework in assignments.items():
        path = folder / f"{name}.md"
        text = SOURCE.format(mark=MARK, title=as_markdown(homework.title), name=name)
        before = path.read_text("utf-8") if path.exists() else MARK
        if MARK not in before or name in (source.stem for source in sources()):
            raise ConfigError(f'A page is called "{name}" already. Rename the assignment\'s file.')
        if before != text:
            folder.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")

    docnames = [f"{PAGES}/{name}" for name in assignments]
    files = [f"{docname}.md" for docname in docnames]
    config.include_patterns = [*config.include_patterns, *files]
    config.exclude_patterns = [each for each in config.exclude_patterns if each not in files]
    if docnames and (contents := getattr(config, "external_site_map", None)):
        contents.update({docname: Document(docname) for docname in docnames})
        part = TocTree(list(map(FileItem, docnames)), caption="Homework", titlesonly=True)
        contents.root.subtrees.append(part)


def remove_withdrawn_pages(app: Sphinx) -> None:
    """Sphinx would leave the page of an assignment that is no longer set."""
    for page in Path(app.outdir, PAGES).glob("*.html"):
        if not Path(app.srcdir, PAGES, f"{page.stem}.md").exists():
            page.unlink()


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_folder", "", "", (str, type(None)))  # see nncourse.own
    app.add_config_value("nncourse_own", "", "env", str)
    app.add_directive("assignment", AssignmentPage)
    app.connect("config-inited", check_folder, priority=100)  # before anything uses the folder
    app.connect("config-inited", add_pages, priority=950)  # after the contents are read
    app.connect("builder-inited", remove_withdrawn_pages)
    return {"parallel_read_safe": True}
