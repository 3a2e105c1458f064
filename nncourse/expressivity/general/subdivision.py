"""Cut a convex part of space along one unit after another. This works for any number of inputs.

Once the earlier layers have made their cuts, a unit is affine on every face. So its signs at the
vertices say which faces it splits, and where it crosses an edge can be found by interpolation.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nncourse.expressivity.general.budget import Budget
from nncourse.expressivity.general.exact import Stage, affine_maps, as_integers
from nncourse.expressivity.general.faces import BELOW, Faces, Sides, signs_of
from nncourse.expressivity.general.rank import pivots
from nncourse.expressivity.general.vertices import Vertices
from nncourse.expressivity.question import Question
from nncourse.expressivity.refusals import TooManyRegionsError
from nncourse.expressivity.rounding import Floats, Indices, Mask, Signs

MOST_DIMENSIONS = 12


class Subdivision:
    """The cells that a network cuts its box into.

    Each cell is one region, unless the first layer has no activation: then a region may be in
    several parts. Only the `inputs` are given coordinates. The rest add no direction, so are 0.
    """

    def __init__(self, question: Question, budget: Budget) -> None:
        if np.isinf(question.box).all() and not question.weights[0].any():
            # Nothing depends on the input, but a cell needs a dimension. Any half-space will do.
            question = replace(question, box=np.vstack([[0, np.inf], question.box[1:]]))
        sides = question.sides
        self.question, self.sides, self.budget = question, sides, budget
        self._growth = 2.0
        self._history: list[tuple[Sides, Indices]] = []

        directions = np.vstack([sides[:, 1:], question.weights[0]])
        rows, self.inputs = pivots(directions, MOST_DIMENSIONS, preferred=len(sides))
        if len(rows) > MOST_DIMENSIONS:
            raise question.too_many_inputs(MOST_DIMENSIONS)
        self.stages = as_stages(question, self.inputs)
        axes = np.append(0, 1 + rows)
        self.faces = Faces(axes, two_sided=axes > len(sides))
        self._units: list[int] = []
        # Overflow leaves infinity or NaN, which no sign is read from.
        with np.errstate(all="ignore"):
            self.vertices = Vertices(self.stages, self.faces, axes, budget)
            for plane in range(1, 1 + len(sides)):
                kept = [side != BELOW for side in self._cut(plane)[0]]
                self.faces.keep(kept)
                self.vertices.keep(kept[0])
            for l, stage in enumerate(self.stages[: len(question.slopes)]):
                if l:
                    self._make_room(len(stage.matrix))
                    self.vertices.advance()
                if stage.slope != 1:
                    self._cut_along_units(stage)

    def _cut_along_units(self, stage: Stage) -> None:
        for plane in stage.units.tolist():
            sides, split = self._cut(plane)
            self._units.append(plane)
            self._history.append((sides[-1], split))
            if len(self.faces) > self.question.limit:
                raise TooManyRegionsError(self.question.limit)

    def _cut(self, plane: int) -> tuple[list[Sides], Indices]:
        width, n_links = self.vertices.values.shape[1], self.faces.n_links
        self._make_room(width)
        sides, ends, split = self.faces.cut(plane, self.vertices.signs_at(plane))
        self.budget.spend(steps=n_links + 8 * width * ends.shape[1])
        if ends.size:
            self._growth = self.faces.n_links / n_links
            self._make_room(width)
            self.vertices.add(plane, ends)
        return sides, split

    def _make_room(self, width: int) -> None:
        """Check that the vertices will fit, and the links too if the next cut is like the last."""
        per_vertex = 32 * width + self.vertices.signs.shape[1]
        links = round(self.faces.n_links * self._growth)
        self.budget.hold(20 * links + per_vertex * len(self.faces.planes[0]))

    def layer_of(self, planes: NDArray[np.int32]) -> Indices:
        """The hidden layer of each plane, from 1. It is 0 for the box and for infinity."""
        starts = [stage.units[0] for stage in self.stages]
        return np.searchsorted(starts, planes, side="right")

    @cached_property
    def signs(self) -> Signs:
        """The side of each plane that each cell is on, shape (cells, planes)."""
        signs = np.ones((self.stages[-1].planes.stop, len(self.faces)), dtype=np.int8)
        ancestor = np.arange(len(self.faces))
        for plane, (sides, split) in zip(self._units[::-1], self._history[::-1], strict=True):
            signs[plane] = signs_of(sides)[ancestor]
            ancestor = np.append(np.arange(len(sides) - len(split)), split)[ancestor]
        return signs.T

    @property
    def unit_signs(self) -> Signs:
        """The columns of `signs` for the hidden units, where 0 is a unit that is zero all over."""
        hidden = self.stages[: len(self.question.slopes)]
        return self.signs[:, [plane for stage in hidden for plane in stage.units]]

    @np.errstate(all="ignore")
    def points(self) -> Floats:
        """A point in each cell, shape (cells, d). It is NaN if rounding puts it outside."""
        points = self._centres()
        inside = self._inside(points)
        if not inside.all():
            self.vertices.refresh(self.faces.vertices_of(~inside))
            points[~inside] = self._centres()[~inside]
            for cell in np.flatnonzero(~inside & np.isfinite(points).all(axis=1)):
                point = as_integers(np.append(1.0, points[cell, self.inputs]))
                signs = self.signs[[cell]]
                found = np.sign(affine_maps(self.stages, signs)[0] @ point)
                checked = [*range(1 + len(self.sides)), *self._units]
                inside[cell] = ((found == signs[0]) | (signs[0] == 0))[checked].all()
        points[~inside] = np.nan
        return points

    def _centres(self) -> Floats:
        """An average of each cell's finite vertices, moved towards those at infinity."""
        w, *axes = self.vertices.coordinates.T
        weight = self.faces.mix(w)[:, None]
        middle = np.column_stack([self.faces.mix(x * (w > 0)) for x in axes]) / weight
        if (w == 0).any():
            away = np.column_stack([self.faces.mix(x * (w == 0)) for x in axes])
            length = np.abs(away).max(axis=1, keepdims=True)
            reach = np.maximum(1, np.abs(middle).max(axis=1, keepdims=True))
            middle += away * reach / np.where(length > 0, length, 1)
        points = np.zeros((len(middle), self.question.n_inputs))
        points[:, self.inputs] = middle
        return points

    def _inside(self, points: Floats) -> Mask:
        c, a = self.sides[:, 0], self.sides[:, 1:]
        in_box = (c + points @ a.T > 0).all(axis=1)
        return np.asarray(in_box & self.question.has_signs(points, self.unit_signs))


def as_stages(question: Question, inputs: Indices) -> list[Stage]:
    """The hidden layers as stages, with the sides of the box in the first, on the chosen inputs."""
    sides = question.sides
    first = np.vstack([sides, np.column_stack([question.biases[0], question.weights[0]])])
    stages: list[Stage] = []
    for l, slope in enumerate(question.slopes or [1.0]):
        rows = first[:, np.append(0, 1 + inputs)]
        if l:
            W, b = question.weights[l], question.biases[l]
            rows = np.column_stack([b, np.zeros((len(b), stages[-1].n_sides)), W])
        matrix = np.vstack([np.eye(1, rows.shape[1]), rows])
        start = stages[-1].planes.stop if l else 0
        stages.append(Stage(matrix, slope, start, 0 if l else len(sides)))
    return stages
