"""A notebook downloaded alone, on a computer without the package, before and after a rebuild."""

import json
import os
import subprocess
import sysconfig
import venv
from pathlib import Path

from nnbook.notebooks import wheel
from nnbook.notebooks.chapter import notebook_text
from nnbook.paths import BOOK
from support.browser import serve, without_maths, without_python

NEW_DEMO = "nncourse/demos/gallery/added_later.py"


def publish(downloads):
    for path in downloads.iterdir():
        path.unlink()
    wheel.publish_wheel(downloads, wheel.build_wheel())
    (downloads / "03-neuron.ipynb").write_text(notebook_text(BOOK / "03-neuron.md"), "utf-8")


def download(page):
    """The code of the notebook's first cell."""
    with page.expect_download() as saving:
        page.get_by_role("link", name="this page as a notebook").click()
    cells = json.loads(saving.value.path().read_bytes())["cells"]
    return next("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def students_python(folder):
    """A function that runs code where our libraries are installed, but not our package."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if "nncourse" not in path.name and path.suffix != ".pth":
            (packages / path.name).symlink_to(path)
    environment = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_COMPILE": "0"}

    def run(*cells):
        command = [folder / "bin" / "python", "-c", "\n".join(cells)]
        result = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        return (result.stdout + result.stderr).decode()

    return run


def test_a_lone_notebook_installs_from_its_site_and_follows_a_rebuild(
    page, site_folder, tmp_path, monkeypatch
):
    downloads = tmp_path / "course" / "downloads"
    downloads.mkdir(parents=True)
    for name in ("book", "_static"):
        (downloads.parent / name).symlink_to(site_folder / name)
    run = students_python(tmp_path / "student")
    ask = "from nncourse import demos; print('added-later' in demos.names())"
    assert "No module named 'nncourse'" in run(ask)

    with serve(tmp_path) as address:
        publish(downloads)
        without_python(page)
        without_maths(page)
        page.goto(f"{address}course/book/03-neuron.html")
        older = download(page)
        said = run(older, ask)
        assert f"from {address}course/downloads/nncourse-" in said and said.endswith("False\n")

        files = wheel.package_files() | {NEW_DEMO: b""}
        monkeypatch.setattr(wheel, "package_files", lambda: dict(files))
        publish(downloads)
        newer = download(page)
        assert "Restart the kernel" in run("import nncourse", newer)
        assert run(older, ask) == "True\n"
    assert run(newer, ask) == "True\n"  # with the site gone
