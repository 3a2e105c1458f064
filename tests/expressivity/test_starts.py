"""The start from which chapters 6 and 8 compare networks."""

import numpy as np
import pytest

import nncourse as nc
from nncourse import expressivity as ex


@pytest.mark.parametrize("sizes", [[1, 1, 1], [1, 20, 1], [1, 7, 5, 5, 2]])
def test_each_part_of_the_interval_has_one_knot_and_the_output_is_zero(sizes):
    net = ex.spread_start(sizes, seed=3)
    knots = -net.biases[0] / net.weights[0][:, 0]
    assert np.histogram(knots, bins=sizes[1], range=(-1, 1))[0].tolist() == [1] * sizes[1]
    assert net.sizes == sizes
    assert not net(np.linspace(-1, 1, 9)).any()


def test_a_shallow_network_learns_four_waves_from_it():
    # From Network.random this error is near 0.07, which makes depth look better than it is.
    x = np.linspace(-1, 1, 256)
    y = np.sin(4 * np.pi * x)
    run = nc.train(ex.spread_start([1, 166, 1]), x, y, nc.Adam(0.01), epochs=400, batch_size=64)
    assert nc.loss(run.network, x, y) < 0.015


@pytest.mark.parametrize("sizes", [[2, 4, 1], [1, 1]])
def test_other_shapes_are_refused(sizes):
    with pytest.raises(ValueError, match="one input and a hidden layer"):
        ex.spread_start(sizes)
