"""Drills on what a network can express."""

from itertools import pairwise
from math import comb, prod

import numpy as np

from nncourse.drills.dice import Dice
from nncourse.drills.drill import drill
from nncourse.drills.question import Question
from nncourse.drills.tex import tex, times, total


@drill("join-the-dots", chapter=6, title="Join three dots")
def join_the_dots(dice: Dice) -> Question:
    gaps, slopes = np.array([dice.whole(1, 3), dice.whole(2, 4)]), dice.array(4, 2)
    x = np.cumsum([dice.whole(0, 2), *gaps])
    y = np.cumsum([dice.whole(-3, 3), *(gaps * slopes)])
    first, middle, last = map(tex, zip(x, y, strict=True))
    rises, change = np.diff(y), slopes[1] - slopes[0]
    return Question(
        rf"""A shallow network joins the dots ${first}$, ${middle}$ and ${last}$ with straight
        lines. Its only bend between them comes from the unit
        $\operatorname{{relu}}(x - {x[1]})$. What is that unit's output weight?""",
        answer=change,
        working=f"""The slope is ${rises[0]} / {gaps[0]} = {slopes[0]}$ before the middle dot, and
        ${rises[1]} / {gaps[1]} = {slopes[1]}$ after it.

        The output weight is the change of slope: ${total(slopes[1], -slopes[0])} = {change}$.""",
        slips={
            "That is the new slope. The unit supplies only the change of slope.": slopes[1],
            "Take the old slope from the new one, not the new from the old.": -change,
            "Divide each rise by its run, to get a slope.": rises[1] - rises[0],
        },
    )


@drill("most-pieces", chapter=7, title="The most pieces")
def most_pieces(dice: Dice) -> Question:
    widths = [dice.whole(3, 9) for _ in range(dice.whole(2, 3))]
    factors = [width + 1 for width in widths]
    return Question(
        f"""A 1-{"-".join(map(str, widths))}-1 network has ReLU hidden units and an identity output.
        What is the most linear pieces that its graph can have?""",
        answer=prod(factors),
        working=f"""Within each piece so far, each unit of the next layer can add one bend. So a
        hidden layer multiplies the number of pieces by at most its width plus one.

        With widths of three or more that can be reached: ${times(*factors)} = {prod(factors)}$.""",
        slips={
            "That is for the same units in one layer. Depth multiplies pieces.": sum(widths) + 1,
            "A layer of $M$ units can cut a piece into $M + 1$, not $M$.": prod(widths),
            "The output has no ReLU, so it adds no bends.": 2 * prod(factors),
            "That counts the bends. There is one more piece than bends.": prod(factors) - 1,
        },
    )


@drill("parameter-count", chapter=8, title="A parameter count")
def parameter_count(dice: Dice) -> Question:
    hidden = [dice.pick([4, 5, 6, 8, 10, 20, 30]) for _ in range(dice.whole(1, 3))]
    sizes = [dice.whole(2, 10), *hidden, dice.whole(1, 5)]
    layers = list(pairwise(sizes))
    counts = [width * (inputs + 1) for inputs, width in layers]
    weights = sum(inputs * width for inputs, width in layers)
    terms = [rf"{width} \times ({inputs} + 1)" for inputs, width in layers]
    return Question(
        f"How many parameters has a {'-'.join(map(str, sizes))} network?",
        answer=sum(counts),
        working=f"""Each unit after the input layer has a weight for each of its inputs, and a bias.

        Layer by layer, that makes ${total(*terms)} = {total(*counts)} = {sum(counts)}$.""",
        slips={
            "You left out the biases.": weights,
            "The output layer has biases too.": sum(counts) - sizes[-1],
            "The input layer only copies, so it has no biases.": sum(counts) + sizes[0],
            "Each unit has a bias of its own. A layer does not share one.": weights + len(layers),
        },
    )


@drill("most-regions", chapter=8, title="The most regions")
def most_regions(dice: Dice) -> Question:
    d, M = dice.whole(2, 4), dice.whole(5, 14)
    terms = [comb(M, j) for j in range(d + 1)]
    binomials = [rf"\binom{{{M}}}{{{j}}}" for j in range(d + 1)]
    return Question(
        f"""A network has {d} inputs and one hidden layer of {M} ReLU units.
        Into how many regions, at most, can it cut the space of its inputs?""",
        answer=sum(terms),
        working=f"""Add the ways to choose from 0 up to {d} of the {M} units:

        $R({d}, {M}) = {total(*binomials)} = {total(*terms)} = {sum(terms)}$.""",
        slips={
            "That counts every on-off pattern. With so few inputs, some cannot occur.": 2**M,
            "That is the count for one input.": M + 1,
            "You left out the first term, 1: the region that is there before any cut.": (
                sum(terms[1:])
            ),
            "That is only the last term. Add all of them, from 0 to $d$.": terms[-1],
        },
    )
