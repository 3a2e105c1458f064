"""Open the built site in Chromium, for the PDF, the browser tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


class NoBrowserError(RuntimeError):
    """There is no Chromium, and Playwright could not fetch one."""


def launch(
    playwright: Playwright, names: Sequence[str] = NAMES, flags: Sequence[str] = ()
) -> Browser:
    """Start the Chromium named by $CHROMIUM, or else one on PATH, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        if subprocess.run(install, capture_output=True, check=False).returncode:
            raise NoBrowserError("No Chromium found. Install one, or set CHROMIUM to its path.")
    return playwright.chromium.launch(
        executable_path=path and (shutil.which(path) or path), args=flags
    )


def without_python(page: Page) -> None:
    """Act as a reader on metered data, for whom Python starts only on the first input."""
    script = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    page.add_init_script(script)


def open_typeset(page: Page, address: str) -> None:
    """Open a page and wait for its maths and fonts."""
    page.goto(address)
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
