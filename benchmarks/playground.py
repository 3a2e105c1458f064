"""The playground on the built site: training speed, frame rate and how soon controls answer.

These are times on the clock, so close other programs first. Build the site, or name its folder in
NNCOURSE_SITE, and run this as ``python -m benchmarks.playground``.
"""

import os
import statistics
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.timing import Row, duration, table
from nnbook.chromium import launch
from nnbook.paths import SITE
from nnbook.server import serve

EPOCHS_TARGET, FRAMES_TARGET, ANSWER_TARGET = 120, 30, 0.2
ORIGINAL_EPOCHS = 60  # TensorFlow Playground trains one epoch a screen frame

SMALL = "data=circles&points=500&test=50&layers=8,8&batch=10"  # 250 training points
LARGEST = f"data=spirals&classes=5&layers={','.join(['32'] * 8)}&optimiser=adam&rate=0.001"

# A frame counts only if the browser went on to paint it.
RATES = """async (root, seconds) => {
  const text = () => root.querySelector(".nn-readout").textContent.replaceAll(",", "");
  const epochs = () => Number(text().match(/After (\\d+) epoch/)?.[1] ?? 0);
  while (epochs() < 200) await new Promise(requestAnimationFrame);  // the first ones go slowly
  const [start, first] = [performance.now(), epochs()];
  let [frames, painted] = [0, first];
  while (performance.now() - start < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    frames += epochs() !== painted;
    painted = epochs();
  }
  const elapsed = (performance.now() - start) / 1000;
  return [(painted - first) / elapsed, frames / elapsed];
}"""

ANSWER_TIMES = """async (root, [name, values]) => {
  const [slider, times] = [root.querySelector(`[name=${name}]`), []];
  for (let i = 0; i < 15; i++) {
    await new Promise((done) => setTimeout(done, 100 + 7 * i));
    const start = performance.now();
    slider.value = values[i % 2];
    slider.dispatchEvent(new Event("input"));
    while (root.hasAttribute("data-stale")) await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));  // which runs once the frame is painted
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""


def playing(page: Page, link: str) -> Locator:
    """Open a set-up and press Play."""
    page.evaluate("(link) => (location.hash = link)", link)
    page.wait_for_timeout(100)
    page.wait_for_selector("[data-demo][data-state=live]:not([data-stale])")
    demo = page.locator("[data-demo=playground]")
    demo.get_by_role("button", name="Play").click()
    return demo


def against(value: float, target: float, unit: str) -> str:
    """A target that `value` should reach."""
    return f"target {target:g} {unit}{'' if value >= target else ', missed'}"


def speed_row(page: Page, regions: str) -> Row:
    """Epochs and frames a second at 2-8-8-1, with the regions "on" or "off"."""
    epochs, frames = playing(page, f"{SMALL}&regions={regions}").evaluate(RATES, 4)
    targets = against(epochs, EPOCHS_TARGET, "epochs"), against(frames, FRAMES_TARGET, "frames")
    return (
        f"Playground, 2-8-8-1, 250 points, batch 10, regions {regions}",
        f"{epochs:.0f} epochs and {frames:.0f} frames a second",
        f"TensorFlow Playground at most {ORIGINAL_EPOCHS} epochs, by design",
        f"{epochs / ORIGINAL_EPOCHS:.2f}x ({'; '.join(targets)})",
    )


def answer_row(demo: Locator, what: str, name: str, values: list[int]) -> Row:
    """The time from moving a slider to seeing its frame, while the largest network trains."""
    times = demo.evaluate(ANSWER_TIMES, [name, values])
    median = statistics.median(times)
    return (
        f"Playground, training 8 layers of 32: answer to a new {what}",
        f"{duration(median)} (worst {duration(max(times))})",
        "none",
        f"target {duration(ANSWER_TARGET)}{'' if median <= ANSWER_TARGET else ', missed'}",
    )


def rows() -> list[Row]:
    """Two rows for speed, and two for the controls."""
    folder = Path(os.environ.get("NNCOURSE_SITE", SITE))
    with serve(folder) as site, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(f"{site}book/playground.html")
        speeds = [speed_row(page, "on"), speed_row(page, "off")]
        largest = playing(page, LARGEST)
        return [
            *speeds,
            answer_row(largest, "learning rate", "rate", [2, 3]),
            answer_row(largest, "width", "width", [31, 32]),
        ]


if __name__ == "__main__":
    print(table(rows()))
