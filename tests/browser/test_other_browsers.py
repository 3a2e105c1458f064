"""A short visit in Firefox and in WebKit: save the course, lose the network, and use it."""

import os
import shutil

import pytest

from nnbook.server import Handler
from nncourse import exercises
from support import webdriver
from support.browser import serve

# $FIREFOX can name another Firefox, such as the oldest that the site supports.
BROWSERS = {
    "firefox": (webdriver.firefox, os.environ.get("FIREFOX", "firefox-esr")),
    "webkit": (webdriver.webkit, "WebKitWebDriver"),
}
SOLUTION = exercises.get("sigmoid").solution
DEMO, EXERCISE = "[data-demo=neuron-boundary]", "[data-exercise=sigmoid]"
SLIDE = "element.value = arguments[0]; element.dispatchEvent(new Event('input', {bubbles: true}))"
PASTE = """
  element.focus();
  getSelection().selectAllChildren(element);
  document.execCommand("insertText", false, arguments[0]);
"""


class WorkerOnlyForSaving(Handler):
    """The front page's Python cannot start, so the first to do so comes from the saved copy."""

    def do_GET(self):
        if self.path.endswith("/worker.js") and "X-Saving" not in self.headers:
            return  # hang up
        super().do_GET()


@pytest.mark.parametrize("name", BROWSERS)
def test_a_demo_and_a_check_work_from_the_saved_copy(name, site_folder, tmp_path):
    start, program = BROWSERS[name]
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"No {program} found.")

    with start(program, tmp_path) as browser:
        with serve(site_folder, handler=WorkerOnlyForSaving) as site:
            browser.goto(site + "book/index.html")
            browser.on("[data-offline] button:enabled", "element.click()")
            browser.wait_for("[data-offline]", "Saved.")

        browser.goto(site + "book/03-neuron.html")  # the server has gone
        browser.on(f"{DEMO} input[name=b]", SLIDE, 5)
        browser.wait_for(f"{DEMO}[data-state=live] .nn-readout", "gets 12")
        browser.wait_for("mjx-container")

        browser.on(EXERCISE, "element.scrollIntoView({behavior: 'instant'})")
        for code, verdict in [("sigmoid = abs", "failed"), (SOLUTION, "passed")]:
            browser.on(f"{EXERCISE} [role=textbox]", PASTE, code)
            browser.on(f"{EXERCISE} [name=check]", "element.click()")
            browser.wait_for(f"{EXERCISE}[data-state={verdict}]")
        assert browser.run("return document.querySelector('.nn-startup')") is None
