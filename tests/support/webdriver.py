"""Drive Debian's Firefox and WebKit, which Playwright cannot: it needs builds of its own.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own socket, Marionette.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from support.browser import PATIENCE_MS

HOST = "127.0.0.1"
FIREFOX_SETTINGS = """
user_pref("marionette.port", 0);  // any free port
user_pref("javascript.options.wasm_optimizingjit", false);  // it takes longer than a short visit
"""


def eventually(attempt):
    """The first true result of `attempt`, which may fail until a program has started."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (ConnectionError, FileNotFoundError):
            pass
        time.sleep(0.1)
    raise TimeoutError


class Browser:
    """One tab. `send(command, **parameters)` carries out a WebDriver command."""

    def __init__(self, send):
        self.send = send

    def goto(self, url):
        self.send("Navigate", url=url)

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=args)

    def wait_for(self, selector, text=""):
        """Wait for an element that matches `selector` and holds `text`."""
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        try:
            eventually(lambda: self.run(script, selector, text))
        except TimeoutError:
            statuses = "document.querySelectorAll('[role=status], [role=alert]')"
            shown = self.run(f"return [...{statuses}].map((status) => status.textContent)")
            raise AssertionError(f"No {selector} with {text!r}. The page says: {shown}") from None

    def on(self, selector, script, *args):
        """Run `script` with `element` set to the first match, once there is one."""
        self.wait_for(selector)
        find = f"const element = document.querySelector({json.dumps(selector)});"
        return self.run(find + script, *args)


@contextmanager
def running(command, home):
    """Run a program and its children, with all that they store kept in `home`."""
    environment = {name: value for name, value in os.environ.items() if "XDG_" not in name}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # slow without a graphics card
    environment["JSC_useOMGJIT"] = "0"  # optimising WebAssembly takes longer than a short visit
    process = subprocess.Popen(
        command,
        env=environment | {"HOME": str(home), "TMPDIR": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(program, home):
    (home / "user.js").write_text(FIREFOX_SETTINGS)
    with running([program, "--headless", "--marionette", "--profile", home], home):
        port = eventually((home / "MarionetteActivePort").read_text)
        connection = socket.create_connection((HOST, int(port)), PATIENCE_MS / 1000)
        with connection, connection.makefile("rb") as replies:

            def receive():
                length = b""  # a message is its length, a colon and JSON
                while (digit := replies.read(1)).isdigit():
                    length += digit
                return json.loads(replies.read(int(length)))

            def send(command, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                connection.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                assert error is None, error
                return result.get("value")

            receive()  # the greeting
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(program, home):
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]

    def post(path, parameters):
        connection = HTTPConnection(HOST, port, timeout=PATIENCE_MS / 1000)
        connection.request("POST", path, json.dumps(parameters))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with running(["xvfb-run", "--auto-servernum", program, f"--port={port}"], home):
        session = eventually(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        paths = {"Navigate": "url", "ExecuteScript": "execute/sync"}
        yield Browser(lambda command, **given: post(f"/session/{session}/{paths[command]}", given))
