"""Train the network behind chapter 1's draw-a-digit demo, and save it inside the package.

It learns from the training part of the handwritten digits, from distorted copies of those, and
from distorted pen strokes, which cover ways of writing that the data set's few writers lack.

Run: make trained
"""

from pathlib import Path

import numpy as np

import nncourse as nc
from nncourse.demos.gallery._handwriting import split_digits, to_image
from nncourse.support.arrays import Array

TARGET = Path(__file__).parents[1] / "nncourse/demos/gallery/data/digit_reader.npz"

# Model-made, not recorded from people. "27" is the point x = 2, y = 7, and "|" lifts the pen.
# A point given twice stays a sharp corner.
STYLES = {
    0: ["39 17 04 11 30 51 64 57 39", "49 17 02 20 52 66 49 28", "28 05 01 30 62 67 49"],
    1: [
        "39 30",
        "49 20",
        "17 39 39 30",
        "05 49 49 40",
        "17 39 39 30|10 50",
        "28 39 39 30|00 60",
        "06 59 59 30",
    ],
    2: [
        "07 29 59 66 33 00 00 60",
        "18 39 58 54 20 01 13 31 60",
        "09 59 59 00 00 60",
        "16 18 49 57 43 10 10 41 71",
        "08 39 47 23 01 20 70",
    ],
    3: [
        "08 39 68 56 25 25 54 62 40 10 01",
        "09 69 69 25 25 55 62 30 01",
        "19 49 47 26 26 65 61 30 00",
        "07 29 59 56 35 35 63 50 20 02",
    ],
    4: [
        "49 03 03 63|49 40",
        "19 04 04 64|59 50",
        "09 05 05 55|59 50",
        "39 03 03 73|46 40",
        "50 59 59 04 04 74",
        "19 05 24 55 59 59 40",
    ],
    5: [
        "69 19 19 05 05 46 63 50 20 01",
        "19 15 15 55 62 30 00|19 79",
        "69 29 07 25 54 51 20 01",
        "69 09 09 05 05 55 55 50 50 00",
        "28 16 16 45 52 30 01|28 79",
    ],
    6: [
        "59 28 04 01 30 61 64 35 03",
        "49 15 01 30 62 44 23 20",
        "68 49 17 03 20 51 54 24 02",
        "69 25 01 20 41 33 12",
    ],
    7: [
        "09 69 69 20",
        "09 69 69 20|15 65",
        "07 09 09 69 69 30",
        "08 59 59 44 40",
        "09 38 69 69 33 20",
        "09 59 59 30|24 64",
    ],
    8: [
        "58 39 08 16 54 61 30 01 14 56 58",
        "39 18 16 35 56 58 39|35 04 01 30 61 64 35",
        "59 29 17 44 41 10 02 35 69",
        "35 07 29 59 67 35 12 20 40 52 35",
    ],
    9: [
        "58 39 08 05 34 57 58 58 50",
        "68 49 18 06 25 56 68 68 30",
        "67 49 18 06 24 55 67 67 63 40 10 01",
        "59 19 06 35 59 59 54 40 00",
        "59 29 17 36 59 59 63 40 00",
        "59 29 17 26 58 58 54 20",
        "49 19 07 26 48 48 63 50 20 01",
    ],
}


def distortion(rng: np.random.Generator, amount: float) -> Array:
    """A 2 by 2 matrix that stretches, slants and turns a little."""
    spread = amount * np.array([[0.16, 0.18], [0.09, 0.06]])
    matrix: Array = np.eye(2) + rng.normal(0, spread)
    return matrix


def scribble(style: str, rng: np.random.Generator) -> Array:
    """One unsteady attempt at a style, as an image of shape (64,)."""
    matrix, strokes = distortion(rng, 1.0), []
    shake, stretch = rng.normal(0, rng.uniform(0.1, 0.55), (10, 10, 2)), rng.uniform(0.75, 1.35)
    for text in style.split("|"):
        x, y = np.array([[int(c) for c in point] for point in text.split()]).T
        path = np.column_stack([x, 9 * (y / 9) ** stretch]) + shake[x, y]
        for _ in range(rng.integers(3)):  # cut the corners off
            cuts = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], axis=1) / 4
            path = np.vstack([path[0], *cuts, path[-1]])
        strokes.append(path @ matrix.T)
    return to_image(strokes)


def warp(images: Array, rng: np.random.Generator) -> Array:
    """Distort and shift each of n images, shape (n, 64), in its own way."""
    grid = np.array([[x, y] for y in range(8) for x in range(8)]) - 3.5
    warped = []
    for image in images:
        source = grid @ distortion(rng, 0.6).T + rng.normal(0, [0.3, 0.15])
        across, down = np.maximum(1 - np.abs(source.T[..., None] - grid[:8, 0]), 0)
        warped.append(((down @ image.reshape(8, 8)) * across).sum(axis=1))
    sharpened: Array = np.clip(1.25 * np.array(warped) - 0.08, 0, 1)  # interpolating blurs
    return sharpened


def main() -> None:
    rng = np.random.default_rng(0)
    X_train, X_test, y_train, y_test = split_digits()
    drawn = np.tile(np.arange(10), 1500)
    scribbles = np.array([scribble(str(rng.choice(STYLES[k])), rng) for k in drawn.tolist()])
    X = np.vstack([*[X_train] * 3, *(warp(X_train, rng) for _ in range(9)), scribbles])
    y = np.concatenate([np.tile(y_train, 12), drawn])

    net = nc.Network.random([64, 32, 16, 10], output="softmax", seed=0, dtype="float32")
    for rate, epochs in [(0.005, 30), (0.001, 15), (0.0002, 5)]:
        net = nc.train(net, X, y, nc.Adam(rate), epochs, batch_size=128, l2=5e-4).network
    net.save(TARGET)
    print(f"{net} gets {nc.accuracy(net, X_test, y_test):.1%} of the held-out digits right.")


if __name__ == "__main__":
    main()
