"""What the instructor reads at the end: how the class did, and who needs a closer look."""

from collections import Counter

from nncourse.marking.gradebook import Entry, Gradebook, number
from nncourse.marking.marks import Verdict, exercise_names
from nncourse.marking.students import Student

MOST_MISTAKES = 3


def of_exercises(students: list[Student]) -> list[str]:
    """Each exercise's pass rate among those judged, and its commonest named mistakes."""
    lines = []
    for name in exercise_names(student.marks for student in students):
        verdicts = [s.marks.verdicts[name] for s in students if name in s.marks.verdicts]
        lines += _exercise(name, verdicts)
    return ["", "How the class did", *lines] if lines else []


def to_review(students: list[Student]) -> list[str]:
    """Who has work that could not be judged, or that was flagged."""
    flagged = [student for student in students if student.marks.review]
    return _listed(
        "To review", [f"{s.name} ({s.marks}): {' '.join(s.marks.review)}" for s in flagged]
    )


def of_gradebook(students: list[Student], book: Gradebook, grades: dict[Entry, float]) -> list[str]:
    """What goes into the gradebook, and everyone who is left out of it."""
    matched = [entry for student in students for entry in student.entries]
    missing = [entry.name for entry in book.entries if entry not in matched]
    waiting = [s.name for s in students if s.entries and not s.marks.is_final]
    unmatched = [f"{s.uploads[0].name} ({s.marks})" for s in students if not s.entries]
    replaced = [
        f"{entry.name}: {book.grade(entry)} becomes {grade:g}"
        for entry, grade in grades.items()
        if book.grade(entry) and number(book.grade(entry)) != grade
    ]
    column = f'the {"new " if book.is_new_column else ""}column "{book.column}"'
    return [
        *_listed("Missing: in the gradebook, with no file", missing),
        *_listed("Unmatched: fits nobody in the gradebook, or more than one", unmatched),
        *_listed("No grade until you have reviewed them", waiting),
        *_listed("Grades that the import will replace", replaced),
        "",
        f"{len(grades)} of {len(book.entries)} students get a grade out of {book.maximum:g}, "
        f"in {column}.",
    ]


def _exercise(name: str, verdicts: list[Verdict]) -> list[str]:
    outcomes = Counter(verdict.passed for verdict in verdicts)
    judged = outcomes[True] + outcomes[False]
    facts = (
        [f"{outcomes[True]} of {judged} passed ({outcomes[True] / judged:.0%})"] if judged else []
    )
    if unanswered := sum(not verdict.answered for verdict in verdicts):
        facts.append(f"{unanswered} did not answer")
    if outcomes[None]:
        facts.append(f"{outcomes[None]} could not be judged")
    mistakes = Counter(verdict.mistake for verdict in verdicts if verdict.mistake)
    commonest = [f"  {count:5}  {text}" for text, count in mistakes.most_common(MOST_MISTAKES)]
    return [f"  {name}: {', '.join(facts)}", *commonest]


def _listed(heading: str, items: list[str]) -> list[str]:
    return ["", f"{heading} ({len(items)})", *(f"  {item}" for item in items)] if items else []
