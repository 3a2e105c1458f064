"""Check an instructor's own folder, and decide what is published of it.

`published` is the only way from that folder into the site's package and the wheel.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from nnbook.paths import PACKAGE, ROOT, SITE, fingerprint
from nncourse import demos, drills, exercises, own
from nncourse.drills import homework as drill_homework
from nncourse.exercises import Exercise, assignment, handout
from nncourse.exercises.catalogue import needed_by
from nncourse.exercises.verdict import assess, expected_results

# Run on a copy of what is published, which is all that a student has.
TRIAL = """
import sys, numpy
before = set(sys.modules)
from nncourse import demos, drills, exercises, own
try:
    exercises.names()
    for name in drills.names():
        drills.ask(name, 0)
    for path in own.files("demos"):
        demos.create(path.stem.replace("_", "-")).handle()
except Exception as error:
    sys.exit(str(error))
new = {name.partition(".")[0] for name in set(sys.modules) - before if "cython" not in name}
if absent := new - sys.stdlib_module_names - {"numpy", "nncourse"}:
    sys.exit(f"The browser does not have {', '.join(sorted(absent))}.")
"""


def sources() -> list[Path]:
    """Every file that the build may read from the folder."""
    return [own.folder() / name for name in own.contents(own.PARTS)]


def version() -> str:
    """Changes whenever one of those files does."""
    return fingerprint(sources())


def assignments() -> dict[str, assignment.Assignment]:
    """The assignments, by name."""
    return {name: assignment.read(path) for name, path in assignment.own_files().items()}


def handed_out() -> list[Exercise]:
    """The private exercises that an assignment sets. Of the others, nothing is published."""
    wanted = {name for homework in assignments().values() for name in homework.points}
    return [e for e in map(exercises.get, exercises.names()) if e.is_private and e.name in wanted]


@cache
def published() -> dict[str, bytes]:
    """The files that join the package, by their paths in it. A ValueError names any fault."""
    _check_layout()
    for path in own.files("demos"):
        _check_demo(path)
    for exercise in map(exercises.get, exercises.names()):
        if exercise.kind != "book":
            _check_exercise(exercise)
    for drill in map(drills.get, drills.names()):
        if drill.draw.__module__.startswith(own.__name__):
            _check_drill(drill)

    files = {name: (own.folder() / name).read_bytes() for name in own.contents(own.PUBLIC_PARTS)}
    if private := handed_out():
        files[handout.FILE] = b"".join(map(_handout, private))
    set_drills = sorted({name for homework in assignments().values() for name in homework.drills})
    if private_drills := [name for name in set_drills if drills.get(name).is_private]:
        files[drill_homework.FILE] = drill_homework.pack(private_drills)
    if files:
        _try_as_student(files)
    return {f"{own.PLACE}/{name}": data for name, data in files.items()}


def unpack(files: dict[str, bytes], folder: Path) -> None:
    """Write files into a folder, each at its path."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _check_layout() -> None:
    folder = own.folder()
    is_set = folder != PACKAGE / "own"
    copied_whole = (PACKAGE, SITE.parent, ROOT / "_static")
    if any(map(folder.is_relative_to, copied_whole)) and (is_set or sources()):
        raise ValueError(
            f"Everything in {folder} may be published, solutions too. Keep your files in a folder "
            "of their own, and name it as nncourse_folder in _config.yml."
        )
    for pattern in ("[!_.]*.py", "[!_.]*.toml", "[!_.]*/[!_.]*.py", "[!_.]*/[!_.]*.toml"):
        for path in folder.glob(pattern):
            homes = own.PARTS if path.suffix == ".py" else ("homework",)
            if path.parent not in [folder / home for home in homes]:
                raise ValueError(
                    f"{path} is in the wrong place. Demos go in {folder / 'demos'}, public "
                    "exercises in practice, and assignments and private exercises in homework."
                )


def _check_demo(path: Path) -> None:
    for item in vars(own.load(path)).values():
        if isinstance(item, Exercise) and item.function.__code__.co_filename == str(path):
            raise ValueError(f"{path} is published whole. Move {item!r} to practice or homework.")
        if isinstance(item, drills.Drill) and item.draw.__code__.co_filename == str(path):
            raise ValueError(f"{path} is published whole. Move {item!r} to practice or homework.")
    try:
        pickle.dumps(demo := demos.create(path.stem.replace("_", "-")))
        demo.handle()
    except Exception as error:
        raise ValueError(own.explain(error, path)) from error


def _check_exercise(exercise: Exercise) -> None:
    try:
        _try_out(exercise)
    except Exception as error:
        path = Path(exercise.function.__code__.co_filename)
        raise ValueError(f'The exercise "{exercise.name}": {own.explain(error, path)}') from error


def _check_drill(drill: drills.Drill) -> None:
    """Draw every question that homework can set, so that no student is the first to see it fail."""
    try:
        drill_homework.pack([drill.name])
    except Exception as error:
        path = Path(drill.draw.__code__.co_filename)
        raise ValueError(f'The drill "{drill.name}": {own.explain(error, path)}') from error


def _try_out(exercise: Exercise) -> None:
    """Do whatever checking and marking will do, so that no student is the first to see it fail."""
    compile(exercise.starter, "its starter", "exec")
    count = len(exercise.parameters)
    if not exercise.cases or any(type(c) is not tuple or len(c) != count for c in exercise.cases):
        raise ValueError(f"inputs must yield tuples, each with the solution's {count} arguments.")
    if exercise.is_private and exercise.public_cases not in range(1, len(exercise.cases) + 1):
        raise ValueError(f"public_cases must be from 1 to {len(exercise.cases)}.")
    if exercise.public_hints not in range(len(exercise.hints) + 1):
        raise ValueError(f"public_hints must be from 0 to {len(exercise.hints)}.")
    expected_results(exercise)
    for mistake in exercise.mistakes:
        compile(mistake.apply(exercise.solution), f"the mistake {mistake.new!r}", "exec")
    if not (result := assess(exercise, exercise.function)):
        raise ValueError(f"The solution fails its own check. {result.message}")

    # A solution that is shown, or that stands in for a student's, runs without its file.
    is_used = any(exercise in needed_by(exercises.get(name)) for name in exercises.names())
    if is_used or not exercise.is_private:
        result = exercises.check_source(exercise, exercise.solution)
        if not result:
            rule = "The solution may call only whole modules and the functions in `uses`."
            raise ValueError(f"{rule} {result.message}")


def _handout(exercise: Exercise) -> bytes:
    try:
        return handout.pack(exercise, expected_results(exercise))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(
            f'The public cases of "{exercise.name}" cannot be handed out ({error}). To pass a '
            "function, define it with def in a file such as practice/_shared.py, and import it."
        ) from error


def _try_as_student(files: dict[str, bytes]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        unpack(files, Path(scratch))
        settings = os.environ | {own.VARIABLE: scratch}
        command = [sys.executable, "-c", TRIAL]
        trial = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)
        problem = trial.stderr.replace(str(Path(scratch).resolve()), str(own.folder())).strip()
    if trial.returncode:
        raise ValueError(
            f"This would not work for students: {problem}\nDemos, practice and public cases may "
            "use NumPy, the standard library and nncourse, but nothing from the folder homework."
        )


if __name__ == "__main__":  # `make site` runs this first, as Sphinx buries a message in a traceback
    try:
        published()
    except ValueError as error:
        sys.exit(str(error))
