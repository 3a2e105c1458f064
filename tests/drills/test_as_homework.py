"""Drills in an assignment: from the handout notebook to the gradebook, feedback and Gradescope."""

import json
from html import unescape

import pytest

from marking.handed_in import RELU, code, exported, notebook, rows_of, write
from nnbook.notebooks.assignment import assignment_text
from nncourse.drills import Homework
from nncourse.drills.homework import to_mark
from nncourse.exercises import assignment
from nncourse.marking import gradescope
from nncourse.marking.__main__ import main

TITLE = "Homework 2"
TOML = f'title = "{TITLE}"\n[drills]\nparameter-count = 2'
NAME, COLUMN = "parameter-count", "drill:parameter-count"
ADA, BO = "Ada Example", "Bo Sample"
CLASS = """Student,ID,SIS User ID,SIS Login ID,Section
"Example, Ada",501,70001,ada@example.org,A
"Sample, Bo",502,70002,bo@example.org,A
"""


def right(student, title=TITLE):
    return str(to_mark(Homework(title, student), NAME).answer)


def in_notebook(student, typed, title=TITLE, seen_as=None):
    seen = Homework(title, seen_as or student).answer(NAME)
    return notebook(
        f"mine = drills.Homework({title!r}, student={student!r})",
        code(f'mine.answer("{NAME}", {typed})', outputs=[{"data": {"text/plain": repr(seen)}}]),
    )


def in_page(student, typed, title=TITLE):
    record = {"assignment": title, "student": student, "drill": NAME, "typed": typed}
    return exported({}) | {"practice": {f"homework/{title}/{NAME}": record, "check/a": {}}}


def marked(folder, files, *options, toml=TOML):
    for name, contents in files.items():
        write(folder / "in" / name, contents)
    homework, sheet = write(folder / "homework.toml", toml), folder / "marks.csv"
    main([str(folder / "in"), str(sheet), "--assignment", str(homework), *map(str, options)])
    return {row["file"]: row for row in rows_of(sheet)}


def test_a_name_gives_the_same_numbers_in_every_edition_however_it_is_written():
    for student in (ADA, " ada  EXAMPLE", "Áda-Example"):
        assert (
            Homework(TITLE, student).answer(NAME).question
            == "How many parameters has a 3-5-30-6-3 network?"
        )


def test_a_class_gets_many_different_questions():
    assert len({right(f"Student {number}") for number in range(100)}) > 70


def test_the_handout_runs_blank_and_says_nothing_of_whether_an_answer_is_right(tmp_path):
    homework = assignment.read(write(tmp_path / "homework.toml", TOML))
    text = assignment_text("homework-2", homework)
    start, answer = ("".join(c["source"]) for c in json.loads(text)["cells"][-3::2])

    def run(student, typed):
        namespace = {}
        exec(start.replace('""', repr(student)), namespace)
        return eval(answer.replace('""', repr(typed)), namespace)

    assert "Give your name" in repr(run("", ""))
    assert right(ADA) not in str(vars(run(ADA, "")))
    assert repr(run(ADA, right(ADA))).replace(right(ADA), "1") == repr(run(ADA, "1"))


