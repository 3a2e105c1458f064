"""Print the built site as one PDF. Run it as ``python -m nnbook.pdf``.

Each page is printed alone, after `web/paper.js` has taken out its hints and answers. Those are
printed last, and then every link is pointed at its place in the joined file.
"""

import io
import sys
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject, NullObject, NumberObject

from nnbook.chromium import NoBrowserError, launch, open_typeset, without_python
from nnbook.contents import page_paths
from nnbook.paths import ROOT, SITE, WEB
from nnbook.server import serve
from nncourse import own

SHEET = """
@page {{ size: A4; margin: 18mm 18mm 20mm; }}
@page {{ @bottom-center {{ content: counter(page); font: 9pt sans-serif; }} }}
@page :first {{ counter-increment: page {first}; }}
"""
NOTE = """<div class="nn-note" id="note-{number}"><p class="nn-box-title"><b>{number}</b> {title}
<a href="{address}#question-{number}">Back to page {sheet}</a></p>{body}</div>"""
HEADROOM = 20  # points above a link's target


def page_names() -> list[str]:
    """Every page in reading order, such as "book/03-neuron"."""
    return [path.relative_to(ROOT).with_suffix("").as_posix() for path in page_paths()]


class Book:
    """The sheets so far, and where on them each address of the site has landed."""

    def __init__(self, site: str) -> None:
        self.site, self.file = site, PdfWriter()
        self.places: dict[tuple[str, str], tuple[int, int | None]] = {}  # a sheet, and a height

    def add(self, page: Page, address: str) -> None:
        """Print what `page` shows, as the target of links to `address`."""
        first, path = len(self.file.pages), urlsplit(address).path
        page.evaluate("paper.markPlaces()")
        page.add_style_tag(content=SHEET.format(first=first + 1))
        data = page.pdf(print_background=True, prefer_css_page_size=True, outline=True, tagged=True)
        sheets = PdfReader(io.BytesIO(data))
        self.places[path, ""] = first, None
        for name, place in sheets.named_destinations.items():
            sheet = first + (sheets.get_destination_page_number(place) or 0)
            self.places[path, unquote(name).lstrip("/")] = sheet, int(place.top or 0) + HEADROOM
        self.file.append(sheets)

    def find(self, address: str) -> tuple[int, int | None] | None:
        """Where an address leads, or else where its page starts, if that was printed."""
        parts = urlsplit(address)
        start = self.places.get((parts.path, ""))
        return self.places.get((parts.path, unquote(parts.fragment)), start)

    def point_links_inwards(self) -> None:
        """Links to the local server would be dead."""
        for sheet in self.file.pages:
            for reference in sheet.annotations or []:
                link: Any = reference.get_object()
                address = link.get("/A", {}).get("/URI", "")
                if address.startswith(self.site):
                    del link["/A"]
                    if place := self.find(address):
                        link[NameObject("/Dest")] = self._destination(*place)
        self.file.root_object.pop("/Names", None)  # pages share names, such as "summary"

    def _destination(self, sheet: int, height: int | None) -> ArrayObject:
        top = NullObject() if height is None else NumberObject(height)
        view = [NameObject("/XYZ"), NullObject(), top, NullObject()]
        return ArrayObject([self.file.pages[sheet].indirect_reference, *view])


def print_book(browser: Browser, site: str, names: list[str], path: Path) -> None:
    """Print the named pages of the site at the address `site`, with a bookmark for each heading."""
    page = browser.new_page(color_scheme="light")
    without_python(page)  # each demo's first frame is already in its page
    book, back = Book(site), f"{site}answers"
    count, answers, styles = 0, "", list[str]()
    for name in names:
        address = f"{site}{name}.html"
        open_typeset(page, address)
        page.add_script_tag(path=WEB / "paper.js")
        notes = page.evaluate("([n, back]) => paper.takeAnswers(n, back)", [count + 1, back])
        book.add(page, address)
        if notes:
            count += len(notes)
            answers += f"<h2>{escape(page.evaluate('paper.heading()'))}</h2>"
            answers += "".join(_note_html(note, address, book) for note in notes)
            styles += page.evaluate("paper.mathsStyles()")
    if answers:
        open_typeset(page, f"{site}licences.html")  # which lends them the book's styles
        page.add_script_tag(path=WEB / "paper.js")
        page.add_style_tag(content="\n".join(dict.fromkeys(styles)) or " ")
        page.evaluate("(html) => paper.show(html)", f"<h1>Hints and answers</h1>{answers}")
        book.add(page, back)
    page.close()
    book.point_links_inwards()
    book.file.add_metadata({"/Title": own.title()})
    book.file.page_mode = "/UseOutlines"
    book.file.compress_identical_objects()
    book.file.write(path)


def _note_html(note: dict[str, Any], address: str, book: Book) -> str:
    sheet, _ = book.places[urlsplit(address).path, f"question-{note['number']}"]
    return NOTE.format(**note, address=address, sheet=sheet + 1)


if __name__ == "__main__":
    output = SITE.parent / "nncourse.pdf"
    printed = [name for name in page_names() if name != "book/progress"]  # paper cannot tick
    with sync_playwright() as playwright, serve() as site_address:
        try:
            print_book(launch(playwright), site_address, printed, output)
        except NoBrowserError as error:
            sys.exit(str(error))
    print(f"Wrote {output}")
