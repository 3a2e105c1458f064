"""Chapter 2: from basis expansions and boosting."""

# Learners read these solutions, so they carry no casts for NumPy's loosely typed results.
# mypy: disable-error-code="no-any-return"

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    extremes,
    floats,
    normal,
)


def bump_basis(x: Array, centres: Array, width: float) -> Array:
    """The table whose entry [i, j] is the height at x[i] of the bump at centres[j].

    >>> bump_basis(np.array([0.0]), np.array([0.0, 2.0]), 2.0).round(3)
    array([[1.   , 0.607]])
    """
    distances = (x[:, None] - centres) / width
    return np.exp(-(distances**2) / 2)


def _bump_inputs(rng: Generator) -> Cases:
    yield *floats([0], [0, 2]), 2.0
    yield normal(rng, 3), normal(rng, 3), 0.5
    yield normal(rng, 6), normal(rng, 4), 1.0
    yield *floats([-100, 1, 100], [1]), 0.1
    yield *floats([7], [0.5, 0.8]), 1.0
    yield from extremes((*floats([0, 1], [0, 2]), 2.0), [0, 1, 2])


BUMP_BASIS = Exercise(
    name="bump-basis",
    chapter=2,
    title="Build a basis",
    function=bump_basis,
    prompt=r"""
    Every model in this chapter has the form of equation {eq}`eq-basis-expansion`. To fit one by
    basis regression, start with a table $H$ of every basis function at every sample:
    $H_{ij} = h(x_i; \theta_j)$.
    Here each basis function is a bump, and $\theta_j$ is its centre:

    $$h(x; \theta_j) = \exp\left(-\frac{(x - \theta_j)^2}{2 \, \text{width}^2}\right).$$

    Write `bump_basis(x, centres, width)`, where `x` has shape `(n,)` and `centres` has shape
    `(M,)`. Return $H$, shape `(n, M)`.

    For example, with a width of 2 and centres 0 and 2, the row for $x = 0$ is
    $(e^0, e^{-1/2}) \approx (1, 0.607)$.
    """,
    inputs=_bump_inputs,
    hints=(
        "You need the difference between every $x_i$ and every centre: a table of shape `(n, M)`.",
        """`x[:, None]` is a column, shape `(n, 1)`. Subtract `centres` and NumPy fills
        in the table.""",
        "Divide the differences by `width`, square them, multiply by $-1/2$ and apply `np.exp`.",
    ),
    mistakes=(
        Mistake(
            "x[:, None] - centres",
            "x - centres[:, None]",
            "Your table is transposed. It needs a row for each sample and a column for each bump.",
        ),
        Mistake("/ width", "/ width**0.5", "The width should be squared, as the distance is."),
        Mistake(" / 2)", ")", "The 2 in the denominator is missing, so the bumps are too narrow."),
    ),
)


def fit_coefficients(H: Array, y: Array) -> Array:
    """The beta for which H @ beta is closest to y in squared error.

    >>> H = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    >>> fit_coefficients(H, np.array([1.0, 3.0, 5.0])).round(3)
    array([1., 2.])
    """
    return np.linalg.lstsq(H, y)[0]