CASES = {  # what Ada hands in, and her mark. A blank one waits for review.
    "notebook": (lambda: in_notebook(ADA, repr(right(ADA))), "2"),
    "no quotation marks": (lambda: in_notebook(ADA, f"{right(ADA)}0/10"), "2"),
    "page": (lambda: in_page(ADA, right(ADA)), "2"),
    "family name first": (lambda: in_page("example ada", right("example ada")), "2"),
    "student number": (lambda: in_notebook(70001, right(70001)), "2"),
    "address": (lambda: in_page("ada@example.org", right("ada@example.org")), "2"),
    "classmate's answer": (lambda: in_page(ADA, right(BO)), "0"),
    "blank": (lambda: in_notebook(ADA, '""'), "0"),
    "classmate's file": (lambda: in_page(BO, right(BO)), ""),
    "nickname": (lambda: in_page("Addy", right("Addy")), ""),
    "no name": (lambda: in_notebook("", right(ADA)), ""),
    "name changed later": (lambda: in_notebook(ADA, right("Ada"), seen_as="Ada"), ""),
    "last week's": (lambda: in_page(ADA, right(ADA, "Homework 1"), "Homework 1"), ""),
    "words": (lambda: in_page(ADA, "about a hundred"), ""),
    "a variable": (lambda: in_notebook(ADA, "count"), ""),
    "broken cell": (lambda: in_notebook(ADA, f'"{right(ADA)}'), ""),
    "two guesses": (lambda: in_notebook(ADA, f'{right(ADA)}); mine.answer("{NAME}", 1'), ""),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    contents, expected = CASES[case]
    files = {
        "exampleada_501_1_hw.ipynb": contents(),
        "samplebo_502_2_hw.json": in_page(BO, right(BO)),
    }
    ada, bo = marked(tmp_path, files, "--gradebook", write(tmp_path / "class.csv", CLASS)).values()
    assert (ada[COLUMN], bo[COLUMN]) == (expected, "2")
    assert bool(ada["review"]) == (expected == "")


def test_without_a_gradebook_the_files_name_must_say_whose_the_numbers_are(tmp_path):
    files = {
        "hw2-example-ada.json": in_page(ADA, right(ADA)),
        "bo-sample.json": in_page("hw", right("hw")),
        "cy-hw.json": in_page("hw", right("hw")),
        "testdi_504_9_hw.json": in_page("Di Test", right("Di Test")),
    }
    scores = {name: row[COLUMN] for name, row in marked(tmp_path, files).items()}
    assert [scores[name] for name in files] == ["2", "", "", "2"]


def test_feedback_names_the_slip_and_shows_the_working_beside_the_exercises(tmp_path, capsys):
    question = to_mark(Homework(TITLE, ADA), NAME)
    work = in_notebook(ADA, question.slips["You left out the biases."])
    work["cells"].append(code(f"import numpy as np\n{RELU.solution}"))
    toml = f"{TOML}\n[exercises]\nrelu = 1"
    rows = marked(tmp_path, {"ada example.ipynb": work}, "--feedback", tmp_path / "f", toml=toml)
    assert [(row["total"], row["out of"]) for row in rows.values()] == [("1", "3")]
    page = unescape(next((tmp_path / "f").iterdir()).read_text("utf-8"))
    assert "You left out the biases." in page and f"= {question.answer}." in page
    assert "1  You left out the biases." in capsys.readouterr().out


def on_gradescope(root, *files):
    write(root / "source" / "assignment.toml", TOML)
    write(root / "submission_metadata.json", {"users": [{"name": ADA, "email": "a@example.org"}]})
    for number, contents in enumerate(files):
        write(root / "submission" / f"{number}.ipynb", contents)
    gradescope.main(root)
    return json.loads((root / "results" / "results.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("student", "others", "score"),
    [
        (ADA, [], 2),
        (BO, [], 0),
        (ADA, [in_page(ADA, "2")], 0),
        (ADA, [in_page(ADA, "?")], 0),
        (ADA, ["damaged"], 0),
    ],
)
def test_gradescope_does_not_let_a_student_try_out_guesses(student, others, score, tmp_path):
    good = on_gradescope(tmp_path / "good", in_page(student, right(student)), *others)
    bad = on_gradescope(tmp_path / "bad", in_page(student, "1"), *others)
    assert (good["score"], bad["score"]) == (score, 0)
    assert good["output"] == bad["output"]
    assert ("NOT FULLY MARKED" in good["output"]) == (score == 0)
    assert {test["visibility"] for test in good["tests"]} == {"after_published"}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("[drills]\nknots = 1", 'mean "knot"'),
        ("[drills]\nknot = 0", "above 0"),
        ("drills = 1", "List"),
    ],
)
def test_a_mistake_in_the_assignment_is_named(lines, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        assignment.read(write(tmp_path / "homework.toml", f'title = "A"\n{lines}'))
