"""Rewrite a chapter's MyST as plain Markdown. Anything that it does not know is an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nnbook.callouts import BOXES, FOLDS, OPTIONS
from nnbook.listings import source_of
from nnbook.notebooks.citations import cite

_OPENING = re.compile(r"^(:{3,})\{([\w-]+)\} *(.*)\n", re.MULTILINE)
_ROLE = re.compile(r"\{([a-z][\w:-]*)\}`([^`]+)`")
_PAGE_LINK = re.compile(r"\[([^\[\]]+)\]\((?!https?:)(?:([\w-]+)\.md)?(#[^)\s]*)?\)")


@dataclass(frozen=True)
class Directive:
    """One `:::{name} argument` block."""

    name: str
    argument: str
    body: str


def blocks(text: str) -> Iterator[str | Directive]:
    """Split text into its outermost directives and the prose between them."""
    while opening := _OPENING.search(text):
        fence, name, argument = opening.groups()
        rest = text[opening.end() :]
        closing = re.search(rf"^{fence} *$", rest, re.MULTILINE)
        if closing is None:
            raise ValueError(f"{opening[0].strip()} is never closed.")
        yield text[: opening.start()]
        yield Directive(name, argument.strip(), rest[: closing.start()])
        text = rest[closing.end() :]
    yield text


@dataclass
class Converter:
    """Converts one chapter, counting its exercises and noting what it cites.

    `addresses` says where each page can be found from the notebook. Other links become text.
    """

    chapter: int | None
    addresses: dict[str, str]
    solutions: bool
    n_exercises: int = 0
    cited: set[str] = field(default_factory=set)

    def convert(self, block: str | Directive) -> str:
        """Plain Markdown for some prose, or for a directive."""
        if isinstance(block, Directive):
            return self._directive(block)
        parts = (
            self._prose(b) if isinstance(b, str) else self._directive(b) for b in blocks(block)
        )
        return "\n\n".join(filter(None, (part.strip() for part in parts)))

    def exercise_heading(self, title: str) -> str:
        """The heading of the chapter's next exercise."""
        self.n_exercises += 1
        number = f"{self.chapter}.{self.n_exercises}"
        return "### " + BOXES["exercise"].format(number=number, title=title)

    def _directive(self, directive: Directive) -> str:
        name, title, body = (
            directive.name,
            self._prose(directive.argument),
            self.convert(directive.body),
        )
        if name == "source":
            return f"```python\n{source_of(title)}\n```"
        if name == "exercise":
            return f"{self.exercise_heading(title)}\n\n{body}"
        if name in BOXES:
            return f"**{BOXES[name].format(title=title)}**\n\n{body}"
        if name == "solution" and not self.solutions:
            return ""
        if name in FOLDS:
            return _fold(FOLDS[name].format(title=title), body)
        if name in OPTIONS:
            verdict = _fold("Choose this", f"**{OPTIONS[name]}** {body}") if self.solutions else ""
            return f"○ {title}\n\n{verdict}"
        raise ValueError(f"Notebooks cannot show the {{{name}}} directive. See docs/writing.md.")

    def _prose(self, text: str) -> str:
        if unknown := re.search(r"^ *(`{3,}|:{3,})\{.*|^\(.+\)=$", text, re.MULTILINE):
            raise ValueError(f"Notebooks cannot show {unknown[0].strip()}. See docs/writing.md.")
        return _PAGE_LINK.sub(self._link, _ROLE.sub(self._role, text))

    def _role(self, found: re.Match[str]) -> str:
        role, content = found.groups()
        if role == "term":
            return re.sub(r"\s*<.*>$", "", content, flags=re.DOTALL)
        if role in ("cite:t", "cite:p"):
            keys = [key.strip() for key in content.split(",")]
            self.cited.update(keys)
            return cite(keys, in_sentence=role == "cite:t")
        raise ValueError(f"Notebooks cannot show the {{{role}}} role. See docs/writing.md.")

    def _link(self, found: re.Match[str]) -> str:
        words, page, heading = found.groups()
        if not page and not heading:
            return found[0]
        return f"[{words}]({self.addresses[page]})" if page in self.addresses else words


def _fold(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"
