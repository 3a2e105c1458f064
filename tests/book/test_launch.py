"""Links to Colab and JupyterHub, in the forms that Colab and nbgitpuller document."""

import subprocess
from types import SimpleNamespace

import pytest
from sphinx.errors import ConfigError

from nnbook import launch
from nnbook.paths import ROOT

SERVICES = {
    "colab_url": "https://colab.research.google.com",
    "jupyterhub_url": "https://hub.example.edu/hub/",
}
ON_GITHUB = "https://github.com/made-up/course/tree/published-notebooks"


def settings(baseurl="", branch=""):
    config = SimpleNamespace(html_baseurl=baseurl, nncourse_notebooks_branch=branch)
    config.html_theme_options = {"launch_buttons": SERVICES}
    launch.read_settings(None, config)
    return config


def test_each_service_gets_the_notebook_on_the_branch():
    assert launch.addresses(ON_GITHUB, SERVICES, "03-neuron.ipynb") == {
        "Colab": "https://colab.research.google.com/github/made-up/course"
        "/blob/published-notebooks/03-neuron.ipynb",
        "JupyterHub": "https://hub.example.edu/hub/user-redirect/git-pull"
        "?repo=https%3A%2F%2Fgithub.com%2Fmade-up%2Fcourse&branch=published-notebooks"
        "&urlpath=lab%2Ftree%2Fcourse%2F03-neuron.ipynb",
    }


def test_colab_is_offered_only_for_github():
    found = launch.addresses("https://git.example.edu/a/b/-/tree/c", SERVICES, "d.ipynb")
    assert list(found) == ["JupyterHub"]
    assert "repo=https%3A%2F%2Fgit.example.edu%2Fa%2Fb&branch=c&" in found["JupyterHub"]


def test_the_workflow_fills_in_only_what_the_settings_leave_empty(monkeypatch):
    monkeypatch.setenv("NNCOURSE_BASEURL", "https://pages.example/")
    monkeypatch.setenv("NNCOURSE_NOTEBOOKS_BRANCH", "")
    assert settings("https://own.example/").html_baseurl == "https://own.example/"
    assert settings().html_baseurl == "https://pages.example/"
    assert launch.links(settings(), "a.ipynb") == ""  # there is nothing to link to
    assert settings().html_theme_options == {}

    monkeypatch.setenv("NNCOURSE_NOTEBOOKS_BRANCH", ON_GITHUB)
    assert launch.links(settings(), "a.ipynb").count("<a ") == 2
    with pytest.raises(ConfigError, match="web address of a branch"):
        settings(branch="published-notebooks")


def test_the_branch_follows_the_published_notebooks_and_keeps_its_history(tmp_path):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    run("git", "init", "--quiet", "--bare", "origin.git")
    run("git", "init", "--quiet")
    run("git", "remote", "add", "origin", "origin.git")
    run("git", "config", "user.name", "Made Up")
    run("git", "config", "user.email", "made-up@example.com")
    for names in (["a.ipynb", "b.ipynb"], ["a.ipynb", "b.ipynb"], ["b.ipynb", "solved.zip"]):
        (tmp_path / "a.ipynb").unlink(missing_ok=True)
        for name in names:
            (tmp_path / name).write_text("{}")
        run("bash", ROOT / ".ci" / "push-notebooks", ".", "published")
    assert run("git", "-C", "origin.git", "ls-tree", "--name-only", "published") == ["b.ipynb"]
    assert run("git", "-C", "origin.git", "rev-list", "--count", "published") == ["2"]
