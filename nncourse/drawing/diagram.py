"""The course's picture of a network: solid arrows for weights, dotted ones for activations."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nncourse.drawing.colors import BLUE, GREY, INK, ORANGE, PAPER
from nncourse.drawing.legend import Key
from nncourse.drawing.numbers import layer_mark, number, subscript
from nncourse.drawing.panel import WIDTH, Panel, Point


class NetworkDiagram(Panel):
    """Circles for a network's values, in columns. Layer 0 is the input.

    Every later layer has a column of pre-activations z and one of activations a. Draw it whole
    with `sketch`, or layer by layer with `connect` and `units`.

    Parameters
    ----------
    sizes
        The number of inputs and of units in each layer.
    names
        What to write under each layer. By default "input", "hidden" and "output".

    Examples
    --------
    >>> diagram = NetworkDiagram([2, 3, 1])
    >>> diagram.sketch()
    >>> "hidden" in diagram.content()
    True
    """

    def __init__(
        self,
        sizes: Sequence[int],
        title: str = "",
        *,
        width: float = WIDTH,
        height: float = 260,
        names: Sequence[str] | None = None,
    ) -> None:
        super().__init__(title, width, height)
        self.sizes = list(sizes)
        self.keys = [Key("weight", GREY, "solid"), Key("activation function", GREY, "dotted")]
        self._top = 30 if title else 6
        self._row = min(76.0, (height - self._top - 28) / max(sizes))
        self._stride = (width - 48) / (len(sizes) - 1)  # from one layer's a to the next one's
        # Crowded layers get smaller circles, further apart, so that the dots between them show.
        spread, size = (0.48, 0.25) if self._stride < 130 else (0.39, 0.31)
        self._pair = min(spread * self._stride, 84.0)  # from a layer's z to its a
        self.radius = min(19.0, 0.44 * self._row, size * self._pair)
        for l, name in enumerate(names or ["input", *["hidden"] * (len(sizes) - 2), "output"]):
            middle = (self.place(l, 0, "z")[0] + self.place(l, 0, "a")[0]) / 2
            self.text((middle, height - 14), name, GREY, 12)

    def place(self, layer: int, unit: int, column: str = "a") -> Point:
        """The centre of a circle, in pixels. `unit` counts from 0 and `column` is "z" or "a"."""
        x = 24 + layer * self._stride - (self._pair if column == "z" and layer else 0)
        middle = (self._top + self.height - 28) / 2
        return x, middle + (unit - (self.sizes[layer] - 1) / 2) * self._row

    def connect(
        self,
        layer: int,
        weights: ArrayLike | None = None,
        *,
        focus: int | None = None,
        faded: bool = False,
        backward: bool = False,
    ) -> None:
        """Draw the arrows into and through a layer.

        Given `weights`, shape (n_out, n_in), their signs and sizes set the colours and widths.
        The weights into unit `focus` are written out, and the rest fade.
        """
        order = -1 if backward else 1
        labels = []
        for j in range(self.sizes[layer]):
            z = self.place(layer, j, "z")
            opacity = 0.3 if faded or focus not in (None, j) else 1.0
            for i in range(self.sizes[layer - 1]):
                a, color, width = self.place(layer - 1, i), GREY, 1.2
                if weights is not None:
                    w = float(np.asarray(weights)[j, i])
                    color = GREY if w == 0 else ORANGE if w > 0 else BLUE
                    width = 0.8 + 2.4 * float(np.tanh(abs(w) / 2))
                    if j == focus:
                        labels.append(((0.55 * a[0] + 0.45 * z[0], 0.55 * a[1] + 0.45 * z[1]), w))
                start, end = (a, z)[::order]
                self.arrow(start, end, color, width, opacity=opacity, gap=self.radius + 1)
            start, end = (z, self.place(layer, j))[::order]
            self.arrow(start, end, GREY, 1.6, "dotted", opacity, self.radius + 1)
        for at, w in labels:
            self.text(at, number(round(w, 2)), size=12, bold=True, halo=True)
        if weights is not None:
            signs = [Key("weight > 0", ORANGE, "solid"), Key("weight < 0", BLUE, "solid")]
            self.keys = [*signs, self.keys[-1]]

    def units(
        self, layer: int, column: str, values: ArrayLike | None = None, focus: int | None = None
    ) -> None:
        """Draw a layer's "z" or "a" column. Each circle shows its value, or else its symbol.

        `values` holds a number or a short text for each unit; NaN leaves the symbol. The unit
        `focus` gets a heavy ring.
        """
        contents = [np.nan] * self.sizes[layer] if values is None else list(np.ravel(values))
        for j, value in enumerate(contents):
            centre = self.place(layer, j, column)
            self.circle(centre, self.radius, INK, PAPER, 3 if j == focus else 1.2)
            if isinstance(value, str):
                text = value
            elif np.isnan(value):
                symbol = f"{column}{layer_mark(layer)}" if layer else "x"
                text = symbol + subscript(j + 1) * (self.sizes[layer] > 1)
            else:
                text = number(value, 2 if abs(value) < 10 else 0)
                tint = ORANGE if value > 0 else BLUE
                self.circle(
                    centre, self.radius - 1, "none", tint, opacity=0.4 * np.tanh(abs(value))
                )
            letters = len(text) - text.count("⁾")  # a pair of raised brackets is one letter wide
            size = min(14, 3.2 * self.radius / max(letters, 3))
            self.text(centre, text, size=round(size, 1))

    def sketch(self, weights: Sequence[ArrayLike] | None = None) -> None:
        """Draw every arrow and circle, with symbols in the circles."""
        self.units(0, "a")
        for l in range(1, len(self.sizes)):
            self.connect(l, None if weights is None else weights[l - 1])
            self.units(l, "z")
            self.units(l, "a")
