"""The table of marks, in a form that a spreadsheet leaves as it is."""

import csv
import io
import unicodedata

from nncourse.marking.marks import Marks, exercise_names


def table(rows: dict[str, Marks], students: dict[str, str]) -> str:
    """CSV text, with a row for each file and a column for each exercise that was marked.

    A file is named with its ending, so a student number such as 007 is never read as a number.
    What could not be judged is blank, rather than 0. `students` says whose each file is, if known.
    """
    names = exercise_names(rows.values())
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["file", "chapter", "total", "out of", *names, "notes", "review", "student"])
    for file, marks in rows.items():
        chapters = marks.chapters
        chapter = chapters[0] if len(chapters) == 1 else " and ".join(map(str, chapters))
        numbers = [marks.total, marks.out_of or None, *map(marks.score, names)]
        wrong = [f"{name}: {v.gist}" for name, v in marks.verdicts.items() if v.passed is False]
        remarks = [_joined(marks.notes + wrong + marks.review), _joined(marks.review)]
        student = as_text(students.get(file, ""))
        writer.writerow([as_text(file), chapter, *numbers, *remarks, student])
    return text.getvalue()


def _joined(remarks: list[str]) -> str:
    return as_text(" | ".join(remarks)[:4000])


def as_text(value: str) -> str:
    """Text that a spreadsheet will not run as a formula.

    >>> as_text("=1+1.ipynb"), as_text("Zoë.ipynb")
    ("'=1+1.ipynb", 'Zoë.ipynb')
    """
    value = printable(value)
    start = unicodedata.normalize("NFKC", value).lstrip()  # a full-width "=" counts too
    return f"'{value}" if start.startswith(("=", "+", "-", "@")) else value


def printable(text: str) -> str:
    """The text with a mark in place of control characters and bytes that are not valid UTF-8."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
