"""What the playground shows of a run, against answers worked out another way."""

from base64 import b64encode

import numpy as np
import pytest

from nncourse import demos
from nncourse.demos.gallery.playground import layout
from nncourse.demos.gallery.playground.heatmaps import Heatmaps
from support.playground import change, drag, opened, play, press

LARGEST = f"data=spirals&classes=5&layers={','.join(['32'] * 8)}"


@pytest.mark.parametrize(
    "setting",
    [
        *("classes=3", "points=100", "noise=0.2", "test=20", "sample=1", "inputs=x1", "layers=4"),
        *("activation=tanh", "init=equal", "seed=1", "optimiser=adam", "rate=0.1", "batch=30"),
        *("l1=0.01", "l2=0.01", "loss=squared_error", "speed=batch", "regions=off"),
        *("testpoints=on", "sharp=on"),
    ],
)
def test_every_setting_changes_what_is_seen(setting):
    assert play(opened(f"data=blobs&{setting}"), 1)["svg"] != play(opened("data=blobs"), 1)["svg"]


def test_step_reset_and_changes_in_the_middle_of_a_run():
    demo = opened("data=circles")
    first = demo.handle()["svg"]
    assert "After 2 epochs (50 steps)" in press(demo, "step", 2)["text"]
    assert "After 2 epochs" in change(demo, rate=0.1, l2=0.1, batch=50, optimiser="adam")["text"]
    assert press(demo, "reset")["svg"] == first
    press(demo, "step")
    assert "Before training" in change(demo, width_2=5)["text"]
    assert "at least one input" in change(demo, inputs=[])["notice"]


@pytest.mark.parametrize(
    "link", ["data=circles&layers=3,2", "data=penguins&layers=4", "data=hills&inputs=x2&layers=3"]
)
def test_the_regions_are_the_on_off_patterns_found_on_a_fine_grid(link):
    run = opened(link).run
    axes = (np.linspace(low, high, 400) for low, high in run.problem.box)
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    is_on = np.hstack(run.net.forward(run.inputs(grid)).pre_activations[:-1]) > 0
    assert run.regions.count == len(np.unique(is_on @ 2 ** np.arange(is_on.shape[1])))
    on_cuts = run.net.forward(run.inputs(run.regions.cuts.mean(axis=1))).pre_activations[:-1]
    assert np.abs(np.hstack(on_cuts)).min(axis=1).max() < 1e-9


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("layers=8", "upper bound is 37, with 33 parameters"),
        ("layers=1,8&activation=leaky_relu", "upper bound is 74"),
        ("layers=32,32,32&activation=identity", "exactly 1 linear region."),
        ("activation=tanh", "do not apply, because this activation is smooth"),
        ("inputs=x1,x1x1", "do not apply, because derived inputs are curved"),
        ("init=zero", "Every unit in layer 1 is dead"),
    ],
)
def test_the_read_out_says_what_holds(link, words):
    assert words in opened(link).handle()["text"]


def test_the_largest_network_counts_only_on_request_and_trains_in_small_bites():
    demo = opened(f"{LARGEST}&batch=1&points=1000&test=10")
    update = play(demo, 1)
    assert demo.run.regions is None and 0 < demo.run.steps < 50
    assert "count" not in update["hidden"]
    update = press(demo, "count")
    assert demo.run.regions.count > 10_000 and not demo.playing
    assert len(update["svg"]) < 400_000


def test_divergence_stops_play_in_words_and_a_lower_rate_starts_again():
    demo = opened("data=plane&layers=none&batch=all&rate=3")
    assert "steps are too long" in press(demo, "step", 3)["text"]
    update = play(demo, 30)
    assert "diverged in epoch" in update["notice"] and update["values"]["playing"] is False
    change(demo, rate=0.3)
    assert play(demo, 30)["notice"] == ""
    assert demo.run.scores["train"].loss < 0.01


def test_a_unit_killed_by_hand_is_reported_and_never_moves():
    demo = opened("data=circles&layers=3&seed=1")
    assert "1 of the 3 hidden units is dead" in change(demo, source="bias", weight=-50)["text"]
    before = demo.run.net.weights[0].copy()
    play(demo, 2)
    assert (demo.run.net.weights[0] == before).all(axis=1).tolist() == [True, False, False]


def test_pressing_an_edge_picks_its_weight_and_dragging_changes_it():
    demo = opened("data=circles&layers=3")
    x0, y0, x1, y1 = layout.edge_ends((2, 3, 1), 0)[2 * 2 + 1]
    x, y, before = (x0 + 3 * x1) / 4, (y0 + 3 * y1) / 4, demo.run.net.weights[0][2, 1]
    drag(demo, "network", (x, y), (x + 2, y))
    assert (demo.layer, demo.unit, demo.source) == ("hidden 1", "3", "x₂")
    assert demo.run.net.weights[0][2, 1] == before
    drag(demo, "network", (x, y), (x + 40, y))
    assert demo.weight == demo.run.net.weights[0][2, 1] == round(before + 1, 3)


def test_pressing_a_unit_enlarges_its_heatmap_until_it_is_pressed_again():
    demo = opened("data=circles&layers=3")
    column = layout.columns((2, 3, 1))[1]
    assert "Showing layer 1, unit 2" in drag(demo, "network", (column.x, column.ys[1]))["svg"]
    assert "Showing" not in drag(demo, "network", (column.x, column.ys[1]))["svg"]
    inputs = Heatmaps(demo.run, is_sharp=False).tiles(0)
    np.testing.assert_allclose(inputs[0, -1], [1, 1])  # the top right corner


def test_a_long_run_keeps_a_short_curve_from_start_to_end():
    demo = opened("data=xor&points=20&batch=all&speed=epoch&regions=off")
    play(demo, 500)
    epochs = [row[0] for row in demo.run.curve]
    assert len(epochs) < 400 and (epochs[0], epochs[-1]) == (0, 500) and max(np.diff(epochs)) < 5


def test_the_notebook_widget_follows_links_menus_and_files():
    widget = demos.show("playground", link="data=file&hide=rate")
    inputs = widget.inputs
    assert inputs["rate"].layout.display == "none" != inputs["activation"].layout.display
    content = b"a,<b>,t\n1,2,x\n2,,y\n3,1,y\n"
    event = {"type": "upload", "name": "choose_file", "file": "f.csv", "size": len(content)}
    widget.send_events(event | {"content": b64encode(content).decode()})
    assert (inputs["up"].options, inputs["up"].value) == (("a", "<b>", "t"), "<b>")
    assert "&lt;b&gt;" in widget.notice.value
    inputs["link"].value = "data=xor&inputs=x2"
    inputs["inputs"].boxes["x2"].value = False
    assert inputs["inputs"].boxes["x2"].value  # the last input cannot be switched off
    inputs["inputs"].boxes["x1x2"].value = True
    assert inputs["link"].value == "data=xor&inputs=x2,x1x2"
    widget.close()
