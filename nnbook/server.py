"""A plain static host on localhost. ``python -m nnbook.server [PORT]`` serves the built site."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nnbook.paths import SITE


class Handler(SimpleHTTPRequestHandler):
    """Serves files quietly."""

    # Python would ask the system, and Windows often calls a script text/plain, which cannot run.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """As on GitHub Pages, a missing file is answered with the site's own page."""
        page = self._page_for_missing_file() if code == HTTPStatus.NOT_FOUND else None
        if page is None:
            return super().send_error(code, message, explain)
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(page.stat().st_size))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page.read_bytes())
        return None

    def _page_for_missing_file(self) -> Path | None:
        """The nearest 404.html, since the site may be in a folder of what is served."""
        folders = Path(self.translate_path(self.path)).parents
        pages = (folder / "404.html" for folder in folders if folder.is_relative_to(self.directory))
        return next(filter(os.path.isfile, pages), None)  # which allows names that are too long

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # browsers hang up on downloads that they no longer need
            super().handle()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for more files at once than the default of 5


@contextmanager
def serve(folder: Path = SITE, port: int = 0, handler: type[Handler] = Handler) -> Iterator[str]:
    """Serve a folder to this computer alone, and yield its address. Port 0 picks a free one."""
    with _Server(("127.0.0.1", port), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    try:
        with serve(port=port) as address, suppress(KeyboardInterrupt):
            print(f"The course is at {address} (Ctrl+C stops it)", flush=True)
            threading.Event().wait()
    except OSError as error:
        sys.exit(f"Cannot use port {port} ({error.strerror}). Try: make serve PORT={port + 1}")
