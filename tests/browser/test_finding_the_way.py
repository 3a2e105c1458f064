"""Search, and getting about on a phone."""

import re

import pytest
from playwright.sync_api import expect

from nnbook.paths import BOOK
from support.browser import PATIENCE_MS, settled, without_maths, without_python

FIRST_RESULTS = """(queries) => queries.map((query) => {
  const input = document.querySelector("[data-search] input");
  input.value = query;
  input.dispatchEvent(new Event("input"));
  return document.querySelector("#search-results a")?.getAttribute("href");
})"""

# Entries are terms, one to a line, then an indented definition that links to a chapter.
GLOSSARY_ENTRY = re.compile(r"^((?:\w.*\n)+)((?:  .*\n)+)", re.MULTILINE)


def test_search_leads_first_to_where_a_term_is_taught(page, site):
    without_maths(page)
    page.add_init_script("history.replaceState = () => {}")  # browsers limit how often
    page.goto(site + "search.html?q=softmax")
    expect(page.locator("#search-results a").first).to_have_attribute("href", re.compile("05-"))

    chapters = {}
    for terms, definition in GLOSSARY_ENTRY.findall((BOOK / "glossary.md").read_text("utf-8")):
        if links := re.findall(r"\]\((\d\d-[\w-]+)\.md", definition):
            chapters[terms.splitlines()[0]] = tuple(f"book/{link}.html#" for link in links)
    assert len(chapters) > 100
    firsts = dict(zip(chapters, page.evaluate(FIRST_RESULTS, list(chapters)), strict=True))
    assert {term: url for term, url in firsts.items() if not url.startswith(chapters[term])} == {}

    queries = ["optimiser", "Optimizers", "count_regions", "zzzz", "<b>(["]
    british, american, function, nonsense, _ = page.evaluate(FIRST_RESULTS, queries)
    assert american == british
    assert function.endswith(".count_regions")
    assert nonsense is None


def test_snippets_are_prose_with_typeset_maths(page, site):
    page.goto(site + "search.html?q=pre-activation")
    results, box = page.locator("#search-results"), page.locator("[data-search] input")
    expect(results.locator("mjx-container").first).to_be_visible()
    box.fill("sigmoid")
    expect(results.locator("mark").first).to_contain_text("sigmoid")
    expect(results).not_to_contain_text(re.compile(r"\\|\$|Retry|Undo reset"))
    assert results.locator("mjx-merror").count() == 0
    assert page.url.endswith("?q=sigmoid")

    magnifier = page.locator("[data-search] .fa-magnifying-glass").bounding_box()
    indent = box.evaluate("box => parseFloat(getComputedStyle(box).paddingLeft)")
    assert magnifier["x"] + magnifier["width"] < box.bounding_box()["x"] + indent


@pytest.fixture
def phone(browser):
    size = {"width": 360, "height": 740}
    context = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    without_python(page)
    without_maths(page)
    yield page
    context.close()


def tap(page, selector):
    """Tap a thing where it is. Playwright's own tap might scroll first."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_menus_close_without_moving_the_page(phone, site):
    phone.goto(site + "book/03-neuron.html")
    phone.evaluate("scrollTo(0, 3000)")
    for side, outside in [("primary", 350), ("secondary", 10)]:
        menu, button = phone.locator(f".bd-sidebar-{side}"), f"button.{side}-toggle"
        for by_key in (False, True):
            tap(phone, button)
            expect(menu.locator("a").first).to_be_focused()
            phone.keyboard.press("Escape") if by_key else phone.touchscreen.tap(outside, 400)
            expect(menu).to_be_hidden()
            expect(phone.locator(button)).to_be_focused()
            assert phone.evaluate("scrollY") == 3000

    tap(phone, button)
    menu.get_by_role("link", name="Summary").tap()
    expect(menu).to_be_hidden()
    bar = phone.locator(".bd-header-article").bounding_box()
    assert bar["height"] <= phone.locator("#summary h2").bounding_box()["y"] < 150

    phone.evaluate("scrollBy(0, -200)")
    back = phone.get_by_role("button", name="Back to top")
    expect(back).to_be_visible()
    box = back.bounding_box()
    assert box["y"] >= 0 and box["y"] + box["height"] <= bar["height"]
    assert phone.locator(".bd-header-article").bounding_box() == bar
    tap(phone, "#pst-back-to-top")
    phone.wait_for_function("scrollY === 0")


def test_a_swipe_over_the_front_pages_map_scrolls_and_a_tap_picks_a_region(phone, site):
    phone.goto(site + "book/index.html")
    demo = phone.locator("[data-demo=region-map]")
    area = demo.locator("[data-pointer]")
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    before, figure = phone.evaluate("scrollY"), demo.locator(".nn-figure").inner_html()
    touch = phone.context.new_cdp_session(phone)
    for kind, y in [("touchStart", 400), ("touchMove", 350), ("touchMove", 300), ("touchEnd", 300)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 180, "y": y}]})
    phone.wait_for_function("before => scrollY > before", arg=before)
    expect(demo).to_have_attribute("data-state", "static")  # no press was sent
    area.tap(position={"x": 30, "y": 30})
    assert settled(demo).locator(".nn-figure").inner_html() != figure
