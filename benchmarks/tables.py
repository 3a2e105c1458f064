"""Reading large CSV files, beside pandas and NumPy. Run it as ``python -m benchmarks.tables``."""

import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import nncourse as nc
from benchmarks.timing import Row, best_times, compare, table

# Rows, columns, and whether the cells are measurements or pixels. The last is the shape of MNIST.
SIZES = [(100_000, 10, True), (7_000, 785, False), (70_000, 785, False)]


def write(path: Path, n_rows: int, n_columns: int, is_measured: bool) -> None:
    """A table of made-up numbers, which repeats every thousand rows."""
    rng, shape = np.random.default_rng(0), (1000, n_columns)
    pixels = rng.integers(256, size=shape) * (rng.uniform(size=shape) < 0.2)
    values = rng.normal(size=shape).round(6) if is_measured else pixels
    lines = "".join(",".join(map(str, row)) + "\n" for row in values.tolist())
    header = ",".join(f"x{j}" for j in range(n_columns))
    path.write_text(f"{header}\n{lines * (n_rows // 1000)}", "utf-8")


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that Python and NumPy hold at once during `work`."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def rows(path: Path) -> list[Row]:
    """Each reader ends with an array of floats."""
    works: dict[str, Callable[[], object]] = {
        "ours": partial(nc.datasets.read_csv, path, "x0"),
        "pandas": lambda: pd.read_csv(path).to_numpy(float),
        "np.loadtxt": partial(np.loadtxt, path, delimiter=",", skiprows=1),
    }
    found = []
    for size in SIZES:
        write(path, *size)
        work, times = f"{size[0]:,} by {size[1]}", best_times(works, repeats=1)
        found += [compare(work, times["ours"], peer, times[peer]) for peer in list(works)[1:]]
        if size == SIZES[1]:  # tracing is too slow for the largest
            ours, theirs = peak_megabytes(works["ours"]), peak_megabytes(works["pandas"])
            ratio = f"{theirs / ours:.2f}x"
            found.append((f"{work}, memory", f"{ours:.0f} MB", f"pandas {theirs:.0f} MB", ratio))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(table(rows(Path(folder) / "table.csv")))
