"""Counts with any number of inputs, against linear programming and published values."""

import json
import math
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import nncourse as nc
from expressivity import exact_regions as exact
from expressivity import linear_programs
from nncourse import Network
from nncourse import expressivity as ex

CASES = json.loads(Path(__file__).with_name("regions-many-inputs.json").read_text("utf-8"))
ALL = (-np.inf, np.inf)
RANGES = [(-1, 1), (0, 1), ALL, (0, np.inf), (-np.inf, 1)]


def one_layer(W, b):
    return Network([W, [np.arange(1, len(b) + 1)]], [b, [0]])


def patterns_at(net, X):
    z = net.forward(X).pre_activations[:-1]
    slopes = [g.negative_slope for g in net.activation_functions]
    return np.hstack([(v > 1e-14) | (slope == 1) for v, slope in zip(z, slopes, strict=True)])


def assert_regions(net, box, expected):
    regions = ex.find_regions(net, box)
    assert set(map(tuple, regions.patterns.tolist())) == expected
    assert ex.count_regions(net, box) == len(regions) == len(expected)
    low, high = np.transpose(box)
    assert ((low < regions.points) & (regions.points < high)).all()
    np.testing.assert_array_equal(patterns_at(net, regions.points), regions.patterns)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.parametrize("spread", [0, 3, 60])
def test_known_cases_however_their_units_and_inputs_are_rescaled(case, spread):
    net, rng = Network(case["weights"], case["biases"]), np.random.default_rng(spread)
    factors = [10 ** rng.uniform(-spread, spread, n) for n in net.sizes]
    weights = [W * factors[l + 1][:, None] / factors[l] for l, W in enumerate(net.weights)]
    biases = [b * factors[l + 1] for l, b in enumerate(net.biases)]
    box = np.array(case["box"]) * factors[0][:, None]
    assert ex.count_regions(Network(weights, biases), box) == case["regions"]


@pytest.mark.parametrize("d", [2, 3, 4, 5])
@pytest.mark.parametrize("mixed", [False, True])
def test_the_braid_and_shi_arrangements(d, mixed):
    W = np.array([a - b for a, b in combinations(np.eye(d), 2)])
    if mixed:  # a change of coordinates keeps the count, but leaves coincidences only to rounding
        W = W @ np.random.default_rng(d).normal(size=(d, d + 3))
    box, zeros = [ALL] * W.shape[1], np.zeros(len(W))
    assert ex.count_regions(one_layer(W, zeros), box) == math.factorial(d)
    shi = one_layer(np.vstack([W, W]), np.append(zeros, zeros - 1))
    assert ex.count_regions(shi, box) == ex.count_pieces(shi, box) == (d + 1) ** (d - 1)


@pytest.mark.parametrize(("d", "width", "count"), [(4, 8, 163), (2, 10, 56), (10, 8, 256)])
def test_a_random_layer_reaches_the_bound_by_formula_and_by_cutting(d, width, count):
    net, box = Network.random([d, width, 1], bias_scale=0.5), [ALL] * d
    assert ex.count_regions(net, box) == len(ex.find_regions(net, box)) == count


def test_formulas_apply_only_where_they_hold():
    wide = Network.random([784, 100, 10], bias_scale=0.1)
    assert ex.count_regions(wide, [(0, 1)] * 784) == 2**100
    assert ex.count_regions(Network.random([13, 16, 1], bias_scale=1), [ALL] * 13) == 2**16 - 137
    # Planes through one point make 2 * (C(7, 0) + ... + C(7, 3)) cones (Cover, 1965).
    assert ex.count_regions(Network.random([4, 8, 1]), [ALL] * 4) == 128
    corner = one_layer(np.eye(3), [0, 0, -0.5])
    assert ex.count_regions(corner, [(0, 1)] * 3) == 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("d", [1, 2, 3, 4, 8])
@pytest.mark.parametrize("kind", exact.KINDS)
def test_awkward_networks_against_fractions(kind, d, seed):
    net = exact.awkward_network(kind, d, seed, widest=4 if d < 8 else 3, deepest=2)
    chosen = np.random.default_rng([d, seed]).integers(len(RANGES), size=d) if seed else [0] * d
    box = [RANGES[i] for i in chosen]
    assert_regions(net, box, linear_programs.patterns(net, box))


@pytest.mark.parametrize("box", [[ALL] * 4, [(-2, 2)] * 4])
def test_a_trained_network_against_scipy(box):
    X, species = nc.datasets.penguins()
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    net = nc.train(Network.random([4, 4, 3, 3], output="softmax"), X, species, epochs=20).network
    assert_regions(net, box, linear_programs.patterns(net, box, linear_programs.feasible_by_scipy))


