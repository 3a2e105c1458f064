"""The demos of chapters 9 to 11, against hand calculations and closed forms."""

import numpy as np
import pytest

import nncourse as nc
from nncourse import demos
from nncourse.demos.gallery._contours import contour_segments
from nncourse.demos.gallery._surface import SURFACES, descend, survey
from nncourse.demos.gallery.backward_pass import Passes
from nncourse.demos.gallery.optimiser_race import PREVIEW

LINES = [name for name in SURFACES if name.startswith("Line")]
X, Y = np.array([[1.0, 2.0]]), np.array([[0.0, 4.0]])


def demo_with(name, **values):
    demo = demos.create(name)
    demo.handle({"type": "set", "name": key, "value": value} for key, value in values.items())
    return demo


def test_chapter_10s_example_matches_the_hand_calculation():
    passes = Passes(demos.create("backward-pass").net, X, Y)
    assert [z.tolist() for z in passes.z] == [[3, 1, -1], [2, 3]]
    assert passes.a[1].tolist() == [3, 1, 0]
    assert passes.gradients.loss == 2.5
    assert passes.deltas[1].tolist() == passes.gradients.biases[1].tolist() == [2, -1]
    assert passes.gradients.weights[1].tolist() == [[6, 2, 0], [-3, -1, 0]]
    assert passes.hidden_derivatives.tolist() == [1.5, -4, 5]
    assert passes.deltas[0].tolist() == passes.gradients.biases[0].tolist() == [1.5, -4, 0]
    assert passes.gradients.weights[0].tolist() == [[1.5, 3], [-4, -8], [0, 0]]


@pytest.mark.parametrize(
    ("stage", "working"),
    [
        ("loss", "[(2 − 0)² + (3 − 4)²] / 2 = 2.5"),
        ("δ²", "3 − 4 = −1"),
        ("layer 2", "2 × (3, 1, 0) = (6, 2, 0)"),
        ("a¹₁", "1 × 2 + 0.5 × (−1) = 1.5"),
        ("a¹₃", "2 × 2 + (−1) × (−1) = 5"),
        ("δ¹", "0 × 5 = 0"),
        ("layer 1", "−4 × (1, 2) = (−4, −8)"),
    ],
)
def test_each_stage_shows_its_arithmetic(stage, working):
    svg = demo_with("backward-pass", stage=stage).handle()["svg"]
    assert working in svg
    assert (">?<" in svg) == (stage != "layer 1")


def test_a_step_subtracts_a_hundredth_of_the_gradient():
    demo = demos.create("backward-pass")
    demo.learn()
    assert np.allclose(demo.net.weights[0], [[0.985, 0.47], [-0.96, 1.08], [0.5, -1]])
    demo.reset()
    assert demo.draw().text.startswith("The loss is 2.5.")


def test_contours_of_a_cone_are_a_circle():
    points = np.stack(np.meshgrid(*[np.linspace(-2, 2, 40)] * 2), axis=-1)
    ends = contour_segments(points, np.linalg.norm(points, axis=-1), np.array([1.0]))
    assert np.allclose(np.linalg.norm(ends, axis=-1), 1, atol=0.01)
    length = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=-1).sum()
    assert length == pytest.approx(2 * np.pi, rel=0.01)


@pytest.mark.parametrize("name", LINES)
def test_descent_on_a_line_follows_the_closed_form(name):
    surface = SURFACES[name]
    design = np.column_stack([surface.x, np.ones(40)])
    best, (residual,), *_ = np.linalg.lstsq(design, surface.y)
    shrink = np.eye(2) - surface.rate * 2 * design.T @ design / 40
    path, _ = descend(surface, surface.start, nc.SGD(surface.rate), 10)
    assert np.allclose(path[-1], best + np.linalg.matrix_power(shrink, 10) @ (surface.start - best))
    assert np.allclose(survey(surface).best, best, atol=1e-3)
    assert survey(surface).lowest == pytest.approx(residual / 40)


