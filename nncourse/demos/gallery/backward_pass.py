"""Chapter 10: step backward through a small network, with every number on show."""

import numpy as np

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Slider, Steps, button
from nncourse.drawing import BLUE, FAINT, GREY, INK, ORANGE, NetworkDiagram, Panel, number
from nncourse.drawing.numbers import layer_mark, subscript
from nncourse.support.arrays import Array

EXAMPLE = nc.Network(
    weights=[[[1.0, 0.5], [-1.0, 1.0], [0.5, -1.0]], [[1.0, -1.0, 2.0], [0.5, 2.0, -1.0]]],
    biases=[[1, 0, 0.5], [0, -0.5]],
)
ACTIVATIONS = {"ReLU": "relu", "tanh": "tanh", "sigmoid": "sigmoid"}
RATE = 0.01

# Programs pass these to `demos.show`, so they stay as they are when the notation changes.
STAGES = ["loss", "δ²", "layer 2", "a¹₁", "a¹₂", "a¹₃", "δ¹", "layer 1"]
STAGE_TEXTS = ["loss", "δ⁽²⁾", "layer 2", "a⁽¹⁾₁", "a⁽¹⁾₂", "a⁽¹⁾₃", "δ⁽¹⁾", "layer 1"]
LOSS, OUTPUT_SIGNAL, LAYER_2, FIRST_UNIT, _, LAST_UNIT, HIDDEN_SIGNAL, LAYER_1 = range(8)


class BackwardPass(Demo):
    title = "The backward pass, one stage at a time"
    description = (
        "A network with two inputs, three hidden units and two outputs, drawn once with its values "
        "and once with the loss's derivatives; below, the present stage's arithmetic and the "
        "gradient for every weight and bias."
    )

    stage = Steps("Work back to", STAGES, STAGES[-1], STAGE_TEXTS)
    activation = Choice("Hidden activation", ACTIVATIONS)
    x1 = Slider("Input x₁", -2.0, 2.0, step=0.5, value=1.0)
    x2 = Slider("Input x₂", -2.0, 2.0, step=0.5, value=2.0)
    y1 = Slider("Target y₁", -4.0, 4.0, step=0.5, value=0.0)
    y2 = Slider("Target y₂", -4.0, 4.0, step=0.5, value=4.0)

    def __init__(self) -> None:
        self.net = self._network(EXAMPLE)

    @button(f"Take a step (η = {RATE})")
    def learn(self) -> None:
        trainer = nc.Trainer(self.net, *self._sample(), nc.SGD(RATE))
        trainer.step()
        self.net = trainer.network.copy()

    @button("Reset the weights")
    def reset(self) -> None:
        self.net = self._network(EXAMPLE)

    def changed(self, name: str) -> None:
        if name == "activation":
            self.net = self._network(self.net)

    def draw(self) -> Frame:
        passes, stage = Passes(self.net, *self._sample()), STAGES.index(self.stage)
        title, lines, sentence = _working(passes, stage)
        working = Panel(title, height=160)
        for i, line in enumerate(lines):
            working.text((180, 48 + 26 * i), line, INK if i else GREY, 14)
        panels = [_values(passes), _derivatives(passes, stage), working, _tables(passes, stage)]
        return Frame(panels, f"The loss is {number(passes.gradients.loss)}. {sentence}")

    def _network(self, like: nc.Network) -> nc.Network:
        return nc.Network(like.weights, like.biases, ACTIVATIONS[self.activation])

    def _sample(self) -> tuple[Array, Array]:
        return np.array([[self.x1, self.x2]]), np.array([[self.y1, self.y2]])


class Passes:
    """Both passes for one sample, X and Y of shape (1, 2). Lists are indexed as in the package."""

    def __init__(self, net: nc.Network, X: Array, Y: Array) -> None:
        forward = net.forward(X)
        self.net, self.y, self.gradients = net, Y[0], nc.backprop(net, X, Y)
        self.z = [z[0] for z in forward.pre_activations]
        self.a = [a[0] for a in forward.activations]
        self.deltas = [delta[0] for delta in self.gradients.deltas]
        self.slopes = net.activation_functions[0].derivative(self.z[0])
        # backprop reports derivatives for z but not for a, so make a the z of an identity layer.
        top = nc.Network([np.eye(3), net.weights[1]], [np.zeros(3), net.biases[1]], "identity")
        self.hidden_derivatives = nc.backprop(top, forward.activations[1], Y).deltas[0][0]


def _diagram(title: str, names: list[str]) -> NetworkDiagram:
    diagram = NetworkDiagram([2, 3, 2], title, names=names)
    diagram.rectangle((2, 1, 356, 258), FAINT)  # or two diagrams side by side read as one network
    return diagram


def _values(passes: Passes) -> Panel:
    diagram = _diagram("Forward: values", ["x", "z⁽¹⁾ and a⁽¹⁾", "z⁽²⁾ and ŷ"])
    diagram.units(0, "a", passes.a[0])
    for l in (1, 2):
        diagram.connect(l, passes.net.weights[l - 1])
        diagram.units(l, "z", passes.z[l - 1])
        diagram.units(l, "a", passes.a[l])
    diagram.keys.pop()  # the signs of the weights matter here; the dotted arrows are keyed beside
    return diagram


