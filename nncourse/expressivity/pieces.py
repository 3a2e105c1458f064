"""Merge neighbouring regions on which the output is the same affine map."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nncourse.expressivity.quick.problem import Layer
from nncourse.expressivity.quick.sweep import running_sums
from nncourse.expressivity.rounding import (
    TOLERANCE,
    Floats,
    Indices,
    Maps,
    Mask,
    Signs,
    blocks,
    evaluate,
)


@dataclass(frozen=True)
class Switches:
    """Which units are on in each cell: worked out at its centre, unless `signs` are known.

    `centres` has shape (d, n), and `signs` has shape (n, n_hidden_units).
    """

    layers: list[Layer]
    centres: Floats
    signs: Signs | None = None

    def walk(
        self, cells: Indices, start: int = 1, z: Floats | None = None
    ) -> Iterator[tuple[Layer, Floats, Floats]]:
        """Each layer from `start` on, with the maps z before it on these cells, and their gates."""
        if z is None:
            z = self.layers[0].own_maps(len(cells)).coefficients
        unit = 0
        for layer in self.layers[start:]:
            if self.signs is None:
                gates = layer.gates(evaluate(z, self.centres[:, cells]))
            else:
                gates = layer.gates(self.signs[cells, unit : unit + z.shape[2]].astype(np.float64))
            yield layer, z, gates
            z, unit = layer.apply(z, gates).coefficients, unit + z.shape[2]

    def output_maps(self, cells: Indices) -> Maps:
        """The last layer's maps on these cells."""
        maps = self.layers[0].own_maps(len(cells))
        for layer, z, gates in self.walk(cells):
            maps = layer.apply(z, gates)
        return maps


def bends_between(switches: Switches, maps: Maps | None, first: Indices, second: Indices) -> Mask:
    """Whether the output bends between each pair of neighbouring cells.

    The output is continuous, so it is enough to compare slopes. With its `maps`, most are quick.
    """
    bends = np.zeros(len(first), dtype=bool)
    if maps is not None:
        slopes, scales = maps.coefficients[:-1], maps.scales[:-1]
        for block in blocks(len(first), slopes.shape[2]):
            i, j = first[block], second[block]
            gap = np.abs(slopes.take(i, axis=1) - slopes.take(j, axis=1))
            scale = scales.take(i, axis=1) + scales.take(j, axis=1)
            # The gap must be ample, since the scales leave out the rounding in earlier layers.
            bends[block] = (gap > 1000 * TOLERANCE * scale).any(axis=(0, 2))
    unsure, layers = np.flatnonzero(~bends), switches.layers
    if len(unsure) and len(layers) > 1:
        bends[unsure] = _differ(switches, first[unsure], second[unsure])
    return bends


def _differ(switches: Switches, first: Indices, second: Indices) -> Mask:
    """Whether the output's slopes differ on each pair of neighbours, however slightly.

    A faint bend on a steep slope is lost if the two slopes are found and then subtracted. So
    carry their difference through the network instead, where what they share never enters.
    """
    layers, d = switches.layers, len(switches.centres)
    on_a_line = d == 1 and switches.signs is None
    if on_a_line:  # an interpolant's first layer is too wide to go through for every pair
        z, jumps = _second_layer(layers, switches.centres[0])
    differs = np.empty(len(first), dtype=bool)
    for block in blocks(len(first), d * max(len(layer.biases) for layer in layers[on_a_line:])):
        i, j = first[block], second[block]
        if on_a_line:
            difference = jumps[None, j]
            here, there = switches.walk(i, 2, z[:, i]), switches.walk(j, 2, z[:, j])
        else:
            difference, here, there = np.zeros(1), switches.walk(i), switches.walk(j)
        for (layer, _, gates), (_, z_there, gates_there) in zip(here, there, strict=True):
            # g z - g' z' = g (z - z') + (g - g') z'
            carried, switched = gates * difference, (gates - gates_there) * z_there[:-1]
            difference = Maps.cleaned(
                (carried + switched) @ layer.weights.T,
                (np.abs(carried) + np.abs(switched)) @ np.abs(layer.weights.T),
            ).coefficients
        differs[block] = difference.any(axis=(0, 2))
    return differs


def _second_layer(layers: list[Layer], centres: Floats) -> tuple[Floats, Floats]:
    """For n intervals in order, the second layer's maps, shape (2, n, m), and their changes.

    A change is the slope on the interval before minus the slope on this one. Shape (n, m).
    """
    z, layer = layers[0].own_maps().coefficients[:, 0], layers[1]
    sloping = np.flatnonzero(z[0])
    slope, intercept = z[:, sloping]
    with np.errstate(over="ignore"):
        after = np.searchsorted(centres, -intercept / slope)
    terms = ((layer.slope_before - 1) * np.abs(slope))[:, None] * layer.weights.T[sloping]
    jumps, scales = np.zeros((2, len(centres) + 1, len(layer.biases)))
    np.add.at(jumps, after, terms)
    np.add.at(scales, after, np.abs(terms))
    return running_sums(z, centres, layer).coefficients, Maps.cleaned(jumps, scales).coefficients


def components(n: int, first: Indices, second: Indices) -> Indices:
    """Number the groups that n things form when each `first` is joined to its `second`."""
    leader = np.arange(n)
    while len(first):
        np.minimum.at(leader, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := leader[leader], leader):
            leader = higher
        apart = leader[first] != leader[second]
        first, second = leader[first[apart]], leader[second[apart]]
    numbers: Indices = (leader == np.arange(n)).cumsum() - 1
    return numbers[leader]
