"""An instructor's folder: what is found in it, and what they are told when it is wrong."""

import pickle

import numpy as np
import pytest

import nnbook.own
from marking.handed_in import RELU, exported, write
from nncourse import demos, exercises, own
from nncourse.exercises import handout
from nncourse.marking import options
from nncourse.marking.download import Upload
from nncourse.marking.supervisor import mark
from support.own_folder import EXAMPLES, WRONG_WHEN_HIDDEN, make_folder, using

HEAD = '''
from nncourse.exercises import Exercise, Mistake
from nncourse.demos import Demo
def double(x):
    """Double x."""
    return 2 * x
'''
DEMO = (EXAMPLES / "demos" / "level_off.py").read_text("utf-8")


def exercise(name="double", inputs="[(1,), (2,)]", more=""):
    return f'{HEAD}E = Exercise("{name}", 3, "T", double, "P", lambda rng: {inputs}, {more})'


@pytest.fixture
def folder(tmp_path):
    with using(make_folder(tmp_path / "my course")):
        yield own.folder()


@pytest.fixture
def as_student(folder, tmp_path):
    private = b"".join(map(nnbook.own._handout, nnbook.own.handed_out()))
    nnbook.own.unpack({handout.FILE: private}, tmp_path / "student")
    with using(tmp_path / "student"):
        yield


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('nncourse_folder: ""', None),
        ("nncourse_folder:  # none yet", None),
        ("# nncourse_folder: mine", None),
        ("nncourse_folder: my course  # ours", "my course"),
        ('nncourse_folder: "../ML #2"', "../ML #2"),
        ("nncourse_folder: 'mine/'\r", "mine"),
    ],
)
def test_the_setting_is_read_from_beside_the_package(tmp_path, monkeypatch, line, name):
    (tmp_path / "_config.yml").write_text(f"sphinx:\n  config:\n    {line}\n    language: en\n")
    monkeypatch.setattr(own, "__file__", str(tmp_path / "nncourse" / "own" / "__init__.py"))
    monkeypatch.delenv(own.VARIABLE, raising=False)
    assert own._chosen_folder() == (tmp_path / (name or "nncourse/own")).resolve()


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with using(tmp_path / "typo"), pytest.raises(ValueError, match=r"no folder .*typo"):
        exercises.names()


