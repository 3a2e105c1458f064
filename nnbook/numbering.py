"""Number the site's chapters, figures, tables and equations as `nnbook.pages` does.

Sphinx would go by a page's place in the contents, so "chapter 7" in the prose would be wrong once
an earlier one was cut. It would also count figures on from one appendix to the next.
"""

from docutils.nodes import make_id, reference
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from nnbook.pages import chapter_number


def renumber_chapters(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Give each chapter the number in its file's name. A page with none there gets none."""
    for docname, numbers in env.toc_secnumbers.items():
        chapter = chapter_number(docname)
        for anchor, number in numbers.items():
            numbers[anchor] = (chapter, *number[1:]) if chapter and number else ()
        env.titles[docname]["secnumber"] = list(numbers[""])
        for entry in env.tocs[docname].findall(reference):
            entry["secnumber"] = list(numbers.get(entry["anchorname"], ()))
    return []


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
    app.connect("env-get-updated", renumber_chapters, priority=900)
    app.connect("env-get-updated", renumber, priority=900)  # after Sphinx has given its numbers
    return {"parallel_read_safe": True}
