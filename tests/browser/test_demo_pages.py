"""A demo alone: on a projector, in full screen, and in a frame on another site."""

import re

import pytest
from playwright.sync_api import expect

from nnbook.pages import read_book
from nnbook.paths import NODE_MODULES
from nncourse import demos
from support.browser import live_demo, serve, settled, without_maths, without_python

NAMES = sorted({block.argument for page in read_book() for block in page.walk("demo")})

# The height of a 12 pixel label, and whatever is cut off or has to be scrolled to.
MEASURE = """async (root) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const { a, b } = root.querySelector("svg text").getScreenCTM();
  const parts = root.querySelectorAll("[name], svg > g, .nn-readout, .nn-tools > *");
  const controls = root.querySelector(".nn-controls");
  const outside = [...parts].filter((part) => {
    if (!part.checkVisibility()) return false;
    const box = (part.tagName === "g" ? part.ownerSVGElement : part).getBoundingClientRect();
    return Math.max(-box.x, -box.y, box.right - innerWidth, box.bottom - innerHeight) > 1;
  });
  const scrolling = [document.fullscreenElement ?? document.documentElement, controls].filter(
    (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1,
  );
  const faults = [...outside, ...scrolling].map((part) => part.outerHTML.slice(0, 60));
  return [12 * Math.hypot(a, b), faults];
}"""

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def native_text(**values):
    events = [{"type": "set", "name": k, "value": v} for k, v in values.items()]
    return demos.create("neuron-boundary").handle(events)["text"]


@pytest.fixture(scope="module")
def still_page(shared_page):
    without_python(shared_page)
    return shared_page


@pytest.mark.parametrize("name", NAMES)
def test_a_demo_fills_a_projector_or_a_frame_with_nothing_to_scroll(still_page, site, name):
    still_page.goto(f"{site}demos/{name}.html")
    for width, height, least in [(1920, 1080, 20), (760, 560, 9), (360, 640, 6)]:
        still_page.set_viewport_size({"width": width, "height": height})
        label, faults = still_page.locator(f"[data-demo={name}]").evaluate(MEASURE)
        assert faults == []
        assert label >= least


def test_the_gallery_leads_to_every_demo_and_the_pages_are_accessible(still_page, site):
    still_page.goto(f"{site}demos/")
    links = still_page.locator(".nn-gallery a:first-child").all()
    assert {link.get_attribute("href") for link in links} >= {f"{name}.html" for name in NAMES}
    still_page.set_viewport_size({"width": 1280, "height": 720})
    for address in ("demos/", "demos/knots.html", "figures/"):
        still_page.goto(site + address)
        still_page.add_script_tag(path=NODE_MODULES / "axe-core" / "axe.min.js")
        found = still_page.evaluate("async () => (await axe.run('main')).violations")
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_full_screen_keeps_the_settings_and_the_snippet_works_on_another_site(page, site, tmp_path):
    without_maths(page)
    page.goto(f"{site}book/03-neuron.html")
    demo = live_demo(page, "neuron-boundary")
    demo.get_by_label("Bias b").fill("-1.5")
    settled(demo).get_by_role("button", name="Full screen").click()
    expect(page.locator(".nn-fitted:fullscreen")).to_have_count(1)
    label, faults = demo.evaluate(MEASURE)
    assert label > 15 and faults == []
    assert demo.locator(".nn-readout").inner_text() == native_text(b=-1.5)
    demo.get_by_role("button", name="Leave full screen").click()
    expect(page.locator(".nn-fitted")).to_have_count(0)
    expect(demo).to_be_in_viewport()

    demo.get_by_role("button", name="Link or embed").click()
    snippet = page.get_by_label("HTML to embed").input_value()
    (tmp_path / "index.html").write_text(f"<!DOCTYPE html><h1>Week 2</h1>{snippet}", "utf-8")
    page.add_init_script(BLOCK_STORAGE)
    with serve(tmp_path) as other_site:
        page.goto(other_site)
    framed = page.frame_locator("iframe").locator("[data-demo]")
    expect(framed.locator(".nn-readout")).to_have_text(native_text(b=-1.5))
    expect(framed.get_by_label("Bias b")).to_have_value("-1.5")
    framed.get_by_label("Weight w₂").fill("-2")
    expect(framed.locator(".nn-readout")).to_have_text(native_text(b=-1.5, w2=-2))
    assert framed.evaluate(MEASURE)[1] == []


def test_the_address_follows_the_settings_and_they_follow_it(page, site):
    address = f"{site}demos/neuron-boundary.html"
    page.goto(f"{address}#w2=-2&b=lots")
    demo = live_demo(page, "neuron-boundary")
    expect(demo.locator(".nn-notice")).to_contain_text("b must be from -5 to 5")
    demo.get_by_label("Bias b").fill("1")
    expect(page).to_have_url(f"{address}#w2=-2&b=1")
    page.goto(f"{address}#w1=0.5")
    expect(demo.locator(".nn-readout")).to_have_text(native_text(w1=0.5))
    expect(demo.get_by_label("Bias b")).to_have_value("0")
    page.go_back()
    expect(demo.locator(".nn-readout")).to_have_text(native_text(w2=-2, b=1))
    demo.get_by_label("Bias b").fill("0")
    demo.get_by_label("Weight w₂").fill("1")
    expect(page).to_have_url(re.compile(r"\.html$"))
