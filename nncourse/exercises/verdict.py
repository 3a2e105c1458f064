"""Try an answer on every case, decide whether it is right, and explain if it is not."""

import inspect
from functools import cache
from typing import Any

from nncourse.exercises.catalogue import available_to
from nncourse.exercises.comparison import alike, is_sequence, wrong_form, wrong_numbers
from nncourse.exercises.display import block, in_full, outline, show
from nncourse.exercises.errors import COURSE_CODE, UNFINISHED
from nncourse.exercises.exercise import Arguments, Exercise, Function, Mistake
from nncourse.exercises.handout import Handout
from nncourse.exercises.output import captured
from nncourse.exercises.result import Failure, Result
from nncourse.exercises.running import Outcome, no_warnings, run


def assess(exercise: Exercise, answer: Any) -> Result:
    """Run the answer until a case fails, then work out why."""
    if problem := not_callable(exercise, answer):
        return Result(False, problem)
    outcomes = []
    for index, case in enumerate(exercise.cases):
        outcomes.append(run(exercise, answer, case))
        if fault := find_fault(exercise, index, outcomes[-1]):
            break
    else:
        return Result(True, _praise(exercise))

    failed = outcomes[-1]
    if failed.error and failed.error.startswith(UNFINISHED):
        return Result(False, fault)
    paragraphs = [fault, *_evidence(exercise, index, failed)]
    if exercise.judge is None:
        with captured():  # the last thing printed should belong to the case that is shown
            outcomes += [run(exercise, answer, case) for case in exercise.cases[index + 1 :]]
            if mistake := _recognise(exercise, outcomes):
                paragraphs.insert(0, mistake.message)
    else:
        mistake = next((known for known in exercise.mistakes if known.message in fault), None)
    return Result(
        False,
        "Not yet. " + "\n\n".join(paragraphs),
        mistake=mistake.message if mistake else None,
        failure=_failure(exercise, index, failed),
    )


def not_callable(exercise: Exercise, answer: Any) -> str | None:
    """Why the answer cannot be called with the exercise's arguments, or None if it can."""
    name = exercise.function_name
    if not callable(answer):
        return (
            f"Not yet. The checker needs the function {name} itself, without brackets after it, "
            f"but it was given {show(answer)}."
        )
    try:
        inspect.signature(answer).bind(*exercise.parameters)
    except TypeError:
        return (
            f"Not yet. Your function must be callable as {name}({', '.join(exercise.parameters)})."
        )
    except ValueError:
        pass  # some built-in functions have no signature
    return None


def find_fault(exercise: Exercise, index: int, outcome: Outcome) -> str | None:
    """What is wrong with the outcome of one case, or None."""
    if outcome.error:
        return outcome.error
    with no_warnings():
        if exercise.judge is None:
            expected = expected_results(exercise)[index]
            fault = wrong_form(outcome.value, expected, exercise.parts)
            fault = fault or wrong_numbers(outcome.value, expected, exercise.parts)
        elif outcome.value is None:
            fault = wrong_form(None, None)
        else:
            fault = exercise.judge(outcome.value, *exercise.cases[index])
    if outcome.changed:
        in_place = (
            f"Your function modified {' and '.join(outcome.changed)} in place, which changes the "
            "caller's data too. Build a new array or list, or work on a copy."
        )
        return f"{fault}\n{in_place}" if fault else in_place
    if outcome.ignored_rng and not fault:
        return "Draw your random numbers from rng, so that the caller's seed decides the result."
    return fault


@cache
def expected_results(exercise: Exercise) -> list[Any]:
    """What the solution returns for each case."""
    if isinstance(exercise, Handout):
        return list(exercise.expected)
    with captured():
        outcomes = [run(exercise, exercise.function, case) for case in exercise.cases]
    for outcome in outcomes:
        if outcome.error:
            raise RuntimeError(f'The solution to "{exercise.name}" is broken. {outcome.error}')
    return [outcome.value for outcome in outcomes]


def _praise(exercise: Exercise) -> str:
    name, count = exercise.function_name, len(exercise.cases)
    if not isinstance(exercise, Handout):
        return f"Correct: {name} passed {f'all {count} checks' if count > 1 else 'the check'}."
    if exercise.judge:
        return f"{name} runs. Its result is judged only when you hand it in, so test it yourself."
    tries = f"the {count} public checks" if count > 1 else "the public check"
    return f"Good so far: {name} passed {tries}. Marking tries other inputs too, so test your own."


def _recognise(exercise: Exercise, outcomes: list[Outcome]) -> Mistake | None:
    """The one known mistake that accounts for every case. One case alone could be a coincidence."""
    with no_warnings():
        matches = [m for m in exercise.mistakes if _accounts_for(exercise, m, outcomes)]
    return matches[0] if len(matches) == 1 else None


def _accounts_for(exercise: Exercise, mistake: Mistake, outcomes: list[Outcome]) -> bool:
    explained = False
    for index, (yours, known) in enumerate(
        zip(outcomes, _mistaken(exercise, mistake), strict=True)
    ):
        known_is_wrong = find_fault(exercise, index, known) is not None
        if yours.error or known.error:
            # Code can crash for any reason, so a crash can rule a mistake out but never in.
            if not (known_is_wrong and find_fault(exercise, index, yours)):
                return False
        elif alike(yours.value, known.value) and (yours.changed or not known.changed):
            explained = explained or known_is_wrong
        else:
            return False
    return explained


@cache
def _mistaken(exercise: Exercise, mistake: Mistake) -> list[Outcome]:
    namespace = {other.function_name: other.function for other in available_to(exercise)}
    namespace |= exercise.function.__globals__
    exec(compile(mistake.apply(exercise.solution), COURSE_CODE, "exec"), namespace)
    function: Function = namespace[exercise.function_name]
    return [run(exercise, function, case) for case in exercise.cases]


def _failure(exercise: Exercise, index: int, outcome: Outcome) -> Failure:
    arguments = map(in_full, exercise.cases[index])
    return Failure(
        number=index + 1,
        inputs=dict(zip(exercise.parameters, arguments, strict=True)),
        expected=None if exercise.judge else in_full(expected_results(exercise)[index]),
        got=None if outcome.error else in_full(outcome.value),
    )


def _evidence(exercise: Exercise, index: int, outcome: Outcome) -> list[str]:
    """The input, what came back and what was expected, as far as there are such things."""
    case: Arguments = exercise.cases[index]
    blocks = [block("Input", zip(exercise.parameters, case, strict=True))] if case else []
    if not outcome.error:
        value = outcome.value if exercise.judge is None else outline(outcome.value)
        blocks.append(block("Your function returned", _named(exercise, value)))
    if exercise.judge is None:
        blocks.append(block("Expected", _named(exercise, expected_results(exercise)[index])))
    return ["\n".join(blocks)] if blocks else []


def _named(exercise: Exercise, value: Any) -> list[tuple[str, Any]]:
    if exercise.parts and is_sequence(value) and len(value) == len(exercise.parts):
        return list(zip(exercise.parts, value, strict=True))
    return [("", value)]
