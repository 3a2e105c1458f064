"""Convex cells in any dimension, kept as a list of which face borders which.

A 0-face is a vertex, a 1-face is an edge, and so on up to the d-faces, which are the cells. The
*facets* of a k-face are the (k - 1)-faces around it. There are no coordinates here: the side of a
plane that each vertex is on is enough to tell how the plane cuts everything else.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nncourse.expressivity.refusals import PrecisionError
from nncourse.expressivity.rounding import Floats, Indices, Mask, Signs, runs

Sides: TypeAlias = NDArray[np.uint8]
Links: TypeAlias = NDArray[np.int32]

ON, ABOVE, BELOW, BOTH = range(4)  # where a face lies. BOTH is ABOVE | BELOW


class Faces:
    """The faces of some cells that fit together.

    Attributes
    ----------
    links
        ``links[k]`` has shape (2, n): a column for each pair of a k-face and one of its facets.
    planes
        ``planes[k]`` has shape (k-faces, d - k): the numbers of planes that meet in each k-face.
    """

    def __init__(self, axes: Indices, two_sided: Mask) -> None:
        """The cells between d + 1 independent planes. Only some have cells below as well as above.

        `first_signs`, shape (vertices, d + 1), gives the side of each plane that a vertex is on.
        """
        # A face is a choice of side for each plane. Putting it on one more plane gives a facet.
        shape = tuple(2 + two_sided)
        sides = np.indices(shape, dtype=np.int8).reshape(len(axes), -1).T
        dimension = np.count_nonzero(sides, axis=1) - 1
        number = np.zeros(len(sides), dtype=np.int32)
        self.links: list[Links] = []
        self.planes: list[NDArray[np.int32]] = []
        for k in range(len(axes)):
            chosen = np.flatnonzero(dimension == k)
            number[chosen] = np.arange(len(chosen))
            face, axis = np.nonzero(sides[chosen])
            facets = sides[chosen[face]]
            facets[np.arange(len(face)), axis] = ON
            facet = number[np.ravel_multi_index(tuple(facets.T), shape)]
            self.links.append(_links(face, facet) if k else _links([], []))
            planes = axes[np.nonzero(sides[chosen] == ON)[1]].astype(np.int32)
            self.planes.append(planes.reshape(len(chosen), len(axes) - 1 - k))
        self.first_signs = signs_of(sides[dimension == 0])

    def __len__(self) -> int:
        return len(self.planes[-1])

    @property
    def n_links(self) -> int:
        return sum(links.shape[1] for links in self.links)

    def cut(self, plane: int, signs: Signs) -> tuple[list[Sides], Links, Indices]:
        """Split each face that has vertices on both sides of a plane.

        The face keeps its number for the half above. The half below and the *section* between
        them are added at the ends of their lists.

        Returns the side of every face afterwards, the (above, below) ends of the edges that gave
        new vertices, shape (2, n), and the cells that were split.
        """
        sides = [(signs % 3).astype(np.uint8)]
        ends, split = _links([], []), np.arange(0)
        # For each face that was split one dimension down: its half below, and its section.
        facet_below = facet_section = np.zeros(len(signs), dtype=np.int32)
        touching = _links([], [])
        for k in range(1, len(self.links)):
            face, facet = self.links[k]
            facet_side = sides[k - 1].take(facet)
            side = _gather(face, facet_side, len(self.planes[k]))
            split = np.flatnonzero(side == BOTH)
            below, section = np.empty((2, len(side)), dtype=np.int32)
            below[split] = len(side) + np.arange(len(split))
            section[split] = len(self.planes[k - 1]) + np.arange(len(split))
            flat = self.links[k][:, np.flatnonzero(facet_side == ON)]
            sides.append(side)

            if len(split):
                involved = np.flatnonzero((side == BOTH).take(face))
                whole, part, part_side = face[involved], facet[involved], facet_side[involved]
                up, down, both = (part_side == s for s in (ABOVE, BELOW, BOTH))
                face[involved[down]] = below[whole[down]]
                self._link(
                    k,
                    _links(below[whole[both]], facet_below[part[both]]),
                    _links(split, section[split]),
                    _links(below[split], section[split]),
                )
                if k == 1:
                    ends = _links(part[up][whole[up].argsort()], part[down][whole[down].argsort()])
                else:
                    # A section is bordered by the facets' sections, and by old faces on the plane.
                    old = _follow(_links(section[whole[up]], part[up]), touching)
                    rim = np.hstack([_links(section[whole[both]], facet_section[part[both]]), old])
                    _check(k - 1, np.bincount(rim[0] - section[split[0]], minlength=len(split)))
                    self._link(k - 1, rim)
                shared = self.planes[k][split]
                added = np.column_stack([shared, np.full(len(split), plane, dtype=np.int32)])
                self.planes[k] = np.vstack([self.planes[k], shared])
                self.planes[k - 1] = np.vstack([self.planes[k - 1], added])
                sides[k] = np.append(side, np.full(len(split), BELOW, dtype=np.uint8))
                sides[k - 1] = np.append(sides[k - 1], np.full(len(split), ON, dtype=np.uint8))
            facet_below, facet_section, touching = below, section, flat
        for side in sides:
            side[side == BOTH] = ABOVE
        return sides, ends, split

    def keep(self, kept: list[Mask]) -> None:
        """Drop the other faces, and renumber these. Their facets must be among them."""
        numbers = [mask.cumsum(dtype=np.int32) - 1 for mask in kept]
        self.planes = [planes[mask] for planes, mask in zip(self.planes, kept, strict=True)]
        for k in range(1, len(kept)):
            face, facet = self.links[k][:, kept[k][self.links[k][0]]]
            self.links[k] = _links(numbers[k][face], numbers[k - 1][facet])

    def mix(self, values: Floats) -> Floats:
        """For each cell, a sum of its vertices' values in which every one has a positive weight."""
        for (face, facet), planes in zip(self.links[1:], self.planes[1:], strict=True):
            values = np.bincount(face, values.take(facet), len(planes)).astype(np.float64)
        return values

    def vertices_of(self, cells: Mask) -> Indices:
        """The vertices of the marked cells."""
        marked = cells
        for k in range(len(self.links) - 1, 0, -1):
            face, facet = self.links[k]
            marked = np.bincount(facet[marked[face]], minlength=len(self.planes[k - 1])) > 0
        return np.flatnonzero(marked)

    def neighbours(self) -> tuple[Indices, Indices, Indices]:
        """Each pair of cells that share a facet, and that facet."""
        cell, facet = self.links[-1][:, self.links[-1][1].argsort()].astype(np.intp)
        shared = np.flatnonzero(facet[:-1] == facet[1:])
        return cell[shared], cell[shared + 1], facet[shared]

    def _link(self, k: int, *more: Links) -> None:
        self.links[k] = np.hstack([self.links[k], *more])


