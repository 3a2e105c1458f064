"""Whole runs: seeds, history, early stopping and the progress bar."""

import itertools
import tracemalloc
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

import nncourse as nc
from nncourse import baselines, storage
from nncourse.support import progress

X, Y = nc.datasets.curve(n=12, noise=0.5)
HELD_OUT = tuple(nc.datasets.curve(n=50, noise=0.5, seed=1))
NET = nc.Network.random([1, 30, 1], "tanh")


def test_the_seed_alone_decides_the_run():
    first, again, other = (nc.train(NET, X, Y, None, 3, 4, seed).history for seed in (1, 1, 2))
    assert first == again != other


def test_the_history_weighs_a_short_last_batch_fairly():
    run = nc.train(NET, X, Y, nc.SGD(0), epochs=2, batch_size=5)
    assert run.history.loss == pytest.approx([nc.loss(NET, X, Y)] * 2)
    assert (run.epoch, run.history.validation_loss) == (2, [])


def test_validation_is_measured_after_each_epoch_and_never_learned_from():
    run = nc.train(NET, X, Y, epochs=3, l2=0.1, validation=HELD_OUT)
    alone = [nc.train(NET, X, Y, epochs=epochs, l2=0.1).network for epochs in (1, 2, 3)]
    assert run.history.validation_loss == pytest.approx([nc.loss(n, *HELD_OUT) for n in alone])


def test_no_epochs_returns_the_starting_network():
    run = nc.train(NET, X, Y, epochs=0)
    np.testing.assert_array_equal(run.network(X), NET(X))
    assert (run.epoch, run.history.loss) == (0, [])


@pytest.mark.parametrize("shape", [(12,), (12, 1), (12, 3)])
def test_predictions_have_the_shape_of_the_targets(shape):
    net = nc.Network.random([1, 3 if shape == (12, 3) else 1])
    assert nc.train(net, X, np.ones(shape), epochs=1).predict(X).shape == shape


@pytest.mark.parametrize(("patience", "epochs_run"), [(1, 3), (5, 7), (50, 20)])
def test_early_stopping_returns_the_best_epoch(patience, epochs_run):
    # The prediction goes 0, 0.5, 0.75, 0.875, ... towards 1, past the held-out 0.75.
    line = nc.Network([[[0]]], [[0]])
    run = nc.train(line, [0], [1], nc.SGD(0.25), 20, validation=([0], [0.75]), patience=patience)
    assert (run.epoch, len(run.history.loss)) == (2, epochs_run)
    assert run.predict([0]).tolist() == [0.75]


@pytest.mark.parametrize("target", [1, 1e200])
def test_a_tie_is_no_improvement_even_at_infinity(target):
    run = nc.train(NET, X, Y, nc.SGD(0), validation=([0], [target]), patience=3)
    assert (run.epoch, len(run.history.loss)) == (0, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"epochs": -1}, "epochs must be"),
        ({"epochs": 2.5}, "epochs must be"),
        ({"batch_size": 0}, "batch_size must be"),
        ({"batch_size": True}, "batch_size must be"),
        ({"l1": -1}, "l1 must be"),
        ({"l2": np.nan}, "l2 must be"),
        ({"patience": 3}, r"pass validation=\(X, y\)"),
        ({"patience": 0, "validation": HELD_OUT}, "patience must be"),
        ({"validation": 0.2}, "must be a pair"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        nc.train(NET, X, Y, **options)


@pytest.mark.parametrize("optimizer", ["adam", nc.Adam, 0.1, 0])
def test_an_optimizer_must_be_an_instance(optimizer):
    with pytest.raises(TypeError, match=r"like nc\.Adam\(\)"):
        nc.train(NET, X, Y, optimizer)


def test_a_data_set_serves_as_validation_data():
    data = nc.datasets.curve(n=50, noise=0.5, seed=1)
    given, expected = (nc.train(NET, X, Y, epochs=1, validation=v) for v in (data, HELD_OUT))
    assert given.history == expected.history


class TestProgressBar:
    @pytest.fixture(autouse=True)
    def each_epoch_takes_a_sixteenth_of_a_second(self, monkeypatch):
        clock = itertools.count(0, 1 / 16)
        monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: next(clock)))

    @pytest.mark.parametrize("options", [{"epochs": 30}, {"epochs": 60, "progress": False}])
    def test_it_stays_hidden(self, options, capsys):
        nc.train(NET, X, Y, **options)
        assert capsys.readouterr() == ("", "")

    def test_a_long_run_redraws_one_line_now_and_then(self, capsys):
        run = nc.train(NET, X, Y, epochs=60)
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert 3 < err.count("\r") < 12
        last = err.split("\r")[-1].rstrip()
        assert last == f"[{'#' * 20}] epoch 60/60, loss {run.history.loss[-1]:.4g}"

    def test_the_line_is_finished_before_an_error(self, capsys):
        with pytest.raises(nc.DivergenceError):
            nc.train(nc.Network([[[1]]], [[0]]), [1], [0], nc.SGD(0.53))
        assert capsys.readouterr().err.endswith("\n")


@pytest.mark.parametrize("seed", range(10))
def test_resuming_with_patience_never_returns_a_worse_network(seed):
    X_train, X_test, y_train, y_test = nc.datasets.split(*nc.datasets.moons(80, 0.3), seed=seed)
    options = {"validation": (X_test, y_test), "patience": 3, "seed": seed}
    net = nc.Network.random([2, 8, 1], output="sigmoid", seed=seed)
    first = nc.train(net, X_train, y_train, nc.Adam(0.05), **options).network
    second = nc.train(first, X_train, y_train, nc.Adam(0.3), **options).network
    assert nc.loss(second, X_test, y_test) <= nc.loss(first, X_test, y_test)


def test_validation_takes_no_more_memory_than_measuring_the_loss():
    net, rows = nc.Network.random([2, 256, 1]), np.ones((20_000, 2))
    trainer = nc.Trainer(net, rows[:2], [0, 1], validation=(rows, rows[:, 0]))
    tracemalloc.start()
    trainer.epoch()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8e6  # the hidden layer alone, for all the rows at once, takes 41 MB
    assert trainer.history.validation_loss == [
        pytest.approx(nc.loss(trainer.network, rows, rows[:, 0]))
    ]


@pytest.mark.parametrize("holder", [nc.train(NET, X, Y, epochs=1), nc.Trainer(NET, X, Y)])
@pytest.mark.parametrize(
    "use",
    [
        *(partial(f, X=X, y=Y) for f in (nc.loss, nc.accuracy, nc.backprop, nc.train)),
        baselines.from_network,
        storage.to_bytes,
        nc.datasets.Standardizer(X).fold_into,
    ],
)
def test_a_run_in_place_of_a_network_is_explained(holder, use):
    with pytest.raises(AttributeError, match=r"use its \.network"):
        use(holder)
