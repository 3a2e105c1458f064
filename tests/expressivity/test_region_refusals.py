"""Bad input is named, and too large a count is refused early."""

import pickle
import tracemalloc

import numpy as np
import pytest

from nncourse import Network
from nncourse import expressivity as ex

SQUARE = [(-1, 1), (-1, 1)]
PLANE = Network.random([2, 8, 8, 1], bias_scale=0.5)

every_counter = pytest.mark.parametrize(
    "count", [ex.partition, ex.count_regions, ex.count_pieces, ex.find_regions]
)


@every_counter
@pytest.mark.parametrize(
    ("net", "box", "options", "message"),
    [
        (Network.random([2, 3, 3, 1], ["relu", "tanh"]), SQUARE, {}, 'layer 2 uses tanh.*"relu"'),
        (PLANE, [(0, 1), (2, 2)], {}, "is empty"),
        (PLANE, [(1, 0), (0, 1)], {}, "low < high"),
        (PLANE, [(0, 1)], {}, "one range for each input"),
        (PLANE, [(0, 1), (0,)], {}, "one range for each input"),
        (PLANE, [(0, 1), (0, np.nan)], {}, "nan"),
        (PLANE, None, {}, "one range for each input"),
        (PLANE, SQUARE, {"layers": 3}, "has 2 hidden layers"),
        (PLANE, SQUARE, {"layers": -1}, "layers must be a whole number"),
        (PLANE, SQUARE, {"limit": 0}, "limit must be a whole number"),
    ],
)
def test_bad_input(count, net, box, options, message):
    with pytest.raises(ValueError, match=message):
        count(net, box, **options)


def test_something_other_than_a_network():
    with pytest.raises(TypeError, match="Expected a Network, not a list"):
        ex.count_regions([2, 8, 1], SQUARE)


def test_weights_that_became_nan():
    net = PLANE.copy()
    net.weights[1][0, 0] = np.nan
    with pytest.raises(ValueError, match=r"weights\[1\].*NaN"):
        ex.partition(net, SQUARE)


def test_slopes_that_would_overflow():
    weights = [np.ones((16, 1)), *[np.ones((16, 16))] * 300, np.ones((1, 16))]
    with pytest.raises(ValueError, match="about to overflow"):
        ex.count_regions(Network(weights, [np.zeros(len(W)) for W in weights]), [(-1, 1)])


def test_only_one_input_has_a_graph():
    with pytest.raises(ValueError, match="corner_values"):
        _ = ex.partition(PLANE, SQUARE).graph


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[1, 2, 3]], "two points for a line"),
        ([[1, 2, 3], [1, 2, 3]], "the same"),
        ([[0.1, 0.2, 0.3], [0.2, 0.4, 0.6], [0.3, 0.6, 0.9]], "on one line"),
        ([[1, 2], [3, 4]], "shape"),
    ],
)
def test_points_that_fix_no_slice(points, message):
    with pytest.raises(ValueError, match=message):
        ex.slice_through(Network.random([3, 4, 1]), points)


@every_counter
@pytest.mark.parametrize(("net", "box"), [(PLANE, SQUARE), (ex.sawtooth(6), [(0, 1)])])
def test_the_limit_is_exact(count, net, box):
    n = ex.count_regions(net, box)
    count(net, box, limit=n)
    with pytest.raises(ex.TooManyRegionsError, match=f"more than {n - 1} regions") as caught:
        count(net, box, limit=n - 1)
    assert isinstance(caught.value, ValueError)
    assert pickle.loads(pickle.dumps(caught.value)).limit == n - 1


@pytest.mark.parametrize(
    ("net", "box", "limit", "megabytes"),
    [
        (ex.sawtooth(40), [(0, 1)], None, 600),
        (ex.compose(Network.random([1, 1000]), ex.sawtooth(40)), [(0, 1)], 200_000, 300),
        (Network.random([2, *[32] * 8, 1], bias_scale=0.1), SQUARE, 1000, 20),
        (Network.random([2, 5000, 1], bias_scale=0.5), SQUARE, 5000, 50),
    ],
    ids=["deep", "many outputs", "playground", "wide"],
)
def test_refusal_comes_before_memory_fills(net, box, limit, megabytes):
    tracemalloc.start()
    try:
        with pytest.raises(ex.TooManyRegionsError):
            ex.partition(net, box, limit=limit)
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()


def test_a_wider_network_gets_a_lower_default_limit(monkeypatch):
    monkeypatch.setattr("nncourse.expressivity.question.MOST_WORK", 256 * 50)
    net = Network.random([2, 16, 16, 1], bias_scale=0.5)
    with pytest.raises(ex.TooManyRegionsError, match="more than 50 regions"):
        ex.count_regions(net, SQUARE)
    assert ex.count_regions(net, SQUARE, limit=1000) > 50


@pytest.mark.parametrize("box", [[(0, 1)] * 3, [(0, 1), (0, np.inf)]])
def test_partition_points_to_what_takes_more(box):
    with pytest.raises(ValueError, match=r"Use slice_through.*find_regions"):
        ex.partition(Network.random([len(box), 4, 1]), box)


@pytest.mark.parametrize("d", [3, 8])
def test_the_limit_is_exact_with_more_inputs(d):
    net, box = Network.random([d, 4, 3, 1], bias_scale=0.5), [(-0.5, 0.5)] * d
    n = ex.count_regions(net, box)
    assert ex.count_regions(net, box, limit=n) == n
    with pytest.raises(ex.TooManyRegionsError, match="count_occupied"):
        ex.count_regions(net, box, limit=n - 1)


def test_too_many_dimensions():
    with pytest.raises(ex.TooManyRegionsError, match=r"at most 12 dimensions.*count_occupied"):
        ex.count_regions(Network.random([784, 64, 64, 10]), [(0, 1)] * 784)


@pytest.mark.parametrize(
    ("name", "amount", "error", "message"),
    [
        ("MOST_BYTES", 5000, ex.TooManyRegionsError, "too much memory"),
        ("MOST_STEPS", 1000, ex.TooManyRegionsError, "too much time"),
        ("MOST_PRODUCTS", 250, ex.PrecisionError, "within rounding error"),
    ],
)
def test_work_is_capped_until_the_limit_is_raised(name, amount, error, message, monkeypatch):
    net, box = ex.compose(ex.sawtooth(3), Network([[[1, 1, 1]]], [[0]])), [(0, 1)] * 3
    monkeypatch.setattr(f"nncourse.expressivity.general.budget.{name}", amount)
    with pytest.raises(error, match=f"{message}.*limit=2_000_000.*count_occupied"):
        ex.count_regions(net, box)
    assert ex.count_regions(net, box, limit=10**9) == 9


@pytest.mark.parametrize(
    ("X", "message"), [([[1, np.nan]], "NaN"), ([[1, 2, 3]], "shape"), ([[1e308] * 2], "overflows")]
)
def test_samples_that_cannot_be_placed(X, message):
    with pytest.raises(ValueError, match=message):
        ex.count_occupied(Network([[[2, 2]], [[1]]], [[0], [0]]), X)
