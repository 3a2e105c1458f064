"""A page of the book as a tree of blocks. Everything that is made from a chapter starts here.

The parser is the one that Sphinx uses for the site, with the same settings.

>>> page = read_page(BOOK / "03-neuron.md")
>>> page.number, page.find("neuron-boundary").kind
(3, 'demo')
"""

import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from textwrap import dedent
from typing import Any

import yaml
from docutils.parsers.rst.directives.misc import TestDirective as AnyDirective  # takes any option
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.tree import SyntaxTreeNode
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

from nnbook.contents import cut_paths, page_paths
from nnbook.paths import BOOK, ROOT

# Directives whose body is not Markdown.
VERBATIM = {"code-cell", "raw-cell", "code", "code-block", "sourcecode", "raw", "eval-rst"}


@dataclass
class Block:
    """A paragraph, list, equation, code cell or other part of a page.

    `kind` is a directive's name, such as "code-cell", "math" (also for `$$`), "demo" or "exercise".
    Otherwise it is markdown-it's name, such as "paragraph", "heading" or "bullet_list".
    """

    kind: str
    source: str  # the whole block as it was written, with any solution in it
    line: int
    text: str = ""  # the MyST of a paragraph or heading, the TeX of maths, or the code of a cell
    argument: str = ""  # what follows a directive's name
    options: dict[str, Any] = field(default_factory=dict)
    children: list["Block"] = field(default_factory=list)
    label: str = ""  # the name that references use
    number: str = ""  # such as "10.2", for exercises, figures and labelled equations

    @property
    def tags(self) -> list[str]:
        """A code cell's tags, such as "hide-input"."""
        return list(self.options.get("tags", []))

    @property
    def caption(self) -> str:
        """The MyST under a figure, demo or code cell, or above a table or listing."""
        if self.kind == "demo":
            return " ".join(child.source for child in self.children)
        if self.kind == "figure":
            return self.children[0].text if self.children else ""
        if self.kind in ("table", "list-table"):
            return self.argument
        return str(_figure_options(self).get("caption", self.options.get("caption", "")))

    @property
    def series(self) -> str | None:
        """What the block is counted among, if it has a number."""
        if self.kind == "exercise":
            return "Exercise"
        if self.kind == "math" and self.label:
            return "Equation"
        if not self.caption:
            return None
        if self.kind in ("figure", "demo", "code-cell"):
            return "Fig."
        return "Table" if self.kind in ("table", "list-table") else "Listing"

    @property
    def numbered_name(self) -> str:
        """What a reference calls it, such as "(10.2)" or "Fig. 3.1"."""
        return f"({self.number})" if self.kind == "math" else f"{self.series} {self.number}"


@dataclass
class Page:
    """A chapter or an appendix. Pages are cached and shared, so do not change one."""

    path: Path
    blocks: list[Block] = field(default_factory=list)
    definitions: dict[str, Any] = field(default_factory=dict)  # of its links and footnotes

    @property
    def number(self) -> int | None:
        return chapter_number(self.path.stem)

    @property
    def title(self) -> str:
        return next((heading.text for heading in self.walk("heading")), self.path.stem)

    def walk(self, *kinds: str) -> Iterator[Block]:
        """Blocks at every depth in reading order: those of the given kinds, or all."""
        return (block for block in _walk(self.blocks) if not kinds or block.kind in kinds)

    def find(self, name: str) -> Block:
        """The block with this label, or the demo with this name."""
        for block in self.walk():
            if name == block.label or (block.kind == "demo" and name == block.argument):
                return block
        raise LookupError(f'{self.path.name} has nothing called "{name}".')

    def inline(self, text: str) -> SyntaxTreeNode:
        """The words, maths, links and roles in a block's `text`, `argument` or `caption`."""
        return SyntaxTreeNode(_parser(inline=True).parseInline(text, self.definitions)).children[0]


def chapter_number(name: str) -> int | None:
    """3 for "book/03-neuron", and None for an appendix."""
    digits = re.match(r"\d+", name.rpartition("/")[2])
    return int(digits[0]) if digits else None


def as_markdown(text: str) -> str:
    r"""Plain text, in a form that Markdown shows as it is.

    >>> print(as_markdown("Week *2*"))
    Week \*2\*
    """
    return re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", text)


def read_page(path: Path, solutions: bool = True) -> Page:
    """Parse a file. Without `solutions`, those blocks are left out, as on the site."""
    return parse_page(path.read_text("utf-8-sig"), path, solutions)


