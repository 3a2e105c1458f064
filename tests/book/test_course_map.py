"""Chapter 1 sends readers to demos and exercises by title, so those titles must stay true."""

import re

import pytest
from myst_parser.mdit_to_docutils.base import default_slugify

from nnbook.pages import read_page
from nncourse import demos
from support.book import OUR_CHAPTERS

PAGES = {path.name: path for path in OUR_CHAPTERS}
LINKS = [
    (title, PAGES[name], anchor)
    for path in OUR_CHAPTERS[:1]
    for title, name, anchor in re.findall(r'\["(.+?)"\]\((.+?)#(.+?)\)', path.read_text("utf-8"))
    if name in PAGES
]


@pytest.mark.parametrize(("title", "path", "anchor"), LINKS)
def test_the_linked_section_holds_the_title(title, path, anchor):
    titles, section = [], None
    for block in read_page(path).walk("heading", "exercise", "demo"):
        if block.kind == "heading":
            section = default_slugify(block.text)
        elif section == anchor:
            is_demo = block.kind == "demo"
            titles.append(demos.create(block.argument).title if is_demo else block.argument)
    assert title in titles
