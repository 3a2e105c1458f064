"""A page that cannot start says why, and one that can is installable and links to its licences."""

import mimetypes
import re
from urllib.request import urlopen

from playwright.sync_api import expect

from support.browser import serve

PAGE = "genindex.html"  # the lightest
MAIN = re.compile(r"/main\.js")


def test_a_page_whose_script_fails_says_why(page, site, site_folder):
    notice = page.get_by_role("alert")
    faults = {
        "has been updated": lambda route: route.fulfill(status=404),
        "sends .js files as text/plain": lambda route: route.fulfill(content_type="text/plain"),
        "check your connection": lambda route: route.abort(),
        "try another browser": lambda route: route.fulfill(content_type="text/javascript"),
    }
    for reason, fault in faults.items():
        page.route(MAIN, fault)
        page.goto(site + PAGE)
        expect(notice).to_contain_text(reason)
        page.unroute(MAIN)
    with page.expect_event("load"):
        notice.get_by_role("button", name="Reload").click()
    expect(notice).to_have_count(0)


def test_a_script_that_is_slow_to_come_is_announced_until_it_arrives(page, site):
    held = []
    page.clock.install()
    page.route(MAIN, lambda route: held.append(route))
    page.goto(site + PAGE, wait_until="commit")
    expect(page.locator("main")).to_be_attached()
    page.clock.fast_forward(16_000)
    expect(page.get_by_role("alert")).to_contain_text("still loading")
    held[0].continue_()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_browser_that_lacks_a_feature_is_told_what_it_needs(context, site):
    needs = "Chrome 111, Firefox 115 or Safari 16.4"
    for script, reason in [
        ("CSS.supports = () => false", needs),
        ("delete Array.prototype.toSorted", needs),
        ("delete window.CompressionStream", needs),
        ("delete window.WebAssembly", "Lockdown Mode"),
    ]:
        page = context.new_page()
        page.add_init_script(script)
        page.goto(site + PAGE)
        expect(page.get_by_role("alert")).to_contain_text(reason)
        page.get_by_role("button", name="Close").click()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_our_server_sends_scripts_as_scripts_whatever_the_system_says(tmp_path, monkeypatch):
    mimetypes.init()
    with serve(tmp_path) as site:
        for suffix in (".js", ".mjs"):
            monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
            (tmp_path / f"script{suffix}").touch()
            with urlopen(f"{site}script{suffix}") as response:
                assert response.headers["Content-Type"] == "text/javascript"


def test_the_site_has_a_sound_manifest_and_links_to_its_licences(page, context, site):
    page.goto(site + "book/references.html")
    found = context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = found["manifest"]
    assert found["errors"] == []
    assert page.title().endswith(f"— {manifest['name']}")
    assert (manifest["scope"], manifest["startUrl"]) == (site, site + "book/index.html")
    width = """async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return image.naturalWidth;
    }"""
    icons = page.evaluate(
        "async (url) => (await (await fetch(url)).json()).icons", site + "manifest.json"
    )
    assert {page.evaluate(width, site + icon["src"]) for icon in icons} == {192, 512}
    assert page.evaluate(width, page.get_attribute("[rel=apple-touch-icon]", "href")) == 180

    page.get_by_role("link", name="Licences").click()
    for name, words in {
        "pyodide": "Mozilla Public License Version 2.0",
        "CPython": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "numpy": "NumPy Developers",
        "@codemirror/view": "Marijn Haverbeke",
        "@lezer/python": "Marijn Haverbeke",
        "mathjax": "Apache License",
        "Font Awesome": "SIL OPEN FONT LICENSE",
        "sphinx-book-theme": "Redistribution and use",
    }.items():
        notice = page.locator("details", has=page.locator("summary", has_text=name))
        expect(notice).to_contain_text(words)
    assert all(text.strip() for text in page.locator(".nn-licence pre").all_text_contents())
