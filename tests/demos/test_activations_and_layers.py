"""What the demos of chapters 4 and 5 claim, against answers worked out another way."""

import math
from typing import Any

import numpy as np
import pytest

from nncourse.demos import Demo
from nncourse.demos.gallery.forward_pass import ForwardPass
from nncourse.demos.gallery.hidden_space import HiddenSpace
from nncourse.demos.gallery.linear_collapse import LinearCollapse
from nncourse.demos.gallery.one_unit import OneUnit
from nncourse.demos.gallery.three_units import ThreeUnits


def read_out(demo: Demo, **values: Any) -> str:
    events = [{"type": "set", "name": name, "value": value} for name, value in values.items()]
    return demo.handle(events)["text"]


def play_to_the_end(demo: Demo) -> int:
    """Press play, and return how many frames passed before the demo stopped itself."""
    read_out(demo, playing=True)
    for frames in range(1000):
        if demo.frame_interval is None:
            return frames
        demo.advance()
    raise AssertionError("The demo never stopped.")


@pytest.mark.parametrize(
    ("w", "b", "expected"),
    [
        (2, 1, "−0.50. The unit is on to the right"),
        (-2, 3, "1.50. The unit is on to the left"),
        (0.1, 1, "−10.00, outside the plot"),
        (0, 1.5, "always gives 1.50"),
    ],
)
def test_one_unit_reports_its_knot(w: float, b: float, expected: str) -> None:
    assert expected in read_out(OneUnit(), w=w, b=b)


def test_three_units_start_with_the_worked_example() -> None:
    ends, slopes = ThreeUnits().pieces()
    np.testing.assert_allclose(ends, [-2, -1, -0.5, 1, 2])
    np.testing.assert_allclose(slopes, [0, 0.5, 2, 1])


def test_knots_that_coincide_or_cancel_make_fewer_pieces() -> None:
    assert "3 pieces" in read_out(ThreeUnits(), b3=1)
    assert "2 pieces" in read_out(ThreeUnits(), b3=1, beta3=-0.5)
    assert "one flat piece" in read_out(ThreeUnits(), b3=1, beta3=-0.5, beta2=0)


def test_both_shapes_can_be_matched() -> None:
    assert "misses the tent by up to 4.25" in read_out(ThreeUnits(), target="tent")
    assert "exactly" in read_out(ThreeUnits(), target="tent", beta1=1, beta2=1, beta3=-2, b3=0)
    assert "exactly" in read_out(ThreeUnits(), target="ramp", beta1=0, beta2=-2, b2=-0.5, beta3=2)


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_identity_units_train_to_the_least_squares_line(layers: int) -> None:
    demo = LinearCollapse()
    read_out(demo, layers=layers, alpha=1)
    assert np.abs(np.diff(demo.trainer.network(np.linspace(-1, 1, 9))[:, 0], 2)).max() < 1e-9
    play_to_the_end(demo)
    design = np.column_stack([np.ones(len(demo.X)), demo.X])
    line = design @ np.linalg.lstsq(design, demo.y)[0]
    np.testing.assert_allclose(demo.trainer.network(demo.X)[:, 0], line, atol=0.02)


def test_half_a_bend_is_enough() -> None:
    demo = LinearCollapse()
    read_out(demo, alpha=0.5)
    play_to_the_end(demo)
    assert np.mean((demo.trainer.network(demo.X)[:, 0] - demo.y) ** 2) < 0.03


def test_forward_pass_reveals_the_hand_calculation_in_order() -> None:
    demo = ForwardPass()
    np.testing.assert_array_equal(demo.known()[1, "z"], [3, -2, np.nan])
    assert np.isnan(demo.known()[1, "a"]).all()
    assert read_out(demo, step=5).endswith("1 × 3 + 3 × 0 + (−2) × 1.5 + 1 = 1.")
    assert play_to_the_end(demo) == 1
    assert demo.known()[2, "a"][0] == pytest.approx(1 / (1 + math.exp(-1)))
    assert play_to_the_end(demo) == 6  # from the last step, playing starts again


@pytest.mark.parametrize("activation", ["tanh", "ReLU"])
def test_hidden_space_makes_xor_linearly_separable(activation: str) -> None:
    demo = HiddenSpace()
    assert "120 of 120" in read_out(demo, activation=activation)
    (W1, W2), (b1, b2) = demo.network.weights, demo.network.biases
    z = demo.X @ W1.T + b1
    features = np.tanh(z) if activation == "tanh" else np.maximum(z, 0)
    np.testing.assert_array_equal(features @ W2[0] + b2 > 0, demo.y)
    large, small = np.linalg.svd(W1, compute_uv=False)
    assert small < 0.1 * large  # the plane is squashed almost to a line


def test_xor_defeats_identity_units() -> None:
    assert "120 of 120" not in read_out(HiddenSpace(), activation="identity")


def test_the_starts_that_chapter_5_names_get_stuck() -> None:
    demo = HiddenSpace()
    for seed in [1, 2, 8, 10]:
        read_out(demo, seed=seed)
        assert np.mean(demo.network.predict(demo.X) == demo.y) < 0.8