def test_only_the_networks_two_biases_move():
    surface = SURFACES["Network"]

    def loss(b):
        curve = 0.8 * np.tanh(2 * surface.x + b[0]) + 1.2 * np.tanh(2 * surface.x + b[1])
        return np.mean((curve - surface.y) ** 2)

    b = np.array(surface.start)
    for _ in range(10):
        b = b - np.array([loss(b + h) - loss(b - h) for h in 1e-6 * np.eye(2)]) / 2e-6
    path, losses = descend(surface, surface.start, nc.SGD(1), 10)
    assert np.allclose(path[-1], b)
    assert losses[-1] == pytest.approx(loss(b))


@pytest.mark.parametrize("optimizer", [nc.SGD(0.02), nc.Momentum(0.02, 0.7), nc.Adam(0.3)])
@pytest.mark.parametrize("batch_size", [None, 5])
def test_a_path_is_the_one_that_the_trainer_takes(optimizer, batch_size):
    surface = SURFACES["Line, input stretched"]
    start = surface.network(surface.start)
    net = nc.train(start, surface.x, surface.y, optimizer, 1, batch_size).network
    path, losses = descend(surface, surface.start, optimizer, 40 // (batch_size or 40), batch_size)
    assert np.allclose(path[-1], [net.weights[0].item(), net.biases[0].item()])
    assert losses[-1] == pytest.approx(nc.loss(net, surface.x, surface.y))


def test_dragging_shows_the_opening_of_the_race_and_letting_go_shows_it_all():
    dragged, wound_back = (demo_with("optimiser-race", batch_size=2) for _ in range(2))
    whole = dragged.handle()
    dragged.point(demos.Pointer("move", "start", *dragged.start))
    wound_back.step = PREVIEW
    assert dragged.handle() == wound_back.handle() != whole
    dragged.point(demos.Pointer("up", "start", *dragged.start))
    assert dragged.handle() == whole


def test_the_pointer_decides_which_minimum_is_found():
    demo = demos.create("loss-surface")
    assert "within 5%" in demo.draw().text
    demo.point(demos.Pointer("down", "start", -4, 4))
    assert "almost level" in demo.draw().text


@pytest.mark.parametrize(("rate", "is_stable"), [(0.02, True), (0.03, False)])
def test_the_valley_has_the_predicted_speed_limit(rate, is_stable):
    text = demo_with("loss-surface", model="Line, input stretched", rate=rate).draw().text
    assert ("diverged" not in text) == is_stable


def test_momentum_survives_a_rate_that_plain_descent_does_not():
    text = demo_with("optimiser-race", rate=0.03).draw().text
    assert "Plain SGD diverged" in text
    assert "Momentum finished" in text


def test_a_slanting_valley_slows_adam():
    assert "Adam finished" in demo_with("optimiser-race").draw().text
    assert "Adam is" in demo_with("optimiser-race", model="Line, input shifted").draw().text


def test_adams_first_step_is_diagonal():
    surface = SURFACES["Line, input stretched"]
    path, _ = descend(surface, surface.start, nc.Adam(0.3), 1)
    assert np.allclose(path[1] - path[0], [0.3, -0.3])


@pytest.mark.parametrize("gain", [0.5, 1, 2, 4])
def test_relu_signals_change_by_the_derived_factor(gain):
    z, delta, dW = demo_with("signal-depth", gain=gain).measure()
    assert (z[-1] / z[0]) ** (1 / 19) == pytest.approx(np.sqrt(gain / 2), rel=0.08)
    assert (delta[0] / delta[-1]) ** (1 / 19) == pytest.approx(np.sqrt(gain / 2), rel=0.08)
    assert dW.max() < 10 * dW.min()


def test_sigmoid_error_signals_fade_at_every_setting():
    for gain in (0.25, 1, 16):
        _, delta, _ = demo_with("signal-depth", activation="sigmoid", gain=gain).measure()
        assert (delta[0] / delta[-1]) ** (1 / 19) < min(0.7, np.sqrt(gain) / 4)
