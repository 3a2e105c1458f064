"""Publish `demos/NAME.html` for each demo in this edition, and a gallery of them all."""

import json
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.demos import demo_html
from nnbook.pages import chapter_number, read_page
from nncourse import demos, own


def homes(app: Sphinx) -> dict[str, str]:
    """The page that teaches each demo, in the book's order. An instructor's may have none."""
    found: dict[str, str] = {}
    for docname in sorted(app.env.found_docs):  # so a chapter comes before the front page
        for block in read_page(Path(app.env.doc2path(docname))).walk("demo"):
            found.setdefault(block.argument, docname)
    for path in own.files("demos"):
        found.setdefault(path.stem.replace("_", "-"), "")
    return found


def place(app: Sphinx, docname: str) -> str:
    """A page's title, after its number if it is a chapter."""
    title, number = app.env.titles[docname].astext(), chapter_number(docname)
    return f"{number}. {title}" if number else title


def _drawn(app: Sphinx, name: str, footer: str) -> dict[str, str]:
    """A demo's parts. They are kept, because drawing every demo would slow each preview."""
    kept, key = Path(app.doctreedir, f"demo-{name}.json"), app.config.nncourse_edition + footer
    parts: dict[str, str] = json.loads(kept.read_bytes()) if kept.exists() else {}
    if parts.get("key") != key:
        demo = demos.create(name)
        parts = {
            "key": key,
            "title": demo.title,
            "description": demo.description,
            "svg": demo.handle()["svg"],
            "markup": demo_html(name, fitted=True, follows_address=True, footer=footer),
        }
        kept.write_text(json.dumps(parts), "utf-8")
    return parts


def add_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    shutil.rmtree(Path(app.outdir, "demos"), ignore_errors=True)  # a chapter may have been cut
    gallery = []
    for name, home in homes(app).items():
        # In a frame, a link must not open the book inside it.
        footer = '<a href="index.html" target="_top">All demos</a>'
        demo = {"name": name, "home": home}
        if home:
            demo["place"] = place(app, home)
            address = f"../{app.builder.get_target_uri(home)}#demo-{name}"
            hint = escape(demo["place"])
            footer = f'<a href="{address}" title="{hint}" target="_top">In the book</a>{footer}'
        demo |= _drawn(app, name, footer)
        gallery.append(demo)
        yield f"demos/{name}", {"demo": demo, "markup": demo["markup"]}, "demo.html"
    yield "demos/index", {"title": "Demos", "demos": gallery}, "demos.html"


def add_head(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """What `bare-head.html` needs."""
    context["edition"] = app.config.nncourse_edition
    context["startup_script"] = app.config.nncourse_startup_script


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("html-collect-pages", add_pages)
    app.connect("html-page-context", add_head)
    return {"parallel_read_safe": True}
