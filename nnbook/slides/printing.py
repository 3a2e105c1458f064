"""Print the built decks to PDF, and find the slides that overflow.

Run it as ``python -m nnbook.slides.printing [NAME...]``. The files go in `_build/slides`.
"""

import argparse
import sys

from playwright.sync_api import Page, sync_playwright

from nnbook.chromium import launch, open_typeset, without_python
from nnbook.paths import SITE
from nnbook.server import serve

# Steps that are still to come already take up their room, and every slide is laid out.
FAULTS = """() => [...document.querySelectorAll(".nn-slide")].flatMap((slide) => {
  const faults = [];
  for (const error of slide.querySelectorAll("mjx-merror")) faults.push(error.dataset.mjxError);
  for (const box of [slide, ...slide.querySelectorAll(".nn-column, .nn-listing, .nn-printed")]) {
    const [across, down] = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    if (across > 2) faults.push(`is ${across} pixels too wide`);
    if (down > 4) faults.push(`is ${down} pixels too tall`);
  }
  for (const frame of slide.querySelectorAll(".nn-fitted")) {
    const scale = Number(frame.style.getPropertyValue("--scale"));
    if (scale < 0.8) faults.push(`shrinks its demo to ${Math.round(100 * scale)}%`);
  }
  for (const image of slide.querySelectorAll("img")) {
    if (!image.naturalWidth) faults.push(`lacks ${image.getAttribute("src")}`);
  }
  return faults.slice(0, 1).map((fault) => `${slide.dataset.source}: ${fault}`);
})"""
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def open_deck(page: Page, address: str) -> None:
    """Open a deck, and wait until every slide is laid out."""
    open_typeset(page, address)
    page.wait_for_selector(".reveal.ready")
    page.evaluate("document.fonts.ready")
    page.evaluate(NEXT_FRAME)


def faults(page: Page) -> list[str]:
    """Each slide of an open deck that does not show properly, by its file and line."""
    return list(page.evaluate(FAULTS))


def main(names: list[str]) -> int:
    found = []
    with sync_playwright() as playwright, serve() as site:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        without_python(page)
        for name in names or sorted(path.stem for path in SITE.glob("slides/*.html")):
            if not (SITE / "slides" / f"{name}.html").exists():
                sys.exit(f'The built site has no deck "{name}". Run: make site')
            open_deck(page, f"{site}slides/{name}.html")
            found += faults(page)
            pdf = SITE.parent / "slides" / f"{name}.pdf"
            page.pdf(path=pdf, prefer_css_page_size=True, print_background=True, tagged=True)
            print(f"Wrote {pdf}")
    print(*found or ["Every slide fits."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m nnbook.slides.printing", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as 03-neuron; all decks by default")
    sys.exit(main(parser.parse_args().names))
