"""Hand display maths to MathJax as it was written, which is also what Jupyter does.

Sphinx would wrap anything of several lines in a `split`, inside which an equation cannot be tagged.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def keep_as_written(app: Sphinx, doctree: nodes.document) -> None:
    for block in doctree.findall(nodes.math_block):
        block["nowrap"] = True
        block[:] = [nodes.Text(rf"\[{block.astext()}\]")]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", keep_as_written)
    return {"parallel_read_safe": True}
