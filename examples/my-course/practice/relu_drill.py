"""A drill of your own. It appears at the end of chapter 4, and an assignment can set it."""

from nncourse.drills import Dice, Question, dot, drill, tex


@drill("relu-output", chapter=4, title="A ReLU unit's output")
def relu_output(dice: Dice) -> Question:
    w, x, b = dice.array(4, 2), dice.array(4, 2), dice.signed(5)
    z = w @ x + b
    return Question(
        f"A ReLU unit has $w = {tex(w)}$ and $b = {b}$. What is its output for $x = {tex(x)}$?",
        answer=max(z, 0),
        working=f"$z = {dot(w, x, b)} = {z}$, and the ReLU makes that ${max(z, 0)}$.",
        slips={"You left out the bias.": max(w @ x, 0)},
    )
