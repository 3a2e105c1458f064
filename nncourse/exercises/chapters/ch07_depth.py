"""Chapter 7: depth."""

import numpy as np

from nncourse.exercises.chapters.ch04_activations import relu
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    extremes,
    floats,
    network,
)


def fold(x: Array, times: int) -> Array:
    """Apply the tent 2 relu(x) - 4 relu(x - 0.5) to x, the given number of times.

    >>> fold(np.array([0.0, 0.25, 0.5, 0.75, 1.0]), 2)
    array([0., 1., 0., 1., 0.])
    """
    a = x
    for _ in range(times):
        a = 2 * relu(a) - 4 * relu(a - 0.5)
    return a


def _folding_inputs(rng: Generator) -> Cases:
    yield np.linspace(0, 1, 5), 2
    for times in [1, 3, 0, 6]:
        yield rng.integers(257, size=6) / 256, times
    yield np.array([1e-9, 3e-9]), 2


FOLD = Exercise(
    name="sawtooth",
    chapter=7,
    title="Fold, and fold again",
    function=fold,
    uses=("relu",),
    prompt=r"""
    Two ReLUs make a tent, $T(x) = 2\,\mathrm{relu}(x) - 4\,\mathrm{relu}(x - 0.5)$, which rises
    from 0 to 1 and falls back as $x$ crosses $[0, 1]$. Feed its output into another tent and every
    piece splits in two. After $D$ layers, $2D$ units have made $2^D$ pieces.

    Write `fold(x, times)`, where `x` has shape `(n,)` with entries from 0 to 1. Apply the tent
    `times` times and return the result, shape `(n,)`. Folding 0 times changes nothing.

    For example, one fold takes $(0, 0.25, 0.5, 0.75, 1)$ to $(0, 0.5, 1, 0.5, 0)$, and a second
    takes that to $(0, 1, 0, 1, 0)$.
    """,
    inputs=_folding_inputs,
    hints=(
        "Write one tent first, and try it on the example.",
        "Each layer reads the output of the layer before, not the original `x`.",
        "Start with `a = x`. Inside `for _ in range(times)`, replace `a` with the tent of `a`.",
    ),
    mistakes=(
        Mistake(
            "relu(a) - 4 * relu(a -",
            "relu(x) - 4 * relu(x -",
            "You have folded only once. Each tent should read the output of the one before.",
        ),
        Mistake("range(times)", "range(times + 1)", "You have made one fold too many."),
        Mistake("range(times)", "range(times - 1)", "You have made one fold too few."),
        Mistake(
            "- 4 *", "- 2 *", "The tent stays flat. To go from slope 2 to -2 takes a weight of -4."
        ),
    ),
)


def merge_layers(W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, Array]:
    """The one layer that does the work of two with no activation function between them.

    >>> W1, b1 = np.array([[2.0, -4.0]]), np.array([1.0])
    >>> W, b = merge_layers(W1, b1, np.array([[1.0], [3.0]]), np.array([0.0, -0.5]))
    >>> W.tolist(), b.tolist()
    ([[2.0, -4.0], [6.0, -12.0]], [1.0, 2.5])
    """
    return W2 @ W1, W2 @ b1 + b2


def _merging_inputs(rng: Generator) -> Cases:
    yield floats([[2, -4]], [1], [[1], [3]], [0, -0.5])
    for sizes in [[2, 2, 2], [3, 2, 4], [1, 3, 1], [3, 3, 3]]:
        weights, biases = network(rng, sizes)
        yield weights[0], biases[0], weights[1], biases[1]
    yield from extremes(floats([[2, -4]], [1], [[1], [3]], [0, -0.5]), [0, 1, 3])


MERGE_LAYERS = Exercise(
    name="compose-networks",
    chapter=7,
    title="Join two networks into one",
    function=merge_layers,
    parts=("W", "b"),
    prompt=r"""
    Feed one network into another and you get a deeper network. At the join, the output layer of
    the first, $u = W^{(1)} a + b^{(1)}$, feeds the first layer of the second,
    $z = W^{(2)} u + b^{(2)}$. There is no ReLU between them, so the two are really one layer,
    $z = Wa + b$.

    Write `merge_layers(W1, b1, W2, b2)`. The arguments have shapes `(k, n_in)`, `(k,)`,
    `(n_out, k)` and `(n_out,)`. Return `W, b`, of shapes `(n_out, n_in)` and `(n_out,)`.

    For example, if $u = 2a_1 - 4a_2 + 1$ and $z = (u,\ 3u - 0.5)$, then $W$ has rows $(2, -4)$ and
    $(6, -12)$, and $b = (1, 2.5)$.
    """,
    inputs=_merging_inputs,
    hints=(
        "Substitute the formula for $u$ into the formula for $z$.",
        "$z = W^{(2)} (W^{(1)} a + b^{(1)}) + b^{(2)}$. Multiply out, keeping the order.",
        "`W` is `W2 @ W1`. The bias `b1` passes through `W2` before `b2` is added.",
    ),
    mistakes=(
        Mistake(
            "W2 @ W1", "W1 @ W2", "The matrices are in the wrong order. W1 acts first: W2 @ W1."
        ),
        Mistake(
            "W2 @ b1", "b1", "The first bias passes through W2, so you cannot just add the two."
        ),
        Mistake("W2 @ b1 + ", "", "The first layer's bias has been lost."),
        Mistake("W2 @ W1", "W2 * W1", "* multiplies entry by entry. The matrix product is @."),
    ),
)


