"""Ordinary MyST, as it comes out on the site and in a notebook."""

import base64
import json
import re
from html import unescape
from pathlib import Path

import pytest

from nnbook.notebooks.markdown import Writer
from nnbook.pages import parse_page
from support.book import build_site

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle r="40"/></svg>'
CHAPTER = r"""# A neuron

(start)=
## The start

See {eq}`second`, {eq}`far`, {numref}`dot`, {numref}`sizes`, {ref}`later` and [](#start).[^why]

$$
a = 1
$$ (first)

$$
c = 3
$$

```{note}
A *note*, with an equation:

:::{math}
:label: second
a &= 1 \\
b &= 2
:::
```

:::{demo} neuron-xor
A demo is a figure too.
:::

:::{figure} dot.svg
:name: dot
:alt: A quarter of a disc.

A dot.
:::

:::{list-table} Sizes
:name: sizes
:header-rows: 1

* - Layer
  - Width
* - first
  - $n_1$
:::

[^why]: Because of $x$.

"""
LATER = "(later)=\n# What comes later\n\n$$ d = 4 $$ (far)\n"


def written(text):
    page = parse_page(text, Path("03-neuron.md"))
    return Writer(page, [page], {"04-activations": "04-activations.ipynb"}).blocks(page.blocks)


@pytest.mark.slow
def test_the_site_and_the_notebook_agree_on_numbers_and_references(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/dot.svg").write_bytes(SVG)
    (tmp_path / "book/03-neuron.md").write_text(CHAPTER)
    (tmp_path / "book/04-activations.md").write_text(LATER)
    (tmp_path / "book/index.md").write_text(
        "# Book\n\n```{toctree}\n03-neuron\n04-activations\n```"
    )
    site = build_site(tmp_path, root_doc="book/index")

    html = (site / "book/03-neuron.html").read_text("utf-8")
    page = unescape(re.sub("<.*?>", "", html))
    cells = json.loads((site / "downloads/03-neuron.ipynb").read_bytes())["cells"]
    notebook = "\n".join("".join(cell["source"]) for cell in cells)
    for text in (page, notebook.replace("\n> ", "\n")):
        assert "a = 1\n\\tag{3.1}" in text
        assert "\\begin{aligned}\na &= 1 \\\\\nb &= 2\n\\end{aligned}\n\\tag{3.2}" in text
        assert "c = 3\n\\tag" not in text
    assert "See (3.2), (4.1), Fig. 3.2, Table 3.1, What comes later and The start." in page
    assert (
        "See (3.2), [(4.1)](04-activations.ipynb), Fig. 3.2, Table 3.1, "
        "[What comes later](04-activations.ipynb) and The start.<sup>1</sup>"
    ) in notebook
    assert 'class="admonition note"' in html and "> **Note**\n>\n> A *note*" in notebook
    assert "**Fig. 3.2** A dot." in notebook and base64.b64encode(SVG).decode() in notebook
    assert "**Table 3.1** Sizes\n\n| Layer | Width |\n| --- | --- |\n| first | $n_1$ |" in notebook
    assert "## Notes\n\n1. Because of $x$." in notebook

    (tmp_path / "book/04-activations.md").write_text(LATER.replace("$$ d", "$$ e $$ (new)\n\n$$ d"))
    build_site(tmp_path, root_doc="book/index")
    assert ">(4.2)</a>" in (site / "book/03-neuron.html").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "A \\*star\\*, &amp; `code`, `` a`b `` and <kbd>Tab</kbd> in **bold *and* more**.",
        "3. three\n   - inner\n   - list\n4. four",
        "- loose\n\n  ```python\n  x = 1\n  ```\n\n- list",
        "> quoted\n>\n> twice",
        "| a | b |\n| :-- | --: |\n| x \\| y | $z$ |",
        "```\n:::{note}\n{term}`not a role`\n```",
        "Write `` {eq}`name` `` to get [a number](https://example.org/a?b=c#d).",
        '<a href="#data=spirals&layers=8,8">Set it up.</a>',
    ],
)
def test_plain_markdown_comes_through_unchanged(text):
    assert written(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the $k$th, 2$x$ and $\\beta$s", "the $k$&#8288;th, 2&#8288;$x$ and $\\beta$&#8288;s"),
        ("{math}`a`b and $c +\nd$.", "$a$&#8288;b and $c + d$."),
        ("{cite:t}`minsky1969` on {term}`units <neuron>`", "Minsky and Papert (1969) on units"),
        ("[words](glossary.md) and [here](#a-heading)", "words and here"),
        ("[a link][home]\n\n[home]: https://example.org", "[a link](https://example.org)"),
        ("% a comment\n\nWord\n: Its meaning", "**Word**\n\nIts meaning"),
        (":::{admonition} My $x$\n:class: tip\nBody\n:::", "> **My $x$**\n>\n> Body"),
        ("- item\n\n  :::{warning} Hot.\n  :::", "- item\n\n  > **Warning**\n  >\n  > Hot."),
        (
            "::::{exercise} Why\n:::{solution}\nBecause.\n:::\n::::",
            "### Exercise 3.1: Why\n\n<details>\n<summary>Show the solution</summary>\n\n"
            "Because.\n\n</details>",
        ),
    ],
)
def test_myst_becomes_plain_markdown(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Words\n\n::::{note}\n:::{mermaid}\n:::\n::::", "03-neuron.md:4: .* {mermaid} directive"),
        ("Words\n\n:::{note}\nMore", "03-neuron.md:3: {note} is never closed"),
        ("{download}`x`", "03-neuron.md:1: .* {download} role"),
        ("\n{eq}`lost`", '03-neuron.md:2: Nothing .* "lost"'),
    ],
)
def test_what_a_notebook_cannot_show_is_refused_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        written(text)


def test_blocks_are_found_by_name():
    options = "tags: [hide-input]\nmystnb: {figure: {name: f, caption: C}}"
    cell = f"```{{code-cell}}\n---\n{options}\n---\nx\n```"
    question = "(why)=\n:::{predict}\nWhy?\n:::"
    page = parse_page(f"{CHAPTER}{cell}\n\n{question}", Path("03-neuron.md"))
    assert page.find("first").text == "a = 1"
    assert page.find("neuron-xor").caption == "A demo is a figure too."
    assert page.find("why").source == ":::{predict}\nWhy?\n:::"
    figure = page.find("f")
    assert (figure.text, figure.tags, figure.number) == ("x", ["hide-input"], "3.3")
    with pytest.raises(LookupError, match='nothing called "g"'):
        page.find("g")
