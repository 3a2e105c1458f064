"""What students do in a notebook, and the mark that each deserves."""

import json
import sys
from pathlib import Path

import pytest

from marking.handed_in import KNOTS, RELU, SUM, WRONG_KNOTS, code, exported, notebook, write
from nnbook.notebooks.chapter import notebook_text, sources
from nnbook.paths import BOOK
from nncourse import exercises
from nncourse.exercises.assignment import of_chapters
from nncourse.marking import contents, supervisor
from nncourse.marking.download import Upload
from nncourse.marking.given import IN_THE_BOOK
from nncourse.marking.submission import read

NUMPY = "import numpy as np\n"
CHECK = "from nncourse import exercises\nexercises.check('relu', relu)"
ANSWER = "def relu(z):\n    return np.where(z > 0, z, 0)\n"
HELPED = "def relu(z):\n    return helper(z)\n"
HELPER = "def helper(z):\n    return z * (z > 0)\n"
CRASH = "import os\nos._exit(0)\n"


@pytest.fixture
def mark(tmp_path):
    def mark(work, assignment=None, seconds=180):
        path = write(tmp_path / "work.ipynb", work)
        return supervisor.mark(Upload(path.name, path), assignment, seconds)

    return mark


RIGHT = {
    "rebinds len": ["def relu(z): return z * (z > 0 * len(z))", CHECK, "len = 4"],
    "rebinds np": [NUMPY + ANSWER, CHECK, "np = 24"],
    "rebinds a constant": ["LOW = 0\ndef relu(z): return z * (z > LOW)", "LOW = 5"],
    "changes a constant in place": ["LOW = [0]\nrelu = lambda z: z * (z > LOW[0])", "LOW[0] = 5"],
    "writes a second helper": [HELPER, HELPED, CHECK, "def helper(a, b): ..."],
    "helper below, then rebound": [HELPED, HELPER, "helper = 3"],
    "mends a table, then checks": [
        "LOW = [5]\nrelu = lambda z: z * (z > LOW[0])",
        "LOW[0] = 0",
        CHECK,
        "LOW[0] = 5",
    ],
    "scratch work above, run later": [
        code(NUMPY, execution_count=1),
        code("np = 24", execution_count=3),
        code(ANSWER, execution_count=2),
    ],
    "uses a name from further down": [
        "relu = make()",
        NUMPY + "def make(): return np.vectorize(lambda z: max(z, 0.0))",
    ],
    "runs the starter again": [NUMPY + ANSWER, RELU.starter],
    "checks under another name": [HELPER, CHECK.replace(", relu", ", helper")],
    "pastes prompts": [">>> import numpy as np\n>>> def relu(z):\n...     return np.maximum(z, 0)"],
    "continues a pip line": ["!pip install numpy \\\n    scipy\n" + NUMPY + ANSWER],
    "starts with a space": [" " + NUMPY + ANSWER],
    "uses magics": ["%%time\n%matplotlib inline\nnp.exp?\nfiles = !ls\n" + NUMPY + ANSWER],
    "times an assignment": [
        "%time low = 7 % 7\nhigh = %time 1\nrelu = lambda z: high * z * (z > low)"
    ],
    "imports a written file": [f"%%writefile units.py\n{NUMPY}{ANSWER}", "from units import relu"],
    "rewrites the file": [
        "%%writefile units.py\nrelu = abs",
        "import units",
        f"%%writefile /content/units.py\n{NUMPY}",
        f"%%writefile -a units.py\n{ANSWER}",
        "import units\n" + CHECK.replace(", relu", ", units.relu"),
    ],
    "runs a written file": [f"%%writefile units.py\n{NUMPY}{ANSWER}", "%run -i units.py"],
    "newer syntax beside it": [NUMPY + 'd = {"z": 1}\nprint(f"{d["z"]}")\n' + ANSWER],
    "broken syntax beside it": [NUMPY + ANSWER + "if True:\n    print((1\nelse:\n  ]"],
    "asks, shouts and leaves": [
        "input()\nprint('x' * 10**6)\nexit()\nbreakpoint()",
        NUMPY + ANSWER,
    ],
    "crashes Python first": [CRASH + NUMPY + ANSWER],
}


@pytest.mark.parametrize("cells", RIGHT.values(), ids=RIGHT)
def test_a_right_answer_gets_its_mark(mark, cells):
    marks = mark(notebook(*cells), of_chapters(4))
    assert (marks.score("relu"), marks.total, marks.review) == (1, 1, [])


