"""A reference for any number of inputs: try each pattern, and ask a linear program if it occurs.

A row (a, c) stands for a . x + c > 0. The programs are solved in fractions, or by SciPy.
"""

from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from expressivity.exact_regions import affine


def feasible_in_fractions(rows):
    """By Gordan's theorem, the rows can all be positive unless a mixture of them is zero.

    The simplex method, with Bland's rule, looks for that mixture.
    """
    table = [[*map(Fraction, column), Fraction(0)] for column in zip(*rows, strict=True)]
    table.append([Fraction(1)] * (len(rows) + 1))
    basis = [len(rows) + i for i in range(len(table))]
    cost = [sum(column) for column in zip(*table, strict=True)]
    while cost[-1] > 0:
        j = next((j for j in range(len(rows)) if cost[j] > 0), None)
        if j is None:
            return True
        i = min((row[-1] / row[j], basis[i], i) for i, row in enumerate(table) if row[j] > 0)[2]
        pivot = [value / table[i][j] for value in table[i]]
        *table, cost = (
            [a - row[j] * b for a, b in zip(row, pivot, strict=True)] if row[j] else row
            for row in [*table, cost]
        )
        table[i], basis[i] = pivot, j
    return False


def feasible_by_scipy(rows):
    """Whether a point clears every row by more than SciPy's tolerance."""
    rows = np.array(rows, dtype=float)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    d = rows.shape[1] - 1
    A = np.column_stack([-rows[:, :d], np.ones(len(rows))])
    best = linprog([0] * d + [-1], A, rows[:, d], bounds=[(None, None)] * d + [(None, 1)])
    return -best.fun > 1e-9


def patterns(net, box, feasible=feasible_in_fractions):
    """The set of on/off patterns that fill some volume in the box."""
    *inputs, one = np.eye(len(box) + 1, dtype=int).tolist()
    sides = [one]
    for x, (low, high) in zip(inputs, box, strict=True):
        for sign, end in ((1, low), (-1, high)):
            if np.isfinite(float(end)):
                sides.append([*(sign * a for a in x[:-1]), -sign * Fraction(end)])
    cells = [(sides, (), inputs)]
    for g, W, b in zip(net.activation_functions, net.weights, net.biases, strict=False):
        slope, finer = Fraction(g.negative_slope), []
        for rows, pattern, a in cells:
            z, parts = affine(W, b, a), [(rows, ())]
            for f in z:
                parts = [
                    (more, (*on, up))
                    for rows, on in parts
                    for more, up in ([(rows, True)] if slope == 1 else _halves(rows, f, feasible))
                ]
            for rows, on in parts:
                a = [f if up else [slope * c for c in f] for f, up in zip(z, on, strict=True)]
                finer.append((rows, pattern + on, a))
        cells = finer
    return {pattern for _, pattern, _ in cells}


def _halves(rows, f, feasible):
    above, below = [*rows, f], [*rows, [-c for c in f]]
    if not any(f) or not feasible(above):
        return [(rows, False)]
    return [(above, True), (below, False)] if feasible(below) else [(rows, True)]
