"""With `nncourse_solutions: false`, no solution is published, even over an earlier build."""

import json
import re
import zipfile
from html import unescape

import pytest

from nncourse import exercises
from support.book import build_site

CHAPTER = """\
---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
# A neuron

::::{check}
:name: a-quick-check

:::{right} Yes
A secretverdict.
:::
:::{wrong} No
A secretverdict.
:::
::::

[Back to the check](#a-quick-check).

## Exercises

::::{exercise} Pencil
Which aardvark?

:::{solution}
The secretpencil.
:::
::::

::::{exercise} Choice
:::{right} This one
A secretverdict.
:::
:::{wrong} That one
A secretverdict.
:::
::::
"""
# The last is in the solution to "absorb-bias", and in no prompt or hint.
SECRETS = ["secretpencil", "secretverdict", "return np.column_stack"]


def build(folder, solutions):
    """The text of each page, the search index and every notebook, by file name."""
    site = build_site(folder, nncourse_solutions=solutions)
    texts = {"search.json": (site / "search.json").read_text("utf-8")}
    for path in site.rglob("*"):
        if path.suffix in (".html", ".ipynb", ".md", ".txt"):
            texts[str(path.relative_to(site))] = path.read_text("utf-8")
    for path in site.glob("downloads/*.zip"):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith(".whl")]
            texts |= {name: archive.read(name).decode() for name in names}
    return texts


def revealing(texts, secret):
    return {name for name, text in texts.items() if secret in unescape(re.sub("<.*?>", "", text))}


@pytest.mark.slow
def test_no_solution_is_in_the_pages_the_search_index_or_the_downloads(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "03-neuron.md").write_text(CHAPTER)
    (tmp_path / "book" / "lectures").mkdir()
    deck = "# Slides\n\n:::{take} a-quick-check\n:::\n"
    (tmp_path / "book" / "lectures" / "03-neuron.md").write_text(deck)
    page, solved = "book/03-neuron.html", "nncourse-solved-notebooks/03-neuron.ipynb"

    before = build(tmp_path, solutions=True)
    assert all({page, solved} <= revealing(before, secret) for secret in SECRETS)
    assert 'id="a-quick-check"' in before[page] and "Quick check" in before[solved]
    assert "secretpencil" in before["search.json"]
    assert "secretverdict" in before["slides/03-neuron.html"]
    assert 'href="../slides/03-neuron.html"' in before[page]

    after = build(tmp_path, solutions=False)
    assert [name for secret in SECRETS for name in revealing(after, secret)] == []
    assert not re.search(r'name="solution"|nn-solution|nn-right|nn-wrong', after[page])
    assert not any("solved" in name for name in after)
    assert {page, "search.json", "downloads/03-neuron.ipynb"} <= revealing(after, "aardvark")
    cells = json.loads(after["nncourse-notebooks/03-neuron.ipynb"])["cells"]
    for exercise in exercises.in_chapter(3):
        assert f'data-exercise="{exercise.name}"' in after[page]
        assert exercise.starter.rstrip() in ["".join(cell["source"]) for cell in cells]
