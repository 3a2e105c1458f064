"""What marking finds out about one file, or one student."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from nncourse import drills, exercises
from nncourse.exercises.result import Failure

NO_EXERCISES = "The file holds none of the exercises that are being marked."
DRILL = "drill:"  # starts a drill's name among the marks, since an exercise may have the same name


def task(name: str) -> exercises.Exercise | drills.Drill:
    """The exercise or drill that a name among the marks stands for."""
    return drills.get(name.removeprefix(DRILL)) if name.startswith(DRILL) else exercises.get(name)


@dataclass(frozen=True)
class Verdict:
    """The outcome for one exercise. `passed` is None if the answer could not be judged."""

    passed: bool | None
    message: str
    answered: bool = True
    mistake: str | None = None
    failure: Failure | None = None
    code: str = ""
    student: str = ""  # for a drill, the name that its numbers were drawn from

    @property
    def gist(self) -> str:
        """The message's first paragraph, without its indented traceback."""
        lines = self.message.removeprefix("Not yet. ").partition("\n\n")[0].splitlines()
        return " ".join(line for line in lines if not line.startswith(" "))[:200]


def best(verdicts: Sequence[Verdict]) -> Verdict:
    """Of the verdicts on several versions, oldest first, the one that counts.

    A version that could not be judged may be right, so it comes before a wrong one.
    """
    rank = {True: 2, None: 1, False: 0}
    return max(reversed(verdicts), key=lambda verdict: (rank[verdict.passed], verdict.answered))


@dataclass
class Marks:
    """Each exercise's points and verdict, by name. A file that cannot be read has none.

    `notes` say what happened, and `flags` say what the instructor should look at.
    """

    points: dict[str, float] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def chapters(self) -> list[int]:
        """The chapters that the exercises come from."""
        return sorted({task(name).chapter for name in self.points})

    @property
    def out_of(self) -> float:
        """The most points there are to earn."""
        return round(sum(self.points.values()), 6)

    @property
    def total(self) -> float | None:
        """The points earned so far. It is 0 only if everything was judged, and otherwise None."""
        earned = round(sum(self.score(name) or 0 for name in self.points), 6)
        return earned if earned or self.is_final else None

    @property
    def is_final(self) -> bool:
        """Whether every exercise was judged."""
        return bool(self.points) and all(v.passed is not None for v in self.verdicts.values())

    @property
    def review(self) -> list[str]:
        """Every reason for a person to look at this work."""
        unjudged = [f"{name}: {v.gist}" for name, v in self.verdicts.items() if v.passed is None]
        return unjudged + self.flags

    def score(self, name: str) -> float | None:
        """The points earned on an exercise, or None if it was not set or not judged."""
        if name not in self.verdicts or self.verdicts[name].passed is None:
            return None
        return self.points[name] if self.verdicts[name].passed else 0

    def __str__(self) -> str:
        if self.total is None:
            return "no mark yet"
        return f"{self.total:g} of {self.out_of:g}" + ("" if self.is_final else " so far")


def combined(files: Sequence[Marks]) -> Marks:
    """One student's marks from all their files. Each exercise takes its best verdict."""
    files = [marks for marks in files if marks.flags != [NO_EXERCISES]] or files
    points = {name: worth for marks in files for name, worth in marks.points.items()}
    doubts = [Verdict(None, "One of the files could not be read.") for m in files if not m.points]
    verdicts = {
        name: best([marks.verdicts[name] for marks in files if name in marks.points] + doubts)
        for name in points
    }
    return Marks(
        points,
        verdicts,
        notes=list(dict.fromkeys(note for marks in files for note in marks.notes)),
        flags=list(dict.fromkeys(flag for marks in files for flag in marks.flags)),
    )


def exercise_names(everyone: Iterable[Marks]) -> list[str]:
    """The exercises that anyone was marked on: in book order, unless all had the same ones."""
    lists = {tuple(marks.points) for marks in everyone if marks.points}
    if len(lists) == 1:
        return list(lists.pop())
    return [name for name in exercises.names() if any(name in names for names in lists)]
