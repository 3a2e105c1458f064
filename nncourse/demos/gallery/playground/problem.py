"""The points to learn from. Each step that makes them also notes the Python that repeats it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

import nncourse as nc
from nncourse.datasets import Standardizer
from nncourse.demos.gallery.playground.own_file import Columns, OwnFile, holds_classes, reworded
from nncourse.demos.gallery.playground.settings import Placed
from nncourse.demos.text import counted, shortened
from nncourse.support.arrays import Array, Labels

REACH = 1.2  # made-up data are shown from -REACH to REACH, unless noise throws them further
MOST_ROWS = 2000  # every frame draws and scores all the points
SMALLEST_SPREAD = 1e-30  # dividing by less could overflow

SURFACES: dict[str, tuple[str, Callable[[Array, Array], Array]]] = {
    "plane": ("(x1 + x2) / 2", lambda x1, x2: (x1 + x2) / 2),
    "bowl": ("x1**2 + x2**2 - 1", lambda x1, x2: x1**2 + x2**2 - 1),
    "hills": ("np.sin(3 * x1) * np.cos(4 * x2)", lambda x1, x2: np.sin(3 * x1) * np.cos(4 * x2)),
}


@dataclass(frozen=True)
class Source:
    """Everything that decides the data. Its fields are the settings of the same names."""

    data: str
    classes: int
    points: int
    noise: float
    test: int
    sample: int
    placed: tuple[Placed, ...]
    file: OwnFile | None
    columns: Columns


@dataclass
class Problem:
    """Training and test points, shape (n, 2) in their own units, with their targets.

    Attributes
    ----------
    classes
        The labels, or None for regression.
    code
        Lines of Python that make X_train, X_test, y_train and y_test, as far as there are any.
    names
        What the two coordinates and the target are called.
    standardize, standardize_target
        What puts real measurements on one scale. The targets here have already been through it.
    report
        What the reader should know: rows that were left out, or why there are no points.
    """

    X_train: Array
    y_train: Labels
    classes: Labels | None
    code: list[str]
    names: tuple[str, str, str] = ("x₁", "x₂", "")
    X_test: Array = field(default_factory=lambda: np.empty((0, 2)))
    y_test: Labels = field(default_factory=lambda: np.empty(0))
    standardize: Standardizer | None = None
    standardize_target: Standardizer | None = None
    box: Array = field(default_factory=lambda: np.array([[-REACH, REACH]] * 2))
    report: str = ""

    def scaled(self, points: Array) -> Array:
        """Points of shape (n, 2) as the network sees them."""
        return self.standardize(points) if self.standardize and len(points) else points

    def unscaled(self, points: Array) -> Array:
        """The reverse of `scaled`."""
        return self.standardize.inverse(points) if self.standardize and len(points) else points


def make_problem(source: Source) -> Problem:
    """The problem that the settings describe. It has no points if a file is missing or faulty."""
    if source.data == "hand":
        return _by_hand(source.placed)
    if source.data != "file":
        return _prepared(_penguins() if source.data == "penguins" else _made_up(source), source)
    try:
        return _prepared(_from_file(source), source)
    except ValueError as error:
        name = f"{shortened(source.file.file.name)}: " if source.file else ""
        return replace(_by_hand(()), report=f"{name}{error}")


def _prepared(problem: Problem, source: Source) -> Problem:
    """Split the points, choose the box that shows them all, and standardise real measurements."""
    low, high = problem.X_train.min(axis=0), problem.X_train.max(axis=0)
    _split(problem, source.test / 100, source.sample)
    if source.data in ("penguins", "file"):
        margin = np.maximum(
            np.where(high - low > SMALLEST_SPREAD, 0.06 * (high - low), 0.5), 1e-9 * np.abs(high)
        )
        problem.box = np.column_stack([low - margin, high + margin])
        _standardize(problem)
    else:
        problem.box *= max(1.0, 1.03 * np.abs([low, high]).max() / REACH)
    return problem


def _made_up(source: Source) -> Problem:
    n, noise, seed = source.points, source.noise, source.sample
    if source.data in SURFACES:
        formula, surface = SURFACES[source.data]
        rng = np.random.default_rng(seed)
        X = rng.uniform(-1, 1, (n, 2))
        code = [
            f"rng = np.random.default_rng({seed})",
            f"X = rng.uniform(-1, 1, ({n}, 2))",
            "x1, x2 = X.T",
            f"y = {formula} + rng.normal(0, {noise}, {n})",
        ]
        return Problem(X, surface(*X.T) + rng.normal(0, noise, n), None, code)
    options = {"n": n, "noise": noise, "seed": seed}
    if source.data in ("blobs", "spirals"):
        options["n_classes"] = source.classes
    X, y = getattr(nc.datasets, source.data)(**options)
    arguments = ", ".join(f"{name}={value}" for name, value in options.items())
    return Problem(X, y, np.unique(y), [f"X, y = nc.datasets.{source.data}({arguments})"])


def _penguins() -> Problem:
    X, y = nc.datasets.penguins()
    code = ["X, y = nc.datasets.penguins()", "X = X[:, :2]  # bill length and depth"]
    names = ("bill length (mm)", "bill depth (mm)", "species")
    return Problem(X[:, :2], y, np.unique(y), code, names)


def _by_hand(placed: tuple[Placed, ...]) -> Problem:
    """None is held back for testing, or each new point would reshuffle the others."""
    points = np.array(placed, dtype=float).reshape(-1, 3)
    y = points[:, 2].astype(int)
    rows = (" ".join(f"{point}," for point in placed[i : i + 4]) for i in range(0, len(y), 4))
    code = [
        "points = np.array([  # x1, x2, class",
        *(f"    {row}" for row in rows),
        "])",
        "X_train, y_train = points[:, :2], points[:, 2].astype(int)",
    ]
    return Problem(points[:, :2], y, np.arange(y.max(initial=1) + 1), code if placed else [])


def _from_file(source: Source) -> Problem:
    if source.file is None:
        raise ValueError(
            "Choose a CSV file with two columns of numbers and a third to predict. "
            "It is not sent to any other computer, and it is not part of the link."
        )
    name, columns = shortened(source.file.file.name), source.columns
    data = source.file.select(columns)
    X, y = data
    classes = np.unique(y) if holds_classes(data, columns.kind) else None
    code = ["# Run this in the folder that holds your file.", source.file.code(columns)]
    report = f"{name}: using {counted(len(X), 'row')}. {data.report}"
    if len(X) > MOST_ROWS:
        report = f"{name}: using {MOST_ROWS:,} of {len(X):,} rows, drawn at random. {data.report}"
        rows = np.random.default_rng(source.sample).permutation(len(X))[:MOST_ROWS]
        X, y = X[rows], y[rows]
        code += [
            f"rows = np.random.default_rng({source.sample}).permutation(len(X))[:{MOST_ROWS}]",
            "X, y = X[rows], y[rows]",
        ]
    names = (columns.across, columns.up, columns.target)
    return Problem(X, y, classes, code, names, report=reworded(report).strip())


def _split(problem: Problem, share: float, seed: int) -> None:
    X, y = problem.X_train, problem.y_train
    if 0 < round(len(X) * share) < len(X):
        parts = nc.datasets.split(X, y, share, seed)
        problem.X_train, problem.X_test, problem.y_train, problem.y_test = parts
        split = f"nc.datasets.split(X, y, {share}, seed={seed})"
        problem.code.append(f"X_train, X_test, y_train, y_test = {split}")
    else:
        problem.code.append("X_train, y_train = X, y  # too few to hold any back")


def _standardizer(X: Array) -> Standardizer:
    standardize = Standardizer(X)
    if standardize.scale.min() < SMALLEST_SPREAD:
        raise ValueError(f"A column varies by less than {SMALLEST_SPREAD:g}. Rescale it.")
    return standardize


def _standardize(problem: Problem) -> None:
    problem.standardize = _standardizer(problem.X_train)
    problem.code.append("standardize = nc.datasets.Standardizer(X_train)")
    if problem.classes is not None:
        return
    problem.standardize_target = rescale = _standardizer(problem.y_train[:, None])
    problem.y_train = rescale(problem.y_train[:, None])[:, 0]
    problem.code.append("standardize_target = nc.datasets.Standardizer(y_train[:, None])")
    problem.code.append("y_train = standardize_target(y_train[:, None])[:, 0]")
    if len(problem.y_test):
        problem.y_test = rescale(problem.y_test[:, None])[:, 0]
        problem.code.append("y_test = standardize_target(y_test[:, None])[:, 0]")
