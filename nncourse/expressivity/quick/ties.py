"""Decide whether the quick sweep for one or two inputs can be believed.

Its answer stands if no sign was within its tolerance. Otherwise the general method settles the
matter, except in two cases with one input that are too large for it and are known to be safe: wide
interpolants, and folds.
"""

import math
from collections import defaultdict
from fractions import Fraction

import numpy as np

from nncourse.expressivity.quick.problem import Problem
from nncourse.expressivity.rounding import ROUNDING, TOLERANCE, Floats, Maps, looks_rounded


class CloseCallError(Exception):
    """The sweep cannot be sure of its answer. This never reaches the user."""


class Ties:
    """What one sweep has taken to be equal."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.depth = 0  # the last layer that had a tie
        self.widest = 0.0  # the most that two things taken for one could be apart
        # For each layer: its steepest slope, and the largest scale of a term that was set to zero.
        self.steepest: dict[int, float] = defaultdict(float)
        self.cancelled: dict[int, float] = defaultdict(float)

    def note_maps(self, layer: int, maps: Maps) -> None:
        if maps.cancelled:
            self.cancelled[layer] = max(self.cancelled[layer], maps.cancelled)
            self.depth = max(self.depth, layer)
        if self.problem.n_inputs == 1:
            self.steepest[layer] = max(self.steepest[layer], np.abs(maps.coefficients[0]).max())
        elif maps.cancelled or self.problem.may_underflow:
            raise CloseCallError

    def note_knots(self, layer: int, x: Floats, y: Floats, blur: Floats) -> None:
        """Each knot x was taken to be at y, with the two blurred by this much in all."""
        if len(x) == 0:
            return
        problem = self.problem
        if layer == 1 and np.isin(np.abs(problem.question.weights[0]), (0, 1)).all():
            # These knots are the biases themselves, so the rule for rounding applies directly.
            size = np.abs(x + np.ldexp(problem.origin, -problem.input_powers))
            blur = blur[np.abs(x - y) > ROUNDING * size]
        if len(blur):
            self.widest, self.depth = max(self.widest, blur.max()), max(self.depth, layer)

    def check(self) -> None:
        """Raise `CloseCallError` unless everything that was taken to be equal really is."""
        if self.problem.may_underflow or (self.depth and not self._finer_than_the_grid()):
            raise CloseCallError

    def _finer_than_the_grid(self) -> bool:
        """Whether the weights are such simple fractions that unequal knots cannot come this close.

        Every slope is then a whole number A of some step, and every intercept a whole number B of
        another. In the ratio of those steps each knot is a B / A, and two of these that differ
        are at least 1 / (A A') apart.
        """
        problem, question = self.problem, self.problem.question
        x_unit = Fraction(2) ** int(problem.input_powers[0])
        ends = np.append(question.box[np.isfinite(question.box)], problem.origin)
        try:
            slope_step, intercept_step, most = Fraction(1), _step(ends), Fraction(1)
            for l, slope in enumerate([1.0, *question.slopes[: self.depth - 1]]):
                factor = (_step(question.weights[l]) or 1) * _step(np.array([1, slope]))
                slope_step *= factor
                intercept_step = _gcd(factor * intercept_step, _step(question.biases[l]))
                z_unit = Fraction(2) ** max(int(problem.unit_powers[l].max()), -2000)
                dropped = Fraction(4 * TOLERANCE * self.cancelled[l + 1]) * z_unit
                if dropped >= slope_step * x_unit or dropped >= intercept_step > 0:
                    return False
                most = max(most, Fraction(self.steepest[l + 1]) * z_unit / x_unit / slope_step)
            return 4 * Fraction(self.widest) * x_unit <= intercept_step / slope_step / most**2
        except (_NotSimpleError, OverflowError):
            return False


class _NotSimpleError(Exception):
    """A number is not within rounding of a simple fraction."""


def _step(values: Floats) -> Fraction:
    """The largest fraction of which all the values are meant to be whole multiples."""
    step, distinct = Fraction(0), np.unique(np.abs(values))
    for value, rounded in zip(map(Fraction, distinct), looks_rounded(distinct), strict=True):
        meant = value.limit_denominator(10**6) if rounded else value
        if abs(meant - value) > ROUNDING * value:
            raise _NotSimpleError
        step = _gcd(step, meant)
    return step


def _gcd(a: Fraction, b: Fraction) -> Fraction:
    return Fraction(math.gcd(a.numerator, b.numerator), math.lcm(a.denominator, b.denominator))
