"""Update rules and penalties, by hand and against their textbook forms."""

from dataclasses import dataclass

import numpy as np
import pytest

import nncourse as nc
from nncourse.optimizers import Memory


def after(steps, optimizer, **penalties):
    """Fit 2 x1 - x2 + 1 to the target 4 at x = (3, 1).

    It predicts 6, so the first gradient is (12, 4) for the weights and 4 for the bias.
    """
    net = nc.Network([[[2, -1]]], [[1]])
    run = nc.train(net, [[3, 1]], [4], optimizer, epochs=steps, **penalties)
    assert run.history.loss[0] == 4  # the history leaves penalties out
    return [*run.network.weights[0][0], *run.network.biases[0]]


@pytest.mark.parametrize(
    ("penalties", "gradient"),
    [
        ({}, [12, 4, 4]),
        ({"l1": 0.5}, [12.5, 3.5, 4]),
        ({"l2": 0.5}, [13, 3.5, 4]),
        ({"l1": 3, "l2": 2}, [19, -1, 4]),
    ],
)
def test_one_step_by_hand(penalties, gradient):
    start, g = np.array([2, -1, 1]), np.array(gradient)
    assert after(1, nc.SGD(0.01), **penalties) == pytest.approx(start - 0.01 * g)
    assert after(1, nc.Momentum(0.01), **penalties) == pytest.approx(start - 0.01 * g)
    assert after(1, nc.Adam(0.01), **penalties) == pytest.approx(start - 0.01 * np.sign(g))
    softened = start - 0.01 * g / (np.abs(g) + 1)
    assert after(1, nc.Adam(0.01, epsilon=1), **penalties) == pytest.approx(softened)


def test_a_second_momentum_step_by_hand():
    # At (1.88, -1.04, 0.96) it predicts 5.56, so v = 0.5 (12, 4, 4) + (9.36, 3.12, 3.12).
    assert after(2, nc.Momentum(0.01, 0.5)) == pytest.approx([1.7264, -1.0912, 0.9088])


@pytest.mark.parametrize(("dtype", "tolerance"), [("float64", 1e-11), ("float32", 2e-5)])
@pytest.mark.parametrize("settings", [(0.9, 0.999, 1e-8), (0.5, 0.9, 1e-3), (0.0, 0.0, 1e-8)])
def test_adam_follows_the_textbook_for_many_steps(dtype, tolerance, settings):
    beta1, beta2, epsilon = settings
    scales = np.logspace(-12, 6, 10)
    gradients = (np.random.default_rng(0).normal(size=(600, 10)) * scales).astype(dtype)
    gradients[20:, ::3] = 0  # units that die
    ours, expected, m, v = np.zeros(10, dtype), np.zeros(10), 0, 0
    adam, memory = nc.Adam(0.01, *settings), Memory(ours)
    for t, g in enumerate(gradients, start=1):
        adam.step(ours, g, memory)
        m = beta1 * m + (1 - beta1) * g.astype(float)
        v = beta2 * v + (1 - beta2) * g.astype(float) ** 2
        expected -= 0.01 * (m / (1 - beta1**t)) / (np.sqrt(v / (1 - beta2**t)) + epsilon)
    np.testing.assert_allclose(ours, expected, rtol=tolerance, atol=tolerance / 100)


def test_a_dead_unit_leaves_no_subnormal_numbers_behind():
    parameters = np.zeros(1, "float32")
    adam, memory = nc.Adam(beta2=0.9), Memory(parameters)
    for t in range(1200):
        adam.step(parameters, np.full(1, t == 0, "float32"), memory)
    assert memory.velocity[0] == memory.squares[0] == 0


def test_an_optimizer_carries_nothing_from_one_run_to_the_next():
    adam = nc.Adam(0.1)
    assert after(3, adam) == after(3, adam)


def test_your_own_rule_is_used():
    @dataclass(frozen=True)
    class SignDescent(nc.Optimizer):
        def step(self, parameters, gradient, memory):
            parameters -= self.learning_rate * np.sign(gradient)

    assert after(1, SignDescent(0.25)) == [1.75, -1.25, 0.75]


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_your_own_rule_can_use_all_of_the_memory(dtype):
    @dataclass(frozen=True)
    class InPlaceAdam(nc.Optimizer):
        decay: float = 0.9

        def step(self, parameters, gradient, memory):
            assert parameters.shape == gradient.shape == memory.scratch.shape == (3,)
            assert parameters.dtype == gradient.dtype == dtype
            memory.count_step()
            memory.velocity += (1 - self.decay) * (gradient - memory.velocity)
            memory.squares += (1 - self.decay) * (gradient**2 - memory.squares)
            total = 1 - self.decay**memory.steps
            np.sqrt(memory.squares / total, out=memory.scratch)
            parameters -= self.learning_rate * memory.velocity / total / (memory.scratch + 1e-8)

    net = nc.Network([[[2, -1]]], [[1]], dtype=dtype)
    own, built_in = (
        nc.train(net, [[3, 1], [0, 2]], [4, 1], rule, epochs=10, batch_size=1).history.loss
        for rule in (InPlaceAdam(0.01), nc.Adam(0.01, beta2=0.9))
    )
    assert own == pytest.approx(built_in, rel=1e-4)


@pytest.mark.parametrize(
    ("optimizer", "name", "value"),
    [
        *((nc.SGD, "learning_rate", bad) for bad in (-0.1, np.nan, np.inf, "0.1", None, True)),
        (nc.Momentum, "momentum", 1),
        (nc.Adam, "beta1", -0.1),
        (nc.Adam, "beta2", 1),
        (nc.Adam, "epsilon", 0),
    ],
)
def test_bad_settings_are_named(optimizer, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        optimizer(**{name: value})
