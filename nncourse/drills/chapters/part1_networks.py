"""Drills on what a network is."""

from fractions import Fraction

import numpy as np

from nncourse.drills.dice import Dice
from nncourse.drills.drill import drill
from nncourse.drills.question import Question, Shape
from nncourse.drills.tex import dot, linear, matrix, tex, total

RELU = r"\operatorname{relu}"


@drill("neuron-output", chapter=3, title="A neuron's output")
def neuron_output(dice: Dice) -> Question | None:
    w, x, b = dice.array(2, 3), dice.array(3, 3), dice.signed(25) / 10
    z = w @ x + b
    if abs(z) > 2.5:  # further out, slips would all give nearly 0 or 1
        return None
    a = 1 / (1 + np.exp(-z))
    return Question(
        rf"""A sigmoid neuron has weights $w = {tex(w)}$ and bias $b = {tex(b)}$.
        What is its output for the input $x = {tex(x)}$?""",
        answer=a,
        working=rf"""First take the weighted sum, and add the bias:
        $z = {dot(w, x, b)} = {tex(z)}$.

        Then apply the sigmoid: $\sigma(z) = 1 / (1 + e^{{{tex(-z)}}}) \approx {a:.3f}$.""",
        slips={
            "That is the pre-activation $z$. Now apply the sigmoid.": z,
            "You left out the bias.": 1 / (1 + np.exp(-(w @ x))),
            "The sigmoid has $e^{-z}$ in it, and you used $e^z$.": 1 / (1 + np.exp(z)),
        },
    )


@drill("knot", chapter=4, title="A unit's knot")
def knot(dice: Dice) -> Question:
    w, b = dice.signed(6), dice.signed(12)
    t = Fraction(-b, w)
    return Question(
        f"At which input $x$ does ${RELU}({linear(w, 'x', b)})$ have its knot?",
        answer=t,
        working=f"""The unit bends where its pre-activation is zero: ${linear(w, "x", b)} = 0$.

        So ${linear(w, "x")} = {-b}$, and the knot is at $x = {tex(t)}$.""",
        slips={
            "You lost a minus sign. Solve $wx + b = 0$.": -t,
            "You divided the weight by the bias. Solve $wx + b = 0$.": 1 / t,
            "That would be right for a weight of 1. Divide by the weight.": -b,
        },
    )


@drill("slope-of-a-sum", chapter=4, title="The slope of a sum of units")
def slope_of_a_sum(dice: Dice) -> Question | None:
    beta, w, b, x = dice.array(3, 3), dice.array(3, 3), dice.array(5, 3), dice.signed(3)
    z = w * x + b
    on = z > 0
    if (z == 0).any() or not on.any():
        return None
    units = [linear(beta[j], f"{RELU}({linear(w[j], 'x', b[j])})") for j in range(3)]
    return Question(
        f"Let $f(x) = {total(*units)}$. What is the slope of $f$ at $x = {x}$?",
        answer=beta[on] @ w[on],
        working=f"""At $x = {x}$ the three pre-activations are ${tex(z)}$. A unit is on only if its
        pre-activation is positive.

        Each unit that is on adds its coefficient times its weight, so the slope is
        ${dot(beta[on], w[on])} = {beta[on] @ w[on]}$.""",
        slips={
            "You counted every unit. One that is off is flat, and adds no slope.": beta @ w,
            "That is the value of $f$, not its slope.": beta[on] @ z[on],
            "Multiply each unit's coefficient by its weight.": beta[on].sum(),
        },
    )


