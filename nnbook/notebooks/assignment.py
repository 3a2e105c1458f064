"""An assignment as a short notebook."""

from nbformat.v4 import new_code_cell, new_markdown_cell

from nnbook.assignments import HIDDEN_CASES, as_markdown, in_words
from nnbook.notebooks.chapter import HOW_TO_ANSWER, exercise_cells, notebook_json
from nnbook.notebooks.markdown import Writer
from nnbook.pages import Page, read_book
from nnbook.paths import BOOK
from nncourse import exercises
from nncourse.exercises.assignment import Assignment

HOW_TO_HAND_IN = "When you have finished, save this notebook and hand it in."


def assignment_text(name: str, homework: Assignment, site: str = "") -> str:
    """The contents of its .ipynb file. `site` is the address of the published book."""
    writer = Writer(Page(BOOK / f"{name}.md"), read_book(solutions=False))
    opening = f"This is worth {in_words(homework.total)}. {HOW_TO_ANSWER} {HOW_TO_HAND_IN}"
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
    return notebook_json(cells, {"assignment": name}, site)
