"""The generated notebooks: how they read, and that both editions run."""

import os
import re
import subprocess
import sys

import nbformat
import pytest

from nnbook.notebooks.__main__ import write_notebooks
from nnbook.notebooks.chapter import notebook_text, sources
from nnbook.pages import chapter_number
from nncourse import demos, exercises

every_page = pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)


@every_page
@pytest.mark.parametrize("solved", [False, True], ids=["learner", "solved"])
def test_nbval_runs_the_notebook(source, solved, tmp_path):
    """The solved edition also asserts the chapter's claims, and that every check passes."""
    path = tmp_path / f"{source.stem}.ipynb"
    path.write_text(notebook_text(source, solved), "utf-8")
    options = ["-q", "-p", "nbval.plugin", "--nbval-lax", "--nbval-current-env"]
    only_nbval = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # it then starts sooner
    command = [sys.executable, "-m", "pytest", *options, path.name]
    result = subprocess.run(command, cwd=tmp_path, env=only_nbval, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-4000:]


@every_page
def test_a_notebook_is_valid_and_free_of_myst(source):
    notebook = nbformat.reads(notebook_text(source), 4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(r":::.*|```\{.*|\{[\w:]+\}`|\.md[)#]", prose) == []
    answers = {
        c.metadata.nncourse.exercise: c.source
        for c in notebook.cells
        if "exercise" in c.metadata.get("nncourse", {})
    }
    chapter = exercises.in_chapter(chapter_number(source.stem))
    assert answers == {exercise.name: exercise.starter.rstrip() for exercise in chapter}


@every_page
def test_solutions_can_be_left_out(source):
    text = notebook_text(source, solutions=False)
    assert not any(words in text for words in ("Show the solution", "**Right.**", "**Not quite.**"))


def test_every_demo_is_in_a_notebook():
    shown = re.findall(r'demos\.show\(\\"([\w-]+)', "".join(map(notebook_text, sources())))
    assert set(shown) == set(demos.names())


def test_writing_again_never_touches_a_learners_work(tmp_path, capsys):
    write_notebooks(tmp_path)
    mine, missing = tmp_path / "03-neuron.ipynb", tmp_path / "04-activations.ipynb"
    mine.write_text("my work")
    missing.unlink()
    write_notebooks(tmp_path)
    assert mine.read_text() == "my work"
    assert missing.exists()
    assert capsys.readouterr().out.count("Kept your") == 1
