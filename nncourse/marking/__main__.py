"""The command: mark every file, write the results, and end with a summary."""

import argparse
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

from nncourse.marking import feedback, outputs, sheet, summary
from nncourse.marking.download import Upload, gather
from nncourse.marking.marks import Marks
from nncourse.marking.options import parse
from nncourse.marking.students import grades, group
from nncourse.marking.supervisor import mark


def main(arguments: list[str] | None = None) -> None:
    """Run the command."""
    options = parse(arguments)
    with tempfile.TemporaryDirectory(prefix="marking-") as scratch:
        uploads, left_out = gather(options.submissions, Path(scratch))
        for name in left_out:
            _say(f"{name}: not marked, as it is not a notebook or a file of answers")
        if not uploads:
            sys.exit(f"There are no notebooks in {options.submissions}.")
        rows = _mark_all(uploads, options)

    students = group(uploads, rows, options.gradebook)
    whose = {u.name: s.name for s in students for u in s.uploads if u.owner or s.entries}
    files = {options.output: sheet.table(rows, whose)}
    lines = summary.of_exercises(students) + summary.to_review(students)
    if book := options.gradebook:
        ready = grades(students, book)
        files[options.to_import] = book.text(ready)
        lines += summary.of_gradebook(students, book, ready)
    lines += ["", *(f"Wrote {path}" for path in files)]
    if options.feedback:
        title = options.assignment.title if options.assignment else "Coding exercises"
        pages = feedback.pages(students, title)
        files |= {options.feedback / name: text for name, text in pages.items()}
        lines.append(f"Wrote a page for each student into {options.feedback}")

    for path, text in files.items():
        try:
            outputs.write(path, text, options.overwrite)
        except OSError as error:
            _say(*files[options.output].splitlines())
            sys.exit(f"Could not write {path} ({error.strerror}). The marks are above.")
    _say(*lines)


def _mark_all(uploads: list[Upload], options: argparse.Namespace) -> dict[str, Marks]:
    """Every file's marks by its name, with a line of progress as each one is finished."""
    cancelled, pool = Event(), ThreadPoolExecutor(options.jobs)
    try:
        names = {
            pool.submit(
                mark, upload, options.assignment, options.time_limit, cancelled
            ): upload.name
            for upload in uploads
        }
        for count, job in enumerate(as_completed(names), 1):
            _say(f"[{count}/{len(names)}] {names[job]}: {job.result()}")
    finally:
        cancelled.set()  # Ctrl+C does not reach the students' processes by itself
        pool.shutdown(cancel_futures=True)
    return {name: job.result() for job, name in names.items()}


def _say(*lines: str) -> None:
    """Print what may hold a student's text, on a terminal with any encoding."""
    safe = "\n".join(map(sheet.printable, lines))
    encoding = sys.stdout.encoding or "utf-8"
    print(safe.encode(encoding, "replace").decode(encoding), flush=True)


if __name__ == "__main__":
    # However this process is told to end, it must end the students' processes first.
    for ending in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[ending], signal.default_int_handler)
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was written.")
