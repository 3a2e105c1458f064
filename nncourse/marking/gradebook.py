"""Read a platform's gradebook export, and write the file that the platform imports.

The formats follow Canvas's lib/gradebook_importer.rb, and Moodle's
mod/assign/feedback/offline/importgradeslib.php and grade/import/csv/classes/load_data.php.
"""

import csv
import io
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nncourse.exercises.assignment import Assignment
from nncourse.marking.sheet import as_text
from nncourse.support.people import simplified, spellings

Row = dict[str, str]


@dataclass(frozen=True)
class Layout:
    """A kind of export: the headings that tell it, and those that go back with the grades."""

    name: str
    signs: tuple[str, ...]
    kept: tuple[str, ...]  # no other grades or comments, so that stale ones overwrite nothing


CANVAS = Layout(
    "Canvas",
    ("ID", "Section"),
    (
        *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
        *("Integration ID", "Root Account", "Section"),
    ),
)
WORKSHEET = Layout(
    "Moodle's grading worksheet",
    ("Identifier", "Grade", "Last modified (grade)"),
    ("Identifier", "Full name", "Email address", "Group", "Maximum grade", "Last modified (grade)"),
)
MOODLE = Layout(
    "Moodle's gradebook",
    ("First name", "Email address"),
    ("First name", "Last name", "Surname", "ID number", "Username", "Email address"),
)
GIVEN_NAMES, FAMILY_NAMES = ("First name", "FirstName"), ("Last name", "LastName", "Surname")
NUMBERS = ("SIS User ID", "SIS Login ID", "ID number", "Username", "Email address")
# Canvas writes "Homework 2 (1234)", and Moodle "Assignment: Homework 2 (Real)".
GRADE_COLUMN = re.compile(r"(?:Assignment: )?(.*) \((?:\d+|Real)\)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Entry:
    """A student's row."""

    cells: Row

    @property
    def name(self) -> str:
        """Their name, or their number where marking is anonymous."""
        whole = self.cells.get("Student") or self.cells.get("Full name")
        parts = [self.cells[key] for key in (*GIVEN_NAMES, *FAMILY_NAMES) if key in self.cells]
        return whole or " ".join(parts).strip() or self.cells.get("Identifier", "")

    @property
    def id(self) -> str:
        """The number that the platform puts in the names of their files, if the export has it."""
        return re.sub(r"\D", "", self.cells.get("ID") or self.cells.get("Identifier") or "")

    @property
    def names(self) -> set[str]:
        """Their name, with each of its parts first, in the form that `simplified` gives."""
        return spellings(self.name)

    @property
    def logins(self) -> set[str]:
        """Their student number, user name and email address, in the same form."""
        logins = [self.cells.get(key, "") for key in NUMBERS]
        return {simplified(text) for n in logins for text in (n, n.partition("@")[0])} - {""}


@dataclass(frozen=True)
class Gradebook:
    """The class list, and the column that an assignment's grades go in."""

    layout: Layout
    headings: list[str]
    entries: list[Entry]
    column: str
    is_new_column: bool
    maximum: float

    def grade(self, entry: Entry) -> str:
        """The grade that a student has in the export. Moodle writes a dash for none."""
        grade = entry.cells.get(self.column, "")
        return "" if grade == "-" else grade

    def text(self, grades: dict[Entry, float]) -> str:
        """CSV text to import. A student without a new grade keeps the one that they had."""
        kept = [heading for heading in self.layout.kept if heading in self.headings]
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow([*kept, as_text(self.column)])
        if self.layout is CANVAS:
            writer.writerow(["Points Possible", *[""] * (len(kept) - 1), f"{self.maximum:g}"])
        for entry in self.entries:
            grade = f"{grades[entry]:g}" if entry in grades else self.grade(entry)
            cells = [*(entry.cells.get(heading, "") for heading in kept), grade]
            writer.writerow([c if re.fullmatch(r"-[\d.,]*", c) else as_text(c) for c in cells])
        return text.getvalue()


def read(path: Path, assignment: Assignment, column: str | None = None) -> Gradebook:
    """Read an export. The grades go in `column`, or else the one named like the assignment."""
    try:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise ValueError("Export or save the gradebook as a CSV file.")
        content = path.read_bytes()
        layout, headings, rows = _table(content.decode(json.detect_encoding(content)))
        found = "Grade" if layout is WORKSHEET else _column(headings, assignment.title, column)
        maximum = _maximum(layout, rows, found)
    except OSError as error:
        raise ValueError(f"{path} could not be opened ({error.strerror}).") from error
    except UnicodeDecodeError as error:
        raise ValueError(f'{path} is not UTF-8 text. In Excel, save it as "CSV UTF-8".') from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error

    entries = [Entry(row) for row in rows]
    if layout is CANVAS:  # its export also has rows of settings, and a made-up student
        entries = [e for e in entries if e.id and e.name not in ("Student, Test", "Test Student")]
    name = found or assignment.title
    return Gradebook(layout, headings, entries, name, not found, maximum or assignment.total)


def number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def _table(text: str) -> tuple[Layout, list[str], list[Row]]:
    """Find the headings, under any title and with any separator. Gives the distinct rows below."""
    for separator in ",;\t":
        with suppress(csv.Error):  # the wrong separator can make nonsense of the quotes
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            lines = (tuple(cell.strip() for cell in line) for line in reader)
            for line in lines:
                for layout in (CANVAS, WORKSHEET, MOODLE):
                    usual = {known.casefold(): known for known in layout.signs + layout.kept}
                    headings = [usual.get(cell.casefold(), cell) for cell in line]
                    if set(layout.signs) <= set(headings):
                        below = filter(any, dict.fromkeys(lines))
                        rows = [dict(zip(headings, row, strict=False)) for row in below]
                        return layout, headings, rows
    expected = "; ".join(
        f"{' and '.join(layout.signs)} for {layout.name}" for layout in (CANVAS, WORKSHEET, MOODLE)
    )
    raise ValueError(f"No row has the headings of an export in English: {expected}.")


def _column(headings: list[str], title: str, asked_for: str | None) -> str | None:
    """The heading of the assignment's column, or None if it needs a new one."""
    titles = {h: match[1] for h in headings if (match := GRADE_COLUMN.fullmatch(h))}
    wanted = (asked_for or title).casefold()
    found = [h for h in headings if wanted in (h.casefold(), titles.get(h, h).casefold())]
    if len(found) > 1 or (asked_for and not found):
        problem = "More than one column is" if found else "No column is"
        choices = ", ".join(f'"{heading}"' for heading in found or titles)
        name = asked_for or title
        raise ValueError(f'{problem} called "{name}". Give --column one of these: {choices}')
    return found[0] if found else None


def _maximum(layout: Layout, rows: list[Row], column: str | None) -> float | None:
    """What the platform marks the assignment out of, if the export says."""
    for row in rows:
        if layout is WORKSHEET:
            if not (maximum := number(row.get("Maximum grade", ""))):
                raise ValueError("It gives no maximum grade. Set the assignment's grade to points.")
            return maximum
        if column and "points possible" in map(str.casefold, row.values()):
            return number(row.get(column, ""))
    return None
