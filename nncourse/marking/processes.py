"""Start and end a student's process, on any operating system."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from nncourse import exercises
from nncourse.marking.log import Job

MOST_MEMORY = 2 << 30
LARGEST_FILE = 256 << 20
RUNNER = "nncourse.marking.runner"


@contextmanager
def student_process(job: Job, folder: Path) -> Iterator[tuple["Connection[Any, Any]", int]]:
    """Do a job in a folder, with no keyboard or screen. Then end the process and its children.

    Gives the connection that its events arrive on, and a handle that is ready once it has ended.
    """
    events, sender = _context().Pipe(duplex=False)
    process = _context().Process(target=_inside, args=(job, folder, sender))
    with events:
        with sender:
            process.start()
        try:
            yield events, process.sentinel
        finally:
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(command, capture_output=True)
            else:
                process.kill()
                with suppress(ProcessLookupError, PermissionError):  # they have all ended already
                    os.killpg(process.pid, signal.SIGKILL)
            process.join()


@cache
def _context() -> Any:
    """Imports take most of the time. On Linux, each process is a fork of one that has done them."""
    os.environ.update(OPENBLAS_NUM_THREADS="1", PYTHONUTF8="1")  # read only as Python starts
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    chapters = {exercises.get(name).function.__module__ for name in exercises.names()}
    multiprocessing.set_forkserver_preload([__name__, RUNNER, "numpy.random", *sorted(chapters)])
    return multiprocessing.get_context("forkserver")


def _inside(job: Job, folder: Path, sender: "Connection[Any, Any]") -> None:
    """Keep this process from doing harm by accident, then run the student's code."""
    runner = import_module(RUNNER)  # here, so that the supervisor need not load IPython
    os.chdir(folder)
    sys.path.insert(0, str(Path.cwd()))
    sys.dont_write_bytecode = True  # a module may be rewritten within the same second
    tempfile.tempdir = str(folder)
    # A notebook may call pip, which must not change the packages that are marking it.
    os.environ.update(MPLBACKEND="agg", TMPDIR=str(folder), PIP_DRY_RUN="1", PIP_NO_INDEX="1")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        os.setsid()
        _limit_resources()
    runner.main(job, sender)


def _limit_resources() -> None:
    """Keep this process from filling the memory or the disk, where the system can."""
    import resource

    limits = {
        resource.RLIMIT_DATA: MOST_MEMORY,
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # the limit is lower already, or not supported
            resource.setrlimit(kind, (most, most))
