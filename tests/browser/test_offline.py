"""Saving the course for offline use, and what happens when a new edition comes out."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from nnbook.server import Handler
from support.browser import live_demo, serve, settled, without_python

CHAPTER = "book/03-neuron.html"


@pytest.fixture
def own_site(site_folder, tmp_path):
    return shutil.copytree(site_folder, tmp_path / "course")


def publish_new_edition(folder):
    """What a rebuild does: the old edition's folder goes, and every page points to a new one."""
    (old,) = (folder / "_static" / "edition").iterdir()
    old.rename(old.with_name("new"))
    for path in [*folder.rglob("*.html"), folder / "offline.json"]:
        path.write_text(
            path.read_text("utf-8").replace(f"edition/{old.name}", "edition/new"), "utf-8"
        )
    listing = json.loads((folder / "offline.json").read_text("utf-8"))
    (folder / "offline.json").write_text(json.dumps(listing | {"version": "new"}))


class Uncached(Handler):
    """Leaves nothing in the ordinary cache, so that only the saved copy can answer offline."""

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextmanager
def editions_used(context):
    used = set()
    context.on("request", lambda r: used.update(re.findall(r"/edition/(\w+)/", r.url)))
    yield used


def test_an_old_page_never_runs_a_new_editions_code(page, context, own_site):
    without_python(page)
    with serve(own_site, handler=Uncached) as site:
        page.goto(site + CHAPTER)
        publish_new_edition(own_site)
        demo = page.locator("[data-demo=neuron-boundary]")
        with editions_used(context) as used:
            demo.get_by_label("Bias b").fill("1")
            expect(demo.get_by_role("status")).to_contain_text("reload the page")
            assert "new" not in used
        with editions_used(context) as used:
            page.reload()
            demo.get_by_label("Bias b").fill("1")
            settled(demo)
            assert used == {"new"}


def test_after_saving_the_course_works_with_no_network_and_a_new_edition_replaces_it(
    page, context, own_site
):
    def save():
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("[data-offline]")).to_contain_text("Saved.")

    with serve(own_site.parent, handler=Uncached) as host:
        site = f"{host}course/"
        page.goto(site + "book/index.html")
        save()
        publish_new_edition(own_site)
        with editions_used(context) as used:
            page.reload()
            expect(page.locator("[data-offline]")).to_contain_text("older edition")
            assert used == {"new"}
        save()
        assert sum("offline" in name for name in page.evaluate("caches.keys()")) == 1

    missing = []
    context.on("requestfailed", lambda r: r.service_worker or missing.append(r.url))
    page.goto("about:blank")
    missing.clear()
    page.goto(site + CHAPTER)  # the server has gone
    live_demo(page, "neuron-boundary").get_by_label("Bias b").fill("5")
    expect(page.locator("[data-demo=neuron-boundary] .nn-readout")).to_contain_text("gets 12")
    expect(page.locator("mjx-container").first).to_be_visible()
    assert missing == []
    page.goto(site + "search.html?q=penguin")
    expect(page.locator("#search-results a").first).to_be_visible()
