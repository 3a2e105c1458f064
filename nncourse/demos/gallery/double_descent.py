"""Chapter 12: the error of a fit on random features falls, rises to a peak, and falls again."""

import numpy as np

from nncourse.demos import Demo, Frame, Slider, Steps
from nncourse.drawing import BLUE, GREEN, GREY, INK, ORANGE, Plot, number
from nncourse.support.arrays import Array

N_POINTS, N_DRAWS = 15, 15
WIDTHS = [1, 2, 3, 4, 6, 8, 10, 12, 14, 15, 17, 20, 30, 50, 100, 300]
X, GRID = np.linspace(-1, 1, N_POINTS), np.linspace(-1, 1, 141)  # the grid includes every X
TRUTH = np.sin(np.pi * GRID)
LOWEST, HIGHEST = 1e-4, 100


class DoubleDescent(Demo):
    title = "Past the point of a perfect fit"
    description = (
        "A curve fitted to 15 noisy points with M random tanh units; beside it, the error against "
        "M, which falls, peaks where M equals the number of points, and falls again."
    )

    width = Steps("Width M", WIDTHS, 15)
    noise = Steps("Noise", [0.0, 0.05, 0.1, 0.2, 0.3, 0.5], 0.2)
    penalty = Steps("Penalty λ", [0.0, 1e-6, 1e-4, 0.01, 0.1, 1.0], 0.0)
    sample = Slider("Random draw", 1, N_DRAWS, step=1, value=9)

    def __init__(self) -> None:
        rng = np.random.default_rng(0)
        self.errors = rng.normal(size=(N_DRAWS, N_POINTS))
        self.slopes = rng.normal(0, 12, (N_DRAWS, 1, WIDTHS[-1]))
        self.centres = rng.uniform(-1, 1, (N_DRAWS, 1, WIDTHS[-1]))
        at_data, on_grid = self.features(X), self.features(GRID)
        # One singular value decomposition a width serves every noise level and every penalty.
        self.parts = {}
        for M in WIDTHS:
            U, s, Vt = np.linalg.svd(at_data[..., :M], full_matrices=False)
            self.parts[M] = U, s, on_grid[..., :M] @ Vt.mT

    def features(self, x: Array) -> Array:
        """Every draw's hidden units at the inputs x, shape (draws, len(x), largest width)."""
        return np.tanh(self.slopes * (x[:, None] - self.centres))

    @property
    def y(self) -> Array:
        """Every draw's targets, shape (draws, points)."""
        return np.asarray(np.sin(np.pi * X) + self.noise * self.errors)

    def fit(self, M: int) -> tuple[Array, Array]:
        """Every draw's fit on the grid, shape (draws, grid), and the length of its weights.

        The weights minimise the mean squared error plus penalty / 2 times their squared length.
        With no penalty they are the shortest that minimise the error.
        """
        U, s, curves = self.parts[M]
        usable = s > 1e-12 * s[:, :1]  # anything smaller is rounding error
        gain = np.divide(s, s**2 + N_POINTS * self.penalty / 2, np.zeros_like(s), where=usable)
        weights = gain * np.einsum("dnk,dn->dk", U, self.y)
        return np.einsum("dgk,dk->dg", curves, weights), np.linalg.norm(weights, axis=1)

    def draw(self) -> Frame:
        k, fits = self.sample - 1, np.array([self.fit(M)[0] for M in WIDTHS])
        at_data = fits[..., :: (len(GRID) - 1) // (N_POINTS - 1)]
        training = np.mean((at_data - self.y) ** 2, axis=2)  # (widths, draws)
        true = np.mean((fits - TRUTH) ** 2, axis=2)
        chosen = WIDTHS.index(self.width)

        curve = Plot((-1.05, 1.05), (-2.5, 2.5), "input x", "output", f"Draw {self.sample}")
        curve.line(GRID, TRUTH, GREY, "true curve", 1.6, "dashed")
        curve.line(GRID, fits[chosen, k], GREEN, f"fit, M = {self.width}")
        curve.points(X, self.y[k], INK, "data")

        summary = self._error_plot(training, true)
        summary.points(self.width, _on_scale(true[chosen, k]), GREEN, "this fit", 5, "diamond")
        text = (
            f"This fit's mean squared error is {number(training[chosen, k], 3)} on the data and "
            f"{number(true[chosen, k])} against the true curve. Its weight vector has length "
            f"{number(self.fit(self.width)[1][k])}."
        )
        return Frame([curve, summary], text)

    def _error_plot(self, training: Array, true: Array) -> Plot:
        plot = Plot(
            (0.85, 360),
            (LOWEST / 1.6, HIGHEST * 1.6),
            "width M",
            "mean squared error",
            f"Median of {N_DRAWS} draws",
            log_x=True,
            log_y=True,
            xticks=[1, 3, N_POINTS, 50, 300],
            yticks={LOWEST: "≤10⁻⁴", 0.01: "0.01", 1: "1", HIGHEST: "≥100"},
        )
        plot.vertical(N_POINTS, GREY, "M = n", "dotted")
        plot.line(WIDTHS, _on_scale(np.median(training, 1)), BLUE, "training", style="dashed")
        plot.line(WIDTHS, _on_scale(np.median(true, 1)), ORANGE, "against the true curve")
        return plot


def _on_scale(errors: Array) -> Array:
    return np.clip(errors, LOWEST, HIGHEST)
