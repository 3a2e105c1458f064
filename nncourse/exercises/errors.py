"""Describe an exception in terms of the learner's own lines."""

import linecache
import sys
import traceback
from itertools import groupby
from types import CodeType, FrameType
from typing import Any

from nncourse.exercises.display import shorten

YOUR_CODE = "<your code>"
COURSE_CODE = "<course solution>"
SOURCE = "__source__"  # the key under which a namespace keeps the text that was run in it
UNFINISHED = "This is not finished: it still raises NotImplementedError."
NO_DEBUGGER = "The debugger does not work here. Use print() to look at a value."
MOST_FRAMES = 5
LIBRARIES = {"nncourse", "numpy"}


class Unavailable(BaseException):
    """Raised by input() and the like. It is no Exception, so a retry loop does not swallow it."""


def describe(error: BaseException, source: str = "") -> str:
    """A heading, the learner's lines that led to the error, and the error itself."""
    if isinstance(error, SyntaxError) and error.filename == YOUR_CODE:
        return _syntax_error(error, source)
    last = []
    if isinstance(error, NotImplementedError):
        heading = UNFINISHED
    elif isinstance(error, Unavailable):
        heading = str(error)
    elif _in_debugger(error):
        heading = NO_DEBUGGER
    elif isinstance(error, SystemExit):
        heading = "Your code called exit(). Use return to hand back a result."
    else:
        heading, last = "Your code raised an error.", [_summary(error)]

    frames = [
        _frame(frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code, frame.f_globals)
    ]
    distinct = [text for text, _ in groupby(frames)]  # runaway recursion repeats one line
    return "\n".join([heading, *distinct[-MOST_FRAMES:], *last])


def is_learners(code: CodeType, namespace: dict[str, Any]) -> bool:
    """Whether this code, with these globals, is the learner's rather than a library's."""
    package = str(namespace.get("__name__")).partition(".")[0]
    filename = code.co_filename
    if filename == COURSE_CODE or package in LIBRARIES:
        return False
    return package not in sys.stdlib_module_names and "site-packages" not in filename


def _in_debugger(error: BaseException) -> bool:
    """Whether pdb raised this. With no keyboard to read, each Python's gives up in its own way."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") in ("bdb", "pdb") for frame, _ in frames)


def _frame(frame: FrameType, number: int) -> str:
    filename, function = frame.f_code.co_filename, frame.f_code.co_name
    if SOURCE in frame.f_globals and filename.startswith("<your"):
        line = _line(frame.f_globals[SOURCE], number)
    else:
        line = linecache.getline(filename, number)
    place = f"Line {number}"
    if filename.startswith("<your answer"):
        place += f" of {filename[1:-1]}"
    if not function.startswith("<"):
        place += f", in {function}"
    return f"  {place}:\n    {shorten(line.strip())}" if line.strip() else f"  {place}"


def _line(source: str, number: int) -> str:
    lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines[number - 1] if 0 < number <= len(lines) else ""


def _summary(error: BaseException) -> str:
    try:
        text = shorten(str(error), 400)
    except Exception:  # a learner's own __str__
        text = ""
    return type(error).__name__ + (f": {text}" if text else "")


def _syntax_error(error: SyntaxError, source: str) -> str:
    lines = ["Python could not read your code.", f"  Line {error.lineno}:"]
    if text := _line(source, error.lineno or 0).rstrip():
        lines.append(f"    {shorten(text.lstrip())}")
        column = (error.offset or 0) - 1 - (len(text) - len(text.lstrip()))
        if 0 <= column < len(lines[-1]):
            lines.append(f"    {' ' * column}^")
    return "\n".join([*lines, f"{type(error).__name__}: {error.msg}"])
