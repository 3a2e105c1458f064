"""Every runnable cell of the book gives in the browser what it gave in the build."""

import re

import pytest
from playwright.sync_api import expect

from nnbook.cells import cells_of
from nnbook.pages import read_page
from support.book import OUR_CHAPTERS
from support.browser import without_python

GATHER_CELLS = """async (addresses) => {
  let markup = "";
  for (const address of addresses) {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    page.querySelectorAll(".nn-code :is(img, figcaption)").forEach((part) => part.remove());
    for (const cell of page.querySelectorAll(".nn-code")) markup += cell.outerHTML;
  }
  return markup;
}"""
NUMBER = re.compile(r"-?\d[\d,]*\.?\d*(?:e[-+]?\d+)?")
ROUNDING_ERROR = re.compile(r"[\d.]+e-1\d")
# Training magnifies the rounding errors of matrix products, which differ between processors.
TRAINS = re.compile(r"\btrain\(")


@pytest.fixture(scope="module")
def whole_book(shared_page, site):
    """One page with every chapter's cells in it, so that Python starts only once."""
    page, address = shared_page, f"{site}book/references.html"
    without_python(page)
    page.goto(address)
    markup = page.evaluate(GATHER_CELLS, [f"{site}book/{path.stem}.html" for path in OUR_CHAPTERS])
    html = re.sub(
        r"(?s)(<article[^>]*>).*(?=</article>)",
        lambda found: found[1] + markup,
        page.request.get(address).text(),
    )
    page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()
    return page


def printed(cell, selector):
    return " ".join(" ".join(cell.locator(selector).all_text_contents()).split())


def numbers(text):
    return [float(number.replace(",", "")) for number in NUMBER.findall(text)]


@pytest.mark.parametrize("path", OUR_CHAPTERS, ids=lambda path: path.stem)
def test_a_chapters_cells_print_what_the_book_shows(whole_book, path):
    cells = cells_of(read_page(path))
    visible = [(i, cell) for i, cell in enumerate(cells) if cell.is_visible]
    # From the bottom up, so that a dependency which was missed has not happened to run already.
    for index, listed in reversed(visible):
        cell = whole_book.locator(f"[data-cell='{path.stem}/{listed.name}']")
        if cell.get_attribute("data-state") == "static":  # and not run for the sake of a later one
            cell.get_by_role("button", name="Run").dispatch_event("click")
        expect(cell).to_have_attribute("data-state", re.compile("done|error"))
        ours, books = (
            printed(cell, ".nn-cell-result > :is(pre, p)"),
            printed(cell, ".cell_output pre"),
        )
        assert cell.get_attribute("data-state") == "done", ours
        if TRAINS.search("".join(cells[i].block.text for i in [*listed.needs, index])):
            assert NUMBER.sub("#", ours) == NUMBER.sub("#", books)
            assert numbers(ours) == pytest.approx(numbers(books), rel=0.1, abs=0.011)
        else:
            assert ROUNDING_ERROR.sub("#", ours) == ROUNDING_ERROR.sub("#", books)
