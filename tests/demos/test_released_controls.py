"""Programs set controls by name with `demos.show`, so the names in release 0.1.0 must stay."""

import pytest

from nncourse import demos

RELEASED = {
    "backward-pass": {
        "stage": "δ¹",
        "activation": "ReLU",
        "x1": 1.0,
        "x2": 2.0,
        "y1": 0.0,
        "y2": 4.0,
    },
    "bound-vs-measured": {"budget": 250, "waves": 4, "depth": 4},
    "compose": {"peak": 0.9, "trough": 0.1, "width": 3, "x": 0.18},
    "double-descent": {"width": 15, "noise": 0.2, "penalty": 0.0, "sample": 9},
    "folding": {"depth": 3, "width": 2, "level": 0.7},
    "forward-pass": {"step": 2, "x1": 2.0, "x2": 1.0},
    "hidden-space": {"step": 200, "activation": "tanh", "view": "activations", "seed": 4},
    "knots": {"target": "bump", "width": 6},
    "layer-responses": {"layer": 1, "rank": 1, "trained": True},
    "linear-collapse": {"alpha": 0.0, "layers": 2},
    "loss-surface": {"model": "Network", "rate": 0.7, "step": 100},
    "neuron-boundary": {"w1": 2.5, "w2": 1.0, "b": 0.0},
    "neuron-xor": {"rule": "XOR", "w1": 4.0, "w2": 3.0, "b": -1.5},
    "one-unit": {"w": 2.0, "b": 1.0, "activation": "ReLU"},
    "optimiser-race": {
        "model": "Line, input stretched",
        "batch_size": 40,
        "rate": 0.02,
        "momentum": 0.7,
        "adam_rate": 0.3,
        "step": 100,
    },
    "parameter-budget": {"budget": 500, "depth": 5, "n_inputs": 1},
    "region-map": {"layers": 2, "width": 8},
    "restarts": {"width": 4, "run": 1},
    "signal-depth": {"activation": "ReLU", "gain": 1, "depth": 20},
    "three-fits": {
        "terms": 3,
        "shape": "bump",
        "basis": "spline",
        "learner": "hinges",
        "show_terms": False,
    },
    "three-units": {
        "beta1": 0.5,
        "b1": 1.0,
        "beta2": -1.0,
        "b2": -1.0,
        "beta3": 1.5,
        "b3": 0.5,
        "target": "none",
    },
    "width-error": {"target": "sine", "placement": "evenly spaced", "width": 6},
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_demo_takes_the_settings_that_it_was_released_with(name):
    demo, settings = demos.create(name), RELEASED[name]
    demo.handle({"type": "set", "name": key, "value": value} for key, value in settings.items())
    assert {key: getattr(demo, key) for key in settings} == settings
