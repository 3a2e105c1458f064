"""Add the scripts and styles that `nnbook.web` builds to the site.

They go in a folder named after the edition, which is a fingerprint of their sources. So a page
that a browser kept from an older build can never load newer scripts that do not fit it.
"""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from nnbook.paths import ROOT, files_in, fingerprint
from nnbook.web import build_web, edition_name


def name_edition(app: Sphinx, config: Config) -> None:
    config.nncourse_edition = config.nncourse_edition or edition_name()
    config.nncourse_extension = fingerprint(files_in(ROOT / "nnbook"))


def publish(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    edition = app.config.nncourse_edition
    build_web(Path(app.outdir) / "_static", edition)
    app.add_css_file(f"edition/{edition}/site.css", priority=900)
    app.add_js_file(f"edition/{edition}/main.js", type="module")


def setup(app: Sphinx) -> ExtensionMetadata:
    # When an "html" value changes Sphinx writes every page again, and for "env" it reads them too.
    app.add_config_value("nncourse_edition", "", "html", str)
    app.add_config_value("nncourse_extension", "", "env", str)
    app.connect("config-inited", name_edition)
    app.connect("builder-inited", publish)
    return {"parallel_read_safe": True}
