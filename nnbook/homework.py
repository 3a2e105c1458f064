"""The last step of ``make homework``: write the autograders, and say what was made for whom."""

import os
import shutil
import sys
from pathlib import Path

from nnbook import own
from nnbook.assignments import PAGES, in_words
from nnbook.paths import SITE
from nncourse import drills, exercises
from nncourse.exercises import Exercise, assignment
from nncourse.marking.gradescope import write_archive

AUTOGRADERS = SITE.parent / "private"  # beside the site, and never in it
NO_ASSIGNMENTS = """There are no assignments. To start from the examples, run
    cp -r examples/my-course my-course
and set nncourse_folder: my-course in _config.yml. Assignments go in my-course/homework."""


def write_autograders(folder: Path = AUTOGRADERS) -> None:
    """Replace the folder with one that holds each assignment's archive for Gradescope."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, path in assignment.own_files().items():
        archive = folder / f"{name}-gradescope.zip"
        write_archive(path, archive)
        homework = assignment.read(path)
        print(f"\n{homework.title}, {in_words(homework.total)}")
        print("  Page      ", os.path.relpath(SITE / PAGES / f"{name}.html"))
        print("  Notebook  ", os.path.relpath(SITE / "downloads" / f"{name}.ipynb"))
        print("  Gradescope", os.path.relpath(archive), "(holds the solutions: do not publish)")
        for exercise in map(exercises.get, homework.points):
            print(f"  {exercise.name}: {_what_students_get(exercise)}")
        for drill in map(drills.get, homework.drills):
            public = "public, so a student who reads the package can compute the answer"
            print(f"  drill {drill.name}:", "private" if drill.is_private else public)


def _what_students_get(exercise: Exercise) -> str:
    if not exercise.is_private:
        return "public, so a student can find its solution"
    cases = f"{exercise.public_cases} of {len(exercise.cases)} cases"
    return (
        f"private; students get {cases} and {exercise.public_hints} of {len(exercise.hints)} hints"
    )


if __name__ == "__main__":
    if not own.assignments():
        sys.exit(NO_ASSIGNMENTS)
    write_autograders()
