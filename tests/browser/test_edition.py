"""An edition that keeps only chapter 5, under another name, built over a larger one."""

import json
import re
import subprocess
import sys
import zipfile
from html import unescape
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect

from nncourse import exercises
from support.browser import live_demo, serve, without_maths
from support.edition import TITLE, holding
from support.editor import Box


def text_of(path):
    article = re.search("<article.*</article>", path.read_text("utf-8"), re.DOTALL)[0]
    return " ".join(unescape(re.sub("<.*?>", "", article, flags=re.DOTALL)).split())


def markdown_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def names_in(folder, pattern="*"):
    return {path.stem for path in folder.glob(pattern)}


def test_references_to_cut_pages_are_words_and_only_mistakes_are_reported(edition):
    text = text_of(edition / "first-site/book/typos.html")
    words = ["Depth", "The sawtooth", "(7.3)", "Fig. 7.", "this check", "Adam"]
    assert [each for each in [*words, "Minsky and Papert (1969)"] if each not in text] == []
    warnings = (edition / "first-warnings.txt").read_text().splitlines()
    mistakes = ["07-dept.", "sawtoth", "tent-mop", "peces", "07-deep", "mare", "adum", "minsky1996"]
    assert [sum(mistake in line for line in warnings) for mistake in mistakes] == [1] * 8
    assert len(warnings) == 8


def test_every_link_leads_somewhere(edition):
    site = edition / "site"
    pages = {path: path.read_text("utf-8") for path in site.glob("[!_]*/**/*.html")}
    links = [(site / "search.html", entry["url"]) for entry in read_json(site / "search.json")]
    links += [(site / "search.html", name) for name in read_json(site / "offline.json")["files"]]
    for path, text in pages.items():
        links += [(path, link) for link in re.findall(r' (?:href|src)="([^"]*)"', text)]
    for path in site.glob("downloads/*.ipynb"):
        links += [(path, link) for link in re.findall(r"\]\((\S+\.ipynb)\)", markdown_of(path))]
    assert len(links) > 500
    for path, link in links:
        address = urlsplit(link)
        target = (path.parent / unquote(address.path)).resolve() if address.path else path
        if not address.scheme:
            assert target.exists(), f"{path.name}: {link}"
        if target in pages and re.fullmatch(r"[\w-]+", address.fragment):
            assert f'id="{address.fragment}"' in pages[target], f"{path.name}: {link}"


def read_json(path):
    return json.loads(path.read_bytes())


def test_nothing_stays_of_a_chapter_that_was_built_before_it_was_cut(edition):
    before, site = edition / "first-site", edition / "site"
    traces = [b"03-neuron.html", b"03-neuron.ipynb", b"demos/neuron-xor", b"Which penguin is it?"]
    assert {"search.json", "offline.json", "book/progress.html"} <= set(holding(before, traces))
    assert holding(site, traces) == []
    assert names_in(site / "book", "*.html") == {
        *("index", "05-layers", "glossary", "instructors", "progress", "references")
    }
    assert names_in(site / "demos") == {
        *("index", "forward-pass", "hidden-space", "level-off", "region-map")
    }
    assert names_in(site / "downloads", "[0-9]*") == {"05-layers"}
    assert names_in(site / "slides") == {"05-layers", "module-2", "module-3", "one-lecture"}
    assert names_in(before / "_images") == {"dot"} and not names_in(site / "_images")
    assert names_in(before / "figures", "demo-neuron-*")
    assert not names_in(site / "figures", "demo-neuron-*")
    for pictures in ("figures", "figures/dark", "figures/narrow"):
        assert names_in(site / pictures) and names_in(before / pictures) - names_in(site / pictures)


def test_numbers_stay_and_the_other_pages_follow(edition):
    book = edition / "site/book"
    chapter = text_of(book / "05-layers.html")
    assert chapter.startswith("5. Layers") and "Fig. 5.1" in chapter and "Exercise 5.1" in chapter
    assert re.search(r">\s*5\. Layers and the forward pass</a>", (book / "index.html").read_text())

    front, guide = text_of(book / "index.html"), text_of(book / "instructors.html")
    assert "leaves out chapters 1 to 4 and 6 to 14." in front
    assert "Our part 5 Layers and the forward pass This edition" in front
    assert "1. Read a network" in front and "6. Derive" not in front
    assert "Untangle XOR" in guide and "Lecture 3" not in guide and "optimiser-race" not in guide

    terms = set(re.findall(r'<dt id="term-([^"]*)"', (book / "glossary.html").read_text("utf-8")))
    assert {"hidden-layer", "ReLU"} <= terms  # taught in chapter 5, and only used there
    assert not {"Adam", "AI-winter"} & terms
    assert "Minsky" not in text_of(book / "references.html")
    # This exercise's task refers to an equation of a cut chapter.
    assert "of equation (2.1)." in text_of(book / "homework/bases.html")
    assert "of equation (2.1)." in markdown_of(edition / "site/downloads/bases.ipynb")


def test_the_name_is_set_once(edition, tmp_path):
    site = edition / "site"
    assert holding(site, [b"a First Course"]) == []
    assert read_json(site / "manifest.json")["name"] == TITLE
    assert TITLE in re.sub(r"\\(.)", r"\1", markdown_of(site / "downloads/05-layers.ipynb"))
    for name in ("slides/one-lecture", "demos/level-off", "book/05-layers", "404"):
        page = (site / f"{name}.html").read_text("utf-8")
        assert TITLE in unescape(page) and "<more>" not in page

    zipfile.ZipFile(next(site.glob("downloads/*.whl"))).extractall(tmp_path)
    script = """
import ast
from nncourse import demos
from nncourse.demos.gallery.playground.export import script_file
print(ast.get_docstring(ast.parse(script_file(demos.create("playground").run).content)))"""
    assert TITLE in subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)


def test_its_own_demo_and_exercise_work_and_so_does_one_that_builds_on_a_cut_one(edition, page):
    without_maths(page)
    with serve(edition) as address:
        page.goto(f"{address}site/book/05-layers.html")
        demo = live_demo(page, "level-off")
        before = demo.locator(".nn-figure").inner_html()
        demo.get_by_role("slider").first.press("End")
        assert live_demo(page, "level-off").locator(".nn-figure").inner_html() != before
        Box(page, "clipped-relu").check("def clipped_relu(z, top): return z.clip(0, top)", "passed")
        # This calls relu, from chapter 4.
        own_function = exercises.get("forward-pass").solution.rpartition("\ndef ")[2]
        assert "relu(" in own_function
        Box(page, "forward-pass").check(f"import numpy as np\ndef {own_function}", "passed")

        # The two hidden cells at the top share a fold.
        folds = page.locator("details.hide")
        expect(folds.nth(1).locator("summary")).to_be_hidden()
        folds.first.locator("summary").click()
        expect(folds.nth(1).locator("pre")).to_be_visible()

        # The 404 page finds the site from the cut chapter's address, and from a deeper one.
        for missing in ("book/03-neuron.html", "a/b/c/"):
            assert page.goto(f"{address}site/{missing}").status == 404
            expect(page.locator("base")).to_have_attribute("href", f"{address}site/")
        page.get_by_role("link", name="5. Layers").click()
        expect(page.locator("article h1").last).to_contain_text("Layers")
