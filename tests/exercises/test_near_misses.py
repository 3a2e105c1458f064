"""Answers that are nearly right fail, and right ones that look odd pass, in both NumPys."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from exercises.near_misses import RIGHT, WRONG, source
from nnbook.runtime import python_runtime
from nncourse import exercises
from nncourse.exercises.comparison import wrong_numbers


@pytest.mark.parametrize(("name", "old", "new"), WRONG)
def test_a_near_miss_fails_on_a_case(name, old, new):
    result = exercises.check_source(name, source(name, old, new))
    assert result.failure, result.message
    assert "NameError" not in result.message


@pytest.mark.parametrize(("name", "old", "new"), RIGHT)
def test_an_odd_right_answer_passes_and_can_be_built_on(name, old, new):
    answer = source(name, old, new)
    result = exercises.check_source(name, answer)
    assert result.passed, result.message
    for later in map(exercises.get, exercises.names()):
        if name in later.uses:
            result = exercises.check_source(later, later.solution, {name: answer})
            assert (result.passed, result.at_fault) == (True, None), result.message


def test_a_misplaced_epsilon_is_named():
    answer = source("adam-step", "np.sqrt(s_hat) + 1e-8", "(1e-8 + s_hat) ** 0.5")
    assert "inside the square root" in exercises.check_source("adam-step", answer).mistake


def test_a_message_shows_close_knots_as_different():
    answer = source("add-knots", "np.unique(knots)", "np.unique(np.round(knots, 9))")
    assert "[0, 0.3, 0.3000000001, 1]" in exercises.check_source("add-knots", answer).message


@pytest.mark.parametrize(
    ("got", "expected", "is_right"),
    [
        ([0, 0], [1e-9, 2e-9], False),
        ([1.001e-6], [1e-6], False),
        ([0.1, 0], [0.1, 1e-9], False),
        ([1.2e-16], [0], True),  # sin(pi)
        ([1e9, 1e-7], [1e9, 0], True),
        (np.float32([0.1, 1]) - np.float32([0.0999, 0]), [0.0001, 1], True),
    ],
)
def test_the_tolerance_follows_the_size_of_the_result(got, expected, is_right):
    assert (wrong_numbers(got, np.array(expected, dtype=float)) is None) == is_right


IN_WASM = """
import json, sys
sys.dont_write_bytecode = True
sys.path += ["/project", "/project/tests", "/numpy"]
import numpy as np
from exercises import near_misses, other_answers
from nncourse import exercises as e

right = [e.check(name, getattr(other_answers, e.get(name).function_name)) for name in e.names()]
right += [e.check_source(row[0], near_misses.source(*row)) for row in near_misses.RIGHT]
wrong = [row for row in near_misses.WRONG if e.check_source(row[0], near_misses.source(*row))]
json.dumps([np.array(1).itemsize, [r.message for r in right if not r], wrong])
"""
RUN_WASM = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const [numpy, code] = process.argv.slice(1);
const python = await loadPyodide();
python.unpackArchive(new Uint8Array(readFileSync(numpy)), "zip", { extractDir: "/numpy" });
python.mountNodeFS("/project", ".");
try {
  console.log(python.runPython(code));
} catch (error) {
  console.log(error.message); // Node's own report would quote all of Pyodide's source
  process.exit(1);
}
"""


@pytest.mark.slow
def test_the_verdicts_are_the_same_with_the_browsers_32_bit_integers():
    numpy = python_runtime() / "numpy.zip"
    node = ["node", "--liftoff-only"]  # optimising the WebAssembly would take longer than it saves
    command = [*node, "--input-type=module", "--eval", RUN_WASM, numpy, IN_WASM]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert json.loads(done.stdout.splitlines()[-1]) == [4, [], []]
