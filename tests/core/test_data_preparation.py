"""Splitting and standardising."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

import nncourse as nc
from nncourse.datasets import Standardizer, penguins, split


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_a_split_uses_every_row_once_with_its_own_label(seed, stratify):
    rng = np.random.default_rng(seed)
    n, fraction = rng.integers(10, 100), rng.uniform(0.1, 0.9)
    y = rng.choice(list("abc"), n, p=[0.7, 0.2, 0.1])
    X_train, X_test, y_train, y_test = split(np.arange(n), y, fraction, seed, stratify)
    rows = np.concatenate([X_train, X_test])[:, 0].astype(int)
    assert sorted(rows) == list(range(n))
    assert y[rows].tolist() == [*y_train, *y_test]
    assert len(y_test) == round(n * fraction)
    if stratify:
        assert all(abs(np.sum(y_test == c) - np.mean(y == c) * len(y_test)) < 1 for c in "abc")


def test_the_seed_decides_the_split():
    first, again, other = (split(range(40), range(40), seed=s)[3].tolist() for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize(
    "y", [np.eye(2)[[0, 1] * 4], [["a"], ["b"]] * 4, pd.Series(list("ab") * 4, dtype="category")]
)
def test_targets_keep_their_form(y, stratify):
    assert split(range(8), y, stratify=stratify)[3].shape == (2, *np.shape(y)[1:])


@pytest.mark.parametrize(
    ("y", "fraction", "message"),
    [
        ([0, 1, 0], 0.5, r"\(4, 1\) and y \(3,\)"),
        ([0, 1, None, 1], 0.5, "row 2"),
        ([[0, 1], [0, np.nan], [0, 1], [0, 1]], 0.5, "row 1, column 1"),
        ([0, 1, 0, 1], 0.01, "one part empty"),
        ([0, 1, 0, 1], 25, "less than 1"),
    ],
)
def test_an_impossible_split_is_explained(y, fraction, message):
    with pytest.raises(ValueError, match=message):
        split(range(4), y, fraction)


def test_standardising_matches_scikit_learn_and_can_be_undone():
    X_train, X_test, _, _ = split(*penguins())
    standardize = Standardizer(X_train)
    np.testing.assert_allclose(standardize(X_test), StandardScaler().fit(X_train).transform(X_test))
    np.testing.assert_allclose(standardize.inverse(standardize(X_test)), X_test)


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e200, 0), (1, 1e9)])
def test_standardising_works_at_any_scale(scale, shift):
    X = np.array([1, 3]) * scale + shift
    np.testing.assert_allclose(Standardizer(X)(X), [[-1], [1]], rtol=1e-6)


@pytest.mark.parametrize("value", [0, 0.1, -1e30])
def test_a_constant_column_becomes_zero(value):
    standardize = Standardizer([value] * 7)
    assert (standardize([value]).item(), standardize.scale.item()) == (0, 1)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical])
def test_stratify_may_give_the_groups(form):
    X, y = penguins()
    expected = split(X, y, stratify=True)[1]
    np.testing.assert_array_equal(split(X, y, stratify=form(y))[1], expected)
    np.testing.assert_array_equal(split(X, X[:, 0], stratify=form(y))[1], expected)
    with pytest.raises(ValueError, match="stratify has 5 rows"):
        split(X, y, stratify=form(y[:5]))


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("sizes", [[3, 2], [3, 5, 2]])
def test_a_folded_network_does_the_scaling_itself(sizes, dtype):
    rng = np.random.default_rng(0)
    X = rng.normal([1e9, 0, 7], [10, 1e-6, 0], (20, 3))
    standardize, targets = Standardizer(X), Standardizer(rng.normal(500, [1, 90], (20, 2)))
    net = nc.Network.random(sizes, "tanh", dtype=dtype, bias_scale=1)
    outputs = net(standardize(X))
    np.testing.assert_allclose(standardize.fold_into(net)(X), outputs, atol=1e-5)
    both = standardize.fold_into(net, targets)
    np.testing.assert_allclose(both(X), targets.inverse(outputs), rtol=1e-6)


def test_folding_into_the_wrong_network_is_refused():
    standardize = Standardizer(pd.DataFrame(np.eye(2), columns=["a", "b"]))
    with pytest.raises(ValueError, match="3 inputs, but the Standardizer 2"):
        standardize.fold_into(nc.Network.random([3, 1]))
    with pytest.raises(ValueError, match=r"expected \['b', 'a'\]"):
        standardize.fold_into(nc.Network([[[1, 2]]], [[0]], feature_names=["b", "a"]))
    with pytest.raises(ValueError, match="classifier"):
        standardize.fold_into(nc.Network.random([2, 2], output="softmax"), standardize)
