"""Labels go in as people write them, and come back the same."""

import numpy as np
import pandas as pd
import pytest

import nncourse as nc

LABELS = [
    ["Gentoo", "Adelie"],
    [-1, 1],
    [1, 2],
    [1, 0],
    [True, False],
    [-1.0, 1.0],
    [2.5, 1.5],
    [b"b", b"a"],
    [1, 2, 3],
    [2**53 + 1, 2**53, -5],
    ["10", "9", "nan"],
    ["é", "", "猫"],
]
CONTAINERS = {
    "list": list,
    "array": np.array,
    "objects": lambda y: np.array(y, dtype=object),
    "column": lambda y: np.array(y)[:, None],
    "series": lambda y: pd.Series(y, index=range(len(y), 0, -1)),
    "nullable": lambda y: pd.Series(y).convert_dtypes(),
    "categorical": lambda y: pd.Series(y, dtype="category"),
    "table": lambda y: pd.DataFrame({"label": y}),
}


def fit(y, n_outputs, **options):
    """Learn a label for each of the one-hot inputs."""
    X = np.eye(len(y))
    net = nc.Network.random([len(y), n_outputs], output="softmax" if n_outputs > 1 else "sigmoid")
    return nc.train(net, X, y, nc.Adam(0.5), epochs=10, **options), X


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_labels_are_predicted_as_given(labels, container):
    y = CONTAINERS[container](labels)
    for n_outputs in [1, 2] if len(labels) == 2 else [3]:
        run, X = fit(y, n_outputs)
        assert run.predict(X).shape == np.shape(y)
        assert run.predict(X).ravel().tolist() == labels
        assert nc.accuracy(run.network, X, y) == 1


@pytest.mark.parametrize("y", [[True, False], [2, 5], ["a", "b"], np.array(["a", "b"], "T")])
def test_the_kind_of_label_is_kept(y):
    run, X = fit(y, 1)
    assert [type(label) for label in run.predict(X).tolist()] == [type(label) for label in y]


def test_a_subset_of_the_classes_keeps_its_meaning():
    run, X = fit([1, 2, 3], 3, validation=(np.eye(3)[:2], [1, 2]))
    assert nc.accuracy(run.network, X[:2], [1, 2]) == 1
    assert run.history.validation_loss[-1] < 0.1
    again = nc.train(run.network, X[2:], [3], epochs=1)
    assert again.predict(X).tolist() == [1, 2, 3]


@pytest.mark.parametrize("measure", [nc.accuracy, nc.loss, nc.backprop])
@pytest.mark.parametrize("y", [[1, 2, 3], ["a", "b", "c"], [-1, 0, 1]], ids=str)
def test_a_network_without_classes_never_guesses_what_labels_mean(measure, y):
    net = nc.Network([np.eye(3)], [np.zeros(3)], output="softmax")
    with pytest.raises(ValueError, match=r"net\.classes = \["):
        measure(net, np.eye(3), y)


@pytest.mark.parametrize("rows", [[0, 1, 2], [1, 2], [2]])
def test_without_classes_labels_are_the_numbers_that_predict_gives(rows):
    net, X = nc.Network([np.eye(3)], [np.zeros(3)], output="softmax"), np.eye(3)[rows]
    assert net.predict(X).tolist() == rows
    assert nc.accuracy(net, X, rows) == 1
    assert nc.loss(net, X, rows) == pytest.approx(np.log(np.e + 2) - 1)


def test_gradients_can_be_checked_before_the_classes_are_known():
    assert nc.check_gradients(nc.Network.random([1, 1], output="sigmoid"), [1, 2], ["a", "b"])


def test_numbered_classes_may_be_absent():
    run, X = fit([0, 2], 3)
    assert run.network.classes.tolist() == [0, 1, 2]
    assert run.predict(X).tolist() == [0, 2]


def test_one_hot_rows_mean_the_same_as_labels():
    assert fit([2, 0, 1], 3)[0].history == fit(np.eye(3)[[2, 0, 1]], 3)[0].history


@pytest.mark.parametrize("container", CONTAINERS)
def test_fractions_are_probabilities_rather_than_labels(container):
    net = nc.Network([[[0]]], [[0]], output="sigmoid")
    g = nc.backprop(net, [0, 0], CONTAINERS[container]([0.25, 0.5]))
    assert g.deltas[-1].tolist() == [[0.125], [0]]


def test_classes_set_by_hand_keep_their_order():
    net = nc.Network([[[1]]], [[0]], output="sigmoid", classes=["yes", "no"])
    assert nc.train(net, [-1, 1], ["yes", "no"]).predict([-1, 1]).tolist() == ["yes", "no"]
    with pytest.raises(ValueError, match="has 2 classes"):
        net.classes = ["yes", "yes"]


@pytest.mark.parametrize(
    "y",
    [
        ["a", None, "b"],
        ["a", np.nan, "b"],
        [b"a", np.nan, b"b"],
        [0, np.nan, 1],
        [0, np.inf, 1],
        [0.2, np.nan, 0.7],
        np.array(["a", np.nan, "b"], np.dtypes.StringDType(na_object=np.nan)),
        pd.Series([0, None, 1], dtype="Int64"),
        pd.Series([True, None, False], dtype="boolean"),
        pd.Series(["a", None, "b"], dtype="string"),
        pd.Series(["a", None, "b"], dtype="category"),
    ],
)
def test_a_missing_label_is_located(y):
    with pytest.raises(ValueError, match="row 1"):
        fit(y, 1)


@pytest.mark.parametrize(
    ("y", "n_outputs", "message"),
    [
        (["a", "b", "c"], 1, 'Use 3 outputs with output="softmax"'),
        ([1, 2, 3, 4], 3, "4 different labels"),
        (["a", "a"], 1, "1 different label "),
        (["a", 1], 1, "mixes text and numbers"),
        ([[1, 0], [1]], 2, "rows of y are not all the same length"),
        ([[1, 0], [1, 1]], 2, "Row 1 of y .* sum to 1"),
        ([[1, 0], [2, -1]], 2, "between 0 and 1"),
        (np.eye(3), 2, r"\(3, 3\).*\(3, 2\)"),
        (np.ma.array([0, 1], mask=[0, 1]), 1, "masked"),
    ],
)
def test_unusable_labels_are_explained(y, n_outputs, message):
    with pytest.raises(ValueError, match=message):
        fit(y, n_outputs)


def test_an_unseen_label_is_named():
    with pytest.raises(ValueError, match="In the validation data: y has the label 'c'"):
        fit(["a", "b"], 1, validation=(np.eye(2), ["a", "c"]))


def test_text_is_not_a_regression_target():
    with pytest.raises(ValueError, match="'Adelie' in row 0"):
        nc.train(nc.Network.random([1, 1]), [0, 1], ["Adelie", "Gentoo"])
