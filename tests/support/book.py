"""Which chapters are ours, and a way to build a small book of a test's own."""

import yaml
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from nnbook.contents import cut_paths
from nnbook.paths import BOOK, ROOT

# The house style applies to these alone. An instructor may add other chapters, or remove some.
OUR_NAMES = [
    *("01-what-is-a-network", "02-basis-expansions", "03-neuron", "04-activations", "05-layers"),
    *("06-width", "07-depth", "08-counting", "09-gradient-descent", "10-backpropagation"),
    *("11-training", "12-why-it-works", "13-what-depth-learns", "14-automatic-differentiation"),
]
OUR_CHAPTERS = [path for name in OUR_NAMES if (path := BOOK / f"{name}.md").exists()]
IS_CUT = bool(cut_paths()) or len(OUR_CHAPTERS) < len(OUR_NAMES)


def build_site(folder, **changes):
    """Build `folder`/book, whose first page is 03-neuron.md. No cell is run; a warning fails."""
    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    settings = {
        "extensions": ["myst_nb", "nnbook"],
        "html_theme": "sphinx_book_theme",
        "root_doc": "book/03-neuron",
        "nb_execution_mode": "off",
        "numfig": True,
        "myst_enable_extensions": config["parse"]["myst_enable_extensions"],
    }
    for key in ("include_patterns", "html_copy_source", "mathjax_path"):
        settings[key] = config["sphinx"]["config"][key]
    lines = [f"{key} = {value!r}" for key, value in (settings | changes).items()]
    (folder / "conf.py").write_text("\n".join(lines))
    site = folder / "site"
    with patch_docutils(folder), docutils_namespace():
        Sphinx(folder, folder, site, folder / "doctrees", "html", warningiserror=True).build()
    return site
