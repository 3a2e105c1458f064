"""Build what a page runs: scripts, styles, the package, Python and MathJax. It reads no chapter.

Run it alone as ``python -m nnbook.web FOLDER``.
"""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

from nnbook.node import install_packages, program
from nnbook.notebooks.wheel import package_files, package_version
from nnbook.paths import NODE_MODULES, ROOT, WEB, files_in, fingerprint, write_zip
from nnbook.runtime import python_runtime
from nncourse.drawing import stylesheet

MATHJAX_PARTS = ("tex-chtml.js", "input/tex/extensions", "output/chtml/fonts/woff-v2")


def edition_name() -> str:
    """A fingerprint of everything that must agree with a page's markup."""
    sources = [*files_in(ROOT / "nnbook"), *files_in(WEB), ROOT / "package-lock.json"]
    return fingerprint(sources, also=package_version())


def build_web(static: Path, edition: str) -> None:
    """Replace the folders `edition`, `python` and `mathjax` in `static`."""
    install_packages()
    runtime = python_runtime()
    for name in ("edition", "python", "mathjax"):
        shutil.rmtree(static / name, ignore_errors=True)
    shutil.copytree(runtime, static / "python" / runtime.name)
    _copy_mathjax(static / "mathjax")

    folder = static / "edition" / edition
    _bundle(folder, runtime)
    write_zip(folder / "nncourse.zip", package_files())
    with (folder / "site.css").open("a", encoding="utf-8") as styles:
        styles.write(stylesheet())


def _bundle(folder: Path, runtime: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in files_in(runtime)}
    settings = json.dumps({"folder": f"../../python/{runtime.name}/", "sizes": sizes})
    build = [program("node"), str(WEB / "bundle.mjs"), str(folder), settings]
    subprocess.run(build, cwd=ROOT, check=True)


def _copy_mathjax(target: Path) -> None:
    target.mkdir(parents=True)
    shutil.copy(NODE_MODULES / "mathjax" / "LICENSE", target)
    for part in MATHJAX_PARTS:
        source = NODE_MODULES / "mathjax" / "es5" / part
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target / part)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m nnbook.web", description=__doc__)
    parser.add_argument("folder", type=Path)
    build_web(parser.parse_args().folder.resolve(), edition_name())
