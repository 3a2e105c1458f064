"""Citations as plain text, for notebooks, which have no bibliography page."""

from functools import cache
from typing import Any

import latexcodec  # noqa: F401 (registers the codec that pybtex uses for accents)
from pybtex.backends.plaintext import Backend as PlainText
from pybtex.database import parse_string
from pybtex.richtext import Text
from pybtex.style.formatting.plain import Style

from nnbook.paths import BOOK


@cache
def _entries() -> Any:
    text = "\n".join(path.read_text("utf-8") for path in sorted(BOOK.rglob("*.bib")))
    return parse_string(text, "bibtex").entries


def cite(keys: list[str], in_sentence: bool) -> str:
    """Either "Minsky and Papert (1969)" or "(Minsky and Papert, 1969)"."""
    works = []
    for entry in (_entries()[key] for key in keys):
        people = entry.persons["author"]
        names = [str(Text.from_latex(" ".join(p.prelast_names + p.last_names))) for p in people]
        who = " and ".join(names) if len(names) <= 2 else f"{names[0]} et al."
        works.append((who, entry.fields["year"]))
    if in_sentence:
        return ", ".join(f"{who} ({year})" for who, year in works)
    return "(" + "; ".join(f"{who}, {year}" for who, year in works) + ")"


def reference_list(keys: set[str]) -> str:
    """The full references, as a Markdown list."""
    formatted = _style().format_entries([_entries()[key] for key in sorted(keys)])
    return "\n".join(f"- {entry.text.render(PlainText())}" for entry in formatted)


@cache
def _style() -> Any:
    return Style()  # slow to make, because it searches the installed packages for plug-ins
