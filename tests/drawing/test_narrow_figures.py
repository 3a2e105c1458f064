"""A figure laid out again for a phone keeps its words, their size and their order."""

from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure

from nncourse import plots
from nncourse.plots.narrow import narrow_copy


@pytest.fixture(autouse=True)
def style():
    with mpl.rc_context():
        plots.use_style()
        yield


def narrowed(figure):
    figure.draw_without_rendering()
    copy = narrow_copy(figure)
    copy.draw_without_rendering()
    assert copy.get_tightbbox().width < 3.7
    boxes = [part.get_tightbbox() for part in (*copy.axes, *copy.legends)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    return copy


def from_the_top(figure):
    return sorted(figure.axes, key=lambda ax: -ax.get_window_extent().y0)


def test_plots_stack_and_each_gets_the_scale_that_they_shared():
    figure = Figure()
    axes = figure.subplots(2, 2, sharey=True)
    for ax, title in zip(axes.flat, "abcd", strict=True):
        ax.plot([0, 1], label="a fairly long name")
        ax.set_title(title)
    axes[0, 0].set_ylabel("loss")
    figure.legend(loc="outside lower center", ncols=4)
    stacked = from_the_top(narrowed(figure))
    assert [ax.get_title() for ax in stacked] == list("abcd")
    assert stacked[1].get_ylabel() == "loss" and stacked[1].get_yticklabels()
    assert (figure.get_figwidth(), len(figure.legends), axes[0, 1].get_ylabel()) == (6.4, 1, "")


def test_a_column_under_one_title_stays_together():
    figure = Figure()
    axes = figure.subplots(2, 2)
    for ax, label in zip(axes.flat, ["a top", "b top", "a foot", "b foot"], strict=True):
        ax.set(xlabel=label, title=label * ("top" in label))
    labels = [ax.get_xlabel() for ax in from_the_top(narrowed(figure))]
    assert labels == ["a top", "a foot", "b top", "b foot"]


def test_a_grid_of_small_pictures_keeps_its_shape():
    figure = Figure()
    for ax in figure.subplots(2, 5).flat:
        ax.imshow(np.eye(8))
        ax.set(xticks=[], yticks=[])
    assert {ax.get_gridspec().get_geometry() for ax in narrowed(figure).axes} == {(2, 5)}


def test_panels_of_mixed_sizes_and_a_legend_at_the_side_fit():
    figure = Figure()
    axes = figure.subplot_mosaic("ab;ac")
    axes["b"].plot([0, 1], label="beside it")
    axes["b"].legend(loc="center left", bbox_to_anchor=(1, 0.5))
    copy = narrowed(figure)
    assert [ax.get_label() for ax in from_the_top(copy)] == list("abc")
    assert [text.get_text() for text in copy.legends[0].get_texts()] == ["beside it"]
