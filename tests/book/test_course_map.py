"""The instructor's guide says which chapters hold each objective's demos and exercises."""

import re

import pytest

from nnbook.pages import read_page
from nnbook.paths import BOOK
from nncourse import exercises
from support.book import OUR_CHAPTERS, OUR_NAMES

ROWS = re.findall(r"^\| \d\. .*", (BOOK / "instructors.md").read_text("utf-8"), re.MULTILINE)


@pytest.mark.skipif(len(OUR_CHAPTERS) < len(OUR_NAMES), reason="some chapters were removed")
def test_each_demo_and_exercise_is_in_a_chapter_of_its_row():
    assert ROWS
    for row in ROWS:
        _, chapters, demos, coding = row.strip("|").split("|")
        pages = [read_page(BOOK / name) for name in re.findall(r"\((.+?)\)", chapters)]
        shown = {demo.argument for page in pages for demo in page.walk("demo")}
        asked = {each.name for page in pages for each in exercises.in_chapter(page.number)}
        assert set(re.findall(r"`(.+?)`", demos)) <= shown
        assert set(re.findall(r"`(.+?)`", coding)) <= asked
