"""Run every benchmark, each in a fresh process on one thread, and print its table."""

import os
import subprocess
import sys

NAMES = (
    *("training", "startup", "regions", "frames", "playground"),
    *("cells", "checks", "marking", "functions", "tables"),
)
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

for name in NAMES:
    print(f"\n## {name}\n", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    subprocess.run(command, env=os.environ | ONE_THREAD, check=True)
