"""Chapter 8: counting, width against depth."""

import math

import numpy as np

from nncourse.exercises.chapters.ch05_layers import forward_pass
from nncourse.exercises.chapters.ch07_depth import add_knots
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    Layers,
    floats,
    network,
    normal,
)


def count_parameters(sizes: list[int]) -> int:
    """The number of weights and biases in a network with layers of these sizes.

    >>> count_parameters([2, 3, 1])
    13
    """
    total = 0
    for l in range(1, len(sizes)):
        total += sizes[l] * sizes[l - 1] + sizes[l]
    return total


COUNT_PARAMETERS = Exercise(
    name="count-parameters",
    chapter=8,
    title="Count the parameters",
    function=count_parameters,
    prompt=r"""
    To compare a wide network fairly with a deep one, give them the same number of parameters.
    Layer $l$ has a matrix $W^{(l)}$ of shape $(n_l, n_{l-1})$, and one bias for each of its units.

    Write `count_parameters(sizes)`. The list `sizes` is $n_0, n_1, \dots, n_L$: the number of
    inputs, each hidden width, then the number of outputs. Return the total as a whole number.

    For example, `[2, 3, 1]` has $3 \times 2 + 3 = 9$ parameters in its hidden layer and
    $1 \times 3 + 1 = 4$ in its output layer: 13 in all.
    """,
    inputs=lambda rng: [([2, 3, 1],), ([4, 3],), ([1, 10, 10, 10, 1],), ([784, 512, 256, 10],)],
    hints=(
        "Count one layer at a time. The input layer only copies, so it has no parameters.",
        "Layer $l$ has $n_l n_{l-1}$ weights and $n_l$ biases.",
        "Loop with `for l in range(1, len(sizes))`, using `sizes[l]` and `sizes[l - 1]`.",
    ),
    mistakes=(
        Mistake(" + sizes[l]", "", "You have counted the weights but forgotten the biases."),
        Mistake(
            "+ sizes[l]", "+ sizes[l - 1]", "A layer has a bias for each unit, not for each input."
        ),
        Mistake(
            "+ sizes[l]", "+ 1", "Every unit has a bias of its own, not one for the whole layer."
        ),
        Mistake("len(sizes))", "len(sizes) - 1)", "You have left out the output layer."),
    ),
)


def most_regions(d: int, width: int) -> int:
    """The most regions into which one hidden layer can cut a space of d inputs.

    >>> most_regions(2, 3)
    7
    """
    return sum(math.comb(width, j) for j in range(d + 1))


MOST_REGIONS = Exercise(
    name="shallow-region-bound",
    chapter=8,
    title="The most regions from one layer",
    function=most_regions,
    prompt=r"""
    Each ReLU in the first layer cuts the input space along a line, or in more dimensions a
    hyperplane. With $M$ units there are $2^M$ on/off patterns, but few of them can occur. In $d$
    dimensions the greatest number of regions is

    $$R(d, M) = \sum_{j=0}^{d} \binom{M}{j}.$$

    Write `most_regions(d, width)`, where `width` is $M$, and return this whole number. A term
    with $j > M$ is 0.

    For example, three lines cut the plane into at most $1 + 3 + 3 = 7$ regions, not 8.
    """,
    inputs=lambda rng: [(2, 3), (1, 10), (2, 16), (5, 3), (4, 4), (4, 100)],
    hints=(
        r"After `import math`, the function `math.comb(M, j)` gives $\binom{M}{j}$.",
        "The sum includes both $j = 0$ and $j = d$, but `range(d)` stops at $d - 1$.",
        "Add up `math.comb(width, j)` for `j in range(d + 1)`.",
    ),
    mistakes=(
        Mistake(
            "range(d + 1)", "range(d)", "The last term, j = d, is missing. range stops before d."
        ),
        Mistake(
            "range(d + 1)",
            "range(1, d + 1)",
            "The first term is missing: with no cuts, there is 1.",
        ),
        Mistake(
            "range(d + 1)",
            "range(width + 1)",
            "This counts every on/off pattern. With few inputs, most of them cannot occur.",
        ),
    ),
)


def count_patterns(X: Array, weights: Layers, biases: Layers) -> int:
    """How many different on/off patterns of the hidden units the rows of X produce.

    >>> weights, biases = [np.ones((2, 1)), np.ones((1, 2))], [np.array([0.0, -1.0]), np.zeros(1)]
    >>> count_patterns(np.array([[-1.0], [2.0], [3.0]]), weights, biases)
    2
    """
    Zs, _ = forward_pass(X, weights, biases)
    on = np.hstack(Zs[:-1]) > 0
    return len(np.unique(on, axis=0))


def _two_ramps() -> tuple[Layers, Layers]:
    return list(floats([[1], [1]], [[1, 1]])), list(floats([0, -1], [0]))


def _pattern_inputs(rng: Generator) -> Cases:
    yield np.array([[-1.0], [2.0], [3.0]]), *_two_ramps()
    yield np.array([[-1.0], [0.0]]), *_two_ramps()
    for n, sizes in [(1, [2, 3, 1]), (12, [2, 3, 2]), (60, [2, 4, 4, 3]), (200, [3, 3, 5, 4, 4])]:
        yield 2 * rng.normal(size=(n, sizes[0])).round(4), *network(rng, sizes)
    yield np.array([[-1e-9], [1e-9]]), *_two_ramps()
    # More units than an integer has bits, in case the patterns are packed into one.
    weights, biases = [np.ones((70, 1)), np.ones((1, 70))], [-np.arange(70.0), np.zeros(1)]
    yield np.array([[67.5], [68.5], [69.5]]), weights, biases


