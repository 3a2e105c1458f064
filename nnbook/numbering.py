"""Number the site's figures, tables and equations as `nnbook.pages` does for the notebooks.

Sphinx would go by a page's place in the contents, and count on from one appendix to the next.
"""

from docutils.nodes import make_id
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from nnbook.pages import chapter_number


def renumber(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Set the numbers, and return the pages that must be written again."""
    equations = env.domaindata["math"]["objects"]
    labelled = {make_id(f"equation-{label}") for label in equations}
    for docname, series in env.toc_fignumbers.items():
        chapter = chapter_number(docname)
        for kind, numbers in series.items():
            # A target such as "(name)=" before an equation gives it an address, but no number.
            names = [name for name in numbers if kind != "displaymath" or name in labelled]
            for count, name in enumerate(names, 1):
                numbers[name] = (chapter, count) if chapter else (count,)
    # Sphinx would leave the old numbers in other pages that refer to them.
    before = getattr(env, "nncourse_numbers", None)
    env.nncourse_numbers = repr(env.toc_fignumbers)  # type: ignore[attr-defined]
    return [] if before == repr(env.toc_fignumbers) else sorted(env.found_docs)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("env-get-updated", renumber, priority=900)  # after Sphinx has given its numbers
    return {"parallel_read_safe": True}
