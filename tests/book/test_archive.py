"""The learners' archive, unpacked and installed in an empty environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

from nnbook.notebooks.archive import write_archive
from nnbook.notebooks.chapter import notebook_text
from nnbook.notebooks.wheel import build_wheel
from nnbook.paths import BOOK, ROOT

USE_THE_PACKAGE = """
import json, sys, nncourse as nc
from IPython import InteractiveShell
from nncourse import demos
assert nc.__file__.startswith(sys.prefix)
assert nc.datasets.digits().X.shape == (1797, 64)
assert all("<svg" in demos.show(name).figure.value for name in demos.names())
shell = InteractiveShell.instance()
for cell in json.load(open("03-neuron.ipynb", encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        shell.run_cell("".join(cell["source"])).raise_error()
"""


@pytest.mark.slow
def test_the_archive_works_on_its_own(tmp_path):
    notebooks = {"03-neuron.ipynb": notebook_text(BOOK / "03-neuron.md")}
    write_archive(tmp_path / "course.zip", notebooks, build_wheel())
    shutil.unpack_archive(tmp_path / "course.zip", tmp_path)
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env" / "bin" / "python"
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    environment["PATH"] = f"{python.parent}{os.pathsep}{os.defpath}"
    where = {"cwd": tmp_path / "course", "env": environment, "text": True}

    # JupyterLab is most of the installing, and tests/browser/test_jupyterlab.py covers it.
    package, lab = (tmp_path / "course" / "requirements.txt").read_text().splitlines()
    assert version("jupyterlab") in Requirement(lab).specifier
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"]
    subprocess.check_call([*pip, package], **where)
    subprocess.check_output([python, "-c", USE_THE_PACKAGE], **where)


def test_installing_the_package_leaves_colabs_libraries_alone():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / ".ci" / "oldest.txt").read_text("utf-8").splitlines()
    oldest = dict(line.split("==") for line in lines if "==" in line)
    for line in [*project["dependencies"], *project["optional-dependencies"]["notebooks"]]:
        assert oldest[Requirement(line).name] in Requirement(line).specifier
