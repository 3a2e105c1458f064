"""Choose the learner's answer or the course's for each part, and join them into one file."""

import ast
import copy
from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import indent
from typing import Any

import numpy as np

from nncourse.exercises.catalogue import available_to, get, needed_by
from nncourse.exercises.exercise import Exercise
from nncourse.exercises.output import captured
from nncourse.exercises.page import check_source
from nncourse.exercises.program import frame
from nncourse.exercises.program.statements import (
    Statement,
    defined_by,
    needed_for,
    read_statements,
    used_by,
)
from nncourse.exercises.running import no_warnings
from nncourse.exercises.verdict import assess, expected_results

LAST = "train-on-digits"

OWN = "yours"
MISSING = "the course's, until you write your own"
FAILING = "the course's, until your answer passes"
AT_FAULT = "the course's, because a later answer fails with yours"

Code = dict[Exercise, list[Statement]]


@dataclass(frozen=True)
class Part:
    """One exercise's function in the program. `whose` says whose version it is, and why."""

    name: str
    is_own: bool
    whose: str


@dataclass(frozen=True, repr=False)
class Program:
    """`text` is the whole file, and `listing` is the same with most of the data left out."""

    parts: tuple[Part, ...]
    text: str
    listing: str

    def __repr__(self) -> str:
        return self.listing


def exercises_in_program() -> list[Exercise]:
    """The exercises that every learner's program needs, in book order."""
    last = get(LAST)
    return [*(e for e in available_to(last) if e in needed_by(last)), last]


def warm_up() -> None:
    """Do beforehand the work that is the same for everyone."""
    for exercise in exercises_in_program():
        expected_results(exercise)
    frame.data(in_full=True)


def assemble(
    answers: Mapping[str, str], settings: str = frame.SETTINGS, solutions: bool = True
) -> Program:
    """Make one program from a learner's answers. This checks them, and so runs them.

    Parameters
    ----------
    answers
        The learner's code, by the exercise's name. The course's solution stands in for any that
        is missing or does not pass.
    settings
        The lines that set SIZES, EPOCHS, LEARNING_RATE and SEED.
    solutions
        If False, the course's solutions are imported from the package instead of written out.

    Examples
    --------
    >>> assemble({}).parts[0]
    Part(name='accuracy', is_own=False, whose="the course's, until you write your own")
    """
    whose, code = _choose(answers)
    imports = {s.text for statements in code.values() for s in statements if s.is_import}
    heading = "\n".join(sorted({*frame.IMPORTS, *imports}))
    functions = {e: _function(e, code) for e in code}
    if _needs_arrays([heading, *functions.values()], [e for e in code if whose[e] == OWN]):
        conversions = [frame.WITH_ARRAYS, "\n".join(map(_conversion, code))]
    else:
        conversions = []

    sections = [f"{frame.OPENING}\n\n{heading}\n\n{settings.strip()}"]
    for exercise, function in functions.items():
        if whose[exercise] != OWN and not solutions:
            function = _imported(exercise)
        mark = "Yours." if whose[exercise] == OWN else f"This is {whose[exercise]}."
        sections.append(f"# {exercise.title}\n# {mark}\n{function}")
    sections += [*conversions, frame.MAIN]

    def joined(in_full: bool) -> str:
        return "\n\n\n".join([*sections, frame.data(in_full), frame.CLOSING]) + "\n"

    parts = tuple(Part(e.name, whose[e] == OWN, whose[e]) for e in code)
    return Program(parts, joined(in_full=True), joined(in_full=False))


def _choose(answers: Mapping[str, str]) -> tuple[dict[Exercise, str], Code]:
    """Whose version each function is, and its statements, in book order.

    It works back from the last exercise, since an answer may call any earlier one.
    """
    whose: dict[Exercise, str] = {}
    code: Code = {}
    wanted, at_fault = {e.function_name for e in exercises_in_program()}, set()
    for exercise in reversed([*available_to(get(LAST)), get(LAST)]):
        if exercise.function_name not in wanted:
            continue
        answer = answers.get(exercise.name, "")
        if answer.strip() in ("", exercise.starter.strip()):
            whose[exercise] = MISSING
        elif exercise.name in at_fault:
            whose[exercise] = AT_FAULT
        else:
            result = check_source(exercise, answer, answers)
            whose[exercise] = OWN if result.passed else FAILING
            at_fault.add(result.at_fault)
        source = answer if whose[exercise] == OWN else exercise.solution
        statements = read_statements(_without_examples(source, exercise))
        code[exercise] = needed_for([exercise.function_name], statements)
        wanted |= used_by(code[exercise]) - defined_by(code[exercise])
    return whose, dict(reversed(code.items()))


def _without_examples(source: str, exercise: Exercise) -> str:
    """The source, with the starter's docstring cut to its first line."""
    definition: Any = ast.parse(exercise.starter).body[-1]
    docstring = ast.get_docstring(definition, clean=False) or ""
    return source.replace(docstring, docstring.partition("\n")[0])


def _function(exercise: Exercise, code: Code) -> str:
    """An exercise's function, after any helpers that it has."""
    name = exercise.function_name
    own = [statement for statement in code[exercise] if not statement.is_import]
    text = "\n\n\n".join(statement.text for statement in own)

    others = [s for other in code if other is not exercise for s in code[other]]
    others += read_statements("\n".join([frame.SETTINGS, frame.MAIN, frame.CLOSING]))
    if (defined_by(own) - {name}) & (defined_by(others) | used_by(others)):
        return (
            f"def make_{name}():  # keeps its helpers apart from others with the same names\n"
            f"{indent(text, '    ')}\n\n    return {name}\n\n\n{name} = make_{name}()"
        )
    return text


def _imported(exercise: Exercise) -> str:
    return (
        "from nncourse.exercises import earlier, get\n"
        f'{exercise.function_name} = earlier.course_version(get("{exercise.name}"), globals())'
    )


def _needs_arrays(sections: list[str], own: list[Exercise]) -> bool:
    """Whether some answer gives or passes on a list where the checker would make it an array."""
    namespace: dict[str, Any] = {}
    with captured(), no_warnings():
        exec("\n".join(sections), namespace)
        for exercise in own:
            function = namespace[exercise.function_name]
            if not assess(exercise, function).passed:
                return True
            depth = _depth(expected_results(exercise)[0])
            if depth not in (None, _depth(function(*copy.deepcopy(exercise.cases[0])))):
                return True
    return False


def _conversion(exercise: Exercise) -> str:
    name = exercise.function_name
    inputs = dict(zip(exercise.parameters, map(_depth, exercise.cases[0]), strict=True))
    return f"{name} = with_arrays({name}, {inputs}, {_depth(expected_results(exercise)[0])})"


def _depth(value: Any) -> int | None:
    """How many lists deep all of a value's arrays are, or None if it is not made of arrays."""
    if isinstance(value, np.ndarray):
        return 0
    depths = set(map(_depth, value)) if isinstance(value, list | tuple) else set()
    depth = depths.pop() if len(depths) == 1 else None
    return None if depth is None else depth + 1
