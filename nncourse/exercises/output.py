"""Collect what a learner's code prints, in bounded memory."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

KEPT = 4000  # characters from each end, which is room for what help() says of most functions
PROMPT_WRITES = 4000  # a listener hears of this many at once, and of later ones now and then
REPORT_SECONDS = 0.05

# The page sets this. Code that has to be stopped returns nothing, so it reports as it prints.
listener: Callable[[str], object] | None = None


class Output(io.TextIOBase):
    """Keeps the start and the end of what is written. The end belongs to the failing case."""

    def __init__(self, report: Callable[[str], object] | None = None) -> None:
        self._start = self._end = ""
        self._length = self._writes = 0
        self._report = report
        self._next_report = 0.0

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        room = KEPT - len(self._start)
        self._start += text[:room]
        self._end = (self._end + text[room:])[-KEPT:]
        self._length += len(text)
        self._writes += 1
        if self._report and (self._writes <= PROMPT_WRITES or time.monotonic() > self._next_report):
            self._report(self.text())
            self._next_report = time.monotonic() + REPORT_SECONDS
        return len(text)

    def mention(self, text: str) -> None:
        """Show the listener something that is not kept, such as a progress bar."""
        if self._report:
            self._report(self.text() + text)

    def text(self) -> str:
        """What was written, with a note in place of any part that was dropped."""
        dropped = self._length - len(self._start) - len(self._end)
        gap = f"\n... {dropped:,} characters left out ...\n" if dropped else ""
        return self._start + gap + self._end


@contextmanager
def captured(live: bool = False) -> Iterator[Output]:
    """Divert standard output and standard error for the length of a with block.

    Use `live` for output that the learner will be shown: `listener` then follows it.
    """
    output = Output(listener if live else None)
    with redirect_stdout(output), redirect_stderr(output):  # type: ignore[type-var, unused-ignore]
        yield output
