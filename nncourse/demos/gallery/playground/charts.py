"""The two small charts: the loss over time, and the regions beside their bound."""

import math

import numpy as np

from nncourse.demos.gallery.playground import regions
from nncourse.demos.gallery.playground.run import Run
from nncourse.drawing import GREEN, GREY, INK, PURPLE, Panel, Plot, number
from nncourse.drawing.numbers import linear_ticks, log_ticks

HEIGHT = 150
SMALLEST_LOSS = 1e-6  # the axis stops here, or a perfect fit would squash everything else


def loss_chart(run: Run) -> Plot:
    """The training and test loss at each epoch so far."""
    curve = np.array(run.curve or [(0.0, 1.0)])
    epochs, losses = curve[:, 0], np.maximum(curve[:, 1:], SMALLEST_LOSS)
    low, high = min(losses.min(), 0.1) / 1.3, losses.max() * 1.3
    end = max(10.0, 1.02 * epochs[-1])
    plot = Plot(
        (0, end),
        (low, high),
        "epoch",
        "loss",
        height=HEIGHT,
        log_y=True,
        xticks=linear_ticks(0, end, 5),
        yticks=_few(log_ticks(low, high)),
    )
    looks = {"train": (INK, "solid"), "test": (PURPLE, "dashed")}
    for (part, score), values in zip(run.scores.items(), losses.T, strict=False):
        color, style = looks[part]
        plot.line(epochs, values, color, width=1.8, style=style)
        plot.points(epochs[-1], values[-1], color, size=2.5)
        plot.key(f"{part} {number(score.loss)}", color, style)
    if run.has_diverged:
        plot.note((0.97 * end, math.sqrt(low * high)), "then it diverged", anchor="end")
    return plot


def count_chart(run: Run) -> Panel:
    """Bars for the regions, their upper bound and the parameters, or why there are no regions."""
    panel = Panel(height=HEIGHT)
    if obstacle := regions.obstacle(run.design):
        panel.text((190, 55), "No linear regions to count:", GREY)
        panel.text((190, 75), f"{obstacle}.", GREY)
        return panel
    counts = {
        "regions here": run.regions.count if run.regions else None,
        "upper bound": regions.upper_bound(run.design),
        "parameters": run.net.n_parameters,
    }
    longest = max(math.log(2 * count) for count in counts.values() if count)
    for row, ((name, count), color) in enumerate(
        zip(counts.items(), (GREEN, GREY, INK), strict=True)
    ):
        y = 28 + 32 * row
        length = 165 * math.log(2 * count) / longest if count else 0.0
        panel.text((108, y), name, anchor="end")
        panel.rectangle((116, y - 9, length, 18), "none", color, opacity=0.8)
        text = number(count) if count else "not counted"
        panel.text((122 + length, y), text, anchor="start", bold=bool(count))
    panel.text((198, 122), "logarithmic scale", GREY, 12)
    return panel


def _few(ticks: dict[float, str]) -> dict[float, str]:
    """As many of the ticks as a short axis has room for."""
    return dict(list(ticks.items())[:: math.ceil(len(ticks) / 5) or 1])