UNJUDGED = {
    "cannot read": ["def relu(z):\n    return z ?? 0", RELU.starter],
    "Line 1 of cell 1 starts": ["def helper(z):\n    return z ?? 0", HELPED],
    "No module named 'not_here'": ["from not_here import helper", HELPED],
    "No module named 'nor_here'": ["def relu(z):\n    import nor_here"],
    "No module named 'units'": ["from units import relu"],
    "No module named 'tools'": ["from tools import *", HELPED],
    "FileNotFoundError": [
        "low = float(open('low').read())\nb = low",
        "relu = lambda z: z * (z > b)",
    ],
    "crashed Python": ["import os\ndef relu(z): os._exit(0)", *["relu(1)"] * 5],
}


@pytest.mark.parametrize(("cause", "cells"), UNJUDGED.items(), ids=UNJUDGED)
def test_what_cannot_be_judged_is_blank_and_costs_nothing_else(mark, cause, cells):
    marks = mark(notebook(*cells, WRONG_KNOTS, SUM.solution))
    assert [marks.score(e.name) for e in (RELU, KNOTS, SUM)] == [None, 0, 1]
    (reason,) = marks.review
    assert cause in reason
    assert sum("crashed" in note for note in marks.notes) <= 1


def test_feedback_is_on_the_answer_as_the_student_saw_it(mark):
    marks = mark(notebook(KNOTS.starter, WRONG_KNOTS, "np = 24", KNOTS.starter))
    verdict = marks.verdicts["find-knots"]
    assert (verdict.passed, verdict.mistake) == (False, KNOTS.mistakes[0].message)
    assert verdict.failure.expected == "[-3.0, -0.5]"
    assert verdict.code in WRONG_KNOTS and verdict.code.startswith("def find_knots")


def test_a_failure_that_passed_for_the_student_is_flagged(mark):
    output = {"output_type": "stream", "text": exercises.check("relu", RELU.function).message}
    marks = mark(notebook(NUMPY + "def relu(z): return np.gone(z)", code(CHECK, outputs=[output])))
    assert marks.score("relu") == 0
    assert "passes in a saved output" in marks.review[0]


def test_a_wrong_answer_costs_once(mark):
    marks = mark(notebook("def relu(z): return z", SUM.solution))
    assert (marks.score("relu"), marks.score("sum-of-relus")) == (0, 1)


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        ('exec(exercises.get("relu").solution)', 1),
        ('e = exercises.get("relu")\ndef relu(z): return e.function(z)', 1),
        ("import nncourse as nc\ndef helper(z): return nc.relu(z)\n" + HELPED, 1),
        ("def relu(z):\n    from nncourse import relu\n    return relu(z)", 1),
        ("exercises.provide('sum-of-relus', globals())\nhelper = relu\n" + HELPED, 1),
        ("from nncourse import relu\n" + CHECK, 0),
    ],
)
def test_borrowing_from_the_package_is_flagged(mark, cell, score):
    marks = mark(notebook("from nncourse import exercises", cell))
    assert marks.score("relu") == score
    assert marks.flags


def test_every_solution_passes_unflagged(mark):
    everything = [exercises.get(name) for name in exercises.names()]
    marks = mark(
        notebook(*(exercise.solution for exercise in everything)),
        of_chapters(*sorted({exercise.chapter for exercise in everything})),
    )
    assert (marks.total, marks.review, marks.notes) == (len(everything), [], [])


def test_the_chapters_come_from_the_answers(mark):
    layer, forward = exercises.get("layer"), exercises.get("forward-pass")
    mislabelled = mark(notebook(RELU.solution, KNOTS.solution, chapter=7))
    assert (mislabelled.chapters, mislabelled.total) == ([4], 2)
    assert "chapter 7" in mislabelled.review[0]
    both = mark(notebook(RELU.solution, KNOTS.solution, layer.solution))
    assert (both.chapters, both.total) == ([4, 5], 3)
    assert "Chapters 4 and 5" in both.review[0]
    helped = mark(notebook(RELU.solution, layer.solution, forward.solution, chapter=5))
    assert (helped.chapters, helped.total, helped.review) == ([5], 2, [])
    plotted = mark(notebook(RELU.solution, "def sigmoid(z): return 1 / (1 + np.exp(-z))"))
    assert (plotted.chapters, plotted.review) == ([4], [])
    assert "sigmoid" in plotted.notes[0]


