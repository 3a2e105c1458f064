"""Lay a finished figure out again for a phone, with its text at the same size.

The site's build asks for this, so a chapter draws each figure only once. Columns of panels wrap
as words do, and a legend that no longer fits moves underneath.
"""

import math
from copy import deepcopy
from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.gridspec import SubplotSpec
from matplotlib.legend import Legend
from matplotlib.ticker import LogLocator, MaxNLocator

# Lengths are in inches. A phone shows this width with 10 point text about 12 pixels high.
WIDTH = 3.6
TICKS = 0.6  # the room beside a plot for its numbers and label
GAP = 0.08
LEGEND_ROW = 0.22


def narrow_copy(figure: Figure) -> Figure | None:
    """The figure at a phone's width, or None if it is narrow enough. It must have been drawn."""
    if figure.get_figwidth() <= 1.1 * WIDTH:
        return None
    copy = deepcopy(figure)
    plt.close(copy)  # or pyplot would show it too
    legends = [*copy.legends, *(legend for ax in copy.axes if (legend := _misfit_legend(ax)))]
    height = _restack(copy, sum(_size(legend)[1] for legend in copy.legends))
    height += _move_underneath(copy, legends)
    for text in copy.texts:
        text.set_wrap(True)
    copy.set_size_inches(WIDTH, height)
    copy.set_layout_engine("constrained")
    return copy


def _size(artist: Artist) -> tuple[float, float]:
    box, figure = artist.get_window_extent(), artist.get_figure()
    assert figure
    return box.width / figure.dpi, box.height / figure.dpi


def _restack(figure: Figure | SubFigure, spare: float = 0.0) -> float:
    """Rearrange the panels, and return the height that they need. `spare` is not theirs."""
    if figure.subfigs:
        heights = [_restack(part) for part in figure.subfigs]
        grid = figure.add_gridspec(len(heights), height_ratios=heights)
        for row, part in enumerate(figure.subfigs):
            part._subplotspec = grid[row]  # type: ignore[attr-defined]  # it has no setter
        return sum(heights)

    height = _size(figure)[1] - spare
    places = {ax: place for ax in figure.axes if (place := ax.get_subplotspec())}
    if not places:
        return height
    grids = {place.get_gridspec() for place in places.values()}
    if len(grids) > 1 or any(place.num1 != place.num2 for place in places.values()):
        return _stack_singly(figure, places)

    (old,) = grids
    blocks = math.ceil(old.ncols / max(1, int(WIDTH / max(map(_least_width, places)))))
    across = math.ceil(old.ncols / blocks)
    height += old.nrows * max(_growth(ax, WIDTH / across) for ax in places)
    for ax in places:
        _fit_labels(ax, WIDTH / across)
    if blocks == 1:
        return height

    ratios = np.tile(np.asarray(old.get_height_ratios()), blocks)
    new = figure.add_gridspec(old.nrows * blocks, across, height_ratios=ratios)
    firsts = {place.rowspan[0]: ax for ax, place in places.items() if place.is_first_col()}
    # Panels that all have titles are read row by row. Otherwise a column belongs together.
    is_by_rows = all(ax.get_title() for ax in places)
    for ax, place in places.items():
        row, (block, column) = place.rowspan[0], divmod(place.colspan[0], across)
        new_row = row * blocks + block if is_by_rows else block * old.nrows + row
        ax.set_subplotspec(new[new_row, column])
        if block and not column and row in firsts:
            _label_like(ax, firsts[row])
    return blocks * height


def _stack_singly(figure: Figure | SubFigure, places: dict[Axes, SubplotSpec]) -> float:
    """Put panels of mixed sizes in one column. Twin axes share a place."""
    heights = {place: _size(ax)[1] + _growth(ax, WIDTH) + TICKS for ax, place in places.items()}
    grid = figure.add_gridspec(len(heights), height_ratios=list(heights.values()))
    for ax, place in places.items():
        ax.set_subplotspec(grid[list(heights).index(place)])
        _fit_labels(ax, WIDTH)
    return sum(heights.values())


def _is_picture(ax: Axes) -> bool:
    """Whether a panel has no scale to read, and so can shrink a long way."""
    has_scale = ax.axison and (len(ax.get_xticks()) or len(ax.get_yticks()))
    return not has_scale and ax.name != "3d"


def _least_width(ax: Axes) -> float:
    words = max(_size(text)[0] for text in (ax.title, ax.xaxis.label))
    if _is_picture(ax) and not ax.texts:
        return max(0.5 * _size(ax)[0], words + GAP)
    return max(_size(ax)[0], words) + TICKS


def _growth(ax: Axes, room: float) -> float:
    """How much taller a panel of a fixed shape gets when it is given this much width."""
    if ax.get_aspect() == "auto" and ax.get_box_aspect() is None:
        return 0.0
    width, height = _size(ax)
    factor = (room - (GAP if _is_picture(ax) else TICKS)) / width
    return height * (min(factor, 1.5) - 1)


def _fit_labels(ax: Axes, room: float) -> None:
    for text in (ax.title, ax.xaxis.label):
        text.set_wrap(True)
    labels = ax.get_xticklabels()
    widest = max((_size(label)[0] for label in labels), default=0)
    can_thin = isinstance(ax.xaxis.get_major_locator(), MaxNLocator | LogLocator)
    if not can_thin and (widest + GAP) * len(labels) > room - TICKS:
        plt.setp(labels, rotation=35, horizontalalignment="right", rotation_mode="anchor")


def _label_like(ax: Axes, first: Axes) -> None:
    """A panel that now starts a row needs the scale that it used to share with the `first`."""
    is_shared = ax.get_shared_y_axes().joined(ax, first)
    if is_shared and first.get_yticklabels():
        ax.tick_params(labelleft=True)
    if not ax.get_ylabel() and (is_shared or _is_picture(ax)):
        label = first.yaxis.label
        ax.set_ylabel(label.get_text(), color=label.get_color(), size=label.get_fontsize())


def _misfit_legend(ax: Axes) -> Legend | None:
    """A panel's legend, if it lies beside the panel or would cover more of it than it did."""
    legend = ax.get_legend()
    if legend is None:
        return None
    box, panel = legend.get_window_extent(), ax.get_window_extent()
    is_outside = box.x0 < panel.x0 - 2 or box.x1 > panel.x1 + 2
    return legend if is_outside or _size(ax)[0] > WIDTH - TICKS else None


def _move_underneath(figure: Figure, legends: list[Legend]) -> float:
    """Replace legends by one at the foot of the figure, and return its height."""
    entries: dict[str, Any] = {}
    widest = 0.0
    for legend in legends:
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            entries[text.get_text()] = handle
            widest = max(widest, _size(text)[0])
    titles = [legend.get_title().get_text() for legend in legends]
    figure.legends.clear()  # in a copy, their `remove` would still act on the original figure
    for legend in legends:
        if legend.axes:
            legend.remove()
    if not entries:
        return 0.0
    columns = max(1, int(WIDTH / (widest + 0.55)))  # a key and its gaps
    figure.legend(
        entries.values(),
        entries.keys(),
        title=titles[0],
        loc="outside lower center",
        ncols=columns,
        columnspacing=1,
    )
    return LEGEND_ROW * (math.ceil(len(entries) / columns) + bool(titles[0])) + GAP
