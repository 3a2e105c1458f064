"""How long each runnable cell takes in Chromium, from pressing Run until its result is laid out.

It needs the built site. Run it as ``python -m benchmarks.cells``.
"""

from statistics import median

from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.timing import Row, duration, table
from nnbook.chromium import launch, without_python
from nnbook.paths import SITE
from nnbook.server import serve

HEADER = ("Cells", "Processor time", "By the clock", "Target")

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


def processor_seconds(browser: CDPSession) -> float:
    """All of Chromium's so far. Unlike the clock, it leaves out other programs."""
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def chapter_times(page: Page, browser: CDPSession) -> list[tuple[float, float]]:
    """Each cell's processor time and clock time, from a loaded Python that has run nothing."""
    *cells, scratch = page.locator("[data-cell]").all()
    scratch.get_by_role("button", name="Edit").click()
    scratch.get_by_role("textbox").fill(FORGET)
    times = []
    for cell in cells:
        for _ in range(2):  # the second waits for a new worker, if forgetting needs one
            scratch.evaluate(RUN)
        before = processor_seconds(browser)
        clock = cell.evaluate(RUN)
        times.append((processor_seconds(browser) - before, clock))
    return times


def rows() -> list[Row]:
    """Each chapter's slowest cell, and then the book's median and slowest."""
    found, times = [], []
    with serve() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        page, session = browser.new_page(), browser.new_browser_cdp_session()
        without_python(page)  # for the demos
        page.route("**/mathjax/**", lambda route: route.fulfill(body=""))
        for path in sorted(SITE.glob("book/[0-9]*.html")):
            page.goto(f"{address}book/{path.name}")
            if chapter := chapter_times(page, session):
                processor, clock = map(duration, max(chapter))
                found.append((f"Slowest in {path.stem}", processor, clock, ""))
                times += chapter
    for name, summary, target in (("Median", median, 0.5), ("Slowest", max, 10.0)):
        used, waited = (summary(column) for column in zip(*times, strict=True))
        verdict = duration(target) + ("" if used <= target else ", missed")
        found.append((f"{name} of {len(times)}", duration(used), duration(waited), verdict))
    return found


if __name__ == "__main__":
    print(table(rows(), HEADER))
