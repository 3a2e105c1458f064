"""What a notebook's first cell decides. tests/browser/test_notebook_download.py runs real pip."""

import json
import subprocess
import sys
import zipfile
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from packaging.utils import parse_wheel_filename

from nnbook.notebooks import first_cell, wheel
from nnbook.notebooks.chapter import notebook_text
from nnbook.paths import BOOK, PACKAGE
from nnbook.server import serve

OLD, NEW = "1+hold", "1+hnew"
EDITIONS = {OLD: f"2027-01-01 {OLD}", NEW: f"2027-02-01 {NEW}"}


class Computer:
    """A student's computer, whose pip takes a wheel if there is one at the address."""

    def __init__(self, folder, site):
        self.folder, self.site, self.installs, self.modules = folder, site, [], {}
        self.package = folder / "lib" / "nncourse"

    def have(self, version):
        self.package.mkdir(parents=True, exist_ok=True)
        (self.package / "edition.txt").write_text(EDITIONS[version])

    def put_wheel(self, place, version):
        (self.folder / place).mkdir(exist_ok=True)
        name = f"nncourse-{version}-py3-none-any.whl"
        with zipfile.ZipFile(self.folder / place / name, "w") as archive:
            archive.writestr("nncourse/edition.txt", EDITIONS[version])

    def publish(self, version):
        self.put_wheel("downloads", version)
        (self.folder / "downloads" / "version.txt").write_text(version)

    def pip(self, command, **_):
        name, address = command[-1].split(" @ ")
        assert name == "nncourse[notebooks]"
        path = unquote(address).removeprefix(self.site).removeprefix("file://")
        if not (self.folder / path).exists():
            return SimpleNamespace(returncode=1, stderr="HTTP error 404")
        self.installs.append(path.split("-")[-4])
        self.have(self.installs[-1])
        return SimpleNamespace(returncode=0)

    def open(self, version):
        first_cell._start_course(self.site, version)
        return self.installs


@pytest.fixture
def computer(tmp_path, monkeypatch):
    with serve(tmp_path) as site:
        computer = Computer(tmp_path, site)
        monkeypatch.chdir(tmp_path)
        python = SimpleNamespace(modules=computer.modules, executable="python")
        monkeypatch.setattr(first_cell, "sys", python)
        monkeypatch.setattr(first_cell, "_package_folder", lambda: computer.package)
        monkeypatch.setattr(subprocess, "run", computer.pip)
        yield computer


@pytest.mark.parametrize(
    ("installed", "notebook", "published", "beside", "installs"),
    [
        (None, NEW, NEW, None, [NEW]),
        (NEW, NEW, NEW, None, []),
        (OLD, NEW, NEW, None, [NEW]),  # the site was rebuilt
        (None, OLD, NEW, None, [NEW]),  # and no longer has this notebook's wheel
        (NEW, OLD, NEW, None, []),
        (OLD, OLD, NEW, None, []),
        (None, NEW, None, NEW, [NEW]),  # the archive, with no network
        (OLD, NEW, OLD, NEW, [NEW]),  # an archive that is ahead of the site
        (NEW, OLD, None, OLD, []),  # an old archive must not undo a homework's package
        (OLD, NEW, NEW, OLD, [NEW]),  # a new notebook in an old archive's folder
    ],
)
def test_it_installs_just_when_needed(computer, installed, notebook, published, beside, installs):
    if installed:
        computer.have(installed)
    if published:
        computer.publish(published)
    if beside:
        computer.put_wheel(".", beside)
    assert computer.open(notebook) == installs
    assert computer.open(notebook) == installs  # and not again


def test_the_first_release_which_names_no_edition_is_replaced(computer):
    computer.package.mkdir(parents=True)
    computer.publish(NEW)
    assert computer.open(NEW) == [NEW]


@pytest.mark.parametrize("on_disk", [OLD, NEW], ids=["by this cell", "by another notebook"])
def test_a_package_replaced_after_its_import_needs_a_restart(computer, on_disk):
    computer.have(on_disk)
    computer.publish(NEW)
    computer.modules["nncourse"] = SimpleNamespace(__version__=OLD)
    for _ in range(2):
        with pytest.raises(first_cell.CannotStart, match="Restart the kernel"):
            computer.open(NEW)
    computer.modules["nncourse"] = SimpleNamespace(__version__=NEW)
    assert computer.open(NEW) == ([NEW] if on_disk == OLD else [])


def test_with_nothing_to_install_it_stops_or_else_warns(computer, capsys):
    (computer.folder / "downloads").mkdir()
    (computer.folder / "downloads" / "version.txt").write_text("<p>Please sign in</p>")
    with pytest.raises(first_cell.CannotStart, match=r"(?s)404.*all the notebooks"):
        computer.open(NEW)
    computer.site = ""
    with pytest.raises(first_cell.CannotStart, match="does not know the course's site"):
        computer.open(NEW)
    computer.have(OLD)
    assert computer.open(NEW) == []
    assert "may not match this notebook" in capsys.readouterr().out


def test_it_does_nothing_in_marking(computer):
    computer.publish(NEW)
    computer.modules["nncourse.marking"] = sys.modules["nncourse.marking"]
    assert computer.open(NEW) == []


def test_it_does_nothing_in_a_checkout(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "nncourse.marking")
    cells = json.loads(notebook_text(BOOK / "playground.md"))["cells"]
    code = next(cell["source"] for cell in cells if cell["cell_type"] == "code")
    exec("".join(code), namespace := {"__name__": "__main__"})
    assert namespace["COURSE_VERSION"] == wheel.package_version()
    assert namespace["_package_folder"]() == PACKAGE
    assert capsys.readouterr().out == ""


def test_the_version_follows_the_contents_and_nothing_else(monkeypatch):
    files = {"nncourse/__init__.py": (PACKAGE / "__init__.py").read_bytes(), "nncourse/a.csv": b"1"}
    monkeypatch.setattr(wheel, "package_files", lambda: dict(files))
    name, data = wheel.build_wheel()
    assert wheel.build_wheel() == (name, data)
    version = str(parse_wheel_filename(name)[1])
    assert version == wheel.package_version()
    assert f'"{version}"' in zipfile.Path(BytesIO(data), "nncourse/__init__.py").read_text()

    seen = {version}
    for change in ({"nncourse/a.csv": b"2"}, {"nncourse/own/demo.py": b""}):
        files |= change
        seen.add(wheel.package_version())
    assert len(seen) == 3
