"""Training one step at a time."""

import copy
import pickle

import numpy as np
import pytest

import nncourse as nc

X, Y = nc.datasets.moons(22)
NET = nc.Network.random([2, 5, 1], "tanh", "sigmoid")


def flat(owner):
    return np.concatenate([array.ravel() for array in owner.weights + owner.biases])


def assert_next_step_is_plain_descent(trainer, rate, l2=0.0):
    before = trainer.network.copy()
    g = nc.backprop(before, X, Y)
    for dW, W in zip(g.weights, before.weights, strict=True):
        dW += l2 * W
    trainer.step()
    np.testing.assert_allclose(flat(trainer.network), flat(before) - rate * flat(g), atol=1e-14)


@pytest.mark.parametrize("optimizer", [nc.SGD(0.1), nc.Momentum(0.1), nc.Adam(0.1)])
@pytest.mark.parametrize(("batch_size", "steps"), [(1, 66), (5, 15), (11, 6), (99, 3), (None, 3)])
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_stepping_equals_train(optimizer, batch_size, steps, dtype):
    net = NET.copy(dtype)
    options = {"batch_size": batch_size, "seed": 3, "l1": 0.01, "l2": 0.01, "validation": (X, Y)}
    run = nc.train(net, X, Y, optimizer, epochs=3, **options)
    trainer = nc.Trainer(net, X, Y, optimizer, **options)
    for _ in range(steps):
        trainer.step()
    assert (trainer.steps, trainer.epochs) == (steps, 3)
    assert trainer.history == run.history
    np.testing.assert_array_equal(flat(trainer.network), flat(run.network))


def test_an_epoch_uses_every_sample_once_in_a_new_order():
    batches = []

    def spy(p, y):
        batches.append(y[:, 0].tolist())
        return p - y

    loss = nc.Loss(np.subtract, spy)
    trainer = nc.Trainer(nc.Network.random([2, 1]), X, range(22), batch_size=10, loss=loss)
    trainer.step()
    trainer.epoch()
    trainer.epoch()
    assert [len(batch) for batch in batches] == [10, 10, 2] * 2
    first, second = np.concatenate(batches).reshape(2, 22).tolist()
    assert sorted(first) == sorted(second) == list(range(22))
    assert first != second


def test_without_shuffling_the_samples_come_in_the_order_given():
    # Each step at this rate sets the bias to that sample's target.
    line = nc.Network([[[0]]], [[0]])
    run = nc.train(line, [0] * 9, range(9), nc.SGD(0.5), 1, batch_size=1, shuffle=False)
    assert (run.network.biases[0].item(), run.history.loss) == (8, [8 / 9])


def test_settings_may_change_between_steps():
    trainer = nc.Trainer(NET, X, Y, nc.Adam(), batch_size=4)
    trainer.epoch()
    trainer.optimizer, trainer.batch_size, trainer.l2 = nc.Momentum(0.3), None, 0.1
    assert_next_step_is_plain_descent(trainer, 0.3, l2=0.1)  # Adam's velocity is not inherited


def test_a_new_rate_keeps_the_optimizers_memory():
    trainer = nc.Trainer(NET, X, Y, nc.Adam())
    for _ in range(3):
        trainer.optimizer = nc.Adam()
        trainer.epoch()
    assert trainer.history == nc.train(NET, X, Y, nc.Adam(), epochs=3).history


@pytest.mark.parametrize(
    ("name", "value"), [("batch_size", 0), ("batch_size", -1), ("l2", -1), ("optimizer", nc.Adam)]
)
def test_a_bad_change_is_refused(name, value):
    trainer = nc.Trainer(NET, X, Y)
    setattr(trainer, name, value)
    with pytest.raises((ValueError, TypeError), match=f"{name} must be"):
        trainer.step()


def test_weights_may_be_edited_or_replaced_between_steps():
    trainer = nc.Trainer(NET, X, Y, nc.SGD(0.1))
    trainer.network.weights[0][0] = 3
    assert_next_step_is_plain_descent(trainer, 0.1)
    mine = np.ones((1, 5))
    trainer.network.weights[1], trainer.network.biases[1] = mine, [2]
    assert_next_step_is_plain_descent(trainer, 0.1)
    assert (mine == 1).all()


def test_a_unit_may_be_removed_between_steps():
    trainer = nc.Trainer(NET, X, Y, nc.Momentum(0.1))
    trainer.step()
    weights, biases = trainer.network.weights, trainer.network.biases
    weights[0], biases[0] = weights[0][1:], biases[0][1:]
    with pytest.raises(ValueError, match="does not follow"):
        trainer.step()
    weights[1] = weights[1][:, 1:]
    assert_next_step_is_plain_descent(trainer, 0.1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda t: pickle.loads(pickle.dumps(t))])
@pytest.mark.parametrize("activation", ["leaky_relu", nc.Activation(np.sin, np.cos)])
def test_a_copy_made_in_mid_epoch_carries_on_identically(clone, activation):
    net = nc.Network.random([2, 5, 1], activation, "sigmoid")
    trainer = nc.Trainer(net, X, Y, batch_size=4, loss="squared_error", l2=0.1)
    trainer.step()
    twin = clone(trainer)
    for each in (trainer, trainer, twin, twin):
        each.epoch()
    assert twin.history == trainer.history
    np.testing.assert_array_equal(flat(twin.network), flat(trainer.network))


def test_an_interrupted_epoch_is_undone():
    class Interrupted(nc.SGD):
        def step(self, parameters, gradient, memory):
            super().step(parameters, gradient, memory)
            raise KeyboardInterrupt

    trainer = nc.Trainer(NET, X, Y, Interrupted())
    with pytest.raises(KeyboardInterrupt):
        trainer.epoch()
    assert trainer.steps == 0
    np.testing.assert_array_equal(flat(trainer.network), flat(NET))
