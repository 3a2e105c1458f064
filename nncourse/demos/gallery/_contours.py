"""Contour lines of a grid of heights, by marching squares."""

import numpy as np

from nncourse.support.arrays import Array


def contour_segments(points: Array, heights: Array, levels: Array) -> Array:
    """Short lines, shape (k, 2, 2), along which the height equals one of `levels`.

    `points` has shape (rows, columns, 2), and `heights` shape (rows, columns).
    """
    grid = np.dstack([points, heights])
    # Each cell's four sides in turn, from `start` to `end`. The last axis is (x, y, height).
    start = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
    end = np.roll(start, -1, axis=2)
    crossings = []
    for level in levels:
        crossed = (start[..., 2] > level) != (end[..., 2] > level)
        a, b = start[crossed], end[crossed]
        share = (level - a[:, 2:]) / (b[:, 2:] - a[:, 2:])
        crossings.append(a[:, :2] + share * (b[:, :2] - a[:, :2]))
    # A level crosses a cell's sides an even number of times, so the crossings pair up in order.
    return np.concatenate(crossings).reshape(-1, 2, 2)
