"""Turn a `Subdivision` of one or two inputs into intervals or polygons that can be drawn."""

from collections import defaultdict

import numpy as np

from nncourse.expressivity.general.subdivision import Subdivision
from nncourse.expressivity.quick.intervals import Intervals
from nncourse.expressivity.quick.polygons import Polygons
from nncourse.expressivity.quick.problem import Problem
from nncourse.expressivity.rounding import Floats, Indices, Signs


def trace_intervals(problem: Problem, exact: Subdivision) -> tuple[Intervals, Signs]:
    """The cells from left to right, and their units' signs."""
    x, ends = _positions(problem, exact)[:, 0], _ends(exact)
    vertices, cells = _walk(
        dict(enumerate(ends.tolist())), start=np.bincount(ends.ravel()).argmin()
    )
    if x[vertices[0]] > x[vertices[-1]]:
        vertices, cells = vertices[::-1], cells[::-1]
    x, signs = np.maximum.accumulate(x[vertices]), exact.unit_signs[cells]
    x[[0, -1]] = problem.local_box[0]
    layers = exact.layer_of(exact.faces.planes[0][vertices, 0])
    # A first layer with no activation leaves a vertex at which nothing switches.
    real = np.concatenate([[True], (signs[1:] != signs[:-1]).any(axis=1), [True]])
    return Intervals.between(x[real], layers[real]), signs[real[:-1]]


def trace_polygons(
    problem: Problem, exact: Subdivision
) -> tuple[Polygons, tuple[Indices, Indices, Floats]]:
    """The cells, and what `Polygons.neighbours` would give if it could tell them all apart."""
    points, ends = _positions(problem, exact), _ends(exact)
    outlines: list[dict[int, list[int]]] = [{} for _ in range(len(exact.faces))]
    for cell, edge in exact.faces.links[2].T.tolist():
        outlines[cell][edge] = ends[edge].tolist()
    corners, sides = [], []
    for outline in outlines:
        vertices, edges = _walk(outline, start=next(iter(outline.values()))[0])
        x, y = (points[vertices] - points[vertices[0]]).T
        if x[:-1] @ y[1:] < y[:-1] @ x[1:]:  # clockwise
            vertices, edges = vertices[::-1], edges[::-1]
        corners += vertices[:-1]
        sides += edges
    layers = -exact.layer_of(exact.faces.planes[1][sides, 0])
    layers[np.unique(sides, return_index=True)[1]] *= -1
    counts = np.array([len(outline) for outline in outlines])
    first, second, shared = exact.faces.neighbours()
    neighbours = first, second, points[ends[shared]]
    return Polygons.through(points[corners].T, counts, layers), neighbours


@np.errstate(all="ignore")
def _positions(problem: Problem, exact: Subdivision) -> Floats:
    """The vertices in the problem's local coordinates, shape (n, d)."""
    exact.vertices.refresh(exact.vertices.blurred())
    w, x = exact.vertices.coordinates[:, :1], exact.vertices.coordinates[:, 1:]
    return np.asarray(np.ldexp(x / w - problem.origin, -problem.input_powers))


def _ends(exact: Subdivision) -> Indices:
    """The two vertices of each edge, shape (edges, 2)."""
    edge, vertex = exact.faces.links[1]
    return np.asarray(vertex[edge.argsort()].reshape(-1, 2), dtype=np.intp)


def _walk(ends: dict[int, list[int]], start: int | np.intp) -> tuple[list[int], list[int]]:
    """Follow a chain or ring of edges. Returns the n + 1 vertices and the n edges, in order."""
    at = defaultdict(set)
    for edge, pair in ends.items():
        for vertex in pair:
            at[vertex].add(edge)
    vertices, edges = [int(start)], []
    while at[vertices[-1]]:
        edges.append(at[vertices[-1]].pop())
        vertices.append(sum(ends[edges[-1]]) - vertices[-1])
        at[vertices[-1]].remove(edges[-1])
    return vertices, edges
