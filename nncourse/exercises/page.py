"""Check an answer that arrives as source text, as it does from the editor in the page."""

import builtins
import sys
from collections.abc import Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any, NoReturn

from nncourse.exercises.catalogue import get, needed_by
from nncourse.exercises.earlier import EarlierAnswers
from nncourse.exercises.errors import NO_DEBUGGER, SOURCE, YOUR_CODE, Unavailable, describe
from nncourse.exercises.exercise import Exercise
from nncourse.exercises.output import captured
from nncourse.exercises.result import Result
from nncourse.exercises.running import no_warnings
from nncourse.exercises.verdict import assess, expected_results


def check_source(
    name: str | Exercise, source: str, earlier: Mapping[str, str] | None = None
) -> Result:
    """Run a learner's code, and check the function that it defines.

    The code runs in this process with no time limit. This is not a sandbox.

    Parameters
    ----------
    name
        The exercise, or its name.
    source
        The learner's code.
    earlier
        The learner's code for other exercises, by name. Only those that get called are run.

    Returns
    -------
    Result
        With `passed`, `message` and `output`, the start and end of what `source` printed.

    Examples
    --------
    >>> result = check_source("relu", "print('hello')\\ndef relu(z): return z * (z > 0)")
    >>> result.passed, result.output
    (True, 'hello\\n')
    """
    exercise = get(name)
    for each in (*needed_by(exercise), exercise):
        expected_results(each)  # first, since the learner's code could alter NumPy itself

    def find(other: Exercise, answers: EarlierAnswers) -> Any:
        code = (earlier or {}).get(other.name)
        if not code or code == other.starter:
            return None
        return _define(other, code, f'<your answer to "{other.title}">', answers)

    with captured(live=True) as output, EarlierAnswers(find) as answers:

        def attempt() -> Result:
            answer = _define(exercise, source, YOUR_CODE, answers)
            return answer if isinstance(answer, Result) else assess(exercise, answer)

        result = answers.judge(exercise, attempt)
    return replace(result, output=output.text())


def _define(exercise: Exercise, source: str, filename: str, answers: EarlierAnswers) -> Any:
    """Run the source in a namespace of its own. Returns its function, or else a failed result."""
    module, real_main = ModuleType("__main__"), sys.modules["__main__"]
    namespace = vars(module)
    namespace |= {"__builtins__": page_builtins(), SOURCE: source, **answers.functions(exercise)}
    sys.modules["__main__"] = module  # where doctest.testmod() looks for examples
    try:
        with no_warnings():
            exec(compile(source, filename, "exec"), namespace)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Result(False, f"Not yet. {describe(error, source)}")
    finally:
        sys.modules["__main__"] = real_main
    if not callable(function := namespace.get(exercise.function_name)):
        call = f"{exercise.function_name}({', '.join(exercise.parameters)})"
        return Result(False, f"Not yet. Your code must define the function {call}.")
    return function


def page_builtins() -> dict[str, Any]:
    """The usual built-in functions, but none that waits for a keyboard or closes it."""
    return {
        **vars(builtins),
        "input": _no_input,
        "breakpoint": _no_debugger,
        "exit": _exit,
        "quit": _exit,
    }


def _no_input(*_: object) -> NoReturn:
    raise Unavailable("input() does not work here. The checker passes in the arguments for you.")


def _no_debugger(*_: object) -> NoReturn:
    raise Unavailable(NO_DEBUGGER)


def _exit(*_: object) -> NoReturn:
    raise SystemExit
