"""What must hold on every page of the built site."""

import gzip
import re
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from nnbook.chromium import open_typeset
from nnbook.pages import read_page
from nnbook.paths import NODE_MODULES, ROOT
from nnbook.pdf import page_names
from support.browser import live_demo, settled, without_python

# The page that each demo is on.
HOMES = {
    demo.argument: name
    for name in page_names()
    for demo in read_page(ROOT / f"{name}.md").walk("demo")
}

PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("pre, code, style, mjx-container").forEach((part) => part.remove());
  return article.textContent;
}"""

# Most of a page's elements, and so of axe's time, are glyphs of maths and coloured words of code.
# Glyphs are hidden from screen readers, and one word of each colour on each background is enough.
DROP_REPEATS = """() => {
  for (const maths of document.querySelectorAll("mjx-math")) {
    const { width, height } = maths.getBoundingClientRect();
    maths.dataset.size = `display: inline-block; width: ${width}px; height: ${height}px`;
  }
  for (const maths of document.querySelectorAll("mjx-math, mjx-assistive-mml > math")) {
    maths.style.cssText = maths.dataset.size ?? "";
    maths.replaceChildren(maths.dataset.size ? "" : maths.textContent);
  }
  const seen = new Set();
  for (const word of document.querySelectorAll(".highlight pre > span")) {
    const place = word.closest(".nn-box, .cell_input, .cell_output")?.className;
    const look = `${word.className} in ${place}`;
    if (seen.has(look)) word.replaceWith(word.textContent);
    seen.add(look);
  }
  document.body.normalize();
}"""

# The markup that the build gave each demo on its own page.
GATHER_DEMOS = """async (homes) => {
  const found = [];
  for (const [name, address] of Object.entries(homes)) {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    found.push(page.querySelector(`[data-demo=${name}]`).outerHTML);
  }
  return found.join("");
}"""

SERIOUS_VIOLATIONS = """async (only) => {
  // Code fades in when its fold opens, and has little contrast until it has.
  document.getAnimations().forEach((animation) => animation.cancel());
  const options = { resultTypes: ["violations"], ...(only && { runOnly: only }) };
  const { violations } = await axe.run({ exclude: ["mjx-math"] }, options);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}"""


def gzipped_size(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


@pytest.mark.any_edition
@pytest.mark.parametrize("name", page_names())
def test_a_page_is_light_accessible_and_fits_a_phone(page, site, site_folder, name):
    without_python(page)
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.set_viewport_size({"width": 360, "height": 740})
    open_typeset(page, f"{site}{name}.html")
    assert [response.url for response in responses if not response.ok] == []
    fetched = {urlsplit(r.url).path for r in responses if r.url.startswith("http")}
    assert gzipped_size(site_folder.parent / unquote(path[1:]) for path in fetched) < 1_000_000

    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    expect(page.locator("[data-demo] > fieldset:disabled")).to_have_count(0)  # scripts took over
    assert page.locator("mjx-merror").count() == 0
    assert re.findall(r".{0,30}(?:\$|:::|\\[(\[]).{0,30}", page.evaluate(PROSE)) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.evaluate(DROP_REPEATS)
    page.add_script_tag(path=NODE_MODULES / "axe-core" / "axe.min.js")
    assert page.evaluate(SERIOUS_VIOLATIONS) == []
    page.set_viewport_size({"width": 1280, "height": 900})
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.evaluate(SERIOUS_VIOLATIONS, ["color-contrast", "link-in-text-block"]) == []


@pytest.fixture(scope="module")
def every_demo(shared_page, site):
    """One live page with all the demos in it, so that Python starts only once."""
    page, address = shared_page, f"{site}book/references.html"
    page.goto(address)
    markup = page.evaluate(GATHER_DEMOS, {demo: f"{site}{HOMES[demo]}.html" for demo in HOMES})
    html = page.request.get(address).text().replace("</article>", f"{markup}</article>")
    page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()
    return page


@pytest.mark.parametrize("name", HOMES)
def test_every_demo_answers_the_keyboard_in_the_browser(every_demo, name):
    demo = live_demo(every_demo, name)
    expect(demo.locator(".nn-readout")).to_have_attribute("aria-live", "polite")
    for control in demo.locator("input[type=range]:visible, select:visible").all()[:8]:
        for key in ("End", "Home"):
            if control.is_visible():
                control.press(key)
                settled(demo)
    if demo.locator("[data-pointer]").count():
        for key in ("Space", "Shift+ArrowUp", "Shift+ArrowLeft", "Space"):
            demo.get_by_role("application").press(key)
        settled(demo)
    assert demo.locator(".nn-readout").inner_text().strip()


@pytest.mark.any_edition
def test_the_runtime_is_under_ten_megabytes(site_folder):
    files = [*site_folder.glob("_static/python/*/*"), *site_folder.glob("_static/edition/*/*.zip")]
    files = [file for file in files if file.name != "rare.zip"]  # which is fetched on demand
    assert 5_000_000 < gzipped_size(files) < 10_000_000


def test_the_phone_menu_search_and_reduced_motion_work(page, site):
    without_python(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")
    page.goto(site + "book/03-neuron.html")
    assert page.evaluate("getComputedStyle(document.documentElement).scrollBehavior") == "auto"
    link = page.locator(".bd-sidebar-primary a[href='glossary.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    link.click()
    page.wait_for_url("**/glossary.html")
    page.locator(".search-button__button:visible").click()
    page.locator("input[name=q]:visible").fill("XOR")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results a[href*='03-neuron']").first).to_be_visible()
