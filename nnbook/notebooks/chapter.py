"""One chapter as a notebook, in the learner's edition or the solved one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nnbook.callouts import chapter_number
from nnbook.notebooks.citations import reference_list
from nnbook.notebooks.markdown import Converter, Directive, blocks
from nnbook.paths import BOOK, fingerprint
from nncourse import exercises
from nncourse.marking.submission import defined_in

HOW_TO_RUN = (
    "*Choose **Run > Run All Cells** to draw the figures and start the demos. This notebook needs "
    "the `nncourse` package, which comes in the course's archive of notebooks with instructions.*"
)
HOW_TO_ANSWER = (
    "In each coding exercise, finish the function, run its cell, and then run the check below it."
)


def sources() -> list[Path]:
    """The pages that have a notebook: every chapter, and the playground."""
    return [*sorted(BOOK.glob("[0-9]*.md")), *BOOK.glob("playground.md")]


def notebook_text(
    source: Path, solved: bool = False, solutions: bool = True, site: str = ""
) -> str:
    """The contents of a page's .ipynb file.

    `solutions` says whether pencil exercises keep their folded solutions, and `site` is the
    address of the published book, for links to its appendices.
    """
    addresses = {
        p.stem: f"{site.rstrip('/')}/book/{p.stem}.html" for p in BOOK.glob("*.md") if site
    }
    addresses |= {path.stem: f"{path.stem}.ipynb" for path in sources()}
    number = chapter_number(source.stem)
    converter = Converter(number, addresses, solutions or solved)

    cells: list[Any] = []
    for cell in jupytext.read(source, fmt="md:myst").cells:
        if cell.cell_type == "markdown":
            cells += _prose_cells(cell.source, converter)
        elif solved or "remove-cell" not in cell.metadata.get("tags", []):
            cells += _code_cells(cell, converter)
    title, _, rest = cells[0].source.removeprefix("# ").partition("\n")
    cells[0].source = f"# {f'{number}. ' if number else ''}{title}\n\n{HOW_TO_RUN}\n{rest}"
    if number and exercises.in_chapter(number):
        cells += [new_markdown_cell(HOW_TO_ANSWER), new_code_cell("from nncourse import exercises")]
        for exercise in exercises.in_chapter(number):
            cells += _exercise_cells(exercise, converter, solved)
    if converter.cited:
        cells.append(new_markdown_cell(f"## References\n\n{reference_list(converter.cited)}"))

    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # random ids would make every build differ
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "nncourse": {"chapter": number, "source": fingerprint([source])},
    }
    return str(nbformat.writes(new_notebook(cells=cells, metadata=metadata)))


def _prose_cells(text: str, converter: Converter) -> Iterator[Any]:
    for block in blocks(text):
        if isinstance(block, Directive) and block.name == "demo":
            yield new_code_cell(f'import nncourse.demos\n\nnncourse.demos.show("{block.argument}")')
            block = block.body
        if markdown := converter.convert(block):
            yield new_markdown_cell(markdown)


def _code_cells(cell: Any, converter: Converter) -> Iterator[Any]:
    is_folded = bool({"hide-input", "remove-cell"} & set(cell.metadata.get("tags", [])))
    metadata: dict[str, Any] = {"jupyter": {"source_hidden": is_folded}}
    if given := defined_in(cell.source):
        metadata["nncourse"] = {"given": given}  # so that marking does not credit the student
    yield new_code_cell(cell.source, metadata=metadata)
    if caption := cell.metadata.get("mystnb", {}).get("figure", {}).get("caption"):
        yield new_markdown_cell(f"**Figure.** {converter.convert(caption)}")


def _exercise_cells(exercise: exercises.Exercise, converter: Converter, solved: bool) -> list[Any]:
    name = exercise.name
    prompt = f"{converter.exercise_heading(exercise.title)}\n\n{exercise.prompt}"
    hint = f'For a hint, run `exercises.hint("{name}", 1)`. There are {len(exercise.hints)}.'
    check = f'exercises.check("{name}", {exercise.function_name})'
    if solved:
        check = f"result = {check}\nassert result.passed, result.message\nresult"
    check = f'exercises.provide("{name}", globals())  # functions from earlier exercises\n{check}'
    answer = exercise.solution if solved else exercise.starter
    return [
        new_markdown_cell(f"{prompt}\n\n{hint}"),
        new_code_cell(answer.rstrip(), metadata={"nncourse": {"exercise": name}}),
        new_code_cell(check),
    ]
