"""A plain static host on localhost. ``python -m nnbook.server [PORT]`` serves the built site."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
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
