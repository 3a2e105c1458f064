"""A chapter is run again just when its outputs could differ, and npm just when its lock does."""

import json
import logging

import pytest
from myst_nb.core.config import NbParserConfig
from myst_nb.core.execute import ExecutionError
from myst_nb.core.execute.direct import NotebookClientDirect
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nnbook import execution, node


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("OUTPUTS", "BOOK", "PACKAGE"):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(execution, name, tmp_path / name)
    (tmp_path / "PACKAGE" / "network.py").write_text("width = 1")
    return tmp_path


@pytest.fixture
def run(project, monkeypatch):
    """A function that builds a chapter, and gives the number of the run that its output is from."""
    runs = []

    def kernel(client):
        runs.append(client)
        cell = client.notebook.cells[1]
        if cell.source == "fail":
            raise ExecutionError
        if cell.source == "slow":
            (project / "PACKAGE" / "network.py").write_text("width = 2")
        cell.outputs = [new_output("stream", text=str(len(runs)))]
        client.notebook.metadata.language_info = {"name": "python"}
        client.exec_metadata = {"succeeded": True}

    def run(code="1 + 1", prose="Words", **metadata):
        cells = [new_markdown_cell(prose), new_code_cell(code, metadata=metadata)]
        notebook, path = new_notebook(cells=cells), project / "BOOK" / "01-one.md"
        with execution.CachingClient(notebook, path, NbParserConfig(), logging.getLogger()):
            assert notebook.cells[1].metadata == metadata
            return int(notebook.cells[1].outputs[0].text)

    monkeypatch.setattr(NotebookClientDirect, "start_client", kernel)
    return run


def test_prose_captions_and_folding_run_nothing(run, project):
    assert run() == 1
    (project / "BOOK" / "glossary.md").write_text("New words")
    assert run(prose="Other words", tags=["hide-input"], mystnb={"figure": {"caption": "A"}}) == 1


def test_code_package_data_and_libraries_each_run_it_again(run, project, monkeypatch):
    assert [run(), run("2 + 2"), run(tags=["raises-exception"]), run()] == [1, 2, 3, 4]
    (project / "PACKAGE" / "network.py").write_text("width = 2")
    assert [run(), run()] == [5, 5]
    (project / "BOOK" / "marks.csv").write_text("1,2")
    assert run() == 6
    (project / "numpy-9.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(project)
    assert run() == 7


def test_a_failure_is_never_kept(run):
    for _ in range(2):
        with pytest.raises(ExecutionError):
            run("fail")


def test_a_run_is_not_kept_if_the_package_changed_under_it(run, project):
    assert run("slow") == 1
    (project / "PACKAGE" / "network.py").write_text("width = 1")
    assert run("slow") == 2


@pytest.mark.parametrize(
    ("installed", "agrees"),
    [
        ({"a": {"version": "1"}}, True),
        ({"a": {"version": "1"}, "mac": {"version": "1"}}, True),
        ({"a": {"version": "2"}}, False),
        ({"a": {"version": "1"}, "dropped": {"version": "1"}}, False),
        ({}, False),
    ],
)
def test_npm_is_judged_by_contents_even_when_the_lock_is_newer(tmp_path, installed, agrees):
    assert not node.is_installed(tmp_path)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/.package-lock.json").write_text(json.dumps({"packages": installed}))
    locked = {"": {}, "a": {"version": "1"}, "mac": {"version": "1", "optional": True}}
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": locked}))
    assert node.is_installed(tmp_path) == agrees
