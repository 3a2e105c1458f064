"""Rules that keep the project and the book in one shape."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from nnbook.pages import chapter_number
from nnbook.paths import BOOK, PACKAGE, ROOT
from nnbook.pdf import page_names

# A part may import only itself and parts on lower levels. Anything not listed is the core, level 0.
LEVELS = {
    "expressivity": 1,
    "baselines": 1,
    "interchange": 1,
    "drawing": 1,
    "plots": 2,
    "demos": 2,
    "exercises": 2,
    "marking": 3,
}
CHAPTERS = sorted(BOOK.glob("[0-9]*.md"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imported_by(path):
            package, part, *_ = [*name.split("."), ""]
            assert package not in ("nnbook", "benchmarks", "tests"), f"{path} imports {name}"
            if package == "nncourse" and part in LEVELS and part != own:
                assert LEVELS[part] < LEVELS.get(own, 0), f"{path} imports {name}"
            if own == "drawing" and package == "nncourse":
                assert part in ("drawing", "support"), f"{path} imports {name}"


def test_no_modules_import_each_other():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in PACKAGE.rglob("*.py")
    }
    imports = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imported_by(path)}
        for module, path in modules.items()
    }
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the modules
    assert order.index("nncourse.network") < order.index("nncourse.storage")


def test_the_top_of_the_package_holds_only_what_a_learner_should_read():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {
        "__init__",
        "activations",
        "neuron",
        "network",
        "losses",
        "backpropagation",
        "optimizers",
        "training",
    }


def test_chapter_files_are_numbered_by_their_place_in_the_contents():
    numbers = [number for name in page_names() if (number := chapter_number(name))]
    assert numbers == list(range(1, len(CHAPTERS) + 1))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_its_parts(path):
    text = path.read_text("utf-8")
    assert re.findall(r"^## (.*)", text, re.MULTILINE)[-2:] == ["Summary", "Exercises"]
    assert "{objectives}" in text and "{predict}" in text
    assert re.fullmatch(r"(demo(try)+)+", "".join(re.findall(r":::\{(demo|try)\}", text)))
    questions = text.split("{exercise}")[1:]
    assert len(questions) >= 3
    for question in questions:
        assert "{solution}" in question or ("{right}" in question and "{wrong}" in question)


def test_nobody_is_told_to_install_the_package_from_pypi():
    for path in [ROOT / "README.md", *BOOK.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        assert not re.search(
            r"pip install [\"']?nncourse(?![-\w]|(\[\w+\])? @)", path.read_text("utf-8")
        )
