"""Publish the manifest and icons that let a reader install the site as an app."""

import json
import re
from pathlib import Path

from PIL import Image, ImageDraw
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

BLUE = "#0064a0"
APPLE_SIZE = 180  # layout.html links to this one
SIZES = (192, 512)
# A ReLU, in shares of the icon's side. It stays in the middle, as a phone may crop the icon round.
RELU = ((0.25, 0.68), (0.5, 0.68), (0.73, 0.3))


def manifest(title: str, first_page: str) -> dict[str, object]:
    """The manifest for a book. Its addresses are relative, so that any sub-path will do."""
    return {
        "name": title,
        "short_name": re.split(r"[,:] ", title)[0],
        "start_url": first_page,
        "scope": "./",
        "display": "standalone",
        "display_override": ["minimal-ui"],  # keeps a Back button, where a browser can
        "background_color": "#ffffff",
        "theme_color": BLUE,
        "icons": [
            {"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for size in SIZES
            for purpose in ("any", "maskable")
        ],
    }


def draw_icon(side: int = 1024) -> Image.Image:
    """The icon, large: scaling it down smooths its edges."""
    icon = Image.new("RGB", (side, side), BLUE)
    pen, radius = ImageDraw.Draw(icon), side // 22
    points = [(x * side, y * side) for x, y in RELU]
    pen.line(points, fill="white", width=2 * radius)
    for point in points:
        pen.circle(point, radius, fill="white")
    return icon


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site, icon = Path(app.outdir), draw_icon()
    for size in (APPLE_SIZE, *SIZES):
        icon.resize((size, size)).save(site / "_static" / f"icon-{size}.png")
    contents = manifest(app.config.html_title, app.builder.get_target_uri(app.config.root_doc))
    (site / "manifest.json").write_text(json.dumps(contents), "utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("build-finished", publish)
    return {"parallel_read_safe": True}
