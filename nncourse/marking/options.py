"""The command's arguments. Whatever is wrong with them is reported before any marking starts."""

import argparse
import inspect
import os
import zipfile
from importlib.util import find_spec
from pathlib import Path

from nncourse import exercises, own
from nncourse.exercises import assignment
from nncourse.exercises.handout import Handout
from nncourse.exercises.verdict import expected_results
from nncourse.marking import gradebook
from nncourse.marking.outputs import folder_obstacle, sheet_obstacle
from nncourse.marking.supervisor import TIME_LIMIT

DESCRIPTION = """Mark the coding exercises that a class handed in, and write a row for each file.
This runs the students' code with your own permissions: use a container or a spare account."""


def parse(arguments: list[str] | None) -> argparse.Namespace:
    """The options, with `assignment` and `gradebook` read from their files."""
    parser = argparse.ArgumentParser(prog="python -m nncourse.marking", description=DESCRIPTION)
    add, add_one = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("submissions", type=Path, help="a folder or a zip file, such as a platform's download")
    add("output", type=Path, help="the .csv file to write")
    add_one("--assignment", type=Path, metavar="FILE", help="mark its exercises, with its points")
    add_one("--chapter", type=int, metavar="N", help="mark every file as this chapter")
    add("--gradebook", type=Path, metavar="FILE", help="an export from Canvas or Moodle to fill in")
    add("--column", metavar="NAME", help="the gradebook's column (the assignment's title)")
    add("--feedback", type=Path, metavar="FOLDER", help="write a page for each student there")
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help="for a file (180)")
    add("--jobs", type=int, default=max(1, (os.cpu_count() or 1) // 2), help="files at once")
    add("--overwrite", action="store_true", help="replace the results of an earlier run")
    options = parser.parse_args(arguments)
    try:
        _read_files(options)
        _check(options)
    except ValueError as error:
        parser.error(str(error))
    return options


def _read_files(options: argparse.Namespace) -> None:
    exercises.names()  # so that a broken file of the instructor's own is reported here
    if options.assignment:
        options.assignment = assignment.read(options.assignment)
        for exercise in map(exercises.get, options.assignment.points):
            _check_own(exercise)
    elif options.chapter is not None:
        if not exercises.in_chapter(options.chapter):
            raise ValueError(f"Chapter {options.chapter} has no coding exercises.")
        options.assignment = assignment.of_chapters(options.chapter)
    else:
        for path in assignment.own_files().values():
            assignment.read(path)  # a student's file may name it

    options.to_import = options.output.parent / f"{options.output.stem}-gradebook.csv"
    if export := options.gradebook:
        if not options.assignment:
            raise ValueError("--gradebook needs --assignment or --chapter, to mark everyone alike.")
        if export.resolve() in (options.output.resolve(), options.to_import.resolve()):
            raise ValueError(f"{export} would be replaced. Choose another name for the marks.")
        options.gradebook = gradebook.read(export, options.assignment, options.column)
    elif options.column:
        raise ValueError("--column needs --gradebook.")


def _check_own(exercise: exercises.Exercise) -> None:
    if isinstance(exercise, Handout):
        raise ValueError(
            "This is the students' package, which lacks the hidden cases. Mark in your copy "
            "of the repository, or set NNCOURSE_FOLDER to your own folder."
        )
    if exercise.kind != "book":
        try:
            expected_results(exercise)
        except Exception as error:
            raise ValueError(own.explain(error, Path(inspect.getfile(exercise.function)))) from None


def _check(options: argparse.Namespace) -> None:
    if not find_spec("IPython"):
        raise ValueError("Marking reads the cells with IPython: python -m pip install ipython")
    if not (options.submissions.is_dir() or zipfile.is_zipfile(options.submissions)):
        raise ValueError(f"{options.submissions} is not a folder or a whole zip file.")
    if not (options.time_limit > 0 and options.jobs > 0):
        raise ValueError("--time-limit and --jobs must be greater than 0.")
    sheets = [options.output, options.to_import] if options.gradebook else [options.output]
    problems = [sheet_obstacle(sheet, options.submissions, options.overwrite) for sheet in sheets]
    if options.feedback:
        problems.append(folder_obstacle(options.feedback, options.submissions, options.overwrite))
    if problem := next(filter(None, problems), None):
        raise ValueError(problem)
