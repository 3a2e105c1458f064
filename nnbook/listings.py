"""The {source} directive, which prints the package's own code so that the book holds no copy."""

import inspect
import pkgutil
import textwrap

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata


def source_of(name: str) -> str:
    """The source of a function or method such as "nncourse.backpropagation.backward"."""
    code = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(name)))
    return f"# {name}\n{code.rstrip()}"


class Source(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        code = source_of(self.arguments[0])
        return [nodes.literal_block(code, code, language="python", classes=["nn-source"])]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("source", Source)
    return {"parallel_read_safe": True}
