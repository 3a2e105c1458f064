"""Drills and quick checks in the page, and the page that shows a learner's progress."""

import json
from pathlib import Path

from playwright.sync_api import expect

from nncourse import drills
from support.browser import without_maths, without_python

VERSION_1 = Path(__file__).with_name("answers-version-1.json")


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage['nncourse/practice/1/' + key]", key))


def test_a_drill_from_a_return_visit_to_a_slip_and_new_numbers(page, site):
    page.add_init_script("""localStorage['nncourse/practice/1/drill/knot'] = '{"seed": 5}'""")
    page.goto(f"{site}book/04-activations.html#drill-knot")
    drill = page.locator("[data-drill=knot]")
    result, badge = drill.get_by_role("status"), drill.locator(".nn-badge")

    def answer(typed, words):
        drill.get_by_label("Answer").fill(str(typed).replace("-", "−"))
        page.keyboard.press("Enter")
        expect(result).to_contain_text(words)

    first = drills.ask("knot", 5)
    drill.scroll_into_view_if_needed()
    shown = first.text.split("(")[1].split(")")[0].replace(" ", "").replace("-", "−")
    expect(drill.locator(".nn-question")).to_contain_text(shown)
    answer("<b>two</b>", "could not be read")
    answer(-first.answer, "You lost a minus sign.")
    expect(result.locator("mjx-assistive-mml")).to_have_count(1)
    answer(first.answer, "Correct.")
    answer(first.answer, "Try new numbers")
    expect(badge).to_have_text("✓ 1 solved")

    drill.get_by_role("button", name="New numbers").click()
    expect(drill.get_by_label("Answer")).to_have_value("")
    second = drills.ask("knot", stored(page, "drill/knot")["seed"])
    drill.get_by_text("Show the working").click()
    answer(second.answer, "without the working")
    expect(badge).to_have_text("✓ 1 solved")


def test_progress_is_shown_and_survives_a_backup(page, site, tmp_path):
    without_python(page)
    without_maths(page)
    page.goto(f"{site}book/progress.html")
    onward = page.locator(".nn-onward")
    expect(onward).to_contain_text("Start with chapter 1.")
    check, following = (page.locator("[data-kind=check] a").nth(i) for i in (0, 1))
    addresses = [link.evaluate("link => link.href") for link in (check, following)]

    page.goto(addresses[0])
    page.locator(":target .nn-wrong > summary").first.click()
    assert page.evaluate("Object.keys(localStorage).filter(key => /practice/.test(key))") == []
    page.locator(":target .nn-right > summary").first.click()
    page.goto(f"{site}book/progress.html")
    expect(onward.get_by_role("link").first).to_have_js_property("href", addresses[1])

    page.get_by_label("File of answers").set_input_files(VERSION_1)
    expect(page.locator(".nn-news")).to_contain_text("Imported")
    done = page.locator(".nn-done")
    before = done.all_text_contents()
    assert len(before) > 1
    with page.expect_download() as download:
        page.get_by_role("button", name="Export answers").click()
    download.value.save_as(backup := tmp_path / "backup.json")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(done).to_have_count(0)
    page.get_by_label("File of answers").set_input_files(backup)
    expect(done).to_have_text(before)
