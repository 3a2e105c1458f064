"""Timing and tables, shared by the benchmarks."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

Row: TypeAlias = tuple[str, str, str, str]  # work, ours, peer, ratio with its target

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false",
    "JAX_PLATFORMS": "cpu",
}


def cpu_seconds(work: Callable[[], object]) -> float:
    """The processor time that `work` takes. Unlike the clock, it leaves out other programs."""
    start = time.process_time()
    work()
    return time.process_time() - start


def best_times(
    works: Mapping[str, Callable[[], object]],
    repeats: int = 5,
    measure: Callable[[Callable[[], object]], float] = cpu_seconds,
) -> dict[str, float]:
    """The shortest time of each piece of work. They take turns, so a slow spell hits them all."""
    best = dict.fromkeys(works, math.inf)
    for _ in range(repeats):
        for name, work in works.items():
            best[name] = min(best[name], measure(work))
    return best


def duration(seconds: float) -> str:
    """A time in a readable unit, such as '12.3 µs'."""
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} µs"


def compare(
    work: str, ours: float, peer: str, theirs: float | None, target: float | None = None
) -> Row:
    """A row that sets our time beside a peer's, which is None if the peer is not installed."""
    if theirs is None:
        return work, duration(ours), f"{peer} is not installed", "not measured"
    ratio = f"{theirs / ours:.2f}x"
    if target is not None:
        ratio += f" (target {target:g}x{'' if theirs / ours >= target else ', missed'})"
    return work, duration(ours), f"{peer} {duration(theirs)}", ratio


def table(rows: Iterable[Row], header: Row = ("Work", "nncourse", "Peer", "Speed-up")) -> str:
    """The rows as a Markdown table."""
    lines = [header, ("---",) * 4, *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
