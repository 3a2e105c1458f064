"""Which of the glossary's entries an edition needs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nnbook.contents import cut_paths
from nnbook.pages import Page, read_book

# One or more lines of terms, and then an indented definition.
ENTRY = re.compile(r"^((?:[^\s:`].*\n)+)((?:[ \t].*\n|\n)+)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    source: str
    terms: frozenset[str]
    taught_in: frozenset[str]  # the files that it links to


def entries_of(page: Page) -> Iterator[Entry]:
    for glossary in page.walk("glossary"):
        for found in ENTRY.finditer(glossary.source):
            terms = frozenset(found[1].lower().splitlines())
            yield Entry(found[0], terms, frozenset(re.findall(r"\]\(([\w-]+\.md)", found[2])))


def unneeded_entries(folder: Path) -> list[Entry]:
    """Those that only cut pages teach, unless what is left of the book uses one of their terms."""
    cut, book = {path.name for path in cut_paths(folder)}, read_book(folder)
    entries = [entry for page in book for entry in entries_of(page)]
    unneeded = [entry for entry in entries if entry.taught_in and entry.taught_in <= cut]
    text = "\n".join(block.source for page in book for block in page.blocks)
    for entry in unneeded:
        text = text.replace(entry.source, "")
    used = set(map(term_key, re.findall(r"\{term\}`(?:[^`]*<)?([^`>]*)>?`", text)))
    return [entry for entry in unneeded if not entry.terms & used]


def term_key(term: str) -> str:
    """Terms are found whatever their case, and wherever a line breaks them."""
    return " ".join(term.lower().split())
