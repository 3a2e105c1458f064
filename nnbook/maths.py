"""Hand display maths to MathJax in the same form on the site and in notebooks.

Sphinx would wrap anything of several lines in a `split`, inside which an equation cannot be tagged.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def display_tex(tex: str, number: str = "") -> str:
    """An equation's TeX, with its number if it has one."""
    tex = "\n".join(line for line in tex.splitlines() if line.strip())
    if r"\\" in tex and r"\begin" not in tex:  # MyST lines up bare rows for the author
        tex = f"\\begin{{aligned}}\n{tex}\n\\end{{aligned}}"
    return f"{tex}\n\\tag{{{number}}}" if number else tex


def write_equations(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    numbers = app.env.toc_fignumbers.get(docname, {}).get("displaymath", {})
    for block in doctree.findall(nodes.math_block):
        if not block["nowrap"]:
            number = numbers.get(block["ids"][0], ()) if block.get("label") else ()
            tex = display_tex(block.astext(), ".".join(map(str, number)))
            block["nowrap"] = True
            block[:] = [nodes.Text(rf"\[{tex}\]")]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", write_equations)
    return {"parallel_read_safe": True}
