"""Publish the site's scripts, styles, package and runtime.

Everything that must agree with a page goes in a folder named after the edition, a fingerprint of
its sources. A cached page therefore runs its own edition's code or none, never another's.
"""

import json
import shutil
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from nnbook.paths import (
    NODE_MODULES,
    PACKAGE,
    ROOT,
    WEB,
    files_in,
    fingerprint,
    write_zip,
)
from nnbook.runtime import install_node_packages, program, python_runtime
from nncourse.drawing import stylesheet

MATHJAX_PARTS = ("tex-chtml.js", "input/tex/extensions", "output/chtml/fonts/woff-v2")


def name_edition(app: Sphinx, config: Config) -> None:
    """A new edition also makes Sphinx rebuild every page, with fresh outputs and first frames."""
    sources = [
        *files_in(PACKAGE),
        *files_in(ROOT / "nnbook"),
        *files_in(WEB),
        ROOT / "package-lock.json",
    ]
    config.nncourse_edition = fingerprint(sources)


def publish(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    install_node_packages()
    static, runtime = Path(app.outdir) / "_static", python_runtime()
    for folder in ("edition", "python", "mathjax"):
        shutil.rmtree(static / folder, ignore_errors=True)
    shutil.copytree(runtime, static / "python" / runtime.name)
    _copy_mathjax(static / "mathjax")

    address = f"edition/{app.config.nncourse_edition}"
    edition = static / address
    _bundle(edition, runtime)
    package = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in files_in(PACKAGE)}
    write_zip(edition / "nncourse.zip", package)
    with (edition / "site.css").open("a", encoding="utf-8") as styles:
        styles.write(stylesheet())
    app.add_css_file(f"{address}/site.css", priority=900)
    app.add_js_file(f"{address}/main.js", type="module")


def _bundle(edition: Path, runtime: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in files_in(runtime)}
    settings = json.dumps({"folder": f"../../python/{runtime.name}/", "sizes": sizes})
    build = [program("node"), str(WEB / "bundle.mjs"), str(edition), settings]
    subprocess.run(build, cwd=ROOT, check=True)


def _copy_mathjax(target: Path) -> None:
    target.mkdir(parents=True)
    shutil.copy(NODE_MODULES / "mathjax" / "LICENSE", target)
    for part in MATHJAX_PARTS:
        source = NODE_MODULES / "mathjax" / "es5" / part
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target / part)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_edition", "", "env", str)
    app.connect("config-inited", name_edition)
    app.connect("builder-inited", publish)
    return {"parallel_read_safe": True}
