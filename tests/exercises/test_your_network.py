"""The thread of exercises in which learners build, train and inspect a network of their own."""

import inspect
from itertools import combinations

import numpy as np
import pytest

import nncourse as nc
from exercises import other_answers
from nncourse import exercises
from nncourse import expressivity as ex

THREAD = [e for e in map(exercises.get, exercises.names()) if e.title.startswith("Your network")]
IMPORTS = "import itertools\nimport numpy as np\nimport nncourse as nc\n"
SOLUTIONS = {e.name: e.solution for e in THREAD}
OTHERS = {
    e.name: IMPORTS + inspect.getsource(getattr(other_answers, e.function_name)) for e in THREAD
}
RELU = "def relu(z):\n    return z * (z > 0)\n"
RELU_TITLE = '"Your network, part 2: the ReLU"'
SUM = exercises.get("sum-of-relus").solution


def chained(answers):
    namespace = {}
    for source in answers.values():
        exec(source, namespace)
    return namespace


def test_the_parts_are_numbered_in_order_and_lead_to_the_regions_and_the_digits():
    for number, exercise in enumerate(THREAD, start=1):
        assert exercise.title.startswith(f"Your network, part {number}: ")
    ends = ["penguin-regions", "train-on-digits"]
    assert {n for end in ends for n in (end, *exercises.get(end).uses)} == set(SOLUTIONS)
    assert THREAD[-1].name == ends[-1]


@pytest.mark.parametrize("answers", [SOLUTIONS, OTHERS], ids=["solutions", "other answers"])
@pytest.mark.parametrize("seed", range(3))
def test_the_chain_learns_penguins_and_counts_the_same_regions_as_the_package(answers, seed):
    X, species = nc.datasets.penguins()
    labels = np.unique(species, return_inverse=True)[1]
    X, X_test, labels, labels_test = nc.datasets.split(X, labels, seed=seed)

    finale = chained(answers)["penguin_regions"]
    weights, biases, counts = finale(X, labels, np.random.default_rng(seed))

    net, scale = nc.Network(weights, biases), nc.datasets.Standardizer(X)
    assert np.mean(net(scale(X_test)).argmax(axis=1) == labels_test) >= 0.94
    paths = combinations([scale(X)[labels == c].mean(axis=0) for c in range(3)], 2)
    assert list(counts) == [ex.count_regions(ex.slice_through(net, p), [(0, 1)]) for p in paths]
    assert 1 < max(counts) < 25  # nearer the number of units than the best case, as the text hints


@pytest.mark.parametrize("seed", range(20))
def test_gradients_and_counts_agree_with_the_package_on_random_networks(seed):
    ours, rng = chained(SOLUTIONS), np.random.default_rng(seed)
    net = nc.Network.random([3, 7, 6, 5, 3], output="softmax", seed=seed, bias_scale=0.5)
    X, labels = 2 * rng.normal(size=(6, 3)), np.arange(6) % 3
    dWs, dbs = ours["backward_pass"](X, labels, net.weights, net.biases)
    gradients = nc.backprop(net, X, labels)
    for got, expected in zip(dWs + dbs, gradients.weights + gradients.biases, strict=True):
        np.testing.assert_allclose(got, expected, atol=1e-12)
    count = ours["count_regions"](X[0], X[1], net.weights, net.biases)
    assert count == ex.count_regions(ex.slice_through(net, X[:2]), [(0, 1)])


@pytest.mark.parametrize("exercise", THREAD, ids=lambda exercise: exercise.name)
def test_any_right_answers_can_be_built_on(exercise):
    for source, earlier in [(SOLUTIONS, OTHERS), (OTHERS, SOLUTIONS)]:
        result = exercises.check_source(exercise.name, source[exercise.name], earlier)
        assert result.passed, result.message
        assert "the course's" not in result.message


def test_the_learners_own_answer_is_the_one_that_runs():
    own = "print('defining')\ndef relu(z):\n    print('mine')\n    return z * (z > 0)"
    result = exercises.check_source("sum-of-relus", SUM, {"relu": own})
    assert result.passed
    assert result.message.endswith("Built on your own relu.")
    assert set(result.output.split()) == {"mine"}


def test_the_courses_helpers_call_the_learners():
    own = "def relu(z):\n    print('mine')\n    return z * (z > 0)"
    source = exercises.get("count-patterns").solution
    result = exercises.check_source("count-patterns", source, {"relu": own})
    assert "mine" in result.output
    assert "the course's pre_activations and forward_pass" in result.message


@pytest.mark.parametrize("own", ["def relu(z): return z", "def relu(z", "input()", "x = 1"])
def test_a_failing_earlier_answer_is_replaced(own):
    result = exercises.check_source("sum-of-relus", SUM, {"relu": own, "retired-name": "1 / 0"})
    assert result.passed
    assert f"Using the course's relu, until your answer to {RELU_TITLE} passes." in result.message


def test_an_error_inside_an_earlier_answer_says_so():
    source = "def sum_of_relus(x, w, b, beta):\n    return relu(None)"
    message = exercises.check_source("sum-of-relus", source, {"relu": RELU}).message
    assert f"Line 2 of your answer to {RELU_TITLE}, in relu:\n    return z * (z > 0)" in message


def test_provide_keeps_the_learners_functions():
    namespace = {"pre_activations": 0.5}
    exec(RELU, namespace)
    own = namespace["relu"]
    exercises.provide("count-patterns", namespace)
    assert namespace["relu"] is own
    assert callable(namespace["pre_activations"])
    assert "count_patterns" not in namespace


def test_a_provided_function_earns_no_credit():
    namespace = {}
    exercises.provide("sum-of-relus", namespace)
    assert not exercises.check("relu", namespace["relu"]).passed
