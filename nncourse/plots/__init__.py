"""The course's look for matplotlib, which draws the figures that do not move.

Importing this module needs matplotlib, so nothing that runs in the browser may import it.
"""

import os
from collections.abc import Callable
from itertools import cycle

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from nncourse.drawing.colors import (
    BLUE,
    COLORS,
    FAINT,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    SKY,
    both_themes,
)
from nncourse.drawing.plot import SHADE
from nncourse.plots import site
from nncourse.support.arrays import Array

__all__ = [
    "AMOUNT",
    "BLUE",
    "COLORS",
    "FAINT",
    "GOLD",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PAPER",
    "PURPLE",
    "SIGNED",
    "SKY",
    "scatter_classes",
    "shade",
    "use_style",
]

_BLUE, _ORANGE, _GREY = (np.array(list(both_themes(c))) / 255 for c in (BLUE, ORANGE, GREY))

# These colour maps fade to clear rather than to white, so that they suit dark pages too.
# An amount, such as ink, is grey, because blue means negative.
AMOUNT = LinearSegmentedColormap.from_list("amount", np.array([(*_GREY, 0), (*_GREY, 1)]))
SIGNED = LinearSegmentedColormap.from_list(
    "signed", np.array([(*(_ORANGE if t > 0 else _BLUE), abs(t)) for t in np.linspace(-1, 1, 256)])
)


def use_style() -> None:
    """Give matplotlib the course's colours and sizes, and have notebooks show figures as SVG."""
    mpl.rcParams.update(
        {
            "figure.figsize": (6.4, 3.2),
            "figure.constrained_layout.use": True,
            "font.size": 10.5,
            "axes.titlesize": 11,
            "axes.prop_cycle": cycler(color=COLORS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "axes.axisbelow": True,
            "text.color": INK,
            "patch.edgecolor": INK,
            "xtick.color": GREY,
            "ytick.color": GREY,
            "grid.color": FAINT,
            "lines.linewidth": 2,
            "lines.color": INK,
            "legend.frameon": False,
            "legend.fontsize": 10,
            "svg.hashsalt": "nncourse",  # the same figure then gives the same file
        }
    )
    if "inline" in mpl.get_backend():
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("svg", metadata={"Date": None})  # type: ignore[no-untyped-call]
        if site.VARIABLE in os.environ:
            site.add_narrow_copies()


def scatter_classes(ax: Axes, X: ArrayLike, y: ArrayLike, size: float = 22) -> None:
    """Plot the points X, shape (n, 2), with a colour, marker and legend label for each class."""
    X, y = np.asarray(X), np.asarray(y)
    for label, color, marker in zip(np.unique(y), cycle(COLORS), cycle("o^sDv")):
        name = label if isinstance(label, str) else f"class {label}"
        x1, x2 = X[y == label].T
        ax.scatter(x1, x2, s=size, c=color, marker=marker, edgecolors=PAPER, lw=0.4, label=name)


def shade(ax: Axes, model: Callable[[Array], ArrayLike], boundary: bool = True) -> None:
    """Shade the plotted range by a classifier's likeliest class, more strongly the surer it is.

    `model` maps points, shape (n, 2), to probabilities: one for each class, or only class 1's.
    """
    (left, right), (bottom, top), n = ax.get_xlim(), ax.get_ylim(), 200
    x, y = np.meshgrid(np.linspace(left, right, n), np.linspace(bottom, top, n))
    p = np.asarray(model(np.column_stack([x.ravel(), y.ravel()]))).reshape(n, n, -1)
    if p.shape[2] == 1:
        p = np.dstack([1 - p, p])
    ranked = np.sort(p, axis=2)
    rgb = np.array([list(both_themes(color)) for color in COLORS])[p.argmax(axis=2) % len(COLORS)]
    image = np.dstack([rgb / 255, SHADE * (ranked[..., -1] - ranked[..., -2])])
    extent = (left, right, bottom, top)
    ax.imshow(image, extent=extent, origin="lower", aspect=ax.get_aspect(), zorder=0)
    for k in range(1, p.shape[2] if boundary else 0):
        lead = p[..., k] - np.delete(p, k, axis=2).max(axis=2)
        if lead.min() < 0 < lead.max():
            ax.contour(x, y, lead, levels=[0], colors=INK, linewidths=1.4)
