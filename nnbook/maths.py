"""Hand maths to MathJax, with equations in the same form on the site and in notebooks.

Sphinx would wrap anything of several lines in a `split`, inside which an equation cannot be tagged.
"""

import re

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


def attach_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A browser may break a line after a formula, and so start the next line with a comma."""
    for formula in list(doctree.findall(nodes.math)):
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[,.;:?!)]+", after)):
            together = nodes.inline(classes=["nn-unbroken"])
            formula.parent.replace(after, nodes.Text(after[marks.end() :]))
            formula.parent.replace(formula, together)
            together += [formula, nodes.Text(marks[0])]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", write_equations)
    app.connect("doctree-resolved", attach_punctuation)
    return {"parallel_read_safe": True}
