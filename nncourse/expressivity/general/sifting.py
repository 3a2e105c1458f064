"""Count in a box with many inputs: find the regions of the whole space, and keep those it meets.

A box with d inputs has 3^d faces of its own, but the whole space has none, and it needs only as
many dimensions as the first layer's rank. A region is a set of inequalities. It meets the box if
some point there satisfies them all, and misses it if some positive mixture of them fails all over.
"""

from dataclasses import replace

import numpy as np

from nncourse.expressivity.general.budget import Budget
from nncourse.expressivity.general.exact import affine_maps, as_integers, quotients, strictly_inside
from nncourse.expressivity.general.subdivision import Subdivision, as_stages
from nncourse.expressivity.question import Question
from nncourse.expressivity.refusals import PrecisionError
from nncourse.expressivity.rounding import (
    TOLERANCE,
    Floats,
    Mask,
    Signs,
    blocks,
    floored,
    looks_rounded,
)

NEWTON_STEPS = 60


@np.errstate(all="ignore")
def sift(question: Question, budget: Budget) -> tuple[Signs, Floats]:
    """The units' signs in each region that meets the box, and a point there."""
    d = question.n_inputs
    everywhere = replace(question, box=np.tile([-np.inf, np.inf], (d, 1)), own_limit=None)
    cells = Subdivision(everywhere, budget)
    signs = cells.unit_signs
    points = np.empty((len(signs), d))
    meets, misses = np.empty((2, len(signs)), dtype=bool)
    for block in blocks(len(signs), signs.shape[1] * max(d, signs.shape[1])):
        rows, margins = _inequalities(question, signs[block])
        points[block], meets[block], misses[block] = _search(rows, margins, question.box, budget)
    for cell in np.flatnonzero(~meets & ~misses):
        point = _search_exactly(question, signs[cell], budget)
        if point is not None:
            points[cell], meets[cell] = point, True
    return signs[meets], points[meets]


def _inequalities(question: Question, signs: Signs) -> tuple[Floats, Floats]:
    """Rows (c, a) with c + a . x > 0 in each region, and their errors. Both (n, units, 1 + d)."""
    rows, margins, start = [], [], 0
    for l, slope in enumerate(question.slopes):
        W, b = question.weights[l], question.biases[l]
        if l == 0:
            z = np.column_stack([b, W])[None].repeat(len(signs), axis=0)
            scale = floored(np.abs(z))
        else:
            z, scale = W @ z, floored(floored(np.abs(W)) @ floored(scale))
            z[:, :, 0] += b
            scale[:, :, 0] += np.abs(b)
        side, start = signs[:, start : start + len(b), None], start + len(b)
        matters = (side != 0) & (slope != 1)
        rows.append(np.where(matters, side * z, np.eye(1, z.shape[2])))  # or else just 1 > 0
        margins.append(matters * TOLERANCE * scale)
        gates = np.choose(side + 1, [slope, 0.0, 1.0])
        z, scale = gates * z, floored(np.abs(gates)) * scale
    return np.hstack(rows), np.hstack(margins)


