"""Seeded networks, compared with the reference in exact arithmetic."""

import numpy as np
import pytest

from expressivity import exact_regions as exact
from nncourse import Network
from nncourse import expressivity as ex
from nncourse.activations import leaky_relu_with
from nncourse.expressivity import rounding
from nncourse.expressivity.quick import polygons

BOXES = [[(-2, 2), (-2, 2)], [(0, 1), (-1, 3)], [(-1e6, 1e6)] * 2, [(-1e-9, 1e-9), (-3, 1)]]


def length(segments):
    return np.linalg.norm(segments[:, 0] - segments[:, 1], axis=1).sum()


def assert_matches_reference(net, box):
    cells, expected = ex.partition(net, box), exact.regions(net, box)
    assert ex.count_regions(net, box) == len(cells) == len(expected)
    assert cells.n_pieces == exact.n_pieces(expected)

    found = {tuple(cell.pattern.tolist()): cell for cell in cells}
    assert set(found) == {pattern for _, pattern, _ in expected}
    for corners, pattern, functions in expected:
        cell, corners = found[pattern], np.array(corners, dtype=float)
        assert cell.corners.shape == corners.shape
        gaps = np.abs(cell.corners[:, None] - corners) / np.ptp(box, axis=1)
        assert gaps.max(axis=2).min(axis=0).max() < 1e-9
        ours = np.column_stack([cell.slope, cell.intercept])
        np.testing.assert_allclose(ours, np.array(functions, dtype=float), atol=1e-11)

    boundary = exact.decision_boundary(expected)
    if len(box) == 1:
        np.testing.assert_allclose(cells.decision_boundary, np.sort(boundary.ravel()), atol=1e-11)
    else:
        np.testing.assert_allclose(length(cells.decision_boundary), length(boundary))
        assert len(cells.cuts) == len(exact.neighbours([corners for corners, _, _ in expected]))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("n_inputs", [1, 2])
@pytest.mark.parametrize("kind", exact.KINDS)
def test_small_networks(kind, n_inputs, seed):
    net = exact.awkward_network(kind, n_inputs, seed)
    assert_matches_reference(net, BOXES[seed % 4][:n_inputs])


@pytest.mark.parametrize("kind", exact.KINDS)
def test_deep_networks_in_many_small_blocks(kind, monkeypatch):
    monkeypatch.setattr(rounding, "BLOCK", 64)
    monkeypatch.setattr(polygons, "MOST_TESTS", 16)
    for n_inputs in (1, 2):
        net = exact.awkward_network(kind, n_inputs, seed=1, widest=4, deepest=8)
        assert_matches_reference(net, BOXES[0][:n_inputs])


@pytest.mark.parametrize("slope", [0, 0.25, -1])
def test_a_wide_first_layer_with_one_input(slope):
    rng = np.random.default_rng(0)
    weights = [rng.integers(-3, 4, shape) for shape in [(50, 1), (3, 50), (2, 3)]]
    biases = [rng.integers(-4, 5, len(W)) for W in weights]
    assert_matches_reference(Network(weights, biases, leaky_relu_with(slope)), [(-3, 3)])


@pytest.mark.parametrize("cancelling", [False, True])
@pytest.mark.parametrize("box", [[(-0.1, 0.1)], [(0.2, 0.3), (0.1, 0.2)]])
def test_two_wide_layers(box, cancelling):
    net = Network.random([len(box), 34, 34, 1], seed=3, bias_scale=0.5)
    if cancelling:  # unit 0 of the second layer is zero everywhere, but only up to rounding
        (W, V, _), (b, c, _) = net.weights, net.biases
        W[:3], b[:3] = np.outer([1, 1, 2], W[0]), [4, 4, 8]
        V[0], c[0] = 0, 0
        V[0, :3] = 0.375, 0.875, -0.625
    assert_matches_reference(net, box)


def test_single_precision_weights_are_taken_exactly():
    net = Network.random([2, 5, 5, 1], dtype="float32", bias_scale=0.5)
    assert_matches_reference(net, BOXES[0])


@pytest.mark.parametrize(("width", "depth", "seed"), [(3, 6, 43), (3, 7, 139)])
def test_hair_thin_cells_between_nearly_parallel_cuts(width, depth, seed):
    net = Network.random([2, *[width] * depth, 1], "leaky_relu", seed=seed, bias_scale=0.5)
    for b in net.biases[1:]:
        b[:] = 0
    cells, expected = ex.partition(net, BOXES[0]), exact.regions(net, BOXES[0])
    assert (len(cells), cells.n_pieces) == (len(expected), exact.n_pieces(expected))
