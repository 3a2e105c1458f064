"""Every entry point takes the same inputs, refuses the same ones, and changes none."""

import numpy as np
import pandas as pd
import pytest

import nncourse as nc

ROWS, TARGETS = [[1, 0], [0, 1], [1, 1]], [1, 2, 4]
NET = nc.Network.random([2, 3, 1], "tanh")
CALLS = {
    "neuron": nc.Neuron([1, 2]),
    "network": NET,
    "forward": lambda X: NET.forward(X).activations[-1],
    "features": NET.features,
    "predict": NET.predict,
    "loss": lambda X: nc.loss(NET, X, TARGETS),
    "backprop": lambda X: nc.backprop(NET, X, TARGETS).weights[0],
    "check": lambda X: nc.check_gradients(NET, X, TARGETS).measured,
    "train": lambda X: nc.train(NET, X, TARGETS, epochs=2).history.loss,
    "validation": lambda X: (
        nc.train(NET, ROWS, TARGETS, epochs=1, validation=(X, TARGETS)).history.validation_loss
    ),
    "standardizer": nc.datasets.Standardizer(ROWS),
}
TABLE = pd.DataFrame(ROWS, columns=["a", "b"])
GOOD = [
    ROWS,
    tuple(map(tuple, ROWS)),
    *(np.array(ROWS, dtype) for dtype in ("uint8", "int32", bool, "float16", ">f8", object)),
    np.asfortranarray(ROWS, float),
    np.ma.array(ROWS),
    *(TABLE.astype(dtype) for dtype in (int, "Int64", "Float32", "boolean", "category")),
    TABLE.astype({"a": bool, "b": "Int8"}),
]


def with_entry(value):
    return [[1, 0], [0, 1], [1, value]]


BAD = [
    (with_entry(np.nan), "NaN in row 2, column 1"),
    (with_entry(-np.inf), "-inf in row 2, column 1"),
    (with_entry(None), "None in row 2, column 1"),
    (with_entry("tall"), "'tall' in row 2, column 1"),
    (with_entry(10**400), "in row 2, column 1"),
    (with_entry(1j), "real numbers"),
    (pd.DataFrame(with_entry(None), dtype="Int64"), "in row 2, column 1"),
    (np.ma.masked_equal(with_entry(9), 9), "masked"),
    (np.array(ROWS, "datetime64[D]"), "real numbers"),
    ([[1, 0], [0, 1], [1]], "not all the same length"),
    ([], "no rows"),
    (np.empty((0, 2)), r"no rows.*\(0, 2\)"),
    (np.empty((3, 0)), r"no columns.*\(3, 0\)"),
    (np.ones((3, 5)), r"\(3, 5\).*\(3, 2\)"),
    (np.ones((3, 2, 1)), r"\(3, 2, 1\).*\(3, 2\)"),
    ([1, 2, 3], r"\(3,\).*\(1, 2\)"),
]


@pytest.mark.parametrize("name", CALLS)
def test_every_form_of_the_same_numbers_gives_the_same_result(name):
    X = np.array(ROWS, float)
    X.flags.writeable = False
    expected = CALLS[name](X)
    for form in GOOD:
        np.testing.assert_array_equal(CALLS[name](form), expected)


@pytest.mark.parametrize(("X", "message"), BAD)
def test_bad_inputs_are_explained_everywhere(X, message):
    for call in CALLS.values():
        with pytest.raises(ValueError, match=message):
            call(X)


def test_a_number_too_large_for_float32_is_located():
    with pytest.raises(ValueError, match=r"row 2, column 1 .* finite float32"):
        NET.copy("float32")(with_entry(1e60))


@pytest.mark.parametrize("function", [nc.loss, nc.backprop, nc.check_gradients, nc.train])
@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([1, np.nan, 2], "NaN in row 1"),
        (pd.Series([1, None, 2], dtype="Float64"), "in row 1"),
        ([1, 2], r"\(2,\).*\(3, 1\)"),
        ([[1, 2, 3]], r"\(1, 3\).*\(3, 1\)"),
        (1, r"\(1,\).*\(3, 1\)"),
    ],
)
def test_bad_targets_are_explained(function, y, message):
    with pytest.raises(ValueError, match=message):
        function(NET, ROWS, y)


def test_columns_in_another_order_are_refused():
    run = nc.train(NET, TABLE, TARGETS, epochs=1)
    for call in (run.predict, nc.datasets.Standardizer(TABLE)):
        np.testing.assert_array_equal(call(TABLE), call(ROWS))
        with pytest.raises(ValueError, match=r"\['b', 'a'\].*\['a', 'b'\]"):
            call(TABLE[["b", "a"]])


def test_networks_share_no_memory_with_what_they_were_made_from():
    W, b, classes = np.ones((1, 2)), np.ones(1), np.array([3, 4])
    net = nc.Network([W], [b], output="sigmoid", classes=classes)
    others = [net.copy(), nc.train(net, ROWS, [3, 4, 4], epochs=0).network]
    for array in (net.weights[0], net.biases[0], net.classes):
        array *= 0
    assert (W.tolist(), b.tolist(), classes.tolist()) == ([[1, 1]], [1], [3, 4])
    for other in others:
        assert other.weights[0].all() and other.biases[0].all() and other.classes.all()


def test_a_forward_pass_shares_no_memory_with_the_inputs_or_itself():
    X = np.array(ROWS, float)
    forward = nc.Network.random([2, 2, 2], "identity").forward(X)
    arrays = [X, *forward.pre_activations, *forward.activations]
    assert not any(np.shares_memory(a, b) for i, a in enumerate(arrays) for b in arrays[:i])


def test_the_starting_network_is_left_untouched():
    net = nc.Network.random([2, 3, 1], output="sigmoid")
    before = net(ROWS)
    for function in (nc.train, nc.backprop, nc.check_gradients):
        function(net, TABLE, [0, 1, 0])
    np.testing.assert_array_equal(net(ROWS), before)
    assert net.classes is net.feature_names is None


def test_later_edits_to_the_data_do_not_reach_a_trainer():
    X, y = np.array(ROWS, float), np.array(TARGETS, float)
    expected = nc.train(NET, X, y, epochs=1, validation=(X, y)).history
    trainer = nc.Trainer(NET, X, y, validation=(X, y))
    X[:], y[:] = 0, 0
    trainer.epoch()
    assert trainer.history == expected
