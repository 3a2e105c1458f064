"""Time to find every region of a network, against regioncam and relucent.

The networks have He weights and N(0, 0.5^2) biases, rounded to float32 for the peers' sake, and the
box is [-1, 1]^d unless a row says otherwise. Everything runs on one thread. regioncam needs about
8 GB for the largest network and relucent is slow, so those are timed only once. Run it as
``python -m benchmarks.regions``.
"""

import os
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.timing import Row, best_times, compare, cpu_seconds, duration, table
from nncourse import Network
from nncourse import expressivity as ex
from nncourse.interchange import to_torch

SQUARE = [(-1, 1), (-1, 1)]
UNIT = [(0, 1)]
FRAME = 1 / 60  # seconds between redraws during a drag


def regioncam_count(net: Network) -> int:
    """The number of regions that regioncam finds in the square."""
    camera = import_module("regioncam").Regioncam(1.0)
    for l, (W, b) in enumerate(zip(net.weights, net.biases, strict=True)):
        if l > 0:
            camera.relu()
        camera.linear(np.ascontiguousarray(W.T), b)
    return int(camera.num_faces)


def relucent_count(net: Network) -> tuple[int, float]:
    """The regions that relucent finds in the whole space, and its time, with its worker's."""
    cells = import_module("relucent").Complex(to_torch(net).double())
    start = sum(os.times()[:4])
    cells.bfs(nworkers=1, verbose=0)
    return len(cells), sum(os.times()[:4]) - start


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that Python and NumPy hold at once during `work`."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def limit_row(work: str, ours: str, target: str, met: bool) -> Row:
    """A row whose target is a limit of our own and not a peer."""
    return work, ours, "none", f"target {target}{'' if met else ', missed'}"


def plane_rows(
    width: int, depth: int, repeats: int, peer_repeats: int, target: float | None
) -> list[Row]:
    """Counting and partitioning one network, beside regioncam."""
    net = Network.random([2, *[width] * depth, 1], dtype="float32", bias_scale=0.5)
    name, counts = f"2-{width}x{depth}-1", {}

    def count() -> None:
        counts["ours"] = ex.count_regions(net, SQUARE)

    def count_with_peer() -> None:
        counts["peer"] = regioncam_count(net)

    ours = best_times({"count": count, "cells": partial(ex.partition, net, SQUARE)}, repeats)
    peer, theirs = "regioncam", None
    if find_spec("regioncam"):
        theirs = min(cpu_seconds(count_with_peer) for _ in range(peer_repeats))
        if counts["peer"] != counts["ours"]:
            peer += f" (finds {counts['peer']:,})"
    found = [
        compare(f"Count {name}, {counts['ours']:,} regions", ours["count"], peer, theirs, target),
        compare(f"Partition {name}", ours["cells"], peer, theirs),
    ]
    if width >= 256:
        peak = peak_megabytes(count)
        found.append(limit_row(f"Memory to count {name}", f"{peak:.0f} MB", "500 MB", peak < 500))
    return found


def whole_space_row() -> Row:
    """Four inputs with no box, beside relucent."""
    net = Network.random([4, 8, 8, 3], dtype="float32", bias_scale=0.5)
    count = partial(ex.count_regions, net, [(-np.inf, np.inf)] * 4)
    ours, peer, theirs = best_times({"count": count}, 10)["count"], "relucent", None
    if find_spec("relucent"):
        found, theirs = relucent_count(net)
        peer += f" (finds {found:,})" * (found != count())
    return compare(
        f"Count 4-8x2-3 in the whole space, {count():,} regions", ours, peer, theirs, 500
    )


