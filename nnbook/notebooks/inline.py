"""Write MyST's roles, links, footnote marks and inline maths as plain Markdown."""

import base64
import mimetypes
import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it.tree import SyntaxTreeNode
from sphinx.util.nodes import split_explicit_title

from nnbook.notebooks.citations import cite
from nnbook.pages import Block, Page

# VS Code sees no maths if a letter or digit touches a dollar sign, as in "$k$th".
INVISIBLE_JOINER = "&#8288;"


@dataclass
class InlineWriter:
    """Writes the text of one page, noting what it cites.

    References are looked up in `book`. `addresses` says where each page, by its file's stem, can
    be found from the notebook. Links to any other page become plain words.
    """

    page: Page
    book: list[Page] = field(default_factory=list)
    addresses: dict[str, str] = field(default_factory=dict)
    cited: set[str] = field(default_factory=set)
    noted: list[str] = field(default_factory=list)  # the footnotes' labels, in order of use
    line: int = 0  # of the block being written, for errors

    def inline(self, text: str) -> str:
        return self._children(self.page.inline(text))

    def error(self, message: str) -> ValueError:
        return ValueError(f"{self.page.path.name}:{self.line}: {message} See docs/writing.md.")

    def _children(self, parent: SyntaxTreeNode) -> str:
        text = ""
        for part in filter(None, map(self._node, parent.children)):
            if re.fullmatch(r"\w\$|\$[\w$]", text[-1:] + part[0]):
                text += INVISIBLE_JOINER
            text += part
        return text

    def _node(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "em" | "strong":
                return f"{node.markup}{self._children(node)}{node.markup}"
            case "code_inline":
                padding = " " if "`" in node.content else ""
                return f"{node.markup}{padding}{node.content}{padding}{node.markup}"
            case "text_special":  # an escaped character, or an entity
                return node.markup
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "  \n"
            case "math_inline":
                return _maths(node.content)
            case "myst_role":
                return self._role(node.meta["name"], node.content)
            case "link":
                return self._link(self._children(node), str(node.attrs["href"]))
            case "image":
                return picture(self.page.path, unquote(str(node.attrs["src"])), node.content)
            case "footnote_ref":
                if node.meta["label"] not in self.noted:
                    self.noted.append(node.meta["label"])
                return f"<sup>{self.noted.index(node.meta['label']) + 1}</sup>"
        return node.content

    def _role(self, role: str, content: str) -> str:
        has_words, words, target = split_explicit_title(content)
        match role:
            case "term" | "abbr":
                return words
            case "math":
                return _maths(content)
            case "code" | "literal" | "file":
                return f"`{content}`"
            case "sub" | "sup" | "kbd":
                return f"<{role}>{escape(content)}</{role}>"
            case "cite" | "cite:t" | "cite:p":
                keys = [key.strip() for key in content.split(",")]
                self.cited.update(keys)
                return cite(keys, in_sentence=role == "cite:t")
            case "doc":
                return self._link(words if has_words else "", f"{target}.md")
            case "ref":
                return self._link(words if has_words else "", f"#{target}")
            case "eq" | "numref":
                page, block = self._labelled(target)
                if page is None or block is None:
                    raise self.error(f'Nothing in the book has the label "{target}".')
                if has_words:
                    words = words.replace("%s", block.number).replace("{number}", block.number)
                return self._link_to(page, words if has_words else block.numbered_name)
        raise self.error(f"Notebooks cannot show the {{{role}}} role.")

    def _link(self, words: str, href: str) -> str:
        address = urlsplit(href)
        if address.scheme or address.query:
            return f"[{words}]({href})"
        for page in self.book:
            if Path(address.path).name in (page.path.name, page.path.stem):
                return self._link_to(page, words or self.inline(page.title))
        home, block = self._labelled(address.path or address.fragment)
        if home is None or block is None:
            return words or unquote(address.fragment)  # a heading of this page, or an absent page
        name = block.numbered_name if block.kind == "math" else block.caption or block.text
        return self._link_to(home, words or self.inline(name))

    def _link_to(self, page: Page, words: str) -> str:
        # Each notebook program names headings in its own way, so links go to whole pages.
        address = page.path != self.page.path and self.addresses.get(page.path.stem)
        return f"[{words}]({address})" if address else words

    def _labelled(self, label: str) -> tuple[Page, Block] | tuple[None, None]:
        for page in [self.page, *self.book]:
            for block in page.walk():
                if block.label and block.label.lower() == label.lower():
                    return page, block
        return None, None


def picture(page: Path, address: str, alt: str) -> str:
    """An image that travels inside the notebook, unless it is on the web."""
    if not urlsplit(address).scheme:
        # Sphinx starts "/book/a.png" from the folder above the pages.
        path = page.parents[1] / address[1:] if address.startswith("/") else page.parent / address
        data = base64.b64encode(path.read_bytes()).decode()
        address = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"
    return f'<img src="{escape(address)}" alt="{escape(alt)}">'


def _maths(tex: str) -> str:
    return f"${' '.join(tex.split())}$"
