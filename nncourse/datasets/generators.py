"""Made-up data whose true pattern is known. The same seed always gives the same data.

In each generator `n` is the number of samples and `noise` the standard deviation of the Gaussian
noise. Before noise, the inputs lie between -1 and 1. Classes are numbered from 0, are as equal in
size as `n` allows, and come in shuffled order.
"""

from collections.abc import Callable

import numpy as np

from nncourse.datasets.dataset import Dataset
from nncourse.support.arrays import Array, Labels, number_in, whole_number


def xor(n: int = 200, noise: float = 0.15, seed: int | None = 0) -> Dataset:
    """Four clusters at (±0.5, ±0.5), with class 1 where the two signs differ.

    >>> X, y = xor(8, noise=0)
    >>> bool(np.all(y == (X[:, 0] * X[:, 1] < 0)))
    True
    """
    rng, corner = _groups(n, 4, seed)
    centres = np.array([[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]])
    return _points(centres[corner], corner % 2, noise, rng)


def circles(n: int = 200, noise: float = 0.08, seed: int | None = 0) -> Dataset:
    """A ring of radius 0.3 (class 1) inside one of radius 0.8 (class 0).

    >>> circles(50)
    Dataset(50 samples of x1, x2)
    """
    rng, y = _groups(n, 2, seed)
    return _points(_polar(0.8 - 0.5 * y, rng.uniform(0, 2 * np.pi, n)), y, noise, rng)


def moons(n: int = 200, noise: float = 0.08, seed: int | None = 0) -> Dataset:
    """Two interlocking half circles.

    >>> moons(50).X.shape
    (50, 2)
    """
    rng, y = _groups(n, 2, seed)
    upper = _polar(np.full(n, 0.6), rng.uniform(0, np.pi, n)) - [0.3, 0.15]
    return _points(np.where(y[:, None] == 0, upper, -upper), y, noise, rng)


def spirals(
    n: int = 200, noise: float = 0.03, seed: int | None = 0, n_classes: int = 2, turns: float = 1.25
) -> Dataset:
    """One spiral arm for each class, winding `turns` times round the origin.

    >>> np.bincount(spirals(90, n_classes=3).y)
    array([30, 30, 30])
    """
    rng, y = _groups(n, n_classes, seed)
    along = np.sqrt(rng.uniform(0.01, 1, n))  # the outer part is longer, so it gets more points
    angle = 2 * np.pi * (number_in(turns, "turns") * along + y / n_classes)
    return _points(_polar(0.95 * along, angle), y, noise, rng)


def blobs(n: int = 200, noise: float = 0.15, seed: int | None = 0, n_classes: int = 3) -> Dataset:
    """One round cluster for each class, evenly spaced on a circle.

    >>> np.bincount(blobs(10, n_classes=2).y)
    array([5, 5])
    """
    rng, y = _groups(n, n_classes, seed)
    return _points(_polar(np.full(n, 0.6), 2 * np.pi * y / n_classes + np.pi / 4), y, noise, rng)


CURVES: dict[str, Callable[[Array], Array]] = {
    "sine": lambda x: np.sin(np.pi * x),
    "parabola": lambda x: 2 * x**2 - 1,
    "bump": lambda x: np.exp(-40 * (x - 0.3) ** 2),
    "chirp": lambda x: np.sin(np.pi * (x + 1) ** 2),
    "step": lambda x: np.where(x > 0.2, 0.5, -0.5),
}


def curve(shape: str = "sine", n: int = 100, noise: float = 0.1, seed: int | None = 0) -> Dataset:
    """Noisy values of a curve at sorted random inputs. X has shape (n, 1).

    The shapes are "sine", "parabola", "bump", "chirp" and "step". ``CURVES[shape]`` is the true
    function.

    >>> X, y = curve("parabola", n=5, noise=0)
    >>> bool(np.allclose(y, 2 * X[:, 0] ** 2 - 1))
    True
    """
    if shape not in CURVES:
        raise ValueError(f"Unknown curve {shape!r}. Choose from {', '.join(CURVES)}.")
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(-1, 1, whole_number(n, "n")))
    return Dataset(
        x[:, None], CURVES[shape](x) + rng.normal(0, number_in(noise, "noise"), n), ["x"]
    )


def _groups(n: int, n_groups: int, seed: int | None) -> tuple[np.random.Generator, Labels]:
    rng = np.random.default_rng(seed)
    return rng, rng.permutation(whole_number(n, "n")) % whole_number(n_groups, "n_classes", 2)


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _points(X: Array, y: Labels, noise: float, rng: np.random.Generator) -> Dataset:
    return Dataset(X + rng.normal(0, number_in(noise, "noise"), X.shape), y, ["x1", "x2"])
