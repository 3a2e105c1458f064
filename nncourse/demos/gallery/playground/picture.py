"""The large picture: the data over what the network, or one of its units, computes."""

import numpy as np

from nncourse.demos.gallery.playground.heatmaps import Heatmaps, stretched
from nncourse.demos.gallery.playground.regions import Regions
from nncourse.demos.gallery.playground.run import Run
from nncourse.demos.gallery.playground.settings import Settings
from nncourse.demos.text import percent, shortened
from nncourse.drawing import BLUE, GREY, INK, ORANGE, PAPER, Plot, number
from nncourse.support.arrays import Array, Labels

HEIGHT = 362  # which makes the plotting area square
MOST_DRAWN_CUTS = 6000  # more lines than this draw faster as pixels
SHADES = 5  # of each colour, for a regression target


def picture(run: Run, maps: Heatmaps, settings: Settings, unit: tuple[int, int] | None) -> Plot:
    """The output's picture, or that of `unit`, given as (layer, position) with the inputs as 0."""
    problem = run.problem
    (left, right), (bottom, top) = problem.box.tolist()
    plot = Plot(
        (left, right),
        (bottom, top),
        shortened(problem.names[0]),
        shortened(problem.names[1]),
        _title(run) if unit is None else f"Showing {settings.showing}",
        height=HEIGHT,
        pointer="data" if settings.data == "hand" else "",
    )
    output = maps.layers[-1].reshape(-1, run.net.sizes[-1])
    if unit is not None:
        plot.shade(stretched(maps.layers[unit[0]][:, :, unit[1]]))
    elif not run.trainer:
        prompt = "Press here to place points" if settings.data == "hand" else "No data yet"
        plot.note(((left + right) / 2, (bottom + top) / 2), prompt)
        return plot
    elif problem.classes is None:
        plot.shade(output / _target_reach(run))
    elif settings.sharp:
        plot.shade_classes(output > 0.5 if output.shape[1] == 1 else _winners(output))
    else:
        plot.shade_classes(output)

    if settings.regions and run.regions:
        _draw_cuts(plot, run.regions)
    _draw_points(plot, run, problem.X_train, problem.y_train, is_test=False)
    if settings.testpoints and len(problem.X_test):
        _draw_points(plot, run, problem.X_test, problem.y_test, is_test=True)
        plot.key("test point", GREY, "hollow circle" if problem.classes is not None else "square")
    return plot


def _title(run: Run) -> str:
    if not run.scores:
        return "Output"
    part, score = list(run.scores.items())[-1]
    result = f"loss {number(score.loss)}"
    if score.accuracy is not None:
        result = f"accuracy {percent(score.accuracy)}"
    return f"Epoch {int(run.epoch):,}: {part} {result}"


def _winners(probabilities: Array) -> Array:
    winners: Array = np.eye(probabilities.shape[1])[probabilities.argmax(axis=1)]
    return winners


def _target_reach(run: Run) -> float:
    """The size of target that gets the full colour."""
    return 2.0 if run.problem.standardize_target else 1.0


def _draw_cuts(plot: Plot, regions: Regions) -> None:
    if len(regions.cuts) > MOST_DRAWN_CUTS:
        plot.image(plot.box, 0.45 * regions.raster, colors=[GREY], smooth=True)
        plot.key("region border", GREY)
    elif len(regions.cuts):
        width = 0.7 if len(regions.cuts) < 300 else 0.4
        plot.segments(regions.cuts, INK, "region border", width, opacity=0.4)


def _draw_points(plot: Plot, run: Run, X: Array, y: Labels, is_test: bool) -> None:
    problem = run.problem
    size = 4.5 if len(problem.X_train) <= 60 else 3.0
    if problem.classes is not None:
        names = [shortened(c, 24) if problem.names[2] else f"class {c}" for c in problem.classes]
        # Labels that shorten to the same text still need one key each.
        names = [name + " " * names[:k].count(name) for k, name in enumerate(names)]
        which = np.searchsorted(problem.classes, y)
        plot.classes(X, which, [""] * len(names) if is_test else names, size, hollow=is_test)
        return
    marker, reach = "square" if is_test else "circle", _target_reach(run)
    plot.points(X[:, 0], X[:, 1], GREY, size=size + 0.2, marker=marker, hollow=True)
    plot.points(X[:, 0], X[:, 1], PAPER, size=size - 0.4, marker=marker)
    shades = np.rint(np.clip(y / reach, -1, 1) * SHADES)
    for shade in np.unique(shades[shades != 0]).tolist():
        x1, x2 = X[shades == shade].T
        color = ORANGE if shade > 0 else BLUE
        plot.points(x1, x2, color, size=size, marker=marker, opacity=abs(shade) / SHADES)
    ends = np.array([[-reach], [reach]])
    if problem.standardize_target:
        ends = problem.standardize_target.inverse(ends)
    for end, color in zip(ends.ravel().tolist(), (BLUE, ORANGE), strict=True):
        plot.key(f"{shortened(problem.names[2] or 'y', 16)} = {number(end)}", color, "circle")
