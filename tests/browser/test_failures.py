"""What the reader sees when the network or the worker lets them down."""

from playwright.sync_api import expect

from nnbook.server import Handler
from support.browser import live_demo, serve, settled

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


def test_a_download_that_breaks_midway_can_be_retried_and_is_then_kept(page, site_folder):
    class Flaky(Handler):
        is_broken, wasm_downloads = True, 0

        def copyfile(self, source, output):
            is_wasm = self.path.endswith(".wasm")
            Flaky.wasm_downloads += is_wasm
            output.write(source.read(1_000_000 if is_wasm and Flaky.is_broken else -1))

    with serve(site_folder, handler=Flaky) as site:
        page.goto(site + CHAPTER)
        demo = page.locator("[data-demo=neuron-boundary]")
        fails_plainly_then_recovers(
            demo, "could not be loaded", lambda: setattr(Flaky, "is_broken", False)
        )
        live_demo(page, "neuron-xor")  # one retry serves the whole page
        page.goto(site + CHAPTER + "?again")
        live_demo(page, "neuron-boundary")
        assert Flaky.wasm_downloads == 2


def test_a_worker_that_dies_silently_is_replaced(page, site):
    page.clock.install()
    page.goto(site + CHAPTER)
    demo = live_demo(page, "neuron-boundary")
    live_demo(page, "neuron-xor")
    with page.workers[0].expect_event("close"):
        page.workers[0].evaluate("setTimeout(() => self.close())")
    demo.get_by_label("Bias b").fill("1")
    page.clock.fast_forward(20_000)
    fails_plainly_then_recovers(demo, "stopped answering")
