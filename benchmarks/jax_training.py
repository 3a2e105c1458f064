"""The training benchmark in JAX, written for speed: each epoch is one compiled program."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Any

import numpy as np

from nncourse.support.arrays import Array, Labels

jax: Any = import_module("jax")
start, update, parameters = import_module("jax.example_libraries.optimizers").adam(1e-3)


@cache  # so that only the first of several timed runs pays for compiling
def compiled_epoch(activation: str) -> Callable[..., Any]:
    """A function that takes one Adam step for each minibatch, and also returns their losses."""
    g = getattr(jax.nn, activation)

    def loss(layers: Any, a: Any, y: Any) -> Any:
        for W, b in layers[:-1]:
            a = g(a @ W + b)
        W, b = layers[-1]
        z = a @ W + b
        if z.shape[1] == 1:
            return (jax.nn.softplus(z[:, 0]) - y * z[:, 0]).mean()
        return -(jax.nn.one_hot(y, z.shape[1]) * jax.nn.log_softmax(z)).sum(axis=1).mean()

    def step(progress: Any, batch: Any) -> Any:
        t, state = progress
        value, gradient = jax.value_and_grad(loss)(parameters(state), *batch)
        return (t + 1, update(t, gradient, state)), value

    def epoch(progress: Any, X: Any, y: Any, batches: Any) -> Any:
        return jax.lax.scan(step, progress, (X[batches], y[batches]))

    compiled: Callable[..., Any] = jax.jit(epoch)
    return compiled


def train(
    sizes: tuple[int, ...], activation: str, X: Array, y: Labels, epochs: int, batch_size: int
) -> list[float]:
    """Train a new network, and return each epoch's loss. `batch_size` must divide len(X)."""
    rng = np.random.default_rng(0)
    layers = [
        (rng.normal(0, (2 / m) ** 0.5, (m, n)).astype("float32"), np.zeros(n, "float32"))
        for m, n in pairwise(sizes)
    ]
    progress, data = (0, start(layers)), jax.device_put((X, y))
    history = []
    for _ in range(epochs):
        batches = rng.permutation(len(X)).reshape(-1, batch_size)
        progress, losses = compiled_epoch(activation)(progress, *data, batches)
        history.append(float(np.mean(np.asarray(losses))))
    return history
