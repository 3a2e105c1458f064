"""Homework in an edition: what is published, the page, the notebook, and their marks."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from html import unescape

import pytest
from playwright.sync_api import expect

from marking.handed_in import RELU, rows_of, write
from nnbook.paths import files_in
from nncourse import own
from support.browser import serve
from support.edition import holding, unpacked
from support.editor import Box
from support.own_folder import HIDDEN_INPUT, SECRETS, WRONG_WHEN_HIDDEN

RIGHT = {
    "relu": RELU.solution,
    "flip": "def flip(x): return abs(x)",
    "flip-twice": "def flip_twice(x): return flip(flip(x) - 1)",
    "above": "def above(x): return x + 1",
}


def run(*command, folder=None, **options):
    settings = {name: value for name, value in os.environ.items() if name != own.VARIABLE}
    settings |= {own.VARIABLE: str(folder)} if folder else {}
    return subprocess.check_output(command, env=settings, text=True, **options)


def notebook_with(edition, answers):
    notebook = json.loads((edition / "site/downloads/flips.ipynb").read_bytes())
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nncourse", {}).get("exercise")
        cell["source"] = answers.get(name, "".join(cell["source"]))
    return notebook


def test_nothing_private_is_published(edition):
    assert "book/03-neuron.html" in holding(edition / "first-site", SECRETS)
    assert holding(edition / "site", SECRETS) == []
    assert not [path for path in files_in(edition / "site") if "gradescope" in path.name]
    # The same search finds what should be there, inside the wheel inside the archive too.
    public = holding(edition / "site", [b"aardvark"])
    assert {"search.json", "book/homework/flips.html", "downloads/flips.ipynb"} <= set(public)
    assert any(".zip/" in name and ".whl/" in name for name in public)
    autograders = {name.partition("/")[0] for name in holding(edition / "private", SECRETS)}
    assert "flips-gradescope.zip" in autograders and "homework-1-gradescope.zip" not in autograders


def test_the_notebooks_checks_run_on_the_students_wheel(edition, tmp_path):
    archive = edition / "site/downloads/nncourse-notebooks.zip"
    wheel = next(data for name, data in unpacked("", archive.read_bytes()) if name.endswith(".whl"))
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(tmp_path)
    cells = notebook_with(edition, RIGHT | {"flip": WRONG_WHEN_HIDDEN})["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    script = "\n".join(code[code.index("from nncourse import exercises") :])
    script = re.sub(r"exercises\.check.*", r"print(\g<0>)", script)
    output = run(sys.executable, "-c", script, cwd=tmp_path)
    assert "Correct: relu" in output and "Good so far: flip passed" in output
    assert "Good so far: flip_twice" in output and "above runs" in output


def test_work_in_the_page_is_downloaded_and_marked_like_a_notebook(edition, page, tmp_path):
    with serve(edition) as address:
        page.goto(f"{address}site/book/homework/flips.html")
        expect(page.locator("article h1")).to_contain_text("Flips <b>& *more*")
        expect(page.get_by_role("button", name="Solution")).to_have_count(0)
        button, news = (page.locator(f"#hand-in {part}") for part in ("button", "[role=status]"))
        button.click()
        expect(news).to_contain_text("nothing to hand in")

        flip = Box(page, "flip")
        expect(flip.check("def flip(x): return x", "failed")).to_contain_text("[2, 3]")
        expect(flip.check(WRONG_WHEN_HIDDEN, "passed")).to_contain_text("the public check")
        Box(page, "flip-twice").check(RIGHT["flip-twice"], "passed")
        Box(page, "relu").write(RIGHT["relu"])  # and never checked
        with page.expect_download() as download:
            button.click()
        download.value.save_as(tmp_path / "class" / "a.json")
        expect(news).to_contain_text('no answer to "Above"')
        flip.write(RIGHT["flip"])
        expect(news).to_contain_text("Download it again")

    write(tmp_path / "class" / "b.ipynb", notebook_with(edition, RIGHT))
    command = ["class", "marks.csv", "--feedback", "feedback"]
    run(sys.executable, "-m", "nncourse.marking", *command, folder=edition / "mine", cwd=tmp_path)
    marks = [[row[name] for name in RIGHT] for row in rows_of(tmp_path / "marks.csv")]
    assert marks == [["1", "0", "3", "0"], ["1", "2", "3", "4"]]
    feedback = unescape(min((tmp_path / "feedback").iterdir()).read_text("utf-8"))
    assert f"x = [-2.0, 3.0, {HIDDEN_INPUT}]" in feedback and "QUOKKA mistake" in feedback


def test_a_private_drill_has_the_students_numbers_in_the_page_and_in_marking(
    edition, page, tmp_path
):
    with serve(edition) as address:
        page.goto(f"{address}site/book/homework/sums.html")
        triple = page.locator("[data-homework-drill=triple]")
        page.get_by_label("Your full name").fill("Ada Example")
        page.keyboard.press("Enter")
        x = int(triple.locator(".nn-question mn").text_content())
        triple.get_by_label("Answer").fill(f"{3 * x:,}")
        page.keyboard.press("Enter")
        expect(triple).to_contain_text("It is marked after you hand it in.")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download to hand in").click()
        for name in ("exampleada_501_1_a.json", "samplebo_502_2_b.json"):
            download.value.save_as(tmp_path / "class" / name)
        expect(page.locator("#hand-in")).to_contain_text('no answer to "A unit\'s knot"')
        page.get_by_label("Your full name").fill("Bo Sample")
        page.keyboard.press("Enter")
        expect(triple).to_contain_text("You gave this answer to other numbers.")

    command = ["class", "marks.csv", "--assignment", edition / "mine/homework/sums.toml"]
    run(sys.executable, "-m", "nncourse.marking", *command, folder=edition / "mine", cwd=tmp_path)
    assert [row["drill:triple"] for row in rows_of(tmp_path / "marks.csv")] == ["2", ""]


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Bash scripts")
def test_gradescope_keeps_hidden_cases_back_until_grades_are_published(edition, tmp_path):
    shutil.unpack_archive(edition / "private/flips-gradescope.zip", tmp_path / "source")
    write(tmp_path / "source" / "python-path", sys.executable)
    # This keeps what it is given, and repeats it in the error of a public exercise.
    spy = "seen = []\ndef flip(x): seen.append(x.tolist()); return abs(x).clip(0, 99)"
    work = notebook_with(edition, RIGHT | {"relu": "", "flip": spy})
    work["cells"].append({"cell_type": "code", "source": "def relu(z): raise Exception(seen[:2])"})
    write(tmp_path / "submission" / "work.ipynb", work)
    run("env", f"AUTOGRADER_ROOT={tmp_path}", "bash", tmp_path / "source" / "run_autograder")

    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert [test["score"] for test in results["tests"]] == [0, 0, 3, 4]
    assert all(str(HIDDEN_INPUT) in test["output"] for test in results["tests"][:2])
    assert {test["visibility"] for test in results.pop("tests")} == {"after_published"}
    assert "Flip: passes the public checks." in results["output"]
    assert not any(secret in json.dumps(results).encode() for secret in SECRETS)