def _derivatives(passes: Passes, stage: int) -> Panel:
    names = ["x", "δ⁽¹⁾ and ∂ℒ/∂a⁽¹⁾", "δ⁽²⁾ and ∂ℒ/∂ŷ"]
    diagram = _diagram("Backward: derivatives of the loss", names)
    W, unit = passes.net.weights, stage - FIRST_UNIT
    is_gathering = FIRST_UNIT <= stage <= LAST_UNIT
    diagram.connect(1, W[0], backward=True, faded=stage < HIDDEN_SIGNAL)
    diagram.connect(2, W[1], backward=True, faded=stage == LOSS or is_gathering)
    diagram.keys = diagram.keys[-1:]
    if is_gathering:
        end = diagram.place(1, unit)
        for j, w in enumerate(W[1][:, unit]):
            start = diagram.place(2, j, "z")
            diagram.arrow(start, end, ORANGE if w > 0 else BLUE, 2.4, gap=diagram.radius + 1)
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            diagram.text(middle, _short(w), size=12, bold=True, halo=True)

    diagram.units(0, "a")
    for layer, column, values, known in [
        (2, "a", passes.deltas[1], 2 * (stage >= OUTPUT_SIGNAL)),
        (2, "z", passes.deltas[1], 2 * (stage >= OUTPUT_SIGNAL)),
        (1, "a", passes.hidden_derivatives, unit + 1),
        (1, "z", passes.deltas[0], 3 * (stage >= HIDDEN_SIGNAL)),
    ]:
        focus = unit if is_gathering and (layer, column) == (1, "a") else None
        shown = [value if j < known else "?" for j, value in enumerate(values)]
        diagram.units(layer, column, np.array(shown, dtype=object), focus)
    return diagram


def _working(passes: Passes, stage: int) -> tuple[str, list[str], str]:
    """A stage's title, its rule followed by its arithmetic, and a sentence about it."""
    a, deltas = passes.a, passes.deltas
    errors = [f"{_short(p)} − {_factor(y)}" for p, y in zip(a[2], passes.y, strict=True)]
    if stage == LOSS:
        total = f"[({errors[0]})² + ({errors[1]})²] / 2 = {_short(passes.gradients.loss)}"
        lines = ["ℒ = mean of (output − target)²", total]
        return "The loss", lines, "The forward pass is done, and no derivative is known yet."
    if stage == OUTPUT_SIGNAL:
        lines = ["δ⁽²⁾ = 2 (output − target) / 2 outputs"]
        for j in range(2):
            lines.append(f"δ⁽²⁾{subscript(j + 1)} = {errors[j]} = {_short(deltas[1][j])}")
        return "Start at the outputs", lines, "An output that is too high has a positive signal."
    if stage in (LAYER_2, LAYER_1):
        l = 2 if stage == LAYER_2 else 1
        inputs = ", ".join(map(_short, a[l - 1]))
        lines = [f"row j = δ{layer_mark(l)}ⱼ × the layer's inputs"]
        for delta, row in zip(deltas[l - 1], passes.gradients.weights[l - 1], strict=True):
            lines.append(f"{_short(delta)} × ({inputs}) = ({', '.join(map(_short, row))})")
        sentence = "Each weight's derivative is the signal at its end times the value at its start."
        return f"Layer {l}'s weights", lines, sentence
    if stage == HIDDEN_SIGNAL:
        lines = ["δ⁽¹⁾ = slope g′(z⁽¹⁾) × ∂ℒ/∂a⁽¹⁾"]
        for j, (slope, d) in enumerate(zip(passes.slopes, passes.hidden_derivatives, strict=True)):
            product = f"{number(slope)} × {_factor(d)} = {_short(deltas[0][j])}"
            lines.append(f"δ⁽¹⁾{subscript(j + 1)} = {product}")
        sentence = "Each hidden unit multiplies what it receives by its own slope."
        return "Back through the activation", lines, sentence
    k = stage - FIRST_UNIT
    pairs = zip(passes.net.weights[1][:, k], deltas[1], strict=True)
    total = " + ".join(f"{_factor(w)} × {_factor(delta)}" for w, delta in pairs)
    lines = [
        f"∂ℒ/∂{STAGE_TEXTS[stage]} = sum of weight × δ⁽²⁾",
        f"{total} = {_short(passes.hidden_derivatives[k])}",
    ]
    sentence = f"Hidden unit {k + 1} feeds both outputs, so it adds up a share from each."
    return "Back through the weights", lines, sentence


def _tables(passes: Passes, stage: int) -> Panel:
    """The gradient of each weight matrix and bias vector, in its own shape."""
    panel, g = Panel("The gradient", height=160), passes.gradients
    for name, values, left, is_known in [
        ("W⁽¹⁾", g.weights[0], 8, stage >= LAYER_1),
        ("b⁽¹⁾", g.biases[0][:, None], 107, stage >= LAYER_1),
        ("W⁽²⁾", g.weights[1], 167, stage >= LAYER_2),
        ("b⁽²⁾", g.biases[1][:, None], 311, stage >= LAYER_2),
    ]:
        panel.text((left + 22.5 * values.shape[1], 48), f"∂ℒ/∂{name}", GREY)
        for (j, k), value in np.ndenumerate(values):
            box = (left + 45 * k, 62 + 30 * j, 45, 30)
            if is_known:
                tint, strength = ORANGE if value > 0 else BLUE, 0.4 * np.tanh(abs(value) / 4)
                panel.rectangle(box, "none", tint, opacity=strength)
            panel.rectangle(box, FAINT)
            panel.text((box[0] + 22.5, box[1] + 15), _short(float(value)) if is_known else "?")
    return panel


def _short(value: float) -> str:
    """At most two decimals and three significant figures, so that a line of working fits."""
    return number(round(float(value), 2))


def _factor(value: float) -> str:
    text = _short(value)
    return f"({text})" if text.startswith("−") else text
