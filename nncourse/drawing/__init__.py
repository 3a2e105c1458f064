"""Arrays in, SVG text out. It needs only NumPy, so it runs in the browser too.

A `Figure` lays out panels. A `Panel` is a blank sheet measured in pixels, a `Plot` is a panel with
axes, and a `NetworkDiagram` is a panel of units and arrows. `quick_plot` draws an array in one
line. All text is escaped.
"""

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
)
from nncourse.drawing.diagram import NetworkDiagram
from nncourse.drawing.figure import Figure, stylesheet
from nncourse.drawing.numbers import number
from nncourse.drawing.panel import Panel
from nncourse.drawing.plot import Plot
from nncourse.drawing.quick import quick_plot

__all__ = [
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
    "SKY",
    "Figure",
    "NetworkDiagram",
    "Panel",
    "Plot",
    "number",
    "quick_plot",
    "stylesheet",
]
