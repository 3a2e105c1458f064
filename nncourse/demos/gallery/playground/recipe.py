"""How a run's network is made and trained. Each recipe also spells itself out in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

import nncourse as nc
from nncourse.support.arrays import Array, Labels


class Feature(NamedTuple):
    """One input to the network, as a function of a point's two coordinates."""

    label: str
    code: str
    function: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", "x1", lambda x1, x2: x1),
    "x2": Feature("x₂", "x2", lambda x1, x2: x2),
    "x1x1": Feature("x₁²", "x1**2", lambda x1, x2: x1**2),
    "x2x2": Feature("x₂²", "x2**2", lambda x1, x2: x2**2),
    "x1x2": Feature("x₁x₂", "x1 * x2", lambda x1, x2: x1 * x2),
    "sinx1": Feature("sin 6x₁", "np.sin(6 * x1)", lambda x1, x2: np.sin(6 * x1)),
    "sinx2": Feature("sin 6x₂", "np.sin(6 * x2)", lambda x1, x2: np.sin(6 * x2)),
}
OPTIMISERS: dict[str, Callable[[float], nc.Optimizer]] = {
    "sgd": nc.SGD,
    "momentum": nc.Momentum,
    "adam": nc.Adam,
}
CONSTANT_STARTS = {"equal": 0.3, "zero": 0.0}
BIAS_SCALE = 0.1  # with no biases, every unit's line would start through the origin


@dataclass(frozen=True)
class Design:
    """What the network is, and where it starts. `classes` is None for regression throughout."""

    inputs: tuple[str, ...]
    layers: tuple[int, ...]
    activation: str
    init: str
    seed: int
    loss: str

    def features(self, points: Array) -> Array:
        """The network's inputs for points of shape (n, 2). Shape (n, n_inputs)."""
        return np.column_stack([FEATURES[name].function(*points.T) for name in self.inputs])

    def network(self, classes: Labels | None) -> nc.Network:
        """The network before training."""
        sizes, output = self._shape(classes)
        net = nc.Network.random(sizes, self.activation, output, self.seed, bias_scale=BIAS_SCALE)
        net.classes = classes
        if self.init in CONSTANT_STARTS:
            for array in net.weights + net.biases:
                array[:] = CONSTANT_STARTS[self.init]
        return net

    def network_code(self, classes: Labels | None) -> list[str]:
        """Lines that make the same network, as `net`."""
        sizes, output = self._shape(classes)
        arguments = f'{sizes}, "{self.activation}", "{output}", seed={self.seed}'
        lines = [f"net = nc.Network.random({arguments}, bias_scale={BIAS_SCALE})"]
        if classes is not None:
            lines.append(f"net.classes = {classes.tolist()!r}")
        if self.init in CONSTANT_STARTS:
            lines.append("for array in net.weights + net.biases:")
            lines.append(f"    array[:] = {CONSTANT_STARTS[self.init]}")
        return lines

    def _shape(self, classes: Labels | None) -> tuple[list[int], str]:
        hidden = [len(self.inputs), *self.layers]
        if classes is None:
            return [*hidden, 1], "identity"
        return (
            ([*hidden, 1], "sigmoid") if len(classes) == 2 else ([*hidden, len(classes)], "softmax")
        )


@dataclass(frozen=True)
class Training:
    """How the weights move. A `batch` of None means all the training points."""

    optimiser: str
    rate: float
    batch: int | None
    l1: float
    l2: float

    def arguments(self) -> dict[str, Any]:
        """These settings under the names that `Trainer` gives them."""
        optimizer = OPTIMISERS[self.optimiser](self.rate)
        return {"optimizer": optimizer, "batch_size": self.batch, "l1": self.l1, "l2": self.l2}

    def code(self) -> dict[str, str]:
        """The `arguments`, each as Python."""
        optimizer = f"nc.{OPTIMISERS[self.optimiser].__name__}({self.rate})"
        return {k: repr(v) for k, v in self.arguments().items()} | {"optimizer": optimizer}
