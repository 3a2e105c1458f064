"""Any demo's settings travel in a link."""

import numpy as np
import pytest

from nncourse import demos
from nncourse.demos import Choice, Play, Slider, Toggle, browser


@pytest.fixture(autouse=True)
def nothing_open(monkeypatch):
    monkeypatch.setattr(browser, "_open", {})


def follow(name, link):
    return browser.update(name, {}, [{"type": "link", "link": link}])


def any_value(control, rng):
    if isinstance(control, Choice):
        return control.options[rng.integers(len(control.options))]
    if isinstance(control, Slider):
        return control.accept(rng.uniform(control.low, control.high))
    return not control.default


@pytest.mark.parametrize("name", sorted(set(demos.names()) - {"playground"}))
def test_a_link_leads_to_the_same_settings_and_picture(name):
    rng = np.random.default_rng(0)
    assert browser.update(name, {}, [])["link"] == ""
    controls = browser._open[name].controls
    events = [
        {"type": "set", "name": key, "value": any_value(controls[key], rng)}
        for key in rng.permutation(list(controls)).tolist()
        if isinstance(controls[key], Choice | Slider | Toggle)
        and not isinstance(controls[key], Play)
    ]
    sent = browser.update(name, {}, events)
    opened = follow(f"{name} elsewhere", sent["link"])
    assert browser._open[f"{name} elsewhere"].values == browser._open[name].values
    assert (opened["notice"], opened["link"]) == (sent["notice"], sent["link"])
    assert opened["svg"] == sent["svg"]


def test_a_link_replaces_the_settings_and_names_what_it_cannot_use():
    follow("neuron-boundary", "w2=3")
    update = follow("neuron-boundary", "b=-1.5&w1=99&colour=red")
    assert update["link"] == "b=-1.5"
    assert "w1 must be from -5 to 5, in steps of 0.1" in update["notice"]
    assert "“colour=red” is not a setting" in update["notice"]


def test_an_option_may_hold_any_letters(monkeypatch):
    class Odd(type(demos.create("neuron-boundary"))):
        kind = Choice("Kind", ["plain", "R&D = 50% #1"])
        tiny = Choice("Tiny", [0.0, 1e-9])

    monkeypatch.setattr(browser, "create", lambda name: Odd())
    link = browser.update("odd", {"kind": "R&D = 50% #1", "tiny": 1e-9}, [])["link"]
    follow("other", link)
    assert (browser._open["other"].kind, browser._open["other"].tiny) == ("R&D = 50% #1", 1e-9)
