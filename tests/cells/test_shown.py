"""What a cell shows, through the functions that the page calls."""

import json
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from nncourse.cells import browser
from nncourse.drawing import quick_plot


def cells(*codes, book_only=()):
    return [
        {"code": code, "original": code, "seen_to_set": [], "can_run": i not in book_only}
        for i, code in enumerate(codes)
    ]


def shown(code):
    return json.loads(json.dumps(browser.advance(cells(code), 0)))


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("print('a')\n'b'", "a\n'b'\n"),
        ("1 + 1;  # quiet", ""),
        ("';'", "';'\n"),
        ("None", ""),
        ("import sys\nfor s in ('\\r[#]', 'careful'): print(s, file=sys.stderr)", "careful\n"),
        ("# nothing", ""),
        ("{'b': 1, 'a': 2}", "{'b': 1, 'a': 2}\n"),
        ("for i in (1, 2): display(i)", "1\n2\n"),
    ],
)
def test_it_shows_what_a_notebook_would(code, output):
    assert (shown(code)["output"], shown(code)["error"]) == (output, "")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    1 / 0\nf()", "Line 2, in f:\n    1 / 0\nZeroDivisionError"),
        ("x = (1,\n", "could not read your code"),
        ("return 1", "'return' outside function"),
        ("input()", "Write the value in the code"),
        ("import matplotlib.pyplot as plt", "quick_plot(y)"),
        ("plt.plot([1])", "quick_plot(y)"),
        ("while True: display(quick_plot([1]))", "at most 20 figures"),
    ],
)
def test_an_error_names_its_cause(code, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "matplotlib.pyplot", raising=False)
    assert words in shown(code)["error"]


def test_figures_and_bare_panels_are_drawn():
    reply = shown("from nncourse.drawing import Panel\ndisplay(Panel('<b>'))\nquick_plot([1, 2])")
    panel, plot = map(ElementTree.fromstring, reply["figures"])
    assert "".join(panel.itertext()) == "<b>"
    assert plot.get("aria-label") == "A plot of 2 values, from 1 to 2."


def test_only_the_books_figures_take_names_from_a_cell_that_cannot_run():
    page = cells("x = 1", "x = plt.figure(x)", "x.show()", "x", book_only=(1, 2))
    assert browser.ancestors(page) == [[], [0], [0, 1], [0]]


def test_quick_plot_puts_each_finite_point_in_its_place():
    figure = quick_plot([0, 5, 10, 7], [[0, 1], [1, 1], [2, 1], [np.inf, np.nan]])
    (plot,) = figure.panels
    assert np.allclose([plot.x, plot.y], [(-0.4, 10.4), (-0.08, 2.08)])
    path = "".join(f"{x:.1f} {y:.1f} " for x, y in plot.pixels([0, 5, 10], [0, 1, 2]))
    assert f'd="M{path}"' in figure.svg()
    assert "column 1" in figure.svg()
    assert "<image" in quick_plot(np.eye(20), kind="image").svg()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([],), "nothing to plot"),
        ((3,), r"shape \(\)"),
        (([1, 2], [1, 2, 3]), r"x must have shape \(3,\)"),
        ((np.eye(9),), "9 are too many"),
        ((np.zeros(100_001),), "at most 100,000"),
        (([1], None, "image"), "rows and columns"),
        (([1], None, "bars"), "kind must be"),
    ],
)
def test_quick_plot_refuses_what_it_cannot_draw(arguments, words):
    with pytest.raises(ValueError, match=words):
        quick_plot(*arguments)
