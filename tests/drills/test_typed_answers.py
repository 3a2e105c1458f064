"""Answers as people type them."""

from fractions import Fraction

import numpy as np
import pytest

from nncourse import drills
from nncourse.drills import Question, Shape

RIGHT = [
    (
        -1.5,
        ["-1.5", "−1.5", "–1,5", "- 3/2", "3/-2", "-3 / 2", "-(3/2)", "(-3)/2", "-1 1/2", "-1½"],
    ),
    (-1.5, ["x = -1.5", "-6/4 = -1.5", " -1.50. ", "[-1.5]", "-15e-1", "－１．５", -1.5]),
    (Fraction(2, 3), ["2/3", "⅔", "0.67", ".667", "0,667", "0.66", "≈ 0.67", "67%", 2 / 3]),
    (0.375, ["0.38", "0.37", "0,375", "3/8", "37,5 %"]),
    (0.1 * 3, ["0.3", "+0.30", "3/10"]),
    (1261, ["1261", "1,261", "1.261", "1 261", "1\u202f261", "1'261", "1,261 parameters"]),
    (1234567.5, ["1,234,567.5", "1.234.567,5"]),
    (0, ["0", "-0", "0.0"]),
    (Shape(3, 4), ["3x4", "3 × 4", "3X4", "(3, 4)", "3,4", "3 by 4", "3*4", "3 4", (3, 4)]),
    (Shape(3, 4), ["3 rows, 4 columns", "[3,4]", "3; 4"]),
    ((0.5, -2), ["0.5, -2", "0.5,-2", "0,5; −2", "0,5, -2", "(1/2 -2)", "[0.5, -2.]^T"]),
    ((0.5, -2), ["w = 0.5, b = -2", "w=0.5 b=-2", "w = 0.5 and b = -2", "(w, b) = (0.5, -2)"]),
    ((0.5, -2), ["array([ 0.5, -2. ])", "[[0.5], [-2]]", "0.5, (-2)", np.array([[0.5], [-2]])]),
]
WRONG = [
    (3, ["3.01", "2.999", "30", "-3", "1/3"]),
    (Fraction(2, 3), ["0.7", "0.68", "1", "67"]),
    (5.5, ["1½"]),
    (15, ["1,5"]),
    (375, ["0,375"]),
    (Shape(3, 4), ["4x3", "3x5"]),
    ((0.5, -2), ["-2, 0.5"]),
]
UNREADABLE = [
    (22, ["", "  ", "2²", "2 2", "twenty-two", "21 or 22", "20+2", "1/0", "nan", "inf", "22k"]),
    (22, ["1e999999999", "2" * 5000, "(" * 199, "__import__('os')", "--22", "2,2,2", None]),
    ((0.5, 1), ["0,5,1", "b = 1, w = 0.5", "0.5", "0.5, 1, 2"]),
    (Shape(3, 4), ["12", "3x4x5"]),
]


@pytest.mark.parametrize(
    ("answer", "typed", "passed"),
    [
        (answer, typed, passed)
        for passed, rows in ((True, RIGHT), (False, WRONG), (None, UNREADABLE))
        for answer, texts in rows
        for typed in texts
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_verdict(answer, typed, passed):
    assert Question("?", answer, "").check(typed).passed is passed


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [(0.731, "0.7", "two decimal"), (4, "-4", "signs"), ((1, 2), "1, 3", "1 of the 2")],
)
def test_a_near_miss_is_told_how_it_is_near(answer, typed, words):
    assert words in Question("?", answer, "").check(typed).message


def test_a_drill_whose_slip_is_always_right_is_refused():
    @drills.drill("no-use", chapter=1, title="No use")
    def no_use(dice):
        return Question("?", 1 / 3, "", {"Too near to tell.": 0.335})

    with pytest.raises(ValueError, match="no-use"):
        drills.ask(no_use)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "knot"'):
        drills.ask("knots")
