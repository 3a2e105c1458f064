"""Where drills are placed, and what the progress page lists in an edition that was cut."""

import re

import pytest

from marking.handed_in import write
from nnbook import own
from nncourse import drills, exercises
from support.book import build_site
from support.own_folder import make_folder, using

CHECK = "::::{check}\nWhich?\n\n:::{right} This\nYes.\n:::\n\n:::{wrong} That\nNo.\n:::\n::::\n"
CONTENTS = "root: book/03-neuron\nentries:\n- file: book/04-activations\n- file: book/progress"


@pytest.mark.slow
def test_progress_follows_the_contents_and_an_instructors_drills(tmp_path):
    write(tmp_path / "_toc.yml", CONTENTS)
    write(tmp_path / "book/03-neuron.md", "# A neuron\n")
    write(tmp_path / "book/04-activations.md", f"# Bends\n\n## Knots\n\n{CHECK}")
    write(tmp_path / "book/05-layers.md", "# Left out\n")
    write(tmp_path / "book/progress.md", "# Progress\n\n:::{progress}\n:::\n")
    with using(make_folder(tmp_path / "mine")):
        extensions = ["myst_nb", "sphinx_external_toc", "nnbook"]
        site = build_site(tmp_path, extensions=extensions, external_toc_exclude_missing=True)
        coding = [each.name for number in (3, 4) for each in exercises.in_chapter(number)]
    page = (site / "book/progress.html").read_text("utf-8")
    tasks = re.findall(r'data-kind="(\w+)" data-name="(.*?)".*?href="(.*?)#(.*?)"', page, re.S)
    names = {kind: [task[1] for task in tasks if task[0] == kind] for kind, *_ in tasks}
    assert names == {
        "check": ["check-04-activations-1"],
        "drill": ["neuron-output", "knot", "slope-of-a-sum", "relu-output"],
        "exercise": coding,
    }
    for *_, address, anchor in tasks:
        assert f'id="{anchor}"' in (site / "book" / address).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("mine", "Question('?', 1 / dice.whole(0, 99), '')", r"mine.py, line 3: ZeroDivision"),
        ("mine", "Question('?', (1, 2), '', {'Too few.': 1})", "of one size"),
        ("mine", "None", "gave no question"),
        ("knot", "Question('?', 1, '')", 'mine.py: a drill is called "knot" already'),
    ],
)
def test_the_build_names_a_fault_in_an_instructors_drill(name, body, words, tmp_path):
    start = f"from nncourse.drills import Question, drill\n@drill({name!r}, 4, 'Mine')\n"
    write(tmp_path / "practice" / "mine.py", f"{start}def mine(dice): return {body}")
    with using(tmp_path), pytest.raises(ValueError, match=words):
        own.published()


def test_the_widget_checks_and_draws_again(monkeypatch):
    from nncourse.drills import jupyter

    said = {}
    monkeypatch.setattr(jupyter, "_say", said.__setitem__)
    shown = jupyter.DrillWidget(drills.get("parameter-count"))
    box, _, working, fresh = shown.widget.children[1].children
    box.value = str(shown.question.answer)
    assert said[shown.replied] == "Correct."
    working.click()
    assert said[shown.replied] == shown.question.working
    fresh.click()
    assert (box.value, said[shown.replied]) == ("", "")
    assert shown.question.text in said[shown.asked]
