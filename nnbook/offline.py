"""List the files that "Save for offline" copies, and publish the worker that serves them."""

import json
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.paths import WEB, files_in, fingerprint

# The theme and Sphinx publish much that no page asks for, and only pip asks for the wheel.
UNUSED_SUFFIXES = (
    ".map",
    ".ttf",
    ".mo",
    ".po",
    ".inv",
    ".txt",
    ".whl",
    "all.min.js",
    "macros.html",
)


def write_list(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    listing = site / "offline.json"
    listing.unlink(missing_ok=True)
    # A service worker can serve only its own folder and those below, so this one goes at the top.
    shutil.copy(WEB / "service-worker.js", site)
    files = [
        path
        for path in files_in(site)
        if path.suffix
        and not path.name.endswith(UNUSED_SUFFIXES)
        and "reports" not in path.relative_to(site).parts
    ]
    # The page that redirects to the book may be written later than this list.
    sizes = {"index.html": 0}
    sizes |= {path.relative_to(site).as_posix(): path.stat().st_size for path in files}
    listing.write_text(json.dumps({"version": fingerprint(files), "files": sizes}), "utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("build-finished", write_list, priority=900)  # after everything else is written
    return {"parallel_read_safe": True}
