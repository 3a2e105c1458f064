"""An instructor's own exercises and demos, given as objects instead of names."""

import math as maths

import numpy as np
import pytest

from nncourse import demos, drawing, exercises
from nncourse.exercises import Exercise, Mistake

relu = exercises.get("relu").function


def ramp(z, top):
    """A ReLU that levels off at the top."""
    return relu(z) - relu(z - maths.fabs(top))


def two_ramps(z):
    """The sum of two ramps."""
    return ramp(z, 1) + ramp(z, 2)


RAMP = Exercise(
    name="ramp",
    chapter=4,
    title="Level off",
    function=ramp,
    prompt="Write `ramp(z, top)`.",
    inputs=lambda rng: [(np.array([-1.0, 0.5, 3.0]), 2.0), (rng.normal(size=9), 0.5)],
    hints=("Subtract two ReLUs.",),
    mistakes=(Mistake(") - relu", ") + relu", "Subtract the second."),),
    uses=("relu",),
)
TWO_RAMPS = Exercise(
    "two-ramps", 4, "Two", two_ramps, "Add them.", lambda rng: [(np.arange(4.0),)], uses=(RAMP,)
)


def test_an_exercise_is_checked_and_its_mistakes_are_named():
    assert exercises.check(RAMP, lambda z, top: np.clip(z, 0, top)).passed
    result = exercises.check(RAMP, lambda z, top: np.maximum(z, 0) + np.maximum(z - top, 0))
    assert result.mistake == "Subtract the second."
    assert exercises.check_source(RAMP, RAMP.solution).passed
    assert exercises.hint(RAMP) == "Subtract two ReLUs."
    assert "ramp" not in exercises.names()


def test_one_exercise_builds_on_another():
    result = exercises.check_source(TWO_RAMPS, TWO_RAMPS.solution, {"ramp": "ramp = max"})
    assert result.passed
    assert [mention.title for mention in result.mentions] == ["Level off"]
    notebook = {}
    exercises.provide(TWO_RAMPS, notebook)
    assert notebook["ramp"]([-1, 1, 5], 2).tolist() == [0, 1, 2]


def test_a_solution_without_a_docstring_is_refused():
    def double(x):
        return 2 * x

    with pytest.raises(ValueError, match="docstring"):
        _ = Exercise("double", 1, "Double", double, "", lambda rng: [(1,)]).starter


class Square(demos.Demo):
    title = "Square"
    description = "A number and its square."
    x = demos.Slider("x", 0, 5, 1, 2)

    def draw(self):
        return demos.Frame([drawing.Plot((0, 5), (0, 25), "x", "square")], f"{self.x**2:g}")


def test_a_demo_is_made_from_its_class_or_used_as_it_is():
    demo = demos.create(Square)
    assert demo.draw().text == "4"
    assert demos.show(demo).demo is demo
    assert demos.show(Square, x=3).demo.draw().text == "9"


def test_what_is_not_a_demo_is_refused():
    class Untitled(demos.Demo):
        description = "Nothing."

    with pytest.raises(ValueError, match="Give the class Untitled a title"):
        demos.create(Untitled)
    with pytest.raises(ValueError, match="subclass of Demo"):
        demos.create(dict)
