"""From a platform's export to the file that it imports. No student's code is run here."""

import csv
import io
from pathlib import Path

import pytest

from marking.handed_in import write
from nncourse.exercises.assignment import Assignment
from nncourse.marking import gradebook, summary
from nncourse.marking.download import Upload
from nncourse.marking.marks import NO_EXERCISES, Marks, Verdict, combined
from nncourse.marking.platforms import owners
from nncourse.marking.sheet import as_text
from nncourse.marking.students import grades, group

HOMEWORK = Assignment("Homework 2", {"relu": 1, "find-knots": 3})
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (11),Homework 2 (12),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Ash, Zoë",501,0071234,zoe@example.org,A,4.00,,80
"Birch, Bo",502,0071235,bo@example.org,A,5.00,6.00,100
"=Cedar, Cy",503,0071236,cy@example.org,B,,3.00,
"Elm, Di",504,0071237,di@example.org,B,,EX,
"Fir, Ed",505,0071238,ed@example.org,B,,,
"Student, Test",599,,5f1e,A,,,
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Last modified (grade)",\
"Feedback comments"
"Participant 1","Wei Li",one@example.org,Submitted,Red,,"100,00",-,Well done
"Participant 2","Wei Li",two@example.org,Submitted,Blue,,"100,00",-,
"Participant 3","Zoë O'Ash",zoe@example.org,Submitted,Blue,,"100,00",-,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Assignment: Homework 2 (Real)"
Wei,Li,1,,one@example.org,-
Wei,Li,2,,two@example.org,-
Zoë,O'Ash,3,,zoe@example.org,-
"""


def marks(*passed):
    verdicts = {name: Verdict(p, "") for name, p in zip(HOMEWORK.points, passed, strict=True)}
    return Marks(HOMEWORK.points, verdicts)


def fill(tmp_path, export, files, column=None):
    """The rows to import, and what the summary says of them."""
    book = gradebook.read(write(tmp_path / "export.csv", export), HOMEWORK, column)
    known = owners(list(files))
    students = group([Upload(name, Path(), owner=known.get(name)) for name in files], files, book)
    ready = grades(students, book)
    said = "\n".join(summary.of_gradebook(students, book, ready))
    return list(csv.reader(io.StringIO(book.text(ready)))), said


def resaved(text, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    return saved.getvalue()


@pytest.mark.parametrize(
    "export",
    [
        CANVAS,
        CANVAS.encode("utf-8-sig"),
        "sep=;\n" + resaved(CANVAS, ";").replace("10.00", "10,00"),
        resaved(CANVAS, "\t").encode("utf-16"),
        "Autumn grades\n\n" + CANVAS.replace("\n", "\n,,,,,,,\n"),
        CANVAS.replace("Student,ID,SIS User ID", "STUDENT, id ,sis user id"),
        CANVAS + CANVAS.splitlines()[3],
    ],
    ids=["clean", "bom", "semicolons", "utf-16", "title", "case", "repeated"],
)
def test_canvas_gets_one_row_a_student(tmp_path, export):
    files = {
        "ashzoë_501_1_hw.ipynb": marks(True, False),
        "ashzoë_501_2_hw-1.ipynb": marks(False, True),
        "birchbo_LATE_502_3_hw.ipynb": marks(True, False),
        "cedarcy_503_4_hw.ipynb": marks(True, None),
        "elmdi_504_5_hw.ipynb": marks(False, False),
        "oakflo_506_6_hw.ipynb": marks(True, True),
    }
    rows, said = fill(tmp_path, export, files)
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 2 (12)"],
        ["Points Possible", "", "", "", "", "10"],
        ["Ash, Zoë", "501", "0071234", "zoe@example.org", "A", "10"],
        ["Birch, Bo", "502", "0071235", "bo@example.org", "A", "2.5"],
        ["'=Cedar, Cy", "503", "0071236", "cy@example.org", "B", "3.00"],
        ["Elm, Di", "504", "0071237", "di@example.org", "B", "EX"],
        ["Fir, Ed", "505", "0071238", "ed@example.org", "B", ""],
    ]
    missing, unmatched, waiting, replaced = (
        part.splitlines()[1:] for part in said.strip().split("\n\n")[:4]
    )
    assert (missing, unmatched) == (["  Fir, Ed"], ["  oakflo_506_6_hw.ipynb (4 of 4)"])
    assert (waiting, replaced) == (["  =Cedar, Cy"], ["  Birch, Bo: 6.00 becomes 2.5"])


def test_plain_names_are_matched_by_name_number_or_login(tmp_path):
    names = ["Zoe Ash/hw.ipynb", "hw2_0071235.ipynb", "ed.zip/hw.ipynb", "ed/0071236.ipynb"]
    rows, said = fill(tmp_path, CANVAS, dict.fromkeys(names, marks(True, True)))
    assert [row[-1] for row in rows[2:]] == ["10", "10", "3.00", "EX", "10"]
    assert "ed/0071236.ipynb" in said  # it names two students


MOODLE_FILES = {
    "Wei Li_1_assignsubmission_file/hw.ipynb": marks(True, False),
    "Wei Li_2_assignsubmission_file/hw.ipynb": marks(False, True),
    "Zoe\u0308 OAsh_3_assignsubmission_file/hw.ipynb": marks(False, False),
}


def test_moodles_worksheet_tells_namesakes_and_groups_apart(tmp_path):
    rows, _ = fill(tmp_path, WORKSHEET, MOODLE_FILES)
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(rows[0])
    assert "Feedback comments" not in rows[0]
    assert [(row[0], row[-2], row[-1]) for row in rows[1:]] == [
        ("Participant 1", "-", "25"),
        ("Participant 2", "-", "75"),
        ("Participant 3", "-", "0"),
    ]
    rows, _ = fill(tmp_path, WORKSHEET, {"Blue_1_assignsubmission_file/a": marks(True, True)})
    assert [row[-1] for row in rows[1:]] == ["", "100", "100"]


def test_moodles_gradebook_never_guesses_between_namesakes(tmp_path):
    rows, said = fill(tmp_path, MOODLE, MOODLE_FILES)
    assert [row[-1] for row in rows] == ["Assignment: Homework 2 (Real)", "", "", "0"]
    assert "Wei Li_2_assignsubmission_file/hw.ipynb (3 of 4)" in said
    rows, _ = fill(tmp_path, MOODLE.replace("Wei,Li,2", "Bo,Birch,2"), MOODLE_FILES)
    assert [row[-1] for row in rows[1:]] == ["", "", "0"]


def test_the_column_is_the_one_asked_for_or_a_new_one(tmp_path):
    files = {"ashzoe_501_1_hw.ipynb": marks(True, False)}
    rows, _ = fill(tmp_path, CANVAS, files, column="homework 1")
    assert [row[-1] for row in rows[:3]] == ["Homework 1 (11)", "5", "1.25"]
    rows, said = fill(tmp_path, CANVAS.replace("Homework 2", "Quiz"), files)
    assert [row[-1] for row in rows[:3]] == ["Homework 2", "4", "1"]
    assert "new column" in said


@pytest.mark.parametrize(
    ("export", "column", "cause"),
    [
        (CANVAS, "Homework 3", r'No column.*"Homework 1 \(11\)"'),
        (CANVAS.replace("Homework 1", "Homework 2"), None, "More than one column"),
        (CANVAS.encode("cp1252"), None, "CSV UTF-8"),
        ("name,mark\nBo,3", None, "ID and Section for Canvas"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), None, "no maximum grade"),
    ],
    ids=["no column", "two columns", "encoding", "foreign", "scale"],
)
def test_an_export_that_cannot_be_used_says_why(tmp_path, export, column, cause):
    with pytest.raises(ValueError, match=cause):
        fill(tmp_path, export, {}, column)


def test_a_damaged_file_may_hold_the_answer_but_an_unrelated_one_does_not():
    assert combined([marks(True, False), Marks(flags=[NO_EXERCISES])]).review == []
    both = combined([marks(True, False), Marks(flags=["The file is damaged."])])
    assert (both.score("relu"), both.score("find-knots")) == (1, None)


@pytest.mark.parametrize("name", ["=1", "+1", "-1", "@a", " =1", "\t=1", "\r=1", "＝1", "\udce9"])
def test_a_name_never_starts_a_formula_and_can_always_be_written(name):
    assert as_text(name).encode().decode()[0] in "'\ufffd"
