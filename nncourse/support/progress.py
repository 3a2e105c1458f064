"""A progress bar that stays out of sight unless the wait is long."""

import sys
import time

QUIET_SECONDS = 2.0


class ProgressBar:
    """Shows the epochs done on one line of standard error."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._next_time = time.monotonic() + QUIET_SECONDS
        self._done, self._loss = 0, 0.0
        self._shown = False

    def update(self, done: int, loss: float) -> None:
        """Note the progress, and redraw at most five times a second."""
        self._done, self._loss = done, loss
        if time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + 0.2
            self._shown = True
            self._draw(end="")

    def close(self) -> None:
        """Finish the line, if one was started."""
        if self._shown:
            self._draw(end="\n")

    def _draw(self, end: str) -> None:
        bar = "#" * (20 * self._done // self._total)
        line = f"\r[{bar:<20}] epoch {self._done}/{self._total}, loss {self._loss:<10.4g}"
        print(line, end=end, file=sys.stderr, flush=True)
