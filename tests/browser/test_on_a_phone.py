"""Demos and figures on a screen 360 pixels wide."""

import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from nnbook.pages import read_book
from support.browser import without_maths, without_python

PAGES = [page for page in read_book() if any(page.walk("demo"))]
SCREEN = {"width": 360, "height": 740}

# Scroll to each panel in turn. How much of it shows, and is a control or the readout lost?
EACH_PANEL = """(root) => {
  if (root.offsetHeight < innerHeight - 100) return []; // all of it is in view at once
  const isSeen = (part) => {
    const box = part.getBoundingClientRect();
    const found = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return part.contains(found) || part.labels?.[0] === found;
  };
  const [controls, readout] = ["fieldset", ".nn-readout"].map((part) => root.querySelector(part));
  const inputs = [...controls.querySelectorAll("[name]")].filter((e) => e.checkVisibility());
  const svg = root.querySelector("svg");
  const tops = [...svg.children].map((panel) => () => panel.getScreenCTM().f);
  const bottoms = [...tops.slice(1), () => svg.getBoundingClientRect().bottom];
  const edge = () => controls.getBoundingClientRect().bottom;
  root.scrollIntoView({ behavior: "instant" });
  return tops.map((top, i) => {
    const bottom = bottoms[i];
    scrollBy({ top: top() - edge(), behavior: "instant" });
    const shown = Math.min(bottom(), readout.getBoundingClientRect().top) - Math.max(top(), edge());
    const lost = [...inputs, readout].filter((part) => !isSeen(part));
    return [shown / (bottom() - top()), lost.map((part) => part.name ?? "readout")];
  });
}"""

SHOWN_PLOTS = "(images) => images.map((image) => [image.currentSrc, image.width])"
DRAWN_LABELS = """(figures) => figures.map((svg) => {
  const sizes = [...svg.querySelectorAll("text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    return text.getAttribute("font-size") * Math.hypot(a, b);
  });
  return sizes.sort((a, b) => a - b)[Math.floor(sizes.length / 2)];
})"""


def smallest_label(svg, shown_width):
    """In pixels, for matplotlib's SVG. It scales letters that are 100 points high."""
    sizes = re.findall(r'<g [^>]*transform="translate[^"]*scale\((0\.\d+) -0\.\d+\)"', svg)
    width = float(re.findall(r'viewBox="0 0 (\S+)', svg)[0])
    return min((100 * float(size) * shown_width / width for size in sizes), default=99)


@pytest.fixture(scope="module")
def phone(shared_page):
    without_python(shared_page)
    shared_page.set_viewport_size(SCREEN)
    without_maths(shared_page)
    return shared_page


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.path.stem)
def test_controls_stay_with_each_panel_and_figures_are_readable(phone, site, site_folder, source):
    phone.goto(f"{site}book/{source.path.stem}.html")
    phone.evaluate("document.querySelectorAll('.nn-fold').forEach((fold) => (fold.open = true))")
    for demo in phone.locator("[data-demo]").all():
        for share, lost in demo.evaluate(EACH_PANEL):
            assert share > 0.95 and lost == [], demo.get_attribute("data-demo")
    for size in phone.locator(".nn-figure > svg:has(text):visible").evaluate_all(DRAWN_LABELS):
        assert size >= 9.5
    for address, width in phone.locator(".nn-light > img:visible").evaluate_all(SHOWN_PLOTS):
        assert smallest_label(phone.request.get(address).text(), width) >= 9.5, address

    for block in source.walk("code-cell", "demo"):
        if block.series == "Fig." and (block.label or block.kind == "demo"):
            name = f"demo-{block.argument}" if block.kind == "demo" else block.label
            for folder in ("figures", "figures/dark"):
                ElementTree.parse(site_folder / folder / f"{name}.svg")


def test_a_figure_zooms_in_the_page_and_its_theme_and_can_be_saved(phone, site):
    phone.emulate_media(color_scheme="dark")
    phone.goto(address := f"{site}book/03-neuron.html")
    for kind in ("img", "svg"):  # a plot, and a diagram
        figure = phone.locator(f".nn-image {kind}:visible").first
        figure.click()
        large = phone.get_by_role("dialog").get_by_role("img")
        assert large.bounding_box()["width"] >= 1.4 * figure.bounding_box()["width"]
        assert "/dark/" in large.get_attribute("src")
        with phone.expect_download() as saving:
            phone.get_by_role("button", name="Save PNG").click()
        with Image.open(saving.value.path()) as picture:
            assert (picture.width, picture.getpixel((1, 1))) == (2400, (0x14, 0x18, 0x1E, 255))
        saved = phone.get_by_role("link", name="Save SVG").get_attribute("href")
        assert phone.request.get(urljoin(address, saved)).ok
        phone.keyboard.press("Escape")
        expect(phone.get_by_role("dialog")).to_have_count(0)
    assert phone.url == address
