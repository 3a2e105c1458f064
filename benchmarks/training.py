"""Time per Adam step, against scikit-learn's MLP, PyTorch in eager mode and compiled JAX.

Each library trains the same architecture on the same float32 data, on one thread, shuffling and
recording the loss every epoch. The time is that of the whole call, set-up included, divided by the
number of steps. JAX's time to compile is left out. Run it as ``python -m benchmarks.training``.
"""

import os
import warnings
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

import nncourse as nc
from benchmarks.timing import ONE_THREAD, Row, best_times, compare, table
from nncourse.support.arrays import Array, Labels

AIM = 2.0  # the speed-up to aim at where no other target is set


@dataclass(frozen=True)
class Case:
    """A network, how long to train it, and the speed-up over scikit-learn to reach."""

    sizes: tuple[int, ...]
    batch_size: int
    steps_per_epoch: int
    epochs: int
    target: float = AIM
    activation: str = "relu"
    stepwise: bool = False

    @property
    def steps(self) -> int:
        return self.steps_per_epoch * self.epochs

    def __str__(self) -> str:
        batch = "full batch of" if self.steps_per_epoch == 1 else "batch"
        call = "`Trainer.step`" if self.stepwise else "Adam step"
        return (
            f"{call}, {'-'.join(map(str, self.sizes))} {self.activation}, {batch} "
            f"{self.batch_size}, {self.batch_size * self.steps_per_epoch:,} samples"
        )


CASES = [
    Case((2, 16, 16, 1), 32, 32, 20, target=4),
    Case((64, 64, 10), 64, 28, 15, target=3),
    Case((784, 256, 128, 10), 128, 32, 5, target=1.35),
    # Nothing was tuned to these two.
    Case((13, 50, 30, 20, 3), 20, 45, 8),
    Case((200, 300, 1), 250, 16, 10),
    # Small data, where the work done once an epoch counts; then the smooth activations.
    Case((4, 8, 3), 32, 4, 100),
    Case((2, 16, 16, 1), 200, 1, 300),
    Case((2, 16, 16, 1), 32, 32, 20, stepwise=True),
    Case((64, 64, 10), 64, 28, 15, activation="tanh"),
    Case((64, 64, 10), 64, 28, 15, activation="gelu"),
]


def make_data(case: Case) -> tuple[Array, Labels]:
    """Inputs, with labels that a network can learn: two classes for one output."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(case.batch_size * case.steps_per_epoch, case.sizes[0]))
    scores = np.sin(X) @ rng.normal(size=(case.sizes[0], max(2, case.sizes[-1])))
    return X.astype(np.float32), scores.argmax(axis=1)


def train_ours(case: Case, X: Array, y: Labels) -> None:
    output = "sigmoid" if case.sizes[-1] == 1 else "softmax"
    net = nc.Network.random(case.sizes, case.activation, output, dtype="float32")
    if case.stepwise:
        trainer = nc.Trainer(net, X, y, nc.Adam(), case.batch_size)
        for _ in range(case.steps):
            trainer.step()
    else:
        nc.train(net, X, y, nc.Adam(), case.epochs, case.batch_size, progress=False)


def train_scikit_learn(case: Case, X: Array, y: Labels) -> None:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    model = MLPClassifier(
        case.sizes[1:-1],
        case.activation,
        alpha=0.0,
        batch_size=case.batch_size,
        max_iter=case.epochs,
        n_iter_no_change=case.epochs,  # never stop early
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(X, y)


def train_pytorch(case: Case, X: Array, y: Labels) -> None:
    import torch
    from torch import nn

    torch.set_num_threads(1)
    torch.manual_seed(0)
    activation = {"relu": nn.ReLU, "tanh": nn.Tanh, "gelu": nn.GELU}[case.activation]
    layers = [layer for pair in pairwise(case.sizes) for layer in (nn.Linear(*pair), activation())]
    model = nn.Sequential(*layers[:-1])
    inputs, targets = torch.from_numpy(X), torch.from_numpy(y)
    criterion = nn.CrossEntropyLoss()
    if case.sizes[-1] == 1:
        criterion, targets = nn.BCEWithLogitsLoss(), targets.float()[:, None]
    optimizer = torch.optim.Adam(model.parameters())
    for _ in range(case.epochs):
        total = 0.0
        for batch in torch.randperm(len(X)).split(case.batch_size):  # quicker than a DataLoader
            optimizer.zero_grad()
            loss = criterion(model(inputs[batch]), targets[batch])
            loss.backward()
            optimizer.step()
            total += loss.item()


def train_jax(case: Case, X: Array, y: Labels) -> None:
    from benchmarks import jax_training

    jax_training.train(case.sizes, case.activation, X, y, case.epochs, case.batch_size)


PEERS = {
    "scikit-learn": ("sklearn", train_scikit_learn),
    "PyTorch": ("torch", train_pytorch),
    "compiled JAX": ("jax", train_jax),
}


def rows() -> list[Row]:
    """One row for each case and each peer that has its activation."""
    os.environ.update(ONE_THREAD)  # JAX reads these when it is imported
    trainers = {"ours": train_ours}
    for peer, (module, train) in PEERS.items():
        if find_spec(module):
            import_module(module)  # a thread limit reaches only the libraries already loaded
            trainers[peer] = train
    results = []
    with threadpool_limits(1):
        for case in CASES:
            targets = {"scikit-learn": case.target, "PyTorch": AIM, "compiled JAX": AIM}
            if case.activation == "gelu":  # scikit-learn has none, and JAX's is an approximation
                targets = {"PyTorch": AIM}
            X, y = make_data(case)
            names = [name for name in trainers if name == "ours" or name in targets]
            times = best_times({name: partial(trainers[name], case, X, y) for name in names})
            step = {name: seconds / case.steps for name, seconds in times.items()}
            for peer, target in targets.items():
                results.append(compare(str(case), step["ours"], peer, step.get(peer), target))
    return results


if __name__ == "__main__":
    print(table(rows()))