def test_demos_and_exercises_go_by_their_names(folder):
    demo = pickle.loads(pickle.dumps(demos.show("level-off", top=3).demo))
    assert demo.draw().text == "The knots are at 0 and 3.0."
    assert exercises.in_chapter(4)[-1].name == "clipped-relu"
    assert "flip" not in [each.name for each in exercises.in_chapter(3)]
    assert exercises.check("clipped-relu", lambda z, top: np.clip(z, 0, top)).passed
    assert exercises.check_source("flip", WRONG_WHEN_HIDDEN).mistake == "QUOKKA mistake"
    lent = {}
    exercises.provide("softmax", lent)
    assert "relu" in lent and not {"flip", "clipped_relu"} & set(lent)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("practice/a.py", exercise("relu"), r'called "relu": in .*ch04.* and .*a\.py'),
        ("homework/z.py", exercise("flip"), r'called "flip": in .*flips\.py and .*z\.py'),
        ("homework/a.py", exercise("x").replace("double", "relu"), r"ask for relu\(\)"),
        ("demos/neuron_xor.py", DEMO, 'already a demo called "neuron-xor"'),
        ("demos/a.py", "x = 1\ndef (", r"a\.py: SyntaxError.*line 2"),
        ("demos/a.py", HEAD, "one subclass of Demo, not 0"),
        ("demos/a.py", DEMO.replace("np.clip", "np.klip"), r"a\.py, line \d+: AttributeError"),
        ("demos/a.py", DEMO + exercise(), "published whole"),
        ("demos/a.py", DEMO + "import yaml", "browser does not have yaml"),
        ("demos/my demo.py", DEMO, "Rename .*my demo"),
        ("homework/a.py", "\n1 / 0", r"a\.py, line 2: ZeroDivisionError"),
        ("homework/a.py", exercise("my double"), "letters, digits and hyphens"),
        ("homework/a.py", exercise(inputs="[1, 2]"), "must yield tuples"),
        ("homework/a.py", exercise(inputs="[(1,), (None,)]"), "solution .* is broken"),
        ("homework/a.py", exercise(more="public_cases=-1"), "from 1 to 2"),
        ("homework/a.py", exercise(more="mistakes=[Mistake('3', '', '')]"), "exactly once"),
        ("practice/a.py", exercise().replace("2 * x", "TWO * x\nTWO = 2"), "only whole modules"),
        ("practice/a.py", "from ..homework.flips import LATER", r"not work for students: .*a\.py"),
        ("practice/a.py", exercise(more="uses=['flip']").replace(" 3,", " 4,"), "use private"),
        ("homework/a.toml", 'title = "A"\n[exercises]\nflip-twice = 1', '"flip", so set that'),
        ("homework/2.toml", "", "start with a letter"),
        ("exercises/a.py", exercise(), "wrong place"),
        ("practice/a.toml", "", "wrong place"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_stops_the_build_and_is_named(folder, file, text, message):
    nnbook.own.unpack({file: text.encode()}, folder)
    with pytest.raises(ValueError, match=message):
        nnbook.own.published()


def test_a_function_among_the_public_cases_must_be_public(folder):
    text = exercise(inputs="[(lambda: 1,)]").replace("2 * x", "2 * x()")
    (folder / "homework" / "a.py").write_text(text)
    (folder / "homework" / "a.toml").write_text('title = "A"\n[exercises]\ndouble = 1')
    with pytest.raises(ValueError, match="cannot be handed out"):
        nnbook.own.published()


def test_a_handout_has_the_public_checks_only(as_student):
    assert exercises.check_source("flip", WRONG_WHEN_HIDDEN).message.startswith("Good so far")
    failure = exercises.check("flip", lambda x: x).failure
    assert (failure.inputs, failure.expected) == ({"x": "[-2.0, 3.0]"}, "[2.0, 3.0]")
    assert not exercises.check_source("flip", exercises.get("flip").solution).passed
    assert "judged only when you hand it in" in exercises.check("above", lambda x: 0).message
    assert not exercises.check_source("above", exercises.get("above").starter).passed


def test_one_handout_builds_on_the_students_answer_to_another(as_student):
    right, earlier = "def flip_twice(x): return flip(flip(x) - 1)", {"flip": "flip = abs"}
    assert exercises.check_source("flip-twice", right, earlier).passed
    wrong = exercises.check_source("flip-twice", right.replace("1", "2"), earlier)
    assert wrong.failure.got == "[0.0, 1.0]"
    alone = exercises.check_source("flip-twice", right).message
    assert 'Finish "Flip" first' in alone and "Using the course's" not in alone


def test_the_students_package_will_not_mark(as_student, tmp_path, capsys):
    homework = tmp_path / "my course" / "homework" / "flips.toml"
    with pytest.raises(SystemExit):
        options.parse([str(tmp_path), "marks.csv", "--assignment", str(homework)])
    assert "lacks the hidden cases" in capsys.readouterr().err


def test_a_solution_that_broke_after_the_build_stops_marking(folder, capsys):
    (folder / "homework" / "a.py").write_text(exercise(inputs="[(None,)]"))
    (folder / "homework" / "a.toml").write_text('title = "A"\n[exercises]\ndouble = 1')
    with pytest.raises(SystemExit):
        options.parse([str(folder), "marks.csv", "--assignment", str(folder / "homework/a.toml")])
    assert 'The solution to "double" is broken' in capsys.readouterr().err


def test_work_for_an_unknown_assignment_is_not_marked_as_a_chapter(tmp_path):
    work = exported({"relu": {"code": RELU.solution}}) | {"assignment": "last-year"}
    marks = mark(Upload("a.json", write(tmp_path / "a.json", work)), None)
    assert marks.total is None and "last-year" in marks.review[0]
