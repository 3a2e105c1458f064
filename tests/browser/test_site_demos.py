"""Demos on the built site, with Python running in the browser."""

import pytest
from playwright.sync_api import expect

from nncourse import demos
from support.browser import live_demo, settled, without_maths

CHAPTER = "book/03-neuron.html"


def native_text(name="neuron-boundary", **values):
    events = [{"type": "set", "name": k, "value": v} for k, v in values.items()]
    return demos.create(name).handle(events)["text"]


def test_input_given_while_python_loads_is_kept_and_a_slider_moves_the_boundary(
    page, context, site
):
    held = []
    context.route("**/numpy.zip", lambda route: held.append(route))
    with context.expect_event("request", lambda request: request.url.endswith("numpy.zip")):
        page.goto(site + CHAPTER)
    demo = page.locator("[data-demo=neuron-boundary]")
    expect(demo).to_have_attribute("data-state", "loading")
    expect(demo.get_by_role("status")).to_contain_text("Loading Python")
    demo.get_by_label("Bias b").fill("-3")
    expect(demo.locator(".nn-readout")).to_be_hidden()  # it describes the old bias
    held[0].continue_()
    assert settled(demo).locator(".nn-readout").inner_text() == native_text(b=-3)

    demo.get_by_label("Bias b").fill("0")
    expect(demo.locator(".nn-readout")).to_have_text(native_text())
    before = demo.locator(".nn-figure").inner_html()
    slider = demo.get_by_label("Weight w₂ (depth)")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 5, box["y"], steps=10)
    page.mouse.up()
    expect(demo.locator(".nn-readout")).to_have_text(native_text(w2=-5))
    assert demo.locator(".nn-figure").inner_html() != before

    slider.press("ArrowRight")
    expect(demo.locator(".nn-readout")).to_have_text(native_text(w2=-4.9))
    expect(slider).to_have_attribute("aria-valuetext", "−4.9")

    demo.get_by_role("button", name="Fit by logistic regression").click()
    expect(settled(demo).locator(".nn-readout")).to_contain_text("273 of 274")
    assert float(slider.input_value()) == pytest.approx(-2.7, abs=0.11)

    live_demo(page, "neuron-xor").get_by_label("Rule", exact=True).select_option("OR")
    expect(page.locator("[data-demo=neuron-xor] .nn-readout")).to_contain_text("4 of 4")
    assert len(page.workers) == 1


def test_back_brings_demos_and_folds_back_as_they_were_left(page, site):
    without_maths(page)
    page.goto(f"{site}book/04-activations.html")
    demo, fold = live_demo(page, "linear-collapse"), page.locator("details.nn-fold").first
    fold.locator("summary").first.click()
    demo.get_by_label("Layers of 8 units").fill("3")
    before = settled(demo).locator(".nn-readout").inner_text()
    demo.get_by_role("button", name="Train").click()
    expect(demo.locator(".nn-readout")).not_to_have_text(before)
    demo.get_by_role("button", name="Pause").click()
    trained = settled(demo).locator(".nn-readout").inner_text()
    page.goto(f"{site}search.html")
    page.go_back()
    expect(fold).to_have_attribute("open", "")
    expect(demo.get_by_label("Layers of 8 units")).to_have_value("3")
    expect(settled(demo).locator(".nn-readout")).to_have_text(trained)
    expect(demo.get_by_role("button", name="Train")).to_be_visible()


STORM = """async (root) => {
  let frames = 0;
  root.addEventListener("frame", () => frames++);
  for (let i = 0; i <= 5000; i++) {
    const slider = root.querySelector(i % 2 ? "[name=w1]" : "[name=b]");
    slider.value = (i % 97) / 10 - 5;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  while (root.hasAttribute("data-stale")) await new Promise((done) => setTimeout(done, 10));
  return frames;
}"""

FRAMES = """async (root, count) => {
  const slider = root.querySelector("[name=b]");
  for (let i = 0; i < count; i++) {
    slider.value = (i % 100) / 10 - 5;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => root.addEventListener("frame", done, { once: true }));
  }
}"""

# Count the WebAssembly memory, which holds all of Python's objects and never shrinks.
WATCH_MEMORY = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...args) => {
  const made = await instantiate(...args);
  const everything = [...Object.values(made.instance.exports), ...Object.values(args[1].env)];
  self.memory ??= everything.find((item) => item instanceof WebAssembly.Memory);
  return made;
};
"""


def test_a_storm_of_input_ends_on_the_newest_and_a_thousand_frames_leak_nothing(
    page, context, site
):
    def watch(route):
        response = route.fetch()
        route.fulfill(response=response, body=WATCH_MEMORY + response.text())

    context.route("**/worker.js", watch)
    without_maths(page)
    page.goto(site + CHAPTER)
    demo = live_demo(page, "neuron-boundary")
    assert demo.evaluate(STORM) <= 3
    assert demo.locator(".nn-readout").inner_text() == native_text(w1=0.2, b=0.3)

    devtools = context.new_cdp_session(page)

    def usage():
        devtools.send("HeapProfiler.collectGarbage")
        return (
            page.workers[0].evaluate("self.memory.buffer.byteLength"),
            devtools.send("Runtime.getHeapUsage")["usedSize"],
            devtools.send("Memory.getDOMCounters")["nodes"],
        )

    demo.evaluate(FRAMES, 100)
    python, script, nodes = usage()
    demo.evaluate(FRAMES, 1000)
    after = usage()
    assert after[0] == python
    assert after[1] < script + 1_000_000  # a thousand kept frames would be 30 MB
    assert after[2] < nodes + 500


def test_without_javascript_the_first_frames_show_and_the_controls_do_not_move(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto(site + CHAPTER)
    demo = page.locator("[data-demo=neuron-boundary]")
    expect(demo).to_have_attribute("data-state", "static")
    expect(demo.get_by_role("img")).to_be_visible()
    expect(demo.get_by_label("Bias b")).to_be_disabled()
    assert demo.locator(".nn-readout").inner_text() == native_text()
    page.get_by_text("Show the answer").first.click()
    expect(page.get_by_text("It is straight")).to_be_visible()
    page.close()
