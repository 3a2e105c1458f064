"""From the start of a process to a trained 2-16-16-1, against scikit-learn, PyTorch and JAX.

Each script takes 2,000 Adam steps at batch 32, in float32 on one thread. The time is the processor
time of the whole process. Run it as ``python -m benchmarks.startup``.
"""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from benchmarks.timing import ONE_THREAD, Row, best_times, compare, table

TARGET = 5.0

DATA = """
import numpy as np
X = np.random.default_rng(0).normal(size=(640, 2)).astype("float32")
y = (X[:, 0] * X[:, 1] > 0).astype("float32")
"""

OURS = """
import nncourse as nc
net = nc.Network.random([2, 16, 16, 1], output="sigmoid", dtype="float32")
run = nc.train(net, X, y, nc.Adam(), epochs=100, batch_size=32)
predictions = run.predict(X)
"""

SCIKIT_LEARN = """
from sklearn.neural_network import MLPClassifier
model = MLPClassifier(
    (16, 16), alpha=0, batch_size=32, max_iter=100, n_iter_no_change=100, random_state=0
)
predictions = model.fit(X, y).predict(X)
"""

PYTORCH = """
import torch
from torch import nn
torch.manual_seed(0)
model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 16), nn.ReLU(), nn.Linear(16, 1))
optimizer, criterion = torch.optim.Adam(model.parameters()), nn.BCEWithLogitsLoss()
inputs, targets = torch.from_numpy(X), torch.from_numpy(y)[:, None]
for epoch in range(100):
    for batch in torch.randperm(640).split(32):
        optimizer.zero_grad()
        criterion(model(inputs[batch]), targets[batch]).backward()
        optimizer.step()
predictions = (model(inputs)[:, 0] > 0).numpy()
"""

JAX = """
import jax
import jax.numpy as jnp
from jax.example_libraries.optimizers import adam
rng = np.random.default_rng(0)
start, update, parameters = adam(1e-3)
state = start([
    (rng.normal(0, (2 / m) ** 0.5, (m, n)).astype("float32"), np.zeros(n, "float32"))
    for m, n in [(2, 16), (16, 16), (16, 1)]
])

def logits(layers, a):
    for W, b in layers[:-1]:
        a = jax.nn.relu(a @ W + b)
    return (a @ layers[-1][0] + layers[-1][1])[:, 0]

def loss(layers, X, y):
    z = logits(layers, X)
    return jnp.mean(jax.nn.softplus(z) - y * z)

@jax.jit
def step(t, state, X, y):
    return update(t, jax.grad(loss)(parameters(state), X, y), state)

for epoch in range(100):
    for i, batch in enumerate(rng.permutation(640).reshape(20, 32)):
        state = step(20 * epoch + i, state, X[batch], y[batch])
predictions = np.asarray(jax.jit(logits)(parameters(state), X)) > 0
"""

CHECK = "assert np.mean(predictions == y) > 0.9"

PEERS = {
    "scikit-learn": ("sklearn", SCIKIT_LEARN),
    "PyTorch": ("torch", PYTORCH),
    "JAX": ("jax", JAX),
}


def run_script(script: str) -> None:
    """Train in a new process, and fail unless the network learned."""
    command = [sys.executable, "-W", "ignore", "-c", DATA + script + CHECK]
    environment = os.environ | ONE_THREAD
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # installed packages come with bytecode
    subprocess.run(command, env=environment, check=True)


def child_cpu_seconds(work: Callable[[], object]) -> float:
    """The processor time of the processes that `work` starts and waits for."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime) - (before.ru_utime + before.ru_stime)


def rows() -> list[Row]:
    """One row for each peer."""
    scripts = {"ours": OURS}
    scripts |= {peer: script for peer, (module, script) in PEERS.items() if find_spec(module)}
    works = {name: partial(run_script, script) for name, script in scripts.items()}
    times = best_times(works, repeats=3, measure=child_cpu_seconds)
    work = "Process start to a trained 2-16-16-1 (2,000 steps)"
    return [compare(work, times["ours"], peer, times.get(peer), TARGET) for peer in PEERS]


if __name__ == "__main__":
    print(table(rows()))