def _search(
    rows: Floats, margins: Floats, box: Floats, budget: Budget
) -> tuple[Floats, Mask, Mask]:
    """Look for each region's point or mixture. Returns the points, and who has which.

    For a mixture u > 0, let x be u . a squashed into the box. Newton's method adjusts u until each
    c + a . x is 1 / u, and so positive. If that is impossible, u grows into the mixture that fails.
    """
    n, m, size = rows.shape
    points = np.empty((n, size - 1))
    meets, misses = np.zeros((2, n), dtype=bool)
    reach = np.append(1, np.where(np.isfinite(box), np.abs(box), 1).max(axis=1))
    u, length, active = 1 / (np.abs(rows) @ reach), np.ones((n, 1)), np.arange(n)

    def cost(u: Floats, rows: Floats) -> Floats:
        mixed = (u[:, None] @ rows)[:, 0]
        return np.asarray(_squash(mixed[:, 1:], box)[0] + mixed[:, 0] - np.log(u).sum(axis=1))

    for _ in range(NEWTON_STEPS):
        budget.spend(steps=len(active) * (m + 20) * (m + size) // 2)
        mixed, doubt = (u[:, None] @ rows)[:, 0], (u[:, None] @ margins)[:, 0]
        _, x, rate = _squash(mixed[:, 1:], box)
        point = np.column_stack([np.ones(len(x)), x])[:, None]
        values, in_box = np.vecdot(rows, point), (box[:, 0] < x) & (x < box[:, 1])
        points[active] = x
        is_clear = values > np.vecdot(margins, np.abs(point))
        meets[active] = is_clear.all(axis=1) & in_box.all(axis=1)
        misses[active] = _largest(mixed, doubt, box) <= 0
        going = ~meets[active] & ~misses[active]
        if not going.any():
            break
        active, rows, margins = active[going], rows[going], margins[going]
        u, length, rate, values = u[going], length[going], rate[going], values[going]
        # Working in multiples of u keeps the equations well scaled.
        scaled = u[:, :, None] * rows[:, :, 1:]
        curvature = (scaled * rate[:, None]) @ scaled.mT
        curvature += np.eye(m) * (1 + 1e-12 * curvature)
        step = np.linalg.solve(curvature, (1 - u * values)[:, :, None])[:, :, 0]
        trial = u * (1 + step * length / np.maximum(1, -1.1 * step.min(axis=1, keepdims=True)))
        better = (cost(trial, rows) < cost(u, rows))[:, None]
        u = np.where(better, trial, u)
        length = np.where(better, (2 * length).clip(0, 1), length / 4)
    return points, meets, misses


def _squash(t: Floats, box: Floats) -> tuple[Floats, Floats, Floats]:
    """A rising function from all numbers onto each input's range: its integral, value and slope."""
    low, high = box.T
    has_low, has_high = np.isfinite(box.T)
    middle, half = (low + high) / 2, (high - low) / 2
    root = np.sqrt(1 + (half * t) ** 2)
    integral, value, slope = middle * t + root, middle + half**2 * t / root, half**2 / root**3
    one, free = has_low != has_high, ~has_low & ~has_high
    facing, end = np.where(has_low, 1, -1)[one], np.where(has_low, low, high)[one]
    beyond = np.exp(facing * t[:, one])
    integral[:, one], value[:, one] = end * t[:, one] + beyond, end + facing * beyond
    integral[:, free], value[:, free] = t[:, free] ** 2 / 2, t[:, free]
    slope[:, one], slope[:, free] = beyond, 1
    return integral.sum(axis=1), value, slope


def _largest(rows: Floats, errors: Floats, box: Floats) -> Floats:
    """The most that c + a . x could be in the box, for rows (c, a) with these errors."""
    low, high = np.vstack([[1, 1], box]).T
    terms = [
        np.where(a == 0, 0, a * np.where(a > 0, high, low)) for a in (rows - errors, rows + errors)
    ]
    return np.asarray(np.maximum(*terms).sum(axis=1))


def _search_exactly(question: Question, signs: Signs, budget: Budget) -> Floats | None:
    """A point of one region in the box, or None, by a linear program in whole numbers."""
    size = 1 + question.n_inputs
    pivot_cost = size * (3 * size + len(signs))
    budget.spend(products=10 * size * pivot_cost + size * sum(W.size for W in question.weights))
    stages = as_stages(question, np.arange(question.n_inputs))
    units = np.concatenate([stage.units for stage in stages])
    side = np.ones(stages[-1].planes.stop, dtype=np.int8)
    side[units] = signs
    rows = affine_maps(stages, side[None])[0] * side[:, None]
    matters = np.concatenate(
        [np.arange(1 + stages[0].n_sides), *(s.units for s in stages if s.slope != 1)]
    )
    rows = rows[matters[side[matters] != 0]]
    found = strictly_inside(rows)
    if found is None:
        return None
    point = quotients(found, found[0])
    if np.isfinite(point).all():
        whole, is_rounded = as_integers(point), any(looks_rounded(s.matrix).any() for s in stages)
        margins = is_rounded * (np.abs(rows) @ np.abs(whole)) // round(1 / TOLERANCE)
        if (rows @ whole > margins).all():
            return point[1:]
    raise PrecisionError(
        "A region reaches into the box by too little to tell from rounding error. Change the box "
        "slightly, or use np.inf for sides that are meant to be far away."
    )
