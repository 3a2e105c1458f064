"""Draw an array in one line."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.drawing.colors import BLUE, COLORS, GREY, ORANGE
from nncourse.drawing.figure import Figure
from nncourse.drawing.legend import MARKERS
from nncourse.drawing.numbers import number
from nncourse.drawing.panel import WIDTH, Panel, Point
from nncourse.drawing.plot import Plot
from nncourse.support.arrays import Array

MOST_NUMBERS = 100_000
LINE_STYLES = ("solid", "dashed", "dotted")


def quick_plot(x: ArrayLike, y: ArrayLike | None = None, kind: str = "line") -> Figure:
    """Draw y against x, or one array against its index.

    Parameters
    ----------
    x, y
        x has shape (n,). y has shape (n,), or (n, k) for k curves. Given alone, x is taken as y.
    kind
        "line", "points", or "image" to shade the entries of one matrix.

    Examples
    --------
    >>> quick_plot([1, 4, 9])
    Figure('A plot of 3 values, from 1 to 9.')
    """
    if kind not in ("line", "points", "image"):
        raise ValueError(f'kind must be "line", "points" or "image", not {kind!r}.')
    values = np.asarray(x if y is None else y, dtype=float)
    if values.size > MOST_NUMBERS:
        raise ValueError(f"Plot at most {MOST_NUMBERS:,} numbers. y[::10] takes every tenth row.")
    if values.ndim not in (1, 2):
        raise ValueError(f"Plot a vector or a matrix, not an array of shape {values.shape}.")
    low, high = _range(values)
    description = f"A plot of {values.size:,} values, from {number(low)} to {number(high)}."
    if kind == "image":
        if y is not None or values.ndim != 2:
            raise ValueError("An image needs just one array, with rows and columns.")
        return Figure(_image(values), description=description)

    columns = values.reshape(len(values), -1).T
    across = np.arange(len(values), dtype=float) if y is None else np.asarray(x, dtype=float)
    if across.shape not in ((len(values),), (len(values), 1)):
        raise ValueError(f"x must have shape ({len(values)},), to match y, not {across.shape}.")
    if len(columns) > len(COLORS):
        raise ValueError(
            f"Each column is a curve, and {len(columns)} are too many to tell apart. "
            'Choose some, transpose the array, or use kind="image".'
        )
    plot = Plot(_padded(across), _padded(values), "index" if y is None else "x", "y")
    for k, column in enumerate(np.where(np.isfinite(columns), columns, np.nan)):
        label = f"column {k}" if len(columns) > 1 else ""
        if kind == "points" or len(column) == 1:
            plot.points(across, column, COLORS[k], label, marker=[*MARKERS][k % len(MARKERS)])
        else:
            plot.line(across, column, COLORS[k], label, style=LINE_STYLES[k % len(LINE_STYLES)])
    return Figure(plot, description=description)


def _range(values: Array) -> Point:
    finite = values[np.isfinite(values)]
    if not finite.size:
        raise ValueError("There is nothing to plot: the array is empty, or all NaN or infinite.")
    return float(finite.min()), float(finite.max())


def _padded(values: Array) -> Point:
    low, high = _range(values)
    return low - 0.04 * (high - low), high + 0.04 * (high - low)


def _image(matrix: Array) -> Panel:
    largest = max(map(abs, _range(matrix))) or 1.0
    rows, columns = matrix.shape
    side = 250 / max(rows, columns)
    width, height = max(side * columns, 10), max(side * rows, 10)
    panel = Panel(height=height + 20)
    box = ((WIDTH - width) / 2, 10, width, height)
    panel.signed_image(box, np.clip(np.nan_to_num(matrix / largest), -1, 1))
    panel.rectangle(box, GREY)
    panel.key(number(-largest), BLUE, "area")
    panel.key(number(largest), ORANGE, "area")
    return panel
