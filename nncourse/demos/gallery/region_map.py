"""Chapter 8: the exact regions of a network with two inputs, layer by layer and as it learns."""

import numpy as np

import nncourse as nc
from nncourse import expressivity as ex
from nncourse.demos import Demo, Frame, Play, Pointer, Slider, button
from nncourse.demos.gallery._contours import contour_segments
from nncourse.drawing import GOLD, GREEN, INK, PURPLE, Plot

SQUARE = [(-1.0, 1.0), (-1.0, 1.0)]
LAYER_STYLES = [(INK, 1.8), (GREEN, 1.4), (PURPLE, 1.1)]
STEPS = 600
GRID = 48


class RegionMap(Demo):
    title = "A map of every region"
    description = (
        "A square cut into polygons by the units of three hidden layers, each layer in its own "
        "colour; beside it, the same network's decision boundary over two spirals of points."
    )
    pointer_help = "Press or drag on the map to pick a region and see which units are on there."

    layers = Slider("Layers drawn", 1, len(LAYER_STYLES), step=1, value=2)
    width = Slider("Units in each M", 2, 12, step=1, value=8)
    playing = Play("Train")

    def __init__(self) -> None:
        self.X, self.y = nc.datasets.spirals(200)
        self.seed, self.spot = 3, (0.3, 0.3)
        self.partitions: dict[int, ex.Partition] = {}
        self._restart()

    def changed(self, name: str) -> None:
        if name == "width" or (name == "playing" and self.playing and self.trainer.steps >= STEPS):
            self._restart()

    @button("New random weights")
    def redraw_weights(self) -> None:
        self.seed += 1
        self._restart()

    def advance(self) -> None:
        for _ in range(4):
            self.trainer.step()
        self.partitions = {}
        self.playing = self.trainer.steps < STEPS

    def point(self, pointer: Pointer) -> None:
        self.spot = pointer.x, pointer.y

    def draw(self) -> Frame:
        net, shown = self.trainer.network, self._partition(self.layers)
        widths = [self.width] * self.layers
        on = np.hstack(net.forward([self.spot]).pre_activations[: self.layers])[0] > 0

        regions = _square("The regions", pointer="map")
        regions.polygons(shown.corners[(shown.patterns == on).all(axis=1)], GOLD, "picked", 0.6)
        for l, (color, thickness) in enumerate(LAYER_STYLES[: self.layers], 1):
            regions.segments(shown.cuts[shown.cut_layers == l], color, f"layer {l}", thickness)

        pattern = " ".join("".join(map(str, row)) for row in on.astype(int).reshape(-1, self.width))
        text = (
            f"The cuts drawn make {len(shown):,} regions in this square; the upper bound for the "
            f"whole plane is {ex.upper_bound(2, widths):,}. The picked region's pattern is "
            f"{pattern}. After {self.trainer.steps} training steps the network gets "
            f"{nc.accuracy(net, self.X, self.y):.0%} of the points right."
        )
        return Frame([regions, self._output_plot()], text)

    def _output_plot(self) -> Plot:
        net, plot = self.trainer.network, _square("The whole network's output")
        grid = plot.grid(GRID)
        logits = net.logits(grid).reshape(GRID, GRID)
        if self.playing:  # the exact boundary takes too long to find afresh for every frame
            boundary = contour_segments(grid.reshape(GRID, GRID, 2), logits, np.zeros(1))
        else:
            boundary = self._partition(len(LAYER_STYLES)).decision_boundary
        plot.shade_classes(nc.sigmoid(logits.ravel()))
        plot.classes(self.X, self.y, size=2.8)
        plot.segments(boundary, INK, "boundary", 2)
        return plot

    def _partition(self, layers: int) -> ex.Partition:
        """The regions that the first `layers` layers make, kept until the weights change."""
        if layers not in self.partitions:
            self.partitions[layers] = ex.partition(self.trainer.network, SQUARE, layers=layers)
        return self.partitions[layers]

    def _restart(self) -> None:
        sizes = [2, *[self.width] * len(LAYER_STYLES), 1]
        net = nc.Network.random(sizes, output="sigmoid", seed=self.seed, bias_scale=0.5)
        self.trainer = nc.Trainer(net, self.X, self.y, nc.Adam(0.02), batch_size=None)
        self.partitions = {}


def _square(title: str, pointer: str = "") -> Plot:
    labels = "input x₁", "input x₂"
    return Plot((-1, 1), (-1, 1), *labels, title, equal=True, pointer=pointer, tap_only=True)
