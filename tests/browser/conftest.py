import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from nnbook.chromium import NoBrowserError
from nnbook.homework import write_autograders
from nnbook.paths import SITE
from support.book import IS_CUT
from support.browser import PATIENCE_MS, launch, serve
from support.edition import TITLE, build, copy_project
from support.own_folder import make_folder, using

expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    """Most tests visit particular pages. A cut edition must still pass, or it is not published."""
    for item in items if IS_CUT else []:
        if "site_folder" in item.fixturenames and not item.get_closest_marker("any_edition"):
            item.add_marker(pytest.mark.skip(reason="some pages were cut"))


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


# Not for the whole run: Playwright keeps an event loop going, which other tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except NoBrowserError as error:
            unavailable(str(error))
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site_folder():
    folder = Path(os.environ.get("NNCOURSE_SITE", SITE)).resolve()
    if not (folder / "index.html").exists():
        unavailable("The site is not built. Run: jupyter-book build .")
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address, which is under a sub-path as it is on GitHub Pages."""
    with serve(site_folder.parent) as address:
        yield f"{address}{site_folder.name}/"


@pytest.fixture(scope="session")
def edition(tmp_path_factory):
    """An instructor's copy of the project, built twice: into "first-site", and then into "site".

    The first time it had chapter 3, a page of mistakes, and private exercises that were public.
    """
    root = tmp_path_factory.mktemp("edition").resolve()
    copy_project(root)
    folder = make_folder(root / "mine")
    practice = folder / "practice/clipped.py"
    practice.write_text(practice.read_text().replace("chapter=4", "chapter=5"))
    (folder / "homework/bases.toml").write_text('title = "Bases"\n[exercises]\nbump-basis = 1')
    shutil.copytree(folder, root / "before")
    (root / "before/homework/flips.py").rename(root / "before/practice/flips.py")
    (root / "before/homework/_draft.toml").rename(root / "before/homework/draft.toml")

    warnings = build(root, "Old", "before", ["03-neuron", "05-layers"], ["progress", "typos"])
    (root / "first-warnings.txt").write_text("\n".join(warnings))
    shutil.copytree(root / "_build/html", root / "first-site")
    appendices = ["progress", "glossary", "instructors", "references"]
    assert build(root, TITLE, "mine", ["05-layers"], appendices) == []
    (root / "_build/html").rename(root / "site")
    with using(folder):
        write_autograders(root / "private")
    return root


@contextmanager
def watched_context(browser):
    """A fresh browser profile. A script error, or a request to another host, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE_MS)
    errors, requests = [], []
    context.on("weberror", lambda event: errors.append(event.error))
    context.on("request", lambda request: requests.append(request.url))
    yield context
    context.close()
    assert errors == []
    assert [u for u in requests if not u.startswith(("http://127.0.0.1:", "data:", "blob:"))] == []


@pytest.fixture
def context(browser):
    with watched_context(browser) as context:
        yield context


@pytest.fixture(scope="module")
def shared_page(browser):
    """One page for a whole file of tests, because starting Python is most of a test's cost."""
    with watched_context(browser) as context:
        yield context.new_page()


@pytest.fixture
def page(context):
    return context.new_page()
