"""Rules that keep the project and the book in one shape."""

import ast
import re
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path

import pytest

from nnbook.names import repeated_names
from nnbook.pages import chapter_number, parse_page, read_page
from nnbook.paths import BOOK, PACKAGE, ROOT
from nnbook.pdf import page_names
from support.book import OUR_CHAPTERS

# A part may import only itself and parts on lower levels. Anything not listed is the core, level 0.
LEVELS = {
    "expressivity": 1,
    "baselines": 1,
    "interchange": 1,
    "drawing": 1,
    "drills": 1,
    "plots": 2,
    "demos": 2,
    "exercises": 2,
    "cells": 3,
    "marking": 3,
}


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
        "autodiff",
    }


def test_no_two_chapters_have_the_same_number():
    numbers = [number for name in page_names() if (number := chapter_number(name))]
    assert len(numbers) == len(set(numbers))


@pytest.mark.parametrize("path", OUR_CHAPTERS, ids=lambda path: path.stem)
def test_our_chapter_has_its_parts(path):
    page = read_page(path)
    sections = [heading.text for heading in page.walk("heading") if heading.options["tag"] == "h2"]
    assert sections[-2:] == ["Summary", "Exercises"]
    assert {"objectives", "predict", "demo", "exercise"} <= {block.kind for block in page.walk()}
    for block, following in pairwise(page.walk("demo", "try", "exercise")):
        assert block.kind != "demo" or following.kind == "try", f"line {block.line}"
    for question in page.walk("exercise"):
        parts = {part.kind for part in question.children}
        assert "solution" in parts or {"right", "wrong"} <= parts, f"line {question.line}"
    assert [maths.line for maths in page.walk("math") if r"\tag" in maths.text] == []


def test_a_name_used_twice_is_reported_with_both_places():
    first = parse_page("# One\n\n(slope)=\nText\n", Path("01-one.md"))
    second = parse_page("# Two\n\n:::{check}\n:name: slope\n\nWhy?\n:::\n", Path("02-two.md"))
    assert list(repeated_names([first])) == []
    assert list(repeated_names([first, second])) == [
        '02-two.md:3: "slope" is already a name at 01-one.md:4.'
    ]


def test_nobody_is_told_to_install_the_package_from_pypi():
    for path in [ROOT / "README.md", *BOOK.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        assert not re.search(
            r"pip install [\"']?nncourse(?![-\w]|(\[\w+\])? @)", path.read_text("utf-8")
        )
