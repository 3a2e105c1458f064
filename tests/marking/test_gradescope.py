"""Run the autograder's own scripts in Gradescope's folder layout, under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from marking.handed_in import KNOTS, RELU, WRONG_KNOTS, exported, notebook, write
from nncourse.marking import gradescope
from nncourse.marking.marks import Marks

ASSIGNMENT = 'title = "Homework 2"\n[exercises]\nrelu = 1.5\nfind-knots = 2\nsoftmax = 3\nlayer = 1'


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Bash scripts")
def test_the_archives_scripts_mark_a_submission(tmp_path):
    root, archive = tmp_path / "autograder", tmp_path / "autograder.zip"
    gradescope.write_archive(write(tmp_path / "homework.toml", ASSIGNMENT), archive)
    with zipfile.ZipFile(archive) as file:
        for entry in file.infolist():
            Path(file.extract(entry, root / "source")).chmod(entry.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    # This answer is right only if the package in use is the archive's.
    layer = f"""
import sys
SIGN = int(sys.modules["nncourse"].__file__.startswith({str(root)!r}))
def pre_activations(A, W, b): return SIGN * (A @ W.T + b)
"""
    work = notebook(WRONG_KNOTS, "from not_here import softmax", layer)
    write(root / "submission" / "hw.ipynb", work)
    write(root / "submission" / "answers.json", exported({"relu": {"code": RELU.solution}}))

    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = os.environ | {"AUTOGRADER_ROOT": str(root), "PATH": path, "PIP_NO_INDEX": "1"}
    subprocess.run(["bash", root / "source" / "setup.sh"], cwd=tmp_path, env=settings, check=True)
    subprocess.run([root / "run_autograder"], cwd=root, env=settings, check=True)

    results = json.loads((root / "results" / "results.json").read_text("utf-8"))
    scores = [(test.get("score"), test["max_score"]) for test in results["tests"]]
    assert (results["score"], scores) == (2.5, [(1.5, 1.5), (0, 2), (None, 3), (1, 1)])
    assert KNOTS.mistakes[0].message in results["tests"][1]["output"]
    assert "NOT FULLY MARKED" in results["output"]
    assert results["output_format"] == results["test_output_format"] == "text"


def test_a_student_who_hands_in_the_wrong_file_is_told():
    results = gradescope.results(Marks(flags=["The file is damaged."]))
    assert "Hand in again" in results["output"] and "damaged" in results["output"]


def test_a_faulty_assignment_makes_no_archive(tmp_path):
    with pytest.raises(ValueError, match="no exercise called"):
        faulty = write(tmp_path / "homework.toml", ASSIGNMENT + "\nrellu = 1")
        gradescope.write_archive(faulty, tmp_path / "autograder.zip")
    assert not (tmp_path / "autograder.zip").exists()
