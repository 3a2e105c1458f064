"""Sort out a folder or archive of submissions, so that every student has something to mark."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from nncourse.marking.platforms import Owner, original_name, owners
from nncourse.marking.submission import is_readable, looks_like_work

CLUTTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"),
    *(".git", ".venv", "site-packages", ".virtual_documents"),
}
CHECKPOINT = re.compile(r"(?:\.ipynb_checkpoints/)?([^/]*)-checkpoint(\.[^/]*)$")
DOCUMENTS = {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".npz", ".whl"}  # zip files inside
COMPANIONS = {".py", ".csv", ".txt", ".npy", ".npz"}  # what an answer may import or load
DEEPEST_ARCHIVE = 3
LARGEST_ARCHIVE = 500 << 20  # for one that a student made, unpacked


@dataclass
class Upload:
    """A file that gets a row of marks. Its `name` is its path, through any archives."""

    name: str
    path: Path
    problem: str | None = None  # why it could not be unpacked
    owner: Owner | None = None
    companions: dict[str, Path] = field(default_factory=dict)

    @property
    def place(self) -> PurePosixPath:
        """The name, as a path."""
        return PurePosixPath(self.name)


def gather(source: Path, scratch: Path) -> tuple[list[Upload], list[str]]:
    """The files to mark, and the names of those that are left out. Archives unpack into `scratch`.

    Notebooks and exported answers come first. From a student who has none, a checkpoint or a script
    is taken, or else whatever they did hand in, so that they are not lost from the sheet.
    """
    files = list(_files(source, scratch))
    known = owners([file.name for file in files])
    for file in files:
        file.owner = known.get(file.name)

    work = [f for f in files if not f.problem and looks_like_work(f.name, f.path)]
    saved = {file.name: file for file in work if not CHECKPOINT.search(file.name)}
    chosen = list(saved.values())
    for checkpoint in (file for file in work if file.name not in saved):
        original = saved.get(_as_saved(checkpoint.name))
        if not (original and is_readable(original.name, original.path)):
            chosen.append(checkpoint)
    chosen += [file for file in files if file.problem]
    chosen += _from_other_students([f for f in files if f.place.suffix == ".py"], chosen, files)
    others = [f for f in files if f.owner or f.place.suffix.lower() not in COMPANIONS]
    chosen += _from_other_students(others, chosen, files)

    beside: defaultdict[object, dict[str, Path]] = defaultdict(dict)
    for file in files:
        if file.place.suffix.lower() in COMPANIONS and not looks_like_work(file.name, file.path):
            beside[file.owner or file.place.parent][original_name(file.name)] = file.path
    for file in chosen:
        file.companions = beside[file.owner or file.place.parent]

    marked = {file.name for file in chosen}
    left_out = [f.name for f in files if f.name not in marked and not CHECKPOINT.search(f.name)]
    return sorted(chosen, key=lambda file: file.name), left_out


def _from_other_students(
    candidates: list[Upload], chosen: list[Upload], files: list[Upload]
) -> list[Upload]:
    """The candidates that do not plainly belong to the same student as a chosen file."""
    students = {file.owner for file in chosen}
    stems = {_stem(file) for file in chosen}
    # A folder with one piece of work in it is one student's, unless it holds the whole class.
    works_in = Counter(folder for file in chosen for folder in file.place.parents)
    files_in = Counter(folder for file in files for folder in file.place.parents)
    private = {f for f, works in works_in.items() if works == 1 and files_in[f] < len(files)}

    def is_accounted_for(file: Upload) -> bool:
        if file.owner:
            return file.owner in students
        return _stem(file) in stems or not private.isdisjoint(file.place.parents)

    return [file for file in candidates if not is_accounted_for(file)]


def _as_saved(name: str) -> str:
    """The name of the file that a checkpoint is a copy of. Any other name is left as it is."""
    return CHECKPOINT.sub(r"\1\2", name)


def _stem(file: Upload) -> str:
    return _as_saved(file.name).removesuffix(file.place.suffix)


def _files(source: Path, scratch: Path) -> Iterator[Upload]:
    if source.is_file():
        yield from _members(source, "", scratch, depth=0)
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source).as_posix()
        if path.is_file() and not _is_clutter(name):
            yield from _opened(Upload(name, path), scratch, depth=1)


def _opened(file: Upload, scratch: Path, depth: int) -> Iterator[Upload]:
    """The file itself or, if it is an archive, the files in it."""
    if file.place.suffix.lower() in DOCUMENTS or not zipfile.is_zipfile(file.path):
        yield file
    elif depth > DEEPEST_ARCHIVE:
        yield Upload(file.name, file.path, "The archive lies inside too many others.")
    else:
        members = list(_members(file.path, f"{file.name}/", scratch, depth))
        yield from members or [Upload(file.name, file.path, "The archive is empty.")]


def _members(path: Path, prefix: str, scratch: Path, depth: int) -> Iterator[Upload]:
    """Unpack an archive under numbers, since the names in it could lead anywhere."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    whole = Upload(prefix.rstrip("/") or path.name, path)
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        yield replace(whole, problem="The archive is damaged.")
        return
    with archive:
        entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
        entries = {n: e for n, e in entries.items() if not (n.endswith("/") or _is_clutter(n))}
        if depth and sum(entry.file_size for entry in entries.values()) > LARGEST_ARCHIVE:
            yield replace(whole, problem=f"The archive holds over {LARGEST_ARCHIVE >> 20} MB.")
            return
        for number, (name, entry) in enumerate(sorted(entries.items())):
            file = Upload(prefix + name.lstrip("/"), folder / str(number))
            try:
                with archive.open(entry) as packed, file.path.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError):
                yield replace(file, problem="It could not be unpacked. It may have a password.")
            else:
                yield from _opened(file, scratch, depth + 1)


def _is_clutter(name: str) -> bool:
    parts = name.split("/")
    return not CLUTTER.isdisjoint(parts) or parts[-1].startswith("._")
