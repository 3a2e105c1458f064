"""One network's training, with a record of everything that the reader did to it on the way."""

import math
from typing import NamedTuple

import numpy as np

import nncourse as nc
from nncourse.demos.gallery.playground.problem import Problem
from nncourse.demos.gallery.playground.recipe import Design, Training
from nncourse.demos.gallery.playground.regions import Regions
from nncourse.losses import loss_on_logits
from nncourse.support.arrays import Array, Labels
from nncourse.support.labels import decode

# A frame's training is rationed by a formula, not the clock, so that runs repeat exactly.
FRAME_BUDGET = 6500  # in about the microseconds of a laptop running Python natively
WARM_UP = 25  # epochs between speed-ups: the first few, where most happens, go by slowly
CURVE_POINTS = 200
LARGEST_LOSS = 1e99


class Parameter(NamedTuple):
    """One weight: ``weights[layer][unit, source]``. A `source` of None means the unit's bias."""

    layer: int
    unit: int
    source: int | None


class Score(NamedTuple):
    """How well the network fits some points. Regression has no accuracy."""

    loss: float
    accuracy: float | None


class Run:
    """A network that trains on a problem. With no points to learn from, it stays as it is.

    Attributes
    ----------
    first_training
        The training settings at the first step.
    changes
        For each number of steps, the assignments made then, as Python: {target: value}.
    scores
        The present `Score` under "train" and "test", where there are such points.
    curve
        Rows of the epoch and then each score's loss.
    dead
        For each hidden layer, which ReLU units are off at every training point.
    regions
        The present network's regions, if someone has found them.
    has_diverged
        Whether the last attempt to train blew up. Such a run goes no further.
    """

    def __init__(self, problem: Problem, design: Design, training: Training) -> None:
        self.problem, self.design = problem, design
        self.first_training = self.training = training
        self.loss = "squared_error" if problem.classes is None else design.loss
        self.net = design.network(problem.classes)
        parts = {
            "train": (problem.X_train, problem.y_train),
            "test": (problem.X_test, problem.y_test),
        }
        self._data = {name: self._prepared(X, y) for name, (X, y) in parts.items() if len(X)}
        self.trainer: nc.Trainer | None = None
        if self._data:
            X, y = self._data["train"][0], problem.y_train
            settings = training.arguments()
            self.trainer = nc.Trainer(self.net, X, y, seed=design.seed, loss=self.loss, **settings)
            self.net = self.trainer.network
        self.changes: dict[int, dict[str, str]] = {}
        self.curve: list[tuple[float, ...]] = []
        self.has_diverged = False
        self._used = 0  # of the training points, in the epoch that is under way
        self._measure()

    @property
    def steps(self) -> int:
        """How many minibatches it has learned from."""
        return self.trainer.steps if self.trainer else 0

    @property
    def epoch(self) -> float:
        """How many passes it has made through the training points, counting part of one."""
        return self.trainer.epochs + self._used / len(self.problem.X_train) if self.trainer else 0

    def inputs(self, points: Array) -> Array:
        """The network's inputs for points of shape (n, 2), in the problem's own units."""
        return self.design.features(self.problem.scaled(points))

    def play(self, speed: str) -> None:
        """Do one frame's training, at the speed "full", "epoch" or "batch"."""
        if self.trainer is None:
            return
        n = len(self.problem.X_train)
        batch = min(self.training.batch or n, n)
        affordable = max(1, int(FRAME_BUDGET / self._step_cost(batch)))
        epochs = min(affordable // math.ceil(n / batch), 1 + self.trainer.epochs // WARM_UP)
        if speed == "batch" or epochs == 0:
            self.learn(steps=1 if speed == "batch" else affordable)
        else:
            self.learn(epochs=1 if speed == "epoch" else epochs)

    def learn(self, epochs: int = 0, steps: int = 0) -> None:
        """Finish this many epochs, then take this many steps, stopping if training diverges."""
        if (trainer := self.trainer) is None or self.has_diverged:
            return
        try:
            for _ in range(epochs):
                trainer.epoch()
                self._used = 0
            for _ in range(steps):
                finished = trainer.epochs
                trainer.step()
                self._used = 0 if trainer.epochs > finished else self._used + trainer.batch_size
        except nc.DivergenceError:
            self.has_diverged = True
        self._measure()

    def retune(self, training: Training) -> None:
        """Carry on with other training settings."""
        before, self.training = self.training.code(), training
        for name, value in training.arguments().items():
            if self.trainer:
                setattr(self.trainer, name, value)
        if self.steps == 0:
            self.first_training = training
            return
        for name, code in training.code().items():
            if code != before[name]:
                self.changes.setdefault(self.steps, {})[f"trainer.{name}"] = code

    def value(self, parameter: Parameter) -> float:
        """A weight or bias as it stands."""
        l, j, i = parameter
        return float(self.net.biases[l][j] if i is None else self.net.weights[l][j, i])

    def edit(self, parameter: Parameter, value: float) -> None:
        """Set a weight or bias by hand."""
        l, j, i = parameter
        if i is None:
            self.net.biases[l][j], target = value, f"net.biases[{l}][{j}]"
        else:
            self.net.weights[l][j, i], target = value, f"net.weights[{l}][{j}, {i}]"
        self.changes.setdefault(self.steps, {})[target] = repr(value)
        self._measure()

    def _prepared(self, X: Array, y: Labels) -> tuple[Array, Array]:
        return self.inputs(X), self.net.targets(y, len(X))[0]

    def _step_cost(self, batch: int) -> float:
        """Roughly what a step costs: calls for each layer, arithmetic for each weight and unit."""
        per_layer = 29 if self.design.activation == "gelu" else 13
        arithmetic = self.net.n_parameters * (batch + 5) / 500
        return (
            18
            + arithmetic
            + per_layer * (len(self.net.weights) + batch * sum(self.net.sizes) / 1000)
        )

    @np.errstate(all="ignore")  # the step before a divergence can leave enormous weights
    def _measure(self) -> None:
        """Bring everything that depends on the weights up to date."""
        self.regions: Regions | None = None
        self.scores: dict[str, Score] = {}
        self.dead = [np.zeros(width, bool) for width in self.design.layers]
        output = self.net.output
        for name, (X, Y) in self._data.items():
            z, _ = self.net.propagate(X)
            loss = float(loss_on_logits(output, self.loss).function(z[-1], Y).mean())
            accuracy = None
            if output != "identity":
                accuracy = float(np.mean(decode(z[-1], output, None) == decode(Y, output, None)))
            self.scores[name] = Score(loss if loss < LARGEST_LOSS else LARGEST_LOSS, accuracy)
            if name == "train" and self.design.activation == "relu":
                self.dead = [layer.max(axis=0) <= 0 for layer in z[:-1]]
        if self.scores:
            self._extend_curve((self.epoch, *(score.loss for score in self.scores.values())))

    def _extend_curve(self, row: tuple[float, ...]) -> None:
        if self.curve and self.curve[-1][0] == row[0]:
            self.curve.pop()
        self.curve.append(row)
        if len(self.curve) > 2 * CURVE_POINTS:
            thinned = {int(CURVE_POINTS * old[0] / row[0]): old for old in self.curve[1:]}
            self.curve[1:] = thinned.values()
