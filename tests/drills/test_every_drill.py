"""Each drill's answer against the package's, from the numbers that a learner reads in its text."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import nncourse as nc
from nncourse import drills, expressivity
from nncourse.drills.markup import as_plain
from nncourse.optimizers import Memory

SEEDS = 100


def numbers(text):
    """The numbers in a text, leaving out those of layers."""
    return [float(n) for n in re.findall(r"(?<!\d)-?\d+(?:\.\d+)?", re.sub(r"\^\{.*?\}", "", text))]


def sizes(text):
    return [int(size) for size in re.search(r"\d+(-\d+)+", text)[0].split("-")]


def units(text):
    """Each (coefficient, weight, bias) in a sum of ReLUs."""
    terms = re.findall(r"(-?\d*)relu\((-?\d*)x([-+]\d+)\)", as_plain(text).replace(" ", ""))
    return np.array([[{"": 1, "-": -1}.get(n) or int(n) for n in term] for term in terms], float)


def sum_of_units(text):
    beta, w, b = units(text).T
    return nc.Network([w[:, None], beta[None]], [b, [0]])


def neuron_output(text):
    n = numbers(text)
    return nc.Neuron(n[:3], n[3])([n[4:]])


def knot(text):
    ((_, w, b),) = units(text)
    return np.roots([w, b])


def slope_of_a_sum(text):
    x, net = numbers(text)[-1], sum_of_units(text)
    return (net([[x + 0.125]]) - net([[x - 0.125]])) * 4


def matrix_shape(text):
    net, l = nc.Network.random(sizes(text)), int(re.search(r"\((\d)\)", text)[1])
    X = np.zeros((int(numbers(text)[0]), net.sizes[0]))
    return (net.weights[l - 1] if "weight" in text else net.forward(X).activations[l]).shape


def forward_pass(text):
    n = numbers(text)[3:]
    return nc.Network([[n[0:2], n[2:4]], [n[6:8]]], [n[4:6], n[8:9]])([n[9:]])


def softmax(text):
    *z, k = numbers(text)[3:]
    return nc.softmax(np.array([z]))[0, int(k) - 1]


def join_the_dots(text):
    x, y = np.reshape(numbers(text)[:6], (3, 2)).T
    return np.linalg.solve(np.column_stack([np.ones(3), x, nc.relu(x - x[1])]), y)[2]


def most_regions(text):
    d, width = map(int, numbers(text))
    return counted_regions(d, width)


@cache
def counted_regions(d, width):
    """Planes in general position reach the most."""
    rng = np.random.default_rng(0)
    weights = [rng.normal(size=(width, d)), np.ones((1, width))]
    net = nc.Network(weights, [rng.normal(size=width), [0]])
    return expressivity.count_regions(net, [(-np.inf, np.inf)] * d)


def cross_entropy(text):
    _, *p, y1, y2 = numbers(text)
    logits = np.log(np.divide(p, np.subtract(1, p)))[:, None]
    return nc.loss(nc.Network([[[1]]], [[0]], output="sigmoid"), logits, [int(y1), int(y2)])


def gradient_step(text):
    w, b, _, x, y, eta = numbers(text)
    grads = nc.backprop(nc.Network([[[w]]], [[b]]), [[x]], [y])
    theta = np.array([w, b])
    nc.SGD(eta).step(theta, np.append(grads.weights[0], grads.biases[0]), None)
    return theta


def backward_pass(text):
    n = numbers(text)[3:]
    net = nc.Network([np.array(n[0:2])[:, None], [n[4:6]]], [n[2:4], n[6:7]])
    return nc.backprop(net, [n[8:9]], n[9:10]).weights[0]


def momentum_step(text):
    theta, v, G, mu, eta = numbers(text)
    optimizer, parameter = nc.Momentum(eta, mu), np.array([theta])
    memory = Memory(parameter)
    optimizer.step(np.zeros(1), np.array([v]), memory)  # from rest, this leaves the velocity v
    optimizer.step(parameter, np.array([G]), memory)
    return parameter


INDEPENDENT = {
    "neuron-output": neuron_output,
    "knot": knot,
    "slope-of-a-sum": slope_of_a_sum,
    "matrix-shape": matrix_shape,
    "forward-pass": forward_pass,
    "softmax": softmax,
    "join-the-dots": join_the_dots,
    "most-pieces": lambda text: expressivity.upper_bound(1, sizes(text)[1:-1]),
    "parameter-count": lambda text: nc.Network.random(sizes(text)).n_parameters,
    "most-regions": most_regions,
    "cross-entropy": cross_entropy,
    "gradient-step": gradient_step,
    "backward-pass": backward_pass,
    "momentum-step": momentum_step,
}


@cache
def questions(name):
    return [drills.ask(name, seed) for seed in range(SEEDS)]


def rounded(value):
    return ", ".join(f"{float(entry):.2f}" for entry in np.ravel(value))


@pytest.mark.parametrize("name", INDEPENDENT)
def test_the_answer_is_the_packages_and_the_working_ends_with_it(name):
    for question in questions(name):
        right = np.ravel(INDEPENDENT[name](question.text))
        assert np.ravel(question.answer).astype(float) == pytest.approx(right), question
        assert question.check(rounded(right)).passed, question
        last = as_plain(question.working).split("\n\n")[-1]
        shown = [float(Fraction(n)) for n in re.findall(r"-?\d+(?:[./]\d+)?", last)]
        assert shown[-1] == pytest.approx(right[-1], abs=1e-3), question.working


@pytest.mark.parametrize("name", drills.names())
def test_every_slip_is_refused_and_named(name):
    for question in questions(name):
        for slip, result in question.slips.items():
            reply = question.check(rounded(result))
            assert (reply.passed, reply.slip) == (False, slip), question


@pytest.mark.parametrize("name", INDEPENDENT)
def test_the_numbers_are_fresh_and_the_text_can_be_made_plain(name):
    assert len({rounded(question.answer) for question in questions(name)}) >= 8
    for question in questions(name):
        text = as_plain(" ".join([question.text, question.working, *question.slips]))
        assert not re.search(r"[\\{}$]|np\.|[-+] -|--", text), text
