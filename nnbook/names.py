"""Warn when two blocks have one name, since links and slides find a block by its name alone."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from nnbook.pages import Page, read_book
from nnbook.paths import BOOK

logger = logging.getLogger(__name__)


def repeated_names(pages: Iterable[Page]) -> Iterator[str]:
    """A message for each block whose name an earlier block has."""
    first_use: dict[str, str] = {}
    for page in pages:
        for block in page.walk():
            place = f"{page.path.name}:{block.line}"
            if block.label in first_use:
                yield f'{place}: "{block.label}" is already a name at {first_use[block.label]}.'
            elif block.label:
                first_use[block.label] = place


def check_names(app: Sphinx, env: BuildEnvironment) -> None:
    for message in repeated_names(read_book(Path(app.srcdir, BOOK.name))):
        logger.warning(message)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("env-check-consistency", check_names)
    return {"parallel_read_safe": True}
