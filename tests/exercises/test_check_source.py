"""Checking source text, as the editor in the page does."""

import subprocess
import sys

import pytest

from nncourse.exercises import check_source

RIGHT = "def relu(z):\n    return z * (z > 0)\n"


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("x = 1\ndef relu(z)\n    return z", "Line 2:\n    def relu(z)\n               ^"),
        ("def relu(z):\nreturn z", "Line 2:\n    return z"),
        ("def relu(z):\r\n    pass\r\nreturn z", "Line 3:\n    return z"),
    ],
)
def test_a_syntax_error_points_at_the_line(source, place):
    message = check_source("relu", source).message
    assert "could not read" in message
    assert place in message


def test_a_traceback_shows_only_the_learners_lines():
    source = "import numpy as np\ndef inner(z):\n    return np.linalg.inv(z)\n\n"
    message = check_source("relu", source + "def relu(z):\n    return inner(z)").message
    assert [line.strip() for line in message.splitlines()[1:5]] == [
        "Line 6, in relu:",
        "return inner(z)",
        "Line 3, in inner:",
        "return np.linalg.inv(z)",
    ]
    assert message.splitlines()[5].startswith("LinAlgError")
    assert ".py" not in message


def test_a_traceback_does_not_give_away_the_courses_helper():
    source = "def neuron_output(X, w, b):\n    return sigmoid(None)"
    assert check_source("neuron", source).message.count("Line ") == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "must define the function relu(z)"),
        ("relu = 3", "must define the function relu(z)"),
        ("x = 1\n1 / 0", "Line 2:\n    1 / 0\nZeroDivisionError"),
        ("z = input('z? ')", "input() does not work"),
        ("def relu(z):\n    return input()", "input() does not work"),
        ("while True:\n  try: input()\n  except Exception: pass", "input() does not work"),
        ("breakpoint()", "Use print()"),
        ("exit()", "called exit()"),
        ("import sys\ndef relu(z): sys.exit(1)", "called exit()"),
        ("def relu(z): return relu(z)", "RecursionError"),
        ("raise ValueError('x' * 10**6)", "ValueError"),
        ("def relu(z): return list(range(10**6))", "shape (3,)"),
        ("\0", "null bytes"),
    ],
)
def test_trouble_gets_a_short_plain_message(source, words):
    result = check_source("relu", source)
    assert not result.passed
    assert words in result.message
    assert len(result.message) < 700


def test_output_is_captured(capsys):
    result = check_source("relu", "import sys\nprint('a')\nprint('b', file=sys.stderr)\n" + RIGHT)
    assert result.passed
    assert result.output == "a\nb\n"
    assert capsys.readouterr() == ("", "")


def test_doctest_finds_the_examples_in_an_answer():
    example = 'def one():\n    """\n    >>> one()\n    2\n    """\n    return 1\n'
    result = check_source(
        "relu", f"{RIGHT}\n{example}import doctest\ndoctest.testmod(verbose=False)"
    )
    assert result.passed
    assert "Expected:\n    2\nGot:\n    1" in result.output


def test_long_output_keeps_both_ends():
    output = check_source("relu", "for i in range(20000): print(i)\n" + RIGHT).output
    assert len(output) < 8100
    assert output.startswith("0\n1\n")
    assert output.endswith("19999\n")
    assert "left out" in output


def test_the_last_thing_printed_belongs_to_the_failing_case():
    result = check_source("relu", "def relu(z):\n    print(z)\n    return z")
    assert result.output == "[-2.  0.  3.]\n"


def test_one_check_leaves_nothing_behind_for_the_next():
    assert check_source("relu", "secret = 1\n" + RIGHT).passed
    assert "NameError" in check_source("relu", "secret\n" + RIGHT).message


def test_an_interrupt_gets_through_and_restores_the_streams():
    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check_source("relu", "raise KeyboardInterrupt")
    assert sys.stdout is stdout


def test_a_debugger_with_no_keyboard_is_named_as_the_cause():
    sources = [
        "import pdb\npdb.set_trace()\nx = 1",
        "from pdb import set_trace\ndef relu(z):\n    set_trace()\n    return z * (z > 0)",
    ]
    # In a process of its own, because pytest replaces pdb.set_trace.
    script = f"""from nncourse.exercises import check_source
for source in {sources!r}:
    print(check_source("relu", source).message)"""
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    assert done.stdout.count("Not yet. The debugger does not work here.") == len(sources)
