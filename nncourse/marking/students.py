"""Put each student's files together, and find their row in the gradebook."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from nncourse.marking import drills
from nncourse.marking.download import Upload
from nncourse.marking.gradebook import CANVAS, WORKSHEET, Entry, Gradebook
from nncourse.marking.marks import Marks, combined
from nncourse.marking.platforms import Owner
from nncourse.support.people import simplified, spellings

Index = dict[tuple[str, str], list[Entry]]


@dataclass(frozen=True)
class Student:
    """Whoever handed in some files. A group has several entries; someone unmatched has none."""

    uploads: list[Upload]
    entries: list[Entry]
    marks: Marks

    @property
    def name(self) -> str:
        """The best name that there is: the gradebook's, the platform's or the file's."""
        first = self.uploads[0]
        listed = " and ".join(entry.name for entry in self.entries)
        return listed or (first.owner.name if first.owner else first.name)


def group(uploads: list[Upload], marks: dict[str, Marks], book: Gradebook | None) -> list[Student]:
    """The students. Files are put together only where the platform or the gradebook says so.

    Drills whose numbers may be someone else's are left for review, in `marks` too.
    """
    index = _index(book) if book else {}
    matches = {upload.name: _match(upload, index) for upload in uploads}
    # Two people whom the platform tells apart cannot both be the same one.
    owners = defaultdict(set)
    for upload in uploads:
        if upload.owner:
            owners[matches[upload.name]].add(upload.owner)

    groups = defaultdict(list)
    for upload in uploads:
        entries = matches[upload.name] if len(owners[matches[upload.name]]) < 2 else ()
        groups[entries, None if entries else upload.owner or upload.name].append(upload)
    claims = Counter(name for files in groups.values() for name in _claimed(files, marks))
    students = []
    for (entries, _), files in groups.items():
        theirs = [marks[file.name] for file in files]
        drills.confirm(theirs, _known_as(files[0], entries, claims))
        students.append(Student(files, list(entries), combined(theirs)))
    return students


def grades(students: list[Student], book: Gradebook) -> dict[Entry, float]:
    """The grades that are ready, out of the platform's maximum. An excused student gets none."""
    return {
        entry: round(book.maximum * (student.marks.total or 0) / student.marks.out_of, 2)
        for student in students
        for entry in student.entries
        if student.marks.is_final and book.grade(entry).upper() != "EX"
    }


def _claimed(files: list[Upload], marks: dict[str, Marks]) -> set[str]:
    """The names that one student's drills were drawn from."""
    verdicts = [verdict for file in files for verdict in marks[file.name].verdicts.values()]
    return {name for verdict in verdicts for name in spellings(verdict.student)}


def _known_as(upload: Upload, entries: tuple[Entry, ...], claims: Counter[str]) -> set[str]:
    """What a student is called by the gradebook and the platform, or else by their file's name."""
    known = {name for entry in entries for name in entry.names | entry.logins}
    if upload.owner:
        return known | spellings(upload.owner.name) - {"participant"}  # Moodle's word for anyone
    if entries:
        return known
    # The student chose the file's name, so it counts only if nobody else has those numbers.
    words = re.findall(r"[^\W_]+", upload.name)
    runs = {simplified("".join(words[i:j])) for j in range(len(words) + 1) for i in range(j)}
    return {name for name in runs if claims[name] == 1}


def _index(book: Gradebook) -> Index:
    """The entries, under everything that a file's name might call them."""
    platform = {CANVAS: "Canvas", WORKSHEET: "Moodle"}.get(book.layout)
    index = defaultdict(list)
    for entry in book.entries:
        keys = [("name", name) for name in entry.names]
        keys += [("login", login) for login in entry.logins]
        keys += [(platform, entry.id)] if platform else []
        keys += [("group", simplified(entry.cells["Group"]))] if entry.cells.get("Group") else []
        for key in keys:
            index[key].append(entry)
    return dict(index)


def _match(upload: Upload, index: Index) -> tuple[Entry, ...]:
    """Whose a file is. Where that is in any doubt, it is nobody's."""
    owner = upload.owner
    if owner and owner.platform == "Moodle":
        return _from_moodle(owner, index)
    if owner and ("Canvas", owner.id) in index:
        return _only(index["Canvas", owner.id])
    found = []
    for part in upload.place.parts:
        stem = re.sub(r"(?i)(-checkpoint)?\.(ipynb.*|zip|json|py|pdf)$", "", part)
        found += index.get(("name", simplified(stem)), [])
        # A student number counts within a longer name. A short login could be there by chance.
        numbers = [word for word in re.findall(r"[^\W_]{5,}", stem) if not word.isalpha()]
        for login in (stem, *numbers):
            found += index.get(("login", simplified(login)), [])
    return _only(found)


def _from_moodle(owner: Owner, index: Index) -> tuple[Entry, ...]:
    name = simplified(owner.name)
    # Moodle numbers groups and students separately, so the name must agree with the number.
    for entry in index.get(("Moodle", owner.id), []):
        if name == "participant" or any(known in name for known in entry.names):
            return (entry,)
    if members := index.get(("group", name)):
        return tuple(members)
    # An entry that has another number is a namesake.
    return _only([entry for entry in index.get(("name", name), []) if not entry.id])


def _only(entries: list[Entry]) -> tuple[Entry, ...]:
    return (entries[0],) if len(set(entries)) == 1 else ()
