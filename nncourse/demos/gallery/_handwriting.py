"""Turn pen strokes into the kind of 8 by 8 image that `nc.datasets.digits` holds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

import nncourse as nc
from nncourse.support.arrays import Array, Labels

# The data set's digits fill the height of a 32 by 32 bitmap but not its width, and all of them
# cover about the same number of its pixels, so that a 1 is drawn with a thicker pen than an 8.
HEIGHT, MOST_WIDTH, INKED = 26.0, 16.0, 312
THINNEST, THICKEST = 2.0, 5.0  # the pen's radius, in pixels


def split_digits() -> tuple[Array, Array, Labels, Labels]:
    """X_train, X_test, y_train, y_test, with ink from 0 to 1. Training never sees the test part."""
    X, y = nc.datasets.digits()
    return nc.datasets.split(X / 16, y, seed=0, stratify=True)


def to_image(strokes: Sequence[ArrayLike]) -> Array:
    """Centre and scale strokes, ink them thickly and count the ink in 4 by 4 blocks.

    Each stroke has shape (k, 2) and holds points (x, y), with y upwards, in any units.
    Returns shape (64,), from 0 to 1, top row first.
    """
    if not strokes:
        return np.zeros(64)
    paths = [np.asarray(stroke, dtype=float) for stroke in strokes]
    points = np.concatenate(paths)
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = np.maximum(high - low, 1e-9)
    # The floor on the height keeps a dash from being stretched into a tall scribble.
    up = HEIGHT / max(height, width / 3)
    scale = np.array([min(up, MOST_WIDTH / width), -up])
    trail = np.concatenate([_fill_in((path - (low + high) / 2) * scale) for path in paths])
    trail[:, 0] -= trail[:, 0].mean()
    x, y = np.unique(np.round(2 * trail) / 2, axis=0).T  # so a long scribble stays quick
    centres = np.arange(32)[:, None] - 15.5
    distance = np.sqrt((((centres - y) ** 2)[:, None] + (centres - x) ** 2).min(axis=2))
    pen = np.clip(np.sort(distance, axis=None)[INKED], THINNEST, THICKEST)
    image: Array = (distance <= pen).reshape(8, 4, 8, 4).mean(axis=(1, 3))
    return image.ravel()


def _fill_in(path: Array) -> Array:
    """Points about a pixel apart along a path, however fast the pen was moving."""
    travelled = np.cumsum([0.0, *np.linalg.norm(np.diff(path, axis=0), axis=1)])
    stops = np.linspace(0, travelled[-1], int(travelled[-1]) + 2)
    return np.column_stack([np.interp(stops, travelled, column) for column in path.T])