@pytest.mark.parametrize("ends", [(-0.2, 0.2), (0, 1), (0, np.inf)])
def test_many_inputs_and_a_narrow_first_layer_against_scipy(ends):
    net, box = Network.random([40, 3, 3, 1], seed=1, bias_scale=0.5), [ends] * 40
    assert_regions(net, box, linear_programs.patterns(net, box, linear_programs.feasible_by_scipy))


def test_planes_that_only_touch_a_box_with_many_inputs():
    net = one_layer(np.ones((4, 20)), [0, -10, -19, -20])
    assert ex.count_regions(net, [(0, 1)] * 20) == 3


def test_a_first_layer_of_low_rank_counts_as_its_few_inputs_do():
    small = Network.random([3, 9, 5, 1], bias_scale=0.5)
    mixing = Network([np.random.default_rng(0).normal(size=(3, 200))], [np.zeros(3)])
    large = ex.compose(small, mixing)
    assert ex.count_regions(large, [ALL] * 200) == ex.count_regions(small, [ALL] * 3) > 130


@pytest.mark.parametrize(("d", "width", "depth"), [(2, 3, 3), (3, 3, 2), (4, 5, 1), (8, 3, 1)])
def test_folds_with_rounded_knots_along_every_axis(d, width, depth):
    turns = np.append(width, 2 * width * (-1.0) ** np.arange(1, width))
    weights = [np.kron(np.eye(d), W) for W in (np.ones((width, 1)), turns[None])]
    net = fold = Network(weights, [np.tile(-np.arange(width) / width, d), np.zeros(d)])
    for _ in range(depth - 1):
        net = ex.compose(fold, net)
    if d == 8:  # fold three axes, and ignore the rest
        net.weights[0][3 * width :] = 0
    assert ex.count_regions(net, [(0, 1)] * d) == width ** (depth * (3 if d == 8 else d))


@pytest.mark.parametrize("kind", exact.KINDS)
def test_an_unused_input_changes_neither_regions_nor_pieces(kind):
    flat = exact.awkward_network(kind, 2, seed=5)
    net = ex.compose(flat, Network([np.eye(2, 3)], [np.zeros(2)]))
    cells, box = exact.regions(flat, [(-2, 2)] * 2), [(-2, 2)] * 3
    assert ex.count_regions(net, box) == len(cells)
    assert ex.count_pieces(net, box) == exact.n_pieces(cells)


@pytest.mark.parametrize("box", [[ALL] * 3, [(1, np.inf)] * 3, [(2, 3)] * 30])
def test_networks_with_nothing_to_switch(box):
    d = len(box)
    for net in (Network.random([d, 2]), one_layer(np.zeros((2, d)), [1, 0])):
        regions = ex.find_regions(net, box)
        assert len(regions) == ex.count_regions(net, box) == ex.count_pieces(net, [ALL] * d) == 1
        assert (regions.points > np.transpose(box)[0]).all()


def test_occupied_regions_are_the_distinct_patterns_of_the_samples():
    net = Network.random([30, 6, 5, 2], "leaky_relu", bias_scale=0.5)
    X = np.random.default_rng(0).normal(size=(20_000, 30))
    patterns = patterns_at(net, X)
    assert ex.count_occupied(net, X) == len(np.unique(patterns, axis=0))
    assert ex.count_occupied(net, X, layers=1) == len(np.unique(patterns[:, :6], axis=0))
    assert ex.count_occupied(net, X, layers=0) == 1


@pytest.mark.parametrize("kind", ["integer", "leaky", "mixed"])
@pytest.mark.parametrize("seed", range(5))
def test_samples_on_borders_occupy_no_new_regions(kind, seed):
    net = exact.awkward_network(kind, 2, seed)
    regions, grid = ex.find_regions(net, [ALL] * 2), np.mgrid[-2:3, -2:3].reshape(2, -1).T
    # Short binary fractions keep the forward pass exact.
    X = np.vstack([grid, regions.points.astype(np.float32)])
    assert ex.count_occupied(net, X) == len(regions)


def test_sifting_in_whole_numbers_alone_finds_the_regions_that_cutting_does(monkeypatch):
    """Newton's method nearly always succeeds, so its fallback needs a test of its own."""
    net = Network.random([3, 4, 3, 1], dtype="float32", bias_scale=0.5)
    box = [(-1, 1), (0, np.inf), (-0.5, 2)]
    cut = ex.find_regions(net, box)
    monkeypatch.setattr("nncourse.expressivity.regions.FEW_SIDES", 0)
    monkeypatch.setattr("nncourse.expressivity.general.sifting.NEWTON_STEPS", 0)
    sifted = ex.find_regions(net, box)
    assert sorted(sifted.patterns.tolist()) == sorted(cut.patterns.tolist())
    low, high = np.transpose(box)
    assert ((low < sifted.points) & (sifted.points < high)).all()
    hidden = net.copy("float64").forward(sifted.points).pre_activations[:-1]
    assert np.array_equal(np.hstack(hidden) > 0, sifted.patterns)
