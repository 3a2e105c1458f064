"""Write the start-up check into every page, where it runs even if no other file can be loaded."""

import json

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.paths import WEB


def oldest_browsers() -> str:
    """The oldest supported browsers, as words for a sentence."""
    versions = json.loads((WEB / "browsers.json").read_text("utf-8"))
    *others, last = (f"{name} {version}" for name, version in versions.items())
    return f"{', '.join(others)} or {last}"


def setup(app: Sphinx) -> ExtensionMetadata:
    script = (WEB / "startup.js").read_text("utf-8")
    script = script.replace("${OLDEST_BROWSERS}", oldest_browsers())
    # As a setting, so that Sphinx writes the pages again when it changes.
    app.add_config_value("nncourse_startup_script", script, "html", str)
    app.add_js_file(None, body=script, priority=0)
    return {"parallel_read_safe": True}
