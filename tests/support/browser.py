"""What the browser tests do to a page again and again."""

from playwright.sync_api import expect

from nnbook import chromium
from nnbook.chromium import without_python
from nnbook.server import serve

__all__ = ["launch", "live_demo", "serve", "settled", "without_maths", "without_python"]

# Starting Python takes a few seconds, and much longer on a busy machine.
PATIENCE_MS = 90_000

FLAGS = [
    "--disable-gpu",  # emulating one costs more than drawing without it
    "--disable-software-rasterizer",
    # Optimise only very busy WebAssembly. Most tests end before the rest would repay the work.
    "--js-flags=--wasm-tiering-budget=2000000000",
]


def launch(playwright):
    """Prefer Chromium's headless shell: the same engine, with no browser window to build."""
    return chromium.launch(playwright, ("chromium-headless-shell", *chromium.NAMES), FLAGS)


def without_maths(page):
    """Leave TeX as it is. Typesetting is half the cost of opening a chapter."""
    page.route("**/mathjax/**", lambda route: route.fulfill(body=""))


def settled(demo):
    """Wait until a demo shows the frame for its controls, and return it."""
    expect(demo.and_(demo.page.locator("[data-state=live]:not([data-stale])"))).to_be_attached()
    return demo


def live_demo(page, name):
    return settled(page.locator(f"[data-demo={name}]"))
