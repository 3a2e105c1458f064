"""Chapter 8: the exact regions of a network with two inputs, layer by layer and as it learns."""

import numpy as np
from numpy.typing import NDArray

import nncourse as nc
from nncourse import expressivity as ex
from nncourse.demos import Demo, Frame, Play, Pointer, Slider, Toggle, button
from nncourse.demos.gallery._contours import contour_segments
from nncourse.demos.gallery._mosaic import Mosaic
from nncourse.drawing import GOLD, GREEN, INK, PURPLE, Plot

Mask = NDArray[np.bool_]

SQUARE = [(-1.0, 1.0), (-1.0, 1.0)]
LAYER_STYLES = [(INK, 1.8), (GREEN, 1.4), (PURPLE, 1.1)]
STEPS = 600
GRID = 48


class RegionMap(Demo):
    title = "A map of every region"
    description = (
        "A square cut into polygons by the units of three hidden layers, and the same network's "
        "decision boundary over two spirals of points."
    )
    pointer_help = "Press or drag on the map to pick a region and see which units are on there."

    layers = Slider("Layers drawn", 1, len(LAYER_STYLES), step=1, value=2)
    width = Slider("Width M", 2, 12, step=1, value=8)
    trained = Toggle("Already trained")
    mosaic = Toggle("As one picture")
    playing = Play("Train")

    def __init__(self) -> None:
        self.X, self.y = nc.datasets.spirals(200)
        self.seed, self.spot, self.has_picked = 3, (0.3, 0.3), False
        self.partitions: dict[int, ex.Partition] = {}
        self._restart()

    def changed(self, name: str) -> None:
        if name == "trained" and self.trained:
            self._train(STEPS - self.trainer.steps)
        elif name in ("width", "trained") or (name == "playing" and self.playing and self.trained):
            self._restart()

    def hidden(self) -> set[str]:
        return {"layers"} if self.mosaic else set()

    @button("New random weights")
    def redraw_weights(self) -> None:
        self.seed += 1
        self._restart()

    def advance(self) -> None:
        self._train(4)

    def point(self, pointer: Pointer) -> None:
        self.spot, self.has_picked = (pointer.x, pointer.y), True

    def draw(self) -> Frame:
        if self.mosaic:
            return self._as_one_picture()
        shown, on = self._partition(self.layers), self._units_on(self.layers)
        widths = [self.width] * self.layers

        regions = _square("The regions", pointer="map")
        regions.polygons(shown.corners[(shown.patterns == on).all(axis=1)], GOLD, "picked", 0.6)
        for l, (color, thickness) in enumerate(LAYER_STYLES[: self.layers], 1):
            regions.segments(shown.cuts[shown.cut_layers == l], color, f"layer {l}", thickness)

        text = (
            f"The cuts drawn make {len(shown):,} regions in this square; the upper bound for the "
            f"whole plane is {ex.upper_bound(2, widths):,}. {self._pattern(on)} "
            f"{self._score()}"
        )
        return Frame([regions, self._output_plot()], text)

    def _as_one_picture(self) -> Frame:
        picture = Mosaic(self.trainer.network, pointer="map")
        text = f"{self._score()} It cuts the square into {picture.n_regions:,} regions."
        if self.has_picked:
            on = self._units_on(len(LAYER_STYLES))
            picture.polygons(picture.corners[(picture.patterns == on).all(axis=1)], GOLD, opacity=1)
            text += f" {self._pattern(on)}"
        picture.classes(self.X, self.y, names=["", ""], size=2.8)
        return Frame([picture], text)

    def _units_on(self, layers: int) -> Mask:
        """Which units of the first `layers` layers are on at the picked spot."""
        pre_activations = self.trainer.network.forward([self.spot]).pre_activations
        return np.array(np.hstack(pre_activations[:layers])[0] > 0)

    def _pattern(self, on: Mask) -> str:
        rows = ("".join(map(str, row)) for row in on.astype(int).reshape(-1, self.width))
        return f"The picked region's pattern is {' '.join(rows)}."

    def _score(self) -> str:
        right = nc.accuracy(self.trainer.network, self.X, self.y)
        steps = self.trainer.steps
        return f"After {steps} training steps the network gets {right:.0%} of the points right."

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

    def _train(self, steps: int) -> None:
        for _ in range(steps):
            self.trainer.step()
        self.partitions = {}
        self.trained = self.trainer.steps >= STEPS
        self.playing = self.playing and not self.trained

    def _restart(self) -> None:
        sizes = [2, *[self.width] * len(LAYER_STYLES), 1]
        net = nc.Network.random(sizes, output="sigmoid", seed=self.seed, bias_scale=0.5)
        self.trainer = nc.Trainer(net, self.X, self.y, nc.Adam(0.02), batch_size=None)
        self.partitions, self.trained = {}, False


def _square(title: str, pointer: str = "") -> Plot:
    labels = "input x₁", "input x₂"
    return Plot((-1, 1), (-1, 1), *labels, title, equal=True, pointer=pointer, tap_only=True)
