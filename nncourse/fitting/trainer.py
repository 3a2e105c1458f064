"""Minibatch gradient descent, one step at a time."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.fitting.divergence import DivergenceError, LossLimit, is_finite
from nncourse.losses import Loss, loss_on_logits
from nncourse.network import Network
from nncourse.optimizers import Adam, Memory, Optimizer
from nncourse.support.arrays import Array, number_in, whole_number
from nncourse.support.flat import share_one_vector
from nncourse.support.names import check_same_rows, column_names, target_columns
from nncourse.training import train_epoch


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


class HoldsNetwork:
    """Says what to do when a run or a trainer is passed to a function that needs a network."""

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name):
            raise AttributeError(
                f"A {type(self).__name__} has no {name!r}. "
                "Where a network is needed, use its .network, as in run.network."
            )


class Trainer(HoldsNetwork):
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
        shuffle: bool = True,
    ) -> None:
        self.network = net = net.copy()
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
        self._rng, self._shuffle = np.random.default_rng(seed), shuffle
        self._limit = LossLimit(net.copy(), self._X, self._Y, self._loss)
        self._share_one_vector()
        self._reset_memory()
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

    @np.errstate(all="ignore")  # a blow-up is reported by the next step, or by `check`
    def validation_loss(self) -> float:
        """The mean loss on the validation data, with the weights as they stand."""
        if self._validation is None:
            raise ValueError("This trainer has no validation data: pass validation=(X, y).")
        X, Y = self._validation
        blocks = [z[-1] for z, _ in self.network.propagate_in_blocks(X)]
        return float(self._loss.function(np.concatenate(blocks), Y).sum(dtype=np.float64)) / len(X)

    def check(self) -> None:
        """Raise `DivergenceError` if the latest step, which no loss has seen yet, blew up."""
        self._follow_changes()
        rows = self._order[:256]
        with np.errstate(all="ignore"):
            losses = self._loss.function(self.network.logits(self._X[rows]), self._Y[rows])
            if self._first_bad_step(losses) is not None:
                raise DivergenceError(self.steps, self.optimizer.learning_rate)

    @np.errstate(all="ignore")  # overflow is reported below, with its cause
    def _learn(self, stop: int) -> None:
        """Take steps up to sample `stop` of this epoch, or change no weight if they fail."""
        if self._shuffle and self._position == 0 and self.batch_size < len(self._X):
            self._rng.shuffle(self._order)
        rows = self._order[self._position : stop]
        before = self._theta.copy()
        try:
            logits = train_epoch(
                self.network,
                self._theta,
                self._X,
                self._Y,
                rows,
                self.batch_size,
                self._loss,
                self.optimizer,
                self._memory,
                self.l1,
                self.l2,
            )
            # Measuring all these steps' losses at once is far cheaper than doing so in each.
            losses = self._loss.function(np.concatenate(logits), self._Y.take(rows, axis=0))
            if (bad_step := self._first_bad_step(losses)) is not None:
                raise DivergenceError(self.steps + bad_step, self.optimizer.learning_rate)
        except BaseException:  # an interruption too, so that `steps` always matches the weights
            self._theta[:] = before
            self._reset_memory()
            raise
        self.steps += len(logits)
        self._losses[self._position : stop] = losses
        self._position = stop % len(self._X)
        if self._position == 0:
            self._record_epoch()

    def _first_bad_step(self, losses: Array) -> int | None:
        """Which of the steps that gave these samples' losses blew up first, counting from 1."""
        if (sample := self._limit.first_beyond(losses)) is not None:
            return sample // self.batch_size + 1
        # Adam can also fail quietly: once a squared gradient overflows, that weight never moves.
        if not (is_finite(self._theta) and is_finite(self._memory.squares)):
            return math.ceil(len(losses) / self.batch_size)
        return None

    def _record_epoch(self) -> None:
        self.history.loss.append(float(self._losses.sum()) / len(self._losses))
        if self._validation is not None:
            self.history.validation_loss.append(self.validation_loss())

    def _follow_changes(self) -> None:
        """Take up any setting or array that was replaced since the last step."""
        settings = (self.optimizer, self.batch_size, self.l1, self.l2)
        if any(map(operator.is_not, settings, self._settings)):
            self._check_settings()
        if type(self.optimizer) is not self._memory_owner:
            self._reset_memory()
        if any(map(operator.is_not, self._views, self.network.weights + self.network.biases)):
            self._share_one_vector()
            if len(self._memory.velocity) != len(self._theta):
                self._reset_memory()

    def _check_settings(self) -> None:
        if not isinstance(self.optimizer, Optimizer):
            raise TypeError(
                f"optimizer must be like nc.Adam() or nc.SGD(0.1), not {self.optimizer!r}."
            )
        size = len(self._X) if self.batch_size is None else self.batch_size
        self.batch_size = whole_number(size, "batch_size")
        self.l1, self.l2 = number_in(self.l1, "l1"), number_in(self.l2, "l2")
        self._settings = (self.optimizer, self.batch_size, self.l1, self.l2)

    def _reset_memory(self) -> None:
        self._memory, self._memory_owner = Memory(self._theta), type(self.optimizer)

    def _own_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check the data, give the network their names, and copy them against later edits."""
        net = self.network
        check_same_rows(X, y)
        inputs = net.inputs(X)
        Y, net.classes = net.targets(y, len(inputs))
        net.feature_names = net.feature_names or column_names(X, net.sizes[0])
        net.target_names = net.target_names or target_columns(y)
        return inputs.copy(), Y.copy()

    def _share_one_vector(self) -> None:
        net = self.network
        net.accept_edits()
        self._theta = share_one_vector(net.weights, net.biases)
        self._views = net.weights + net.biases  # kept, to notice when one is replaced

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._share_one_vector()  # copying or pickling turns views into separate arrays
