"""Train the networks behind chapter 2's three-fits demo, and save them inside the package.

Each is the one with the lowest training error from several starts. Held-out data play no part.

Run: make trained
"""

import json
from pathlib import Path

from recipes import recipe

import nncourse as nc
from nncourse.demos.gallery.three_fits import MOST_TERMS, SHAPES, STARTS, training_data

TARGET = Path(__file__).parents[1] / "nncourse/demos/gallery/data/three_fits.json"
fit_network = recipe("02-basis-expansions", "fit_network")


def best_layers(shape: str, n_terms: int) -> list[list[object]]:
    """The best start's weights and biases, as lists."""
    X, y = training_data(shape)
    runs = (fit_network(X, y, n_terms, seed, steps=1000) for seed in range(STARTS))
    net = min(runs, key=lambda net: nc.loss(net, X, y))
    return [[array.round(4).tolist() for array in part] for part in (net.weights, net.biases)]


def main() -> None:
    saved = {shape: [best_layers(shape, M) for M in range(1, MOST_TERMS + 1)] for shape in SHAPES}
    TARGET.write_text(json.dumps(saved, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