def many_input_rows() -> list[Row]:
    """Whether four inputs are quick, close to linear in the regions, and refused soon enough."""

    def counter(*sizes: int) -> Callable[[], int]:
        net = Network.random(sizes, dtype="float32", bias_scale=0.5)
        return partial(ex.count_regions, net, [(-1, 1)] * sizes[0])

    works = {"4-16x2-3": counter(4, 16, 16, 3), "4-32x2-3": counter(4, 32, 32, 3)}
    works["8-8x2-1"] = counter(8, 8, 8, 1)
    times, counts = best_times(works, 2), {name: work() for name, work in works.items()}
    small, large, eight = (f"Count {name}, {n:,} regions" for name, n in counts.items())
    quick, slow, sifted = times.values()
    growth = slow / counts["4-32x2-3"] / (quick / counts["4-16x2-3"])
    verdict = f"{growth:.2f}x the time a region of 4-16x2-3 (target: close to linear)"
    peak = peak_megabytes(works["4-32x2-3"])
    return [
        limit_row(small, duration(quick), "250 ms", quick < 0.25),
        (large, duration(slow), "none", verdict),
        limit_row("Memory to count 4-32x2-3", f"{peak:.0f} MB", "400 MB", peak < 400),
        limit_row(eight, duration(sifted), "5 s", sifted < 5),
        refusal_row("Refuse 8-16x2-1", counter(8, 16, 16, 1)),
    ]


def refusal_row(name: str, work: Callable[[], object]) -> Row:
    """How soon a hopeless count is refused."""

    def refuse() -> None:
        try:
            work()
        except ex.TooManyRegionsError:
            return
        raise AssertionError(f"{name}: it was counted.")

    seconds, peak = cpu_seconds(refuse), peak_megabytes(refuse)
    ours, met = f"{duration(seconds)}, {peak:.0f} MB", seconds < 5 and peak < 1000
    return limit_row(name, ours, "5 s, 1 GB", met)


def flattening_row() -> Row:
    """Whether the pieces of a curve with very faint bends take time linear in its knots."""
    works = {}
    for n in (10_000, 100_000):
        net = ex.interpolant(lambda x: np.exp(-x), np.linspace(0, 40, n))
        works[str(n)] = partial(ex.count_pieces, net, [(0, 40)])
    few, many = best_times(works, 3).values()
    verdict = f"{many / few / 10:.2f}x the time a knot at 10,000 (target: linear)"
    return "Pieces of exp(-x) on [0, 40], 100,000 knots", duration(many), "none", verdict


def frame_row() -> Row:
    """Everything that a demo asks of a small network in one frame."""
    net = Network.random([2, 16, 16, 1], bias_scale=0.5)

    def frame() -> object:
        cells = ex.partition(net, SQUARE)
        return cells.corners, cells.cuts, cells.cut_layers, cells.decision_boundary

    seconds = best_times({"frame": frame}, 30)["frame"]
    work = "Cells, cuts and decision boundary of 2-16x2-1"
    return limit_row(work, duration(seconds), duration(FRAME), seconds < FRAME)


def sawtooth_rows() -> list[Row]:
    """Whether time is linear in the pieces, and how soon a hopeless count is refused."""
    works = {str(d): partial(ex.count_regions, ex.sawtooth(d), UNIT) for d in (18, 20, 22)}
    times = best_times(works, 3)
    found = []
    for depth, seconds in times.items():
        growth = seconds / times["18"] / 2 ** (int(depth) - 18)
        verdict = f"{growth:.2f}x the time a piece at 2^18 (target: linear)"
        found.append((f"Count a sawtooth, 2^{depth} pieces", duration(seconds), "none", verdict))
    hopeless = partial(ex.partition, ex.sawtooth(40), UNIT)
    return [*found, refusal_row("Refuse a sawtooth of depth 40", hopeless)]


def rows() -> list[Row]:
    """Run the benchmark. Each row is the work, our result, the peer's, and the ratio or target."""
    with threadpool_limits(1):
        return [
            *plane_rows(16, 2, repeats=30, peer_repeats=30, target=0.14),
            frame_row(),
            *plane_rows(64, 4, repeats=7, peer_repeats=7, target=2),
            *plane_rows(256, 4, repeats=2, peer_repeats=1, target=5),
            whole_space_row(),
            *many_input_rows(),
            *sawtooth_rows(),
            flattening_row(),
        ]


if __name__ == "__main__":
    print(table(rows()))
