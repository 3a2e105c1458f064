"""Cut convex polygons along several chords each, all in one go.

Call each side and each chord a *track*. The chords divide the tracks into segments, which are the
sides of the new polygons. Segments belong to the same polygon when they lie on the same side of
every chord, and go round it in the order of their directions.
"""

import numpy as np
from numpy.typing import NDArray

from nncourse.expressivity.quick.corners import (
    ABC,
    LAYER,
    LINE,
    POINT,
    SIDE,
    XY,
    blur_of,
    meet,
    sides_of,
)
from nncourse.expressivity.quick.ties import CloseCallError
from nncourse.expressivity.rounding import Floats, Indices, Mask, Signs, runs


def cut_along_chords(
    tracks: Floats, ends: Floats, owner: Indices, n_chords: int
) -> tuple[Floats, Indices, Indices]:
    """The new polygons' table of corners, how many each has, and the polygon it came from.

    `tracks` is a table of corners, shape (13, n), in which the last `n_chords` start a chord.
    `ends`, shape (6, n), is where each track stops. `owner` is its polygon, in order for the
    sides and again for the chords.
    """
    n, n_sides = len(owner), len(owner) - n_chords
    per_polygon = np.bincount(owner[n_sides:], minlength=owner[n_sides - 1] + 1)
    first, counts = n_sides + (per_polygon.cumsum() - per_polygon)[owner], per_polygon[owner]
    track, chord = np.arange(n).repeat(counts), runs(first, counts)
    lines = tracks[LINE].take(chord, axis=1)
    at_start, at_end = _sides_of_ends(tracks, ends, track, lines, track != chord)

    # A polygon is named by a sum of keys: its owner's, and that of each chord that it is above.
    keys = _keys(n + len(per_polygon))
    names = keys[n + owner]
    above = np.flatnonzero(2 * at_start + at_end > 0)
    np.add.at(names, track[above], keys[chord[above]])
    crosses = np.flatnonzero(at_start * at_end < 0)
    track, changes = track[crosses], keys[chord[crosses]] * at_end[crosses]
    crossings = meet(tracks[LINE].take(track, axis=1), lines.take(crosses, axis=1))

    order, segments = _along_tracks(tracks, track, crossings)
    points = np.concatenate([tracks[POINT], ends, crossings], axis=1).take(order, axis=1)
    track = np.concatenate([np.arange(n), np.arange(n), track])[order[segments]]
    changed = np.concatenate([np.zeros(2 * n, dtype=np.int64), changes])[order].cumsum()
    names = (names - changed[order < n])[track] + changed[segments]

    # A chord's segment is a side of two polygons: forwards above it, and backwards below.
    inner = np.flatnonzero(track >= n_sides)
    below = names[inner]
    names[inner] += keys[track[inner]]
    names, track = np.concatenate([names, below]), np.concatenate([track, track[inner]])
    start = np.concatenate([segments, segments[inner] + 1])
    is_backwards = np.arange(len(track)) >= len(segments)

    order, polygon = _round_polygons(names, tracks, track, is_backwards)
    track, facing, sizes = track[order], 1.0 - 2.0 * is_backwards[order], np.bincount(polygon)
    table = np.concatenate([points.take(start[order], axis=1), tracks[SIDE].take(track, axis=1)])
    table[ABC] *= facing
    table[LAYER] *= facing
    return table, sizes, owner[track[sizes.cumsum() - 1]]


def count_segments(chords: Floats, ends: Floats, n_earlier: Indices) -> int:
    """How many polygons some chords add, given how many come before each in its own polygon.

    The earlier chords divide a chord into segments, and each of these splits one polygon in two.
    """
    each = np.arange(len(n_earlier))
    track = each.repeat(n_earlier)
    lines = chords[LINE].take(runs(each - n_earlier, n_earlier), axis=1)
    at_start, at_end = _sides_of_ends(chords, ends, track, lines, True)
    crosses = np.flatnonzero(at_start * at_end < 0)
    crossings = meet(chords[LINE].take(track[crosses], axis=1), lines.take(crosses, axis=1))
    return len(_along_tracks(chords, track[crosses], crossings)[1])


def _sides_of_ends(
    tracks: Floats, ends: Floats, track: Indices, lines: Floats, is_other: Mask | bool
) -> Signs:
    """The side of a line that each track's start and end are on, shape (2, len(track)).

    Unless the line is the track's own, neither may be in doubt, and they may not both be on it.
    """
    both_ends = np.concatenate([tracks[POINT, None], ends[:, None]], axis=1)
    signs, margins = sides_of(both_ends.take(track, axis=2), lines)
    is_on = (signs == 0) & is_other
    if is_on.any() and (margins[is_on].any() or is_on.all(axis=0).any()):
        raise CloseCallError
    return signs


def _along_tracks(tracks: Floats, track: Indices, crossings: Floats) -> tuple[Indices, Indices]:
    """Sort the n starts, the n ends and the crossings along their tracks.

    Returns that order, and the places in it from which a segment runs to the next.
    """
    n = tracks.shape[1]
    a, b, _ = tracks[ABC].take(track, axis=1)
    is_level, (x, y), (blur_x, blur_y) = np.abs(b) > np.abs(a), crossings[XY], blur_of(crossings)
    place, blur = np.zeros((2, 2 * n + len(track)))
    place[:n], place[n : 2 * n] = -np.inf, np.inf
    place[2 * n :] = np.where(is_level, x * np.sign(b), -y * np.sign(a))
    blur[2 * n :] = np.where(is_level, blur_x, blur_y)
    order = np.lexsort([place, np.concatenate([np.arange(n), np.arange(n), track])])
    place, blur = place[order], blur[order]
    gaps = place[1:] - place[:-1]
    if (np.abs(gaps) < blur[1:] + blur[:-1]).any():
        raise CloseCallError
    return order, np.flatnonzero(gaps > 0)


def _round_polygons(
    names: NDArray[np.int64], tracks: Floats, track: Indices, is_backwards: Mask
) -> tuple[Indices, Indices]:
    """Sort sides by polygon, and anticlockwise within each. Returns the order and the polygons."""
    n, (a, b, _) = tracks.shape[1], tracks[ABC]
    # The sides that head right come first, then those that head left, each by rising slope.
    rank = np.empty(n, dtype=np.int64)
    with np.errstate(divide="ignore", over="ignore"):  # a vertical side has an infinite slope
        rank[(-a / b).argsort()] = np.arange(n)
    direction = rank[track] + n * (np.signbit(b)[track] != is_backwards)
    order = names.argsort()
    names, polygon = names[order], np.zeros(len(names), dtype=np.int64)
    (names[1:] != names[:-1]).cumsum(out=polygon[1:])
    return order[(2 * n * polygon + direction[order]).argsort()], polygon.astype(np.intp)


def _keys(n: int) -> NDArray[np.int64]:
    """Scrambled numbers, whose sums wrap round. Two different sums agree once in 2^64 times."""
    keys = np.arange(1, n + 1, dtype=np.uint64)
    for _ in range(3):
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(32)
    return keys.view(np.int64)