COUNT_PATTERNS = Exercise(
    name="count-patterns",
    chapter=8,
    title="Your network, part 6: on/off patterns",
    function=count_patterns,
    uses=("forward-pass",),
    prompt=r"""
    A hidden unit is on when its pre-activation is above 0. Inputs that switch on exactly the
    same units, in every hidden layer, lie in the same activation region, and there the
    network is linear. So counting the patterns at some points counts the regions that they visit.

    Write `count_patterns(X, weights, biases)`, where `X` has shape `(n, d)` and the network has
    at least one hidden layer. Return the number of different patterns among the $n$ samples. The
    output layer has no ReLU, so it plays no part. You can call `forward_pass`.

    For example, take the units $\mathrm{relu}(x)$ and $\mathrm{relu}(x - 1)$. At $x = -1, 2, 3$
    the patterns are (off, off), (on, on) and (on, on). That is 2: the points miss (on, off).
    """,
    inputs=_pattern_inputs,
    hints=(
        "The hidden layers' pre-activations are `Zs[:-1]`.",
        "`np.hstack` lays them side by side. Compare with 0, and each row is one sample's pattern.",
        "`np.unique(on, axis=0)` keeps one copy of each different row.",
    ),
    mistakes=(
        Mistake(
            "Zs[:-1]", "Zs", "You have included the output layer, which has no ReLU to switch."
        ),
        Mistake("Zs[:-1]", "Zs[:1]", "You have used only the first hidden layer. Use them all."),
        Mistake("Zs[:-1]", "Zs[-2:-1]", "You have used only the last hidden layer. Use them all."),
        Mistake("> 0", ">= 0", "A unit whose pre-activation is exactly 0 is off."),
        Mistake(
            ", axis=0", "", "Without axis=0, np.unique compares single entries, not whole rows."
        ),
    ),
)


def count_regions(start: Array, end: Array, weights: Layers, biases: Layers) -> int:
    """How many activation regions the straight path from start to end passes through.

    >>> weights, biases = [np.ones((2, 1)), np.ones((1, 2))], [np.array([0.0, -1.0]), np.zeros(1)]
    >>> count_regions(np.array([-1.0]), np.array([3.0]), weights, biases)
    3
    """
    u = np.array([0.0, 1.0])
    for l in range(len(weights) - 1):
        Zs, _ = forward_pass(start + u[:, None] * (end - start), weights, biases)
        u = add_knots(u, Zs[l])
    middles = (u[:-1] + u[1:]) / 2  # one point inside each stretch
    return count_patterns(start + middles[:, None] * (end - start), weights, biases)


def _path_inputs(rng: Generator) -> Cases:
    yield *floats([-1], [3]), *_two_ramps()
    yield *floats([2], [5]), *_two_ramps()
    # The middle region is too thin for any grid of points to find.
    yield *floats([-1], [2.3]), _two_ramps()[0], list(floats([0, -1e-7], [0]))
    for sizes in [[1, 4, 4, 1], [2, 5, 3], [4, 8, 8, 3], [2, 6, 6, 6, 2]]:
        start = 3 * rng.normal(size=sizes[0]).round(3)
        yield start, normal(rng, sizes[0]) - start, *network(rng, sizes)
    # Thin regions at the very start, and then one at the very end.
    yield *floats([-1e-9], [3]), _two_ramps()[0], list(floats([0, -1e-9], [0]))
    yield *floats([-1], [1e-9]), *_two_ramps()


COUNT_REGIONS = Exercise(
    name="count-regions",
    chapter=8,
    title="Your network, part 7: count its regions exactly",
    function=count_regions,
    uses=("forward-pass", "add-knots", "count-patterns"),
    prompt=r"""
    Sampling can miss a thin region. Along a straight path you can find every one, however many
    inputs there are. Write the path as $x(u) = \text{start} + u\,(\text{end} - \text{start})$, and
    begin with the two points $u = 0$ and $u = 1$. Between them the first layer's pre-activations
    are straight lines, so `add_knots` finds where they cross 0. Between *those* knots the second
    layer's pre-activations are straight, and so on through the hidden layers.

    Write `count_regions(start, end, weights, biases)`, where `start` and `end` have shape `(d,)`.
    Return the number of activation regions along the path. You can call `forward_pass`,
    `add_knots` and `count_patterns`.

    For example, take the units $\mathrm{relu}(x)$ and $\mathrm{relu}(x - 1)$ from $x = -1$ to
    $x = 3$. The points become $u = 0, 0.25, 0.5, 1$, which separate 3 regions.
    """,
    inputs=_path_inputs,
    hints=(
        "`start + u[:, None] * (end - start)` turns the array `u` into a batch of inputs.",
        """For each hidden layer `l` in turn, run the forward pass at the current points, and
        replace `u` with `add_knots(u, Zs[l])`.""",
        """Each gap in the final `u` is a region. Rounding can list one knot twice, so it is safest
        to count the patterns at the middles of the gaps.""",
    ),
    mistakes=(
        Mistake(
            "range(len(weights) - 1)",
            "range(1)",
            "You have found only the first layer's knots. Every hidden layer adds its own.",
        ),
        Mistake(
            "return count_patterns(",
            "return 1 + count_patterns(",
            "One too many: you have counted the points, and the regions are the gaps between them.",
        ),
        Mistake(
            "(u[:-1] + u[1:]) / 2",
            "np.linspace(0, 1, 2000)",
            "You have missed a very thin region. A grid can miss one, so find the knots exactly.",
        ),
        Mistake(
            "    middles =",
            "    Zs, _ = forward_pass(start + u[:, None] * (end - start), weights, biases)\n"
            "    return len(add_knots(u, Zs[-1])) - 1\n    middles =",
            "You have added knots for the output layer, which has no ReLU and so never bends.",
        ),
    ),
)
