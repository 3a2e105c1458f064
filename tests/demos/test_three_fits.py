"""The three-fits demo's models and numbers, against direct calculations."""

import numpy as np
import pytest

import nncourse as nc
from nncourse import baselines, demos
from nncourse.demos.gallery.three_fits import MOST_TERMS, SHAPES, fits, training_data


def test_the_read_out_gives_the_held_out_error():
    demo = demos.create("three-fits")
    demo.shape, demo.basis, demo.terms = "sine", "polynomial", 3
    (X, y), (X_test, y_test) = training_data("sine"), nc.datasets.curve("sine", 1000, seed=1)
    errors = np.polyval(np.polyfit(X[:, 0], y, 3), X_test[:, 0]) - y_test
    assert f"{np.sqrt(np.mean(errors**2)):.3f} for the polynomial" in demo.draw().text


@pytest.mark.parametrize(
    ("method", "boost"), [("hinges", baselines.boost_relus), ("steps", baselines.boost_stumps)]
)
def test_a_shortened_boosted_fit_is_the_fit_that_stops_there(method, boost):
    X, y = training_data("bump")
    shown, direct = fits("bump", method)[4].model, boost(X, y, 5)
    assert np.allclose(shown(X), direct(X))
    assert shown.n_parameters == direct.n_parameters


@pytest.mark.parametrize("shape", SHAPES)
def test_the_saved_networks_fit_these_data_better_than_boosted_hinges(shape):
    X, y = training_data(shape)
    for M in range(2, MOST_TERMS + 1):
        network, boosted = (fits(shape, method)[M - 1].model for method in ("network", "hinges"))
        assert (len(network.basis), network.n_parameters) == (M, 3 * M + 1)
        assert np.mean((network(X) - y) ** 2) < np.mean((boosted(X) - y) ** 2)


def test_each_family_wins_somewhere():
    def winner(shape, M):
        methods = ["spline", "polynomial", "hinges", "steps", "network"]
        return min(methods, key=lambda method: fits(shape, method)[M - 1].error)

    assert winner("bump", 4) == "network"
    assert winner("step", 1) == "steps"
    assert winner("sine", 5) == "polynomial"


def test_the_answers_to_the_things_to_try():
    def good_sizes(method):
        return [M for M, fit in enumerate(fits("bump", method), start=1) if fit.error < 0.15]

    def steepest(method):
        terms = fits("bump", method)[3].model.terms(np.linspace(-1, 1, 101))
        return np.abs(np.diff(terms, axis=0)).max()

    assert good_sizes("network")[0] == 3
    assert good_sizes("spline")[:2] == [6, 8]
    assert good_sizes("hinges") == []
    assert fits("bump", "spline")[3].error > 1.2 * fits("bump", "spline")[2].error
    assert steepest("network") > 3 * steepest("hinges")