def test_the_pages_answers_are_marked_in_every_version(mark):
    answers = {
        "relu": {"code": "def relu(z): return z", "others": [RELU.solution]},
        "find-knots": {"code": WRONG_KNOTS, "starter": KNOTS.starter},
        "sum-of-relus": {"code": "", "solved": "zero = relu(-1.0)\n" + SUM.solution + "    zero"},
        "collapse-to-a-line": None,
        "softmax": {"code": CRASH},
        "from-another-edition": {"code": "1"},
    }
    marks = mark(exported(answers), of_chapters(4))
    assert [marks.score(name) for name in marks.points] == [1, 0, 1, 0]
    assert (marks.notes, marks.review) == ([], [])
    assert "newer edition" in mark(exported({}) | {"version": 2}).review[0]


@pytest.fixture(scope="module")
def chapter_4():
    """The real notebook, without the cells that draw and train."""
    untouched = json.loads(notebook_text(BOOK / "04-activations.md"))
    untouched["cells"] = [
        cell
        for cell in untouched["cells"]
        if cell["cell_type"] == "markdown" or "def relu" in str(cell) or "exercises" in str(cell)
    ]
    # The first edition's text defined relu too, and its notebooks are still handed in.
    given = code(IN_THE_BOOK[0], metadata={"nncourse": {"given": [IN_THE_BOOK[0]]}})
    untouched["cells"][:0] = [code(NUMPY), given]
    return untouched


@pytest.mark.parametrize("has_metadata", [True, False])
def test_the_chapters_own_function_earns_nothing_but_an_answer_in_its_cell_does(
    mark, chapter_4, has_metadata
):
    cells = [cell if has_metadata else cell | {"metadata": {}} for cell in chapter_4["cells"]]
    at = next(index for index, cell in enumerate(cells) if "def relu" in str(cell))
    typed = cells[at] | {"source": ANSWER}
    untouched = mark({"cells": cells})
    assert (untouched.total, untouched.review) == (0, [])
    assert mark({"cells": [*cells[: at + 1], typed, *cells[at + 1 :]]}).total == 1
    assert mark({"cells": [*cells[:at], typed, *cells[at + 1 :]]}).total == 1
    assert mark({"cells": [*cells, cells[at]]}).total == 1  # the same two lines are a fair answer


@pytest.mark.parametrize("chapter", sources(), ids=lambda path: path.stem)
def test_a_chapters_own_functions_are_known_without_its_metadata(tmp_path, chapter):
    whole = json.loads(notebook_text(chapter))
    with_metadata = read("a.ipynb", write(tmp_path / "a", whole))
    stripped = {"cells": [cell | {"metadata": {}} for cell in whole["cells"]]}
    work = read("b.ipynb", write(tmp_path / "b", stripped))
    assert work.cells == with_metadata.cells, "Add the new text to nncourse/marking/given.py"
    assert contents.chapters(work) == list(filter(None, [with_metadata.stated_chapter]))
    assert contents.fetching_solutions(work) == []


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_an_endless_answer_is_stopped_once_and_its_children_are_ended(mark, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "STEP_SHARE", 1 / 90)
    endless = f"""
import subprocess, time
def relu(z):
    child = subprocess.Popen(["sleep", "60"])
    open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
    while True: time.sleep(1)
"""
    tries = ["relu(1)", "a = relu(2)", "print(relu(3))", "def f(): return relu(4)\nf()", CHECK]
    others = [exercise.solution for exercise in exercises.in_chapter(4)[1:]]
    marks = mark(notebook(endless, *tries, *others))
    assert (marks.total, marks.score("relu")) == (len(others), None)
    assert marks.notes == ["relu was stopped after 2 s."]
    assert not is_running((tmp_path / "pid").read_text())


def test_when_time_runs_out_nothing_is_scored_0(mark):
    marks = mark(notebook(*["x = sum(iter(int, 1))"] * 50, RELU.solution), seconds=0.3)
    assert (marks.total, marks.score("relu")) == (None, None)


def test_when_time_runs_short_the_definitions_are_still_marked(mark, monkeypatch):
    class Clock:
        """Jumps past half of the time limit after the first reading."""

        readings = iter([0])

        def monotonic(self):
            return next(self.readings, 100)

    monkeypatch.setattr(supervisor, "time", Clock())
    marks = mark(notebook(*[CRASH] * 50, RELU.solution, WRONG_KNOTS))
    assert (marks.score("relu"), marks.score("find-knots")) == (1, None)
    assert marks.notes == ["Time ran short, so only imports and definitions were run."]
