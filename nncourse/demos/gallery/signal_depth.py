"""Chapter 11: how the signals of an untrained network grow or fade from layer to layer."""

import math

import numpy as np

import nncourse as nc
from nncourse.demos import Choice, Demo, Frame, Slider, Steps, button
from nncourse.drawing import BLUE, GREEN, ORANGE, Plot, number
from nncourse.support.arrays import Array

WIDTH, SAMPLES = 64, 16
ACTIVATIONS = {"ReLU": "relu", "tanh": "tanh", "sigmoid": "sigmoid"}


class SignalDepth(Demo):
    title = "Signals through a deep network"
    description = (
        "The typical size of each hidden layer's pre-activations in an untrained network; beside "
        "it, the typical sizes of each layer's error signals and weight gradients. Both plots "
        "have logarithmic axes."
    )

    activation = Choice("Activation", ACTIVATIONS)
    gain = Steps("Weight variance × width", [0.25, 0.5, 1, 1.5, 2, 3, 4, 8, 16], 1)
    depth = Slider("Hidden layers", 2, 20, step=1, value=20)

    def __init__(self) -> None:
        self.seed = 0

    @button("Draw new weights")
    def redraw(self) -> None:
        self.seed += 1

    def measure(self) -> Array:
        """The root mean squares of z, delta and dW in each hidden layer, shape (3, depth)."""
        rng = np.random.default_rng(self.seed)
        X, y = rng.normal(size=(SAMPLES, WIDTH)), np.arange(SAMPLES) % 2
        widths = [WIDTH] * self.depth + [1]
        weights = [rng.normal(0, math.sqrt(self.gain / WIDTH), (n, WIDTH)) for n in widths]
        biases = [np.zeros(n) for n in widths]
        net = nc.Network(weights, biases, ACTIVATIONS[self.activation], "sigmoid")
        gradients = nc.backprop(net, X, y)
        signals = net.forward(X).pre_activations, gradients.deltas, gradients.weights
        return np.sqrt([[np.vdot(v, v) / v.size for v in layers[:-1]] for layers in signals])

    def draw(self) -> Frame:
        sizes = self.measure()
        z, delta, dW = sizes
        # The axis changes only in big jumps, so that slopes can be compared between settings.
        reach = 10.0 ** (6 * math.ceil(np.abs(np.log10(sizes)).max() / 6))
        layers = np.arange(1, self.depth + 1)
        ticks = layers.tolist() if self.depth <= 10 else [1, *range(5, self.depth + 1, 5)]
        across, up = (0.5, self.depth + 0.5), (1 / reach, reach)
        forward, backward = (
            Plot(across, up, "hidden layer l", "typical size", title, log_y=True, xticks=ticks)
            for title in ("Forward pass →", "← Backward pass")
        )
        for plot, values, color, label, marker in [
            (forward, z, BLUE, "pre-activations z", "circle"),
            (backward, delta, ORANGE, "error signals δ", "circle"),
            (backward, dW, GREEN, "weight gradients", "triangle"),
        ]:
            plot.line(layers, values, color, width=1.6)
            plot.points(layers, values, color, label, 3, marker)
        ratios = np.array([z[-1] / z[0], delta[0] / delta[-1]])
        onward, back = (number(factor, 2) for factor in ratios ** (1 / (self.depth - 1)))
        text = (
            f"On average each layer multiplies the pre-activations by {onward} going forward, and "
            f"the error signals by {back} going back. The first layer's weight gradients have "
            f"typical size {number(dW[0])}."
        )
        return Frame([forward, backward], text)
