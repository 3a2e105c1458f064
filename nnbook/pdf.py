"""Print the built site as one PDF. Run it as ``python -m nnbook.pdf``."""

import io
import sys
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import Browser, sync_playwright
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, NameObject

from nnbook.chromium import NoBrowserError, launch, open_typeset, without_python
from nnbook.paths import ROOT, SITE
from nnbook.server import serve

SHEET = """
@page {{ size: A4; margin: 18mm 18mm 20mm; }}
@page {{ @bottom-center {{ content: counter(page); font: 9pt sans-serif; }} }}
@page :first {{ counter-increment: page {first}; }}
"""


def page_names() -> list[str]:
    """Every page in reading order, such as "book/03-neuron"."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    return [toc["root"], *(entry["file"] for part in toc["parts"] for entry in part["chapters"])]


def print_book(browser: Browser, site: str, names: list[str], path: Path) -> None:
    """Print the named pages of the site at the address `site`, with a bookmark for each heading."""
    page = browser.new_page(color_scheme="light")
    without_python(page)  # each demo's first frame is already in its page
    book, first_sheets = PdfWriter(), {}
    for name in names:
        address = f"{site}{name}.html"
        first_sheets[address] = len(book.pages)
        open_typeset(page, address)
        page.add_style_tag(content=SHEET.format(first=len(book.pages) + 1))
        sheets = page.pdf(
            print_background=True, prefer_css_page_size=True, outline=True, tagged=True
        )
        book.append(io.BytesIO(sheets))
    page.close()
    _point_links_inwards(book, site, first_sheets)
    title = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))["title"]
    book.add_metadata({"/Title": title})
    book.page_mode = "/UseOutlines"
    book.compress_identical_objects()
    book.write(path)


def _point_links_inwards(book: PdfWriter, site: str, first_sheets: dict[str, int]) -> None:
    """Links to the local server will be dead, so send them to that page's first sheet instead."""
    for sheet in book.pages:
        for reference in sheet.annotations or []:
            link: Any = reference.get_object()
            address = link.get("/A", {}).get("/URI", "")
            if address.startswith(site):
                del link["/A"]
                if (target := first_sheets.get(address.partition("#")[0])) is not None:
                    destination = [book.pages[target].indirect_reference, NameObject("/Fit")]
                    link[NameObject("/Dest")] = ArrayObject(destination)


if __name__ == "__main__":
    output = SITE.parent / "nncourse.pdf"
    with sync_playwright() as playwright, serve() as site_address:
        try:
            print_book(launch(playwright), site_address, page_names(), output)
        except NoBrowserError as error:
            sys.exit(str(error))
    print(f"Wrote {output}")
