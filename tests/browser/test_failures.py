"""What the reader sees when the network or the worker lets them down."""

import threading

from playwright.sync_api import expect

from nnbook.server import Handler
from support.browser import PATIENCE_MS, live_demo, serve, settled, without_maths

CHAPTER = "book/03-neuron.html"


def fails_plainly_then_recovers(demo, message, repair=lambda: None):
    expect(demo).to_have_attribute("data-state", "error")
    expect(demo.get_by_role("status")).to_contain_text(message)
    demo.get_by_label("Bias b").fill("5")
    expect(demo.get_by_role("img")).to_be_hidden()
    repair()
    demo.get_by_role("button", name="Retry").click()
    expect(settled(demo).get_by_role("img")).to_be_visible()
    expect(demo.get_by_label("Bias b")).to_have_value("5")
    expect(demo.locator(".nn-readout")).to_contain_text("gets 12")  # nearly all are called Gentoo


# Python waits, as it would on a slow device, until the test lets this request through.
SLOW_DOWN = """() => {
  const { parse } = JSON;
  JSON.parse = (text) => {
    JSON.parse = parse;
    const request = new XMLHttpRequest();
    request.open("GET", "slow", false);
    request.send();
    return parse(text);
  };
}"""


def test_a_broken_download_and_a_dead_worker_can_be_retried_and_a_slow_one_is_waited_for(
    page, site_folder
):
    is_slow, may_go_on = threading.Event(), threading.Event()

    class Flaky(Handler):
        is_broken, wasm_downloads = True, 0

        def do_GET(self):
            if self.path.endswith("/slow"):
                is_slow.set()
                may_go_on.wait(PATIENCE_MS / 1000)
            super().do_GET()

        def guess_type(self, path):  # as many hosts do
            return "application/octet-stream" if path.endswith(".mjs") else super().guess_type(path)

        def copyfile(self, source, output):
            is_wasm = self.path.endswith(".wasm")
            Flaky.wasm_downloads += is_wasm
            output.write(source.read(1_000_000 if is_wasm and Flaky.is_broken else -1))

    with serve(site_folder, handler=Flaky) as site:
        without_maths(page)
        page.clock.install()
        page.goto(site + CHAPTER)
        demo = page.locator("[data-demo=neuron-boundary]")
        fails_plainly_then_recovers(
            demo, "could not be loaded", lambda: setattr(Flaky, "is_broken", False)
        )
        live_demo(page, "neuron-xor")  # one retry serves the whole page

        (worker,) = page.workers
        worker.evaluate(SLOW_DOWN)
        demo.get_by_label("Bias b").fill("2")
        assert is_slow.wait(PATIENCE_MS / 1000)
        page.clock.run_for(130_000)
        may_go_on.set()
        expect(demo).not_to_have_attribute("data-state", "error")
        settled(demo)
        assert page.workers == [worker]

        with worker.expect_event("close"):
            worker.evaluate("setTimeout(() => self.close())")
        demo.get_by_label("Bias b").fill("1")
        page.clock.run_for(61_000)
        fails_plainly_then_recovers(demo, "stopped answering")
        assert Flaky.wasm_downloads == 2  # the last worker used the copy that was kept
