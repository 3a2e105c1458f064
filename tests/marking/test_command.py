"""Run the command on a small class, and read everything that it writes."""

import json
import os
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from marking.handed_in import KNOTS, RELU, WRONG_KNOTS, exported, notebook, rows_of, write, zipped
from nncourse import exercises
from nncourse.marking.__main__ import main

ASSIGNMENT = 'title = "Homework <2>"\n[exercises]\nfind-knots = 2.5\nrelu = 1\n'
EXPORT = """\
Student,ID,Section,Homework <2> (12)
Points Possible,,,7
"Ash, Zoë",501,A,
"<b>Birch, Bo",502,A,
"Cedar, Cy",503,A,
"Elm, Di",504,A,
"""
MARKUP = "</pre><script>alert(1)</script>"


def test_the_plain_command_writes_a_row_for_each_file(tmp_path):
    chapter = exercises.in_chapter(4)
    solved = notebook("open('007.ipynb', 'w').write('gone')", *(e.solution for e in chapter))
    claimed = {"output_type": "stream", "text": "Correct: relu passed all 5 checks."}
    files = {
        "007.ipynb": solved,
        "=SUM(1,2).ipynb": notebook(
            {"cell_type": "code", "source": RELU.starter, "outputs": [claimed]}
        ),
        "Zoë 李_123_assignsubmission_file/a/Copy.IPYNB": notebook(RELU.solution, WRONG_KNOTS),
        "answers.zip": zipped({"a.json": exported({"relu": {"code": RELU.solution}})}),
        "cut-short.ipynb": json.dumps(solved)[:500],
        "list.ipynb": [1, 2],
        "other-course.ipynb": {"cells": [None, {"cell_type": "code", "source": 7}], "metadata": 3},
        "essay.pdf": "",
    }
    for name, contents in files.items():
        write(tmp_path / "in" / name, contents)
    command = [sys.executable, "-m", "nncourse.marking", "in", "marks.csv", "--jobs", "2"]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    rows = rows_of(tmp_path / "marks.csv")
    columns = ["file", "chapter", "total", "out of", *(e.name for e in chapter), "notes"]
    assert list(rows[0]) == [*columns, "review", "student"]
    assert {row["file"]: (row["total"], bool(row["review"])) for row in rows} == {
        "007.ipynb": (str(len(chapter)), False),
        "'=SUM(1,2).ipynb": ("0", False),
        "Zoë 李_123_assignsubmission_file/a/Copy.IPYNB": ("1", False),
        "answers.zip/a.json": ("1", False),
        "cut-short.ipynb": ("", True),
        "essay.pdf": ("", True),
        "list.ipynb": ("", True),
        "other-course.ipynb": ("", True),
    }
    zoe = rows[2]
    assert [zoe[key] for key in ("student", "chapter", "relu", "find-knots")] == [
        "Zoë 李",
        "4",
        "1",
        "0",
    ]
    assert KNOTS.mistakes[0].message in zoe["notes"]
    assert "[8/8]" in printed and "find-knots: 1 of 4 passed (25%), 2 did not answer" in printed
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "marks.csv"]
    assert json.loads((tmp_path / "in" / "007.ipynb").read_text("utf-8")) == solved


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(path.read_text("utf-8-sig"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_a_canvas_download_becomes_grades_feedback_and_a_summary(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    download = {
        "ashzoe_501_1_hw.ipynb": notebook("from units import relu", WRONG_KNOTS),
        "ashzoe_501_2_units.py": RELU.solution,
        "birchbo_502_3_hw.ipynb": notebook(WRONG_KNOTS, f"def relu(z): return '{MARKUP}\\ud800'"),
        "cedarcy_503_4_hw.ipynb": notebook(RELU.solution),
        "cedarcy_503_5_answers.json": exported({"find-knots": {"code": KNOTS.solution}}),
    }
    write(tmp_path / "download.zip", zipped(download))
    write(tmp_path / "homework.toml", ASSIGNMENT)
    write(tmp_path / "export.csv", EXPORT)
    options = ["--assignment", "homework.toml", "--gradebook", "export.csv", "--feedback", "pages"]
    main(["download.zip", "marks.csv", *options])

    assert [row["total"] for row in rows_of(tmp_path / "marks.csv")] == ["1", "0", "1", "2.5"]
    grades = [row["Homework <2> (12)"] for row in rows_of(tmp_path / "marks-gradebook.csv")]
    assert grades == ["7", "2", "0", "7", ""]
    printed = " ".join(capsys.readouterr().out.split())
    assert f"find-knots: 1 of 3 passed (33%) 2 {KNOTS.mistakes[0].message}" in printed
    assert "with no file (1) Elm, Di" in printed

    zoe, bo, cy = map(Page, sorted((tmp_path / "pages").iterdir()))
    assert MARKUP in bo.text and "<b>Birch, Bo: 0 of 3.5" in bo.text
    assert {"script", "b"}.isdisjoint(bo.tags)
    for text in ("w = [2.0, 1.0]", "Expected[-3.0, -0.5]", "returned[0.5, 3.0]"):
        assert text in zoe.text
    assert "3.5 of 3.5" in cy.text


def test_nothing_is_overwritten_unasked_and_an_input_never(tmp_path, capsys):
    folder = tmp_path / "in"
    work, data = write(folder / "a.ipynb", "damaged"), write(folder / "data.csv", "theirs")
    old, new = tmp_path / "marks.csv", tmp_path / "new.csv"
    export = write(tmp_path / "new-gradebook.csv", EXPORT)
    os.link(data, old)
    for arguments, complaint in [
        ([old], "add --overwrite"),
        ([work, "--overwrite"], "go in a .csv file"),
        ([data, "--overwrite"], "among the submissions"),
        ([tmp_path / "missing" / "marks.csv"], "not a folder that you can write to"),
        ([new, "--chapter", 99], "no coding exercises"),
        ([new, "--assignment", tmp_path / "none.toml"], "could not be opened"),
        ([new, "--gradebook", export], "needs --assignment or --chapter"),
        ([new, "--gradebook", export, "--chapter", 4, "--overwrite"], "would be replaced"),
        ([new, "--feedback", tmp_path], "is not empty"),
        ([new, "--feedback", folder, "--overwrite"], "among the submissions"),
    ]:
        with pytest.raises(SystemExit):
            main([str(folder), *map(str, arguments)])
        assert complaint in capsys.readouterr().err
    main([str(folder), str(old), "--overwrite"])
    assert "a.ipynb" in old.read_text("utf-8")
    assert (work.read_text(), data.read_text()) == ("damaged", "theirs")
