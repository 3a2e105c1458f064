"""One chapter as a notebook, in the learner's edition or the solved one."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nnbook.callouts import BOXES, FOLDS
from nnbook.contents import page_paths
from nnbook.drills import HOW_TO_DRILL
from nnbook.notebooks.citations import reference_list
from nnbook.notebooks.markdown import Writer
from nnbook.notebooks.program import program_cells
from nnbook.notebooks.wheel import package_version
from nnbook.pages import Block, as_markdown, chapter_number, read_book, read_cut, read_page
from nnbook.paths import BOOK, fingerprint
from nncourse import demos, drills, exercises, own
from nncourse.marking.given import definitions

HOW_TO_RUN = (
    "*Choose **Run All** from the menu to draw the figures and start the demos. The first cell "
    "installs the course's package, `nncourse`, if you need it.*"
)
HOW_TO_ANSWER = (
    "In each coding exercise, finish the function, run its cell, and then run the check below it."
)
# Other blocks share a cell.
OWN_CELL = {"code-cell", "demo", "source", "your-program", *BOXES, *FOLDS}
SET_UP_LINK = re.compile(r'<a href="#(\w+=[^"]*)">(.*?)</a>', re.DOTALL)


def sources(folder: Path = BOOK) -> list[Path]:
    """The edition's pages that have a notebook: every chapter, the ending and the playground."""
    others = ("your-network", "playground")
    return [path for path in page_paths(folder) if chapter_number(path.stem) or path.stem in others]


def notebook_text(
    source: Path, solved: bool = False, solutions: bool = True, site: str = ""
) -> str:
    """The contents of a page's .ipynb file.

    `solutions` says whether pencil exercises keep their folded solutions, and `site` is the
    address of the published book, for its package and for links to its appendices.
    """
    page = read_page(source, solutions or solved)
    book = read_book(source.parent, solutions or solved)
    addresses = {p.path.stem: f"{site.rstrip('/')}/book/{p.path.stem}.html" for p in book if site}
    addresses |= {path.stem: f"{path.stem}.ipynb" for path in sources(source.parent)}
    writer = Writer(page, book + read_cut(source.parent), addresses)

    heading = next(page.walk("heading"), None)
    title = f"{page.number}. {page.title}" if page.number else page.title
    cells = [new_markdown_cell(f"# {writer.inline(title)}\n\n{HOW_TO_RUN}")]
    # A removed cell asserts what the prose claims, so only the solved edition has it.
    shown = [b for b in page.blocks if b is not heading and (solved or "remove-cell" not in b.tags)]
    cells += _cells(shown, writer, solutions or solved)

    if page.number and (practice := drills.in_chapter(page.number)):
        cells.append(new_markdown_cell(f"## Drills\n\n{HOW_TO_DRILL}"))
        for drill in practice:
            show = f'import nncourse.drills\n\nnncourse.drills.show("{drill.name}")'
            cells += [new_markdown_cell(f"### Drill: {drill.title}"), new_code_cell(show)]
    if page.number and (coding := exercises.in_chapter(page.number)):
        cells += [new_markdown_cell(f"## Coding exercises\n\n{HOW_TO_ANSWER}")]
        cells += [new_code_cell("from nncourse import exercises")]
        for count, exercise in enumerate(coding, len(list(page.walk("exercise"))) + 1):
            cells += exercise_cells(exercise, f"{page.number}.{count}", writer, solved)
    if writer.noted:
        cells.append(new_markdown_cell(f"## Notes\n\n{writer.footnotes()}"))
    if writer.cited:
        cells.append(new_markdown_cell(f"## References\n\n{reference_list(writer.cited)}"))
    return notebook_json(cells, {"chapter": page.number, "source": fingerprint([source])}, site)


def notebook_json(cells: list[Any], about: dict[str, Any], site: str = "") -> str:
    """The contents of a .ipynb file. `about` is kept in its metadata, under "nncourse".

    The cell that fetches the package from `site` is put after the first one, which is the title,
    and gains the course's name.
    """
    cells[0].source += f"\n\n*From “{as_markdown(own.title())}”.*"
    cells = [cells[0], _first_cell(site), *cells[1:]]
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # random ids would make every build differ
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "nncourse": about,
    }
    return str(nbformat.writes(new_notebook(cells=cells, metadata=metadata)))


def exercise_cells(
    exercise: exercises.Exercise, number: str, writer: Writer, solved: bool
) -> list[Any]:
    """A coding exercise's prompt, the cell for its answer, and its check."""
    name = exercise.name
    heading = writer.exercise_heading(number, exercise.title)
    task = f"{heading}\n\n{writer.markdown(exercise.prompt)}"
    if count := len(exercise.shown_hints):
        task += f'\n\nFor a hint, run `exercises.hint("{name}", 1)`.'
        task += f" There are {count}." if count > 1 else ""
    check = f'exercises.check("{name}", {exercise.function_name})'
    if solved:
        check = f"result = {check}\nassert result.passed, result.message\nresult"
    check = f'exercises.provide("{name}", globals())  # functions from earlier exercises\n{check}'
    answer = exercise.solution if solved else exercise.starter
    return [
        new_markdown_cell(task),
        new_code_cell(answer.rstrip(), metadata={"nncourse": {"exercise": name}}),
        new_code_cell(check),
    ]


def _first_cell(site: str) -> Any:
    code = Path(__file__).with_name("first_cell.py").read_text("utf-8").rstrip()
    # With no address here, web/download-links.js writes one in as the notebook is downloaded.
    for name, value in {"COURSE_SITE": site, "COURSE_VERSION": package_version()}.items():
        code = code.replace(f'{name} = ""', f"{name} = {json.dumps(value)}")
    # Folded, in JupyterLab's words and in Colab's.
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}, "cellView": "form"})


def _cells(blocks: list[Block], writer: Writer, solutions: bool) -> Iterator[Any]:
    for _, group in groupby(blocks, lambda block: block.kind in OWN_CELL and block.line):
        first, *rest = group
        if first.kind == "demo":
            yield new_code_cell(f'import nncourse.demos\n\nnncourse.demos.show("{first.argument}")')
            markdown = writer.caption(first)
        elif first.kind == "your-program":
            (demo,) = first.children
            yield from program_cells(demo.argument, solutions)
            markdown = writer.caption(demo)
        elif first.kind == "code-cell":
            yield _code_cell(first)
            markdown = writer.caption(first)
        else:
            markdown = writer.blocks([first, *rest])
        if markdown:
            yield new_markdown_cell(SET_UP_LINK.sub(r"\2", markdown))
        for set_up, _ in SET_UP_LINK.findall(markdown):
            yield _set_up_cell(set_up.replace("&amp;", "&"), writer)


def _set_up_cell(set_up: str, writer: Writer) -> Any:
    """A button in place of a link to a set-up of the page's demo."""
    for block in writer.page.walk("demo"):
        for name, control in demos.create(block.argument).controls.items():
            if isinstance(control, demos.Link):
                call = f'set_up_button("{block.argument}", {name}={json.dumps(set_up)})'
                return new_code_cell(
                    f"from nncourse.demos.jupyter_setups import set_up_button\n\n{call}"
                )
    raise writer.error(f'No demo on this page can be set up by the link "#{set_up}".')


def _code_cell(block: Block) -> Any:
    is_folded = bool({"hide-input", "remove-cell"} & set(block.tags))
    metadata: dict[str, Any] = {"jupyter": {"source_hidden": is_folded}}
    if given := list(definitions(block.text).values()):
        metadata["nncourse"] = {"given": given}  # so that marking does not credit the student
    return new_code_cell(block.text, metadata=metadata)
