"""Write an assignment's autograder for Gradescope, and mark one submission inside it.

The layout and results.json follow https://gradescope-autograders.readthedocs.io/en/latest/specs/.
"""

import json
import os
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nncourse
from nncourse import exercises, own
from nncourse.exercises import assignment
from nncourse.marking import drills
from nncourse.marking.download import gather
from nncourse.marking.feedback import evidence, explanation
from nncourse.marking.marks import DRILL, NO_EXERCISES, Marks, combined, task
from nncourse.marking.supervisor import mark
from nncourse.support.people import spellings

SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"

if python3 -c 'import tomllib, IPython, matplotlib, numpy; numpy.trapezoid' 2>/dev/null; then
  command -v python3 > python-path  # this image already has Python 3.11 and NumPy 2, or newer
else
  python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
  python3 -m pip install --target tools uv  # which fetches a newer Python if it must
  tools/bin/uv venv --python '>=3.11' venv
  tools/bin/uv pip install --python venv/bin/python 'numpy>=2.0' ipython matplotlib
  echo "$PWD/venv/bin/python" > python-path
fi
"""
RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
cd "$root/source"
unset NNCOURSE_FOLDER
exec "$(cat python-path)" -m nncourse.marking.gradescope "$root"
"""
LATER = "Marks and details come when the grades are published. Until then, use your own checks."


def write_archive(assignment_file: str | os.PathLike[str], archive: str | os.PathLike[str]) -> None:
    """Write the zip file to upload. It holds the solutions, so do not publish it."""
    # Read now, so that a mistake shows here and not to the first student.
    homework = assignment.read(assignment_file)
    names = [*homework.points, *(DRILL + name for name in homework.drills)]
    package = Path(nncourse.__file__).parent
    contents = {
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
        "assignment.toml": Path(assignment_file).read_bytes(),
    }
    for path in sorted(package.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            contents[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    for name in own.contents(own.PARTS if _any_private(names) else own.PUBLIC_PARTS):
        contents[f"{own.PLACE}/{name}"] = (own.folder() / name).read_bytes()
    with zipfile.ZipFile(archive, "w") as file:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            file.writestr(entry, data, zipfile.ZIP_DEFLATED)


def results(marks: Marks) -> dict[str, Any]:
    """The contents of results.json. Gradescope must have a total, even if nothing was judged."""
    remarks = marks.notes if marks.points else marks.flags
    tests = [_test(name, marks) for name in marks.points]
    if _any_private(marks.points) or any(name.startswith(DRILL) for name in marks.points):
        # Code that has seen a hidden case could repeat it in any message, even another exercise's.
        # And a verdict on a drill would let a student guess again.
        # So until the grades are published, students see only words of ours.
        tests += [{"name": "Notes", "output": "\n".join(remarks)}] if remarks else []
        tests = [test | {"visibility": "after_published"} for test in tests]
        remarks = [*(_public_verdict(name, marks) for name in marks.points), LATER]
    if not marks.is_final:
        remarks = ["NOT FULLY MARKED. Hand in again, or ask your instructor to look.", *remarks]
    report = {
        "score": marks.total or 0,
        "output": "\n".join(remarks),
        "tests": tests,
        "stdout_visibility": "hidden",
    }
    # Plain text throughout, so that nothing from a student is read as HTML.
    return report | dict.fromkeys(
        ("output_format", "test_output_format", "test_name_format"), "text"
    )


def _any_private(names: Iterable[str]) -> bool:
    return any(task(name).is_private for name in names)


def _public_verdict(name: str, marks: Marks) -> str:
    """No more than the student's own checker can tell them."""
    exercise, verdict = task(name), marks.verdicts[name]
    if verdict.passed is None:
        outcome = "could not be judged"
        if name.startswith(DRILL):
            outcome += ". Give one readable answer, and your name as Gradescope has it"
    elif not verdict.answered:
        outcome = "no answer was found"
    elif not isinstance(exercise, exercises.Exercise) or (exercise.is_private and exercise.judge):
        outcome = "your answer was found"
    elif exercise.is_private:
        fails_hidden = verdict.failure and verdict.failure.number > exercise.public_cases
        outcome = f"{'passes' if verdict.passed or fails_hidden else 'fails'} the public checks"
    else:
        outcome = "passes" if verdict.passed else "fails"
    return f"{exercise.title}: {outcome}."


def _test(name: str, marks: Marks) -> dict[str, Any]:
    verdict = marks.verdicts[name]
    blocks = [f"{heading}:\n{text}" for heading, text in evidence(verdict.failure).items()]
    test = {
        "name": task(name).title,
        "max_score": marks.points[name],
        "output": "\n\n".join([explanation(verdict), *blocks]),
    }
    return test if verdict.passed is None else test | {"score": marks.score(name)}


def _known_as(metadata: Path) -> set[str]:
    """The names and addresses of whoever handed the work in."""
    users = json.loads(metadata.read_bytes()).get("users", []) if metadata.exists() else []
    texts = [str(user.get(key) or "") for user in users for key in ("name", "email")]
    return {name for text in texts for name in spellings(text) | spellings(text.split("@")[0])}


def main(root: Path) -> None:
    """Mark everything in the submission's folder as one student's work."""
    homework = assignment.read(root / "source" / "assignment.toml")
    with tempfile.TemporaryDirectory(prefix="marking-") as scratch:
        uploads, _ = gather(root / "submission", Path(scratch))
        files = [mark(upload, homework) for upload in uploads]
    drills.confirm(files, _known_as(root / "submission_metadata.json"))
    marks = combined(files or [Marks(flags=[NO_EXERCISES])])
    print(*marks.review, sep="\n")  # Gradescope shows what is printed to the instructor alone
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results(marks), indent=2), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