@drill("matrix-shape", chapter=5, title="A matrix's shape")
def matrix_shape(dice: Dice) -> Question:
    sizes = [dice.whole(2, 12) for _ in range(5)]
    n, l = dice.pick([16, 32, 50, 64, 100]), dice.whole(2, 4)
    before, width = sizes[l - 1], sizes[l]
    start = f"A batch of {n} samples goes through a {'-'.join(map(str, sizes))} network."
    layers = f"The input is layer 0, so layer {l} has {width} units."
    miscounted = "You are one layer early. The input is layer 0, and has no weights."
    if dice.whole(1, 3) == 1:
        return Question(
            f"{start} What is the shape of its activations $A^{{({l})}}$?",
            answer=Shape(n, width),
            working=rf"""{layers} Its activations have a row for each sample and a column for each
            unit: ${n} \times {width}$.""",
            slips={
                "A batch has one sample to a row.": (width, n),
                "That is the shape of the layer's weights.": (width, before),
                miscounted: (n, before),
            },
        )
    return Question(
        f"{start} What is the shape of its weight matrix $W^{{({l})}}$?",
        answer=Shape(width, before),
        working=rf"""{layers} Each takes {before} inputs from layer {l - 1}. The matrix has a row
        for each unit and a column for each input: ${width} \times {before}$.""",
        slips={
            "That is the transpose. Each of the layer's units has a row.": (before, width),
            "The same weights serve every sample, so the batch does not matter.": (n, width),
            miscounted: (before, sizes[l - 2]),
        },
    )


@drill("forward-pass", chapter=5, title="A forward pass")
def forward_pass(dice: Dice) -> Question | None:
    W1, b1, x = dice.array(3, 2, 2), dice.array(3, 2), dice.array(3, 2)
    w2, b2 = dice.array(3, 2), dice.signed(4)
    z = W1 @ x + b1
    a = np.maximum(z, 0)
    if not a.any():
        return None
    return Question(
        rf"""A 2-2-1 network has ReLU hidden units and an identity output. Its hidden layer has

        $$W^{{(1)}} = {matrix(W1)}, \quad b^{{(1)}} = {matrix(b1[:, None])}.$$

        Its output has the weights $W^{{(2)}} = {tex(w2)}$ and the bias $b^{{(2)}} = {b2}$.
        What does it predict for $x = {tex(x)}$?""",
        answer=w2 @ a + b2,
        working=f"""Each row of $W^{{(1)}}$ belongs to one hidden unit:

        $z^{{(1)}}_1 = {dot(W1[0], x, b1[0])} = {z[0]}$

        $z^{{(1)}}_2 = {dot(W1[1], x, b1[1])} = {z[1]}$

        The ReLU leaves $a^{{(1)}} = {tex(a)}$, so the output is
        ${dot(w2, a, b2)} = {w2 @ a + b2}$.""",
        slips={
            "You left out the ReLU. A negative pre-activation becomes 0.": w2 @ z + b2,
            "You left out the biases.": w2 @ np.maximum(W1 @ x, 0),
            "You left out the output's bias.": w2 @ a,
            "You used the columns of $W^{(1)}$. A unit's weights are in its row.": (
                w2 @ np.maximum(W1.T @ x + b1, 0) + b2
            ),
        },
    )


@drill("softmax", chapter=5, title="A softmax")
def softmax(dice: Dice) -> Question | None:
    z, k = np.array([dice.whole(-2, 3) for _ in range(3)]), dice.whole(1, 3)
    powers = np.exp(z)
    p = powers[k - 1] / powers.sum()
    if z.sum() <= 0 or p < 0.05:
        return None
    return Question(
        f"""A classifier's logits for classes 1, 2 and 3 are $z = {tex(z)}$.
        What probability does the softmax give to class {k}?""",
        answer=p,
        working=rf"""Raise $e$ to each logit, which gives about ${tex(powers.round(3))}$.
        These add up to about ${powers.sum():.3f}$.

        Class {k} gets its share: ${powers[k - 1]:.3f} / {powers.sum():.3f} \approx {p:.3f}$.""",
        slips={
            "Raise $e$ to each logit before you take shares.": z[k - 1] / z.sum(),
            "Now divide by the sum over all three classes.": powers[k - 1],
            "That is the sigmoid of one logit. The softmax compares all three.": (
                1 / (1 + np.exp(-z[k - 1]))
            ),
        },
    )
