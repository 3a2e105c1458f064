"""Chapter 5: one forward pass, a step at a time, on the diagram and in the matrices."""

import numpy as np

import nncourse as nc
from nncourse.demos import Demo, Frame, Play, Slider
from nncourse.drawing import GOLD, GREY, INK, NetworkDiagram, Panel, number
from nncourse.drawing.numbers import layer_mark, subscript
from nncourse.support.arrays import Array

NETWORK = nc.Network(
    [[[1, 2], [-2, 1], [1, -1]], [[1, 3, -2]]], [[-1, 1, 0.5], [1]], output="sigmoid"
)

# What each step computes: a layer, its "z" or "a" column, and one unit or else all of them.
STEPS = [
    (0, "a", None),
    (1, "z", 0),
    (1, "z", 1),
    (1, "z", 2),
    (1, "a", None),
    (2, "z", 0),
    (2, "a", None),
]
ROW, COLUMN = 22, 32  # the room for one entry of a matrix, in pixels


class ForwardPass(Demo):
    title = "A forward pass, step by step"
    description = (
        "A network with two inputs, three hidden units and one output, whose circles fill with "
        "numbers from left to right; beside it, the same calculation written with matrices."
    )

    step = Slider("Step", 0, len(STEPS) - 1, step=1, value=2)
    playing = Play("Play", interval=1.6)
    x1 = Slider("Input x₁", -2.0, 2.0, step=0.5, value=2.0)
    x2 = Slider("Input x₂", -2.0, 2.0, step=0.5, value=1.0)

    def changed(self, name: str) -> None:
        if name == "playing" and self.playing and self.step == len(STEPS) - 1:
            self.step = 0

    def advance(self) -> None:
        self.step += 1
        self.playing = self.step < len(STEPS) - 1

    def known(self) -> dict[tuple[int, str], Array]:
        """The values in each (layer, column), with NaN for those still to be computed."""
        result = NETWORK.forward([[self.x1, self.x2]])
        values = {(l, "a"): a[0] for l, a in enumerate(result.activations)}
        values |= {(l, "z"): z[0] for l, z in enumerate(result.pre_activations, start=1)}
        for layer, column, unit in STEPS[self.step + 1 :]:
            values[layer, column][slice(None) if unit is None else unit] = np.nan
        return values

    def draw(self) -> Frame:
        values = self.known()
        return Frame([self._diagram(values), self._matrices(values)], self._read_out(values))

    def _diagram(self, values: dict[tuple[int, str], Array]) -> Panel:
        layer, column, unit = STEPS[self.step]
        names = ["input", "hidden (ReLU)", "output (σ)"]
        diagram = NetworkDiagram(NETWORK.sizes, "On the diagram", height=290, names=names)
        for l, W in enumerate(NETWORK.weights, start=1):
            is_summing = (l, "z") == (layer, column)
            diagram.connect(l, W, focus=unit if is_summing else None, faded=not is_summing)
        for j in range(NETWORK.sizes[layer] if layer and column == "a" else 0):
            ends = diagram.place(layer, j, "z"), diagram.place(layer, j, "a")
            diagram.arrow(*ends, INK, 2, "dotted", gap=diagram.radius + 1)
        for place, numbers in values.items():
            diagram.units(*place, numbers, unit if place == (layer, column) else None)
        if unit is not None:
            across, down = diagram.place(layer, unit, "z")
            bias = f"bias {number(NETWORK.biases[layer - 1][unit])}"
            diagram.text(
                (across + 8, down - diagram.radius - 11), bias, size=12, bold=True, halo=True
            )
        return diagram

    def _matrices(self, values: dict[tuple[int, str], Array]) -> Panel:
        layer, column, unit = STEPS[self.step]
        panel = Panel("With matrices", height=290)
        for l, middle, g in [(1, 100, "relu"), (2, 224, "σ")]:
            up, below = layer_mark(l), layer_mark(l - 1)
            row = unit if l == layer else None
            inputs_lit = row is not None or (l, layer) == (1, 0)
            lit = [] if row is None else [row]
            every = list(range(NETWORK.sizes[l]))
            terms = [
                (f"W{up}", 58, NETWORK.weights[l - 1], lit),
                (
                    f"a{below}",
                    135,
                    values[l - 1, "a"],
                    list(range(NETWORK.sizes[l - 1])) * inputs_lit,
                ),
                (f"b{up}", 192, NETWORK.biases[l - 1], lit),
                (f"z{up}", 249, values[l, "z"], lit),
                (f"a{up}", 328, values[l, "a"], every if (l, "a") == (layer, column) else []),
            ]
            for name, across, entries, rows in terms:
                panel.text((across, middle - 48), name, GREY)
                _matrix(panel, across, middle, entries, rows)
            panel.text((163.5, middle), "+")
            panel.text((220.5, middle), "=")
            panel.arrow((272, middle), (306, middle), GREY, 1.6, "dotted")
            panel.text((288, middle - 14), g, GREY, 12)
        return panel

    def _read_out(self, values: dict[tuple[int, str], Array]) -> str:
        layer, column, unit = STEPS[self.step]
        if layer == 0:
            return f"The input layer only copies: a⁽⁰⁾ = x = {_listed(values[0, 'a'])}."
        z = values[layer, "z"]
        if unit is not None:
            pairs = zip(NETWORK.weights[layer - 1][unit], values[layer - 1, "a"], strict=True)
            terms = [f"{_factor(w)} × {_factor(a)}" for w, a in pairs]
            total = " + ".join([*terms, _factor(NETWORK.biases[layer - 1][unit])])
            name = f"z{layer_mark(layer)}{subscript(unit + 1) * (len(z) > 1)}"
            row = f"Row {unit + 1} of W{layer_mark(layer)}"
            return f"{row} and its bias give {name} = {total} = {number(z[unit])}."
        a = values[layer, column]
        if layer == 1:
            return (
                f"ReLU acts on each entry alone, and turns {_listed(z)} into {_listed(a)}. "
                f"Units that are on: {np.count_nonzero(a)} of {len(a)}."
            )
        return f"The sigmoid gives the output: a⁽²⁾ = σ({number(z[0])}) = {number(a[0], 3)}."


def _matrix(panel: Panel, across: float, middle: float, entries: Array, lit: list[int]) -> None:
    """A matrix or column vector in brackets, with the rows `lit` highlighted and ? for NaN."""
    entries = entries.reshape(len(entries), -1)
    height, width = ROW * entries.shape[0], COLUMN * entries.shape[1] + 4
    left, top = across - width / 2, middle - height / 2
    for j in lit:
        panel.rectangle((left, top + j * ROW, width, ROW), "none", GOLD, opacity=0.35)
    for edge, lip in [(left, 4), (left + width, -4)]:
        panel.path(f"M{edge + lip} {top}h{-lip}v{height}h{lip}", INK, width=1.2)
    for (j, k), entry in np.ndenumerate(entries):
        at = left + 2 + (k + 0.5) * COLUMN, top + (j + 0.5) * ROW
        text, color = ("?", GREY) if np.isnan(entry) else (number(round(float(entry), 2)), INK)
        panel.text(at, text, color)


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _listed(values: Array) -> str:
    return f"({', '.join(map(number, values))})"
