"""The Sphinx extension that turns the chapters into a live site."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

EXTENSIONS = (
    "absent",
    "assets",
    "assignments",
    "browsers",
    "callouts",
    "cells",
    "demo_pages",
    "demos",
    "downloads",
    "drills",
    "edition",
    "execution",
    "exercises",
    "figures",
    "launch",
    "licences",
    "listings",
    "manifest",
    "maths",
    "names",
    "not_found",
    "numbering",
    "offline",
    "program",
    "progress",
    "route",
    "search",
    "slides",
)


def link_repository(app: Sphinx, config: Config) -> None:
    """Show the repository button just when `_config.yml` gives a repository."""
    options = config.html_theme_options
    options["use_repository_button"] = bool(options.get("repository_url"))


def add_templates(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("nncourse_solutions", True, "env", bool)
    # Jupyter Book always sets these two, for extensions that _config.yml leaves out.
    for unused in ("comments_config", "use_jupyterbook_latex"):
        app.add_config_value(unused, None, "")
    app.connect("config-inited", link_repository)
    app.connect("config-inited", add_templates)
    for name in EXTENSIONS:
        app.setup_extension(f"{__name__}.{name}")
    return {"parallel_read_safe": True}
