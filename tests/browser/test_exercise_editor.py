"""The coding exercises in the page: editing and keeping answers. None of it needs Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nnbook.paths import NODE_MODULES
from nncourse import exercises
from support.browser import PATIENCE_MS, without_maths, without_python
from support.editor import Box

CHAPTER = "book/03-neuron.html"
VERSION_1 = Path(__file__).with_name("answers-version-1.json")
KEY = "nncourse/answers/1/"


def open_chapter(page, site):
    """Python is never started, and maths is not typeset."""
    without_python(page)
    page.route("**/worker.js", lambda route: route.abort())
    without_maths(page)
    page.goto(site + CHAPTER)
    return Box(page, "sigmoid")


def stored(page, name):
    return json.loads(page.evaluate("key => localStorage[key]", KEY + name))


def export(page, button="Export answers"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return json.loads(download.value.path().read_text("utf-8"))


def import_text(page, text):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": text.encode()}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import answers").click()
    chooser.value.set_files(file)
    return page.locator("[data-progress]").get_by_role("status")


def test_without_scripts_the_starter_hints_and_numbers_are_there(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site + CHAPTER)
        for exercise in exercises.in_chapter(3):
            root = page.locator(f"[data-exercise={exercise.name}]")
            assert root.locator("pre:visible").text_content() == exercise.starter
            assert root.locator("summary:visible").count() == len(exercise.hints) + 1
            assert root.locator("button:visible").count() == 0
        titles = page.locator(".nn-exercise > .nn-box-title").all_inner_texts()
        assert [t.split(":")[0] for t in titles] == [
            f"Exercise 3.{i + 1}" for i in range(len(titles))
        ]


def test_the_editor_loads_on_demand_and_suits_a_keyboard_and_a_phone(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    without_python(page)
    page.route("**/worker.js", lambda route: route.abort())
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")
    page.goto(site + CHAPTER)
    assert not any("/editor-" in url for url in requests)
    box = Box(page, "sigmoid")
    check = box.root.get_by_role("button", name="Check")
    box.editor.press("Tab")  # someone who is only passing through
    expect(check).to_be_focused()
    box.editor.press("ControlOrMeta+a")
    page.keyboard.type("if 1 / 2:\nx")
    for key in ("ArrowLeft", "Tab", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(check).to_be_focused()
    assert box.root.locator(".cm-line").all_text_contents() == ["if 1 / 2:", 8 * " " + "x"]

    hints = box.root.locator(".nn-hint:visible")
    expect(hints).to_have_count(0)
    box.press("Hint")
    box.press("Next hint")
    expect(hints).to_have_count(2)
    box.press("Solution")
    expect(box.root.locator(".nn-solution pre")).to_be_visible()
    expect(box.editor).to_contain_text("if 1 / 2:")
    box.press("Reset")
    box.root.get_by_text("Other versions of").click()

    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.add_script_tag(path=NODE_MODULES / "axe-core" / "axe.min.js")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        audit = """async () => {
          document.getAnimations().forEach((animation) => animation.cancel());
          const include = ["[data-exercise=sigmoid]", "[data-progress]"];
          const { violations } = await axe.run({ include, exclude: ["mjx-math"] });
          return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        }"""
        assert page.evaluate(audit) == []
    page.emulate_media(media="print")
    expect(box.editor).to_contain_text("def sigmoid(z):")
    expect(box.editor).to_be_visible()
    expect(check).to_be_hidden()


def test_answers_survive_a_reset_a_reload_and_a_second_tab(page, context, site):
    first, second = open_chapter(page, site), open_chapter(context.new_page(), site)
    first.write("one")
    expect(second.editor).to_have_text("one")
    second.press("Reset")
    expect(first.editor).to_contain_text("NotImplementedError")
    second.press("Undo reset")
    expect(first.editor).to_have_text("one")

    second.write("the second tab's")
    expect(first.editor).to_have_text("the second tab's")
    for key in ("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+Shift+z"):
        first.editor.press(key)
        assert stored(page, "sigmoid")["code"] == "the second tab's"

    # A tab hears nothing of its own writes, just as a sleeping tab hears nothing of another's.
    second.page.close()
    page.evaluate(
        "key => localStorage.setItem(key, JSON.stringify({code: 'unheard'}))", KEY + "sigmoid"
    )
    first.write("two")
    first.press("Reset")
    page.reload()
    first = Box(page, "sigmoid")
    first.root.get_by_text("Other versions of your answer (2)").click()
    first.root.get_by_role("button", name="Use this version").first.click()
    expect(first.editor).to_have_text("unheard")
    first.editor.press("ControlOrMeta+z")  # this version is no longer in the list
    assert export(page)["answers"]["sigmoid"]["code"] == "unheard"
    assert stored(page, "sigmoid")["others"] == ["two"]


def test_code_that_passed_can_be_got_back_and_outlives_an_import(page, site):
    edited = {"code": "edited", "starter": "old", "solved": "passed here"}
    reset = {"code": "old", "starter": "old", "solved": "passed, then reset"}
    records = {KEY + "sigmoid": json.dumps(edited), KEY + "neuron": json.dumps(reset)}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(records)})")
    box = open_chapter(page, site)
    box.root.get_by_text("Other versions of your answer (1)").click()
    expect(box.root).to_contain_text("This version passed")
    box.press("Use this version")
    expect(box.editor).to_have_text("passed here")
    expect(box.root.locator(".nn-badge")).to_have_text("✓ Solved")

    theirs = {"code": "theirs", "solved": "passed there"}
    file = {"format": "nncourse-answers", "version": 1}
    text = json.dumps(file | {"answers": {"sigmoid": theirs, "neuron": theirs}})
    expect(import_text(page, text)).to_contain_text("Imported 2")
    for name, ours in [("sigmoid", {"edited", "passed here"}), ("neuron", {"passed, then reset"})]:
        answer = stored(page, name)
        kept = {answer["code"], answer["solved"], *answer["others"]}
        assert kept == {*ours, "theirs", "passed there"}


PERSISTENCE = """navigator.storage.persist = async () => {
  window.timesAsked = (window.timesAsked ?? 0) + 1;
  return window.agrees;
}"""


def test_a_backup_is_offered_unless_the_browser_agrees_to_keep_the_answers(page, site):
    page.add_init_script(PERSISTENCE)
    box = open_chapter(page, site)
    offer = page.locator("[data-progress] .nn-backup")
    box.write("one")
    expect(offer).to_be_hidden()
    Box(page, "neuron").write("two")
    expect(offer).to_contain_text("2 of your answers and edits have no backup")
    assert page.evaluate("timesAsked") == 1
    assert export(page, "Save a backup")["answers"]["neuron"]["code"] == "two"
    expect(offer).to_be_hidden()
    box.write("three")
    Box(page, "absorb-bias").write("four")
    page.reload()
    expect(offer).to_be_visible()
    page.evaluate("window.agrees = true")
    Box(page, "sigmoid").write("five")
    expect(offer).to_be_hidden()


def test_another_editions_answers_are_never_destroyed(page, site):
    records = {
        KEY + "sigmoid": json.dumps({"code": "mine", "starter": "old", "colour": "red"}),
        KEY + "neuron": json.dumps({"code": "old", "starter": "old"}),
        KEY + "absorb-bias": '{"code": "cut sho',
        KEY + "retired": json.dumps({"code": "kept"}),
        "nncourse/answers/2/sigmoid": "from the future",
    }
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(records)})")
    box = open_chapter(page, site)
    expect(box.editor).to_have_text("mine")
    expect(box.root.get_by_role("alert")).to_contain_text("starter has changed")
    expect(page.locator("[data-progress]")).to_contain_text("newer edition")
    expect(Box(page, "neuron").editor).to_contain_text("def neuron_output")
    box.write("edited")
    Box(page, "absorb-bias").write("afresh")
    answers = export(page)["answers"]
    assert answers["sigmoid"] == {"code": "edited", "starter": "old", "colour": "red"}
    assert answers["absorb-bias"]["others"] == ['{"code": "cut sho']
    assert answers["retired"] == {"code": "kept"}
    assert page.evaluate("localStorage['nncourse/answers/2/sigmoid']") == "from the future"


def test_importing_refuses_bad_files_and_keeps_both_of_two_answers(page, site):
    box = open_chapter(page, site)
    text = VERSION_1.read_text("utf-8")
    file = json.loads(text)
    for bad, complaint in [
        (text[:200], "is damaged, or"),
        ('{"cells": []}', "mine.json is not a file of answers"),
        (json.dumps(file | {"version": 2}), "newer edition"),
        (json.dumps(file | {"answers": file["answers"] | {"z": {"code": 1}}}), "is damaged."),
    ]:
        expect(import_text(page, bad)).to_contain_text(complaint)
    assert export(page)["answers"] == {}

    neuron = Box(page, "neuron")
    neuron.write("mine")
    title = exercises.get("neuron").title
    news = import_text(page, text)
    expect(news).to_contain_text(f'a different answer to "{title}".')
    news.get_by_role("link", name=title).click()
    expect(page.locator(".nn-exercise:has(:target)")).to_contain_text(title)
    expect(box.editor).to_contain_text("# σ")
    expect(box.root).to_contain_text("✓ Solved")
    expect(neuron.editor).to_have_text("mine")
    answers = export(page)["answers"]
    assert answers["neuron"]["others"] == [file["answers"]["neuron"]["code"]]
    assert answers["sigmoid"] == file["answers"]["sigmoid"]
    assert answers["retired-exercise"]["unknown-field"] == [1, 2]


FILL_STORAGE = """for (let size = 1 << 22, key = 0; size >= 1; ) {
  try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""


@pytest.mark.parametrize("script", [FILL_STORAGE, BLOCK_STORAGE], ids=["full", "blocked"])
def test_when_storage_fails_the_page_says_so_and_export_works(browser, site, script):
    with browser.new_context() as context:  # not the usual one: the theme's own script throws
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        page = context.new_page()
        box = open_chapter(page, site)
        box.write("precious")
        expect(box.root.get_by_role("alert")).to_contain_text("Not saved")
        expect(page.locator("[data-progress]")).to_contain_text("full or blocked")
        assert export(page)["answers"]["sigmoid"]["code"] == "precious"
        if script == FILL_STORAGE:
            page.evaluate("localStorage.clear()")
            box.write("saved at last")
            expect(box.root.get_by_role("alert")).to_have_text("")
            assert "saved at last" in page.evaluate("key => localStorage[key]", KEY + "sigmoid")
