"""The same demos in stock JupyterLab."""

import json
import os
import re
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from nnbook.notebooks.chapter import notebook_text
from nnbook.paths import BOOK

KERNEL = "jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

PROBE = """
from nncourse.demos import Demo, Frame, Play
from nncourse.demos.jupyter import DemoWidget
from nncourse.drawing import Plot

class Probe(Demo):
    title = description = pointer_help = "Probe"
    playing = Play()
    ticks, place = 0, "nowhere"
    def advance(self): self.ticks += 1
    def point(self, pointer): self.place = f"{pointer.phase} at {pointer.x:.0f}, {pointer.y:.0f}"
    def draw(self):
        plot = Plot((0, 10), (0, 20), "x", "y", pointer="area")
        return Frame([plot], f"{self.ticks} ticks, playing {self.playing}, {self.place}")

DemoWidget(Probe())
"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A function that gives the address of a notebook in a private JupyterLab."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "03-neuron.ipynb").write_text(notebook_text(BOOK / "03-neuron.md"), "utf-8")
    probe = nbformat.read(folder / "03-neuron.ipynb", 4)
    probe.cells = [nbformat.v4.new_code_cell(PROBE)]
    nbformat.write(probe, folder / "probe.ipynb")
    for plugin, setting in [
        ("notebook-extension/tracker", {"windowingMode": "none"}),  # draw cells that are off screen
        ("apputils-extension/notification", {"fetchNews": "false"}),
    ]:
        path = folder / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(setting))
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    private = {"JUPYTER_RUNTIME_DIR": folder / "run", "JUPYTER_CONFIG_DIR": folder / "config"}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=os.environ | private) as server:
        try:
            deadline = time.monotonic() + 90
            while not list(folder.glob("run/jpserver-*.html")):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            info = json.loads(next(folder.glob("run/jpserver-*.json")).read_text())
            yield lambda name: f"{info['url']}lab/tree/{name}?reset&token={info['token']}"
        finally:
            server.terminate()


def run_all(page, address):
    page.goto(address)
    page.wait_for_function(f"window.{KERNEL}?.status === 'idle'")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator("li[data-command='runmenu:run-all']").click()


def test_chapter_three_reads_and_its_slider_moves_the_boundary(page, lab):
    run_all(page, lab("03-neuron.ipynb"))
    expect(page.locator(".jp-RenderedSVG img")).to_have_count(2)  # the last figure has been drawn
    demo = page.locator(".widget-vbox", has_text="One neuron, two species")
    expect(demo).to_contain_text("gets 206 of 274")
    before = demo.locator(".nn-figure").inner_html()
    bias = demo.locator(".widget-slider", has_text="Bias b")
    bias.locator(".noUi-handle").drag_to(bias.locator(".widget-readout"))
    expect(demo).to_contain_text("gets 12")
    assert demo.locator(".nn-figure").inner_html() != before
    expect(page.locator("mjx-container").first).to_be_attached()
    assert page.locator("mjx-merror, .jp-RenderedText[data-mime-type$=stderr]").count() == 0


def test_a_demo_plays_pauses_and_takes_the_pointer(page, lab):
    run_all(page, lab("probe.ipynb"))
    demo = page.locator(".widget-vbox")
    demo.get_by_role("button", name="Play").click()
    expect(demo.get_by_text(re.compile(r"\d\d+ ticks, playing True"))).to_be_visible()
    demo.get_by_role("button", name="Pause").click()
    expect(demo).to_contain_text("playing False")
    demo.locator("[data-pointer]").click()
    expect(demo).to_contain_text("up at 5, 10")
    for key in ("Shift+ArrowRight", "Space"):
        demo.get_by_role("application").press(key)
    expect(demo).to_contain_text("down at 6, 10")
