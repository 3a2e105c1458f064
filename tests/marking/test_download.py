"""Bulk downloads as they come: which files are marked, and whose they are."""

import json

import pytest

from marking.handed_in import RELU, exported, notebook, write, zipped
from nncourse.marking.download import gather
from nncourse.marking.platforms import owners

WORK = notebook(RELU.solution)


@pytest.mark.parametrize(
    ("path", "platform", "number"),
    [
        ("lovelaceada_501_9001_hw_2_3_final.ipynb", "Canvas", "501"),
        ("submissions/lovelaceada_LATE_501_9001_hw-1.ipynb", "Canvas", "501"),
        ("李明_502_9002_hw.zip/bo_7_8_hw.ipynb", "Canvas", "502"),
        ("team3_503_text.html", "Canvas", "503"),
        ("LATE_anon_aB3x9_9004_hw.ipynb", "Canvas", "anon_aB3x9"),
        ("Ada Lovelace_77_assignsubmission_file/hw.ipynb", "Moodle", "77"),
        ("term_1_2026_ml/Ada Lovelace_77_assignsubmission_file_/a_1_2_b.ipynb", "Moodle", "77"),
        ("Zoë O.Neil_78_assignsubmission_file_hw.ipynb", "Moodle", "78"),
        ("Participant_79_assignsubmission_onlinetext/onlinetext.html", "Moodle", "79"),
        ("term_1_2026_ml/ada.ipynb", None, None),
        ("2026_10_ada.ipynb", None, None),
    ],
)
def test_a_platforms_name_gives_the_owner(path, platform, number):
    found = [(owner.platform, owner.id) for owner in owners([path]).values()]
    assert found == ([(platform, number)] if platform else [])


def test_no_student_goes_missing(tmp_path):
    own_rows = {
        "no-ending": WORK,
        "nncourse-answers (1).json": exported({}),
        "utf16.txt": json.dumps(WORK).encode("utf-16"),
        ".ipynb_checkpoints/only-checkpoint.ipynb": WORK,
        "cut.ipynb": json.dumps(WORK)[:50],
        ".ipynb_checkpoints/cut-checkpoint.ipynb": WORK,
        "whole.ipynb": WORK,
        "script.py": RELU.solution,
        "essay.docx": zipped({"word/document.xml": ""}),
        "empty.zip": zipped({}),
        "broken.zip": zipped({"a.ipynb": WORK})[:40],
        "ada/hw.ipynb": WORK,
        "bo_502_9002_scan.pdf": "",
        "cy_503_9003_hw.ipynb": WORK,
    }
    beside_other_work = ["ada/plots/figure.png", "cy_503_9004_units.py", "whole.pdf"]
    others = {
        "di.zip": zipped({"../../up.ipynb": WORK, "in.zip": zipped({"a\\b.ipynb": WORK})}),
        ".ipynb_checkpoints/whole-checkpoint.ipynb": WORK,
        "__MACOSX/._whole.ipynb": "",
    }
    files = own_rows | others | dict.fromkeys(beside_other_work, "")
    for name, contents in files.items():
        write(tmp_path / "class" / name, contents)
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    for source in (tmp_path / "class", write(tmp_path / "class.zip", zipped(files))):
        uploads, left_out = gather(source, scratch)
        names = [*own_rows, "di.zip/../../up.ipynb", "di.zip/in.zip/a/b.ipynb"]
        assert [upload.name for upload in uploads] == sorted(names)
        assert sorted(left_out) == beside_other_work
        (cy,) = (upload for upload in uploads if upload.name.startswith("cy"))
        assert list(cy.companions) == ["units.py"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "class.zip", "scratch"]


def test_an_archive_past_the_limits_is_refused_with_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr("nncourse.marking.download.LARGEST_ARCHIVE", 1 << 20)
    nested = zipped({"hw.ipynb": WORK})
    for _ in range(3):
        nested = zipped({"in.zip": nested})
    write(tmp_path / "class" / "deep.zip", nested)
    write(tmp_path / "class" / "large.zip", zipped({"data": bytes(2 << 20)}))
    deep, large = gather(tmp_path / "class", tmp_path)[0]
    assert "too many" in deep.problem and "over 1 MB" in large.problem
