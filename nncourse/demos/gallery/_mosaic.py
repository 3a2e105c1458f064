"""A classifier's regions as coloured tiles, for the region map."""

import numpy as np

import nncourse as nc
from nncourse import expressivity as ex
from nncourse.drawing import BLUE, INK, ORANGE, PAPER, Plot

SHADES = np.linspace(0.16, 0.62, 8)
TO_THE_LIGHT = np.array([-0.6e-6, 0.8e-6])  # a tiny step towards the top left


class Mosaic(Plot):
    """The square from -1 to 1, with no axes round it.

    A tile's colour is the class that the network predicts there. Its shade shows how its linear
    formula slopes, as if light fell on the network's output.
    """

    def __init__(self, net: nc.Network, pointer: str) -> None:
        super().__init__((-1, 1), (-1, 1), "", "", height=360, pointer=pointer, tap_only=True)
        self.box, self._frame = (0, 0, self.width, self.height), ""

        # One more ReLU, on the logit, cuts the regions along the decision boundary too.
        cut_again = nc.Network([*net.weights, [[1.0]]], [*net.biases, [0.0]])
        tiles = ex.partition(cut_again, [self.x, self.y])
        self.corners, self.patterns = tiles.corners, tiles.patterns[:, :-1]
        is_class_1, is_boundary = tiles.patterns[:, -1], tiles.cut_layers == len(net.weights)

        rise = (net.logits(tiles.centres + TO_THE_LIGHT) - net.logits(tiles.centres)).ravel()
        rank = np.searchsorted(np.sort(rise), rise)
        shades = SHADES[rank * len(SHADES) // len(tiles)]
        for shade in SHADES:
            self.polygons(tiles.corners[(shades == shade) & ~is_class_1], BLUE, opacity=shade)
            self.polygons(tiles.corners[(shades == shade) & is_class_1], ORANGE, opacity=shade)
        self.segments(tiles.cuts[~is_boundary], PAPER, width=0.6)
        self.segments(tiles.cuts[is_boundary], INK, width=1.4)

    @property
    def n_regions(self) -> int:
        """A region that the decision boundary crosses is two tiles with one pattern."""
        return len({pattern.tobytes() for pattern in self.patterns})