def add_knots(t: Array, Z: Array) -> Array:
    """The points t, together with every point between them at which a column of Z crosses 0.

    >>> add_knots(np.array([0.0, 0.5, 1.0]), np.array([[-1.0], [3.0], [-3.0]]))
    array([0.   , 0.125, 0.5  , 0.75 , 1.   ])
    """
    knots = list(t)
    for i in range(len(t) - 1):
        for left, right in zip(Z[i], Z[i + 1], strict=True):
            if left * right < 0:
                fraction = left / (left - right)
                knots.append(t[i] + fraction * (t[i + 1] - t[i]))
    return np.unique(knots)


def _crossing_inputs(rng: Generator) -> Cases:
    yield floats([0, 0.5, 1], [[-1], [3], [-3]])
    yield floats([0, 1], [[1, -2], [2, -1]])
    yield floats([0, 1], [[3, -1, -2], [-1, 3, 6]])
    yield floats([-1, 0, 2], [[-1, 0], [0, 0], [1, 2]])
    yield np.array([0, 0.2, 0.7, 1]), rng.normal(size=(4, 5)).round(3)
    yield floats([-3, -1], [[1], [-3]])
    # Knots this close mark off a thin region, which count_regions must not lose.
    yield floats([0, 1], [[-0.3, -0.3 - 1e-10], [0.7, 0.7 - 1e-10]])
    for scaled in [[0], [1]]:
        yield from extremes(floats([0, 0.5, 1], [[-1], [3], [-3]]), scaled)


ADD_KNOTS = Exercise(
    name="add-knots",
    chapter=7,
    title="Your network, part 5: bends on bends",
    function=add_knots,
    prompt=r"""
    A unit in the first layer bends once. A deeper unit reads a function that already zigzags,
    and bends every time that function crosses 0.

    Write `add_knots(t, Z)`. The increasing array `t`, shape `(k,)`, holds the two ends of an
    interval and the knots found so far. `Z`, shape `(k, m)`, holds the pre-activations of the next
    layer's $m$ units at those points, and between neighbouring points each is a straight line.
    Wherever a column changes from negative to positive or back, find where its line crosses 0.
    Return the old and new points in one sorted array, without repeats. Two points that differ,
    however slightly, are not repeats.

    For example, a unit with values $-1, 3, -3$ at $t = 0, 0.5, 1$ crosses a quarter of the way
    along the first gap and half way along the second. The result is $(0, 0.125, 0.5, 0.75, 1)$.
    """,
    inputs=_crossing_inputs,
    hints=(
        "Loop over the gaps and the units. The sign changes if the two ends' product is negative.",
        """A line from `left` to `right` reaches 0 a fraction `left / (left - right)` of
        the way along.""",
        """The new knot is `t[i] + fraction * (t[i + 1] - t[i])`. Collect them in a list that starts
        as `list(t)`. `np.unique` sorts it and drops repeats.""",
    ),
    mistakes=(
        Mistake("left / (left - right)", "0.5", "A crossing need not be in the middle of its gap."),
        Mistake(
            "left * right < 0",
            "left < 0 < right",
            "You have found only the upward crossings. A unit also bends where it switches off.",
        ),
        Mistake("np.unique", "np.sort", "Two units cross at the same point. List it only once."),
        Mistake(
            "np.unique(knots)",
            "np.unique(np.round(knots, 6))",
            "You have rounded the knots. That merges close ones, and loses the region in between.",
        ),
        Mistake("list(t)", "[]", "These are only the new knots. Keep the old points as well."),
        Mistake(
            " * (t[i + 1] - t[i])",
            "",
            "The fraction must be multiplied by the length of the gap, which is not always 1.",
        ),
    ),
)


def width_to_match(widths: list[int]) -> int:
    """How many units one hidden layer needs to match the most pieces of these hidden layers.

    >>> width_to_match([3, 4])
    19
    """
    pieces = 1
    for width in widths:
        pieces *= width + 1
    return pieces - 1


WIDTH_TO_MATCH = Exercise(
    name="width-to-match-depth",
    chapter=7,
    title="The width that matches a deep network",
    function=width_to_match,
    prompt=r"""
    With one input, a layer of $n_l$ ReLUs can at best cut every existing piece into $n_l + 1$.
    For widths of 3 or more, suitable weights achieve this in every layer. A network with one
    hidden layer needs one unit for every bend.

    Write `width_to_match(widths)`, where `widths` is a list of the hidden layers' widths. Return
    the fewest units with which one hidden layer could have as many pieces as the deep network's
    best case. The answer is a whole number, and can be in the billions.

    For example, layers of 3 and 4 make up to $4 \times 5 = 20$ pieces, which takes 19 units.
    """,
    inputs=lambda rng: [([3, 4],), ([7],), ([3, 3, 3],), ([10] * 5,), ([5, 3, 8],), ([9] * 9,)],
    hints=(
        "First find the deep network's greatest number of pieces. Each layer multiplies it.",
        "One hidden layer of $M$ units has at most $M + 1$ pieces.",
        "Multiply together `width + 1` for every layer, then subtract 1.",
    ),
    mistakes=(
        Mistake("pieces - 1", "pieces", "This is the number of pieces. It takes one unit fewer."),
        Mistake("width + 1", "width", "A layer of n units can cut a piece into n + 1, not just n."),
        Mistake(
            "*= width + 1", "+= width", "You have added the layers up. Their effects multiply."
        ),
    ),
)
