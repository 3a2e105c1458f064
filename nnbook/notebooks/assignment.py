"""An assignment as a short notebook."""

import json
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell

from nnbook.assignments import HIDDEN_CASES, in_words
from nnbook.drills import HOW_TO_NAME
from nnbook.notebooks.chapter import HOW_TO_ANSWER, exercise_cells, notebook_json
from nnbook.notebooks.markdown import Writer
from nnbook.pages import Page, as_markdown, read_book, read_cut
from nnbook.paths import BOOK
from nncourse import drills, exercises
from nncourse.exercises.assignment import Assignment

HOW_TO_HAND_IN = "When you have finished, save this notebook and hand it in."
HOW_TO_DRILL = (
    "Then run each drill's cell to see your question. Type the answer between the empty quotation "
    "marks, and run the cell again to see how it reads."
)


def assignment_text(name: str, homework: Assignment, site: str = "") -> str:
    """The contents of its .ipynb file. `site` is the address of the published book."""
    writer = Writer(Page(BOOK / f"{name}.md"), read_book(solutions=False) + read_cut())
    how = f"{HOW_TO_ANSWER} {HOW_TO_HAND_IN}" if homework.points else HOW_TO_HAND_IN
    opening = f"This is worth {in_words(homework.total)}. {how}"
    cells = [
        new_markdown_cell(f"# {as_markdown(homework.title)}\n\n{opening}"),
        new_code_cell("from nncourse import exercises"),
    ]
    for number, exercise in enumerate(map(exercises.get, homework.points), 1):
        task, *code = exercise_cells(exercise, str(number), writer, solved=False)
        task.source = task.source.replace(
            "\n", f" ({in_words(homework.points[exercise.name])})\n", 1
        )
        task.source += f"\n\n{HIDDEN_CASES}" if exercise.is_private else ""
        cells += [task, *code]
    if homework.drills:
        cells += _drill_cells(homework)
    return notebook_json(cells, {"assignment": name}, site)


def _drill_cells(homework: Assignment) -> list[Any]:
    start = f'mine = drills.Homework({json.dumps(homework.title, ensure_ascii=False)}, student="")'
    cells = [
        new_markdown_cell(f"## Drills\n\n{HOW_TO_NAME} {HOW_TO_DRILL}"),
        new_code_cell(f"from nncourse import drills\n\n{start}  # your full name goes here"),
    ]
    for name, worth in homework.drills.items():
        heading = f"### Drill: {as_markdown(drills.get(name).title)} ({in_words(worth)})"
        cells += [new_markdown_cell(heading), new_code_cell(f'mine.answer("{name}", "")')]
    return cells
