"""Regions that floating point alone would lose, and the rule for rounded weights."""

import numpy as np
import pytest

from expressivity import exact_regions as exact
from nncourse import Network
from nncourse import expressivity as ex
from nncourse.activations import leaky_relu_with


def one_layer(W, b):
    return Network([W, [np.arange(1, len(b) + 1)]], [b, [0]])


def counts(net, box):
    return {ex.count_regions(net, box), len(ex.find_regions(net, box)), ex.count_pieces(net, box)}


@pytest.mark.parametrize(("depth", "seed", "size"), [(8, 10, 1), (10, 3, 1), (12, 4, 1e9)])
def test_thin_deep_leaky_networks(depth, seed, size):
    net, box = Network.random([2, *[2] * depth, 1], "leaky_relu", seed=seed), [(-size, size)] * 2
    expected, cells = exact.regions(net, box), ex.partition(net, box)
    assert ex.count_regions(net, box) == len(cells) == len(expected)
    assert set(map(tuple, cells.patterns.tolist())) == {pattern for _, pattern, _ in expected}
    assert cells.n_pieces == exact.n_pieces(expected)
    assert len(cells.cuts) == len(exact.neighbours([corners for corners, _, _ in expected]))
    assert cells.areas.sum() == pytest.approx(4 * size**2)


@pytest.mark.parametrize("size", [1e13, 1e17, 1e100, np.inf])
@pytest.mark.parametrize("weight", [1, 0.1])
@pytest.mark.parametrize("d", [2, 3])
def test_a_strip_across_a_huge_box(size, weight, d):
    assert counts(one_layer(np.full((2, d), weight), [0, -1]), [(-size, size)] * d) == {3}


def test_a_partition_with_a_thin_strip_can_still_be_drawn():
    net = Network([[[1, 1], [1, 1]], [[1, 2]]], [[0, -1], [-3e13]])
    cells = ex.partition(net, [(-1e13, 1e13)] * 2)
    assert sorted(cells.cuts.sum(axis=2).tolist()) == [[0, 0], [1, 1]]
    assert cells.cut_layers.tolist() == [1, 1]
    assert sorted(cells.slopes[:, 0, 0]) == [0, 1, 3]
    assert cells.decision_boundary.sum(axis=2) == pytest.approx(np.full((1, 2), 1e13))


@pytest.mark.parametrize("box", [(0, 2), (-np.inf, np.inf)])
def test_knots_that_differ_by_less_than_floating_point_can_show(box):
    n = 2**30
    net = one_layer([[n], [n + 1]], [-n - 1, -n - 2])
    assert counts(net, [box]) == {3}
    assert ex.partition(net, [box]).patterns.tolist() == [[0, 0], [0, 1], [1, 1]]
    with pytest.raises(ex.PrecisionError, match="1 of the 3 regions are too thin"):
        _ = ex.find_regions(net, [box]).points


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize(("knot", "count"), [(0.1 + 0.2, 2), (0.3 + 1e-14, 3)])
def test_only_the_last_digits_count_as_rounding(d, knot, count):
    assert counts(one_layer(np.ones((2, d)), [-0.3, -knot]), [(0, 1)] * d) == {count}


@pytest.mark.parametrize("d", [1, 2, 3])
def test_a_rounded_side_or_leak_leaves_no_sliver(d):
    box = [(1 / 3, 1)] * d
    assert counts(one_layer(3 * np.eye(1, d), [-1]), box) == {1}
    # The second layer's 10 * leaky(-x) + 1 is meant to reach zero just at the side x = 1.
    net = Network([-np.eye(1, d), [[10]], [[1]]], [[0], [1], [0]], leaky_relu_with(0.1))
    assert counts(net, box) == {1}


def test_a_cut_whose_terms_underflow():
    # After the leaks the signal is 1e-400 of what it was, and it still switches the last unit.
    weights = [[[1], [1]], *[np.eye(2)] * 3, [[1, -2]], [[1]]]
    biases = [[-3, -2], *[[0, 0]] * 3, [0], [0]]
    net = Network(weights, biases, leaky_relu_with(1e-100))
    assert ex.count_regions(net, [(0, 1.5)]) == 2


@pytest.mark.parametrize(("n", "end", "deeper"), [(100_000, 40, False), (1000, 28, True)])
def test_a_flattening_curve_keeps_its_faint_bends(n, end, deeper):
    net = ex.interpolant(lambda x: np.exp(-x), np.linspace(0, end, n + 1))
    assert np.count_nonzero(net.weights[1]) == n
    if deeper:  # one more unit, which is always on
        net = ex.compose(Network([[[1]], [[2]]], [[1], [0]]), net)
    assert ex.count_pieces(net, [(0, end)]) == n


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("width", [4, 40])
@pytest.mark.parametrize("seed", range(3))
def test_digits_lost_in_one_layer_make_no_slivers_in_a_later_one(d, width, seed):
    # Each unit adds a large number to x and later takes it away, so all are meant to switch at 0.5.
    rng, same = np.random.default_rng(seed), np.eye(width)
    gain, offset = rng.uniform(1, 2, (width, 1)), rng.uniform(1e6, 2e6, width)
    weights = [gain * np.eye(1, d), same / gain, same, same, np.ones((1, width))]
    biases = [offset, 3 - offset / gain[:, 0], np.ones(width), np.full(width, -4.5), [0]]
    assert counts(Network(weights, biases), [(-2, 2)] * d) == {2}
