"""A private exercise. Anyone can read this example, so write your own for marks that matter."""

import numpy as np

from nncourse.exercises import Exercise, Mistake
from nncourse.exercises.inputs import floats, normal


def huber_loss(predictions, targets, limit):
    """The mean Huber loss of some predictions, as a single number."""
    miss = np.abs(predictions - targets)
    return np.where(miss <= limit, miss**2 / 2, limit * (miss - limit / 2)).mean()


def inputs(rng):
    yield *floats([1, 5], [0, 2]), 1.0
    yield *floats([0.5, 2, 4], [0, 2, 1]), 1.0
    # The rest are hidden.
    yield *floats([-7.25, 0.5], [1, 0]), 1.0  # a prediction that is far too low
    yield *floats([0.25, 9.75, 1.5], [0, 1, 0]), 2.5  # a limit that is not 1
    yield 3 * normal(rng, 7), normal(rng, 7), 0.5


HUBER = Exercise(
    name="huber-loss",
    chapter=9,  # an answer may call the book's exercises up to the end of this chapter
    title="A loss that forgives outliers",
    function=huber_loss,
    prompt=r"""
    One wild target can dominate a squared error. The Huber loss grows like a square for a small
    residual $r$, the prediction minus the target, but only like a straight line beyond a limit $c$:

    $$\mathcal{L}_i = \begin{cases} r^2 / 2 & \text{if } |r| \le c, \\
    c \, (|r| - c / 2) & \text{otherwise.} \end{cases}$$

    Write `huber_loss(predictions, targets, limit)`, the mean over two arrays of the same length.

    For example, with a limit of $1$, residuals of $1$ and $3$ cost $0.5$ and $2.5$. Their mean
    is $1.5$.
    """,
    inputs=inputs,
    public_cases=2,
    hints=("`np.where` chooses between two formulas, entry by entry.",),
    public_hints=1,
    mistakes=(
        Mistake("np.abs(predictions - targets)", "predictions - targets", "Residuals have signs."),
        Mistake("limit * (miss", "(miss", "Beyond the limit, the slope should be the limit."),
        Mistake(".mean()", ".sum()", "Take the mean over the samples, not the sum."),
    ),
)
