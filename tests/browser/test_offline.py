"""Saving the course for offline use, and what happens when a new edition comes out."""

import json
import re
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from nnbook.server import Handler
from support.browser import PATIENCE_MS, live_demo, serve, settled, without_maths, without_python
from support.editor import Box

CHAPTER = "book/03-neuron.html"


@pytest.fixture
def own_site(site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "course")
    set_patience(folder, PATIENCE_MS)  # a busy machine must not look like a stalled network
    return folder


def set_patience(folder, milliseconds):
    """Set how long the service worker waits for the network."""
    worker = folder / "service-worker.js"
    script, count = re.subn(r"(?<=PATIENCE_MS = )\d+", str(milliseconds), worker.read_text("utf-8"))
    assert count == 1
    worker.write_text(script, "utf-8")


def list_only(folder, pattern):
    """Make saving quick, for a test that needs few of the files."""
    listing = json.loads((folder / "offline.json").read_text("utf-8"))
    files = {name: size for name, size in listing["files"].items() if re.search(pattern, name)}
    (folder / "offline.json").write_text(json.dumps(listing | {"files": files}))
    return list(files)


def press_save(page):
    page.get_by_role("button", name="Save for offline").click()
    return page.locator("[data-offline]").get_by_role("status")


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
    without_maths(page)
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
        expect(press_save(page)).to_contain_text("Saved.")

    without_python(page)  # so that it first starts from the saved copy
    with serve(own_site.parent, handler=Uncached) as host:
        site = f"{host}course/"
        page.goto(site + "book/index.html")
        everything = (own_site / "offline.json").read_bytes()
        list_only(own_site, r"^book/index|^_static/edition")  # enough to stand for an older edition
        save()
        (own_site / "offline.json").write_bytes(everything)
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
    page.locator("[data-demo=neuron-boundary]").get_by_label("Bias b").fill("5")
    expect(live_demo(page, "neuron-boundary").locator(".nn-readout")).to_contain_text("gets 12")
    expect(page.locator("mjx-container").first).to_be_visible()
    helped = Box(page, "sigmoid").check("import numpy as np\nhelp(np.clip)", "failed")
    expect(helped).to_contain_text("Clip (limit) the values")  # from a module fetched on demand
    assert missing == []
    saved = {}
    for link in page.locator(".nn-downloads a[href^='../downloads/']").all():
        with page.expect_download() as download:
            link.click()
        saved[download.value.suggested_filename] = download.value.path().read_bytes()
    archive = own_site / "downloads" / "nncourse-notebooks.zip"
    assert saved[archive.name] == archive.read_bytes()
    assert json.loads(saved["03-neuron.ipynb"])["metadata"]["nncourse"]["chapter"] == 3
    page.goto(site + "search.html?q=penguin")
    expect(page.locator("#search-results a").first).to_be_visible()


def test_saving_says_when_it_breaks_off_and_then_fetches_only_the_rest(page, own_site):
    names = list_only(own_site, r"^downloads/|^book/0")
    archive = "/downloads/nncourse-notebooks.zip"
    stalled, released = threading.Event(), threading.Event()

    class Faulty(Uncached):
        fault, asked = None, []

        def do_GET(self):
            Faulty.asked.append(self.path[1:])
            if self.path != archive or Faulty.fault is None:
                super().do_GET()
            elif Faulty.fault == "cut short":  # with no length given, so it looks complete
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b"PK")
            elif Faulty.fault == "stall":
                stalled.set()
                released.wait()

    without_python(page)
    page.clock.install()
    with serve(own_site, handler=Faulty) as site:
        page.goto(site + "book/index.html")
        for Faulty.fault in ("hang up", "cut short", "stall"):
            status = press_save(page)
            while Faulty.fault == "stall" and "Not saved" not in status.inner_text():
                if stalled.is_set():
                    page.clock.fast_forward(21_000)
            expect(page.locator("[data-offline] button")).to_be_enabled()
            expect(status).to_contain_text("Not saved: the download broke off")
            assert page.evaluate("async () => !(await caches.match('../offline.json'))")
        released.set()
        Faulty.fault, Faulty.asked = None, []
        expect(press_save(page)).to_contain_text("Saved.")
        assert archive[1:] in Faulty.asked
        assert len(set(names) & set(Faulty.asked)) < len(names)


def test_the_saved_copy_answers_when_the_connection_stalls(page, own_site):
    list_only(own_site, r"^book/(index|glossary)|^_static/(?!python|mathjax/(in|out)put)")
    set_patience(own_site, 200)
    released = threading.Event()

    class Stalling(Uncached):
        stalls = None

        def do_GET(self):
            if Stalling.stalls is None:
                return super().do_GET()
            if Stalling.stalls == "halfway":
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(b"<html>")
            released.wait()

    with serve(own_site, handler=Stalling) as site:
        without_python(page)
        without_maths(page)
        page.goto(site + "book/index.html")
        expect(press_save(page)).to_contain_text("Saved.")
        for Stalling.stalls, name in [("at once", "glossary"), ("halfway", "index")]:
            page.goto(f"{site}book/{name}.html", wait_until="domcontentloaded")
            expect(page.locator("article h1")).to_be_visible()
        expect(page.locator("[data-offline]")).to_contain_text("Saved.")
        released.set()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("delete Navigator.prototype.serviceWorker", "not private"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https"),
    ],
)
def test_a_window_that_cannot_save_is_told_the_true_reason(page, site, script, reason):
    without_python(page)
    page.add_init_script(script)
    page.goto(site + "book/index.html")
    expect(page.locator("[data-offline]")).to_contain_text(reason)
    expect(page.locator("[data-offline] button")).to_be_disabled()
