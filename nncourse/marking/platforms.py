"""Tell whose a file is from the name that Canvas or Moodle gave it in a bulk download.

The patterns follow Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath

# lovelaceada_LATE_501_9001_homework.ipynb, or lovelaceada_501_text.html for typed text.
CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<name>[^ .A-Z]*?)_|(?=(?:LATE_)?anon_))(?:LATE_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:\d+_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
# Ada Lovelace_501_assignsubmission_file, as a folder or in front of the file's own name.
MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+)(?:_(?P<file>.*))?"
)


@dataclass(frozen=True)
class Owner:
    """A student, as a platform knows them. `prefix` is what it put in front of a file's name."""

    platform: str
    id: str
    name: str = field(compare=False)
    prefix: str = field(compare=False)


def owners(paths: list[str]) -> dict[str, Owner]:
    """The owner of each file whose path says who that is.

    >>> owners(["lovelaceada_LATE_501_9001_hw.ipynb"])["lovelaceada_LATE_501_9001_hw.ipynb"].id
    '501'
    >>> owners(["ml_101_2026_ada.ipynb", "ml_101_2026_bo.ipynb"])
    {}
    """
    found = {path: match for path in paths if (match := _first_match(path))}
    # Canvas numbers every upload, so two names with the same numbers only look like its names.
    uploads = {(m["prefix"], m["file"].split(".")[0]) for m in found.values() if m.re is CANVAS}
    times_used = Counter(prefix for prefix, _ in uploads)
    return {
        path: Owner(
            "Canvas" if match.re is CANVAS else "Moodle",
            match["id"],
            match["name"] or match["id"],
            match["prefix"].rstrip("_"),
        )
        for path, match in found.items()
        if times_used[match["prefix"]] < 2
    }


def original_name(path: str) -> str:
    """The name that a file had on the student's computer.

    >>> original_name("Ada Lovelace_501_assignsubmission_file_units.py")
    'units.py'
    """
    name = PurePosixPath(path).name
    match = _first_match(name)
    return match["file"] if match and match["file"] else name


def _first_match(path: str) -> re.Match[str] | None:
    """The outermost part that a platform named: the student named whatever lies inside it."""
    parts = path.split("/")
    # Canvas names files and archives, but never a folder such as term_1_2026_ml.
    matches = [MOODLE.fullmatch(part) for part in parts]
    matches += [CANVAS.fullmatch(part) for part in parts if "." in part or part == parts[-1]]
    return next(filter(None, matches), None)
