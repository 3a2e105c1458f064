"""Minibatch gradient descent, one step at a time."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nncourse.backpropagation import backward
from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.optimizers import Adam, Memory, Optimizer
from nncourse.support.arrays import Array, column_names, constant, number_in, whole_number

# A loss this many times the worst that any sample had before training has blown up.
BLOW_UP = 1e6


class DivergenceError(ArithmeticError, ValueError):
    """Training blew up. `step` is the first step, counting from 1, that saw it."""

    def __init__(self, step: int, learning_rate: float) -> None:
        super().__init__(step, learning_rate)
        self.step, self.learning_rate = step, learning_rate

    def __str__(self) -> str:
        return (
            f"Training diverged: the loss blew up at step {self.step}. Try a smaller learning "
            f"rate, such as {self.learning_rate / 10:g} instead of {self.learning_rate:g}, and "
            "check that the inputs are standardised."
        )


@dataclass
class History:
    """The loss after each epoch, without any penalty.

    Attributes
    ----------
    loss
        The mean over the epoch's samples, each measured just before the step that used it.
    validation_loss
        The mean over the validation data at the end of the epoch. Empty if there are none.
    """

    loss: list[float] = field(default_factory=list)
    validation_loss: list[float] = field(default_factory=list)


class Trainer:
    """A training run that you advance yourself. `train` documents the arguments.

    Attributes
    ----------
    network
        The network as it stands, which every step changes. Call ``.copy()`` to keep a snapshot.
        Its weights and biases may be edited between steps.
    optimizer, batch_size, l1, l2
        These may be changed between steps.
    steps
        How many steps have been taken.
    history
        The losses of the finished epochs.

    Examples
    --------
    >>> trainer = Trainer(Network.random([1, 4, 1]), [0, 1, 2, 3], [1, 3, 5, 7], batch_size=2)
    >>> trainer.step()
    >>> trainer.epoch()
    >>> trainer.steps, trainer.epochs
    (2, 1)
    """

    def __init__(
        self,
        net: Network,
        X: ArrayLike,
        y: ArrayLike,
        optimizer: Optimizer | None = None,
        batch_size: int | None = 32,
        seed: int | None = 0,
        *,
        loss: str | Loss | None = None,
        l1: float = 0.0,
        l2: float = 0.0,
        validation: Iterable[ArrayLike] | None = None,
    ) -> None:
        self.network = net = net.copy()
        net.feature_names = net.feature_names or column_names(X)
        self._X, self._Y = self._own_data(X, y)
        self._validation = None
        if validation is not None:
            try:
                X_held_out, y_held_out = validation
            except (TypeError, ValueError):
                raise ValueError("validation must be a pair (X, y), or a Dataset.") from None
            try:
                self._validation = self._own_data(X_held_out, y_held_out)
            except ValueError as error:
                raise ValueError(f"In the validation data: {error}") from None
        self.optimizer = Adam() if optimizer is None else optimizer
        self.batch_size = len(self._X) if batch_size is None else batch_size
        self.l1, self.l2 = l1, l2
        self._check_settings()
        self.steps = 0
        self.history = History()

        self._loss = loss_on_logits(net.output, loss)
        self._rng = np.random.default_rng(seed)
        self._initial = net.copy()
        self._share_one_vector()
        self._forget()
        self._order = np.arange(len(self._X))
        self._losses = np.empty(len(self._X))  # of each sample in this epoch, in the order used
        self._position = 0

    @property
    def epochs(self) -> int:
        """How many passes through the data have been finished."""
        return len(self.history.loss)

    def step(self) -> None:
        """Learn from the next minibatch."""
        self._follow_changes()
        self._learn(min(self._position + self.batch_size, len(self._X)))

    def epoch(self) -> None:
        """Learn from every minibatch that is left in this pass through the data."""
        self._follow_changes()
        self._learn(len(self._X))

    def check(self) -> None:
        """Raise `DivergenceError` if the latest step, which no loss has seen yet, blew up."""
        self._follow_changes()
        rows = self._order[:256]
        with np.errstate(all="ignore"):
            losses = self._loss.function(self.network.logits(self._X[rows]), self._Y[rows])
            if self._first_bad_step(losses) is not None:
                raise DivergenceError(self.steps, self.optimizer.learning_rate)

    def _descend(self, rows: NDArray[np.intp], Y: Array) -> list[Array]:
        """The training loop itself. Returns each minibatch's logits."""
        net, logits = self.network, []
        for start in range(0, len(rows), self.batch_size):
            batch = slice(start, start + self.batch_size)
            z, a = net.propagate(self._X.take(rows[batch], axis=0))
            delta = self._loss.derivative(z[-1], Y[batch])
            delta /= constant(len(delta), delta.dtype)
            backward(net, z, a, delta, self._dW, self._db)
            if self.l1:
                self._weight_gradient += self.l1 * np.sign(self._weights)
            if self.l2:
                self._weight_gradient += self.l2 * self._weights
            self.optimizer.step(self._parameters, self._gradient, self._memory)
            logits.append(z[-1])
        return logits

    @np.errstate(all="ignore")  # overflow is reported below, with its cause
    def _learn(self, stop: int) -> None:
        """Take steps up to sample `stop` of this epoch, or change no weight if they fail."""
        if self._position == 0 and self.batch_size < len(self._X):
            self._rng.shuffle(self._order)
        rows = self._order[self._position : stop]
        Y = self._Y.take(rows, axis=0)
        before = self._parameters.copy()
        try:
            logits = self._descend(rows, Y)
            # Measuring all these steps' losses at once is far cheaper than doing so in each.
            losses = self._loss.function(np.concatenate(logits), Y)
            if (bad_step := self._first_bad_step(losses)) is not None:
                raise DivergenceError(self.steps + bad_step, self.optimizer.learning_rate)
        except BaseException:  # an interruption too, so that `steps` always matches the weights
            self._parameters[:] = before
            self._forget()
            raise
        self.steps += len(logits)
        self._losses[self._position : stop] = losses
        self._position = stop % len(self._X)
        if self._position == 0:
            self._record_epoch()

    def _first_bad_step(self, losses: Array) -> int | None:
        """Which of the steps that gave these samples' losses blew up first, counting from 1."""
        sizes = np.abs(losses)  # a loss of your own may run away downwards
        if not float(sizes.max()) < BLOW_UP * self._worst_loss_of_silence:  # NaN is caught too
            limit = BLOW_UP * max(self._worst_initial_loss, self._worst_loss_of_silence)
            is_fine = sizes < limit
            if not is_fine.all():
                return int(is_fine.argmin()) // self.batch_size + 1
        # Adam can also fail quietly: once a squared gradient overflows, that weight never moves.
        if not (_is_finite(self._parameters) and _is_finite(self._memory.squares)):
            return math.ceil(len(losses) / self.batch_size)
        return None

    @cached_property
    def _worst_loss_of_silence(self) -> float:
        """The largest loss of a network whose logits are all 0, and at least 1."""
        worst = float(np.abs(self._loss.function(np.zeros_like(self._Y), self._Y)).max())
        return max(1.0, worst) if math.isfinite(worst) else 1.0

    @cached_property
    def _worst_initial_loss(self) -> float:
        worst = float(np.abs(self._loss.function(self._initial.logits(self._X), self._Y)).max())
        if not math.isfinite(worst):
            raise ValueError(
                "The loss is not finite even before training. Standardise the inputs and targets, "
                "and check any activation or loss of your own."
            )
        return worst

    def _record_epoch(self) -> None:
        self.history.loss.append(float(self._losses.sum()) / len(self._losses))
        if self._validation is not None:
            X, Y = self._validation
            z, _ = self.network.propagate(X)
            total = self._loss.function(z[-1], Y).sum(dtype=np.float64)
            self.history.validation_loss.append(float(total) / len(X))

    def _follow_changes(self) -> None:
        """Take up any setting or array that was replaced since the last step."""
        settings = (self.optimizer, self.batch_size, self.l1, self.l2)
        if any(map(operator.is_not, settings, self._settings)):
            self._check_settings()
        if type(self.optimizer) is not self._memory_owner:
            self._forget()
        if any(map(operator.is_not, self._views, self.network.weights + self.network.biases)):
            self.network.accept_edits()
            self._share_one_vector()
            if len(self._memory.velocity) != len(self._parameters):
                self._forget()

    def _check_settings(self) -> None:
        if not isinstance(self.optimizer, Optimizer):
            raise TypeError(
                f"optimizer must be like nc.Adam() or nc.SGD(0.1), not {self.optimizer!r}."
            )
        size = len(self._X) if self.batch_size is None else self.batch_size
        self.batch_size = whole_number(size, "batch_size")
        self.l1, self.l2 = number_in(self.l1, "l1"), number_in(self.l2, "l2")
        self._settings = (self.optimizer, self.batch_size, self.l1, self.l2)

    def _forget(self) -> None:
        """Give the optimiser a fresh memory."""
        self._memory, self._memory_owner = Memory(self._parameters), type(self.optimizer)

    def _own_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check the data, once, and copy it so that the caller's later edits do not reach us."""
        inputs = self.network.inputs(X)
        Y, self.network.classes = self.network.targets(y, len(inputs))
        return inputs.copy(), Y.copy()

    def _share_one_vector(self) -> None:
        """Make the weights and biases views of one flat vector, and their gradients of another."""
        net = self.network
        arrays, n_layers = net.weights + net.biases, len(net.weights)
        ends = np.cumsum([array.size for array in arrays])

        def views(vector: Array) -> tuple[list[Array], list[Array]]:
            parts = zip(np.split(vector, ends[:-1]), arrays, strict=True)
            shaped = [part.reshape(array.shape) for part, array in parts]
            return shaped[:n_layers], shaped[n_layers:]

        self._parameters = np.concatenate([a.ravel() for a in arrays], dtype=self._X.dtype)
        self._gradient = np.empty_like(self._parameters)
        net.weights, net.biases = views(self._parameters)
        self._dW, self._db = views(self._gradient)
        self._views = net.weights + net.biases
        self._weights = self._parameters[: ends[n_layers - 1]]  # biases are not penalised
        self._weight_gradient = self._gradient[: ends[n_layers - 1]]

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.network.accept_edits()
        self._share_one_vector()  # copying or pickling turns views into separate arrays


def _is_finite(vector: Array) -> bool:
    """Whether every entry is finite. One dot product settles it, unless that overflows."""
    return math.isfinite(vector.dot(vector)) or bool(np.isfinite(vector).all())
