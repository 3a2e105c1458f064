"""Columns' names follow the data through every step, and a table with other names is refused."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import nncourse as nc
from nncourse import baselines, storage
from nncourse import expressivity as ex
from nncourse.datasets import Standardizer, read_csv, split

PENGUINS = nc.datasets.penguins()
NAMES = PENGUINS.feature_names
TABLE, KINDS = pd.DataFrame(PENGUINS.X, columns=NAMES), pd.Series(PENGUINS.y)
MASS = TABLE[NAMES[3]]
CLASSIFIER = nc.Network.random([4, 8, 3], output="softmax")


def recipe(X, y, path):
    """The steps of docs/package.md. Returns each thing that takes a table of inputs."""
    X_train, _, y_train, _ = split(X, y, stratify=True)
    standardize = Standardizer(X_train)
    run = nc.train(CLASSIFIER, standardize(X_train), y_train, nc.Adam(0.05), epochs=5)
    standardize.fold_into(run.network).save(path)
    return standardize, standardize.inverse, run.predict, nc.Network.load(path)


@pytest.mark.parametrize("data", [(TABLE, KINDS), PENGUINS], ids=["DataFrame", "Dataset"])
def test_the_documented_path_ends_in_one_file_that_knows_its_columns(data, tmp_path):
    steps = recipe(*data, tmp_path / "net.npz")
    assert np.mean(steps[-1].predict(TABLE) == KINDS) > 0.97
    backwards = TABLE[NAMES[::-1]]
    for step in steps:
        np.testing.assert_array_equal(step(TABLE.iloc[0]), step(TABLE.to_numpy()[0]))
        for wrong in (backwards, backwards.iloc[0], PENGUINS.X[:, ::-1], PENGUINS.X[0, ::-1]):
            with pytest.raises(ValueError, match="Put them in that order"):
                step(wrong)
        with pytest.raises(ValueError, match="Select or rename"):
            step(TABLE.rename(columns=str.upper))


def test_a_second_file_with_its_columns_swapped_is_refused():
    first, second = (read_csv(top + b"\n1,2,3\n4,6,5\n", "y") for top in (b"a,b,y", b"b,a,y"))
    net = nc.Network.random([2, 1])
    with pytest.raises(ValueError, match=r"validation data: X has the columns \['b', 'a'\]"):
        nc.train(net, *first, validation=second)


@pytest.mark.parametrize(
    "make",
    [
        lambda X: baselines.polynomial(X, MASS, 1),
        lambda X: baselines.boost_stumps(X, MASS, 1),
        lambda X: baselines.from_network(Standardizer(X).fold_into(nc.Network.random([4, 2, 1]))),
        lambda X: nc.Neuron(TABLE.mean()),
        lambda X: nc.Neuron([1, 2, 3, 4], feature_names=NAMES),
    ],
)
def test_other_models_know_their_columns(make):
    model = make(Standardizer(TABLE)(TABLE))
    np.testing.assert_array_equal(model(TABLE), model(TABLE.to_numpy()))
    with pytest.raises(ValueError, match="Put them in that order"):
        model(TABLE[NAMES[::-1]])


def test_numbered_columns_may_stand_for_named_ones_but_not_be_reordered():
    numbered = pd.DataFrame(PENGUINS.X)
    np.testing.assert_array_equal(Standardizer(TABLE)(numbered), Standardizer(numbered)(TABLE))
    with pytest.raises(ValueError, match="Put them in that order"):
        Standardizer(numbered)(numbered[[1, 0, 2, 3]])


def test_a_model_of_one_column_refuses_another():
    with pytest.raises(ValueError, match=r"expected \['body_mass_g'\]"):
        Standardizer(MASS)(TABLE[NAMES[0]])


@pytest.mark.parametrize("output", ["softmax", "sigmoid", "identity"])
def test_reordered_targets_are_refused_even_after_saving(output):
    X_train, X_test, Y_train, Y_test = split(TABLE, pd.get_dummies(KINDS))
    run = nc.train(nc.Network.random([4, 3], output=output), X_train, Y_train, epochs=1)
    net = storage.from_bytes(storage.to_bytes(run.network))
    assert nc.loss(net, X_test, Y_test) == nc.loss(run.network, X_test, np.asarray(Y_test))
    for use in (nc.loss, nc.backprop, nc.train):
        with pytest.raises(ValueError, match=r"y has the columns \['Gentoo'"):
            use(net, TABLE, pd.get_dummies(KINDS).iloc[:, ::-1])


@pytest.mark.parametrize("prefix", [None, "kind"])
def test_one_hot_columns_must_follow_the_classes(prefix):
    net, Y = nc.train(CLASSIFIER, TABLE, KINDS, epochs=0).network, pd.get_dummies(KINDS, prefix)
    assert nc.loss(net, TABLE, Y) == nc.loss(net, TABLE, KINDS)
    with pytest.raises(ValueError, match="Put them in that order"):
        nc.loss(net, TABLE, Y.iloc[:, ::-1])


def test_training_does_not_recode_classes_that_one_hot_columns_have_fixed():
    net = nc.train(CLASSIFIER, TABLE, pd.get_dummies(KINDS).iloc[:, ::-1], epochs=0).network
    with pytest.raises(ValueError, match=r"net\.classes"):
        nc.train(net, TABLE, KINDS)


@pytest.mark.parametrize("use", [nc.loss, nc.train, lambda net, X, y: split(X, y)])
def test_targets_whose_rows_are_in_another_order_are_refused(use):
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        use(nc.Network.random([4, 1]), TABLE, MASS.sort_values())


@pytest.mark.parametrize(
    ("change", "columns"),
    [
        (lambda X: X[10:20], [0, 1, 2, 3]),
        (lambda X: X[X[:, 0] > 40], [0, 1, 2, 3]),
        (lambda X: X[:, [2, 0]], [2, 0]),
        (lambda X: X[..., 1:], [1, 2, 3]),
        (lambda X: X[np.ix_([5, 6], [3, 1])], [3, 1]),
        (lambda X: ((X - X.mean(axis=0)) / X.std(axis=0)).astype("float32").copy(), [0, 1, 2, 3]),
        (lambda X: pickle.loads(pickle.dumps(copy.deepcopy(copy.copy(X)))), [0, 1, 2, 3]),
        (lambda X: X[:, 0], None),
        (lambda X: X[[0, 1], [1, 0]], None),
        (lambda X: X[:4].T, None),
        (lambda X: X @ np.ones((4, 4)), None),
        (lambda X: X.reshape(-1, 2), None),
        (lambda X: X.max(), None),
    ],
)
def test_an_arrays_names_are_right_or_absent(change, columns):
    named, plain = change(PENGUINS.X), change(np.asarray(PENGUINS.X))
    np.testing.assert_array_equal(named, plain)
    assert repr(named) == repr(plain)
    assert getattr(named, "names", None) == (columns and [NAMES[k] for k in columns])


@pytest.mark.parametrize("prefix", ["", "kind_"])
def test_the_classes_advised_after_one_hot_training_are_in_the_columns_order(prefix):
    X, one_hot = Standardizer(TABLE)(TABLE), pd.get_dummies(KINDS).add_prefix(prefix)
    net = nc.train(CLASSIFIER, X, one_hot.iloc[:, [2, 0, 1]], nc.Adam(0.05), epochs=3).network
    with pytest.raises(ValueError, match=r"net.classes = \['Gentoo', 'Adelie', 'Chinstrap'\]"):
        nc.accuracy(net, X, KINDS)
    net.classes = ["Gentoo", "Adelie", "Chinstrap"]
    assert nc.accuracy(net, X, KINDS) > 0.95


def test_networks_made_from_another_keep_the_names_of_its_targets():
    values = pd.DataFrame({"up": [0, 1, 3], "down": [0, -1, -5]})
    net = ex.interpolant(values, [0, 1, 2])
    unnamed = nc.Network(net.weights, net.biases)
    for made in (
        net,
        ex.shallow(net, [(0, 2)]),
        ex.compose(net, ex.sawtooth(1)),
        ex.slice_through(net, [[0], [1]]),
        Standardizer([0, 1]).fold_into(unnamed, Standardizer(values)),
    ):
        with pytest.raises(ValueError, match="Put them in that order"):
            nc.loss(made, [0, 1, 2], values[["down", "up"]])


def test_networks_whose_names_do_not_meet_are_not_composed():
    inner = nc.Network([np.eye(2)], [[0, 0]], target_names=["a", "b"])
    outer = nc.Network([[[1, -1]]], [[0]], feature_names=["b", "a"])
    with pytest.raises(ValueError, match="Put them in that order"):
        ex.compose(outer, inner)
    outer.feature_names = ["a", "b"]
    assert ex.compose(outer, inner).predict([[5, 2]]) == [3]


def test_a_box_from_a_reordered_table_is_refused():
    net = nc.Network([[[1, 0]], [[1]]], [[-5], [0]], feature_names=["a", "b"])
    box = pd.DataFrame({"a": [0, 10], "b": [0, 1]}).agg(["min", "max"]).T
    assert ex.count_regions(net, box) == ex.count_regions(net, box.reset_index(drop=True)) == 2
    with pytest.raises(ValueError, match="Put them in that order"):
        ex.count_regions(net, box[::-1])