def read_book(folder: Path = BOOK, solutions: bool = True) -> list[Page]:
    """The edition's pages, with the chapters first and in order."""
    return [read_page(path, solutions) for path in sorted(page_paths(folder))]


def read_cut(folder: Path = BOOK) -> list[Page]:
    """The pages that the edition leaves out. Others may still refer to them."""
    return [read_page(path) for path in cut_paths(folder)]


@lru_cache(maxsize=256)
def parse_page(text: str, path: Path, solutions: bool = True) -> Page:
    """Parse MyST as if it were the contents of `path`."""
    page = Page(path)
    page.blocks = _parse(text, 1, page)
    if not solutions:
        for block in page.walk():
            block.children = [child for child in block.children if child.kind != "solution"]
            if block.kind in ("right", "wrong"):
                block.kind, block.children = "option", []
        page.blocks = [block for block in page.blocks if block.kind != "solution"]
    counts: Counter[str] = Counter()
    for block in page.walk():
        if series := block.series:
            counts[series] += 1
            block.number = f"{page.number}.{counts[series]}" if page.number else f"{counts[series]}"
    return page


@cache
def _parser(inline: bool) -> MarkdownIt:
    settings = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))["parse"]
    config = MdParserConfig(enable_extensions=settings["myst_enable_extensions"])
    # Without "text_join", an escaped character remembers how it was written.
    return create_md_parser(config, RendererHTML).disable("text_join" if inline else "inline")


def _parse(text: str, first_line: int, page: Page) -> list[Block]:
    tree = SyntaxTreeNode(_parser(inline=False).parse(text, page.definitions))
    return _blocks(tree, text.split("\n"), first_line, page)


def _blocks(parent: SyntaxTreeNode, lines: list[str], first_line: int, page: Page) -> list[Block]:
    blocks, label = [], ""
    for node in parent.children:
        if node.type == "myst_target":
            label = node.content
        if node.type in ("myst_target", "front_matter", "myst_line_comment", "myst_block_break"):
            continue
        start, end = node.map or (0, 0)
        block = Block(node.type, dedent("\n".join(lines[start:end])), first_line + start)
        if node.type in ("fence", "colon_fence") and node.info.strip().startswith("{"):
            _read_directive(block, node, page)
        elif node.type in ("math_block", "math_block_label"):
            block.kind, block.text, block.label = "math", dedent(node.content).strip(), node.info
        else:
            block.argument, block.text = node.info.strip(), node.content
            block.options = {"tag": node.tag, "tight": node.hidden} | node.attrs | node.meta
            if node.type == "colon_fence":
                block.children = _parse(node.content, block.line + 1, page)
            elif node.children and node.children[0].type == "inline":
                block.text = node.children[0].content
            else:
                block.children = _blocks(node, lines, first_line, page)
        if block.kind != "math":  # an equation has a number only if it carries its own label
            block.label = block.label or label
        label = ""
        blocks.append(block)
    return blocks


def _read_directive(block: Block, node: SyntaxTreeNode, page: Page) -> None:
    block.kind, _, argument = node.info.strip()[1:].partition("}")
    block.argument = argument.strip()
    if not block.source.rstrip().endswith(node.markup):
        raise ValueError(f"{page.path.name}:{block.line}: {{{block.kind}}} is never closed.")
    body = node.content.splitlines()
    if not node.content.lstrip().startswith(":::"):  # an inner directive is not an option
        # As on the site, a cell's options are YAML and those of other directives are text.
        is_cell = block.kind in ("code-cell", "raw-cell")
        parsed = parse_directive_text(AnyDirective, "", node.content, validate_options=not is_cell)
        block.options, body = parsed.options, parsed.body
    named = block.options | _figure_options(block)
    block.label = str(named.get("label", named.get("name", "")))
    if block.kind == "code-cell" and "load" in block.options:
        block.text = (page.path.parent / block.options["load"]).read_text("utf-8")
    elif block.kind == "math":
        block.text = "\n".join([block.argument, *body]).strip()
    elif block.kind in VERBATIM:
        block.text = "\n".join(body)
    else:
        skipped = len(node.content.splitlines()) - len(body)
        block.children = _parse("\n".join(body), block.line + 1 + skipped, page)


def _figure_options(block: Block) -> dict[str, Any]:
    return dict(block.options.get("mystnb", {}).get("figure", {}))


def _walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from _walk(block.children)
