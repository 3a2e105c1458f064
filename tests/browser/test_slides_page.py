"""The decks in a browser. One page serves them all, and only one deck starts Python."""

import io
import json

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from nnbook.contents import page_paths
from nnbook.paths import BOOK
from nnbook.slides.printing import faults, open_deck
from support.browser import live_demo, settled, without_python

DECK = "14-automatic-differentiation"
needs_deck = pytest.mark.skipif(
    BOOK / f"{DECK}.md" not in page_paths(), reason="The chapter is cut."
)


@pytest.fixture(scope="module")
def page(shared_page):
    without_python(shared_page)
    return shared_page


def go_to(page, selector):
    """Show the first slide that holds such an element."""
    slides = page.locator(".slides > section")
    number = slides.evaluate_all("(all, s) => all.findIndex((x) => x.querySelector(s))", selector)
    page.evaluate("(number) => (location.hash = `#/${number}`)", number)
    expect(page.locator(f".present {selector}").first).to_be_attached()


def test_no_slide_overflows_or_needs_a_file_that_the_offline_copy_lacks(page, site, site_folder):
    saved = json.loads((site_folder / "offline.json").read_bytes())["files"]
    found = []
    for deck in sorted(site_folder.glob("slides/*.html")):
        open_deck(page, f"{site}slides/{deck.name}")
        found += faults(page)
        fetched = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        files = {address.removeprefix(site).partition("?")[0] for address in fetched}
        assert files | {f"slides/{deck.name}"} <= saved.keys()
    assert found == []


@needs_deck
def test_an_overflow_is_found_even_in_a_step_that_is_still_hidden(page, site):
    open_deck(page, f"{site}slides/{DECK}.html")
    page.locator("li.fragment").last.evaluate("(item) => item.append('More words. '.repeat(60))")
    page.locator(".nn-listing pre").first.evaluate("(code) => code.prepend('x'.repeat(90))")
    assert [fault.split()[-1] for fault in faults(page)] == ["wide", "tall"]


@needs_deck
def test_an_equation_is_built_a_click_at_a_time_and_prints_whole(page, site):
    open_deck(page, f"{site}slides/{DECK}.html")
    go_to(page, ".nn-equation")
    piece = page.locator(".present .nn-equation mjx-math .nn-step-0")
    expect(piece).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(piece).to_be_visible()
    expect(page.locator(".present .nn-glosses li:visible")).to_have_count(1)

    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) == page.locator(".nn-slide").count()
    last_step = page.locator(".fragment").last.text_content()
    assert last_step.split()[-1] in sheets[-1].extract_text()


@needs_deck
def test_a_live_demo_does_not_trap_a_clicker(page, site):
    open_deck(page, f"{site}slides/{DECK}.html")
    shown = page.locator(".present [data-demo]")
    slider = page.locator("[name=applied]")

    go_to(page, "[data-demo]")
    expect(slider).to_have_value("0")  # as the deck asks, though the demo's default is 2
    slider.press("ArrowRight")  # someone who has only a keyboard can move it
    expect(live_demo(page, "gradient-flow").locator(".nn-readout")).to_contain_text("q = u + x")
    expect(shown).to_have_count(1)
    slider.press("PageDown")
    expect(shown).to_have_count(0)
    expect(slider).to_have_value("1")

    page.keyboard.press("PageUp")
    slider.click()
    value = slider.input_value()
    settled(shown)
    page.keyboard.press("ArrowRight")
    expect(shown).to_have_count(0)
    expect(slider).to_have_value(value)
    assert len(page.workers) == 1


@needs_deck
def test_the_speaker_gets_notes_with_maths_and_a_pacing_clock(page, site):
    open_deck(page, f"{site}slides/{DECK}.html")
    go_to(page, "[data-demo]")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    expect(speaker.locator(".speaker-controls-notes math").first).to_be_visible()
    expect(speaker.locator(".pacing")).to_be_visible()
    preview = speaker.frame_locator("#current-slide iframe")
    expect(preview.locator(".present .nn-demo")).to_be_visible()
    expect(preview.locator("[data-demo]")).to_have_count(0)  # so it starts no Python
    speaker.close()
