import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from nnbook.chromium import NoBrowserError
from nnbook.paths import SITE
from support.browser import PATIENCE_MS, launch, serve

expect.set_options(timeout=PATIENCE_MS)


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
