"""Each challenge on the playground's page does what its text says, from the page's own link."""

import re

import numpy as np

from nnbook.paths import BOOK
from support.playground import change, opened, play

PAGE = (BOOK / "playground.md").read_text("utf-8")
LINKS = dict(re.findall(r'^### (.+)\n\n<a href="#(.+?)">', PAGE, re.MULTILINE))


def trained(heading, epochs, extra=""):
    demo = opened(f"{LINKS[heading]}&{extra}")
    demo.run.learn(epochs)
    demo.draw()
    return demo.run


def accuracy(*arguments):
    return trained(*arguments).scores["test"].accuracy


def test_every_link_is_sound_and_spelled_as_the_playground_would():
    assert len(LINKS) == PAGE.count("Set it up.") >= 6
    assert [opened(link).link for link in LINKS.values()] == list(LINKS.values())


def test_the_first_set_up_learns():
    assert "accuracy 100%; test" in play(opened(""), 60)["text"]


def test_choose_the_basis():
    assert accuracy("Choose the basis", 30) < 0.7
    assert accuracy("Choose the basis", 30, "inputs=x1x1,x2x2") == 1


def test_one_neuron_against_xor():
    assert all(
        0.7 <= s.accuracy <= 0.8 for s in trained("One neuron against XOR", 100).scores.values()
    )
    assert 0.67 < trained("One neuron against XOR", 30).scores["train"].loss < 0.71
    assert accuracy("One neuron against XOR", 60, "layers=1") < 0.85
    assert accuracy("One neuron against XOR", 60, "layers=2") == 1


def test_switch_off_the_activation():
    run = trained("Switch off the activation", 30)
    assert (run.net.n_parameters, run.regions.count) == (177, 1)
    assert 0.68 < run.scores["train"].loss < 0.7
    assert accuracy("Switch off the activation", 100, "activation=relu") == 1


def test_solve_xor_by_hand():
    demo = opened(LINKS["Solve XOR by hand"])
    assert "random weights" not in demo.handle()["text"]  # which would undo the challenge
    X, y = demo.run.problem.X_train, demo.run.problem.y_train
    assert [round(np.abs(X[y == k].sum(axis=1)).mean()) for k in (0, 1)] == [1, 0]  # blue, orange
    for unit, weight in [("1", 1), ("2", -1)]:
        for source in ("x₁", "x₂"):
            change(demo, unit=unit, source=source, weight=weight)
    for source, weight in [("unit 1", -4), ("unit 2", -4), ("bias", 2)]:
        change(demo, layer="output", source=source, weight=weight)
    assert [score.accuracy for score in demo.run.scores.values()] == [1, 1]


def test_enclose_the_ring():
    one, two, three = (accuracy("Enclose the ring", 120, f"layers={n}") for n in (1, 2, 3))
    assert max(one, two) < 0.9 and three > 0.99


def test_bends_on_bends():
    assert trained("Bends on bends", 0).regions.count <= 37
    assert trained("Bends on bends", 100, "layers=4,4").regions.count > 37


def test_the_bound_and_the_count():
    for epochs, wide in [(0, range(470, 530)), (400, range(350, 470))]:
        assert trained("The bound and the count", epochs).regions.count in range(90, 220)
        assert trained("The bound and the count", epochs, "layers=32").regions.count in wide


def test_find_the_speed_limit():
    runs = {
        r: trained("Find the best learning rate", 12, f"rate={r}") for r in (0.03, 0.1, 0.3, 1, 3)
    }
    assert min(runs, key=lambda rate: runs[rate].scores["train"].loss) == 0.3
    assert [run.has_diverged for run in runs.values()] == [False] * 4 + [True]
    biases = [
        trained("Find the best learning rate", n, "rate=1").net.biases[0][0] for n in (100, 101)
    ]
    assert round(biases[1] / biases[0], 1) == -1 and abs(biases[1]) > abs(biases[0])
    X = np.column_stack([runs[1].problem.X_train, np.ones(250)])
    curvatures, directions = np.linalg.eigh(2 * X.T @ X / len(X))
    assert round(curvatures[-1], 2) == 2.04 and abs(directions[2, -1]) > 0.95
    demo = opened(f"{LINKS['Find the best learning rate']}&rate=1")
    assert re.match(r"Training diverged in epoch [2-9]\d\d\.", play(demo, 1000)["notice"])


def test_the_gradient_that_never_arrives():
    start, run = (trained("Six layers of sigmoids", epochs) for epochs in (0, 300))
    assert np.abs(run.net.weights[0] - start.net.weights[0]).max() < 0.01
    assert 0.685 < run.scores["train"].loss < 0.7
    for activation in ("tanh", "relu"):
        assert accuracy("Six layers of sigmoids", 100, f"activation={activation}") == 1


def test_kill_the_units():
    gentle, rough = (trained("Count the dead units", 30, f"rate={rate}") for rate in (0.01, 1))
    assert np.concatenate(gentle.dead).sum() <= 4 and np.concatenate(rough.dead).sum() > 8


def test_memorise_then_generalise():
    run = trained("Memorise, then generalise", 500)
    assert (run.net.n_parameters, len(run.problem.X_train)) == (337, 40)
    assert run.scores["train"].loss < 0.1 and run.scores["test"].loss > 2
    penalised = trained("Memorise, then generalise", 1000, "l2=0.03")
    assert 0.4 < penalised.scores["test"].loss < 0.55
    assert penalised.regions.count < run.regions.count / 2