def signs_of(sides: NDArray[np.integer]) -> Signs:
    """0, 1 and -1 for ON, ABOVE and BELOW."""
    return np.array([0, 1, -1], dtype=np.int8).take(sides)


def _links(faces: object, facets: object) -> Links:
    return np.array([faces, facets], dtype=np.int32)


def _gather(face: Links, facet_side: Sides, n: int) -> Sides:
    """The side of each of n faces: above if any facet is, and likewise below."""
    seen = np.zeros((n, 4), dtype=np.uint8)
    seen.ravel()[4 * face + facet_side] = 1
    side: Sides = ABOVE * seen[:, ABOVE] | BELOW * seen[:, BELOW] | BOTH * seen[:, BOTH]
    return side


def _follow(first: Links, second: Links) -> Links:
    """Link a to c wherever `first` links a to b, and `second` links b to c."""
    if second.size == 0:
        return second
    second = second[:, second[0].argsort()]
    starts = np.searchsorted(second[0], first[1], side="left")
    counts = np.searchsorted(second[0], first[1], side="right") - starts
    return _links(first[0].repeat(counts), second[1, runs(starts, counts)])


def _check(k: int, n_facets: Indices) -> None:
    """Exact signs always make proper k-faces. Signs that were put down to rounding may not."""
    if n_facets.min() <= k or (k == 1 and n_facets.max() > 2):
        raise PrecisionError(
            "Several units switch within rounding error of each other, so the count depends on "
            "the last digits of their weights. Make those units exactly equal, or move them apart."
        )
