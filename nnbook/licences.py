"""Publish `licences.html`: the licence of everything that the site hands to a reader.

Texts are read from the installed packages, so a new npm dependency is covered by itself.
`licence_texts/` holds the rest: for packages that ship none, and for code built into others.
"""

import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.typing import ExtensionMetadata

from nnbook.paths import ROOT

TEXTS = Path(__file__).with_name("licence_texts")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Of the npm packages that are not for development, these alone never reach a reader.
NOT_PUBLISHED = re.compile(r"esbuild|@esbuild/.*|@types/.*|ws")
# Sphinx copies these packages' scripts and styles into the site.
PYTHON_PACKAGES = (
    "accessible-pygments",
    "myst-nb",
    "pydata-sphinx-theme",
    "pygments",
    "sphinx",
    "sphinx-book-theme",
    "sphinx-copybutton",
)


class Notice(NamedTuple):
    """What is published, and the text of its licence."""

    name: str
    text: str


def read_all(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8") for path in sorted(paths) if path.is_file())


def npm_notices(project: Path = ROOT) -> Iterator[Notice]:
    """A notice for each package in the lock file that is published, bundled or as it is."""
    lock = json.loads((project / "package-lock.json").read_text("utf-8"))
    for folder, package in lock["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        if not name or package.get("dev") or NOT_PUBLISHED.fullmatch(name):
            continue
        shipped = [path for path in (project / folder).glob("*") if LICENCE_FILE.match(path.name)]
        ours = TEXTS / "npm" / f"{name}.txt"
        text = read_all([*shipped, ours])
        if not text:
            raise ExtensionError(f"The npm package {name} has no licence file. Put one in {ours}.")
        yield Notice(f"{name} {package['version']}", text)


def python_notice(name: str) -> Notice:
    """The notice for an installed package whose scripts or styles are published."""
    package = distribution(name)
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [Path(file.locate()) for file in files if LICENCE_FILE.match(file.name)]
    return Notice(f"{name} {package.version}", read_all(texts))


def runtime_notices(static: Path) -> Iterator[Notice]:
    """Notices for the Python packages in the browser's runtime."""
    for path in static.glob("python/*/*.zip"):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if ".dist-info/licenses/" in name]
            texts = [f"{name}\n\n{archive.read(name).decode()}" for name in names]
        if names:
            package = names[0].partition(".dist-info")[0].replace("-", " ")
            yield Notice(package, "\n\n".join(texts))


def font_notices() -> Iterator[Notice]:
    """The theme's icons, and the letters that matplotlib draws into the figures."""
    theme = Path(str(distribution("pydata-sphinx-theme").locate_file("pydata_sphinx_theme")))
    yield Notice("Font Awesome", read_all(theme.glob("**/fontawesome/*/LICENSE.txt")))
    fonts = Path(str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")))
    yield Notice("DejaVu and STIX fonts", read_all(fonts.glob("LICENSE*")))


def notices(static: Path) -> list[Notice]:
    """Every notice for the site whose `_static` folder is given: our own, then the rest by name."""
    others = [
        *npm_notices(),
        *map(python_notice, PYTHON_PACKAGES),
        *runtime_notices(static),
        *font_notices(),
        *(Notice(path.stem, read_all([path])) for path in TEXTS.glob("*.txt")),
    ]
    others.sort(key=lambda notice: notice.name.lstrip("@").lower())
    data = ROOT / "nncourse" / "datasets" / "data" / "README.md"
    return [
        Notice("This course", read_all([ROOT / "LICENSE"])),
        Notice("The course's data sets", read_all([data])),
        *others,
    ]


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    context = {"title": "Licences", "notices": notices(Path(app.outdir) / "_static")}
    yield "licences", context, "licences.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("html-collect-pages", add_page)
    return {"parallel_read_safe": True}
