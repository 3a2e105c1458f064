"""Mark one file in a process of its own, starting again past any step that hangs or crashes."""

import json
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Event
from typing import Any

from nncourse import exercises
from nncourse.exercises import Exercise
from nncourse.exercises.assignment import Assignment, of_chapters, own_files
from nncourse.exercises.assignment import read as read_assignment
from nncourse.exercises.result import Failure
from nncourse.marking import contents, drills
from nncourse.marking.download import Upload
from nncourse.marking.log import Job
from nncourse.marking.marks import DRILL, NO_EXERCISES, Marks, Verdict, best
from nncourse.marking.processes import student_process
from nncourse.marking.submission import Unreadable, Work, read

TIME_LIMIT = 180  # seconds for one file, unless the instructor says otherwise
STEP_SHARE = 1 / 6  # of a file's time, for any one statement or check
POLL_SECONDS = 0.1

Events = list[dict[str, Any]]


def mark(
    upload: Upload,
    assignment: Assignment | None,
    seconds: float = TIME_LIMIT,
    cancelled: Event | None = None,
) -> Marks:
    """Mark a file within a time limit. With no assignment, go by what the file holds."""
    if upload.problem:
        return Marks(flags=[upload.problem])
    try:
        work = read(upload.name, upload.path, list(assignment.points) if assignment else None)
    except Unreadable as error:
        return Marks(flags=[str(error)])

    if not assignment and (stated := work.stated_assignment):
        if stated not in own_files():
            return Marks(flags=[f'It is for "{stated}". Give that file with --assignment.'])
        assignment = read_assignment(own_files()[stated])
    homework = assignment or of_chapters(*contents.chapters(work))
    points = homework.points
    marked = [exercises.get(name) for name in points]
    has_code = contents.mentions_any(work, marked)
    if not (has_code or any(attempt.drill in homework.drills for attempt in work.attempts)):
        return Marks(flags=[NO_EXERCISES])

    events = _run(upload, work, list(points), seconds, cancelled or Event()) if has_code else []
    if fetching := ", ".join(cell.label for cell in contents.fetching_solutions(work)):
        events.append({"flag": f"The package's solutions are read in {fetching}."})
    if not assignment:
        events += _surprises(work, marked)
    verdicts = {name: _verdict(name, events) for name in points}
    # Outputs earn nothing, but they can show that the student's Python differs from ours.
    for name in (e.name for e in marked if e.function_name in work.seen_to_pass):
        if verdicts[name].answered and verdicts[name].passed is False:
            events.append({"flag": f"{name}: it fails here, but passes in a saved output."})
    for name in homework.drills:
        verdicts[DRILL + name] = drills.judge(name, work.attempts, homework)
    return Marks(
        points | {DRILL + name: worth for name, worth in homework.drills.items()},
        verdicts,
        notes=list(dict.fromkeys(event["note"] for event in events if "note" in event)),
        flags=list(dict.fromkeys(event["flag"] for event in events if "flag" in event)),
    )


def _surprises(work: Work, marked: list[Exercise]) -> Iterator[dict[str, str]]:
    """What the instructor would not expect about the chapters that were marked."""
    chapters, stated = sorted({exercise.chapter for exercise in marked}), work.stated_chapter
    if len(chapters) > 1:
        yield {"flag": f"{of_chapters(*chapters).title} are answered, and all were marked."}
    elif stated and chapters != [stated]:
        yield {"flag": f"It says that it is chapter {stated}, but was marked by the answers in it."}
    if others := contents.left_over(work, marked):
        yield {"note": f"Not marked, as they belong to other chapters: {', '.join(others)}."}


def _verdict(name: str, events: Events) -> Verdict:
    """The verdict that counts. If some of the code was never run, only a pass can be trusted."""
    function = exercises.get(name).function_name
    verdicts = [Verdict(False, f"There is no answer that defines {function}.", answered=False)]
    verdicts += [Verdict(None, event["note"]) for event in events if "is_cut_short" in event]
    for event in events:
        if event.get("exercise") == name:
            fields = event["verdict"]
            failure = Failure(**fields["failure"]) if fields["failure"] else None
            verdicts.append(Verdict(**fields | {"failure": failure}))
    return best(verdicts)


def _run(upload: Upload, work: Work, marked: list[str], seconds: float, cancelled: Event) -> Events:
    """What `runner` logged, over as many attempts as it needed, with notes on those that failed."""
    deadline = time.monotonic() + seconds
    events: Events = []
    skip: dict[str, str] = {}
    while (left := deadline - time.monotonic()) > 0 and not cancelled.is_set():
        if hurry := left < seconds / 2:
            events.append(_cut_short("Time ran short, so only imports and definitions were run."))
        # The full run may not use up the time that a hurried one would need.
        end = deadline if hurry else deadline - seconds / 3
        step_seconds = min(seconds * STEP_SHARE, left / 4)
        job = Job(marked, work.runs, skip, hurry)
        logged, fate = _attempt(job, upload.companions, end, step_seconds, cancelled)
        events += logged
        if any("finished" in event for event in logged):
            return events
        steps = [event for event in logged if "step" in event]
        if fate and (not steps or steps[-1]["key"] in skip):
            return [*events, _cut_short("Python could not run this file.")]
        if fate:
            skip[steps[-1]["key"]] = fate
            events.append({"note": f"{steps[-1]['step']} {fate}."})
    return [*events, _cut_short(f"The time limit of {seconds:g} s was reached.")]


def _cut_short(note: str) -> dict[str, Any]:
    return {"note": note, "is_cut_short": True}


def _attempt(
    job: Job, companions: dict[str, Path], end: float, step_seconds: float, cancelled: Event
) -> tuple[Events, str | None]:
    """Run `runner` once. Returns its log, and what its last step did if that is why it ended."""
    with tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as folder:
        for name, path in companions.items():
            with suppress(OSError):  # an answer that needs it is then left for review
                shutil.copyfile(path, Path(folder, name))
        with student_process(job, Path(folder)) as (connection, has_ended):
            events: Events = []
            step_end = end  # starting Python is no step of the student's
            while not cancelled.is_set() and time.monotonic() < end:
                if not wait([connection, has_ended], POLL_SECONDS):
                    if time.monotonic() > step_end:
                        return events, f"was stopped after {step_seconds:.3g} s"
                elif event := _receive(connection):
                    events.append(event)
                    step_end = time.monotonic() + step_seconds
                else:
                    return events, "ended or crashed Python"
            return events, None


def _receive(connection: "Connection[Any, Any]") -> dict[str, Any] | None:
    """The next event, or None if the process has ended."""
    with suppress(EOFError, OSError, ValueError):
        if connection.poll():
            return dict(json.loads(connection.recv_bytes()))
    return None
