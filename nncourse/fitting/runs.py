"""Train a network from start to finish."""

import math
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from nncourse.fitting.trainer import History, HoldsNetwork, Trainer
from nncourse.losses import Loss
from nncourse.network import Network
from nncourse.optimizers import Optimizer
from nncourse.support.arrays import Labels, whole_number
from nncourse.support.progress import ProgressBar


@dataclass(frozen=True)
class Run(HoldsNetwork):
    """The result of `train`.

    Attributes
    ----------
    network
        The trained network.
    history
        The training and validation loss of every epoch.
    epoch
        The epoch that `network` comes from, counting from 1: the last, or with `patience` the best.
        It is 0 for the starting weights.
    """

    network: Network
    history: History = field(repr=False)
    epoch: int
    y_was_a_column: bool = field(default=False, repr=False)

    def predict(self, X: ArrayLike) -> Labels:
        """Labels or values for X, shape (n, n_inputs), in the form that y was given in.

        After training on one-hot rows or probabilities, the labels are the classes' numbers.
        """
        predictions = self.network.predict(X)
        return predictions[:, None] if self.y_was_a_column else predictions


def train(
    net: Network,
    X: ArrayLike,
    y: ArrayLike,
    optimizer: Optimizer | None = None,
    epochs: int = 100,
    batch_size: int | None = 32,
    seed: int | None = 0,
    *,
    loss: str | Loss | None = None,
    l1: float = 0.0,
    l2: float = 0.0,
    validation: Iterable[ArrayLike] | None = None,
    shuffle: bool = True,
    patience: int | None = None,
    progress: bool = True,
) -> Run:
    """Train a copy of `net` by minibatch gradient descent.

    Parameters
    ----------
    net
        The starting point, which is not changed.
    X : shape (n, n_inputs)
        The inputs. Training goes best when they are standardised.
    y : shape (n,) or (n, n_outputs)
        Targets for regression. For classification, labels of any kind or probabilities.
    optimizer
        `SGD`, `Momentum` or `Adam`. By default ``Adam()``.
    epochs
        How many passes to make through the data.
    batch_size
        How many samples each step uses, or None for all of them.
    seed
        Fixes the order of the samples, so the same call gives the same network.
    loss
        As for `backprop`.
    l1, l2
        Add ``l1 * sum(|w|) + l2 / 2 * sum(w^2)`` to the loss. Biases are not penalised.
    validation
        A pair (X, y), or a `Dataset`, to measure after each epoch but never learn from.
    shuffle
        Whether each epoch takes the samples in a new random order, or in the order given.
    patience
        Stop once the validation loss has not improved for this many epochs, and return the
        network from the best epoch, which is `net` as it was given if no epoch improves on it.
    progress
        Whether a run that lasts over two seconds shows a progress bar.

    Raises
    ------
    DivergenceError
        If the loss blows up.

    Examples
    --------
    >>> import nncourse as nc
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    >>> net = nc.Network.random([2, 8, 1], "tanh", "sigmoid")
    >>> nc.train(net, X, y, nc.Adam(learning_rate=0.1)).predict(X).tolist()
    ['same', 'differ', 'differ', 'same']
    """
    epochs = whole_number(epochs, "epochs", minimum=0)
    if patience is not None:
        whole_number(patience, "patience")
        if validation is None:
            raise ValueError("Early stopping watches the validation loss: pass validation=(X, y).")
    trainer = Trainer(
        net,
        X,
        y,
        optimizer,
        batch_size,
        seed,
        loss=loss,
        l1=l1,
        l2=l2,
        validation=validation,
        shuffle=shuffle,
    )
    history = trainer.history
    best, best_epoch, best_loss = trainer.network, 0, math.inf
    if patience is not None:  # the start competes too, since it may have been trained already
        best = trainer.network.copy()
        best_loss = min(math.inf, trainer.validation_loss())  # min passes over a NaN
    with closing(ProgressBar(epochs)) as bar:
        for epoch in range(1, epochs + 1):
            trainer.epoch()
            if progress:
                bar.update(epoch, history.loss[-1])
            if patience is None:
                best_epoch = epoch
            elif history.validation_loss[-1] < best_loss:
                best_epoch, best_loss = epoch, history.validation_loss[-1]
                best = trainer.network.copy()
            elif epoch - best_epoch >= patience:
                break
    trainer.check()
    return Run(best.copy(), history, best_epoch, np.shape(y)[1:] == (1,))
