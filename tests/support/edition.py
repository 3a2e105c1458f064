"""An instructor's edition: a copy of the project that is cut, renamed and added to."""

import io
import os
import shutil
import subprocess
import sys
import zipfile

import yaml

from nnbook.paths import CACHE, NODE_MODULES, ROOT, files_in
from nncourse import own

TITLE = 'STAT 9: "Nets" & <more> \\n'
FOLDERS = ("book", "nnbook", "nncourse", "web")
FILES = ("LICENSE", "README.md", "package.json", "package-lock.json", "pyproject.toml")
OWN_DEMO = "\n:::{demo} level-off\nOur own demo.\n:::\n"

# Each line refers to something that is cut, once rightly and once with a mistake.
TYPOS = """# Typos

[](07-depth.md) or [a](07-dept.md).

[](07-depth.md#the-sawtooth) or [*b*](07-depth.md#the-sawtoth).

{eq}`eq-tent-map` or {eq}`eq-tent-mop`.

{numref}`too-few-pieces` or {numref}`too-few-peces`.

{doc}`07-depth` or {doc}`07-deep`.

{ref}`this check <one-more-layer-check>` or {ref}`one-mare-layer-check`.

{term}`Adam <adam>` or {term}`adum`.

{cite:t}`minsky1969` or {cite:t}`minsky1996`.
"""


def copy_project(root):
    for name in FOLDERS:
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("homework"))
    for name in FILES:
        shutil.copy(ROOT / name, root)
    (root / NODE_MODULES.name).symlink_to(NODE_MODULES)
    shutil.copytree(CACHE, root / CACHE.name)  # so that no chapter needs to run again
    with (root / "book/05-layers.md").open("a", encoding="utf-8") as chapter:
        chapter.write(OWN_DEMO)
    (root / "book/typos.md").write_text(f"{TYPOS}\n![A dot](../dot.svg)\n")
    (root / "dot.svg").write_text("<svg/>")  # in book/, it would make the chapters run again


def build(root, title, folder, chapters, appendices):
    """Build as `make site` does, into `root`/_build/html, and return the warnings."""
    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8")) | {"title": title}
    config["sphinx"]["config"] |= {"nncourse_folder": folder, "nncourse_solutions": True}
    parts = [
        {"caption": "Our part", "numbered": 1, "chapters": _files(chapters)},
        {"caption": "Appendices", "chapters": _files(appendices)},
    ]
    contents = {"format": "jb-book", "root": "book/index", "parts": parts}
    (root / "_config.yml").write_text(yaml.safe_dump(config))
    (root / "_toc.yml").write_text(yaml.safe_dump(contents))
    settings = os.environ | {"PYTHONPATH": str(root)}
    del settings[own.VARIABLE]
    program = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", program, "build", "--quiet", "--nitpick", "."]
    done = subprocess.run(command, cwd=root, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stderr.splitlines()


def _files(names):
    return [{"file": f"book/{name}"} for name in names]


def unpacked(name, data):
    """A file's name and bytes, and those of everything inside it, to any depth."""
    yield name, data
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))


def holding(folder, needles):
    """The files in a folder, or in its archives, that hold any of these bytes."""
    files = [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files_in(folder)]
    everything = (pair for file in files for pair in unpacked(*file))
    return [name for name, data in everything if any(needle in data for needle in needles)]
