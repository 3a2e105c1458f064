"""How long each runnable cell takes in Chromium, from pressing Run until its result is laid out.

It needs the built site. Run it as ``python -m benchmarks.cells``.
"""

from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import Row, duration, table
from nnbook.chromium import launch, without_python
from nnbook.paths import SITE
from nnbook.server import serve

HEADER = ("Cells", "With all that it needs", "Run again", "Target")
MEDIAN_TARGET, SLOWEST_TARGET = 0.5, 10.0

# A cell that changes a setting makes the next run begin with nothing kept.
FORGET = "import numpy as np\nnp.set_printoptions()"

RUN = """(cell) => new Promise((resolve, reject) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (cell.dataset.state === "running") return;
    observer.disconnect();
    cell.getBoundingClientRect();
    if (cell.dataset.state === "done") resolve((performance.now() - start) / 1000);
    else reject(new Error(cell.innerText));
  }).observe(cell, { attributeFilter: ["data-state"] });
  cell.querySelector("[name=run]").click();
})"""


def chapter_times(page: Page) -> list[tuple[float, float]]:
    """Each cell's seconds from a loaded Python that has run nothing, and on a second run."""
    *cells, scratch = page.locator("[data-cell]").all()
    scratch.get_by_role("button", name="Edit").click()
    scratch.get_by_role("textbox").fill(FORGET)
    times = []
    for cell in cells:
        for _ in range(2):  # the second waits for a new worker, if forgetting needs one
            scratch.evaluate(RUN)
        times.append((cell.evaluate(RUN), cell.evaluate(RUN)))
    return times


def rows() -> list[Row]:
    """Each chapter's slowest cell, and then the book's median and slowest."""
    found, times = [], []
    with serve() as address, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        without_python(page)  # for the demos
        for path in sorted(SITE.glob("book/[0-9]*.html")):
            page.goto(f"{address}book/{path.name}")
            page.evaluate("() => window.MathJax?.startup?.promise")
            if chapter := chapter_times(page):
                first, again = max(chapter)
                found.append((f"Slowest in {path.stem}", duration(first), duration(again), ""))
                times += chapter
    for name, summary, target in (
        ("Median", median, MEDIAN_TARGET),
        ("Slowest", max, SLOWEST_TARGET),
    ):
        first, again = (summary(column) for column in zip(*times, strict=True))
        verdict = duration(target) + ("" if first <= target else ", missed")
        found.append((f"{name} of {len(times)}", duration(first), duration(again), verdict))
    return found


if __name__ == "__main__":
    print(table(rows(), HEADER))
