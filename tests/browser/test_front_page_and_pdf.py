"""The first screen that a visitor sees, and the book on paper."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from nnbook.pdf import print_book
from nncourse import own
from support.browser import without_python


@pytest.mark.any_edition
def test_the_first_screen_has_a_whole_trained_network_and_the_ways_in(page, site):
    without_python(page)
    page.goto(site + "book/index.html")
    expect(page.locator(".nn-readout")).to_contain_text("100% of the points right")
    # A browser's own bars take about 130 pixels from the screen.
    for width, height in [(1366, 768), (1366, 638), (1280, 720), (1280, 590), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator(".nn-figure, .nn-ways a, [data-playing]").all():
            expect(part).to_be_in_viewport(ratio=0.999)


def test_the_pdf_has_its_answers_at_the_back_linked_both_ways(browser, site, tmp_path):
    print_book(browser, site, ["book/index", "book/03-neuron"], tmp_path / "book.pdf")
    book = PdfReader(tmp_path / "book.pdf")
    sheets = [" ".join(sheet.extract_text().split()) for sheet in book.pages]
    *_, chapter, answers = [item for item in book.outline if not isinstance(item, list)]
    assert "neuron" in chapter.title and answers.title == "Hints and answers"
    back = book.get_destination_page_number(answers)
    questions, notes = " ".join(sheets[:back]), " ".join(sheets[back:])

    assert "What the neuron sees" in questions  # a demo's first frame
    for giveaway in ("It is straight", "Not quite.", "Hint 1.", "return np.column_stack"):
        assert giveaway in notes and giveaway not in questions
    for on_screen in (
        "\\frac",
        "Show the",
        "New numbers",
        "Run Edit",
        "Scratch cell",
        "Full screen",
    ):
        assert on_screen not in questions + notes
    assert book.metadata.title == own.title()
    assert b"127.0.0.1" not in (tmp_path / "book.pdf").read_bytes()

    def leads_to(sheet):
        links = [link.get_object() for link in book.pages[sheet].annotations or []]
        return {book.get_page_number(link["/Dest"][0]) for link in links if "/Dest" in link}

    pairs = 0
    for asked in range(back):
        for number in re.findall(r"note (\d+), at the back", sheets[asked]):
            start = rf"(\b|page {asked}|page {asked + 1})"  # pypdf can join the link to the number
            heading = re.compile(rf"{start}{number} ?(Exercise|Quick|Drill|Things|Predict)")
            (answered,) = [s for s in leads_to(asked) if s >= back and heading.search(sheets[s])]
            assert any(asked - 1 <= sheet <= asked for sheet in leads_to(answered))
            pairs += 1
    assert pairs == notes.count("Back to page") > 10
