"""One rule about earlier answers, whether the answer is in the page or in a notebook."""

import json

import numpy as np
import pytest

import nncourse as nc
from nncourse import exercises

RELU_TITLE = '"Your network, part 2: the ReLU"'
RELU = "def relu(z): return z * (z > 0)"


def solution(name):
    return exercises.get(name).solution


def verdict(name, source, earlier):
    """Check the answer in the page and in a notebook, and require the same result of each."""
    in_page = exercises.check_source(name, source, earlier)
    notebook = {"np": np}
    exec("\n".join([*earlier.values(), source]), notebook)
    before = dict(notebook)
    in_notebook = exercises.check(name, notebook[exercises.get(name).function_name])
    assert notebook == before
    assert vars(in_notebook) == vars(in_page) | {"output": ""}
    return in_page


def test_an_earlier_answer_may_return_a_list():
    earlier = {"relu": "def relu(z): return (z * (z > 0)).tolist()"}
    result = verdict("sawtooth", solution("sawtooth"), earlier)
    assert result.passed
    assert result.message.endswith("Built on your own relu.")


def test_a_wrong_earlier_answer_costs_only_its_own_exercise():
    result = verdict("sawtooth", solution("sawtooth"), {"relu": "def relu(z): return abs(z)"})
    assert result.passed
    assert [(m.name, m.chapter) for m in result.mentions] == [("relu", 4)]
    assert RELU_TITLE in result.message


def test_two_mistakes_that_cancel_do_not_pass():
    source = solution("sum-of-relus").replace("H @ beta", "-H @ beta")
    assert not verdict("sum-of-relus", source, {"relu": "def relu(z): return -z * (z > 0)"})


def test_an_earlier_answer_that_passes_but_breaks_a_right_one_is_named():
    earlier = {
        "relu": "def relu(z): return z * (z > 0) * (z.shape != (4, 5))",
        "layer": solution("layer"),
    }
    assert exercises.check_source("relu", earlier["relu"]).passed
    result = verdict("forward-pass", solution("forward-pass"), earlier)
    assert (result.passed, result.at_fault) == (True, "relu")
    assert f"The fault is in your answer to {RELU_TITLE}" in result.message

    earlier["forward-pass"] = solution("forward-pass")  # right, although relu breaks it
    result = verdict("count-patterns", solution("count-patterns"), earlier)
    assert result.passed
    assert "until your answer" not in result.message
    del earlier["forward-pass"]

    wrong = solution("forward-pass").replace("biases[l]", "0 * biases[l]")
    result = verdict("forward-pass", wrong, earlier)
    assert (result.passed, result.at_fault) == (False, None)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("train-epoch", "cross_entropy(np.zeros((1, 2)), [0])"),
        ("train-on-penguins", "adam_step(*np.ones((4, 2, 3)), t=1, learning_rate=0.1)"),
        ("join-the-dots", "relu(t)"),
        ("attention", "sigmoid(0.5)"),
        ("xor-by-hand", "forward_pass([[0, 1]], [[[1, 1]], [[1]]], [[0], [0]])"),
    ],
)
def test_every_earlier_function_can_be_called_even_with_lists(name, call):
    head, quotes, body = solution(name).rpartition('"""')
    source = f"{head}{quotes}\n    {call}{body}"
    assert verdict(name, source, {}).passed
    assert verdict(name, source, {"layer": solution("layer"), "relu": RELU}).passed


def test_provide_lets_a_notebook_try_any_earlier_function_with_lists():
    notebook = {"accuracy": 0.9}
    exercises.provide("xor-by-hand", notebook)
    Zs, _ = notebook["forward_pass"]([[2, 1]], [[[1, 1]], [[-1]]], [[0], [1]])
    assert Zs[-1].tolist() == [[-2]]
    assert notebook["sigmoid"](0) == 0.5
    assert notebook["accuracy"] == 0.9


def test_a_later_function_is_not_available():
    assert "NameError" in exercises.check_source("sigmoid", "relu(0)").message


def test_an_earlier_answer_that_is_not_called_is_not_run():
    earlier = {"sigmoid": "raise KeyboardInterrupt"}
    assert exercises.check_source("relu", RELU, earlier).passed


def test_keywords_are_the_courses_whatever_the_learner_called_them():
    source = solution("sum-of-relus").replace("H = relu(", "H = relu(z=")
    assert verdict("sum-of-relus", source, {"relu": RELU.replace("z", "x")}).at_fault is None


def test_a_helper_that_only_shares_a_name_with_an_exercise_is_kept():
    source = "def fires(z): return z > 0\ndef relu(z): return z * fires(z)"
    assert verdict("relu", source, {}).passed


def test_earlier_answers_can_be_handed_in_from_other_namespaces():
    first, second = {}, {}
    exec(RELU, first)
    exec("relu = None\n" + solution("sawtooth"), second)
    result = exercises.check("sawtooth", second["fold"], {"relu": first["relu"]})
    assert result.message.endswith("Built on your own relu.")


def test_a_library_function_keeps_its_own_helpers():
    assert exercises.check("softmax", nc.softmax).message.endswith("checks.")


def test_a_notebook_links_a_title_to_the_chapter_beside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "def fold(x, times): return relu(x) and '<b>'"
    result = exercises.check_source("sawtooth", source, {"relu": "x = 1"})
    assert result._repr_html_() is None
    (tmp_path / "04-activations.ipynb").touch()
    assert '<a href="04-activations.ipynb">&quot;Your network, part 2' in result._repr_html_()
    assert "<b>" not in result._repr_html_()


def test_a_result_holds_the_mistake_and_the_whole_case_as_json():
    source = solution("flatten-images").replace("/ 16", "/ (16 if len(images) < 5 else 3)")
    sent = json.loads(json.dumps(exercises.check_source("flatten-images", source), default=vars))
    (images,) = exercises.get("flatten-images").cases[sent["failure"]["number"] - 1]
    assert json.loads(sent["failure"]["inputs"]["images"]) == images.tolist()
    assert json.loads(sent["failure"]["expected"]) == (images.reshape(5, 64) / 16).tolist()
    assert json.loads(sent["failure"]["got"]) == (images.reshape(5, 64) / 3).tolist()
    assert sent["mistake"] is None
    assert exercises.check("relu", np.abs).mistake.startswith("This is the absolute value.")
