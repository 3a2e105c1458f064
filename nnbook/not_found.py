"""Publish `404.html`, which a host shows at any address that has no file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.demo_pages import place
from nnbook.pages import chapter_number
from nncourse.drawing import stylesheet


def publish(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    names = sorted(filter(chapter_number, app.env.found_docs), key=lambda name: Path(name).name)
    context = {
        "chapters": {app.builder.get_target_uri(name): place(app, name) for name in names},
        "name": app.config.html_title,
        "site": app.config.html_baseurl.rstrip("/") + "/",
        "colours": stylesheet(),
    }
    yield "404", context, "not-found.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("html-collect-pages", publish)
    return {"parallel_read_safe": True}
