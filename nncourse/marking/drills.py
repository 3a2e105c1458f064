"""Judge answers to drills, and check that each student's numbers are their own.

Whether an answer is left for review never depends on whether it is right. Gradescope says at once
that something is left, and a student could otherwise use that to try out guesses.
"""

from dataclasses import replace

from nncourse.drills.homework import Homework, stamp_of, to_mark
from nncourse.drills.markup import as_plain
from nncourse.exercises.assignment import Assignment
from nncourse.marking.attempts import Attempt
from nncourse.marking.marks import NO_EXERCISES, Marks, Verdict
from nncourse.support.people import simplified, spellings

SEVERAL = "More than one answer was handed in."


def judge(name: str, attempts: list[Attempt], assignment: Assignment) -> Verdict:
    """The verdict on one drill in one file, for the numbers that the file says are its own."""
    given = [each for each in attempts if each.drill == name and each.typed.strip()]
    # A backup holds the answers to every assignment.
    current = [
        each for each in given if simplified(each.assignment) == simplified(assignment.title)
    ]
    if not given:
        return Verdict(False, "There is no answer.", answered=False)
    attempt = (current or given)[-1]
    if not simplified(attempt.student):
        return Verdict(None, "There is an answer, but no name to draw its numbers from.")

    question = to_mark(Homework(attempt.assignment, attempt.student), name)
    reply = question.check(attempt.typed)
    outcome = reply.message.replace("Not yet.", "Wrong.")
    paragraphs = [
        as_plain(outcome),
        f"The question: {as_plain(question.text)}",
        f"Your answer: {attempt.typed.strip()[:200]}",
        f"The working: {as_plain(question.working)}",
    ]
    mistake = reply.slip and as_plain(reply.slip)
    verdict = Verdict(reply.passed, "\n\n".join(paragraphs), True, mistake, student=attempt.student)
    if not current:
        return _doubted(verdict, f'It is for an assignment called "{attempt.assignment[:40]}".')
    if len({(each.student, each.typed.strip()) for each in current}) > 1:
        return _doubted(verdict, SEVERAL)
    if attempt.stamp not in ("", stamp_of(question.text)):
        return _doubted(verdict, "Other numbers were on show: the name or the drill has changed.")
    return verdict


def confirm(files: list[Marks], known_as: set[str]) -> None:
    """Leave for review any drill in one student's files whose numbers may not be theirs.

    `known_as` holds their names, numbers and addresses, in the form that `simplified` gives.
    """
    answers = [(marks, *item) for marks in files for item in marks.verdicts.items()]
    answers = [(marks, name, verdict) for marks, name, verdict in answers if verdict.answered]
    is_damaged = any(not marks.points and marks.flags != [NO_EXERCISES] for marks in files)
    for marks, name, verdict in answers:
        if not verdict.student or verdict.passed is None:
            continue
        if known_as.isdisjoint(spellings(verdict.student)):
            reason = f'The numbers are for "{verdict.student[:40]}", who may be someone else.'
            marks.verdicts[name] = _doubted(verdict, reason)
        elif any(name == same and other != verdict for _, same, other in answers):
            marks.verdicts[name] = _doubted(verdict, SEVERAL)
        elif is_damaged:
            marks.verdicts[name] = _doubted(verdict, "Another of the files could not be read.")


def _doubted(verdict: Verdict, reason: str) -> Verdict:
    message = f"{reason} Apart from that: {verdict.message}"
    return replace(verdict, passed=None, message=message, mistake=None)
