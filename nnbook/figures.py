"""Publish every figure as `figures/NAME.svg`, with twins for dark pages and for phones.

NAME is the figure's `name:`, or `demo-NAME` for a demo's first frame. A twin has the same name, in
the folder `dark`, `narrow` or `narrow/dark`.
"""

import json
import os
import re
import zlib
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import html
from nnbook.demo_pages import place
from nnbook.paths import files_in
from nncourse.drawing.colors import DARK, INK, PAPER
from nncourse.plots import site

logger = logging.getLogger(__name__)

PHONE = "screen and (max-width: 540px)"
PIXELS_A_POINT = 1.5
_TWINS = {color: twin for color, (_, twin) in DARK.items()} | {"#000000": DARK[INK][1]}
_DRAWING = re.compile(r'<div class="nn-figure">(<svg.*</svg>)</div>', re.DOTALL)


def darken(svg: str) -> str:
    """The same figure in the dark palette. Shapes with no colour of their own are ink."""
    recoloured = re.sub(r"#[0-9a-f]{6}\b", lambda found: _TWINS.get(found[0], found[0]), svg)
    return recoloured.replace("<svg ", f'<svg fill="{DARK[INK][1]}" ', 1)


def standalone(svg: str) -> str:
    """A `drawing.Figure` that needs no stylesheet, so that any program can show it."""
    width, height = _size(svg)
    svg = re.sub(r"var\(--nn-\w+,(#\w+)\)", r"\1", svg)
    svg = svg.replace('class="nn-halo"', f'stroke="{PAPER}" stroke-width="4"')
    svg = svg.replace('fill="transparent"', 'fill="none"')
    paper = f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    return svg.replace(">", f' width="{width:g}" height="{height:g}">{paper}', 1)


def _size(svg: str) -> tuple[float, float]:
    width, height = re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0]
    return float(width), float(height)


class PageFigures:
    """Writes one page's figures, and lists them."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        self.app, self.docname = app, docname
        self.root = "../" * docname.count("/")
        self.listed: list[dict[str, str]] = []

    def add_plot(self, image: nodes.image, source: Path) -> None:
        """Replace a matplotlib figure by one that suits the reader's theme and screen."""
        wide, narrow = site.split(source.read_text("utf-8"))
        alt = image.get("alt", "")
        name = self._list(image.parent, alt)
        pictures = ""
        for theme in ("light", "dark"):
            phone = ""
            if narrow:
                address = self._write(f"narrow/{name}", narrow, theme)
                phone = f'<source media="{PHONE}" srcset="{address}" {self._room(narrow)}>'
            lazy = " loading=lazy" * (theme == "dark")  # a hidden lazy image is never fetched
            pictures += (
                f'<picture class="nn-{theme}">{phone}<img src="{self._write(name, wide, theme)}" '
                f'alt="{escape(alt)}" {self._room(wide)}{lazy}></picture>'
            )
        image.replace_self(html(self._link(name, pictures)))

    def add_drawing(self, figure: nodes.figure, raw: nodes.raw) -> None:
        """Publish a drawing that is written into the page: a cell's, or a demo's first frame."""
        if not (found := _DRAWING.search(markup := raw.astext())):
            return
        name = self._list(figure, unescape(re.findall(r'aria-label="(.*?)"', found[1])[0]))
        for theme in ("light", "dark"):
            self._write(name, standalone(found[1]), theme)
        if "data-demo=" not in markup:
            raw.replace_self(html(markup.replace(found[0], self._link(name, found[0]))))

    def _list(self, figure: nodes.Element, description: str) -> str:
        ids = figure["ids"]
        numbers = self.app.env.toc_fignumbers.get(self.docname, {}).get("figure", {})
        number = ".".join(map(str, numbers.get(ids[0], ()))) if ids else ""
        names = [*figure.get("names", []), *(each for each in ids if each.startswith("demo-"))]
        unnamed = f"{Path(self.docname).name}-figure-{len(self.listed) + 1}"
        name = re.sub(r"[^\w-]+", "-", names[0]) if names else unnamed
        self.listed.append({"name": name, "number": number, "alt": description})
        return name

    def _write(self, name: str, svg: str, theme: str) -> str:
        """Write one version of a figure, and return its address."""
        path = Path("figures", f"{name}.svg")
        if theme == "dark":
            path, svg = path.parent / "dark" / path.name, darken(svg)
        (self.app.outdir / path).parent.mkdir(parents=True, exist_ok=True)
        (self.app.outdir / path).write_text(svg, "utf-8")
        # The name stays when the figure changes, so a browser must be told not to use its copy.
        return f"{self.root}{path.as_posix()}?v={zlib.crc32(svg.encode()):x}"

    def _link(self, name: str, contents: str) -> str:
        """web/zoom.js enlarges the figure in the page instead of following this link."""
        return f'<a class="nn-image" href="{self.root}figures/{name}.svg">{contents}</a>'

    @staticmethod
    def _room(svg: str) -> str:
        width, height = (PIXELS_A_POINT * side for side in _size(svg))
        return f'width="{width:.0f}" height="{height:.0f}"'


def kept_list(app: Sphinx, docname: str) -> Path:
    """Where a page's list of figures waits, since a later build may not write that page again."""
    return Path(app.doctreedir, f"{docname}.figures.json")


def publish_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    page = PageFigures(app, docname)
    for node in list(doctree.findall(lambda node: isinstance(node, nodes.image | nodes.raw))):
        is_in_figure = isinstance(node.parent, nodes.figure)
        if isinstance(node, nodes.raw) and isinstance(node.parent, nodes.figure):
            page.add_drawing(node.parent, node)
        elif isinstance(node, nodes.image):
            source = Path(app.srcdir) / node["uri"]
            is_output = "jupyter_execute" in source.parts  # of a cell, and not an author's file
            if not node.get("alt") or (is_output and not is_in_figure):
                logger.warning("Every figure needs a caption and alt text.", location=node)
            if is_output and source.suffix == ".svg":
                page.add_plot(node, source)
    kept_list(app, docname).write_text(json.dumps(page.listed), "utf-8")


def add_gallery(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """List this edition's figures, and remove those that an earlier build left."""
    pages = []
    for docname in sorted(app.env.found_docs):
        if figures := json.loads(kept_list(app, docname).read_bytes()):
            pages.append({"name": docname, "title": place(app, docname), "figures": figures})
    names = {figure["name"] for page in pages for figure in page["figures"]}
    for path in files_in(Path(app.outdir, "figures")):
        if path.stem not in names:
            path.unlink()
    yield "figures/index", {"title": "Figures", "pages": pages}, "figures.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    os.environ[site.VARIABLE] = "1"
    app.connect("doctree-resolved", publish_figures)
    app.connect("html-collect-pages", add_gallery)
    return {"parallel_read_safe": True}
