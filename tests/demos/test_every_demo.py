"""What must hold for every demo in the gallery, including those not yet written."""

import itertools
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from nncourse import demos
from nncourse.demos.controls import Button, Choice, Play, Slider, Steps, Toggle

every_demo = pytest.mark.parametrize("name", demos.names())
TICK = {"type": "tick"}


def extremes(demo):
    """The values worth trying for each of a demo's settings."""
    found = {}
    for name, control in demo.controls.items():
        if isinstance(control, Slider):
            found[name] = [control.low, control.high] + [0] * (control.low < 0 < control.high)
        elif isinstance(control, Steps):
            found[name] = [control.options[0], control.options[-1]]
        elif type(control) is Choice:
            found[name] = control.options
        elif type(control) is Toggle:
            found[name] = [False, True]
    return found


def setting(name, value):
    return {"type": "set", "name": name, "value": value}


def playing(demo, ticks):
    plays = [name for name, control in demo.controls.items() if isinstance(control, Play)]
    return [event for name in plays for event in [setting(name, True), *[TICK] * ticks]]


def sound(update):
    """Check that a frame is well-formed and shows no failed arithmetic, and return it."""
    assert ElementTree.fromstring(update["svg"]).get("aria-label")
    shown = re.sub(r'href="[^"]*"', "", update["svg"]) + update["text"]
    assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", shown, re.IGNORECASE)
    assert update["text"].strip()
    return update["svg"], update["text"]


@every_demo
def test_each_control_alone_at_its_extremes_gives_a_sound_frame(name):
    demo = demos.create(name)
    for control, values in extremes(demo).items():
        before = getattr(demo, control)
        for value in [*values, before]:
            sound(demo.handle([setting(control, value), *playing(demo, 1)]))


@every_demo
def test_controls_together_at_their_extremes_give_sound_frames(name):
    demo, rng = demos.create(name), np.random.default_rng(0)
    options = extremes(demo)
    picks = [[0] * len(options), [1] * len(options), [-1] * len(options)]
    picks += rng.integers(60, size=(8, len(options))).tolist()
    for pick in picks:
        events = [
            setting(k, v[i % len(v)]) for (k, v), i in zip(options.items(), pick, strict=True)
        ]
        sound(demo.handle(events + playing(demo, 3)))


@pytest.mark.parametrize("name", sorted(set(demos.names()) - {"playground"}))
def test_every_control_changes_the_frame(name):
    """The playground's training settings act only in time, so it has tests of its own."""
    for control, values in extremes(demos.create(name)).items():
        demo = demos.create(name)
        frames = {
            (sound(demo.handle([setting(control, value)])), sound(demo.handle(playing(demo, 2))))
            for value in values
        }
        assert len(frames) > 1, control


@every_demo
def test_buttons_and_pointer_give_sound_frames(name):
    demo = demos.create(name)
    for control in demo.controls.values():
        if type(control) is Button:
            sound(demo.handle([{"type": "press", "name": control.name}] * 2))
    areas = re.findall(r'data-pointer="([^"]*)" data-range="([^"]*)"', demo.handle()["svg"])
    assert demo.pointer_help or not areas
    for area, limits in areas:
        limits = list(map(float, limits.split()))
        corners = list(itertools.product(limits[:2], limits[2:]))
        for phase, (x, y) in zip(["down", "move", "move", "up"], corners, strict=True):
            sound(demo.handle([{"type": "pointer", "phase": phase, "area": area, "x": x, "y": y}]))


@every_demo
def test_a_pickled_demo_shows_the_same_frame_and_carries_on(name):
    demo = demos.create(name)
    frame = sound(demo.handle(playing(demo, 2)))
    twin = pickle.loads(pickle.dumps(demo))
    assert sound(twin.handle()) == sound(demo.handle()) == frame
    sound(twin.handle([TICK]))


@every_demo
def test_the_notebook_widget_shows_the_demos_own_frames(name):
    widget = demos.show(name)
    for control, values in extremes(widget.demo).items():
        widget.inputs[control].value = values[0]
        assert widget.inputs[control].value == pytest.approx(getattr(widget.demo, control))
    assert widget.demo.handle()["svg"] in widget.figure.value
    widget.close()


def test_demos_import_nothing_that_the_browser_lacks():
    script = (
        "import sys, numpy; before = set(sys.modules)\n"
        "from nncourse import demos, exercises\n"
        "[demos.create(name).handle() for name in demos.names()], exercises.names()\n"
        "new = {m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names\n"
        "print(*sorted(m for m in new if 'cython' not in m and m != 'numpy'))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "nncourse"
    ]


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(ValueError, match="neuron-boundary"):
        demos.show("neuron")
