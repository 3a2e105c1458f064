"""Assemble the Python that runs in the reader's browser: Pyodide and NumPy."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from sphinx.errors import ExtensionError

from nnbook.node import program
from nnbook.paths import CACHE, NODE_MODULES, WEB, fingerprint, write_zip

# NumPy's wheel must match the Pyodide in package.json, so change them together.
NUMPY = "numpy==2.6.0"
NUMPY_TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def python_runtime() -> Path:
    """A folder with the runtime, named after its contents so that browsers can keep it for good."""
    sources = [NODE_MODULES / "pyodide" / name for name in PYODIDE_FILES]
    recipe = [Path(__file__), Path(__file__).with_name("precompile.py")]
    folder = CACHE / "python" / fingerprint([*sources, *recipe])
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            staged = Path(scratch) / "runtime"  # an interrupted build must not leave half of one
            staged.mkdir()
            for source in sources:
                shutil.copyfile(source, staged / source.name)
            lock = json.loads((NODE_MODULES / "pyodide" / "pyodide-lock.json").read_text("utf-8"))
            empty_lock = json.dumps({"info": lock["info"], "packages": {}})
            (staged / "pyodide-lock.json").write_text(empty_lock, "utf-8")
            _slim_numpy(_download_numpy(Path(scratch)), staged / "numpy.zip")
            subprocess.run([program("node"), WEB / "precompile.mjs", staged], check=True)
            staged.rename(folder)
    return folder


def _download_numpy(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*pip, *NUMPY_TARGET, "--dest", str(folder), NUMPY], check=True)
    (wheel,) = folder.glob("numpy-*.whl")
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        raise ExtensionError(f"{wheel.name} does not have the checksum in {Path(__file__).name}.")
    return wheel


def _slim_numpy(wheel: Path, target: Path) -> None:
    """Leave out the tests, stubs and build tools, which are over half of the download."""
    with zipfile.ZipFile(wheel) as archive:
        kept = [
            name
            for name in archive.namelist()
            if not {"tests", "f2py", "include", "_examples"} & set(name.split("/"))
            and not name.endswith((".pyi", ".pxd", ".a", "/", "RECORD"))
        ]
        write_zip(target, {name: archive.read(name) for name in kept})
