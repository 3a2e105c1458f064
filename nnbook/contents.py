"""Which pages this edition has. An instructor cuts a page by taking it out of `_toc.yml`."""

from collections.abc import Iterator
from pathlib import Path

from sphinx_external_toc.api import FileItem, GlobItem, SiteMap
from sphinx_external_toc.parsing import parse_toc_yaml

from nnbook.paths import BOOK


def page_paths(folder: Path = BOOK) -> list[Path]:
    """The edition's pages in reading order. A folder with no contents beside it has them all."""
    contents = folder.with_name("_toc.yml")
    if not contents.exists():
        return sorted(folder.glob("*.md"))
    site = parse_toc_yaml(contents)
    # Sphinx reports a page that is listed but does not exist.
    return [path for path in _listed(site, site.root.docname, folder.parent) if path.exists()]


def cut_paths(folder: Path = BOOK) -> list[Path]:
    """The pages in the folder that the edition leaves out."""
    return sorted(set(folder.glob("*.md")) - set(page_paths(folder)))


def _listed(site: SiteMap, name: str, root: Path) -> Iterator[Path]:
    yield root / f"{name.removesuffix('.md')}.md"
    for part in site[name].subtrees:
        for item in part.items:
            if isinstance(item, FileItem):
                yield from _listed(site, item, root)
            elif isinstance(item, GlobItem):
                yield from sorted(root.glob(f"{item}.md"))
