"""The generated notebooks: how they read, and that both editions run."""

import re

import nbformat
import pytest
from myst_nb.core.read import read_myst_markdown_notebook

from nnbook.notebooks.__main__ import write_notebooks
from nnbook.notebooks.chapter import notebook_text, sources
from nnbook.pages import chapter_number, read_page
from nnbook.paths import BOOK, PACKAGE
from nncourse import demos, exercises
from support.book import IS_CUT

IMPORT = "from nncourse import exercises"
every_page = pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def split_at_exercises(notebook):
    """The code of the chapter itself, and that of its coding exercises."""
    code = code_of(notebook)
    start = code.index(IMPORT) if IMPORT in code else len(code)
    return code[:start], code[start:]


@pytest.mark.slow
@every_page
def test_nbval_runs_the_notebook_and_then_its_solved_exercises(
    source, tmp_path, monkeypatch, with_their_folder
):
    """The rest of the solved edition is the code that the build runs, as the next test shows."""
    notebook = nbformat.reads(notebook_text(source), 4)
    _, answers = split_at_exercises(nbformat.reads(notebook_text(source, solved=True), 4))
    notebook.cells += map(nbformat.v4.new_code_cell, answers)
    nbformat.write(notebook, path := tmp_path / f"{source.stem}.ipynb")
    options = ["-q", "-p", "nbval.plugin", "--nbval-lax", "--nbval-current-env"]
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.chdir(tmp_path)
    # The kernel is a new process. Another for nbval would spend two seconds on its imports.
    assert pytest.main([*options, path.name]) == pytest.ExitCode.OK


@every_page
def test_the_solved_edition_adds_only_cells_that_the_build_runs(source):
    learner, solved = (nbformat.reads(notebook_text(source, s), 4) for s in (False, True))
    built = code_of(read_myst_markdown_notebook(source.read_text("utf-8")))
    chapter, _ = split_at_exercises(solved)
    assert [code for code in chapter if code in built] == built
    assert {code for code in chapter if code not in built} <= set(code_of(learner))


@every_page
def test_a_notebook_is_valid_and_free_of_myst(source):
    notebook = nbformat.reads(notebook_text(source), 4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(r":::.*|```\{.*|\{[\w:]+\}`|\.md[)#]", prose) == []
    # VS Code shows the dollars if a letter or digit touches them from outside.
    outside_maths = re.sub(r"(?s)```.*?```|`.*?`|\$\$.*?\$\$", "", prose)
    outside_maths = re.sub(r"\$[^$]+\$", "$", outside_maths)
    assert re.findall(r".{0,20}(?:\w\$|\$\w).{0,20}", outside_maths) == []
    answers = {
        c.metadata.nncourse.exercise: c.source
        for c in notebook.cells
        if "exercise" in c.metadata.get("nncourse", {})
    }
    chapter = exercises.in_chapter(chapter_number(source.stem))
    assert answers == {exercise.name: exercise.starter.rstrip() for exercise in chapter}


@pytest.mark.skipif(IS_CUT, reason="some pages were cut")
def test_each_of_our_demos_is_in_a_notebook():
    shown = {demo.argument for path in sources() for demo in read_page(path).walk("demo")}
    ours = (PACKAGE / "demos" / "gallery").glob("[a-z]*")
    assert {path.stem.replace("_", "-") for path in ours} & set(demos.names()) <= shown


def test_writing_again_never_touches_a_learners_work(tmp_path, capsys):
    write_notebooks(tmp_path)
    mine, missing = tmp_path / "03-neuron.ipynb", tmp_path / "04-activations.ipynb"
    mine.write_text("my work")
    missing.unlink()
    write_notebooks(tmp_path)
    assert mine.read_text() == "my work"
    assert missing.exists()
    assert re.findall(r"\S+\.ipynb", capsys.readouterr().out) == [str(mine)]


def test_each_set_up_link_becomes_a_button_that_opens_that_set_up():
    source = BOOK / "playground.md"
    links = re.findall(r'href="#(\w+=.*?)"', source.read_text("utf-8"))
    notebook = nbformat.reads(notebook_text(source), 4)
    buttons = [code for code in code_of(notebook) if "set_up_button" in code]
    assert [re.search('link="(.*)"', code)[1] for code in buttons] == links != []
    assert not any('href="#' in cell.source for cell in notebook.cells)

    setup, _, call = buttons[-1].partition("\n\n")
    exec(setup, namespace := {})
    box = eval(call, namespace)
    box.children[0].click()
    assert box.children[1].demo.values == demos.show("playground", link=links[-1]).demo.values
