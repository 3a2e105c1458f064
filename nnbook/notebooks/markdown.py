"""Write a page's blocks as the plain Markdown that JupyterLab, Colab and VS Code all show."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import indent

from nnbook.callouts import BOXES, FOLDS, OPTIONS
from nnbook.listings import source_of
from nnbook.maths import display_tex
from nnbook.notebooks.inline import InlineWriter, picture
from nnbook.pages import Block, parse_page

# MyST's own boxes. The first group is headed by its name, and the second by its argument.
ADMONITIONS = {
    *("attention", "caution", "danger", "error", "hint", "important", "note", "seealso", "tip"),
    "warning",
}
TITLED = {"admonition", "epigraph", "margin", "sidebar", "topic"}


@dataclass
class Writer(InlineWriter):
    """Writes the blocks of one page."""

    def markdown(self, text: str) -> str:
        """Some MyST from outside the page, such as an exercise's prompt."""
        return self.blocks(parse_page(text, self.page.path).blocks)

    def blocks(self, blocks: Iterable[Block], gap: str = "\n\n") -> str:
        return gap.join(filter(None, map(self.block, blocks)))

    def block(self, block: Block) -> str:
        self.line = block.line
        match block.kind:
            case "paragraph":
                return self.inline(block.text)
            case "heading":
                return f"{'#' * int(block.options['tag'][1])} {self.inline(block.text)}"
            case "math":
                return f"$$\n{display_tex(block.text, block.number)}\n$$"
            case "bullet_list" | "ordered_list":
                return self._list(block)
            case "blockquote":
                return _quote(self.blocks(block.children))
            case "fence" | "code_block" | "html_block" | "hr":
                return block.source
            case "colon_fence" | "dl" | "dd":
                return self.blocks(block.children)
            case "dt":
                return f"**{self.inline(block.text)}**"
            case "footnote_reference":
                return ""  # see `footnotes`
            case "table" if "tag" in block.options:  # the directive of this name holds one of these
                return self._table([row for part in block.children for row in part.children])
        return self._directive(block)

    def caption(self, block: Block) -> str:
        """Such as "**Fig. 3.1** A neuron.", or nothing if the block has no caption."""
        return block.caption and f"**{block.series} {block.number}** {self.inline(block.caption)}"

    def exercise_heading(self, number: str, title: str) -> str:
        return "### " + BOXES["exercise"].format(number=number, title=self.inline(title))

    def footnotes(self) -> str:
        """The footnotes that were referred to so far, as a numbered list."""
        notes = {note.options["label"]: note for note in self.page.walk("footnote_reference")}
        return "\n".join(
            _item(f"{number}. ", self.blocks(notes[label].children))
            for number, label in enumerate(self.noted, 1)
        )

    def _directive(self, block: Block) -> str:
        kind, body = block.kind, block.children
        match kind:
            case "source":
                return _code("python", source_of(block.argument))
            case "code" | "code-block" | "sourcecode":
                return _join(self.caption(block), _code(block.argument, block.text))
            case "figure" | "image":
                image = picture(self.page.path, block.argument, block.options.get("alt", ""))
                return _join(image, self.caption(block), self.blocks(body[1:]))
            case "table":
                return _join(self.caption(block), self.blocks(body))
            case "list-table":
                rows = [item.children[0] for item in body[0].children]
                return _join(self.caption(block), self._table(rows))
            case "exercise":
                return _join(self.exercise_heading(block.number, block.argument), self.blocks(body))

        title = self.inline(block.argument)
        if kind in ADMONITIONS:
            heading = "See also" if kind == "seealso" else kind.title()
            return _quote(_join(f"**{heading}**", title, self.blocks(body)))
        if kind in TITLED:
            return _quote(_join(title and f"**{title}**", self.blocks(body)))
        if kind in BOXES:
            return _join(f"**{BOXES[kind].format(title=title)}**", self.blocks(body))
        if kind in FOLDS:
            return _fold(FOLDS[kind].format(title=title), self.blocks(body))
        if kind in OPTIONS:
            verdict = f"**{OPTIONS[kind]}** {self.blocks(body)}"
            return _join(f"○ {title}", _fold("Choose this", verdict))
        if kind == "option":
            return f"○ {title}"
        raise self.error(f"Notebooks cannot show the {{{kind}}} directive here.")

    def _list(self, block: Block) -> str:
        parts = [part for item in block.children for part in item.children]
        gap = "\n" if any(part.options.get("tight") for part in parts) else "\n\n"
        items = []
        for number, item in enumerate(block.children, block.options.get("start", 1)):
            marker = f"{number}. " if block.kind == "ordered_list" else "- "
            items.append(_item(marker, self.blocks(item.children, gap)))
        return gap.join(items)

    def _table(self, rows: list[Block]) -> str:
        rules = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}
        lines = [[self._table_cell(cell) for cell in row.children] for row in rows]
        lines.insert(1, [rules.get(c.options.get("style", ""), "---") for c in rows[0].children])
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def _table_cell(self, cell: Block) -> str:
        text = self.blocks(cell.children) or self.inline(cell.text)
        return text.replace("|", r"\|").replace("\n", " ")


def _join(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _item(marker: str, text: str) -> str:
    return marker + indent(text, " " * len(marker)).lstrip()


def _quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _code(language: str, code: str) -> str:
    fence = "````" if "```" in code else "```"
    return f"{fence}{language}\n{code}\n{fence}"


def _fold(summary: str, body: str) -> str:
    if set(summary) & set("$*`["):  # Markdown inside HTML is read only after an empty line
        summary = f"\n\n{summary}\n\n"
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"
