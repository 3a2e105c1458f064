"""Serve the book, and rebuild it and reload the browser whenever a source file is saved.

Run it as ``python -m nnbook.preview [PORT]``. It builds into a folder of its own, in which the
edition always has the same name, so that new styles or scripts need no page to be written again.
"""

import argparse
import gc
import os
import sys
import time
from contextlib import ExitStack, suppress
from http import HTTPStatus
from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from nnbook.paths import BOOK, PACKAGE, ROOT, SITE, WEB, files_in
from nnbook.server import Handler, serve

PREVIEW = SITE.parent / "preview" / "html"
STAMP = ".buildinfo"  # Sphinx writes this after the pages, and before the slower downloads
RELOAD = """<script type="module">
setInterval(async () => {
  const answer = await fetch("/last-build").catch(() => null);
  if (answer?.ok && (await answer.text()) !== "%s") location.reload();
}, 250);
</script></head>"""


class ReloadingHandler(Handler):
    """Adds a script to every page, which asks whether there has been a newer build."""

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        stamp = Path(self.directory, STAMP)
        last_build = str(stamp.stat().st_mtime_ns if stamp.exists() else 0)
        if path.name == "last-build":
            self._send(last_build)
        elif path.name == "service-worker.js":  # it would go on showing its saved copy
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path.suffix == ".html" and path.is_file():
            self._send(path.read_text("utf-8").replace("</head>", RELOAD % last_build, 1))
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def _send(self, text: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


def save_times() -> dict[Path, int]:
    """When each source file was last saved."""
    folders = [BOOK, WEB, PACKAGE, ROOT / "nnbook"]
    with suppress(Exception):  # the build reports a mistake in the package or in the setting
        from nncourse import own

        folders += [own.folder() / part for part in own.PARTS]
    times = {}
    for path in [*ROOT.glob("_*.yml"), *(path for folder in folders for path in files_in(folder))]:
        with suppress(FileNotFoundError):  # some editors save by deleting and renaming
            times[path] = path.stat().st_mtime_ns
    return times


def work_for(changed: set[Path]) -> str:
    """The least that brings the preview up to date: "web", "pages" or "restart"."""
    if all(path.is_relative_to(WEB) for path in changed):
        return "web"
    if all(path.is_relative_to(WEB) or path.is_relative_to(BOOK) for path in changed):
        return "pages"
    return "restart"  # this process has imported the old code


def build_pages() -> None:
    """Sphinx prints any warning or error, and the last good pages stay."""
    settings = {
        "external_toc_path": str(ROOT / "_toc.yml"),
        "latex_individualpages": False,
        "nitpicky": True,
        "nncourse_edition": "preview",
    }
    config = ROOT / "_config.yml"
    gc.disable()  # looking for garbage would take a third of the time before the reload
    result = build_sphinx(
        ROOT, PREVIEW, noconfig=True, path_config=config, confoverrides=settings, quiet=True
    )
    gc.enable()
    gc.collect()
    if isinstance(result, KeyboardInterrupt):
        raise result


def build_scripts_and_styles() -> None:
    try:
        from nnbook.web import build_web  # here, so that a mistake in the package ends nothing

        build_web(PREVIEW / "_static", "preview")
        (PREVIEW / STAMP).touch()
    except Exception as error:
        print(error, file=sys.stderr)


def watch(times: dict[Path, int]) -> None:
    """Keep the preview up to date. Return when that needs a new process."""
    while True:
        time.sleep(0.1)
        before, times = times, save_times()
        changed = {path for path, _ in before.items() ^ times.items()}
        if not changed:
            continue
        print("Changed:", *sorted(path.name for path in changed), flush=True)
        match work_for(changed):
            case "web":
                build_scripts_and_styles()
            case "pages":
                build_pages()
            case "restart":
                return


def main(port: int) -> None:
    PREVIEW.mkdir(parents=True, exist_ok=True)
    (PREVIEW / "index.html").write_text('<meta http-equiv="refresh" content="0; book/index.html">')
    with ExitStack() as stack:
        try:
            address = stack.enter_context(serve(PREVIEW, port, ReloadingHandler))
        except OSError as error:
            advice = f"Try: make preview PREVIEW_PORT={port + 1}"
            sys.exit(f"Cannot use port {port} ({error.strerror}). {advice}")
        times = save_times()
        print("Building the preview...", flush=True)
        build_pages()
        print(f"The preview is at {address} (Ctrl+C stops it)", flush=True)
        watch(times)
    os.execv(sys.executable, [sys.executable, "-m", "nnbook.preview", str(port)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m nnbook.preview", description=__doc__)
    parser.add_argument("port", type=int, nargs="?", default=8001)
    with suppress(KeyboardInterrupt):
        main(parser.parse_args().port)
