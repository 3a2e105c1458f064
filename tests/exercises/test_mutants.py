"""No small change to a solution may pass its check and yet be wrong on other inputs."""

from dataclasses import replace
from functools import cache
from itertools import zip_longest

import numpy as np
import pytest

from exercises.mutants import define, mutants
from nncourse import exercises
from nncourse.exercises.catalogue import needed_by
from nncourse.exercises.running import run
from nncourse.exercises.verdict import find_fault

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")  # from mutants such as (1)[0]

EVERY = [exercises.get(name) for name in exercises.names()]
SCALES = [1e-9, 1e-4, 1e4, 1e8]


def is_well_posed(features):
    """Whether a least-squares fit with an intercept is settled by more than rounding errors."""
    return np.linalg.cond(np.column_stack([np.ones(len(features)), features])) < 1e6


def last_features(X, y, weights, biases):
    return exercises.get("forward-pass").function(X, weights, biases)[1][-2]


# For a task that does not take every number: whether it allows these arguments.
ALLOWS = {
    "flatten-images": lambda images: images.max() <= 16,
    "sawtooth": lambda x, times: x.max() <= 1,
    "neuron-gradient": lambda x, y, w, b: y <= 1,
    "width-for-accuracy": lambda C, R, tolerance: R * (C / tolerance) ** 0.5 < 1e5,
    "refit-last-layer": lambda *case: is_well_posed(last_features(*case)),
    "linear-probe": lambda H, _, H_test, __: is_well_posed(H) and is_well_posed(H_test),
}


def passes(exercise, function):
    """The checker's verdict, without the time that it takes to explain a failure."""
    return not any(
        find_fault(exercise, index, run(exercise, function, case))
        for index, case in enumerate(exercise.cases)
    )


@cache
def survivors(exercise):
    """The changed line, and the function, of each mutant that passes the check."""
    found = [(line, define(exercise, source)) for line, source in mutants(exercise.solution)]
    assert found
    return [(line, function) for line, function in found if passes(exercise, function)]


def rescaled(value, scale):
    if isinstance(value, tuple | list):
        return type(value)(rescaled(item, scale) for item in value)
    return value * scale if np.asarray(value).dtype.kind == "f" else value


def fresh_cases(exercise):
    """Cases from other seeds, and the same with all or one of their arguments tiny or huge."""
    for seed, scale in enumerate(SCALES):
        rng = np.random.default_rng(seed)
        for case in exercise.inputs(rng):
            yield case
            yield rescaled(case, scale)
            for i, argument in enumerate(case):
                yield *case[:i], rescaled(argument, scale), *case[i + 1 :]


def leaves(value):
    if isinstance(value, tuple | list):
        return [leaf for item in value for leaf in leaves(item)]
    return [np.asarray(value, dtype=float)]


def differs(outcome, right):
    """Whether a result is off by more than rounding explains. It owes nothing to the checker."""
    if outcome.error:
        return True
    got, expected = leaves(outcome.value), leaves(right.value)
    if [a.shape for a in got] != [b.shape for b in expected]:
        return True
    return not all(
        np.allclose(a, b, rtol=0, atol=1e-4 * np.abs(b).max(initial=0) + 1e-11)
        for a, b in zip(got, expected, strict=True)
    )


@cache
def trials(exercise):
    """Each fresh case with the solution's outcome, unless that overflows or is not allowed."""
    solution, found = define(exercise, exercise.solution), []
    allows = ALLOWS.get(exercise.name, lambda *_: True)
    for case in fresh_cases(exercise):
        right = run(exercise, solution, case)
        if not differs(right, right) and allows(*case):
            found.append((case, right))
    return found


def counterexample(exercise, function):
    if exercise.judge:  # there are many right results, and chance may fail one of them
        fresh = replace(exercise, name="fresh")
        faults = [find_fault(fresh, i, run(fresh, function, c)) for i, c in enumerate(fresh.cases)]
        return faults[0] if all(faults) else None
    wrong = (c for c, right in trials(exercise) if differs(run(exercise, function, c), right))
    return next(wrong, None)


@pytest.mark.parametrize("exercise", EVERY, ids=exercises.names())
@pytest.mark.slow
def test_every_mutant_that_is_wrong_fails(exercise):
    found = [(line, counterexample(exercise, function)) for line, function in survivors(exercise)]
    assert [(line, case) for line, case in found if case is not None] == []


def test_a_mutant_that_loops_is_stopped():
    relu = exercises.get("relu")
    assert not passes(relu, define(relu, "def relu(z):\n    while True:\n        z = z + 0"))


def is_exact(exercise, function):
    """Whether the function gives the solution's very numbers, to the last digit."""
    return all(
        all(map(np.array_equal, leaves(run(exercise, function, case).value), leaves(right.value)))
        for case, right in trials(exercise)
    )


@pytest.mark.slow
def test_every_mutant_that_passes_is_good_enough_to_build_on():
    later = [exercise for exercise in EVERY if exercise.uses]
    # train-on-penguins is left out: it is slow, and the one that uses it has the same cases.
    used = {e for exercise in later for e in needed_by(exercise) if e.name != "train-on-penguins"}
    inexact = {e.name: [f for _, f in survivors(e) if not is_exact(e, f)] for e in used}
    for functions in zip_longest(*inexact.values()):  # one mutant of each exercise at a time
        earlier = dict(zip(inexact, functions, strict=True))
        for exercise in later:
            namespace = {}
            exec(exercise.solution, namespace)
            result = exercises.check(exercise, namespace[exercise.function_name], earlier)
            assert (result.passed, result.at_fault) == (True, None), result.message
