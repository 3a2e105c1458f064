"""A practice exercise. It appears at the end of its chapter, and this whole file is published."""

import numpy as np

from nncourse.exercises import Exercise, Mistake
from nncourse.exercises.inputs import normal


def clipped_relu(z, top):
    """A ReLU that levels off at the height `top`."""
    return np.minimum(np.maximum(z, 0), top)


def inputs(rng):
    yield np.array([-1.0, 2.0, 9.0]), 6.0
    yield 3 * normal(rng, 2, 4), 1.5


CLIPPED = Exercise(
    name="clipped-relu",
    chapter=4,
    title="Level off",
    function=clipped_relu,
    prompt="""
    Write `clipped_relu(z, top)`, a ReLU whose output never goes above `top`.

    For example, a top of $6$ turns $(-1, 2, 9)$ into $(0, 2, 6)$.
    """,
    inputs=inputs,
    hints=("`np.minimum` is the partner of `np.maximum`.",),
    mistakes=(Mistake("np.maximum(z, 0)", "z", "Negative entries should still become 0."),),
)
