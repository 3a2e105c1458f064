"""The boxes and folds that chapters are made of. Folds are native <details>, so need no script."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from nnbook.pages import chapter_number

# Each directive's heading. {title} is its argument, and {number} counts a chapter's exercises.
BOXES = {
    "objectives": "After this chapter you can",
    "predict": "Predict before you read on",
    "check": "Quick check",
    "try": "Things to try",
    "aside": "{title}",
    "exercise": "Exercise {number}: {title}",
}
FOLDS = {"answer": "Show the answer", "solution": "Show the solution", "details": "{title}"}
OPTIONS = {"right": "Right.", "wrong": "Not quite."}  # a multiple-choice option's verdict


def html(text: str) -> nodes.raw:
    """Markup that goes into the page as it is."""
    return nodes.raw("", text, format="html")


class Block(SphinxDirective):
    """A directive with an optional title and a body of Markdown."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = {}

    def inline(self, text: str) -> list[nodes.Node]:
        """Parse one line of Markdown."""
        return self.parse_inline(text, lineno=self.lineno)[0]

    def box(self, kind: str, title: str, body: list[nodes.Node]) -> nodes.Element:
        """A titled box. An exercise's gets the chapter's next number."""
        number = ""
        if kind == "exercise":
            serial = self.env.new_serialno("exercise") + 1
            chapter = chapter_number(self.env.docname)
            number = f"{chapter}.{serial}" if chapter else str(serial)
        heading = self.inline(BOXES[kind].format(title=title, number=number))
        box = nodes.container(classes=["nn-box", f"nn-{kind}"], is_div=True)
        box += [nodes.paragraph("", "", *heading, classes=["nn-box-title"]), *body]
        if number:
            box["ids"].append(f"exercise-{number.replace('.', '-')}")
        return box

    def fold(self, kind: str, summary: str, body: list[nodes.Node]) -> list[nodes.Node]:
        """A line that opens to show more."""
        opening = html(f'<details class="nn-fold nn-{kind}"><summary>')
        label = nodes.inline("", "", *self.inline(summary))
        return [opening, label, html("</summary>"), *body, html("</details>")]


class Callout(Block):
    option_spec: ClassVar[dict[str, Any]] = {"name": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        kind, title = self.name, "".join(self.arguments)
        if kind in ("solution", *OPTIONS) and not self.config.nncourse_solutions:
            option = nodes.paragraph("", "", *self.inline(title), classes=["nn-option"])
            return [option] if kind in OPTIONS else []
        body = self.parse_content_to_nodes()
        if kind in BOXES:
            box = self.box(kind, title, body)
            self.add_name(box)
            return [box]
        if kind in OPTIONS:
            body[0].insert(0, nodes.strong(text=f"{OPTIONS[kind]} "))
            fold = self.fold(f"option nn-{kind}", title, body)
            # An option that is all maths would otherwise have no name for some screen readers.
            return [fold[0], html('<span class="visually-hidden">Option: </span>'), *fold[1:]]
        return self.fold(kind, FOLDS[kind].format(title=title), body)


def setup(app: Sphinx) -> ExtensionMetadata:
    for name in (*BOXES, *FOLDS, *OPTIONS):
        app.add_directive(name, Callout)
    return {"parallel_read_safe": True}
