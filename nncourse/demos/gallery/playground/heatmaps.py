"""What every unit computes, across the whole picture."""

import numpy as np

from nncourse.activations import OUTPUTS
from nncourse.demos.gallery.playground.run import Run
from nncourse.support.arrays import Array

TILE = 16  # the side of a unit's own small heatmap, in samples
MOST_FINE_PARAMETERS = 1500


class Heatmaps:
    """Each layer's values on a square grid over the problem's box.

    Attributes
    ----------
    layers
        From the inputs to the outputs, each of shape (side, side, n_units), top row first.
    """

    @np.errstate(all="ignore")  # the step before a divergence can leave enormous weights
    def __init__(self, run: Run, is_sharp: bool) -> None:
        self._run = run
        is_small = run.net.n_parameters <= MOST_FINE_PARAMETERS
        side = TILE * ((6 if is_sharp else 3) if is_small else 2)
        low, high = run.problem.box.T
        across, up = (low + (np.arange(side)[:, None] + 0.5) / side * (high - low)).T
        grid = np.column_stack([np.tile(across, side), np.repeat(up[::-1], side)])
        z, a = run.net.propagate(run.inputs(grid))
        output = np.nan_to_num(OUTPUTS[run.net.output](z[-1]))
        self.layers = [layer.reshape(side, side, -1) for layer in [*a, output]]

    def tiles(self, layer: int) -> Array:
        """A layer's small heatmaps from -1 to 1, shape (TILE, TILE, n_units)."""
        stride = len(self.layers[layer]) // TILE
        values = self.layers[layer][stride // 2 :: stride, stride // 2 :: stride]
        if layer < len(self.layers) - 1:
            return stretched(values)
        return 2 * values - 1 if self._run.net.output == "sigmoid" else values


@np.errstate(all="ignore")
def stretched(values: Array) -> Array:
    """Heatmaps of shape (side, side, ...), each divided by its largest size so that it shows."""
    scaled: Array = values / (np.abs(values).max(axis=(0, 1)) + 1e-300)
    return scaled
