"""The {progress} directive: all there is to do, by chapter. `web/practice` ticks off what is done.

It is filled in once every page is read, so it lists just what this edition's contents hold.
"""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import html
from nnbook.contents import page_paths
from nnbook.drills import drills_of
from nnbook.exercises import CodingExercises
from nnbook.pages import chapter_number
from nncourse import exercises

KINDS = {"check": "Quick checks", "drill": "Drills", "exercise": "Coding exercises"}
CHAPTER = """<details class="nn-chapter"><summary><span class="nn-chapter-title">{title}</span>
<span class="nn-tallies">{tallies}</span></summary>
<p><a href="{address}">Read the chapter</a></p><ul>{tasks}</ul></details>"""
TALLY = """<span data-tally="{kind}">{label}: <span>{count}</span>
<progress value="0" aria-hidden="true"></progress></span>"""
TASK = """<li data-kind="{kind}" data-name="{name}"><span class="nn-tick"></span>
<a href="{address}#{anchor}">{title}</a></li>"""
COURSE = """<div data-overview><div class="nn-box nn-objectives nn-onward" hidden>
<p class="nn-box-title">Where to go on</p><p></p></div>
<p class="nn-tallies">{tallies}</p>{chapters}</div>"""

Task = tuple[str, str, str, str]  # its kind, the name that it is stored under, anchor and title


class Overview(nodes.General, nodes.Element):  # type: ignore[misc]
    """Stands for the list of chapters, until all of them have been read."""


class Progress(CodingExercises):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["shows_progress"] = True
        return [Overview(), self.progress(self.catalogue())]


def note_checks(app: Sphinx, doctree: nodes.document) -> None:
    """Give each quick check an address, and remember those that can be answered in the page."""
    docname, checks = app.env.docname, []
    boxes = [box for box in doctree.findall(nodes.container) if "nn-check" in box["classes"]]
    for count, box in enumerate(boxes, 1):
        if not box["ids"]:
            box["ids"].append(nodes.make_id(f"check-{docname.rpartition('/')[2]}-{count}"))
        if any("nn-right" in markup.astext() for markup in box.findall(nodes.raw)):
            section = box.parent
            while section.parent and not isinstance(section, nodes.section):
                section = section.parent
            checks.append((box["ids"][0], section[0].astext()))
    app.env.metadata[docname]["checks"] = checks


def pages_to_rewrite(app: Sphinx, env: BuildEnvironment) -> list[str]:
    return [docname for docname, about in env.metadata.items() if about.get("shows_progress")]


def fill_in(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for overview in list(doctree.findall(Overview)):
        everything, chapters = [], []
        for path in page_paths(Path(app.srcdir, "book")):
            chapter = app.env.path2doc(path) or ""
            if number := chapter_number(chapter):
                tasks = list(_tasks(app.env, chapter, number))
                address = app.builder.get_relative_uri(docname, chapter)
                title = f"{number}. {app.env.titles[chapter].astext()}"
                chapters.append(_chapter(title, address, tasks))
                everything += tasks
        markup = COURSE.format(tallies=_tallies(everything), chapters="\n".join(chapters))
        overview.replace_self(html(markup))


def _tasks(env: BuildEnvironment, docname: str, number: int) -> Iterator[Task]:
    for name, section in env.metadata[docname]["checks"]:
        yield "check", name, name, f"Quick check: {section}"
    for drill in drills_of(docname):
        yield "drill", drill.name, f"drill-{drill.name}", f"Drill: {drill.title}"
    for exercise in exercises.in_chapter(number):
        yield "exercise", exercise.name, f"exercise-{exercise.name}", f"Code: {exercise.title}"


def _chapter(title: str, address: str, tasks: list[Task]) -> str:
    items = "".join(
        TASK.format(kind=kind, name=name, address=address, anchor=anchor, title=escape(words))
        for kind, name, anchor, words in tasks
    )
    tallies = _tallies(tasks)
    return CHAPTER.format(title=escape(title), address=address, tallies=tallies, tasks=items)


def _tallies(tasks: list[Task]) -> str:
    kinds = [kind for kind, *_ in tasks]
    return "\n".join(
        TALLY.format(kind=kind, label=label, count=kinds.count(kind))
        for kind, label in KINDS.items()
        if kind in kinds
    )


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("progress", Progress)
    app.connect("doctree-read", note_checks)
    app.connect("env-updated", pages_to_rewrite)
    app.connect("doctree-resolved", fill_in, priority=400)  # before the search reads the page
    return {"parallel_read_safe": True}