def _fitting_inputs(rng: Generator) -> Cases:
    yield floats([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    yield floats([[2, 1], [0, 1]], [4, 2])
    for n, m in [(5, 1), (8, 3), (30, 6)]:
        yield normal(rng, n, m), normal(rng, n)
    for scaled in [[1], [0, 1]]:
        yield from extremes((normal(rng, 4, 2), normal(rng, 4)), scaled)


FIT_COEFFICIENTS = Exercise(
    name="fit-coefficients",
    chapter=2,
    title="Fit every coefficient at once",
    function=fit_coefficients,
    prompt=r"""
    With the $\theta_j$ fixed, the predictions $H\beta$ are linear in $\beta$, however curved the
    basis functions are. Finding the best $\beta$ is then ordinary linear regression.

    Write `fit_coefficients(H, y)`, where `H` has shape `(n, M)` and `y` has shape `(n,)`. Return
    the $\beta$, shape `(M,)`, that minimises $\sum_i (y_i - (H\beta)_i)^2$. You may assume that
    only one does. Add no intercept: if one is wanted, it is already a column.

    For example, take the basis $1, x$ at $x = 0, 1, 2$, so that $H$ has rows $(1, 0)$, $(1, 1)$
    and $(1, 2)$. The targets $(1, 3, 5)$ lie on the line $1 + 2x$, so $\beta = (1, 2)$.
    """,
    inputs=_fitting_inputs,
    hints=(
        r"The best $\beta$ solves the normal equations, $H^\top H \beta = H^\top y$.",
        "`np.linalg.solve` can solve those, or `np.linalg.lstsq` can do the whole job.",
        "`np.linalg.lstsq(H, y)` returns four things. The coefficients are the first.",
    ),
    mistakes=(
        Mistake(
            "np.linalg.lstsq(H, y)[0]",
            "H.T @ y / (H**2).sum(axis=0)",
            """You have fitted each column on its own. They overlap, so they must be
            fitted together.""",
        ),
        Mistake(
            "np.linalg.lstsq(H, y)[0]",
            "H @ np.linalg.lstsq(H, y)[0]",
            "These are the fitted values, H @ beta. Return beta itself.",
        ),
        Mistake(
            "np.linalg.lstsq(H, y)[0]",
            "H.T @ y",
            "This is only the right-hand side of the normal equations. Now solve them for beta.",
        ),
    ),
)


def boosting_step(H: Array, residual: Array) -> tuple[int, float, Array]:
    """Add the one column of H that helps most. Returns j, beta and the new residual.

    >>> boosting_step(np.array([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), np.array([1.0, 3.0, 1.0]))
    (0, 2.0, array([-1.,  1.,  1.]))
    """
    betas = residual @ H / np.sum(H**2, axis=0)  # the best coefficient for each column alone
    errors = np.sum((residual[:, None] - betas * H) ** 2, axis=0)
    j = int(np.argmin(errors))
    return j, float(betas[j]), residual - betas[j] * H[:, j]


def _boosting_inputs(rng: Generator) -> Cases:
    yield floats([[1, 0], [1, 0], [0, 1]], [1, 3, 1])
    yield floats([[10, 0, 0.1], [0, 1, 0.1], [10, 0, 0]], [1, -4, 1])
    for n, m in [(4, 1), (6, 4), (20, 7)]:
        yield normal(rng, n, m), normal(rng, n)
    # The first column leaves the smaller absolute errors, and the second the smaller squares.
    yield floats([[1, 0], [1, 0], [1, 0], [0, 1]], [2, 2, 2, 4])
    # Here the second leaves the smaller squares, but also the largest single error.
    yield floats([[0, 1], [0, 1], [0, 1], [1, 0]], [3, 3, 3, 4])
    for scaled in [[1], [0, 1]]:
        yield from extremes(floats([[0, 1], [0, 2], [1, 0]], [1, 3, 1]), scaled)


BOOSTING_STEP = Exercise(
    name="boosting-step",
    chapter=2,
    title="One round of boosting",
    function=boosting_step,
    parts=("j", "beta", "new_residual"),
    prompt=r"""
    Boosting adds one term at a time and never changes it again. Each new term is fitted to the
    residual $r$, the part of $y$ that the terms so far have left unexplained.

    Write `boosting_step(H, residual)`. The columns $h_j$ of `H`, shape `(n, M)`, are the
    candidates, and `residual` has shape `(n,)`. The best coefficient for a column on its own is
    $\beta = h_j^\top r / h_j^\top h_j$, since here we fit no intercept. Choose the column that
    leaves the smallest sum of squares. Return its index `j`, its `beta`, and the new residual
    $r - \beta h_j$, shape `(n,)`.

    For example, let $r = (1, 3, 1)$. The column $(1, 1, 0)$ gets $\beta = 2$ and leaves
    $(-1, 1, 1)$, whose squares sum to 3. The column $(0, 0, 1)$ would leave 10, so the first wins.
    """,
    inputs=_boosting_inputs,
    hints=(
        "Try every column in turn: find its coefficient, then the error that it would leave.",
        "Column `j` is `h = H[:, j]`, and its coefficient is `h @ residual / (h @ h)`.",
        "Collect `np.sum((residual - beta * h) ** 2)` for every column, and use `np.argmin`.",
    ),
    mistakes=(
        Mistake(
            "np.argmin(errors)",
            "np.argmax(np.abs(betas))",
            "You chose the largest coefficient, which favours small columns. Compare the errors.",
        ),
        Mistake(
            "np.argmin(errors)",
            "np.argmax(np.abs(residual @ H))",
            "You chose the largest dot product, which favours large columns. Compare the errors.",
        ),
        Mistake(
            "(residual[:, None] - betas * H) ** 2",
            "np.abs(residual[:, None] - betas * H)",
            "You compared the columns by the absolute errors that they leave. Square the errors.",
        ),
        Mistake("np.argmin", "np.argmax", "You chose the column that leaves the most error."),
        Mistake(
            "residual - betas[j] *",
            "residual -",
            "Multiply the column by its coefficient before you subtract it from the residual.",
        ),
    ),
)
