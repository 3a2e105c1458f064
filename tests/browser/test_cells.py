"""Running and editing cells. Python's part is tested in tests/cells."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.book import build_site
from support.browser import serve, without_maths, without_python
from support.editor import Box

CELLS = [
    ":tags: [hide-input]\nimport numpy as np",
    "width = 2\nwidth",
    "other = 'unrelated'\nother",
    "x = np.ones(width)\nx",
    ":tags: [hide-input]\nimport matplotlib\nx, other",
    "np.pi / 3 + x",
]
FOLDED, WIDTH, OTHER, ONES, FIGURE, LAST, SCRATCH = range(7)
FRONT_MATTER = "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python}\n---"
BOOKS_OUTPUT = '<div class="cell_output"><div class="output"><pre>the book’s</pre></div></div>'


class Cell(Box):
    def __init__(self, page, index):
        self.page, self.root = page, page.locator(".nn-code").nth(index)
        self.editor, self.result = (
            self.root.get_by_role("textbox"),
            self.root.locator(".nn-cell-result"),
        )
        self.note = self.root.locator(".nn-stale")

    def write(self, code):
        if self.root.get_by_role("button", name="Edit").is_visible():
            self.press("Edit")
        super().write(code)

    def run(self, state="done"):
        self.press("Run")
        self.reaches(state)
        return self.result


@pytest.fixture(scope="module")
def chapter(tmp_path_factory):
    """The address of a small chapter. It is not executed, so each cell is given an output."""
    folder = tmp_path_factory.mktemp("cells")
    (folder / "book").mkdir()
    cells = [f"```{{code-cell}} ipython3\n{cell}\n```" for cell in CELLS]
    (folder / "book/03-neuron.md").write_text("\n\n".join([FRONT_MATTER, "# Cells", *cells]))
    site = build_site(folder, suppress_warnings=["myst-nb.lexer"])
    path = site / "book/03-neuron.html"
    end_of_cell = r'(?s)(<div class="cell [^>]*container">.*?)(</div>\s*</div><)'
    path.write_text(re.sub(end_of_cell, rf"\1{BOOKS_OUTPUT}\2", path.read_text("utf-8")), "utf-8")
    with serve(site) as address:
        yield f"{address}book/03-neuron.html"


def open_chapter(page, address):
    without_python(page)
    without_maths(page)
    page.emulate_media(reduced_motion="reduce")
    page.goto(address)
    return [Cell(page, index) for index in range(SCRATCH + 1)]


def stale(page):
    marks = page.locator(".nn-code").evaluate_all("all => all.map(c => 'stale' in c.dataset)")
    return [index for index, is_stale in enumerate(marks) if is_stale]


def test_running_editing_and_recovering(page, chapter):
    """One story, because starting Python is most of the cost."""
    page.clock.install()
    cells = open_chapter(page, chapter)
    width, other, _, figure, last, scratch = cells[WIDTH:]
    assert (page.workers, page.locator(".cm-editor").count()) == ([], 0)

    # An edit marks what depends on it, and Run brings along only what is needed.
    width.root.locator("pre").first.click()
    expect(width.editor).to_be_focused()
    width.write("width = 3")
    assert stale(page) == [WIDTH, ONES, FIGURE, LAST]
    expect(figure.note).to_contain_text("the book’s version")
    expect(last.run()).to_have_text("array([2.04719755, 2.04719755, 2.04719755])")
    expect(last.root.get_by_text("the book’s", exact=True)).to_be_hidden()
    other.reaches("static")
    assert stale(page) == [FIGURE]

    # An edit can make a new dependency, which only Python can see.
    other.write("width = 1")
    expect(last.note).to_contain_text("before your last edit")
    expect(last.run()).to_have_text("array([2.04719755])")

    # What a cell does to Python holds for later cells, until the cell is reset.
    other.write("np.pi = 3")
    expect(last.run()).to_have_text("array([2., 2., 2.])")
    other.press("Reset")
    other.reaches("static")
    expect(other.root.get_by_text("the book’s", exact=True)).to_be_visible()
    expect(last.run()).to_contain_text("2.04719755")

    # Errors, text and figures.
    width.write("width = 1 / 0")
    expect(last.run("error")).to_contain_text("an earlier cell, which has an error")
    expect(width.result).to_contain_text("ZeroDivisionError")
    expect(scratch.check("import matplotlib.pyplot", "error")).to_contain_text("quick_plot(y)")
    trap = "<image href='x' onerror='alert(1)'/><foreignObject><img src=x></foreignObject>"
    code = f'print("<b>", other)\nf = quick_plot([1, 2])\nf.panels[0].parts.append("{trap}")\nf'
    expect(scratch.check(code, "done").get_by_role("img", name="A plot of 2")).to_be_visible()
    expect(scratch.result).to_contain_text("<b> unrelated")
    assert scratch.result.locator("b, img, [onerror], [href]").count() == 0

    # Stop and the time limit, with another run waiting behind.
    width.write("width = 3\nprint('begun')\nwhile True: pass")
    last.run("running")
    expect(last.root.get_by_role("status")).to_contain_text("2 earlier cells")
    other.run("running")
    last.press("Stop")
    expect(last.result).to_contain_text("an earlier cell, which did not finish")
    other.reaches("done")
    expect(width.run("running")).to_have_text("begun")
    page.clock.run_for(60_000)
    expect(width.result).to_contain_text("ran for 60 seconds")
    width.press("Reset")
    expect(last.run()).to_have_text("array([2.04719755, 2.04719755])")
    assert stale(page) == []


def test_edits_outlast_a_reload_a_new_edition_and_a_move_to_another_browser(page, chapter):
    page.route("**/worker.js", lambda route: route.abort())
    cells = open_chapter(page, chapter)
    cells[WIDTH].write("width = 3")
    cells[OTHER].write("other = 'mine'")
    assert page.evaluate("Object.keys(localStorage).filter(k => k.includes('answers'))") == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Export answers").click()
    backup = download.value.path()
    assert json.loads(backup.read_text("utf-8"))["answers"] == {}
    page.evaluate("localStorage.clear()")

    # In the new edition, one of the edited cells has other code, and so another name.
    name = cells[OTHER].root.get_attribute("data-cell")
    edition = page.request.get(chapter).text().replace(name, "03-neuron/changed")
    page.route(chapter, lambda route: route.fulfill(body=edition, content_type="text/html"))
    page.reload()
    page.locator("[data-progress] [type=file]").set_input_files(backup)
    expect(page.locator("[data-progress]")).to_contain_text("0 answers and 2 edited cells")
    page.reload()
    expect(cells[WIDTH].editor).to_have_text("width = 3")
    assert stale(page) == [WIDTH, ONES, FIGURE, LAST]
    expect(cells[OTHER].root).not_to_contain_text("mine")
    page.get_by_role("link", name="under the scratch cell").click()
    cells[SCRATCH].press("Use this version")
    expect(cells[SCRATCH].editor).to_have_text("other = 'mine'")

    cells[WIDTH].press("Reset")
    assert stale(page) == []
    cells[WIDTH].root.get_by_text("Your other versions (1)").click()
    cells[WIDTH].press("Use this version")
    expect(cells[WIDTH].editor).to_have_text("width = 3")
    expect(cells[WIDTH].run("error")).to_contain_text("Python could not be loaded")
