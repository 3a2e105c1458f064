"""Chapter 4: straighten the activation function, and the whole network becomes a straight line."""

import numpy as np

import nncourse as nc
from nncourse.demos import Demo, Frame, Play, Slider
from nncourse.drawing import BLUE, GREEN, INK, PURPLE, Plot, number

WIDTH = 8
LEARNING_RATE = 0.02
STEPS_A_RUN = 600


class LinearCollapse(Demo):
    title = "Switch the non-linearity off"
    description = (
        "An activation function that can be straightened from a ReLU into the identity; beside "
        "it, a network's fit to a wave, which straightens into a line along with it."
    )

    # The book calls this c. Programs pass it to `demos.show` by name, so the name stays.
    alpha = Slider("Left slope c", 0.0, 1.0, step=0.05, value=0.0)
    layers = Slider("Layers of 8 units", 1, 3, step=1, value=2)
    playing = Play("Train")

    def __init__(self) -> None:
        self.X, self.y = nc.datasets.curve("sine", n=60)
        self.best_line = np.polyfit(self.X[:, 0], self.y, 1)
        self._start()

    def _start(self) -> None:
        """Fit a new network with ReLUs, so that there are bends to straighten."""
        net = nc.Network.random([1, *[WIDTH] * self.layers, 1], seed=1, bias_scale=0.5)
        run = nc.train(
            net, self.X, self.y, nc.Adam(LEARNING_RATE), 250, batch_size=None, progress=False
        )
        self._adopt(run.network)

    def _adopt(self, net: nc.Network) -> None:
        """Keep these weights, but give the units the present activation function."""
        net = nc.Network(net.weights, net.biases, nc.activations.leaky_relu_with(self.alpha))
        self.trainer = nc.Trainer(net, self.X, self.y, nc.Adam(LEARNING_RATE), batch_size=None)

    def changed(self, name: str) -> None:
        if name == "layers":
            self._start()
        elif name == "alpha":
            self._adopt(self.trainer.network)

    def advance(self) -> None:
        for _ in range(5):
            self.trainer.step()
        self.playing = self.trainer.steps % STEPS_A_RUN != 0

    def draw(self) -> Frame:
        net, z = self.trainer.network, np.array([-2.0, 0.0, 2.0])
        name = {0.0: "ReLU", 1.0: "the identity"}.get(self.alpha, "leaky ReLU")
        unit = Plot((-2, 2), (-2, 2), "pre-activation z", "activation a", f"Each unit: {name}")
        unit.line(z, z, PURPLE, "identity", style="dashed")
        unit.line(z, net.activation_functions[0](z), INK, "g(z) = max(z, cz)", 2.6)

        x = np.linspace(-1, 1, 161)
        output = net(x)[:, 0]
        reach = max(2.0, np.ceil(np.abs(output).max()))
        fit = Plot((-1, 1), (-reach, reach), "input x", "output", "The whole network")
        fit.points(self.X, self.y, BLUE, "data", 2.8)
        fit.line(x, output, INK, "network", 2.6)
        fit.line(x, np.polyval(self.best_line, x), GREEN, "least-squares line", style="dotted")
        straight = nc.Network(net.weights, net.biases, "identity")
        fit.line(x, straight(x), PURPLE, "same weights with the identity", style="dashed")

        line_error = np.mean((np.polyval(self.best_line, self.X[:, 0]) - self.y) ** 2)
        shape = "one straight line" if self.alpha == 1 else "a bent line"
        return Frame(
            [unit, fit],
            f"The network's {net.n_parameters} parameters draw {shape}, with mean squared error "
            f"{number(nc.loss(net, self.X, self.y), 3)}. The least-squares line has 2 parameters "
            f"and mean squared error {number(line_error, 3)}.",
        )
