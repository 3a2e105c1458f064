"""Give each matplotlib figure a twin in the dark palette, and insist on captions and alt text."""

import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import html
from nncourse.drawing.colors import DARK, INK

logger = logging.getLogger(__name__)

_TWINS = {color: twin for color, (_, twin) in DARK.items()} | {"#000000": DARK[INK][1]}


def darken(svg: str) -> str:
    """The same figure in the dark palette. Shapes with no colour of their own are ink."""
    recoloured = re.sub(r"#[0-9a-f]{6}\b", lambda found: _TWINS.get(found[0], found[0]), svg)
    return recoloured.replace("<svg ", f'<svg fill="{DARK[INK][1]}" ', 1)


def add_dark_twins(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    folder = Path(app.outdir) / "_images"
    folder.mkdir(exist_ok=True)
    for image in list(doctree.findall(nodes.image)):
        source = Path(app.srcdir) / image["uri"]
        is_output = "jupyter_execute" in source.parts  # of a cell, and not a file of the author's
        if not image.get("alt") or (is_output and not isinstance(image.parent, nodes.figure)):
            logger.warning("Every figure needs a caption and alt text.", location=image)
        if not is_output or source.suffix != ".svg":
            continue
        svg = source.read_text("utf-8")
        width, height = (float(n) for n in re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])
        tags = []
        for theme, text in (("light", svg), ("dark", darken(svg))):
            name = f"{source.stem[:16]}-{theme}.svg"
            (folder / name).write_text(text, "utf-8")
            address = relative_uri(app.builder.get_target_uri(docname), f"_images/{name}")
            # A hidden lazy image is never fetched, and the link lets a phone zoom in.
            tags.append(
                f'<a class="nn-image nn-{theme}" href="{address}"><img src="{address}" '
                f'alt="{escape(image.get("alt", ""))}" width="{width * 1.5:.0f}" '
                f'height="{height * 1.5:.0f}"{" loading=lazy" * (theme == "dark")}></a>'
            )
        image.replace_self(html("".join(tags)))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", add_dark_twins)
    return {"parallel_read_safe": True}
